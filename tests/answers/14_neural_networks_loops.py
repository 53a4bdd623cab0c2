"""Answers to set 14, written with plain loops, and with slopes measured by nudging."""

import math


def count_network_weights(sizes):
    count = 0
    for layer in range(1, len(sizes)):
        count += sizes[layer - 1] * sizes[layer] + sizes[layer]
    return count


def totals(values, W, b):
    result = []
    for unit in range(len(b)):
        total = 0
        for j in range(len(values)):
            total += values[j] * W[j][unit]
        result.append(total + b[unit])
    return result


def probability(row, layers, activation):
    for W, b in layers[:-1]:
        row = [activation(total) for total in totals(row, W, b)]
    W, b = layers[-1]
    return 1 / (1 + math.exp(-totals(row, W, b)[0]))


def relu_probabilities(X, layers):
    return [probability(row, layers, lambda total: max(total, 0)) for row in X]


def stop_with_patience(losses, patience):
    best = 0
    for epoch in range(1, len(losses)):
        if losses[epoch] < losses[best]:
            best = epoch
        elif epoch - best == patience:
            return [epoch, best]
    return [len(losses) - 1, best]


def probability_slopes(x, W, b, beta, beta0):
    layers = [(W, b), ([[weight] for weight in beta], [beta0])]
    slopes = []
    for j in range(len(x)):
        up, down = list(x), list(x)
        up[j] += 1e-6
        down[j] -= 1e-6
        rise = probability(up, layers, math.tanh) - probability(down, layers, math.tanh)
        slopes.append(rise / 2e-6)
    return slopes


def mean_loss(X, y, layers):
    total = 0
    for i in range(len(y)):
        p = probability(X[i], layers, math.tanh)
        total -= y[i] * math.log(p) + (1 - y[i]) * math.log(1 - p)
    return total / len(y)


def first_layer_slopes(X, y, layers):
    W, b = layers[0]
    slopes = []
    for j in range(len(W)):
        slopes.append([])
        for unit in range(len(b)):
            moved = [list(row) for row in W]
            moved[j][unit] += 1e-6
            up = mean_loss(X, y, [(moved, b), *layers[1:]])
            moved[j][unit] -= 2e-6
            down = mean_loss(X, y, [(moved, b), *layers[1:]])
            slopes[j].append((up - down) / 2e-6)
    return slopes
