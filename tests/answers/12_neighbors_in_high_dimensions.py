"""Answers to set 12, written with NumPy, pandas and SciPy."""

import numpy as np
from scipy.spatial.distance import minkowski

metres_to_millimetres = "a"
cursed_columns = "c"


def minkowski_gap(a, b, q):
    return minkowski(a, b, q)


def scaled_like_training(X_train, X_new):
    spread = X_train.std(axis=0)
    return (X_new - X_train.mean(axis=0)) / np.where(spread == 0, 1, spread)


def share_with_ties(distances, labels, k):
    return labels[distances <= np.partition(distances, k - 1)[k - 1]].mean()


def first_twin(emails):
    features = list(emails.columns.drop("spam"))
    return emails.reset_index().groupby(features)["index"].transform("min")


def expected_neighbors(query, reach, n):
    return n * np.prod(np.clip(query + reach, 0, 1) - np.clip(query - reach, 0, 1))
