"""Answers to exercise set 19, written with plain loops from the prompts alone."""

import math
from itertools import combinations, product

import numpy as np


def components_needed(variances, share):
    left = sorted(variances)
    target = share * sum(left)
    kept = count = 0
    while kept < target:
        kept += left.pop()
        count += 1
    return count


def digit_spans(strip, gap):
    spans = []
    for column in range(len(strip[0])):
        if all(row[column] == 0 for row in strip):
            continue
        if spans and column - spans[-1][1] < gap:
            spans[-1][1] = column + 1
        else:
            spans.append([column, column + 1])
    return spans


def duel_champion(leads, K):
    wins, totals = [0] * K, [0] * K
    for (a, b), lead in zip(combinations(range(K), 2), leads, strict=True):
        wins[a if lead > 0 else b] += 1
        totals[a] += lead
        totals[b] -= lead
    best = 0
    for k in range(1, K):
        if wins[k] > wins[best] or (wins[k] == wins[best] and totals[k] > totals[best]):
            best = k
    return best


def rebuild_errors(X_train, X_new, m):
    columns = range(len(X_train[0]))
    mean = [sum(row[j] for row in X_train) / len(X_train) for j in columns]
    _, vectors = np.linalg.eigh(np.cov(X_train, rowvar=False))
    errors = []
    for row in X_new:
        rebuilt = list(mean)
        for k in range(1, m + 1):
            z = sum((row[j] - mean[j]) * vectors[j, -k] for j in columns)
            for j in columns:
                rebuilt[j] += z * vectors[j, -k]
        errors.append(math.dist(row, rebuilt))
    return errors


def checked_probabilities(p):
    weights = [[0] * 10 for _ in p]
    total = 0
    for code in product(range(10), repeat=len(p)):
        if sum(code) % 10 == 0:
            chance = math.prod(p[i][digit] for i, digit in enumerate(code))
            total += chance
            for i, digit in enumerate(code):
                weights[i][digit] += chance
    return [[weight / total for weight in row] for row in weights]
