"""Checks for set 07: distance."""

import math
from itertools import combinations, combinations_with_replacement, pairwise, product
from statistics import fmean

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from mlcourse import datasets
from mlcourse.grading import Choice, question

DIGITS = datasets.load_twos_and_sevens()[["label", "x1", "x2"]].round(3)
PLANE = ["x1", "x2"]


@question(
    hints=[
        "Find the length of each leg by itself, and then add up the lengths.",
        "Loop over consecutive rows, or let `np.diff` with `axis=0` subtract them all at once.",
    ]
)
def route_length(rng, size):
    rows = 2 if size == 4 else 2 + size
    features = 1 if size == 5 else 2 + size // 3
    return (rng.integers(-4, 5, (rows, features)).astype(float),)


@route_length.reference
def _(points):
    return sum(math.dist(start, end) for start, end in pairwise(points))


@route_length.mistake("You added the squared lengths. Each leg needs a square root.")
def _(points):
    return np.sum(np.diff(points, axis=0) ** 2)


@route_length.mistake("You took one square root at the end. Take one for each leg, and then add.")
def _(points):
    return np.linalg.norm(np.diff(points, axis=0))


@route_length.mistake("This is the direct distance from start to end. Visit the points between.")
def _(points):
    return math.dist(points[0], points[-1])


@route_length.mistake(
    "You added the moves along each feature. A straight leg is the root of their summed squares."
)
def _(points):
    return np.abs(np.diff(points, axis=0)).sum()


@question(
    hints=[
        "What does `uint8` make of a small grey level minus a large one?",
        "Convert first and subtract afterwards. NumPy will subtract `query` from every image.",
        "`sum` accepts a pair of axes. Or reshape, so that each image is a row.",
    ]
)
def distances_to_image(rng, size):
    shape = 2 + size // 2, 2 + size // 3, 2 + size // 2
    images = rng.choice([0, 0, 10, 100, 200, 255], shape).astype("uint8")
    return images, rng.choice([0, 10, 100, 200, 255], shape[1:]).astype("uint8")


@distances_to_image.reference
def _(images, query):
    return cdist(images.reshape(len(images), -1), query.reshape(1, -1))[:, 0]


@distances_to_image.mistake(
    "You worked in `uint8`, so the differences and their squares wrapped round. Convert to floats."
)
def _(images, query):
    return np.sqrt(((images - query) ** 2).sum(axis=(1, 2)))


@distances_to_image.mistake(
    "You took the dot product in `uint8`, so even the sum wrapped round. Convert to floats first."
)
def _(images, query):
    differences = (images - query).reshape(len(images), -1)
    return [np.sqrt(difference @ difference) for difference in differences]


@distances_to_image.mistake(
    "The subtraction was in `uint8`, and wrapped round. Convert to floats before you subtract."
)
def _(images, query):
    return np.sqrt(((images - query).astype(float) ** 2).sum(axis=(1, 2)))


@distances_to_image.mistake("These are the squared distances. Take their square roots.")
def _(images, query):
    return ((images.astype(float) - query) ** 2).sum(axis=(1, 2))


@distances_to_image.mistake(
    "You summed over one axis only. Each image has rows and columns, and needs a single total."
)
def _(images, query):
    return np.sqrt(((images.astype(float) - query) ** 2).sum(axis=1))


changed_neighbor = Choice(
    hints=[
        "Write out the sum of squared differences. What does each change do to its terms?",
        "If all the distances shrink by the same factor, does their order change?",
    ],
    reasons={
        "a": "The same squared differences are added in another order, so no distance changes.",
        "b": "Each difference changes its sign, and squaring removes the sign.",
        "c": "Every distance is halved, so the nearest is still the nearest.",
        "d": "The top half now counts for less, so a digit that matches lower down can take the lead.",
    },
)


@question(
    # Distances worked out from dot products can miss a true zero by about 1e-8.
    atol=1e-6,
    hints=[
        "Start from the matrix of distances between all rows, using the two features only.",
        "In each row of that matrix, keep the columns whose label differs, and take the smallest.",
    ],
)
def nearest_rival(rng, size):
    rows = DIGITS.groupby("label").sample(1 + size, random_state=rng)
    if size % 3 == 0:  # a 2 and a 7 in the very same place
        rows.loc[rows.index[0], PLANE] = rows[PLANE].iloc[-1]
    if size % 2 == 0:  # classes of different sizes
        rows = rows.drop(rng.choice(rows.index[1:-1]))
    return (rows.sample(frac=1, random_state=rng),)


@nearest_rival.reference
def _(table):
    trees = {label: KDTree(table.loc[table["label"] != label, PLANE]) for label in (2, 7)}
    return [trees[row.label].query([row.x1, row.x2])[0] for row in table.itertuples()]


def to_rivals(table, columns=PLANE, metric="euclidean"):
    labels = table["label"].to_numpy()
    distances = cdist(table[columns], table[columns], metric)
    return np.where(labels[:, None] != labels, distances, np.nan)


@nearest_rival.mistake("This is the nearest row of either label. Look only at the other label.")
def _(table):
    return np.sort(cdist(table[PLANE], table[PLANE]))[:, 1]


@nearest_rival.mistake("You used `label` as a feature. Measure distance on `x1` and `x2` only.")
def _(table):
    return np.nanmin(to_rivals(table, ["label", *PLANE]), axis=1)


@nearest_rival.mistake("This is the mean distance to the rivals. We want the nearest of them.")
def _(table):
    return np.nanmean(to_rivals(table), axis=1)


@nearest_rival.mistake("These are the squared distances. Take their square roots.")
def _(table):
    return np.nanmin(to_rivals(table, metric="sqeuclidean"), axis=1)


@nearest_rival.mistake("You skipped distances of zero, but a rival can be in the very same place.")
def _(table):
    distances = to_rivals(table)
    return np.nanmin(np.where(distances > 0, distances, np.nan), axis=1)


zero_between_pixels = Choice(
    hints=[
        "`pairwise_distances` compares rows. What is one row of `X.T`?",
        "When is a sum of squared differences zero?",
    ],
    reasons={
        "a": "That would be a zero in `pairwise_distances(X)`. The rows of `X.T` are pixels.",
        "b": "The distance is zero just when the two columns of `X` agree in every row.",
        "c": "That would give a zero, but so would two pixels that always hold the same ink.",
        "d": "This distance compares grey levels, not places. Opposite corners can be at zero.",
    },
)


@question(
    points=2,
    atol=1e-6,
    hints=[
        "Take two groups first. `pairwise_distances` accepts two tables, and compares their rows.",
        "Average that block of distances. Repeat for every pair of different groups.",
    ],
)
def next_join_height(rng, size):
    count = 2 + size // 3
    groups = rng.permutation(np.append(range(count), rng.integers(0, count, 1 + size)))
    points = rng.integers(0, 9, (len(groups), 2 + size // 4)).astype(float)
    if size == 2:  # the only two groups share a point, so a zero belongs in the mean
        points[np.argmax(groups == 0)] = points[np.argmax(groups == 1)]
    return points, groups


def members(points, groups):
    return [points[groups == group] for group in np.unique(groups)]


@next_join_height.reference
def _(points, groups):
    pairs = combinations(members(points, groups), 2)
    return min(fmean(math.dist(a, b) for a, b in product(*pair)) for pair in pairs)


@next_join_height.mistake(
    "This is the distance between two groups' averages. Find the distances first, and then average."
)
def _(points, groups):
    centres = [group.mean(axis=0) for group in members(points, groups)]
    return min(math.dist(*pair) for pair in combinations(centres, 2))


@next_join_height.mistake(
    "You used only the closest two members. Average over every pair, with one from each group."
)
def _(points, groups):
    return min(cdist(*pair).min() for pair in combinations(members(points, groups), 2))


@next_join_height.mistake("You compared only group 0 with the others. Try every pair of groups.")
def _(points, groups):
    first, *others = members(points, groups)
    return min(cdist(first, other).mean() for other in others)


@next_join_height.mistake("You compared a group with itself. A join needs two different groups.")
def _(points, groups):
    pairs = combinations_with_replacement(members(points, groups), 2)
    return min(cdist(*pair).mean() for pair in pairs)


@next_join_height.mistake(
    "You compared each group only with the next one. Any two of the groups may be the closest."
)
def _(points, groups):
    return min(cdist(*pair).mean() for pair in pairwise(members(points, groups)))


@question(
    points=2,
    # Loose enough for an answer that rebuilds the points from an eigendecomposition.
    atol=1e-5,
    hints=[
        "With one feature the squared distance is (a - b)**2. Multiply that out.",
        "Now sum over the features. Each of the three sums is a dot product.",
        "A row's dot product with itself lies on the diagonal of `dots`.",
    ],
)
def distances_from_dots(rng, size):
    X = rng.integers(-3, 5, (2 + size // 2, 2 + size // 3)).astype(float)
    return (X @ X.T,)


@distances_from_dots.reference
def _(dots):
    values, vectors = np.linalg.eigh(dots)
    points = vectors * np.sqrt(values.clip(0))
    return cdist(points, points)


def own_dots(dots):
    return np.add.outer(np.diag(dots), np.diag(dots))


@distances_from_dots.mistake("These are the squared distances. Take their square roots.")
def _(dots):
    return own_dots(dots) - 2 * dots


@distances_from_dots.mistake("The cross term appears twice when you multiply out (a - b)**2.")
def _(dots):
    return np.sqrt(own_dots(dots) - dots)


@distances_from_dots.mistake(
    "You added the cross term, which gives the length of a + b, not a - b."
)
def _(dots):
    return np.sqrt(own_dots(dots) + 2 * dots)


@distances_from_dots.mistake(
    "You treated the rows of `dots` as points. They are dot products of the points, not the points."
)
def _(dots):
    return cdist(dots, dots)
