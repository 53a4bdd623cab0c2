"""Answers to set 13, written with plain loops and lists."""

import math


def score(row, beta0, beta):
    total = 0
    for j in range(len(row)):
        total += row[j] * beta[j]
    return total + beta0


def count_wrong_side(X, y, beta0, beta):
    count = 0
    for i in range(len(y)):
        if y[i] * score(X[i], beta0, beta) <= 0:
            count += 1
    return count


def updates_to_mend(x, label, beta0, beta):
    updates = 0
    while label * score(x, beta0, beta) <= 0:
        beta0 += label
        for j in range(len(x)):
            beta[j] += label * x[j]
        updates += 1
    return updates


def pocket_weights(X, y, passes):
    beta0, beta = 0, [0] * len(X[0])
    best, fewest = None, math.inf
    for _ in range(passes):
        for i in range(len(y)):
            if y[i] * score(X[i], beta0, beta) <= 0:
                beta0 += y[i]
                for j in range(len(beta)):
                    beta[j] += y[i] * X[i][j]
                wrong = count_wrong_side(X, y, beta0, beta)
                if wrong < fewest:
                    best, fewest = [beta0, *beta], wrong
    return best


def update_ceiling(X, y, beta0, beta):
    length = math.hypot(beta0, *beta)
    scaled = [weight / length for weight in beta]
    longest, room = 0, math.inf
    for i in range(len(y)):
        longest = max(longest, math.hypot(1, *X[i]))
        room = min(room, y[i] * score(X[i], beta0 / length, scaled))
    if room <= 0:
        return math.inf
    return longest * longest / room / room


def tally_from_dots(dots, y, passes):
    tally, beta0 = [0] * len(y), 0
    for _ in range(passes):
        for i in range(len(y)):
            z = beta0
            for other in range(len(y)):
                z += tally[other] * y[other] * dots[other][i]
            if y[i] * z <= 0:
                tally[i] += 1
                beta0 += y[i]
    return tally
