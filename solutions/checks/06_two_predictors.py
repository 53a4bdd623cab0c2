"""Checks for set 06: two predictors."""

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit
from scipy.stats import binned_statistic_2d
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score

from mlcourse import datasets
from mlcourse.grading import Choice, question

DIGITS = datasets.load_twos_and_sevens()[["x1", "x2", "label"]]


@question(
    hints=[
        "Start with an array of booleans that says which pixels are dark.",
        "The first index picks rows. Slice from the middle row on, and count the `True` values.",
    ]
)
def lower_half_share(rng, size):
    side = 2 * (2 + size // 3)
    image = rng.choice([0, 0, 120, 200, 201, 255], (side, side)).astype(np.uint8)
    image[rng.integers(side), rng.integers(side)] = 255
    return (image,)


@lower_half_share.reference
def _(image):
    rows, _ = np.nonzero(image >= 201)
    return np.mean(2 * rows >= len(image))


@lower_half_share.mistake("You used `>=`. A grey level of exactly 200 is not dark.")
def _(image):
    return np.mean(2 * np.nonzero(image >= 200)[0] >= len(image))


@lower_half_share.mistake("This is the upper half. Row 0 is at the top, so take the later rows.")
def _(image):
    return np.mean(2 * np.nonzero(image > 200)[0] < len(image))


@lower_half_share.mistake("This is the right half: you sliced the columns, and not the rows.")
def _(image):
    return np.mean(2 * np.nonzero(image > 200)[1] >= len(image))


@lower_half_share.mistake(
    "This is the share of the lower half that is dark. Divide by the image's number of dark pixels."
)
def _(image):
    return np.mean(image[len(image) // 2 :] > 200)


doubled_weights = Choice(
    hints=[
        "What happens to the score z at each point?",
        "Follow three points, whose scores were -1, 0 and 1, through the logistic function.",
    ],
    reasons={
        "a": "The slope is a ratio of two weights, and doubling both leaves it alone.",
        "b": "The intercept is a ratio of two weights too. Doubling only beta_0 would move the line.",
        "c": "Scores of zero stay zero, and all others move away from zero, towards certainty.",
        "d": "The calls are the same, but a score of 2 gives a higher probability than a score of 1.",
    },
)


@question(
    hints=[
        "The lesson set the score z to zero. Which z gives a probability equal to the cutoff?",
        "Turn the cutoff into log-odds, set the formula for z equal to that, and solve for x2.",
    ]
)
def boundary_for_cutoff(rng, size):
    beta = rng.integers(1, 4 + 2 * size, 3) * rng.choice([-1.0, 1.0], 3)
    if size == 5:  # a level line
        beta[1] = 0
    return beta, float(rng.choice([0.1, 0.2, 0.25, 0.4, 0.5, 0.6, 0.75, 0.8, 0.9]))


@boundary_for_cutoff.reference
def _(beta, cutoff):
    def crossing(x1):
        return brentq(lambda x2: expit(beta @ [1, x1, x2]) - cutoff, -100, 100)

    return crossing(0), crossing(1) - crossing(0)


def line_at(beta, z):
    return (z - beta[0]) / beta[2], -beta[1] / beta[2]


@boundary_for_cutoff.mistake("This is the line for a cutoff of 0.5. Other cutoffs have z not zero.")
def _(beta, cutoff):
    return line_at(beta, 0)


@boundary_for_cutoff.mistake(
    "You set z equal to the cutoff. The cutoff is a probability, and z is on the log-odds scale."
)
def _(beta, cutoff):
    return line_at(beta, cutoff)


@boundary_for_cutoff.mistake(
    "You applied the logistic function to the cutoff. From probability to log-odds is the logit."
)
def _(beta, cutoff):
    return line_at(beta, expit(cutoff))


@boundary_for_cutoff.mistake("The pair is swapped: the intercept comes first, then the slope.")
def _(beta, cutoff):
    return line_at(beta, logit(cutoff))[::-1]


@question(
    hints=[
        "Make two boolean columns, one for high `x1` and one for high `x2`. A block combines them.",
        "Start from an array full of NaN, and fill in only the blocks that hold a digit.",
    ]
)
def sevens_in_blocks(rng, size):
    table = DIGITS.sample(2 + 3 * size, random_state=rng).round(2).reset_index(drop=True)
    return table, float(rng.choice(table["x1"])), float(rng.choice(table["x2"]))


@sevens_in_blocks.reference
def _(table, cut1, cut2):
    edges = [[-1, cut1, 2], [-1, cut2, 2]]
    return binned_statistic_2d(table["x1"], table["x2"], table["label"] == 7, bins=edges).statistic


def block_counts(table, cut1, cut2, high=np.greater_equal):
    """The number of 7s, and of all digits, in each block."""
    block = 2 * high(table["x1"].to_numpy(), cut1) + high(table["x2"].to_numpy(), cut2)
    sevens = block[table["label"].to_numpy() == 7]
    return [np.bincount(rows, minlength=4).reshape(2, 2) for rows in (sevens, block)]


def shares(sevens, digits):
    return sevens / np.where(digits > 0, digits, np.nan)


@sevens_in_blocks.mistake("You used `>`. A digit exactly on a cut is high.")
def _(table, cut1, cut2):
    return shares(*block_counts(table, cut1, cut2, np.greater))


@sevens_in_blocks.mistake("Rows and columns are swapped: `x1` picks the row.")
def _(table, cut1, cut2):
    return shares(*block_counts(table, cut1, cut2)).T


@sevens_in_blocks.mistake("An empty block has no share at all. A zero would claim it is all 2s.")
def _(table, cut1, cut2):
    return np.nan_to_num(shares(*block_counts(table, cut1, cut2)))


@sevens_in_blocks.mistake(
    "You divided by all the digits. A conditional probability divides by those in the block."
)
def _(table, cut1, cut2):
    return block_counts(table, cut1, cut2)[0] / len(table)


raising_the_ceiling = Choice(
    hints=[
        "Why does the Bayes classifier make any mistakes at all?",
        "Picture a 2 and a 7 with the same x1 and x2. Which change could tell them apart?",
    ],
    reasons={
        "a": "This is new information, which can separate images that share the first two features.",
        "b": "Images with the same two features have the same product, so they are still confused.",
        "c": "More data improves an estimate of p, but the Bayes classifier knows p already.",
        "d": "The Bayes classifier's boundary already has the best shape there is.",
    },
)


@question(
    points=2,
    atol=0.04,  # the default solver fits the same model, but can stop 0.02 short
    hints=[
        "Add a third column to the features. The new points need the same column.",
        "`np.column_stack` joins columns. Remember what `C` does, and which column is the 7s'.",
    ],
)
def curved_probabilities(rng, size):
    # With this many rows the classes overlap, so the likelihood has a maximum.
    table = DIGITS.sample(100 + 2 * size, random_state=rng).round(2).reset_index(drop=True)
    return table, DIGITS[["x1", "x2"]].sample(2 + size, random_state=rng).round(2).to_numpy()


def squared(X):
    return np.column_stack([X, X[:, 1] ** 2])


@curved_probabilities.reference
def _(table, points):
    from statsmodels.discrete.discrete_model import Logit  # slow to import, and grading needs none

    def design(X):
        return np.array([[1, x1, x2, x2 * x2] for x1, x2 in X])

    fit = Logit((table["label"] == 7).to_numpy(float), design(table[["x1", "x2"]].to_numpy()))
    return fit.fit(disp=0).predict(design(points))


def log_odds(table, points, features=squared, C=np.inf):
    model = LogisticRegression(C=C, solver="newton-cholesky")
    model.fit(features(table[["x1", "x2"]].to_numpy()), table["label"])
    return model.decision_function(features(points))


@curved_probabilities.mistake("The default penalty is still on, and it flattens these weights.")
def _(table, points):
    return expit(log_odds(table, points, C=1))


@curved_probabilities.mistake("This is the lesson's straight model. It needs the third feature.")
def _(table, points):
    return expit(log_odds(table, points, features=np.asarray))


@curved_probabilities.mistake("You squared x1. The third feature is the square of x2.")
def _(table, points):
    return expit(log_odds(table, points, features=lambda X: squared(X[:, ::-1])))


@curved_probabilities.mistake("These are the probabilities of a 2. The 7s have the second column.")
def _(table, points):
    return expit(-log_odds(table, points))


@curved_probabilities.mistake("These are log-odds, from `decision_function`, not probabilities.")
def _(table, points):
    return log_odds(table, points)


@question(
    points=2,
    hints=[
        "Take one square with p = 0.8. How often is each of the two answers right there?",
        "Work out each classifier's chance of being right in every square. Bayes takes the better answer.",
        "A random image is more likely to come from a full square, so weight the average by the counts.",
    ],
)
def accuracy_given_up(rng, size):
    shape = (2 + size // 4, 2 + size // 3)
    counts = rng.integers(0, 10, shape)
    counts[0, 0] += 1
    return counts, rng.integers(0, 11, shape) / 10, rng.random(shape) < 0.5


@accuracy_given_up.reference
def _(counts, p, calls_seven):
    # Each square becomes one 7 and one 2, weighted by how many of each it is expected to hold.
    actual = np.repeat([True, False], p.size)
    weights = np.append(counts * p, counts * (1 - p))
    bayes, ours = (
        accuracy_score(actual, np.append(calls, calls), sample_weight=weights)
        for calls in (p > 0.5, calls_seven)
    )
    return bayes - ours


@accuracy_given_up.mistake("You gave every square the same weight. Weight each by its images.")
def _(counts, p, calls_seven):
    return np.mean(np.abs(2 * p - 1) * (calls_seven != (p > 0.5)))


@accuracy_given_up.mistake(
    "This is how often the two classifiers disagree. Ours is still right on some of those images."
)
def _(counts, p, calls_seven):
    return np.average(calls_seven != (p > 0.5), weights=counts)


@accuracy_given_up.mistake(
    "This is our whole error rate. The Bayes classifier makes mistakes too, so take those off."
)
def _(counts, p, calls_seven):
    return np.average(np.where(calls_seven, 1 - p, p), weights=counts)


@accuracy_given_up.mistake(
    "This is half the loss. A wrong call costs the gap between p and 1 - p, not between p and 0.5."
)
def _(counts, p, calls_seven):
    return np.average(np.abs(p - 0.5) * (calls_seven != (p > 0.5)), weights=counts)
