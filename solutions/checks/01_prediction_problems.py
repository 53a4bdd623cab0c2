"""Checks for set 01: prediction problems."""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import percentileofscore

from mlcourse import datasets
from mlcourse.grading import Choice, question

BIOPSIES = datasets.load_breast_cancer().dropna().astype(int)
NOT_GRADES = ["sample_id", "malignant"]
GRADES = BIOPSIES.columns.drop(NOT_GRADES)
REPEATS = BIOPSIES[BIOPSIES.duplicated(keep=False)]
LEVELS = [0, 0, 50, 100, 200, 255]


@question(
    hints=[
        "Comparing an array with a number gives `True` or `False` for every pixel.",
        "The mean of an array of `True` and `False` is the share that are `True`.",
    ]
)
def inked_share(rng, size):
    shape = 2 + size // 2, 3 + size // 3
    image = rng.choice(LEVELS, shape).astype("uint8")
    if size == 5:  # no pixel counts
        return image // 2, 200
    return image, 0 if size == 7 else int(rng.choice([50, 100, 200]))


@inked_share.reference
def _(image, level):
    return 1 - percentileofscore(image.ravel(), level, kind="strict") / 100


@inked_share.mistake("You used `>`. A pixel exactly at `level` counts too.")
def _(image, level):
    return np.mean(image > level)


@inked_share.mistake("This is the number of inked pixels. A share divides it by all the pixels.")
def _(image, level):
    return np.sum(image >= level)


@inked_share.mistake("You divided by `len(image)`, which counts the rows and not the pixels.")
def _(image, level):
    return np.sum(image >= level) / len(image)


@inked_share.mistake("You divided by 784, but this image is not 28 by 28. Use its own size.")
def _(image, level):
    return np.sum(image >= level) / 784


classes_in_disguise = Choice(
    hints=[
        "Look only at the outcome of each task, and not at the features.",
        "For which outcome is being out by one no better than being out by fifty?",
    ],
    reasons={
        "a": "A weight is an amount, and an answer can be near or far. That is regression.",
        "b": "Even in whole minutes a delay is an amount: one minute out is nearly right.",
        "c": "A route number is only a name, and an answer is either right or wrong.",
        "d": "A zip code is a class, but here it is the feature. The outcome is an amount.",
    },
)


@question(
    hints=[
        "Which two columns are not features? Pick them by name, since their places vary.",
        "A DataFrame's `drop` method takes a list as `columns=`, and `to_numpy` gives an array.",
    ]
)
def features_and_outcome(rng, size):
    grades = rng.choice(GRADES, min(1 + size, len(GRADES)), replace=False)
    rows = BIOPSIES.groupby("malignant").sample(2 + size // 3, random_state=rng)
    if size == 7:  # some records are alike in every column, and each is still a row
        twins = REPEATS.index[REPEATS["sample_id"] == rng.choice(REPEATS["sample_id"])]
        rows = BIOPSIES.loc[rows.index.union(twins)]
    return (rows.sample(frac=1, random_state=rng)[rng.permutation([*grades, *NOT_GRADES])],)


def without(table, *names):
    return table.to_numpy()[:, ~np.isin(list(table), names)]


@features_and_outcome.reference
def _(table):
    rows = table.to_dict("records")
    X = [[value for name, value in row.items() if name in GRADES] for row in rows]
    return X, [row["malignant"] for row in rows]


@features_and_outcome.mistake("You kept `sample_id`. A filing number is not a feature.")
def _(table):
    return without(table, "malignant"), table["malignant"].to_numpy()


@features_and_outcome.mistake(
    "The outcome is still among your features. It will be unknown when we need a prediction."
)
def _(table):
    return without(table, "sample_id"), table["malignant"].to_numpy()


@features_and_outcome.mistake(
    "You picked the columns by position, but they may come in any order. Use their names."
)
def _(table):
    return table.to_numpy()[:, 1:-1], table.to_numpy()[:, -1]


@features_and_outcome.mistake("The pair is the wrong way round: the features come first.")
def _(table):
    return table["malignant"].to_numpy(), without(table, *NOT_GRADES)


@question(
    hints=[
        "Draw an image of 2 rows and 3 columns, and number its pixels from 0 in reading order.",
        "How many whole rows come before the pixel, and how many pixels are left over?",
        "`//` divides and rounds down, and `%` gives the remainder.",
    ]
)
def pixel_place(rng, size):
    height, width = (int(side) for side in rng.choice(range(2, 3 + 3 * size), 2, replace=False))
    if size in (4, 5):  # the first pixel of a later row, or the last of the row before
        return int(rng.integers(1, height)) * width - (size == 5), height, width
    return int(rng.integers(height * width)), height, width


@pixel_place.reference
def _(feature, height, width):
    return np.unravel_index(feature, (height, width))


@pixel_place.mistake("The pair is the wrong way round: the row comes first.")
def _(feature, height, width):
    return feature % width, feature // width


@pixel_place.mistake("You divided by the height. The number of pixels in one row is the width.")
def _(feature, height, width):
    return feature // height, feature % height


@pixel_place.mistake("You laid the columns end to end. The lesson lays the rows end to end.")
def _(feature, height, width):
    return feature % height, feature // height


@pixel_place.mistake("You counted rows and columns from 1. Feature 0 is at row 0, column 0.")
def _(feature, height, width):
    return feature // width + 1, feature % width + 1


perfect_memory = Choice(
    hints=[
        "How often will a new digit match a stored one in every single pixel?",
        "What does the reader answer when there is no match, and how often is that right?",
    ],
    reasons={
        "a": "It finds no copy and answers 0, and about one digit in ten is a 0.",
        "b": "It was tried only on images that it had stored. New ones are not among them.",
        "c": "A close match is no use to it. It needs an exact copy, and will hardly ever find one.",
        "d": "It will find no copies, but its answer of 0 is right whenever the digit is a 0.",
    },
)


def mismatches(averages, pixels):
    return cdist(averages, [pixels], "sqeuclidean")[:, 0]


@question(
    points=2,
    hints=[
        "Work out one mismatch for each class, as the lesson's reader does.",
        "Which of the other classes is hardest to beat? `np.sort` puts the mismatches in order.",
        "Compare the two smallest mismatches, but return a position in the unsorted array.",
    ],
)
def read_or_decline(rng, size):
    # Whole numbers keep the mismatches exact, so a lead can be met exactly.
    averages = rng.integers(0, 6, (3 + size // 3, 2 + size // 2)).astype(float)
    pixels = rng.integers(0, 6, averages.shape[1]).astype(float)
    if size in (4, 5):  # class 0 wins, unless another class ties with it
        pixels = averages[0] + np.eye(len(pixels))[0]
        averages[1:, -1] = pixels[-1] + rng.integers(2, 5, len(averages) - 1)
        if size == 5:
            averages[rng.integers(1, len(averages))] = pixels + np.eye(len(pixels))[1]
        return averages, pixels, int(rng.integers(1, 4))
    best, second = np.sort(mismatches(averages, pixels))[:2]
    return averages, pixels, max(1, int(second - best + rng.choice([-2, 0, 0, 1, 2])))


@read_or_decline.reference
def _(averages, pixels, lead):
    mismatch = mismatches(averages, pixels)
    for k, own in enumerate(mismatch):
        if all(own + lead <= other for other in np.delete(mismatch, k)):
            return k
    return -1


def decided(mismatch, lead, rival=1, enough=np.greater_equal):
    ordered = np.sort(mismatch)
    return mismatch.argmin() if enough(ordered[rival] - ordered[0], lead) else -1


@read_or_decline.mistake("You used `>`. Winning by exactly `lead` is enough.")
def _(averages, pixels, lead):
    return decided(mismatches(averages, pixels), lead, enough=np.greater)


@read_or_decline.mistake(
    "You compared the best class with the worst. It must beat every other, even the runner-up."
)
def _(averages, pixels, lead):
    return decided(mismatches(averages, pixels), lead, rival=-1)


@read_or_decline.mistake("You added up the sizes of the differences. Square them first.")
def _(averages, pixels, lead):
    return decided(np.abs(averages - pixels).sum(axis=1), lead)


@read_or_decline.mistake(
    "You looked for the best class after sorting, so it is always 0. Sorting loses the positions."
)
def _(averages, pixels, lead):
    return decided(np.sort(mismatches(averages, pixels)), lead)


@read_or_decline.mistake(
    "When two classes tie for best, you skip both to find the runner-up. A tie is a lead of 0."
)
def _(averages, pixels, lead):
    mismatch = mismatches(averages, pixels)
    runner_up = min(mismatch[mismatch > mismatch.min()], default=np.inf)
    return mismatch.argmin() if runner_up - mismatch.min() >= lead else -1


@question(
    points=2,
    hints=[
        "Three numbers have an average of 4. A fourth arrives, and it is 8. What is the average now?",
        "From an average and its count you can recover the total of the old images.",
        "Only the row of the new image's class changes, but return all the rows.",
    ],
)
def learn_one_more(rng, size):
    classes, features = 2 + size // 3, 2 + size // 2
    averages = rng.integers(0, 20, (classes, features)) / 2
    pixels = rng.integers(0, 10, features).astype(float)
    return averages, 2 * rng.integers(1, 3 + size, classes), pixels, int(rng.integers(classes))


@learn_one_more.reference
def _(averages, counts, pixels, label):
    # Train afresh on a set that has these averages: each one, repeated.
    X = np.vstack([np.repeat(averages, counts, axis=0), pixels])
    y = np.append(np.repeat(range(len(counts)), counts), label)
    return [X[y == k].mean(axis=0) for k in range(len(counts))]


def moved(averages, pixels, label, weight):
    averages[label] += weight * (pixels - averages[label])
    return averages


@learn_one_more.mistake(
    "You went halfway to the new image, so it counts as much as all the old ones together."
)
def _(averages, counts, pixels, label):
    return moved(averages, pixels, label, 1 / 2)


@learn_one_more.mistake("You divided by the old count. There is one more image now.")
def _(averages, counts, pixels, label):
    averages[label] += pixels / counts[label]
    return averages


@learn_one_more.mistake(
    "You used the count of all the images. Only those of this class went into its average."
)
def _(averages, counts, pixels, label):
    return moved(averages, pixels, label, 1 / (counts.sum() + 1))


@learn_one_more.mistake("This is the right new row. Return the whole array, with a row per class.")
def _(averages, counts, pixels, label):
    return moved(averages, pixels, label, 1 / (counts[label] + 1))[label]
