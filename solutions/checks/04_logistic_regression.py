"""Checks for set 04: logistic regression."""

import numpy as np
from scipy import optimize, stats
from scipy.special import expit, log_expit, logit
from sklearn.linear_model import LogisticRegression

from mlcourse import datasets
from mlcourse.grading import Choice, question

HEIGHTS = datasets.load_heights()
HEIGHTS.insert(1, "metres", (HEIGHTS.pop("height") * 0.0254).round(2))
GROUPS = HEIGHTS.groupby(["split", "sex"]).groups


def probability(rng, size):
    grain = 10 if size < 4 else 100
    return rng.integers(1, grain) / grain


@question(
    hints=[
        "There are three steps: probability to odds, the multiplication, and odds to probability.",
        "Odds of 3 to 1 mean three chances out of how many?",
    ]
)
def multiply_odds(rng, size):
    return probability(rng, size), rng.choice([0.25, 0.5, 2, 3, 4, 10])


@multiply_odds.reference
def _(p, factor):
    return stats.logistic.cdf(stats.logistic.ppf(p) + np.log(factor))


@multiply_odds.mistake("You multiplied the probability. It is the odds that are multiplied.")
def _(p, factor):
    return p * factor


@multiply_odds.mistake("These are the new odds. Turn them back into a probability.")
def _(p, factor):
    return factor * p / (1 - p)


@multiply_odds.mistake(
    "You multiplied the log-odds. Multiplying the odds adds a logarithm to the log-odds."
)
def _(p, factor):
    return expit(factor * logit(p))


@multiply_odds.mistake("You gave odds to the logistic function, which expects log-odds.")
def _(p, factor):
    return expit(factor * p / (1 - p))


@question(
    hints=[
        "On which scale is the model a straight line?",
        "Turn `p` into log-odds, set that equal to the line, and solve for the feature.",
    ]
)
def feature_at_probability(rng, size):
    slope = rng.choice([-2, -0.5, -0.25, 0.25, 0.5, 2])
    return rng.integers(-3 * size, 3 * size + 1), slope, probability(rng, size)


@feature_at_probability.reference
def _(beta_0, beta_1, p):
    return optimize.brentq(lambda x: expit(beta_0 + beta_1 * x) - p, -1000, 1000)


@feature_at_probability.mistake(
    "You set the line equal to the probability. The line gives log-odds, so convert `p` first."
)
def _(beta_0, beta_1, p):
    return (p - beta_0) / beta_1


@feature_at_probability.mistake(
    "You applied the logistic function to `p`. The way from a probability to log-odds is the logit."
)
def _(beta_0, beta_1, p):
    return (expit(p) - beta_0) / beta_1


@feature_at_probability.mistake("You set the line equal to the odds, and left out their logarithm.")
def _(beta_0, beta_1, p):
    return (p / (1 - p) - beta_0) / beta_1


@feature_at_probability.mistake(
    "This is where the odds are even. It is right only if `p` is a half."
)
def _(beta_0, beta_1, p):
    return -beta_0 / beta_1


study_slope = Choice(
    hints=[
        "Which quantity does the model say is a straight line?",
        "If the logarithm of something rises by 0.7, what happens to the thing itself?",
    ],
    reasons={
        "a": "Only a small probability nearly doubles. One above a half has no room to.",
        "b": "That would be a straight line for the probability, which soon passes 1.",
        "c": "The log-odds rise by 0.7, so the odds are multiplied by about 2.",
        "d": "The slope is added to the log-odds. It does not multiply them.",
    },
)


@question(
    hints=[
        "Take one case and one possible answer. What might it cost, and how likely is each cost?",
        "Multiply a row of `costs` by the case's probabilities and add up. Do so for every answer.",
        "You want the position of the smallest of those sums, not its value.",
    ]
)
def cheapest_classes(rng, size):
    classes = 2 + (size + 1) // 3
    costs = rng.integers(1, 10, (classes, classes)) * (1 - np.eye(classes, dtype=int))
    if size > 6:  # a right answer has a price too, as a treatment does
        costs += np.diag(rng.integers(1, 6, classes))
    rows = []
    while len(rows) < 1 + size:
        tenths = rng.multinomial(10, rng.dirichlet(np.ones(classes)))
        lowest, second = np.sort(costs @ tenths)[:2]
        if lowest < second:  # in whole numbers, so that rounding cannot hide a tie
            rows.append(tenths / 10)
    return np.array(rows), costs


@cheapest_classes.reference
def _(probabilities, costs):
    answers = range(len(costs))
    return [min(answers, key=lambda j: np.average(costs[j], weights=p)) for p in probabilities]


@cheapest_classes.mistake(
    "This is the likeliest class, which is best only when all mistakes cost the same."
)
def _(probabilities, costs):
    return probabilities.argmax(axis=1)


@cheapest_classes.mistake(
    "You read `costs` the wrong way round. Its rows are predicted and its columns are actual."
)
def _(probabilities, costs):
    return (probabilities @ costs).argmin(axis=1)


@cheapest_classes.mistake(
    "This is the min, the lowest cost. Return the arg min, the class that has it."
)
def _(probabilities, costs):
    return (probabilities @ costs.T).min(axis=1)


@cheapest_classes.mistake("You took the arg max, which is the dearest answer. Costs should be low.")
def _(probabilities, costs):
    return (probabilities @ costs.T).argmax(axis=1)


@cheapest_classes.mistake(
    "You added up only the costs of mistakes. A right prediction can have a cost too."
)
def _(probabilities, costs):
    return (probabilities @ (costs - np.diag(np.diag(costs))).T).argmin(axis=1)


def columns(table, split):
    rows = table["split"].to_numpy() == split
    return table["metres"].to_numpy()[rows, None], table["sex"].to_numpy()[rows] == "Female"


@question(
    points=2,
    rtol=0.02,
    hints=[
        "What does `LogisticRegression` do, unless you say otherwise, that plain likelihood does not?",
        "For each test row you need one probability: that of the sex which the student really is.",
        "`model.classes_` says which column of `predict_proba` is which.",
    ],
)
def held_out_log_likelihood(rng, size):
    # With equal classes, the lesson's search from two zeros can run out of steps far from the summit.
    # With fewer rows, scikit-learn's default stopping rule can miss by more than the tolerance.
    counts = {"Female": 5 + size, "Male": 9 + 2 * size}
    while True:
        chosen = [
            rng.choice(rows, counts[sex] + (split == "test") * (size // 2), replace=False)
            for (split, sex), rows in GROUPS.items()
        ]
        table = HEIGHTS.loc[np.concatenate(chosen)]
        X, female = columns(table, "train")
        taller = X[female] > X[~female].T
        # With a clear trend and a clear overlap the summit exists, and any optimiser gets near it.
        if 0.1 < taller.mean() < 0.35 and X[~female].mean() - X[female].mean() > 0.05:
            return (table.sample(frac=1, random_state=rng),)


@held_out_log_likelihood.reference
def _(table):
    def mean_log_likelihood(b, X, female):
        z = b[0] + b[1] * (X[:, 0] - 1.7) * 10
        return log_expit(np.where(female, z, -z)).mean()

    train = columns(table, "train")
    best = optimize.minimize(lambda b: -mean_log_likelihood(b, *train), [0, 0])
    return mean_log_likelihood(best.x, *columns(table, "test"))


def fitted(table, C=np.inf, scored="test"):
    """Return each scored row's probability of Female, and whether it is female."""
    model = LogisticRegression(C=C, solver="newton-cholesky").fit(*columns(table, "train"))
    X, female = columns(table, scored)
    return model.predict_proba(X)[:, 1], female


def log_terms(p, female):
    return np.log(np.where(female, p, 1 - p))


@held_out_log_likelihood.mistake(
    "You left scikit-learn's default penalty on. In metres it flattens the curve badly."
)
def _(table):
    return log_terms(*fitted(table, C=1)).mean()


@held_out_log_likelihood.mistake(
    "This is the log-likelihood of the training rows, not the test rows."
)
def _(table):
    return log_terms(*fitted(table, scored="train")).mean()


@held_out_log_likelihood.mistake(
    "Each student got the probability of the other sex. Check the order of `model.classes_`."
)
def _(table):
    p, female = fitted(table)
    return log_terms(1 - p, female).mean()


@held_out_log_likelihood.mistake("This is the sum over the test rows. Divide by their number.")
def _(table):
    return log_terms(*fitted(table)).sum()


@held_out_log_likelihood.mistake("You divided by the number of training rows, not of test rows.")
def _(table):
    return log_terms(*fitted(table)).sum() / np.sum(table["split"] == "train")


separated_classes = Choice(
    hints=[
        "In the lesson, which students made a very steep curve costly?",
        "Centre a curve in the gap and double its steepness. Does any student's term get worse?",
    ],
    reasons={
        "a": "A flat curve ignores height, which here tells the sexes apart perfectly.",
        "b": "Every term improves as the curve steepens, so the slope grows without limit.",
        "c": "That needs probabilities of exactly 0 and 1, which a logistic curve never reaches.",
        "d": "The likelihood uses every student, and has no special regard for the means.",
    },
)


@question(
    points=2,
    rtol=0.02,
    atol=0.02,  # an answer that calls an optimiser is right too
    hints=[
        "Forget the curve for a moment. Which probability makes one stratum's outcomes likeliest?",
        "The model has two numbers to choose and two strata to please. Must it compromise?",
        "Plot each stratum's observed log-odds against its value of the feature.",
    ],
)
def two_strata_fit(rng, size):
    totals = rng.integers(4, 5 + 3 * size, 2)
    return rng.choice(np.arange(-2, 5), 2, replace=False), rng.integers(1, totals), totals


@two_strata_fit.reference
def _(x, positives, totals):
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)
    model.fit(np.tile(x, 2)[:, None], [1, 1, 0, 0], np.r_[positives, totals - positives])
    return model.intercept_[0], model.coef_[0, 0]


def line_through(x, y):
    slope = (y[1] - y[0]) / (x[1] - x[0])
    return y[0] - slope * x[0], slope


@two_strata_fit.mistake(
    "This line passes through the two shares. The logistic model is straight in the log-odds."
)
def _(x, positives, totals):
    return line_through(x, positives / totals)


@two_strata_fit.mistake(
    "You took the logarithm of the shares. Odds compare the positives with the negatives."
)
def _(x, positives, totals):
    return line_through(x, np.log(positives / totals))


@two_strata_fit.mistake("You treated the two values as 0 and 1. Use the values in `x`.")
def _(x, positives, totals):
    return line_through([0, 1], logit(positives / totals))


@two_strata_fit.mistake(
    "The slope is right, but the intercept is the log-odds at zero, not in the first stratum."
)
def _(x, positives, totals):
    log_odds = logit(positives / totals)
    return log_odds[0], line_through(x, log_odds)[1]
