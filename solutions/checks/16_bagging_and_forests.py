"""Checks for set 16: bagging and forests."""

from itertools import permutations

import numpy as np
from scipy.stats import hypergeom, mode
from sklearn.metrics import roc_curve, zero_one_loss

from mlcourse import datasets
from mlcourse.grading import Choice, question

EMAILS = datasets.load_spam().query("split == 'train'")
# Two signs of spam and two of good mail, so that stumps of both directions are needed.
SIGNS = ["char_freq_exclamation", "word_freq_your", "word_freq_hp", "word_freq_george"]


@question(
    hints=[
        "Deal with one image at a time. Its votes are a column, which is a row of `votes.T`.",
        "`np.bincount` counts how often each whole number occurs. Where is the largest count?",
    ]
)
def plurality_vote(rng, size):
    digits = rng.choice(10, 3 + size // 3, replace=False)
    votes = rng.choice(digits, (3 + size, 2 + size // 2))
    if size == 4:  # both ends of the range win, and a tie leaves out the smallest digit with a vote
        tied = [rng.integers(2, 8), 8]  # a set of these lists 8 first
        votes[:4, :2], votes[:, 2] = [0, 9], [1, *tied * 3]
        votes = rng.permutation(votes)
    return (votes,)


@plurality_vote.reference
def _(votes):
    return mode(votes, axis=0).mode


@plurality_vote.mistake(
    "You averaged the digits. They are names of classes, so count the votes for each."
)
def _(votes):
    return votes.mean(axis=0).round()


@plurality_vote.mistake(
    "You found each tree's favourite digit. An image's votes run down a column, not along a row."
)
def _(votes):
    return mode(votes, axis=1).mode


@plurality_vote.mistake("When digits tie you keep the largest. Keep the smallest.")
def _(votes):
    return -mode(-votes, axis=0).mode


@plurality_vote.mistake("When digits tie you keep the one that you met first. Keep the smallest.")
def _(votes):
    return [max(column, key=column.count) for column in votes.T.tolist()]


@question(
    hints=[
        "Find the chance that the draw has no strong feature in it.",
        "The first feature drawn is weak with probability `(p - strong) / p`. What is left for the second?",
        "Or count: `math.comb(a, b)` is the number of ways to choose `b` things from `a`.",
    ]
)
def chance_on_offer(rng, size):
    p = int(rng.integers(4, 7)) * size
    m = {5: 1, 10: p}.get(size) or int(rng.integers(2, 3 + size))
    strong = int(rng.integers(1, 3 + size // 2))
    if size == 2:  # just enough weak features to fill the draw
        m = p - strong
    elif size == 4:  # too few to fill it, although some features are not drawn
        strong = int(rng.integers(p - m + 1, p + 1))
    return p, m, strong


@chance_on_offer.reference
def _(p, m, strong):
    return hypergeom.sf(0, p, strong, m)


@chance_on_offer.mistake(
    "You drew with replacement, as the bootstrap does. A split's `m` features are all different."
)
def _(p, m, strong):
    return 1 - (1 - strong / p) ** m


@chance_on_offer.mistake(
    "This is the expected number of strong features. A draw that holds two should count only once."
)
def _(p, m, strong):
    return m * strong / p


@chance_on_offer.mistake("This is the chance that no strong feature is drawn. Take it from 1.")
def _(p, m, strong):
    return hypergeom.pmf(0, p, strong, m)


@chance_on_offer.mistake(
    "You treated the strong features as independent, but when one misses out the others' chances rise."
)
def _(p, m, strong):
    return 1 - (1 - m / p) ** strong


next_improvement = Choice(
    hints=[
        "The lesson's formula for the variance of an average has two terms. Work out both.",
        "Which term is the larger with 100 trees, and which changes reach it?",
    ],
    reasons={
        "a": "More trees shrink only the second term, which is already about 2% of the total.",
        "b": "That takes a tenth off both terms. One of the other changes does more.",
        "c": "The first term is nearly all of the variance, and this removes a third of it.",
        "d": "That removes the second term altogether, but it was only about 2% of the total.",
    },
)


@question(
    points=2,
    hints=[
        "Take one row at a time. Which trees do not have its number in their sample?",
        "Skip the row if there are none. Otherwise, average the votes of just those trees.",
    ],
)
def small_bag_error(rng, size):
    trees, rows = 2 + size // 3, 3 + 2 * size
    samples, y = rng.integers(rows, size=(trees, rows)), rng.integers(2, size=rows)
    samples[0, 0] = samples[0, 1]  # a repeat, so that some row is left out
    right = in_bag(samples) | (rng.random((trees, rows)) < 0.6)
    return np.where(right, y, 1 - y), samples, y


def in_bag(samples):
    return np.array([np.isin(np.arange(len(sample)), sample) for sample in samples])


def tally(votes, samples):
    """Each row's out-of-bag votes for 1, and its number of judges."""
    out = ~in_bag(samples)
    return (votes * out).sum(axis=0), out.sum(axis=0)


@small_bag_error.reference
def _(votes, samples, y):
    ones, judges = tally(votes, samples)
    return zero_one_loss(y, (2 * ones > judges).astype(int), sample_weight=judges > 0)


@small_bag_error.mistake(
    "You let every tree vote, so this is the training error. Ask only the trees that left the row out."
)
def _(votes, samples, y):
    return np.mean((votes.mean(axis=0) > 0.5) != y)


@small_bag_error.mistake(
    "You predicted 0 for the rows that no tree left out. They have no judges, so leave them aside."
)
def _(votes, samples, y):
    ones, judges = tally(votes, samples)
    return np.mean((2 * ones > judges) != y)


@small_bag_error.mistake(
    "You divided by all the rows, as if the unjudged ones were right. Divide by those that were judged."
)
def _(votes, samples, y):
    ones, judges = tally(votes, samples)
    return np.mean(((2 * ones > judges) != y) & (judges > 0))


@small_bag_error.mistake("You predicted 1 on a tied vote. That takes more than half.")
def _(votes, samples, y):
    ones, judges = tally(votes, samples)
    return np.mean(((2 * ones >= judges) != y)[judges > 0])


@small_bag_error.mistake("This is the out-of-bag accuracy. Return the share that are wrong.")
def _(votes, samples, y):
    ones, judges = tally(votes, samples)
    return np.mean(((2 * ones > judges) == y)[judges > 0])


@question(
    points=2,
    hints=[
        "The predictions change only when the cutoff passes a value of `x`, so try just those.",
        "For one stump, add up the weights of its mistakes and divide by the total weight.",
        "If a stump's weighted error is `e`, what is the error of the reversed stump?",
    ],
)
def least_weighted_error(rng, size):
    feature = "capital_run_length_average" if size == 5 else SIGNS[size % len(SIGNS)]
    values, classes = EMAILS[feature].to_numpy(), EMAILS["spam"].to_numpy()
    members = [np.flatnonzero(classes == label) for label in (0, 1)]
    while True:
        rows = np.concatenate([rng.choice(each, 1 + 2 * size, replace=False) for each in members])
        if size == 5:  # one huge value, so that an even grid of cutoffs steps over the best
            rows[-1] = values.argmax()
        rows = rng.permutation(rows)
        x, spam, weights = values[rows], classes[rows], rng.integers(1, 6, len(rows))
        if size in (2, 3):  # so heavy that giving every email this class can beat every real cut
            weights[spam == size % 2] *= 5
        # With no gap to cut in, trying only the gaps can fail in too many ways to be recognised.
        if x.min() < x.max() and is_telling(x, spam, weights, size):
            return x, spam, weights / 8 if size % 3 == 1 and size > 1 else weights


def is_telling(x, spam, weights, size):
    """At some sizes a certain shortcut must miss the best stump."""
    if size not in (2, 3, 5, 8):
        return True
    if size == 5:
        grid = np.linspace(x.min(), x.max(), 1000)[:, None]
        shortcut = either_way(((x > grid) != spam) @ weights / weights.sum())
    else:
        shortcut = (purest_cut if size == 8 else best_gap)(x, spam, weights)
    return shortcut > either_way(stump_errors(x, spam, weights)) + 1e-3


@least_weighted_error.reference
def _(x, spam, weights):
    false_alarms, caught, _ = roc_curve(spam, x, sample_weight=weights)
    prior = np.average(spam, weights=weights)
    errors = (1 - prior) * false_alarms + prior * (1 - caught)
    return min(errors.min(), 1 - errors.max())


def stump_errors(x, spam, weights):
    """The weighted error of "spam if x > cutoff", at every cutoff that differs."""
    return ((x > np.append(x, -np.inf)[:, None]) != spam) @ weights / weights.sum()


def either_way(errors):
    return np.minimum(errors, 1 - errors).min()


def best_gap(x, spam, weights):
    return either_way(stump_errors(x, spam, weights)[:-1][x < x.max()])


def purest_cut(x, spam, weights):
    """The weighted error of the stump with the least Gini index."""
    above = x > np.unique(x)[:-1, None]
    sides = np.array([above, ~above])
    bad, good = sides @ (weights * spam), sides @ (weights * (1 - spam))
    cut = (bad * good / (bad + good)).sum(axis=0).argmin()
    return np.minimum(bad, good)[:, cut].sum() / weights.sum()


@least_weighted_error.mistake("You counted every email once. A mistake costs that email's weight.")
def _(x, spam, weights):
    return either_way(stump_errors(x, spam, np.ones(len(x))))


@least_weighted_error.mistake(
    "You tried only one direction. For some features, it is the small values that suggest spam."
)
def _(x, spam, weights):
    return stump_errors(x, spam, weights).min()


@least_weighted_error.mistake("This is the weight of the mistakes. Divide it by the total weight.")
def _(x, spam, weights):
    return either_way(stump_errors(x, spam, weights)) * weights.sum()


@least_weighted_error.mistake(
    "You tried only cutoffs between values. Sometimes it is best to put every email on one side."
)
def _(x, spam, weights):
    return best_gap(x, spam, weights)


@least_weighted_error.mistake(
    "You can call every email good, but never every email spam. Allow both, at the outermost cutoff."
)
def _(x, spam, weights):
    return min(best_gap(x, spam, weights), np.average(spam, weights=weights))


@least_weighted_error.mistake(
    "This is the stump with the least Gini index, as scikit-learn fits it. Another has less error."
)
def _(x, spam, weights):
    return purest_cut(x, spam, weights)


copied_column = Choice(
    hints=[
        "Each split draws its features at random. Which copy will the trees use?",
        "While one copy is shuffled, what happens at the splits that use the other?",
    ],
    reasons={
        "a": "Importance is what the model loses, and it loses less when a copy is still intact.",
        "b": "The trees use both copies, so shuffling one spoils only some of the splits.",
        "c": "Features are drawn at random for each split, so neither copy comes first.",
        "d": "The pair is on offer more often, but each copy is shuffled alone, and the other covers.",
    },
)


@question(
    points=2,
    hints=[
        "Follow one row through all the shuffles. Which values does it receive, and how often?",
        "The mean accuracy is the mean, over rows, of the chance that the row is predicted rightly.",
        "Try every row with every value in the column, and leave its other columns as they are.",
    ],
)
def exact_importance(rng, size):
    rows, columns = 3 + size // 3, 2 + size // 6
    while True:
        X, weights = rng.integers(-3, 4, (rows, columns)), rng.choice([-1, 1, 2], columns)
        y = ((X @ weights > 0) != (rng.random(rows) < 0.2)).astype(int)
        j = columns - 1 if size == 7 else int(rng.integers(columns))
        # At size 7, shuffling the last column helps the model.
        if size != 7 or fall(X[:, [j]], X, y, weights, j) < -0.01:
            return X, y, weights, j


def accuracy_with(columns, X, y, weights, j):
    """The mean accuracy when column j is replaced by each of `columns` in turn."""
    others = np.delete(X, j, axis=1) @ np.delete(weights, j)
    return np.mean((others + weights[j] * np.array(columns) > 0) == y)


def fall(columns, X, y, weights, j):
    return np.mean((X @ weights > 0) == y) - accuracy_with(columns, X, y, weights, j)


@exact_importance.reference
def _(X, y, weights, j):
    return fall(list(permutations(X[:, j])), X, y, weights, j)


@exact_importance.mistake(
    "You never let a row keep its own value, but one shuffle in n leaves that value where it was."
)
def _(X, y, weights, j):
    return fall([np.roll(X[:, j], shift) for shift in range(1, len(X))], X, y, weights, j)


@exact_importance.mistake(
    "You replaced the column by its mean. The accuracy at the mean is not the mean of the accuracies."
)
def _(X, y, weights, j):
    return fall([X[:, j].mean()], X, y, weights, j)


@exact_importance.mistake(
    "You tried each different value once. A value that occurs twice is received twice as often."
)
def _(X, y, weights, j):
    return fall(np.unique(X[:, j])[:, None], X, y, weights, j)


@exact_importance.mistake("You used `>=`. This model predicts 0 for a score of exactly zero.")
def _(X, y, weights, j):
    # A score of at least zero is one whose negative is not above zero.
    return fall(X[:, [j]], X, 1 - y, -weights, j)


@exact_importance.mistake(
    "This is the mean accuracy after shuffling. Subtract it from the accuracy before."
)
def _(X, y, weights, j):
    return accuracy_with(X[:, [j]], X, y, weights, j)


@exact_importance.mistake("You dropped the sign. If shuffling helps, the importance is negative.")
def _(X, y, weights, j):
    return abs(fall(X[:, [j]], X, y, weights, j))
