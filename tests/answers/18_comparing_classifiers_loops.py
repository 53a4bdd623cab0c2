"""Answers to exercise set 18, written with plain loops from the prompts alone."""

import math

from scipy import stats


def brier_skill(p, y):
    share = sum(y) / len(y)
    own = baseline = 0
    for probability, outcome in zip(p, y, strict=True):
        own += (probability - outcome) ** 2
        baseline += (share - outcome) ** 2
    return (baseline - own) / baseline


def exposed_share(biopsies):
    rows = list(zip(biopsies["sample_id"], biopsies["fold"], strict=True))
    exposed = 0
    for sample, fold in rows:
        for other_sample, other_fold in rows:
            if other_sample == sample and other_fold != fold:
                exposed += 1
                break
    return exposed / len(rows)


def corrected_p_value(first, second, n_train, n_test):
    J = len(first)
    mean = sum(second) / J - sum(first) / J
    squares = 0
    for a, b in zip(first, second, strict=True):
        squares += (b - a - mean) ** 2
    variance = squares / (J - 1)
    t = mean / math.sqrt(variance / J + variance * n_test / n_train)
    return 2 * (1 - stats.t.cdf(abs(t), J - 1))


def holm_survivors(p_values, level):
    values = list(p_values)
    passes = [False] * len(values)
    left = len(values)
    for value in sorted(values):
        if value * left >= level:
            break
        passes[values.index(value)] = True
        left -= 1
    return passes


def rising_probabilities(scores, y):
    blocks = [[i] for i in sorted(range(len(y)), key=lambda i: scores[i])]

    def share(block):
        return sum(y[i] for i in block) / len(block)

    place = 0
    while place < len(blocks) - 1:
        if share(blocks[place]) > share(blocks[place + 1]):
            blocks[place : place + 2] = [blocks[place] + blocks[place + 1]]
            place = 0
        else:
            place += 1
    probabilities = [0] * len(y)
    for block in blocks:
        for i in block:
            probabilities[i] = share(block)
    return probabilities
