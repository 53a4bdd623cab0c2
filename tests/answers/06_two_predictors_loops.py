"""Answers to exercise set 06, written with plain loops and lists."""

import math

from sklearn.linear_model import LogisticRegression


def lower_half_share(image):
    upper = lower = 0
    for i, row in enumerate(image):
        for level in row:
            if level > 200 and i < len(image) // 2:
                upper += 1
            elif level > 200:
                lower += 1
    return 1 - upper / (upper + lower)


def boundary_for_cutoff(beta, cutoff):
    z = -math.log(1 / cutoff - 1)
    a = z / beta[2] - beta[0] / beta[2]
    return a, (z - beta[0] - beta[1]) / beta[2] - a


def sevens_in_blocks(table, cut1, cut2):
    blocks = [[[], []], [[], []]]
    for _, digit in table.iterrows():
        row = 0 if digit["x1"] < cut1 else 1
        column = 0 if digit["x2"] < cut2 else 1
        blocks[row][column].append(digit["label"])
    return [[b.count(7) / len(b) if b else math.nan for b in row] for row in blocks]


def curved_probabilities(table, points):
    rows, is_two = [], []
    for _, digit in table.iterrows():
        rows.append([digit["x2"] * digit["x2"], digit["x2"], digit["x1"]])
        is_two.append(1 if digit["label"] == 2 else 0)
    # A tighter tolerance than the default finds the same fit, only more exactly.
    model = LogisticRegression(C=math.inf, solver="newton-cholesky", tol=1e-10).fit(rows, is_two)
    weights = model.coef_[0]
    probabilities = []
    for x1, x2 in points:
        z = model.intercept_[0] + weights[0] * x2 * x2 + weights[1] * x2 + weights[2] * x1
        probabilities.append(1 / (1 + math.exp(z)))
    return probabilities


def accuracy_given_up(counts, p, calls_seven):
    total = bayes = ours = 0
    for i in range(len(counts)):
        for j in range(len(counts[i])):
            sevens = counts[i][j] * p[i][j]
            twos = counts[i][j] - sevens
            total += counts[i][j]
            bayes += max(sevens, twos)
            ours += sevens if calls_seven[i][j] else twos
    return bayes / total - ours / total
