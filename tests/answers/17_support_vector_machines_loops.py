"""Answers to set 17, written with plain loops and lists."""

import math
import statistics


def street_census(y, scores):
    free, fined, wrong = 0, 0, 0
    for i in range(len(y)):
        if y[i] * scores[i] <= 0:
            wrong += 1
        elif max(0, 1 - y[i] * scores[i]) == 0:
            free += 1
        else:
            fined += 1
    return free, fined, wrong


def soft_margin_cost(X, y, beta0, beta, C):
    cost = 0
    for i in range(len(y)):
        z = beta0
        for j in range(len(beta)):
            z += X[i][j] * beta[j]
        cost += C * max(0, 1 - y[i] * z)
    for weight in beta:
        cost += 0.5 * weight * weight
    return cost


def halfway_gamma(X):
    spreads = [statistics.pstdev([float(row[j]) for row in X]) for j in range(len(X[0]))]
    squares = []
    for i in range(len(X)):
        for other in range(len(X)):
            if other != i:
                total = 0
                for j in range(len(spreads)):
                    total += ((X[i][j] - X[other][j]) / spreads[j]) ** 2
                squares.append(total)
    return -math.log(0.5) / statistics.median(squares)


def widest_on_a_line(x, y):
    plus = [x[i] for i in range(len(x)) if y[i] == 1]
    minus = [x[i] for i in range(len(x)) if y[i] == -1]
    if plus[0] > minus[0]:
        near_plus, near_minus = min(plus), max(minus)
    else:
        near_plus, near_minus = max(plus), min(minus)
    beta = 2 / (near_plus - near_minus)
    return [1 - beta * near_plus, beta]


def rbf_margin(vectors, dual_coef, gamma):
    total = 0
    for i in range(len(vectors)):
        for other in range(len(vectors)):
            kernel = math.exp(-gamma * math.dist(vectors[i], vectors[other]) ** 2)
            total += dual_coef[i] * dual_coef[other] * kernel
    return 1 / math.sqrt(total)
