"""Checks for set 12: neighbours in high dimensions."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist, minkowski
from scipy.stats import rankdata, uniform
from sklearn.preprocessing import StandardScaler

from mlcourse import datasets
from mlcourse.grading import Choice, question

SPAM = datasets.load_spam()
FEATURES = ["word_freq_free", "word_freq_you", "char_freq_exclamation", "word_freq_money"]


@question(
    hints=[
        "Work from the inside out: the gaps, their sizes, the power, the sum, and last the root.",
        "A root is a power too. Mind the brackets, since `**` is worked out before `/`.",
    ]
)
def minkowski_gap(rng, size):
    a, b = rng.integers(-5, 6, (2, 1 + size)) / (1 if size < 6 else 4)
    return a, b, [1, 3, 2, 1.5, 4][size % 5]


minkowski_gap.reference(minkowski)


@minkowski_gap.mistake("You left out the absolute value, so negative gaps spoil the sum.")
def _(a, b, q):
    return np.sum((a - b) ** q) ** (1 / q)


@minkowski_gap.mistake("You stopped at the sum. Raise it to the power 1/q.")
def _(a, b, q):
    return np.sum(np.abs(a - b) ** q)


@minkowski_gap.mistake("You took a square root, which is right only when `q` is 2.")
def _(a, b, q):
    return np.sqrt(np.sum(np.abs(a - b) ** q))


@minkowski_gap.mistake("You divided by `q`: Python reads `x ** 1 / q` as `(x ** 1) / q`.")
def _(a, b, q):
    return np.sum(np.abs(a - b) ** q) / q


@question(
    hints=[
        "You need a mean and a standard deviation for each column. Which table supplies them?",
        "`axis=0` gives one figure per column, and NumPy's `std` divides by n already.",
        "Dividing by 1 is the same as not dividing. Put a 1 wherever the spread is zero.",
    ]
)
def scaled_like_training(rng, size):
    # Whole numbers or quarters, so that a constant column's standard deviation is exactly zero.
    scales = rng.choice([1.0, 10.0], 2 + size // 3)
    if size % 3 == 0:  # a spread below 1
        scales[0] = 0.25
    X_train = rng.integers(0, 7, (1 + size, len(scales))) * scales
    if size % 2 == 0:
        X_train[:, rng.integers(len(scales))] = rng.integers(1, 7)
    new_rows = 1 if size == 5 else 2 + size // 3
    return X_train, rng.integers(0, 9, (new_rows, len(scales))) * scales


@scaled_like_training.reference
def _(X_train, X_new):
    return StandardScaler().fit(X_train).transform(X_new)


def divided(centred, spread):
    return centred / np.where(spread == 0, 1, spread)


@scaled_like_training.mistake(
    "You used the new rows' own means and spreads. Both must come from the training set."
)
def _(X_train, X_new):
    return divided(X_new - X_new.mean(axis=0), X_new.std(axis=0))


@scaled_like_training.mistake("Your standard deviations divide by n - 1. The scaler's divide by n.")
def _(X_train, X_new):
    return divided(X_new - X_train.mean(axis=0), X_train.std(axis=0, ddof=1))


@scaled_like_training.mistake(
    "You used one mean and one spread for the whole table. Each column needs its own."
)
def _(X_train, X_new):
    return divided(X_new - X_train.mean(), X_train.std())


@scaled_like_training.mistake(
    "You divided a constant column by its spread of zero. Only subtract that column's mean."
)
def _(X_train, X_new):
    return (X_new - X_train.mean(axis=0)) / X_train.std(axis=0)


@scaled_like_training.mistake(
    "You raised every spread below 1 to 1. Replace only a spread of zero."
)
def _(X_train, X_new):
    return (X_new - X_train.mean(axis=0)) / np.maximum(X_train.std(axis=0), 1)


metres_to_millimetres = Choice(
    hints=[
        "By about how much do two adults differ in metres, in kilograms and in millimetres?",
        "If you multiply a column by a thousand, what happens to its standard deviation?",
    ],
    reasons={
        "a": "The feature with the larger numerical spread rules, and standardising cancels the units.",
        "b": "A smaller unit makes larger numbers, so millimetres make height louder, not quieter.",
        "c": "The standard deviation grows by the same factor, so standardised heights do not change.",
        "d": "Only one of the two features was stretched, which changes who is nearest if unscaled.",
    },
)


@question(
    hints=[
        "First find how far away the kth nearest row is.",
        "In a sorted array the kth value is not at position `k`, since positions start at 0.",
        "Select every row within that distance. How many voters is that?",
    ]
)
def share_with_ties(rng, size):
    rows = 4 + 2 * size
    k = int(rng.integers(1, 3 + size))
    distances, labels = rng.integers(1, 4 + size // 2, rows), rng.permutation(np.arange(rows) % 2)
    if size % 4 == 2:  # the new row has twins in the training set
        distances -= distances.min()
    if size in (3, 5):  # a unanimous vote, once for each class
        labels[rankdata(distances, method="min") <= k] = size == 3
    if size == 7:  # a long tie, which runs to the last row
        distances = distances.clip(max=np.sort(distances)[k - 1])
    return distances, labels, rows if size == 4 else k


@share_with_ties.reference
def _(distances, labels, k):
    return np.average(labels, weights=rankdata(distances, method="min") <= k)


@share_with_ties.mistake("You let exactly `k` rows vote. Those that tie with the last vote too.")
def _(distances, labels, k):
    return labels[np.argsort(distances, kind="stable")[:k]].mean()


@share_with_ties.mistake("You divided by `k`, but with ties there are more than `k` voters.")
def _(distances, labels, k):
    return labels[distances <= np.sort(distances)[k - 1]].sum() / k


@share_with_ties.mistake(
    "You skipped distances of zero. A twin of the new row is its nearest voter."
)
def _(distances, labels, k):
    distances, labels = distances[distances > 0], labels[distances > 0]
    return labels[distances <= np.sort(distances)[k - 1]].mean()


@share_with_ties.mistake("You reached one row too far: the kth smallest is at position `k - 1`.")
def _(distances, labels, k):
    return labels[distances <= np.sort(distances)[k]].mean()


@share_with_ties.mistake(
    "You took the `k` smallest different distances. Rows at the same distance each use up a place."
)
def _(distances, labels, k):
    return labels[np.isin(distances, np.unique(distances)[:k])].mean()


def near_twins(rng, features):
    """The positions of emails that only an exact comparison of each feature tells apart."""
    values = SPAM[features].to_numpy()
    used = np.count_nonzero(values, axis=1)
    lone = np.where(used[:, None] == 1, values, 0).T  # emails with just one feature above zero
    # One amount in either of two features, the next amount up, each feature alone, and none.
    amount = rng.choice(np.intersect1d(lone[0], lone[1])[1:20])
    next_up = lone[1][lone[1] > amount].min()
    kinds = [lone[0] == amount, lone[1] == amount, lone[1] == next_up, *(lone[2:] > 0), used == 0]
    return [rng.choice(np.flatnonzero(kind)) for kind in kinds]


@question(
    points=2,
    hints=[
        "Drop the outcome first. Then, for each row, which rows equal it in every column?",
        "Twins are at a distance of zero. Or use each row, as a tuple, for the key of a dictionary.",
        "`argmax` of an array of `True` and `False` is the position of the first `True`.",
    ],
)
def first_twin(rng, size):
    # On so few features, emails of both classes are often alike; drawing again adds more twins.
    pool = SPAM.groupby("spam").sample(2 + size, random_state=rng)
    rows = pool.sample(3 + 2 * size, replace=True, random_state=rng, ignore_index=True)
    features = FEATURES[: 2 + size // 5]
    if size % 3 == 1 and size > 1:
        rows = pd.concat([rows, SPAM.iloc[near_twins(rng, features)]])
        rows = rows.sample(frac=1, random_state=rng, ignore_index=True)
    return (rows[[*features, "spam"] if size % 3 else ["spam", *features]],)


def alike(table):
    return cdist(table, table, "hamming") == 0


@first_twin.reference
def _(emails):
    features = emails.drop(columns="spam").to_numpy()
    _, first, group = np.unique(features, axis=0, return_index=True, return_inverse=True)
    return first[group.ravel()]


@first_twin.mistake("You compared the outcome too. Twins need only have the same features.")
def _(emails):
    return alike(emails).argmax(axis=1)


@first_twin.mistake("You took the last column for the outcome. Drop `spam` by its name.")
def _(emails):
    return alike(emails.iloc[:, :-1]).argmax(axis=1)


@first_twin.mistake("This is each row's last twin. Keep the first one that you meet.")
def _(emails):
    return len(emails) - 1 - alike(emails.drop(columns="spam"))[:, ::-1].argmax(axis=1)


@first_twin.mistake("One equal feature does not make a twin. Every feature must be equal.")
def _(emails):
    features = emails.drop(columns="spam")
    return (cdist(features, features, "hamming") < 1).argmax(axis=1)


@first_twin.mistake(
    "You numbered the groups 0, 1, 2 and so on. Give each group the number of its first row."
)
def _(emails):
    return rankdata(alike(emails.drop(columns="spam")).argmax(axis=1), method="dense") - 1


cursed_columns = Choice(
    hints=[
        "Think of the squared distance between two rows. What does each new column add to it?",
        "Harm comes only from changing which rows are nearest.",
    ],
    reasons={
        "a": "Every squared distance is multiplied by fifty, so the same rows are nearest.",
        "b": "Distance uses differences, and a constant differs by zero however large it is.",
        "c": "Each noise column counts as much as a real one, and together they swamp the two.",
        "d": "These differences are too small to matter, unless you standardise the new columns.",
    },
)


@question(
    points=2,
    hints=[
        "With one feature, which stretch of the line from 0 to 1 is within reach, and how long is it?",
        "A point is within Chebyshev reach only if it is within reach on every feature.",
        "The chances of independent events multiply. Cut each stretch off at 0 and 1 first.",
    ],
)
def expected_neighbors(rng, size):
    query = rng.integers(0, 11, 2 + size // 2) / 10
    reach = rng.integers(2, 7) / 10
    if size % 4 == 0:  # both walls cut one side short
        query[rng.integers(len(query))], reach = 0.5, rng.integers(6, 9) / 10
    return query, reach, 100 * int(rng.integers(1, 10 * size))


def chances(query, reach):
    return uniform.cdf(query + reach) - uniform.cdf(query - reach)


@expected_neighbors.reference
def _(query, reach, n):
    return n * chances(query, reach).prod()


@expected_neighbors.mistake(
    "You cut each side at the nearer wall only. A long reach can pass both walls."
)
def _(query, reach, n):
    return n * np.prod(reach + np.minimum(reach, np.minimum(query, 1 - query)))


@expected_neighbors.mistake("Your box sticks out through the walls, where there are no points.")
def _(query, reach, n):
    return n * (2 * reach) ** len(query)


@expected_neighbors.mistake(
    "You took `reach` for the whole side of the box. It extends that far in both directions."
)
def _(query, reach, n):
    return n * chances(query, reach / 2).prod()


@expected_neighbors.mistake(
    "This is the chance for one point. Multiply it by the number of points."
)
def _(query, reach, n):
    return chances(query, reach).prod()


@expected_neighbors.mistake(
    "You averaged over the features. A neighbour must be near on all at once, so multiply."
)
def _(query, reach, n):
    return n * chances(query, reach).mean()
