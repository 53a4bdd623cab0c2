"""Checks for set 15: decision trees."""

from itertools import product

import numpy as np
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from mlcourse import datasets
from mlcourse.grading import Choice, question

MUSHROOMS = datasets.load_mushrooms()
TREES = ["ash", "elm", "fir", "oak", "alder", "elder", "yew"]


def shares(labels):
    return np.unique(labels, return_counts=True)[1] / len(labels)


@question(
    hints=[
        "First find each class's share of the rows. The formula has one term for each class.",
        "`value_counts(normalize=True)` on a Series gives the shares.",
    ]
)
def gini_of_labels(rng, size):
    classes = {4: 1, 9: 6, 10: 7}.get(size, 3 + size % 2)
    return (rng.choice(TREES[:classes], 3 + 2 * size),)


@gini_of_labels.reference
def _(labels):
    return DecisionTreeClassifier().fit(np.zeros((len(labels), 1)), labels).tree_.impurity[0]


@gini_of_labels.mistake("This is the formula for two classes. Add up a term for every class.")
def _(labels):
    return 2 * shares(labels).max() * (1 - shares(labels).max())


@gini_of_labels.mistake(
    "This is the chance that two rows agree in class. The Gini index is the chance that they differ."
)
def _(labels):
    return np.sum(shares(labels) ** 2)


@gini_of_labels.mistake(
    "This is the misclassification rate, which looks only at the commonest class."
)
def _(labels):
    return 1 - shares(labels).max()


@question(
    hints=[
        "You need three entropies, so write an inner function that takes an array of labels.",
        "Each child's weight is its share of the node's rows. `~` negates a boolean array.",
        "If you count only the classes that a group contains, you never take the log of zero.",
    ]
)
def entropy_removed(rng, size):
    rows = 3 + 2 * size
    return rng.choice(TREES[: 2 + size // 4], rows), rng.permutation(rows) < rng.integers(1, rows)


entropy_removed.reference(mutual_info_score)


def children(labels, goes_left):
    return [entropy(shares(labels[side])) for side in (goes_left, ~goes_left)]


def remaining(labels, goes_left):
    return np.average(children(labels, goes_left), weights=[sum(goes_left), sum(~goes_left)])


@entropy_removed.mistake(
    "You gave the children equal weight. Each should count in proportion to its rows."
)
def _(labels, goes_left):
    return entropy(shares(labels)) - np.mean(children(labels, goes_left))


@entropy_removed.mistake(
    "You added the children's entropies. That works for deviances, but entropies need weights."
)
def _(labels, goes_left):
    return entropy(shares(labels)) - sum(children(labels, goes_left))


@entropy_removed.mistake("This is the entropy that remains. Subtract it from the node's own.")
def _(labels, goes_left):
    return remaining(labels, goes_left)


@entropy_removed.mistake("You took logarithms to base 2. Use natural ones.")
def _(labels, goes_left):
    return (entropy(shares(labels)) - remaining(labels, goes_left)) / np.log(2)


logged_feature = Choice(
    hints=[
        "What does the score of a split depend on: the values, or who goes left?",
        "Sort the emails by the feature, and then by its logarithm. Compare the two orders.",
    ],
    reasons={
        "a": "Size matters to a distance, but a tree compares a feature only with its own cutoff.",
        "b": "A huge value is just one more row on the right. How far right makes no difference.",
        "c": "A cut on the logarithm of one feature is still a straight cut across that axis.",
        "d": "The logarithm keeps the order of the values, so the same splits get the same scores.",
    },
)


def questions_to(rng, depth, labels):
    if depth <= 0:
        return {"label": next(labels)}
    left, right = (questions_to(rng, depth - drop, labels) for drop in rng.permutation([1, 2]))
    feature, cutoff = str(rng.choice(["x1", "x2", "x3"])), int(rng.integers(2, 5))
    return {"feature": feature, "cutoff": cutoff, "left": left, "right": right}


@question(
    hints=[
        "Keep track of the node you are at. How can you tell that it is a leaf?",
        "Until you reach a leaf, look up the row's value of the node's feature, and move to a child.",
    ]
)
def leaf_prediction(rng, size):
    depth = 0 if size == 10 else 1 + size // 2
    labels = iter(rng.permutation(list("abcdefghijklm")).tolist())
    row = {name: int(rng.integers(2, 6)) for name in rng.permutation(["x1", "x2", "x3"]).tolist()}
    if size not in (5, 7, 9):
        return questions_to(rng, depth, labels), row
    # One long path, on which every question counts. It has fractions, negatives and a zero cutoff.
    row = dict(zip(row, rng.permutation([-1.5, 0.5, 9.5]).tolist(), strict=True))
    tree = {"label": next(labels)}
    for level in range(size):
        feature = list(row)[level % 3]
        cutoff = row[feature] + float(rng.choice([-0.25, 0, 0.25, 1])) if level else 0
        aside = {"label": next(labels)}
        left, right = (tree, aside) if row[feature] <= cutoff else (aside, tree)
        tree = {"feature": feature, "cutoff": cutoff, "left": left, "right": right}
    return tree, row


@leaf_prediction.reference
def _(tree, row):
    # Every leaf is a box, and the row lies in just one of them.
    boxes, found = [(tree, [])], []
    for node, sides in boxes:
        if "label" not in node:
            above = row[node["feature"]] > node["cutoff"]
            boxes += [(node["left"], [*sides, not above]), (node["right"], [*sides, above])]
        elif all(sides):
            found.append(node["label"])
    (label,) = found
    return label


def walk(node, goes_left):
    while "label" not in node:
        node = node["left" if goes_left(node) else "right"]
    return node["label"]


@leaf_prediction.mistake("You used `<`. A row exactly on the cutoff goes left.")
def _(tree, row):
    return walk(tree, lambda node: row[node["feature"]] < node["cutoff"])


@leaf_prediction.mistake("The sides are swapped: the smaller values go left.")
def _(tree, row):
    return walk(tree, lambda node: row[node["feature"]] > node["cutoff"])


@leaf_prediction.mistake(
    "You keep looking at the root's feature. Each node asks about a feature of its own."
)
def _(tree, row):
    return walk(tree, lambda node: row[tree["feature"]] <= node["cutoff"])


@question(
    hints=[
        "Settle the columns first, from the training levels alone. `np.unique` sorts what it finds.",
        "Each column answers one question for every new row: is your level equal to mine?",
    ]
)
def encode_new_rows(rng, size):
    column = MUSHROOMS[rng.choice(["odor", "cap_color", "gill_color", "habitat"])]
    return tuple(
        np.array(column.sample(n, random_state=rng).tolist()) for n in (3 + size, 2 + size)
    )


@encode_new_rows.reference
def _(train, new):
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return encoder.fit(train[:, None]).transform(new[:, None])


def encoded(levels, columns):
    return [[int(level == column) for column in columns] for level in levels]


@encode_new_rows.mistake(
    "Your columns are the levels of the new rows. The tree knows only the training set's columns."
)
def _(train, new):
    return encoded(new, sorted(set(new)))


@encode_new_rows.mistake(
    "You added columns for levels that only the new rows have. The fitted tree has no such columns."
)
def _(train, new):
    return encoded(new, sorted({*train, *new}))


@encode_new_rows.mistake("Your columns are in order of first appearance. Sort them alphabetically.")
def _(train, new):
    return encoded(new, dict.fromkeys(train))


stop_or_prune = Choice(
    hints=[
        "After one split of an XOR pattern, what is the mix of classes on each side?",
        "Stopping looks at one split at a time. What does pruning look at?",
    ],
    reasons={
        "a": "The first split gains nothing, which stops A. B sees what the later splits gain.",
        "b": "A would need to look ahead. Its best first split removes no deviance at all.",
        "c": "A tests a split before making it, and even the first one fails the test.",
        "d": "Pruning weighs a whole branch, and this one removes all the impurity.",
    },
)


def grown(rng, wrong, depth):
    """A tree in which some splits gain little and others much, and none adds mistakes."""
    if depth <= 0:
        return {"wrong": wrong}
    left_over = max(0, wrong - int(rng.choice([0, 1, 2, 6, 9])))
    left = int(rng.binomial(left_over, 0.5))
    drops = rng.permutation([1, rng.integers(1, 3)])
    return {
        "wrong": wrong,
        "left": grown(rng, left, depth - drops[0]),
        "right": grown(rng, left_over - left, depth - drops[1]),
    }


@question(
    points=2,
    hints=[
        "Start with a tree that is one leaf, and then a tree with one split. What are your options?",
        "Suppose you knew the least cost of each child. What would keeping this node's split cost?",
        "Let the function call itself on both children, and compare that with making the node a leaf.",
    ],
)
def cheapest_pruning(rng, size):
    alpha = int(rng.integers(2, 5)) - (0.5 if size % 3 == 0 else 0)
    if size == 10:
        return {"wrong": int(rng.integers(1, 30))}, alpha
    tree = grown(rng, 10 + 6 * size, 2 + size // 4)
    if size in (3, 5):
        # The last split pays for its own leaf, but not for the idle splits that lead to it.
        tree = {"wrong": int(alpha) + 1, "left": {"wrong": 0}, "right": {"wrong": 0}}
        for _ in range(size - 2):
            other = {"wrong": int(rng.integers(1, 6))}
            left, right = (tree, other) if rng.random() < 0.5 else (other, tree)
            tree = {"wrong": tree["wrong"] + other["wrong"], "left": left, "right": right}
    elif size == 7:  # nothing pays until the fourth level, which pays for it all
        tree = {"wrong": int(rng.integers(20, 30)), "left": {"wrong": 0}, "right": {"wrong": 0}}
        for _ in range(3):
            tree = {"wrong": 2 * tree["wrong"], "left": tree, "right": tree}
    return tree, alpha


def prunings(node):
    """Every pruning, each as the list of its leaves' mistakes. The unpruned tree comes last."""
    below = product(prunings(node["left"]), prunings(node["right"])) if "left" in node else []
    return [[node["wrong"]], *(left + right for left, right in below)]


@cheapest_pruning.reference
def _(tree, alpha):
    return min(sum(leaves) + alpha * len(leaves) for leaves in prunings(tree))


def stopped_early(tree, alpha):
    sides = [tree[side] for side in ("left", "right") if side in tree]
    if sides and tree["wrong"] - sum(side["wrong"] for side in sides) > alpha:
        return sum(stopped_early(side, alpha) for side in sides)
    return tree["wrong"] + alpha


@cheapest_pruning.mistake(
    "You stop at the first split that does not pay for itself, but a good one may lie behind it."
)
def _(tree, alpha):
    return stopped_early(tree, alpha)


@cheapest_pruning.mistake(
    "You compared only the root with the whole tree. The best pruning may keep some branches."
)
def _(tree, alpha):
    every = prunings(tree)
    return min(sum(leaves) + alpha * len(leaves) for leaves in (every[0], every[-1]))


@cheapest_pruning.mistake(
    "You charged `alpha` for each split. Charge it for each leaf: there is always one more of those."
)
def _(tree, alpha):
    return min(sum(leaves) + alpha * (len(leaves) - 1) for leaves in prunings(tree))


@cheapest_pruning.mistake(
    "You prune a node only once both its children are leaves. A whole branch may have to go, "
    "even though its last split pays for itself."
)
def _(tree, alpha):
    def nibbled(node):
        if "left" not in node:
            return [node["wrong"]]
        leaves = nibbled(node["left"]) + nibbled(node["right"])
        prune = len(leaves) == 2 and node["wrong"] <= sum(leaves) + alpha
        return [node["wrong"]] if prune else leaves

    return sum(wrong + alpha for wrong in nibbled(tree))
