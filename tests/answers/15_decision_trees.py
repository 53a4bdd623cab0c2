"""Answers to set 15, written with NumPy, pandas and scikit-learn."""

import pandas as pd
from sklearn.metrics import mutual_info_score
from sklearn.preprocessing import OneHotEncoder

logged_feature = "d"
stop_or_prune = "a"


def gini_of_labels(labels):
    return 1 - (pd.Series(labels).value_counts(normalize=True) ** 2).sum()


def entropy_removed(labels, goes_left):
    return mutual_info_score(labels, goes_left)


def leaf_prediction(tree, row):
    if "label" in tree:
        return tree["label"]
    return leaf_prediction(tree["left" if row[tree["feature"]] <= tree["cutoff"] else "right"], row)


def encode_new_rows(train_levels, new_levels):
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    encoder.set_output(transform="pandas").fit(train_levels[:, None])
    return encoder.transform(new_levels[:, None])


def cheapest_pruning(tree, alpha):
    as_leaf = tree["wrong"] + alpha
    if "left" not in tree:
        return as_leaf
    return min(as_leaf, sum(cheapest_pruning(tree[side], alpha) for side in ("left", "right")))
