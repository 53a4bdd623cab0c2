"""Checks for set 10: the two cultures."""

import numpy as np
from scipy.optimize import brentq, linprog
from scipy.special import expit, logit
from scipy.stats.contingency import odds_ratio
from sklearn.metrics import confusion_matrix

from mlcourse import datasets
from mlcourse.grading import Choice, question

BIOPSIES = datasets.load_breast_cancer()[["thickness", "malignant"]]


@question(
    hints=[
        "Split the outcomes into two groups with a boolean mask, and its opposite.",
        "Within a group, the odds are the number of malignant biopsies over the number of benign ones.",
    ]
)
def counted_odds_ratio(rng, size):
    counts = 1 + rng.integers(0, 2 + 2 * size, 4)
    pairs = np.repeat([[True, True], [True, False], [False, True], [False, False]], counts, axis=0)
    return tuple(rng.permutation(pairs).T)


@counted_odds_ratio.reference
def _(thick, malignant):
    return odds_ratio(confusion_matrix(thick, malignant), kind="sample").statistic


def odds(outcomes):
    return np.sum(outcomes) / np.sum(~outcomes)


@counted_odds_ratio.mistake("This is a ratio of probabilities. Turn each into odds first.")
def _(thick, malignant):
    return malignant[thick].mean() / malignant[~thick].mean()


@counted_odds_ratio.mistake("The ratio is upside down: the odds of the thick biopsies go on top.")
def _(thick, malignant):
    return odds(malignant[~thick]) / odds(malignant[thick])


@counted_odds_ratio.mistake(
    "You compared the thick biopsies with all of them, not with the others."
)
def _(thick, malignant):
    return odds(malignant[thick]) / odds(malignant)


@question(
    hints=[
        "The last step in making the interval was to exponentiate. Undo that step first.",
        "On the log scale the estimate is in the middle. How many standard errors wide is the interval?",
    ]
)
def weight_from_interval(rng, size):
    # Some intervals lie wholly below 1, and some contain it, so that logarithms have both signs.
    low = rng.uniform(*{0: (0.1, 0.24), 2: (0.7, 0.9)}.get(size % 4, (0.4, 3)))
    digits = 1 if size < 4 else 2
    return round(low, digits), round(low * rng.uniform(1.5, 4), digits)


@weight_from_interval.reference
def _(low, high):
    return np.linalg.solve([[1, -1.96], [1, 1.96]], np.log([low, high]))


@weight_from_interval.mistake(
    "You stayed on the scale of odds ratios. The weight and its error are on the log scale."
)
def _(low, high):
    return (low + high) / 2, (high - low) / (2 * 1.96)


@weight_from_interval.mistake(
    "You averaged the ends before taking the logarithm. The interval is symmetric only after it."
)
def _(low, high):
    return np.log((low + high) / 2), np.log(high / low) / (2 * 1.96)


@weight_from_interval.mistake(
    "Your standard error is twice too large: the interval reaches 1.96 of them on each side."
)
def _(low, high):
    return np.log(low * high) / 2, np.log(high / low) / 1.96


fourfold_rows = Choice(
    hints=[
        "The log-likelihood is a sum over rows. What happens to its peak, and to its curvature?",
        "How does the standard error depend on the curvature?",
    ],
    reasons={
        "a": "It ought to be, since you know nothing new. But the fit takes each row as fresh evidence.",
        "b": "The log-likelihood is four times as large, but its peak is in the same place.",
        "c": "It is the squared standard error that falls to a quarter.",
        "d": "The peak stays put and is four times as curved, and the square root of four is two.",
    },
)


@question(
    hints=[
        "Write out the softmax for class k and for the first class, and divide one by the other.",
        "A logarithm undoes the exponential. Then shift each row so that it starts with zero.",
        "To combine each row with its own first entry, keep that column two-dimensional.",
    ]
)
def scores_behind(rng, size):
    classes = 3 if size < 4 else rng.integers(2, 6)
    counts = 1 + rng.multinomial(20 - classes, rng.dirichlet(np.ones(classes)), 1 + size // 2)
    return (counts / 20,)


@scores_behind.reference
def _(probabilities):
    # Between the first class and any other, softmax is a two-class logistic model.
    return [[logit(p / (p + row[0])) for p in row] for row in probabilities]


@scores_behind.mistake(
    "These scores give the right probabilities, but the first class must score zero in each row."
)
def _(probabilities):
    return np.log(probabilities)


@scores_behind.mistake(
    "You took each class's log-odds against all the rest. Softmax compares one class with another."
)
def _(probabilities):
    return logit(probabilities) - logit(probabilities[:, :1])


@scores_behind.mistake("You compared with the first row. The first class is the first column.")
def _(probabilities):
    return np.log(probabilities / probabilities[0])


@scores_behind.mistake(
    "You set the first score to zero and left the rest. A row's scores must all shift together."
)
def _(probabilities):
    scores = np.log(probabilities)
    scores[:, 0] = 0
    return scores


needs_true_formula = Choice(
    hints=[
        "Which of these could you say of a rule whose insides you had never seen?",
        "Three are about predictions. One is about how cancer and thickness are related.",
    ],
    reasons={
        "a": "A test set compares any two rules, whether or not either describes nature.",
        "b": "One odds ratio holds at every thickness only if the log-odds really are linear.",
        "c": "That is sensitivity, which held-out rows can estimate for any rule at all.",
        "d": "This cutoff was judged by its results, so the probabilities need not be true.",
    },
)


@question(
    points=2,
    hints=[
        "For a biopsy with probability p, write the average cost of clearing it, and of flagging it.",
        "The cutoff is the p at which those are equal. Dear misses should make it low.",
        "The bill uses the actual outcomes: count each kind of mistake, and charge its own price.",
    ],
)
def screening_bill(rng, size):
    rows = BIOPSIES.groupby("malignant").sample(1 + 2 * size, random_state=rng)
    rows = rows.sample(frac=1, random_state=rng, ignore_index=True)
    alarm_cost = int(rng.integers(1, 4))
    miss_cost = alarm_cost + int(rng.integers(1, 12))
    if size % 4 == 0:
        miss_cost, alarm_cost = alarm_cost, miss_cost
    # Scores are multiples of 0.1, and none is within 0.0007 of the log of a ratio of these costs.
    intercept, weight = rng.integers(-55, -39) / 10, rng.integers(7, 12) / 10
    return rows, intercept, weight, miss_cost, alarm_cost


@screening_bill.reference
def _(biopsies, intercept, weight, miss_cost, alarm_cost):
    flagged = intercept + weight * biopsies["thickness"] > np.log(alarm_cost / miss_cost)
    counts = confusion_matrix(biopsies["malignant"], flagged.astype(int), labels=[0, 1])
    cutoff = brentq(lambda p: p * miss_cost - (1 - p) * alarm_cost, 0, 1)
    return cutoff, np.sum(counts * [[0, alarm_cost], [miss_cost, 0]])


def bill(biopsies, values, cutoff, miss_cost, alarm_cost):
    flagged, malignant = values >= cutoff, biopsies["malignant"] == 1
    misses, alarms = np.sum(malignant & ~flagged), np.sum(flagged & ~malignant)
    return cutoff, miss_cost * misses + alarm_cost * alarms


@screening_bill.mistake(
    "Your cutoff rises with the cost of a miss. The dearer a miss, the sooner you should flag."
)
def _(biopsies, intercept, weight, miss_cost, alarm_cost):
    p = expit(intercept + weight * biopsies["thickness"])
    return bill(biopsies, p, miss_cost / (miss_cost + alarm_cost), miss_cost, alarm_cost)


@screening_bill.mistake("The ratio of the costs is a cutoff on the odds, not on the probability.")
def _(biopsies, intercept, weight, miss_cost, alarm_cost):
    p = expit(intercept + weight * biopsies["thickness"])
    return bill(biopsies, p, alarm_cost / miss_cost, miss_cost, alarm_cost)


@screening_bill.mistake("You compared the log-odds with the cutoff. Make them probabilities first.")
def _(biopsies, intercept, weight, miss_cost, alarm_cost):
    scores = intercept + weight * biopsies["thickness"]
    return bill(biopsies, scores, alarm_cost / (miss_cost + alarm_cost), miss_cost, alarm_cost)


@screening_bill.mistake(
    "The cutoff is right, but the prices are swapped: a miss is a malignant biopsy that you cleared."
)
def _(biopsies, intercept, weight, miss_cost, alarm_cost):
    p = expit(intercept + weight * biopsies["thickness"])
    return bill(biopsies, p, alarm_cost / (miss_cost + alarm_cost), alarm_cost, miss_cost)


@question(
    points=2,
    hints=[
        "Sketch the average cost of each action against p. All three are straight lines.",
        "Find where the level line crosses each of the others. What if it is too high to help?",
        "If your two crossings come in the wrong order, only the lesson's two actions are left.",
    ],
)
def asking_band(rng, size):
    missed, lost = (int(cost) for cost in rng.choice(np.arange(2, 7 + 2 * size), 2, replace=False))
    # The dearest that asking can be and still help; every other size goes beyond it.
    limit = missed * lost / (missed + lost)
    if size in (3, 7):  # a narrow band, wholly on one side of a half
        return missed, lost, round((min(missed, lost) / 2 + limit) / 2, 2)
    if size == 10:  # dearer than either mistake
        return missed, lost, max(missed, lost) + 0.5
    share = rng.uniform(0.2, 0.8) if size % 2 else rng.uniform(1.1, 1.6)
    return missed, lost, round(share * limit, 1)


@asking_band.reference
def _(missed, lost, asking):
    # The largest p at which delivering is no dearer than the others, and the smallest for binning.
    low = linprog([-1], [[missed], [missed + lost]], [asking, lost], bounds=(0, 1))
    high = linprog([1], [[-lost], [-missed - lost]], [asking - lost, -lost], bounds=(0, 1))
    return low.x[0], high.x[0]


@asking_band.mistake(
    "When asking is too dear to be of use, your ends cross. Only delivering and binning are left then."
)
def _(missed, lost, asking):
    return asking / missed, 1 - asking / lost


@asking_band.mistake(
    "When asking never pays you fall back on a half. The two mistakes still have different costs."
)
def _(missed, lost, asking):
    low, high = asking / missed, 1 - asking / lost
    return (low, high) if low < high else (0.5, 0.5)


@asking_band.mistake(
    "You gave up on asking too soon. It can pay even if the band leaves out a half."
)
def _(missed, lost, asking):
    low, high = asking / missed, 1 - asking / lost
    return (low, high) if low < 0.5 < high else (lost / (lost + missed),) * 2


@asking_band.mistake("The costs are swapped: delivering risks `missed`, and binning risks `lost`.")
def _(missed, lost, asking):
    cutoff = missed / (lost + missed)
    return min(asking / lost, cutoff), max(1 - asking / missed, cutoff)
