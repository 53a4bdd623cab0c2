"""Checks for set 03: sensitivity and specificity."""

from itertools import product

import numpy as np
from scipy.optimize import linprog
from sklearn.metrics import fbeta_score, precision_score, recall_score, roc_curve

from mlcourse import datasets
from mlcourse.grading import Choice, question

HEIGHTS = datasets.load_heights()
GROUPS = HEIGHTS.groupby(["split", "sex"]).groups
LABELS = [["Female", "Male"], ["ill", "well"], ["ham", "spam"]]


@question(
    hints=[
        "Specificity is about one actual class only. Which rows can you throw away?",
        "Pick out the predictions for the actual negatives. What share of them are not `positive`?",
    ]
)
def specificity(rng, size):
    labels = LABELS[rng.integers(len(LABELS))]
    actual, predicted = (
        rng.permutation([*labels, *rng.choice(labels, 2 + 3 * size)]) for _ in range(2)
    )
    positive = labels[rng.integers(2)]
    if size in (4, 5):  # every prediction is wrong, or every one is right
        predicted = np.where((actual == labels[0]) == (size == 5), *labels)
    return actual, predicted, positive


@specificity.reference
def _(actual, predicted, positive):
    return recall_score(actual != positive, predicted != positive)


@specificity.mistake("This is precision: you divided by the predicted positives.")
def _(actual, predicted, positive):
    return np.mean(actual[predicted == positive] == positive)


@specificity.mistake("This is sensitivity: you scored the actual positives, not the negatives.")
def _(actual, predicted, positive):
    return np.mean(predicted[actual == positive] == positive)


@specificity.mistake(
    "This is the negative predictive value: you divided by the predicted negatives, not the actual."
)
def _(actual, predicted, positive):
    return np.mean(actual[predicted != positive] != positive)


@specificity.mistake("This is the false positive rate, which is one minus the specificity.")
def _(actual, predicted, positive):
    return np.mean(predicted[actual != positive] == positive)


@question(
    hints=[
        "Imagine a thousand people. How many are ill, and how many are healthy?",
        "Count the ill who test positive and the healthy who test positive. Precision needs no more.",
    ]
)
def screening_precision(rng, size):
    grain = 10 if size < 4 else 100
    found, left_alone = rng.integers(grain * 6 // 10, grain, 2) / grain
    prevalence = rng.integers(1, grain // 2)
    return found, left_alone, (grain - prevalence if size in (3, 7) else prevalence) / grain


@screening_precision.reference
def _(found, left_alone, prevalence):
    cells = np.repeat([prevalence, 1 - prevalence], 2) * [
        found,
        1 - found,
        1 - left_alone,
        left_alone,
    ]
    return precision_score([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=cells)


@screening_precision.mistake(
    "You left out the prevalence, so this holds only where half the people are ill."
)
def _(found, left_alone, prevalence):
    return found / (found + 1 - left_alone)


@screening_precision.mistake(
    "Specificity is the share of the healthy who test negative. The false positives are the rest."
)
def _(found, left_alone, prevalence):
    return found * prevalence / (found * prevalence + left_alone * (1 - prevalence))


@screening_precision.mistake(
    "You applied the false positive rate to everyone. Only the healthy can be false positives."
)
def _(found, left_alone, prevalence):
    return found * prevalence / (found * prevalence + 1 - left_alone)


@screening_precision.mistake(
    "This is the share of all people who are true positives. Divide by the share who test positive."
)
def _(found, left_alone, prevalence):
    return found * prevalence


swapped_positive = Choice(
    hints=[
        "After the swap, what has each of TP, FP, FN and TN become?",
        "Look for a measure that leaves one of the four counts out.",
    ],
    reasons={
        "a": "The same predictions are right as before, whichever class you call positive.",
        "b": "Sensitivity and specificity trade places, so their mean stays the same.",
        "c": "Kappa is made of accuracy and chance accuracy, and both treat the classes alike.",
        "d": "F1 uses the true positives but not the true negatives, and the swap exchanges them.",
    },
)


@question(
    hints=[
        "Write one over recall and one over precision in terms of the counts.",
        "Both have `tp` underneath. Multiply the top and bottom of the whole formula by it.",
    ]
)
def f_beta_from_counts(rng, size):
    tp, fp, fn = (int(count) for count in rng.choice(3 + 4 * size, 3, replace=False) + 1)
    if size in (4, 8):  # nothing is found; at size 8, nobody is called positive either
        tp, fp = 0, fp if size == 4 else 0
    if size == 5:  # one is found, with no false alarm
        tp, fp = 1, 0
    if size == 6:  # nothing is missed
        fn = 0
    return tp, fp, fn, rng.choice([0.25, 0.5, 1.5, 2, 3])


@f_beta_from_counts.reference
def _(tp, fp, fn, beta):
    return fbeta_score([1, 0, 1], [1, 1, 0], beta=beta, sample_weight=[tp, fp, fn])


def weighted_f(tp, fp, fn, weight):
    return (1 + weight) * tp / ((1 + weight) * tp + weight * fn + fp)


@f_beta_from_counts.mistake("You weighted recall by `beta`. Its weight is the square of `beta`.")
def _(tp, fp, fn, beta):
    return weighted_f(tp, fp, fn, beta)


@f_beta_from_counts.mistake(
    "The weights are swapped: a large `beta` favours recall, so it punishes false negatives."
)
def _(tp, fp, fn, beta):
    return weighted_f(tp, fn, fp, beta**2)


@f_beta_from_counts.mistake(
    "This is an ordinary weighted mean of precision and recall. The score is a harmonic mean."
)
def _(tp, fp, fn, beta):
    return (beta**2 * tp / (tp + fn) + tp / (tp + fp)) / (1 + beta**2) if tp else 0


@f_beta_from_counts.mistake(
    "The formula is right, but it divides by zero when `tp` is 0. The score is then 0."
)
def _(tp, fp, fn, beta):
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return (1 + beta**2) / (beta**2 / recall + 1 / precision)


@f_beta_from_counts.mistake(
    "You return 0 when any count is 0. Having no false alarms, or no misses, is good: "
    "only a `tp` of 0 scores 0."
)
def _(tp, fp, fn, beta):
    return weighted_f(tp, fp, fn, beta**2) if tp and fp and fn else 0


@question(
    points=2,
    hints=[
        "Which training rows decide the sensitivity? At which cutoffs does it change?",
        "Try the training women's heights from the shortest up, and stop once enough are found.",
        "Then apply that one cutoff to the test women and to the test men separately.",
    ],
)
def screening_cutoff(rng, size):
    # A share can equal a target only in groups of 4 or 8. Quarters and eighths are exact in binary,
    # so rounding never decides "at least".
    rows = [3, 4, 7, 8, 9, 11][size // 2]
    targets = [0.5, 0.75] if rows in (4, 8) else [0.5, 0.6, 0.7, 0.8, 0.9]
    counts = dict(zip(GROUPS, rows + size // 2 * rng.permutation([-1, 1, 2, 3]), strict=True))
    counts["train", "Female"] = rows
    chosen = [rng.choice(GROUPS[group], n, replace=False) for group, n in counts.items()]
    table = HEIGHTS.loc[rng.permutation(np.concatenate(chosen))].round(1)
    if size in (7, 9):  # measured in whole centimetres, so that no grid of cutoffs hits them
        table["height"] = ((table["height"] * 2.54).round() / 2.54).round(4)
    return table, rng.choice(targets)


def heights_of(table, split, sex):
    return table["height"].to_numpy()[(table["split"] == split) & (table["sex"] == sex)]


def rates_at(table, cutoff, split="test"):
    women, men = heights_of(table, split, "Female"), heights_of(table, split, "Male")
    return cutoff, np.mean(women <= cutoff), np.mean(men > cutoff)


def reaching(table, target, split="train", method="inverted_cdf"):
    return np.quantile(heights_of(table, split, "Female"), target, method=method)


@screening_cutoff.reference
def _(table, target):
    train, test = table[table["split"] == "train"], table[table["split"] == "test"]
    _, found, scores = roc_curve(
        train["sex"] == "Female", -train["height"], drop_intermediate=False
    )
    cutoff = -scores[found >= target][0]
    predicted = np.where(test["height"] <= cutoff, "Female", "Male")
    return cutoff, *recall_score(test["sex"], predicted, average=None)


@screening_cutoff.mistake(
    "You chose the cutoff on the test rows. Only the training rows may choose."
)
def _(table, target):
    return rates_at(table, reaching(table, target, "test"))


@screening_cutoff.mistake("The cutoff is right, but these are its rates on the training rows.")
def _(table, target):
    return rates_at(table, reaching(table, target), "train")


@screening_cutoff.mistake(
    "An ordinary quantile can fall between two women, where it misses the target or wastes height. "
    "The smallest cutoff that reaches the target is a woman's own height."
)
def _(table, target):
    return rates_at(table, reaching(table, target, method="linear"))


@screening_cutoff.mistake(
    "You went on until the sensitivity was above the target. Meeting it exactly is enough."
)
def _(table, target):
    return rates_at(table, reaching(table, target + 1e-9))


@screening_cutoff.mistake(
    "The last number is the false positive rate. Specificity is one minus it."
)
def _(table, target):
    cutoff, found, left_alone = rates_at(table, reaching(table, target))
    return cutoff, found, 1 - left_alone


@screening_cutoff.mistake(
    "You took the woman nearest to an ordinary quantile. Count the share of women at or below "
    "each height, and take the first that reaches the target."
)
def _(table, target):
    return rates_at(table, reaching(table, target, method="nearest"))


dreadful_auc = Choice(
    hints=[
        "What AUC would a useless score get?",
        "Pick a fraud and an honest case at random. Which usually has the higher score?",
    ],
    reasons={
        "a": "Reversing the score reverses every pair, so the AUC becomes 0.9.",
        "b": "A score with no information has an AUC near a half. This one is reliably backwards.",
        "c": "The ROC curve is made of sensitivity and specificity, so prevalence does not move it.",
        "d": "The AUC covers every cutoff at once. No choice of cutoff enters it.",
    },
)


@question(
    points=2,
    hints=[
        "If the coin picks one rule for a quarter of the cases, what are the mix's two rates?",
        "The mixes of two rules form a straight line on the ROC plot. Where are the lazy rules?",
        "Try each pair with one rule on either side of the limit. How high is its line at the limit?",
    ],
)
def mixed_rule_sensitivity(rng, size):
    if size in (4, 5):  # rules lie on both sides of the limit, yet the best mix has a lazy one
        low = rng.integers(1, 3)
        false_tenths = np.array([low + 2, low] if size == 4 else [low + 5, low])
        true_tenths = np.array([9, low + 1] if size == 4 else [8, 7])
        return false_tenths / 10, true_tenths / 10, (2 * (low + rng.integers(2)) + 1) / 20
    false_tenths = rng.choice(np.arange(1, 8), 2 + size // 3, replace=False)
    true_tenths = rng.integers(false_tenths + 1, 10)
    return false_tenths / 10, true_tenths / 10, (2 * rng.integers(0, 7) + 1) / 20


def with_lazy_rules(false_rates, true_rates):
    order = np.argsort(false_rates)
    return np.r_[0, false_rates[order], 1], np.r_[0, true_rates[order], 1]


@mixed_rule_sensitivity.reference
def _(false_rates, true_rates, limit):
    # Linear programming chooses every rule's share of the cases at once.
    across, up = with_lazy_rules(false_rates, true_rates)
    return -linprog(-up, A_ub=[across], b_ub=[limit], A_eq=[np.ones(len(up))], b_eq=[1]).fun


@mixed_rule_sensitivity.mistake(
    "This is the best single rule within the limit. Mixing in a bolder rule can use up the rest."
)
def _(false_rates, true_rates, limit):
    return max(true_rates[false_rates < limit], default=0)


@mixed_rule_sensitivity.mistake(
    "You mixed only the two rules nearest to the limit. A pair further apart can do better."
)
def _(false_rates, true_rates, limit):
    return np.interp(limit, *with_lazy_rules(false_rates, true_rates))


@mixed_rule_sensitivity.mistake("You left out the two lazy rules, which can be mixed in as well.")
def _(false_rates, true_rates, limit):
    lines = [
        np.interp(limit, false_rates[[low, high]], true_rates[[low, high]])
        for low in np.flatnonzero(false_rates < limit)
        for high in np.flatnonzero(false_rates > limit)
    ]
    return max([0, *true_rates[false_rates < limit], *lines])


@mixed_rule_sensitivity.mistake(
    "You use a lazy rule only when no other lies on its side of the limit. "
    "It can be the better partner even when one does."
)
def _(false_rates, true_rates, limit):
    across, up = with_lazy_rules(false_rates, true_rates)
    below, above = np.flatnonzero(across < limit), np.flatnonzero(across > limit)
    pairs = product(list(below[1:]) or below, list(above[:-1]) or above)
    lines = [np.interp(limit, across[[low, high]], up[[low, high]]) for low, high in pairs]
    return max(*up[below], *lines)
