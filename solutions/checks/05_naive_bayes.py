"""Checks for set 05: naive Bayes."""

import numpy as np
from scipy import stats
from scipy.special import expit, logit, softmax
from sklearn.naive_bayes import GaussianNB

from mlcourse import datasets
from mlcourse.grading import Choice, question

HEIGHTS = datasets.load_heights()
PRIORS = [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8]  # never a half, which would hide a forgotten prior


def shares(rng, size, shape):
    grain = 10 if size < 4 else 100
    return rng.integers(1, grain, shape) / grain


@question(
    hints=[
        "In the lesson, how did we get the expected numbers of women and of men at 66 inches?",
        "Weight each density by its prior. Then scale the results so that they add up to 1.",
    ]
)
def class_posteriors(rng, size):
    classes = 3 + size // 4
    priors = (1 + rng.multinomial(10 - classes, np.full(classes, 1 / classes))) / 10
    # A density is not a probability: it can pass 1, and far out in the tails it is tiny.
    return priors, shares(rng, size, classes) * {5: 16, 6: 16, 8: 1e-12}.get(size, 1)


@class_posteriors.reference
def _(priors, densities):
    return softmax(np.log(priors) + np.log(densities))


@class_posteriors.mistake("These are the theorem's numerators. Divide them by their sum.")
def _(priors, densities):
    return priors * densities


@class_posteriors.mistake("You left out the priors, as if every class were equally common.")
def _(priors, densities):
    return densities / densities.sum()


@class_posteriors.mistake(
    "The denominator needs the priors too: it adds up prior times density over the classes."
)
def _(priors, densities):
    return priors * densities / densities.sum()


@question(
    hints=[
        "If three spam emails in ten contain a word, what is the chance that a spam email lacks it?",
        "For each class, find the probability of exactly this pattern of present and absent words.",
        "Those two probabilities take the place of the two densities in Bayes' theorem.",
    ]
)
def spam_posterior(rng, size):
    present = rng.permutation(np.r_[True, False, rng.random(size // 2) < 0.5])
    return present, *shares(rng, size, (2, len(present))), rng.choice(PRIORS)


@spam_posterior.reference
def _(present, in_spam, in_other, prior):
    spam, other = stats.bernoulli.logpmf(present.astype(int), [in_spam, in_other]).sum(axis=1)
    return expit(logit(prior) + spam - other)


def factors(present, in_class):
    return np.where(present, in_class, 1 - in_class)


def bayes(spam, other, prior):
    return prior * spam / (prior * spam + (1 - prior) * other)


@spam_posterior.mistake("You used only the words that are present. A missing word is evidence too.")
def _(present, in_spam, in_other, prior):
    return bayes(in_spam[present].prod(), in_other[present].prod(), prior)


@spam_posterior.mistake("You added the words' probabilities. Independent probabilities multiply.")
def _(present, in_spam, in_other, prior):
    return bayes(factors(present, in_spam).sum(), factors(present, in_other).sum(), prior)


@spam_posterior.mistake("You left out the prior, as if half of all emails were spam.")
def _(present, in_spam, in_other, prior):
    return bayes(factors(present, in_spam).prod(), factors(present, in_other).prod(), 0.5)


@spam_posterior.mistake(
    "This is only the theorem's numerator. Divide by its sum with the other class's."
)
def _(present, in_spam, in_other, prior):
    return prior * factors(present, in_spam).prod()


naive_assumption = Choice(
    hints=[
        "The assumption is about how the features relate to each other. In which group of animals?",
        "Could two features go together overall, merely because one class is bigger in both?",
    ],
    reasons={
        "a": "Here weight tells you about the tail even when you know the class.",
        "b": "That happens even when the assumption holds, since horses have more of both.",
        "c": "Each class gets its own standard deviation for each feature, so this is allowed.",
        "d": "The prior takes care of that. It says nothing about how the features are related.",
    },
)


@question(
    points=2,
    hints=[
        "Start from the lesson's formula for the log-odds, with both standard deviations equal.",
        "The intercept is the value of that formula at a height of zero.",
    ],
)
def pooled_bayes_line(rng, size):
    counts = (1 + 3 * size, 1 + size) if size % 3 == 0 else (1 + size, 1 + 3 * size)
    while True:
        women = HEIGHTS[HEIGHTS["sex"] == "Female"].sample(counts[0], random_state=rng)
        men = HEIGHTS[HEIGHTS["sex"] == "Male"].sample(counts[1], random_state=rng)
        if men["height"].round().nunique() > 1:  # so that the pooled variance is not zero
            rows = HEIGHTS.loc[rng.permutation([*women.index, *men.index])]
            height, sex = rows["height"].round().to_numpy(), rows["sex"].to_numpy(str)
            if size == 5:  # the women are the taller class
                height = height + 10 * (sex == "Female")
            return height, sex


@pooled_bayes_line.reference
def _(height, sex):
    women, men = height[sex == "Female"], height[sex == "Male"]
    fit = stats.linregress(sex == "Female", height)
    residuals = height - fit.intercept - fit.slope * (sex == "Female")
    at_0, at_1 = np.log(len(women) / len(men)) + np.subtract(
        *(stats.norm.logpdf([0, 1], rows.mean(), residuals.std(ddof=2)) for rows in (women, men))
    )
    return at_0, at_1 - at_0


def line(height, sex, variance=None, prior=None, ddof=2):
    women, men = height[sex == "Female"], height[sex == "Male"]
    within = np.r_[women - women.mean(), men - men.mean()].var(ddof=ddof)
    slope = (women.mean() - men.mean()) / (variance or within)
    return logit(prior or len(women) / len(height)) - slope * (women.mean() + men.mean()) / 2, slope


@pooled_bayes_line.mistake("The slope is right, but the intercept lacks the prior's log-odds.")
def _(height, sex):
    return line(height, sex, prior=0.5)


@pooled_bayes_line.mistake(
    "You used the variance of all the heights, which includes the gap between the classes. "
    "Measure each student from the mean of their own class."
)
def _(height, sex):
    return line(height, sex, variance=height.var(ddof=1))


@pooled_bayes_line.mistake(
    "You divided the sum of squares by n. Two means were estimated: use n - 2."
)
def _(height, sex):
    return line(height, sex, ddof=0)


@pooled_bayes_line.mistake("These are the log-odds of Male. Female is class 1, so both signs flip.")
def _(height, sex):
    return -np.array(line(height, sex))


@pooled_bayes_line.mistake(
    "You took the rarer class's share as the prior. Women can be the majority."
)
def _(height, sex):
    return line(height, sex, prior=min(np.mean(sex == "Female"), np.mean(sex == "Male")))


@question(
    hints=[
        "On which scale does Bayes' theorem become a sum of two parts?",
        "One part comes from the prior, and the other from the case. Which of them has changed?",
    ]
)
def shift_prior(rng, size):
    return shares(rng, size, 1 + size), *rng.choice(PRIORS, 2, replace=False)


@shift_prior.reference
def _(p, old_prior, new_prior):
    # Each class's posterior over its prior is in proportion to its density.
    return bayes(p / old_prior, (1 - p) / (1 - old_prior), new_prior)


@shift_prior.mistake(
    "You rescaled only the positive class, so a result can pass 1. The negatives' share changes too."
)
def _(p, old_prior, new_prior):
    return p * new_prior / old_prior


@shift_prior.mistake("You brought in the new prior without taking out the old one.")
def _(p, old_prior, new_prior):
    return expit(logit(p) + logit(new_prior))


@shift_prior.mistake("You shifted the probabilities. It is the log-odds that shift by a constant.")
def _(p, old_prior, new_prior):
    return p + new_prior - old_prior


@shift_prior.mistake(
    "You multiplied the odds by the ratio of the priors. Use the ratio of the priors' odds."
)
def _(p, old_prior, new_prior):
    return expit(logit(p) + np.log(new_prior / old_prior))


same_mean_bolts = Choice(
    hints=[
        "Sketch two bells with the same centre and the same area, one narrow and one wide.",
        "With equal priors, the prediction is the class whose bell is higher.",
    ],
    reasons={
        "a": "The densities still differ, and the theorem compares densities, not means.",
        "b": "Near the mean the narrow bell is the higher, so those go to the new machine.",
        "c": "Both bells are symmetric about the same mean, so short and long are treated alike.",
        "d": "The wider bell is the higher in both tails, so there are two cutoffs.",
    },
)


@question(
    points=2,
    hints=[
        "The log-odds are the prior's log-odds plus the logarithm of a ratio of two products.",
        "The logarithm of a product is a sum. Can you avoid ever forming the product?",
        "`norm.logpdf` takes the same arguments as `norm.pdf`, and works on whole arrays.",
    ],
)
def many_feature_log_odds(rng, size):
    features = 1 + size if size < 9 else 300
    centre, spread = rng.integers(60, 200, features), rng.integers(20, 40, features)
    means = centre + rng.integers(-9, 10, (2, features))
    sds = spread + rng.integers(-3, 4, (2, features))
    if size == 10:  # the evidence is so strong that neither the odds nor a probability can hold it
        means[0] += 7 * spread
    return centre + rng.integers(-40, 41, features), means, sds, rng.choice(PRIORS)


@many_feature_log_odds.reference
def _(x, means, sds, prior):
    # Two rows, one standard deviation either side of a mean, have just that mean and spread.
    model = GaussianNB(priors=[1 - prior, prior], var_smoothing=0)
    model.fit(np.vstack([means - sds, means + sds]), [0, 1, 0, 1])
    log_0, log_1 = model.predict_joint_log_proba([x])[0]
    return log_1 - log_0


@many_feature_log_odds.mistake(
    "The formula is right, but a product of hundreds of densities rounds to zero. "
    "Take logarithms before you combine the features."
)
def _(x, means, sds, prior):
    f_0, f_1 = stats.norm.pdf(x, means, sds).prod(axis=1)
    return np.log(prior * f_1 / ((1 - prior) * f_0))


def evidence(x, means, sds):
    log_0, log_1 = stats.norm.logpdf(x, means, sds).sum(axis=1)
    return log_1 - log_0


@many_feature_log_odds.mistake(
    "This is the evidence of the features alone. Add the prior's log-odds."
)
def _(x, means, sds, prior):
    return evidence(x, means, sds)


@many_feature_log_odds.mistake(
    "You counted the prior once for every feature. It comes in only once."
)
def _(x, means, sds, prior):
    return len(x) * logit(prior) + evidence(x, means, sds)


@many_feature_log_odds.mistake(
    "You left out the factor 1 / s of each density. A wider bell is also a lower one."
)
def _(x, means, sds, prior):
    return logit(prior) + evidence(x, means, sds) + np.log(sds[1] / sds[0]).sum()


@many_feature_log_odds.mistake(
    "You formed the odds or the probability first, and strong evidence takes those beyond what "
    "the computer can hold. Stay with logarithms throughout."
)
def _(x, means, sds, prior):
    return np.log(np.exp(logit(prior) + evidence(x, means, sds)))
