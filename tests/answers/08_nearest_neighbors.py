"""Answers to exercise set 08, written with NumPy, pandas, SciPy and scikit-learn."""

import numpy as np
import pandas as pd
from scipy.stats import binom
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors


def voting_radius(X_train, point, k):
    distances, _ = NearestNeighbors(n_neighbors=k).fit(X_train).kneighbors([point])
    return distances[0, -1]


def weighted_vote(distances, labels, k):
    nearest = np.argpartition(distances, k - 1)[:k]
    return np.average(labels[nearest] == 7, weights=1 / distances[nearest])


def vote_with_ties(distances, labels, k):
    rows = pd.DataFrame({"distance": distances, "label": labels})
    return rows.nsmallest(k, "distance", keep="all")["label"].eq(7).mean()


def accuracy_without_self(X, y, k):
    neighbours = KNeighborsClassifier(k).fit(X, y).kneighbors(return_distance=False)
    return np.mean(np.median(y[neighbours], axis=1) == y)


def convincing_lead(m, level):
    losses = np.arange(m // 2 + 1)
    return m - 2 * losses[2 * binom.cdf(losses, m, 0.5) < level].max()
