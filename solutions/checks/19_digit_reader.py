"""Checks for set 19: the digit reader."""

import re
from itertools import combinations

import numpy as np
from sklearn.decomposition import PCA

from mlcourse import datasets
from mlcourse.grading import Choice, question

BIOPSIES = datasets.load_breast_cancer().dropna()
GRADES = BIOPSIES.drop(columns=["sample_id", "malignant"]).to_numpy(float)


@question(
    hints=[
        "Which components would you take first? Put the variances in that order.",
        "`np.cumsum` gives running totals. Remember that positions start at 0 and counts at 1.",
    ]
)
def components_needed(rng, size):
    while True:
        variances = rng.integers(1, 8, 3 + size) ** 2.0
        share = rng.choice([0.5, 0.7, 0.8, 0.9, 0.95])
        kept = np.cumsum(-np.sort(-variances)) / variances.sum()
        # At one size every component is needed, and at another the first is enough.
        wanted = {2: kept[-2] < share, 3: kept[0] > share}.get(size, True)
        if wanted and not np.isclose(kept, share).any():
            return variances, share


@components_needed.reference
def _(variances, share):
    # A cloud with two points on each axis has variances in these proportions.
    axes = np.diag(np.sqrt(variances))
    return PCA(float(share), svd_solver="full").fit(np.vstack([axes, -axes])).n_components_


def reaching(variances, share):
    return np.searchsorted(np.cumsum(variances), share * variances.sum()) + 1


@components_needed.mistake(
    "This is one too few: it is the last component's position, not the count."
)
def _(variances, share):
    return reaching(-np.sort(-variances), share) - 1


@components_needed.mistake(
    "You took the components as they came. Take the largest variances first."
)
def _(variances, share):
    return reaching(variances, share)


@components_needed.mistake("You began with the smallest variances: `np.sort` sorts upwards.")
def _(variances, share):
    return reaching(np.sort(variances), share)


discarded_direction = Choice(
    hints=[
        "Sketch the cloud of points. In which direction is it most spread out?",
        "Project your sketch on to that direction. Where do the two classes land?",
    ],
    reasons={
        "a": "It does keep almost all the variance, but that variance says nothing about the class.",
        "b": "PCA never sees the labels. It looks only for spread.",
        "c": "The features are uncorrelated and their spreads differ greatly, so they hardly mix.",
        "d": "The widest direction is the useless feature, and the useful one is thrown away.",
    },
)


@question(
    hints=[
        "First find the positions of the columns that hold any ink.",
        "How many blank columns lie between two inked columns at positions 3 and 6?",
        "A slice stops before `stop`. And no gap comes after the last digit to end it.",
    ]
)
def digit_spans(rng, size):
    gap = 1 if size == 8 else rng.integers(2, 5)
    inked = [False] * rng.integers(0, 3) + [True]
    for _ in range(1 + size):
        blanks = rng.choice([1, gap - 1, gap, gap + 1])
        inked += [False] * blanks + [True] * rng.integers(1, 3)
    columns = np.flatnonzero(inked)
    strip = np.zeros((2 + size // 4, len(inked) + rng.integers(0, 3)), dtype=int)
    levels = rng.choice([1, 30, 120, 200, 255], len(columns))  # the faintest ink counts too
    strip[rng.integers(len(strip), size=len(columns)), columns] = levels
    return strip, gap


@digit_spans.reference
def matched(strip, gap):
    text = "".join("#" if column.any() else "." for column in strip.T)
    return [match.span() for match in re.finditer(rf"#(\.{{0,{gap - 1}}}#)*", text)]


@digit_spans.mistake(
    "You cut at every blank column. A break narrower than `gap` is part of the digit."
)
def _(strip, gap):
    return matched(strip, 1)


@digit_spans.mistake("You need more than `gap` blank columns to cut, but exactly `gap` is enough.")
def _(strip, gap):
    return matched(strip, gap + 1)


@digit_spans.mistake(
    "You cut at one blank column too few: between positions 3 and 6 there are two columns, not three."
)
def _(strip, gap):
    return matched(strip, max(1, gap - 1))


@digit_spans.mistake("Your `stop` is the last inked column, which a slice would leave out.")
def _(strip, gap):
    return [(start, stop - 1) for start, stop in matched(strip, gap)]


@question(
    hints=[
        "Go through the pairs and the leads together, keeping each class's wins and its sum of leads.",
        "Every duel changes the sums of both its classes, in opposite directions.",
        "Python compares tuples item by item, which is one way to break ties.",
    ]
)
def duel_champion(rng, size):
    K = 3 + size // 3
    while True:
        leads = rng.choice([-9, -4, -2, -1, 1, 2, 4, 9], K * (K - 1) // 2)
        wins, total, _ = records(leads, K)
        leaders = total[wins == wins.max()]
        if size == 5:  # a tie that the sums do not break
            wanted = np.sum(leaders == leaders.max()) > 1
        elif size == 6:  # the same, once the sums have put out the smallest of the tied classes
            wanted = np.sum(leaders == leaders.max()) > 1 and leaders[0] < leaders.max()
        elif size == 7:  # a tie among classes whose sums are all negative
            wanted = leaders[0] < leaders.max() < 0
        elif size == 9:  # a tie of three or more, not won by either of the first two
            wanted = leaders.argmax() > 1
        elif size % 2:  # a tie in wins
            wanted = len(leaders) > 1
        else:  # the highest sum does not win
            wanted = leaders.max() < total.max()
        if wanted:
            return leads, K


def own_leads(leads, K):
    """A row for each class, with its lead over each rival in turn."""
    pairs = list(zip(combinations(range(K), 2), leads, strict=True))
    return np.array(
        [[lead if k == a else -lead for (a, b), lead in pairs if k in (a, b)] for k in range(K)]
    )


def records(leads, K):
    """Each class's wins, sum of leads and worst lead."""
    own = own_leads(leads, K)
    return np.sum(own > 0, axis=1), own.sum(axis=1), own.min(axis=1)


def ties_broken_by(total, leads, K):
    return np.lexsort((-total, -records(leads, K)[0]))[0]


@duel_champion.reference
def ranked_first(leads, K):
    return ties_broken_by(records(leads, K)[1], leads, K)


@duel_champion.mistake("You gave each duel to the wrong class: a positive lead is a win for `a`.")
def _(leads, K):
    return ranked_first(-leads, K)


@duel_champion.mistake("When wins tie you take the smallest class at once. Compare the sums first.")
def _(leads, K):
    return records(leads, K)[0].argmax()


@duel_champion.mistake("You went by the sum of the leads. It only breaks ties: wins come first.")
def _(leads, K):
    return records(leads, K)[1].argmax()


@duel_champion.mistake("This is the lesson's rule, the best worst duel. Count the wins.")
def _(leads, K):
    return records(leads, K)[2].argmax()


@duel_champion.mistake("You summed only the duels that a class won. Its losses count against it.")
def _(leads, K):
    return ties_broken_by(own_leads(leads, K).clip(0).sum(axis=1), leads, K)


@duel_champion.mistake("You summed the sizes of the leads. A lost duel must lower the sum.")
def _(leads, K):
    return ties_broken_by(abs(own_leads(leads, K)).sum(axis=1), leads, K)


@duel_champion.mistake("You added each lead to the sum for `a`, but did not take it from `b`'s.")
def _(leads, K):
    return ties_broken_by(np.triu(own_leads(leads, K)).sum(axis=1), leads, K)


@duel_champion.mistake("You summed only the duels between the tied classes. Use all their duels.")
def _(leads, K):
    wins = records(leads, K)[0]
    tied = wins == wins.max()
    rival_is_tied = np.array([np.delete(tied, k) for k in range(K)])
    return ties_broken_by(np.sum(own_leads(leads, K) * rival_is_tied, axis=1), leads, K)


@duel_champion.mistake(
    "When wins tie you compare the sums of all the classes. Only the tied ones are still in it."
)
def _(leads, K):
    wins, total, _ = records(leads, K)
    return wins.argmax() if np.sum(wins == wins.max()) == 1 else total.argmax()


@duel_champion.mistake(
    "Your search for the highest sum starts from 0, but every tied class may have a negative sum."
)
def _(leads, K):
    return ties_broken_by(records(leads, K)[1].clip(0), leads, K)


shifted_copies = Choice(
    hints=[
        "A new image has no close relative in the training set. Do your held-out images?",
        "For each plan, follow one original and its four copies. Where do they end up?",
    ],
    reasons={
        "a": "Nearly every held-out image would have a shifted copy of itself in the training set.",
        "b": "No held-out image has a copy in the training set, just as no new image will.",
        "c": "Every held-out image would have four shifted copies of itself in the training set.",
        "d": "A shifted copy is not an exact duplicate, so it stays, and leaks just the same.",
    },
)


@question(
    points=2,
    hints=[
        "Everything that is learnt, the mean included, comes from `X_train`.",
        "Use `np.linalg.eigh` as the lesson did, or import `PCA` and look at its `inverse_transform`.",
        "Subtract the rebuilt rows from the new rows, and take the length of each row of the result.",
    ],
)
def rebuild_errors(rng, size):
    columns = 2 + (size + 1) // 3
    while True:
        m = rng.integers(1, columns)
        rows = rng.choice(GRADES, 5 + 3 * size, replace=False)[:, :columns]
        train, new = rows[: 3 + 2 * size], rows[3 + 2 * size :]
        if size == 8 and rebuilt(train, new, m).min() > -0.01:  # so that clipping at 0 shows
            continue
        # Distinct variances fix the directions, and no row lies where the distance is only rounding.
        variances = np.linalg.eigvalsh(np.cov(train.T))
        if np.diff(variances, prepend=0).min() > 0.05 and by_library(train, new, m).min() > 0.01:
            return train, new, m


def rebuilt(train, new, m):
    pca = PCA(int(m), svd_solver="full").fit(train)
    return pca.inverse_transform(pca.transform(new))


@rebuild_errors.reference
def by_library(train, new, m):
    return np.sqrt(np.sum((new - rebuilt(train, new, m)) ** 2, axis=1))


@rebuild_errors.mistake("These are squared distances. Take their square roots.")
def _(train, new, m):
    return by_library(train, new, m) ** 2


@rebuild_errors.mistake("You centred the new rows on their own mean. Use the training set's.")
def _(train, new, m):
    return by_library(train, new - new.mean(axis=0) + train.mean(axis=0), m)


@rebuild_errors.mistake(
    "You did not centre the new rows. The components start from the training mean."
)
def _(train, new, m):
    return by_library(train, new + train.mean(axis=0), m)


@rebuild_errors.mistake(
    "You kept the directions of least variance: `eigh` lists the smallest first."
)
def _(train, new, m):
    dropped = np.linalg.eigh(np.cov(train.T))[1][:, m:]
    return np.linalg.norm((new - train.mean(axis=0)) @ dropped, axis=1)


@rebuild_errors.mistake("You clipped the rebuilt rows. The lesson did that only to draw them.")
def _(train, new, m):
    return np.linalg.norm(new - rebuilt(train, new, m).clip(0, 255), axis=1)


@question(
    points=2,
    hints=[
        "A code's probability is the product of its digits'. The check rules most codes out.",
        "For digit `d` at one position, add up the allowed codes that have it. Then rescale.",
        "For long codes, track only the ten probabilities of the last digit of the others' sum.",
    ],
)
def checked_probabilities(rng, size):
    # At most 10,000 codes, so that even a slow way of listing them is well within the time limit.
    shares = rng.dirichlet(np.full(10, 0.3), 2 + size // 4)
    return ((1 + rng.multinomial(90, shares)) / 100,)


def allowed(p, sign=1):
    """For each position and digit, the total probability of the codes that pass the check."""
    codes = np.indices([10] * len(p)).reshape(len(p), -1)
    chance, total = np.take_along_axis(p, codes, axis=1).prod(axis=0), codes.sum(axis=0)
    return np.array([np.bincount(d, chance * ((total - d + sign * d) % 10 == 0)) for d in codes])


def rescaled(table):
    return table / table.sum(axis=1, keepdims=True)


@checked_probabilities.reference
def _(p):
    return rescaled(allowed(p))


@checked_probabilities.mistake(
    "These are the chances of the digit *and* a passed check. Divide by the chance of passing."
)
def _(p):
    return allowed(p)


@checked_probabilities.mistake(
    "You used only what the other digits say. Multiply by the reader's own probability for this one."
)
def _(p):
    return rescaled(allowed(p) / p)


@checked_probabilities.mistake(
    "You made the others' sum end in `d`. It must end in whatever takes `d` up to a multiple of 10."
)
def _(p):
    return rescaled(allowed(p, sign=-1))


@checked_probabilities.mistake(
    "You updated only the check digit. The check is evidence about every position."
)
def _(p):
    return np.vstack([p[:-1], rescaled(allowed(p))[-1]])
