"""Answers to set 13, written with NumPy."""

import numpy as np


def count_wrong_side(X, y, beta0, beta):
    return (y * (X @ beta + beta0) <= 0).sum()


def updates_to_mend(x, label, beta0, beta):
    shortfall = -label * (beta0 + x @ beta)
    return np.maximum(0, np.floor(shortfall / (1 + x @ x)) + 1)


def pocket_weights(X, y, passes):
    signed = y[:, None] * np.column_stack([np.ones(len(X)), X])
    weights, visited = np.zeros(signed.shape[1]), []
    for row in np.tile(signed, (passes, 1)):
        if row @ weights <= 0:
            weights = weights + row
            visited.append(weights)
    return min(visited, key=lambda each: (signed @ each <= 0).sum())


def update_ceiling(X, y, beta0, beta):
    extended, weights = np.c_[np.ones(len(X)), X], np.r_[beta0, beta]
    room = (y * (extended @ (weights / np.linalg.norm(weights)))).min()
    if room <= 0:
        return np.inf
    return (np.linalg.norm(extended, axis=1).max() / room) ** 2


def tally_from_dots(dots, y, passes):
    tally = np.zeros(len(y))
    for i in np.tile(np.arange(len(y)), passes):
        tally[i] += y[i] * ((tally * y) @ (dots[i] + 1)) <= 0
    return tally
