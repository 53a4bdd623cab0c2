"""Checks for set 13: the perceptron."""

from fractions import Fraction

import numpy as np
from sklearn.metrics import zero_one_loss

from mlcourse import datasets
from mlcourse.grading import Choice, question

DIGITS = datasets.load_twos_and_sevens().query("split == 'train'")
FEATURES = np.round(20 * DIGITS[["x1", "x2"]].to_numpy()).astype(int) - [4, 6]
LABELS = np.where(DIGITS["label"] == 7, 1, -1)


def signs(rng, rows):
    """Labels with both classes among them."""
    return rng.permutation([-1, 1, *rng.choice([-1, 1], rows - 2)])


@question(
    hints=[
        "`X @ beta` gives the weighted sum for every row at once.",
        "Multiply each score by its label. Which products mean a mistake?",
    ]
)
def count_wrong_side(rng, size):
    rows, columns = 2 + 3 * size, 2 + size // 4
    X, beta = rng.integers(-2, 3, (rows, columns)), rng.choice([-1, 1, 2], columns)
    if size % 3 == 0:  # halves are exact, so a score of zero is still exactly zero
        beta = rng.choice([-1.5, -0.5, 0.5], columns)
    return X, signs(rng, rows), rng.choice([-2, -1, 1, 2]), beta


@count_wrong_side.reference
def _(X, y, beta0, beta):
    # The sign of a zero score is 0, which is neither label.
    return zero_one_loss(y, np.sign(np.dot(X, beta) + beta0), normalize=False)


@count_wrong_side.mistake("You used `<`. A point exactly on the line is a mistake too.")
def _(X, y, beta0, beta):
    return np.sum(y * (beta0 + X @ beta) < 0)


@count_wrong_side.mistake("You left the intercept out of the score.")
def _(X, y, beta0, beta):
    return np.sum(y * (X @ beta) <= 0)


@count_wrong_side.mistake(
    "You gave a score of zero to class -1. A point on the line is a mistake, whatever its class."
)
def _(X, y, beta0, beta):
    return np.sum(np.where(beta0 + X @ beta > 0, 1, -1) != y)


@count_wrong_side.mistake(
    "You counted the low scores and ignored the labels. For class -1, a negative score is right."
)
def _(X, y, beta0, beta):
    return np.sum(beta0 + X @ beta <= 0)


@question(
    hints=[
        "A `while` loop can update the intercept and the weights for as long as the row is wrong.",
        "Without a loop: by how much does one update raise label times score? Is it always the same?",
    ]
)
def updates_to_mend(rng, size):
    columns = 2 + size // 5
    x, beta = rng.choice([-2, -1, 1, 2], columns), rng.integers(-5, 6, columns)
    label, step = rng.choice([-1, 1]), 1 + x @ x
    # Choose the intercept so that the row often lands exactly on the line on its way across.
    shortfall = rng.integers(0, 2 + size) * step + rng.choice([0, 0, 1, 2])
    if size in (2, 3):  # a row of each class starts on the line
        label, shortfall = (-1) ** size, 0
    elif size == 4:  # right already, by less than one update
        shortfall = -rng.integers(1, step)
    elif size == 6:  # a quotient that would round up
        shortfall = rng.integers(2, 8) * step - 1
    elif size == 8:  # right already, by more than one update
        shortfall = -shortfall - step - 1
    return x, label, -label * shortfall - x @ beta, beta


def repeated(x, label, beta0, beta, wrong=np.less_equal, intercept_step=1):
    count = 0
    while wrong(label * (beta0 + x @ beta), 0):
        beta0, beta, count = beta0 + intercept_step * label, beta + label * x, count + 1
    return count


updates_to_mend.reference(repeated)


@updates_to_mend.mistake("You stopped at a score of zero, which is still a mistake.")
def _(x, label, beta0, beta):
    return repeated(x, label, beta0, beta, wrong=np.less)


@updates_to_mend.mistake("You moved the weights but not the intercept. An update changes both.")
def _(x, label, beta0, beta):
    return repeated(x, label, beta0, beta, intercept_step=0)


@updates_to_mend.mistake("A row that is right already needs no updates, however large its score.")
def _(x, label, beta0, beta):
    return -label * (beta0 + x @ beta) // (1 + x @ x) + 1


@updates_to_mend.mistake(
    "A row that starts exactly on the line is a mistake, so it needs an update."
)
def _(x, label, beta0, beta):
    return repeated(x, label, beta0, beta) if beta0 + x @ beta else 0


@updates_to_mend.mistake(
    "`int` rounds towards zero, so you gave one update to a row that was only just right."
)
def _(x, label, beta0, beta):
    return max(0, int(-label * (beta0 + x @ beta) / (1 + x @ x)) + 1)


gentler_steps = Choice(
    hints=[
        "Compare the weights of the two runs after the first update.",
        "What happens to a line when its intercept and weights are all multiplied by 0.01?",
    ],
    reasons={
        "a": "The steps are smaller, but so are the weights that they are added to.",
        "b": "That would need a fixed target to crawl towards. Any multiple of the weights will do.",
        "c": "The intercept shrinks, but the weights shrink with it, so the line stays put.",
        "d": "Every score is a hundredth of what it was, so no sign changes, and no decision.",
    },
)


@question(
    points=2,
    hints=[
        "Start from the lesson's loop. Training goes on from the latest weights, good or bad.",
        "Keep the best weights and their count of mistakes. Replace them only on a lower count.",
        "`+=` changes an array in place, so put a copy in the pocket.",
    ],
)
def pocket_weights(rng, size):
    passes = {2: 1, 4: 3}.get(size, 2 + size // 5)
    classes = np.flatnonzero(LABELS < 0), np.flatnonzero(LABELS > 0)
    while True:
        rows = [rng.choice(members, 1 + 2 * size, replace=False) for members in classes]
        rows = rng.permutation(np.concatenate(rows))
        X, y = FEATURES[rows], LABELS[rows]
        if is_telling(X, y, passes, size):
            return X, y, passes


def is_telling(X, y, passes, size):
    """Sizes 2 to 5 each put the best weights where a loop that is out by one goes wrong."""
    if size not in (2, 3, 4, 5):
        return True
    visited = history(X, y, passes + (size == 2))
    best = np.argmin([mistakes for mistakes, _, _ in visited])
    return {
        2: visited[best][1] == passes,  # in a pass that must not be made
        3: best == 0 and len(visited) > 1 and fewest(visited[1:]) != visited[0][2],
        4: visited[best][1] == passes - 1,
        5: best == len(visited) - 1,
    }[size]


def history(X, y, passes):
    """List (mistakes, pass, weights) after each update, keeping the intercept apart."""
    beta0, beta, visited = 0, np.zeros(2), []
    for turn in range(passes * len(y)):
        sweep, i = divmod(turn, len(y))
        if np.sign(beta0 + X[i] @ beta) != y[i]:
            beta0, beta = beta0 + y[i], beta + y[i] * X[i]
            visited.append((np.sum(np.sign(beta0 + X @ beta) != y), sweep, [beta0, *beta]))
    return visited


def fewest(visited):
    return visited[np.argmin([mistakes for mistakes, _, _ in visited])][2]


@pocket_weights.reference
def _(X, y, passes):
    return fewest(history(X, y, passes))


@pocket_weights.mistake(
    "These are the last weights, not the best. If you update with `+=`, the pocket needs a copy."
)
def _(X, y, passes):
    return history(X, y, passes)[-1][2]


@pocket_weights.mistake("When counts tie you keep the latest weights. Keep the earliest.")
def _(X, y, passes):
    return fewest(history(X, y, passes)[::-1])


@pocket_weights.mistake(
    "You looked only at the end of each pass. The best weights may come and go within one."
)
def _(X, y, passes):
    return fewest(list({entry[1]: entry for entry in history(X, y, passes)}.values()))


@pocket_weights.mistake(
    "You counted the mistakes before each update, so the last weights were never considered."
)
def _(X, y, passes):
    return fewest([(len(y), 0, [0, 0, 0]), *history(X, y, passes)[:-1]])


three_switches = Choice(
    hints=[
        "It stops only if some weighted sum of the switches is higher for one class than the other.",
        "Try giving each switch a weight of 1. Which rule is then a cutoff on the sum?",
    ],
    reasons={
        "a": "Hold the third switch off, and this is XOR of the other two.",
        "b": "This is a cutoff on the sum of the switches, which is a linear score.",
        "c": "This is XOR for three switches: flipping any one of them flips the answer.",
        "d": "All off and all on lie at opposite ends, and no flat boundary cuts off both.",
    },
)


@question(
    points=2,
    hints=[
        "Find the smallest label times score first. Its sign says whether there is a ceiling.",
        "The extra 1 counts in the length of each row, and the intercept in that of the weights.",
        "Scaling the weights to length 1 divides every score by their length.",
    ],
)
def update_ceiling(rng, size):
    columns = 2 + size // 3
    beta0, beta = rng.choice([-3, -1, 1, 3]), rng.choice([-4, -2, 2, 4], columns)
    X = rng.integers(-2 - size, 3 + size, (2 + size, columns))
    if size == 2:  # the longest row is not the one with the largest sum of sizes
        X[:2] = rng.permutation([[8, 1], [5, 5]]) * rng.choice([-1, 1], (2, 2))
    y = np.sign(beta0 + X @ beta)  # every score is odd, so none is zero
    if size == 4:
        y[rng.integers(len(y))] *= -1
    if size == 8:
        # A row on the line. Only at the origin does its score stay exactly zero, whether an
        # answer scales the weights before or after it takes the dot product.
        beta0, X[0] = 0, 0
        y = np.where(X @ beta > 0, 1, -1)
    return X, y, beta0, beta


@update_ceiling.reference
def _(X, y, beta0, beta):
    rows, weights = [[1, *row] for row in X.tolist()], [int(beta0), *beta.tolist()]

    def dot(u, v):
        return sum(a * b for a, b in zip(u, v, strict=True))

    room = min(label * dot(row, weights) for row, label in zip(rows, y.tolist(), strict=True))
    longest = max(dot(row, row) for row in rows)
    return float(Fraction(longest * dot(weights, weights), room**2)) if room > 0 else np.inf


def bound(X, y, beta0, beta, extra, squared_length):
    closest = np.min(y * (beta0 + X @ beta))
    longest = extra + np.max(np.sum(X**2, axis=1))
    return longest * squared_length / closest**2 if closest > 0 else np.inf


@update_ceiling.mistake("You measured the rows without their extra feature, the 1.")
def _(X, y, beta0, beta):
    return bound(X, y, beta0, beta, 0, beta0**2 + beta @ beta)


@update_ceiling.mistake("The intercept is one of the weights here, so it counts in their length.")
def _(X, y, beta0, beta):
    return bound(X, y, beta0, beta, 1, beta @ beta)


@update_ceiling.mistake("You did not scale the weights to length 1, so larger ones look better.")
def _(X, y, beta0, beta):
    return bound(X, y, beta0, beta, 1, 1)


@update_ceiling.mistake(
    "Squaring hid a negative M. Weights that make a mistake give no ceiling: return infinity."
)
def _(X, y, beta0, beta):
    closest = np.min(y * (beta0 + X @ beta))
    top = (1 + np.max(np.sum(X**2, axis=1))) * (beta0**2 + beta @ beta)
    return top / closest**2 if closest else np.inf


@question(
    points=2,
    hints=[
        "Suppose you know how many updates each row has caused. What are the weights and intercept?",
        "Put those sums into the score of row `i`. The features appear only inside dot products.",
        "Each past update on row `j` adds its label, times one more than `dots[i, j]`, to that score.",
    ],
)
def tally_from_dots(rng, size):
    X = rng.integers(-2, 3, (2 + size, 2))
    return X @ X.T, signs(rng, len(X)), 2 + size // 3


def tallied(dots, y, passes, extra=1, wrong=np.less_equal):
    """Keep every row's score up to date, instead of working it out from the tallies."""
    scores, culprits = np.zeros(len(y)), []
    for i in list(range(len(y))) * passes:
        if wrong(y[i] * scores[i], 0):
            scores += y[i] * (extra + dots[:, i])
            culprits.append(i)
    return np.array([culprits.count(i) for i in range(len(y))])


tally_from_dots.reference(tallied)


@tally_from_dots.mistake(
    "You left out the intercept. Each update also adds its label to every score."
)
def _(dots, y, passes):
    return tallied(dots, y, passes, extra=0)


@tally_from_dots.mistake("You used `<`. Every score starts at zero, so nothing is ever updated.")
def _(dots, y, passes):
    return tallied(dots, y, passes, wrong=np.less)


@tally_from_dots.mistake("These are the counts times the labels. A count is never negative.")
def _(dots, y, passes):
    return y * tallied(dots, y, passes)


@tally_from_dots.mistake(
    "You scored all the rows once for each pass. Each update must act before the next row is tried."
)
def _(dots, y, passes):
    tally = np.zeros(len(y), int)
    for _ in range(passes):
        tally += y * ((1 + dots) @ (tally * y)) <= 0
    return tally
