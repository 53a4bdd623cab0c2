"""Answers to set 15, written with plain loops and lists."""

import math

logged_feature = "d"
stop_or_prune = "a"


def shares_of(labels):
    labels = list(labels)
    return [labels.count(label) / len(labels) for label in sorted(set(labels))]


def gini_of_labels(labels):
    total = 0
    for share in shares_of(labels):
        total += share * (1 - share)
    return total


def entropy_of(labels):
    return sum(share * math.log(1 / share) for share in shares_of(labels))


def entropy_removed(labels, goes_left):
    left = [labels[i] for i in range(len(labels)) if goes_left[i]]
    right = [labels[i] for i in range(len(labels)) if not goes_left[i]]
    removed = entropy_of(labels)
    for child in (left, right):
        removed -= len(child) / len(labels) * entropy_of(child)
    return removed


def leaf_prediction(tree, row):
    while "feature" in tree:
        tree = tree["right"] if row[tree["feature"]] > tree["cutoff"] else tree["left"]
    return tree["label"]


def encode_new_rows(train_levels, new_levels):
    columns = sorted(set(train_levels))
    return [[level == column for column in columns] for level in new_levels]


def fewest_wrong(tree):
    """Map each possible number of leaves to the fewest rows wrong."""
    fewest = {1: tree["wrong"]}
    if "left" in tree:
        left, right = fewest_wrong(tree["left"]), fewest_wrong(tree["right"])
        for a in left:
            for b in right:
                fewest[a + b] = min(fewest.get(a + b, math.inf), left[a] + right[b])
    return fewest


def cheapest_pruning(tree, alpha):
    return min(wrong + alpha * leaves for leaves, wrong in fewest_wrong(tree).items())
