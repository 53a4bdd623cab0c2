"""Answers to set 16, written with NumPy, SciPy and scikit-learn."""

import numpy as np
from scipy.stats import hypergeom, mode
from sklearn.metrics import roc_curve

next_improvement = "c"
copied_column = "b"


def plurality_vote(votes):
    return mode(votes, axis=0).mode


def chance_on_offer(p, m, strong):
    return hypergeom(p, strong, m).sf(0)


def small_bag_error(votes, samples, y):
    drawn = [np.isin(np.arange(len(y)), rows) for rows in samples]
    share = np.ma.array(votes, mask=drawn).mean(axis=0)
    return ((share > 0.5) != y).mean()


def least_weighted_error(x, spam, weights):
    false_alarms, caught, _ = roc_curve(spam, x, sample_weight=weights)
    prior = np.average(spam, weights=weights)
    errors = prior * (1 - caught) + (1 - prior) * false_alarms
    return np.minimum(errors, 1 - errors).min()


def exact_importance(X, y, weights, j):
    scores = X @ weights
    part = X[:, j] * weights[j]
    swapped = (scores - part)[:, None] + part
    return ((scores > 0) == y).mean() - ((swapped > 0) == y[:, None]).mean()
