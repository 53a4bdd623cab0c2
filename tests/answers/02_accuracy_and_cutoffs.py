"""Answers to exercises 02, written with pandas and scikit-learn."""

import numpy as np
import pandas as pd
from sklearn.metrics import accuracy_score, confusion_matrix

factory_camera = "b"
second_look = "c"


def error_rate(actual, predicted):
    return 1 - accuracy_score(actual, predicted)


def baseline_accuracy(train_labels, test_labels):
    return (test_labels == pd.Series(train_labels).mode()[0]).mean()


def mistake_counts(height, sex, cutoff):
    predicted = np.where(height >= cutoff, "Male", "Female")
    return confusion_matrix(sex, predicted, labels=["Female", "Male"])[[0, 1], [1, 0]]


def short_rule_accuracy(table, cutoffs):
    def accuracy(split, cutoff):
        rows = table[table["split"] == split]
        return accuracy_score(rows["sex"], np.where(rows["height"] <= cutoff, "Female", "Male"))

    best = pd.Series({cutoff: accuracy("train", cutoff) for cutoff in cutoffs}).idxmax()
    return best, accuracy("test", best)


def accuracy_ceiling(height, labels):
    return pd.crosstab(height, labels, normalize=True).max(axis=1).sum()
