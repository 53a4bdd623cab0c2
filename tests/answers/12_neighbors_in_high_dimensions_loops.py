"""Answers to set 12, written with plain loops and lists."""

import math

metres_to_millimetres = "a"
cursed_columns = "c"


def minkowski_gap(a, b, q):
    total = 0
    for j in range(len(a)):
        total += math.pow(abs(b[j] - a[j]), q)
    return math.pow(total, 1 / q)


def scaled_like_training(X_train, X_new):
    scaled = [[] for _ in X_new]
    for j in range(len(X_train[0])):
        column = [row[j] for row in X_train]
        mean = sum(column) / len(column)
        spread = math.sqrt(sum((value - mean) ** 2 for value in column) / len(column))
        if min(column) == max(column):
            spread = 1
        for i, row in enumerate(X_new):
            scaled[i].append(row[j] / spread - mean / spread)
    return scaled


def share_with_ties(distances, labels, k):
    voters = []
    for distance, label in zip(distances, labels, strict=True):
        nearer = [other for other in distances if other < distance]
        if len(nearer) < k:
            voters.append(label)
    return voters.count(1) / len(voters)


def first_twin(emails):
    seen = []
    firsts = []
    for _, row in emails.iterrows():
        features = [row[name] for name in emails.columns if name != "spam"]
        seen.append(features)
        firsts.append(seen.index(features))
    return firsts


def expected_neighbors(query, reach, n):
    expected = n
    for value in query:
        expected *= min(reach, value) + min(reach, 1 - value)
    return expected
