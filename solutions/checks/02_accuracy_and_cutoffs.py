"""Checks for set 02: accuracy and cutoffs."""

from collections import Counter

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.metrics import accuracy_score, confusion_matrix, zero_one_loss
from sklearn.tree import DecisionTreeClassifier

from mlcourse import datasets
from mlcourse.grading import Choice, question

HEIGHTS = datasets.load_heights()
GROUPS = list(HEIGHTS.groupby(["split", "sex"]).groups.values())
SEXES = ["Female", "Male"]
PETS = ["cat", "dog", "fish"]


@question(
    hints=[
        "Comparing two arrays gives an array of `True` and `False`, one for each prediction.",
        "`!=` marks the mistakes, and the mean of booleans is the share that are `True`.",
    ]
)
def error_rate(rng, size):
    labels = SEXES if size < 6 else PETS
    return rng.choice(labels, 2 + 3 * size), rng.choice(labels, 2 + 3 * size)


error_rate.reference(zero_one_loss)


@error_rate.mistake("This is the accuracy: you counted the right predictions, not the wrong ones.")
def _(actual, predicted):
    return np.mean(actual == predicted)


@error_rate.mistake("This is the number of mistakes. A rate divides it by the number of rows.")
def _(actual, predicted):
    return np.sum(actual != predicted)


@error_rate.mistake("This is a percentage. Return a share, from 0 to 1.")
def _(actual, predicted):
    return 100 * np.mean(actual != predicted)


def commonest(labels):
    return Counter(labels).most_common(1)[0][0]


@question(
    hints=[
        "There are two steps: pick a label using one array, and score it on the other.",
        "`value_counts` on a Series counts each label, and `idxmax` gives the label of the largest.",
    ]
)
def baseline_accuracy(rng, size):
    train = rng.choice(PETS, 2 + 2 * size)
    if size in (5, 6, 7):  # each class has a turn in the lead
        train[: size + 2] = PETS[size - 5]
    train = np.append(train, commonest(train))  # one more of the leader breaks any tie
    # At size 4, the label that was learnt never occurs in the test set.
    pets = [pet for pet in PETS if size != 4 or pet != commonest(train)]
    return rng.permutation(train), rng.choice(pets, 1 + 3 * size)


@baseline_accuracy.reference
def _(train, test):
    return DummyClassifier(strategy="most_frequent").fit(train, train).score(test, test)


@baseline_accuracy.mistake(
    "You picked the commonest label of the test set. Even a baseline must learn from the training set."
)
def _(train, test):
    return np.mean(test == commonest(test))


@baseline_accuracy.mistake("This is the baseline's training accuracy. Score it on the test labels.")
def _(train, test):
    return np.mean(train == commonest(train))


@baseline_accuracy.mistake(
    "You picked the label that comes last in the alphabet: `max` of labels does not count them."
)
def _(train, test):
    return np.mean(test == max(train))


@baseline_accuracy.mistake(
    "You divided by the number of training labels. The two sets can differ in size."
)
def _(train, test):
    return np.sum(test == commonest(train)) / len(train)


factory_camera = Choice(
    hints=["What is the laziest rule here?", "How often is that rule wrong, in a hundred parts?"],
    reasons={
        "a": "Accuracy counts all parts together. The camera could miss every faulty one and score this.",
        "b": "Calling every part sound scores 0.98, so 0.97 is below the baseline.",
        "c": "A half is the score of a coin. The baseline always answers the commonest class.",
        "d": "That is possible, but so is finding them all at the price of some false alarms.",
    },
)


@question(
    hints=[
        "First work out, as an array of booleans, whom the rule calls male.",
        "Combine two boolean arrays with `&`, negate one with `~`, and count with `np.sum`.",
    ]
)
def mistake_counts(rng, size):
    rows = 3 + 3 * size
    height, sex, cutoff = rng.integers(63, 70, rows), rng.choice(SEXES, rows), rng.integers(65, 68)
    if size == 3:  # everyone gets the same answer
        return height, sex, rng.choice([60, 72])
    if size > 6:  # neither heights nor cutoffs need be whole, and quarters are exact in binary
        return cutoff + rng.integers(-6, 9, rows) / 4, sex, cutoff + (size - 7) / 4
    return height, sex, cutoff


@mistake_counts.reference
def _(height, sex, cutoff):
    counts = confusion_matrix(sex, np.where(height >= cutoff, "Male", "Female"), labels=SEXES)
    return counts[0, 1], counts[1, 0]


def counted(sex, women_wrong, men_wrong):
    return np.sum(women_wrong[sex == "Female"]), np.sum(men_wrong[sex == "Male"])


@mistake_counts.mistake("You used `>`. A student exactly on the cutoff is called male.")
def _(height, sex, cutoff):
    return counted(sex, height > cutoff, height <= cutoff)


@mistake_counts.mistake("The two counts are swapped: the women who are called male come first.")
def _(height, sex, cutoff):
    return counted(sex, height >= cutoff, height < cutoff)[::-1]


@mistake_counts.mistake(
    "A man exactly on the cutoff is called male, so he is no mistake: the opposite of `>=` is `<`."
)
def _(height, sex, cutoff):
    return counted(sex, height >= cutoff, height <= cutoff)


second_look = Choice(
    hints=[
        "Why was the best training accuracy too flattering to report?",
        "Ask of each figure whether the rows behind it helped to choose the rule.",
    ],
    reasons={
        "a": "Once the test set has chosen the cutoff, it is no longer unseen, and its score flatters.",
        "b": "The training accuracy is the best of eleven tries on those rows, so it flatters.",
        "c": "This is the one rule that was chosen before the test set was opened.",
        "d": "That mean describes no rule that you would use; it includes the ones you rejected.",
    },
)


@question(
    points=2,
    hints=[
        "Write the rule once, as an inner function of some rows and a cutoff that returns the accuracy.",
        "`max` with `key=`, `np.argmax` and `idxmax` all keep the first of several equal values.",
    ],
)
def short_rule_accuracy(rng, size):
    # Groups of unequal sizes tell accuracy from the mean of the two sexes' accuracies.
    counts = 1 + size + size // 2 * rng.permutation([-1, 0, 1, 2])
    rows = [rng.choice(group, n, replace=False) for group, n in zip(GROUPS, counts, strict=True)]
    table = HEIGHTS.loc[rng.permutation(np.concatenate(rows))].round()
    if size > 6:
        table["height"] += rng.choice([0, 0.5], len(table))
    if size in (3, 4):  # the last cutoff is the best, or the first
        best = tuned(table, range(55, 80))
        return table, list(range(best - 3, best + 1) if size == 3 else range(best, best + 4))
    if size in (5, 7):  # the list skips the best whole number
        best = tuned(table, range(55, 80))
        return table, [best - 3, best - 1, best + 1, best + 3]
    if size == 6:  # the accuracy dips on the way up, at the shortest man
        men = table.index[(table["split"] == "train") & (table["sex"] == "Male")]
        table.loc[men[0], "height"] = 58
        return table, [57, 58, *range(63, 71)]
    return table, list(range(63, 66 + min(size, 5)))


def score(table, split, cutoff, short=np.less_equal):
    right = short(table["height"].to_numpy(), cutoff) == (table["sex"].to_numpy() == "Female")
    return np.mean(right[table["split"].to_numpy() == split])


def tuned(table, cutoffs, split="train", short=np.less_equal):
    return max(cutoffs, key=lambda cutoff: score(table, split, cutoff, short))


@short_rule_accuracy.reference
def _(table, cutoffs):
    scores = {
        split: [accuracy_score(rows["sex"] == "Male", rows["height"] > c) for c in cutoffs]
        for split, rows in table.groupby("split")
    }
    best = np.argmax(scores["train"])
    return cutoffs[best], scores["test"][best]


@short_rule_accuracy.mistake("You chose the cutoff on the test rows, so their score flatters it.")
def _(table, cutoffs):
    cutoff = tuned(table, cutoffs, "test")
    return cutoff, score(table, "test", cutoff)


@short_rule_accuracy.mistake("The cutoff is right, but this is its training accuracy.")
def _(table, cutoffs):
    cutoff = tuned(table, cutoffs)
    return cutoff, score(table, "train", cutoff)


@short_rule_accuracy.mistake(
    "This is the lesson's rule. Here a student exactly on the cutoff is called female."
)
def _(table, cutoffs):
    cutoff = tuned(table, cutoffs, short=np.less)
    return cutoff, score(table, "test", cutoff, np.less)


@short_rule_accuracy.mistake("When cutoffs tie you keep the largest. Keep the smallest.")
def _(table, cutoffs):
    cutoff = tuned(table, cutoffs[::-1])
    return cutoff, score(table, "test", cutoff)


@short_rule_accuracy.mistake(
    "You stopped when the accuracy first fell. It can dip and rise again, so try every cutoff."
)
def _(table, cutoffs):
    falls = np.diff([score(table, "train", cutoff) for cutoff in cutoffs]) < 0
    cutoff = tuned(table, cutoffs[: 1 + np.argmax([*falls, True])])
    return cutoff, score(table, "test", cutoff)


@short_rule_accuracy.mistake("You never try the last cutoff. Loop over the list itself.")
def _(table, cutoffs):
    cutoff = tuned(table, cutoffs[:-1])
    return cutoff, score(table, "test", cutoff)


@question(
    points=2,
    hints=[
        "Look at the students of one height alone. Which single answer gets most of them right?",
        "`pd.crosstab` counts each label at each height. Which count in each row do you want?",
    ],
)
def accuracy_ceiling(rng, size):
    rows = 3 + 4 * size
    height = rng.integers(65, 68 + size // 3, rows)
    if size > 6:  # different heights within one inch
        height = height + rng.choice([0, 0.25, 0.5], rows)
    return height, rng.choice(SEXES if size < 5 else PETS, rows)


@accuracy_ceiling.reference
def _(height, labels):
    # A tree grown in full gives each height its commonest label.
    return DecisionTreeClassifier().fit(height[:, None], labels).score(height[:, None], labels)


@accuracy_ceiling.mistake(
    "This is the baseline, with one answer for everyone. The rule may answer each height differently."
)
def _(height, labels):
    return np.mean(labels == commonest(labels))


@accuracy_ceiling.mistake(
    "You averaged over heights, so a rare height counts as much as a common one. Count students."
)
def _(height, labels):
    groups = [labels[height == value] for value in set(height)]
    return np.mean([np.mean(group == commonest(group)) for group in groups])


@accuracy_ceiling.mistake(
    "You gave up on every height with mixed labels, but the rule still gets their majority right."
)
def _(height, labels):
    return np.mean([len(set(labels[height == value])) == 1 for value in height])


@accuracy_ceiling.mistake(
    "You rounded the heights. The rule may tell apart any two that differ, however slightly."
)
def _(height, labels):
    groups = [labels[height.round() == value] for value in set(height.round())]
    return sum(np.sum(group == commonest(group)) for group in groups) / len(labels)
