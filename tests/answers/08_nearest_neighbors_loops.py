"""Answers to exercise set 08, written with plain loops and lists."""

import math


def voting_radius(X_train, point, k):
    squares = []
    for row in X_train:
        total = 0
        for a, b in zip(row, point, strict=True):
            total += (a - b) ** 2
        squares.append(total)
    return math.sqrt(sorted(squares)[k - 1])


def weighted_vote(distances, labels, k):
    weight = {2: 0, 7: 0}
    for distance, label in sorted(zip(distances, labels, strict=True))[:k]:
        weight[label] += 1 / distance
    return 1 - weight[2] / (weight[2] + weight[7])


def vote_with_ties(distances, labels, k):
    rows = sorted(zip(distances, labels, strict=True))
    voters = []
    for distance, label in rows:
        if len(voters) < k or distance == rows[k - 1][0]:
            voters.append(label)
    return voters.count(7) / len(voters)


def accuracy_without_self(X, y, k):
    wrong = 0
    for i in range(len(X)):
        others = [(math.dist(X[i], X[j]), y[j]) for j in range(len(X)) if j != i]
        votes = [label for _, label in sorted(others)[:k]]
        if votes.count(y[i]) < k / 2:
            wrong += 1
    return 1 - wrong / len(X)


def convincing_lead(m, level):
    for wins in range(m // 2 + 1, m + 1):
        tail = 0
        for t in range(wins, m + 1):
            tail += math.comb(m, t) / 2**m
        if 2 * tail < level:
            return wins - (m - wins)
    return None
