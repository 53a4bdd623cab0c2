"""Checks for set 18: comparing classifiers."""

import numpy as np
from scipy import stats
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import PredefinedSplit
from statsmodels.stats.multitest import multipletests

from mlcourse import datasets
from mlcourse.grading import Choice, question

BIOPSIES = datasets.load_breast_cancer()[["sample_id", "malignant"]]
ROWS_PER_ID = BIOPSIES["sample_id"].value_counts().sort_index()


@question(
    hints=[
        "Work out two Brier scores: one for `p`, and one for a constant probability.",
        "Their ratio is the share of the baseline's score that is left. You want the share that is gone.",
    ]
)
def brier_skill(rng, size):
    y = rng.permutation(np.append([0, 1], rng.random(3 * size) < 0.3))
    favoured = 1 - y if size == 3 else y  # misleading probabilities have a negative skill
    return (rng.integers(0, 8, len(y)) + 3 * favoured) / 10, y


@brier_skill.reference
def _(p, y):
    return r2_score(y, p)


@brier_skill.mistake("Your baseline always says 0.5. It should give the share of 1s in `y`.")
def _(p, y):
    return 1 - np.mean((p - y) ** 2) / 0.25


@brier_skill.mistake(
    "This is the share of the baseline's score that remains, not the share removed."
)
def _(p, y):
    return np.mean((p - y) ** 2) / np.var(y)


@brier_skill.mistake(
    "This is the amount removed. Divide it by the baseline's score to get a share."
)
def _(p, y):
    return np.var(y) - np.mean((p - y) ** 2)


@brier_skill.mistake("You used the sizes of the errors. The Brier score squares them.")
def _(p, y):
    return 1 - np.mean(abs(p - y)) / np.mean(abs(y.mean() - y))


@brier_skill.mistake(
    "You stopped at 0. Probabilities that do worse than the baseline score below 0."
)
def _(p, y):
    return max(0, r2_score(y, p))


@question(
    hints=[
        "Think about one `sample_id` at a time. When are its rows exposed, and how many of them?",
        "Count the different folds that each `sample_id` appears in, and carry that count back to its rows.",
    ]
)
def exposed_share(rng, size):
    ids = ROWS_PER_ID.index
    single = rng.choice(ids[ROWS_PER_ID == 1], size, replace=False)
    double = rng.choice(ids[ROWS_PER_ID == 2], 1 + size, replace=False)
    # Larger groups are rare, but only they can have relatives both inside and outside a fold.
    larger = rng.choice(ids[ROWS_PER_ID > 2], size // 3, replace=False)
    rows = BIOPSIES[BIOPSIES["sample_id"].isin([*single, *double, *larger])]
    rows = rows.sample(frac=1, random_state=rng).reset_index(drop=True)
    return (rows.assign(fold=rng.permutation(len(rows)) % (2 + size // 5)),)


@exposed_share.reference
def _(biopsies):
    ids = biopsies["sample_id"].to_numpy()
    splits = PredefinedSplit(biopsies["fold"]).split()
    return sum(np.isin(ids[test], ids[train]).sum() for train, test in splits) / len(ids)


@exposed_share.mistake(
    "You counted every row with a relative. Relatives in the same fold are held out together."
)
def _(biopsies):
    return biopsies["sample_id"].duplicated(keep=False).mean()


@exposed_share.mistake("This is the share of the `sample_id` values. Count rows.")
def _(biopsies):
    return (biopsies.groupby("sample_id")["fold"].nunique() > 1).mean()


@exposed_share.mistake(
    "You let off the fold in which a `sample_id` first appears, but that is held out in its turn too."
)
def _(biopsies):
    return (biopsies.groupby("sample_id")["fold"].transform("first") != biopsies["fold"]).mean()


@exposed_share.mistake(
    "You let off rows with a relative in their own fold. One in another fold still exposes them."
)
def _(biopsies):
    related = biopsies["sample_id"].duplicated(keep=False)
    return (related & ~biopsies.duplicated(["sample_id", "fold"], keep=False)).mean()


@exposed_share.mistake("You counted a row once for each relative in another fold. Count it once.")
def _(biopsies):
    pairs = biopsies.merge(biopsies, on="sample_id")
    return (pairs["fold_x"] != pairs["fold_y"]).sum() / len(biopsies)


@exposed_share.mistake(
    "You counted each `sample_id` once in a fold, but it may have several rows there."
)
def _(biopsies):
    folds_reached = biopsies.groupby("sample_id")["fold"].nunique()
    return folds_reached[folds_reached > 1].sum() / len(biopsies)


endless_shuffles = Choice(
    hints=[
        "What does the usual standard error assume about the 1,000 differences?",
        "Imagine a million shuffles. What would you know exactly, and what would you still not know?",
    ],
    reasons={
        "a": "They are not 1,000 independent measurements: all come from the same 300 rows.",
        "b": "Shared folds make each difference fair, but do not make the differences independent.",
        "c": "Repeating averages over the ways to deal these rows. It brings no new rows.",
        "d": "One shuffle has luck of its own, and averaging over many does remove that part.",
    },
)


@question(
    hints=[
        "Start by turning the two arrays into one array of differences. The rest uses only that.",
        "NumPy's `std` divides by the number of values unless you tell it otherwise.",
        "Two-sided means the area beyond the size of your statistic, in both tails.",
    ]
)
def corrected_p_value(rng, size):
    F = 2 + size
    second = rng.integers(80, 92, F)
    gaps = rng.integers(-3, 4, F) + rng.choice([-2, 2])  # the leader loses some splits
    gaps[0] += np.ptp(gaps) == 0
    return (second + gaps) / 100, second / 100, 100 * rng.integers(2, 10), 50 * rng.integers(1, 4)


@corrected_p_value.reference
def _(first, second, n_train, n_test):
    paired = stats.ttest_rel(first, second)
    t = paired.statistic / np.sqrt(1 + len(first) * n_test / n_train)
    return stats.f.sf(t**2, 1, paired.df)


def two_sided(gaps, spread, ratio):
    error = spread * np.sqrt(1 / len(gaps) + ratio)
    return 2 * stats.t.sf(abs(gaps.mean()) / error, len(gaps) - 1)


@corrected_p_value.mistake(
    "This is the usual paired test, which treats the splits as independent. Add the ratio of the sizes."
)
def _(first, second, n_train, n_test):
    return stats.ttest_rel(first, second).pvalue


@corrected_p_value.mistake(
    "You used `ddof=0`, NumPy's default, so the standard error is too small."
)
def _(first, second, n_train, n_test):
    return two_sided(first - second, np.std(first - second), n_test / n_train)


@corrected_p_value.mistake("This is one tail. Either method might have led, so count both.")
def _(first, second, n_train, n_test):
    return two_sided(first - second, np.std(first - second, ddof=1), n_test / n_train) / 2


@corrected_p_value.mistake(
    "When the second method leads, your p-value is above 1. Use the size of the statistic, not its sign."
)
def _(first, second, n_train, n_test):
    p = two_sided(first - second, np.std(first - second, ddof=1), n_test / n_train)
    return p if first.mean() >= second.mean() else 2 - p


@corrected_p_value.mistake(
    "You dropped the sign of each difference. Keep the signs, so that wins and losses can cancel."
)
def _(first, second, n_train, n_test):
    sizes = abs(first - second)
    return two_sided(sizes, np.std(sizes, ddof=1), n_test / n_train)


@question(
    points=2,
    hints=[
        "`np.argsort` gives the positions of the p-values, from the smallest to the largest.",
        "Start with every answer `False`. Visit those positions in turn, and leave the loop at a failure.",
    ],
)
def holm_survivors(rng, size):
    m, level = 3 + size // 2, rng.choice([0.05, 0.1])
    limits = level / np.arange(m, 0, -1)
    highest = 0.95 if size == 2 else 1.3  # at one size, every comparison passes
    while True:
        # Near their limits, so that a failure is often followed by a p-value that would pass.
        p = np.round(limits * rng.uniform(0.5, highest, m), 4)
        if len(set(p)) == m and not np.isclose(p[:, None], limits).any():
            return rng.permutation(p), level


@holm_survivors.reference
def _(p_values, level):
    return multipletests(p_values, level, method="holm")[0]


@holm_survivors.mistake("This is Bonferroni's correction. Holm's limit relaxes after each pass.")
def _(p_values, level):
    return p_values < level / len(p_values)


@holm_survivors.mistake("You carried on after a failure. Once one fails, all the larger ones do.")
def _(p_values, level):
    return p_values < level / stats.rankdata(-p_values)


@holm_survivors.mistake("These answers are in sorted order. Put each back where its p-value was.")
def _(p_values, level):
    return np.logical_and.accumulate(np.sort(p_values) < level / np.arange(len(p_values), 0, -1))


after_recalibration = Choice(
    hints=[
        "What does a strictly increasing curve leave unchanged about a list of numbers?",
        "Which of these measures use the probabilities' values, and which only their order?",
    ],
    reasons={
        "a": "The area depends only on the order of the emails, and the curve keeps that.",
        "b": "The curve need not leave 0.5 where it is, so some emails may cross that cutoff.",
        "c": "The Brier score uses the values themselves. Improving it is the point of the repair.",
        "d": "Emails that were above 0.9 may now be below it, and are no longer blocked.",
    },
)


@question(
    points=2,
    hints=[
        "Sort the outcomes by score. If several neighbours must share a probability, which value is best?",
        "Go from left to right, keeping blocks of rows. Merge two blocks whenever their means fall.",
        "A merged block may fall below the block before it. At the end, undo the sorting.",
    ],
)
def rising_probabilities(rng, size):
    rows = 3 + 2 * size
    ranks = rng.permutation(rows)
    scores = np.cumsum(rng.integers(1, 6, rows))[ranks] / 10 - 1
    chance = 0.2 + 0.6 * ranks / rows
    if size == 6:  # scores that point the wrong way, so that merges reach far back
        chance = ranks < rng.integers(3, rows - 3)
    return scores.round(1), (rng.random(rows) < chance).astype(int)


@rising_probabilities.reference
def _(scores, y):
    return IsotonicRegression().fit_transform(scores, y)


def pooled(scores, y, weighted=True, merges=np.inf):
    """Merge falling neighbours, at most `merges` times for each new row."""
    means, sizes = [], []
    for outcome in y[np.argsort(scores)]:
        mean, size, done = float(outcome), 1, 0
        while means and means[-1] > mean and done < merges:
            earlier, count = means.pop(), sizes.pop()
            mean = np.average([earlier, mean], weights=[count, size] if weighted else None)
            size, done = size + count, done + 1
        means.append(mean)
        sizes.append(size)
    return np.repeat(means, sizes)[np.argsort(np.argsort(scores))]


@rising_probabilities.mistake(
    "These are in order of score. Return them in the rows' original order."
)
def _(scores, y):
    return np.sort(pooled(scores, y))


@rising_probabilities.mistake(
    "After a merge you did not look back: the merged block may now be lower than the one before it."
)
def _(scores, y):
    return pooled(scores, y, merges=1)


@rising_probabilities.mistake(
    "You averaged two blocks' probabilities equally. A block with more rows must count for more."
)
def _(scores, y):
    return pooled(scores, y, weighted=False)


@rising_probabilities.mistake(
    "You only ever raise a probability to the highest so far. The earlier rows must give way too."
)
def _(scores, y):
    return np.array([y[scores <= score].max() for score in scores], dtype=float)
