"""Answers to exercises 07, written with NumPy, pandas and scikit-learn."""

import numpy as np
import pandas as pd
from sklearn.metrics import pairwise_distances

changed_neighbor = "d"
zero_between_pixels = "b"


def route_length(points):
    return np.diag(pairwise_distances(points), k=1).sum()


def distances_to_image(images, query):
    return pairwise_distances(images.reshape(len(images), -1), query.reshape(1, -1)).ravel()


def nearest_rival(table):
    distances = pd.DataFrame(pairwise_distances(table[["x1", "x2"]]), index=table.index)
    labels = table["label"].to_numpy()
    return distances.where(labels[:, None] != labels).min(axis=1)


def next_join_height(points, groups):
    distances = pd.DataFrame(pairwise_distances(points))
    between = distances.groupby(groups).mean().T.groupby(groups).mean().to_numpy()
    return between[np.triu_indices(len(between), k=1)].min()


def distances_from_dots(dots):
    squares = np.diag(dots)
    return np.sqrt(squares[:, None] + squares - 2 * dots)
