"""Answers to exercise set 09, written with plain loops and lists."""

import math


def pooled_accuracy(scores, sizes):
    right = 0
    for score, size in zip(scores, sizes, strict=True):
        right += round(score * size)  # a count of rows is a whole number
    return right / sum(sizes)


def deal_folds(labels, n_folds):
    folds = [None] * len(labels)
    turn = 0
    for label in sorted(set(labels)):
        for i in range(len(labels)):
            if labels[i] == label:
                folds[i] = turn
                turn += 1
                if turn == n_folds:
                    turn = 0
    return folds


def held_back_probabilities(X, y, fold, k):
    probabilities = []
    for i in range(len(X)):
        others = [(math.dist(X[i], X[j]), y[j]) for j in range(len(X)) if fold[j] != fold[i]]
        votes = [label for _, label in sorted(others)[:k]]
        probabilities.append(1 - votes.count(2) / k)
    return probabilities


def smoothest_good_k(scores, ks):
    n_folds = len(scores)
    means = [sum(row[j] / n_folds for row in scores) for j in range(len(ks))]
    best = means.index(max(means))
    squares = sum((row[best] - means[best]) ** 2 for row in scores)
    error = math.sqrt(squares / (n_folds * (n_folds - 1)))
    chosen = None
    for j in range(len(ks)):
        if means[best] - means[j] <= error:
            chosen = ks[j]
    return chosen


def expected_best_accuracy(n, m):
    expected = at_most = 0
    for t in range(n):
        at_most += math.comb(n, t) / 2**n
        expected += (1 - at_most**m) / n
    return expected
