"""Answers to exercises 01, written with NumPy, pandas and SciPy."""

import numpy as np
from scipy.spatial.distance import cdist

classes_in_disguise = "c"
perfect_memory = "a"


def inked_share(image, level):
    return (image >= level).mean()


def features_and_outcome(table):
    return table.drop(columns=["sample_id", "malignant"]), table["malignant"]


def pixel_place(feature, height, width):
    return np.unravel_index(feature, (height, width))


def read_or_decline(averages, pixels, lead):
    mismatch = cdist([pixels], averages, "sqeuclidean")[0]
    best, second = np.argsort(mismatch)[:2]
    return np.where(mismatch[second] - mismatch[best] >= lead, best, -1)


def learn_one_more(averages, counts, pixels, label):
    averages[label] += (pixels - averages[label]) / (counts[label] + 1)
    return averages
