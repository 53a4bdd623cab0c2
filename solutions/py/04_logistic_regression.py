# ---
# jupyter:
#   jupytext:
#     formats: ipynb,py//py:percent
#     notebook_metadata_filter: -jupytext.text_representation.jupytext_version
#     text_representation:
#       extension: .py
#       format_name: percent
#       format_version: '1.3'
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown] tags=["prompt"]
# # Solutions 04 · Logistic regression
#
# These go with [lesson 04](../notebooks/04_logistic_regression.ipynb).

# %% tags=["setup"]
import numpy as np
import pandas as pd
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"]
# ## 1. Warm-up: twice the odds
#
# A headline says that some habit "doubles the odds" of an illness. What does that do to the
# probability? Write `multiply_odds(p, factor)`, for a probability `p` strictly between 0 and 1 and a
# number `factor` above zero. Return the probability whose odds are `factor` times the odds of `p`.

# %% tags=["stub"]
def multiply_odds(p, factor):
    """Return the probability after the odds of p are multiplied by factor."""
    odds = factor * p / (1 - p)
    return odds / (1 + odds)


# %% tags=["check"]
check(multiply_odds)

# %% [markdown]
# Go to odds, multiply, and come back: odds of 3 to 1 are three chances in four. Doubling the odds
# nearly doubles a small probability, but a large one has no room to double.

# %%
for p in (0.01, 0.5, 0.9):
    print(f"{p} becomes {multiply_odds(p, 2):.3f}")


# %% [markdown] tags=["prompt"]
# ## 2. From a probability back to a height
#
# With one feature, a cutoff on the probability is a cutoff on the feature. Write
# `feature_at_probability(beta_0, beta_1, p)` to return the $x$ at which the logistic model with this
# intercept and slope gives the probability `p`. The slope is never zero, and `p` is strictly between 0
# and 1.

# %% tags=["stub"]
def feature_at_probability(beta_0, beta_1, p):
    """Return the x at which the logistic curve has probability p."""
    return (logit(p) - beta_0) / beta_1


# %% tags=["check"]
check(feature_at_probability)

# %% [markdown]
# The model is a straight line on the log-odds scale, so we take `p` to that scale and solve there. The
# logit of a half is zero, which gives the lesson's height of even odds. Here are the heights that the
# lesson's two probability cutoffs stand for:

# %%
for p in (0.5, 0.227):
    print(f"probability {p}: about {feature_at_probability(21.20, -0.333, p):.0f} inches")

# %% [markdown] tags=["prompt"]
# ## 3. Reading a slope
#
# A logistic regression of passing an exam on hours of study has a slope of 0.7, and $e^{0.7}$ is about 2.
# According to the model, what goes with one more hour of study?
#
# - **a.** The probability of passing is about doubled.
# - **b.** The probability of passing is higher by 0.7.
# - **c.** The odds of passing are about doubled.
# - **d.** The log-odds of passing are about doubled.

# %% tags=["stub"]
study_slope = "c"

# %% tags=["check"]
check("study_slope")


# %% [markdown]
# The slope is *added* to the log-odds, and adding to a logarithm multiplies the thing itself. The effect
# on the odds is the same for every student. The effect on the probability is not: it is largest near a
# half, where the curve is steepest.

# %% [markdown] tags=["prompt"]
# ## 4. The cheapest answer
#
# The lesson found the best cutoff for two classes with unequal costs. With more classes there is no
# single cutoff, but the reasoning still works. Write `cheapest_classes(probabilities, costs)`, for two
# NumPy arrays. The classes are numbered from 0. `probabilities` has a row for each case and a column for
# each class, as from `predict_proba`. `costs[j, k]` is the cost of predicting class `j` when the actual
# class is `k`. Return an array that gives, for each case, the number of the class whose prediction costs
# least on average. There are no ties.

# %% tags=["stub"]
def cheapest_classes(probabilities, costs):
    """Return, for each row of probabilities, the class with the lowest expected cost."""
    expected = [(probabilities * row).sum(axis=1) for row in costs]
    return np.argmin(expected, axis=0)


# %% tags=["check"]
check(cheapest_classes)

# %% [markdown]
# Each row of `costs` is one possible answer. Its average cost weights each outcome by how likely it is,
# and we want the *arg* min of those averages. If every mistake costs 1, the average cost is one minus the
# class's probability, and we are back at the Bayes classifier. Otherwise the best answer can even be the
# least likely class. This patient is probably well (0), and more likely ill (1) than gravely ill (2). But
# missing a grave illness costs so much that class 2 is the cheapest answer:

# %%
patient = np.array([[0.7, 0.2, 0.1]])
cheapest_classes(patient, np.array([[0, 5, 100], [1, 0, 50], [3, 2, 0]]))


# %% [markdown] tags=["prompt"]
# ## 5. Testing the probabilities
#
# Accuracy tests a model's decisions. The log-likelihood of *new* rows tests its probabilities. Write
# `held_out_log_likelihood(table)`. The DataFrame `table` has the columns `sex` (`"Female"` or
# `"Male"`), `metres` (the height) and `split`. Fit a logistic regression that predicts sex from `metres`
# to the `"train"` rows, by plain maximum likelihood. Then return the log-likelihood of the `"test"` rows,
# divided by their number. Use natural logarithms. The check allows for small differences between
# optimisers.

# %% tags=["stub"]
def held_out_log_likelihood(table):
    """Return the mean log-likelihood of the test rows, under a fit to the training rows."""
    train, test = table[table["split"] == "train"], table[table["split"] == "test"]
    model = LogisticRegression(C=np.inf, tol=1e-8)
    model.fit(train[["metres"]], train["sex"] == "Female")
    p = model.predict_proba(test[["metres"]])[:, 1]
    return np.mean(np.log(np.where(test["sex"] == "Female", p, 1 - p)))


# %% tags=["check"]
check(held_out_log_likelihood)

# %% [markdown]
# Plain maximum likelihood needs `C=np.inf`, and in metres the default penalty would flatten the curve
# badly. Each test student then contributes the logarithm of the probability given to their *actual* sex.
# Like accuracy, the result needs a baseline: the model that gives everyone the training prevalence.

# %%
heights = datasets.load_heights()
heights["metres"] = heights["height"] * 0.0254
female, in_test = heights["sex"] == "Female", heights["split"] == "test"
share = female[~in_test].mean()
print(f"model    {held_out_log_likelihood(heights):.2f}")
print(f"baseline {np.log(np.where(female[in_test], share, 1 - share)).mean():.2f}")

# %% [markdown]
# The model is nearer to zero, which is the score of perfect foresight. Its accuracy was barely above the
# baseline's, but its probabilities are clearly better.

# %% [markdown] tags=["prompt"]
# ## 6. Too easy
#
# In a small training set, every woman happens to be shorter than every man. You look for the logistic
# curve with the highest likelihood, without regularisation. What do you find?
#
# - **a.** A flat curve, since no height holds both sexes.
# - **b.** No best curve, since a steeper one always does better.
# - **c.** One best curve, with a log-likelihood of exactly zero.
# - **d.** One best curve, passing through both classes' mean heights.

# %% tags=["stub"]
separated_classes = "b"

# %% tags=["check"]
check("separated_classes")


# %% [markdown]
# Put the middle of the curve in the gap between the classes. Making it steeper moves every student's
# probability towards their actual outcome, and there is no tall woman or short man to object. So the
# hill has no summit, and an optimiser simply stops somewhere on the way up, with a model that is far too
# sure of itself. A penalty on the slope puts the summit back, which is one reason to regularise.

# %% [markdown] tags=["prompt"]
# ## 7. To think about: a fit with no optimiser
#
# Suppose that the feature takes just two values, such as two doses of a drug. Write
# `two_strata_fit(x, positives, totals)`. Each argument is a NumPy array of length two: at the value
# `x[0]` there are `totals[0]` rows, of which `positives[0]` have $y = 1$, and likewise at `x[1]`. The two
# values differ, and each stratum holds both classes. Return the pair $(\beta_0, \beta_1)$ that maximises
# the likelihood of the logistic model. A few lines of arithmetic are enough.

# %% tags=["stub"]
def two_strata_fit(x, positives, totals):
    """Return the maximum-likelihood (intercept, slope) for two strata."""
    log_odds = logit(positives / totals)
    slope = (log_odds[1] - log_odds[0]) / (x[1] - x[0])
    return log_odds[0] - slope * x[0], slope


# %% tags=["check"]
check(two_strata_fit)

# %% [markdown]
# Taken alone, a stratum's likelihood is highest when its probability equals its observed share. A line
# can pass through any two points, so the model can give both strata their wish at once, and nothing could
# do better. We draw that line through the two observed log-odds.
#
# The sizes of the strata matter only through the shares. With three strata a line must usually
# compromise. Then the larger strata pull harder, and we need the optimiser.

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
