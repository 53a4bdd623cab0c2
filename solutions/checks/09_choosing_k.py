"""Checks for set 09: choosing k."""

from math import comb

import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import binom, rankdata, sem
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from mlcourse import datasets
from mlcourse.grading import Choice, question

DIGITS = datasets.load_twos_and_sevens()
POINTS, LABELS = DIGITS[["x1", "x2"]].to_numpy().round(3), DIGITS["label"].to_numpy()


@question(
    hints=[
        "How many rows did a fold get right, if it has 20 rows and an accuracy of 0.75?",
        "Add up the right answers over the folds, and compare that with the number of rows.",
    ]
)
def pooled_accuracy(rng, size):
    sizes = rng.choice([4, 5, 10, 20, 25, 50], 2 + size // 2)
    right = rng.integers(sizes // 2, sizes + 1)
    if size == 3:  # in floating point, 29 / 50 * 50 is just under 29
        right[0], sizes[0] = 29, 50
    return right / sizes, sizes


@pooled_accuracy.reference
def _(scores, sizes):
    return np.repeat(scores, sizes).mean()


@pooled_accuracy.mistake("This is the plain mean, in which a small fold counts as much as a large.")
def _(scores, sizes):
    return np.mean(scores)


@pooled_accuracy.mistake("This is the number of right answers. Divide it by the number of rows.")
def _(scores, sizes):
    return scores @ sizes


@pooled_accuracy.mistake("You divided by the number of folds, and not by the number of rows.")
def _(scores, sizes):
    return np.mean(scores * sizes)


@pooled_accuracy.mistake(
    "You cut the counts down to whole numbers, but 0.58 * 50 comes out just under 29."
)
def _(scores, sizes):
    return np.sum((scores * sizes).astype(int)) / np.sum(sizes)


fits_in_a_search = Choice(
    hints=[
        "How many fits does it take to cross-validate one value of k?",
        "Which model answers when you call `predict` on the finished search?",
    ],
    reasons={
        "a": "One fit for each candidate would do for a single validation set, but there are five.",
        "b": "Every candidate meets every fold, so the two numbers multiply.",
        "c": "That scores all the candidates, but none of those models saw the whole training set.",
        "d": "Five fits score each of 20 candidates, and then the winner is refitted on all rows.",
    },
)


@question(
    hints=[
        "Work out the pile first, as a list of row positions: the first class's, then the next's.",
        "The remainder operator `%` turns a place in the pile into a fold.",
        'Store each fold at its row\'s own position. If you use `np.argsort`, pass `kind="stable"`.',
    ]
)
def deal_folds(rng, size):
    # Neither a set nor a sort as text puts 10 in its place among the last of these.
    classes = [2, 7] if size < 4 else [1, 2, 7] if size < 6 else [0, 3, 7, 10]
    labels = rng.permutation(np.append(classes, rng.choice(classes, 4 + 2 * size - len(classes))))
    return labels, int(rng.integers(2, 4 + size // 4))


@deal_folds.reference
def _(labels, n_folds):
    return (rankdata(labels, "ordinal") - 1) % n_folds


@deal_folds.mistake(
    "You dealt the rows as they come, or left the answer in the pile's order. "
    "Deal class by class, and give each fold back to its own row."
)
def _(labels, n_folds):
    return np.arange(len(labels)) % n_folds


@deal_folds.mistake("You started each class at fold 0, so the first folds collect the extra rows.")
def _(labels, n_folds):
    return (rankdata(labels, "ordinal") - rankdata(labels, "min")) % n_folds


@deal_folds.mistake(
    "`argsort` says which row is at each place in the pile. You need each row's place in the pile."
)
def _(labels, n_folds):
    return np.argsort(labels, kind="stable") % n_folds


@deal_folds.mistake("You took the classes in the order of a `set`, which need not be sorted.")
def _(labels, n_folds):
    pile = np.concatenate([np.flatnonzero(labels == label) for label in set(labels.tolist())])
    return np.argsort(pile) % n_folds


@deal_folds.mistake("Your folds are numbered from 1. Number them from 0.")
def _(labels, n_folds):
    return (rankdata(labels, "ordinal") - 1) % n_folds + 1


@question(
    points=2,
    hints=[
        "Make an array with a place for every row, and fill in one fold's places in each round.",
        "A boolean mask picks the held-back rows, and its opposite picks the rows to fit on.",
    ],
)
def held_back_probabilities(rng, size):
    n_folds, each = 2 + size % 4, 1 + size // 4  # each is the fewest rows of a class in a fold
    counts = {2: n_folds * each, 7: n_folds * each + (size > 1)}  # a spare row makes folds unequal
    k = 1 + 2 * int(rng.integers(min(each, 3)))
    while True:
        picks = [rng.permutation(np.flatnonzero(c == LABELS))[:n] for c, n in counts.items()]
        order = rng.permutation(sum(counts.values()))
        rows, fold = np.concatenate(picks)[order], order % n_folds
        if np.diff(np.sort(cdist(POINTS[rows], POINTS[rows]))).min() > 1e-6:
            return POINTS[rows], LABELS[rows], fold, k


@held_back_probabilities.reference
def _(X, y, fold, k):
    model, folds = KNeighborsClassifier(k), PredefinedSplit(fold)
    return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]


def vote(X, y, k, may_vote):
    """Each row's share of 7s among the nearest rows that `may_vote` allows it."""
    voters = np.where(may_vote, cdist(X, X), np.inf).argsort()[:, :k]
    return np.mean(y[voters] == 7, axis=1)


@held_back_probabilities.mistake("You fitted to all the rows, so each row votes for itself.")
def _(X, y, fold, k):
    return vote(X, y, k, True)


@held_back_probabilities.mistake(
    "The values are right, but they come fold by fold. Put each at the position of its own row."
)
def _(X, y, fold, k):
    return vote(X, y, k, fold != fold[:, None])[np.argsort(fold, kind="stable")]


@held_back_probabilities.mistake(
    "These are the probabilities of a 2. The 7s have the second column."
)
def _(X, y, fold, k):
    return 1 - vote(X, y, k, fold != fold[:, None])


@held_back_probabilities.mistake(
    "These are labels, from `predict`. Probabilities come from `predict_proba`."
)
def _(X, y, fold, k):
    return np.where(vote(X, y, k, fold != fold[:, None]) > 0.5, 7, 2)


@held_back_probabilities.mistake("You held back only the row itself. Hold back its whole fold.")
def _(X, y, fold, k):
    return vote(X, y, k, ~np.eye(len(y), dtype=bool))


spot_the_leak = Choice(
    hints=[
        "A test score flatters when the test rows have helped to make the model.",
        "For each student, ask whether different test labels could have led to a different model.",
    ],
    reasons={
        "a": "The curve comes from training rows alone, so the test set is still unseen.",
        "b": "All rows include the test rows, so their labels helped to choose the features.",
        "c": "However they are dealt, the folds hold only training rows.",
        "d": "Looking does no harm until it leads to a change that is scored on the same rows.",
    },
)


def exactly_on_the_bar(rng, candidates):
    """Scores on four folds of 32 rows, whose means and best standard error are exact in binary."""
    bar = rng.integers(25, 28)
    right = rng.integers(20, bar, (4, candidates))
    best, level = np.sort(rng.choice(candidates, 2, replace=False))
    right[:, best] = bar + rng.permutation([0, 0, 0, 4])  # a mean of bar + 1, with an error of 1
    right[:, level] = bar + rng.permutation([-1, 0, 0, 1])
    return right / 32


def good_enough(scores, errors):
    """Which candidates are within the best one's entry in `errors` of the best mean."""
    means = scores.mean(axis=0)
    return means.max() - means <= errors[means.argmax()]


@question(
    points=2,
    hints=[
        "Average down the columns. Only the winning column's standard error is needed.",
        "Mark every candidate that clears the bar. Does a smoother model have more neighbours or fewer?",
    ],
)
def smoothest_good_k(rng, size):
    n_folds, candidates = 3 + size // 5, 3 + size
    ks = np.sort(rng.choice(np.arange(1, 60, 2), candidates, replace=False))
    if size == 5:
        return exactly_on_the_bar(rng, candidates), ks
    fall = np.linspace(0, 0.12, candidates)
    while True:
        scores = (rng.uniform(0.72, 0.92, (n_folds, candidates)) - fall).round(2)
        if size in (4, 7, 10):
            # The last two straddle the bar, so a standard error that is slightly out shows.
            winner = scores[:, scores[:, :-2].mean(axis=0).argmax()]
            targets = winner.mean() - sem(winner) * np.array([0.96, 1.04])
            scores[:, -2:] += targets - scores[:, -2:].mean(axis=0)
            scores = scores.round(3).clip(max=1)
        means = scores.mean(axis=0)
        behind = means.max() - means
        # Rounding error must decide neither the winner nor who clears the bar.
        if (
            np.sort(behind)[1] > 1e-6
            and np.abs(behind - sem(scores[:, means.argmax()])).min() > 1e-6
        ):
            return scores, ks


@smoothest_good_k.reference
def _(scores, ks):
    columns = dict(zip(ks, scores.T, strict=True))
    winner = max(columns.values(), key=sum)
    return max(k for k, column in columns.items() if np.mean(winner - column) <= sem(winner))


@smoothest_good_k.mistake("This is the k with the best mean. A smoother one is nearly as good.")
def _(scores, ks):
    return ks[scores.mean(axis=0).argmax()]


@smoothest_good_k.mistake(
    "You took the lowest mean that clears the bar. Smoothness depends on k alone."
)
def _(scores, ks):
    return ks[np.where(good_enough(scores, sem(scores)), scores.mean(axis=0), np.inf).argmin()]


@smoothest_good_k.mistake("You took the smallest k. Fewer neighbours make a rougher model.")
def _(scores, ks):
    return ks[good_enough(scores, sem(scores))].min()


@smoothest_good_k.mistake(
    "You used the standard deviation. A standard error divides it by the root of the number of folds."
)
def _(scores, ks):
    return ks[good_enough(scores, scores.std(axis=0, ddof=1))].max()


@smoothest_good_k.mistake("NumPy's standard deviation has `ddof=0` unless you say otherwise.")
def _(scores, ks):
    return ks[good_enough(scores, sem(scores, ddof=0))].max()


@smoothest_good_k.mistake(
    "You used `>`: a mean exactly one standard error below the highest still counts."
)
def _(scores, ks):
    means = scores.mean(axis=0)
    return ks[means > means.max() - sem(scores)[means.argmax()]].max()


@smoothest_good_k.mistake("You divided by the number of folds. Divide by its square root.")
def _(scores, ks):
    return ks[good_enough(scores, scores.std(axis=0, ddof=1) / len(scores))].max()


@smoothest_good_k.mistake(
    "You divided by the root of the number of candidates. F counts the folds, which are the rows."
)
def _(scores, ks):
    return ks[good_enough(scores, scores.std(axis=0, ddof=1) / np.sqrt(len(ks)))].max()


@smoothest_good_k.mistake(
    "You gave each candidate its own standard error. The winner's sets one bar for them all."
)
def _(scores, ks):
    means = scores.mean(axis=0)
    return ks[means.max() - means <= sem(scores)].max()


@smoothest_good_k.mistake(
    "You stopped at the first k that falls short. The curve wiggles, so a later one may clear the bar."
)
def _(scores, ks):
    best = scores.mean(axis=0).argmax()
    unbroken = np.logical_and.accumulate(good_enough(scores, sem(scores))[best:])
    return ks[best:][unbroken].max()


@question(
    points=2,
    hints=[
        "If the best classifier gets at most t rows right, what do you know about all the others?",
        "From the chances of at most t and of at most t - 1, find the chance that the best is exactly t.",
        "An expected value adds up each possible accuracy times its chance.",
    ],
)
def expected_best_accuracy(rng, size):
    return int(rng.integers(2, 3 + size**2)), int(rng.integers(2, 3 + 4 * size))


@expected_best_accuracy.reference
def _(n, m):
    # The distribution of the best so far, as one guesser after another joins in.
    one = best = np.array([comb(n, t) / 2**n for t in range(n + 1)])
    higher = np.maximum.outer(range(n + 1), range(n + 1))
    for _ in range(m - 1):
        best = np.bincount(higher.ravel(), weights=np.outer(best, one).ravel())
    return best @ np.linspace(0, 1, n + 1)


@expected_best_accuracy.mistake(
    "A half is what one guesser expects. The best of several does better."
)
def _(n, m):
    return 0.5


@expected_best_accuracy.mistake("This is a number of rows. Divide by n to make it an accuracy.")
def _(n, m):
    return np.sum(1 - binom.cdf(range(n), n, 0.5) ** m)


@expected_best_accuracy.mistake(
    "You used the chance that all of them get exactly t right. The others may also get fewer."
)
def _(n, m):
    return binom.pmf(range(n + 1), n, 0.5) ** m @ np.linspace(0, 1, n + 1)


@expected_best_accuracy.mistake(
    "This is the worst guesser's accuracy. For the best, ask that all get at most t, not at least t."
)
def _(n, m):
    return np.mean(binom.sf(range(n), n, 0.5) ** m)
