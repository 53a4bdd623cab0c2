"""Answers to exercise set 09, written with NumPy, pandas, SciPy and scikit-learn."""

import numpy as np
import pandas as pd
from scipy.stats import binom
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier


def pooled_accuracy(scores, sizes):
    return np.average(scores, weights=sizes)


def deal_folds(labels, n_folds):
    return (pd.Series(labels).rank(method="first") - 1) % n_folds


def held_back_probabilities(X, y, fold, k):
    model, folds = KNeighborsClassifier(k), PredefinedSplit(fold)
    return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]


def smoothest_good_k(scores, ks):
    table = pd.DataFrame(scores, columns=ks)
    means = table.mean()
    return means[means >= means.max() - table[means.idxmax()].sem()].index.max()


def expected_best_accuracy(n, m):
    right = np.arange(n + 1)
    return np.diff(binom.cdf(right, n, 0.5) ** m, prepend=0) @ right / n
