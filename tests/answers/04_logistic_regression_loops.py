"""Answers to exercises 04, written with plain loops, lists and math."""

import math

from scipy.optimize import minimize

study_slope = "c"
separated_classes = "b"


def multiply_odds(p, factor):
    odds = factor * p / (1 - p)
    return 1 - 1 / (1 + odds)


def feature_at_probability(beta_0, beta_1, p):
    return -math.log(1 / p - 1) / beta_1 - beta_0 / beta_1


def cheapest_classes(probabilities, costs):
    answers = []
    for row in probabilities:
        expected = []
        for j in range(len(costs)):
            total = 0
            for k in range(len(row)):
                total += costs[j][k] * row[k]
            expected.append(total)
        answers.append(expected.index(min(expected)))
    return answers


def held_out_log_likelihood(table):
    students = table.to_dict("records")
    train = [student for student in students if student["split"] == "train"]
    test = [student for student in students if student["split"] == "test"]

    def log_likelihood(rows, beta):
        total = 0
        for row in rows:
            p = 1 / (1 + math.exp(-(beta[0] + beta[1] * row["metres"])))
            total += math.log(p if row["sex"] == "Female" else 1 - p)
        return total

    best = minimize(lambda b: -log_likelihood(train, b), [0, 0], method="Nelder-Mead", tol=1e-8)
    return log_likelihood(test, best.x) / len(test)


def two_strata_fit(x, positives, totals):
    z = []
    for i in range(2):
        z.append(math.log(positives[i]) - math.log(totals[i] - positives[i]))
    slope = (z[0] - z[1]) / (x[0] - x[1])
    return [z[1] - slope * x[1], slope]
