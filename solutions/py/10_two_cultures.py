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
# # Solutions 10 · The two cultures
#
# These go with [lesson 10](../notebooks/10_two_cultures.ipynb).

# %% tags=["setup"]
import numpy as np
from scipy.special import expit

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"]
# ## 1. Warm-up: an odds ratio by counting
#
# When a feature is just yes or no, its odds ratio needs no fitting. Write
# `counted_odds_ratio(thick, malignant)`, for two NumPy arrays of booleans with an entry for each biopsy.
# Return the odds of malignancy among the thick biopsies, divided by the odds among the others. All four
# combinations of `True` and `False` occur.

# %% tags=["stub"]
def counted_odds_ratio(thick, malignant):
    """Return the odds of malignancy where thick is True, over the odds where it is False."""
    with_it, without_it = malignant[thick].mean(), malignant[~thick].mean()
    return (with_it / (1 - with_it)) / (without_it / (1 - without_it))


# %% tags=["check"]
check(counted_odds_ratio)

# %% [markdown]
# Logistic regression on this feature would give the same number as $e^{\beta_1}$: with two coefficients
# and two groups, it can match each group's share exactly. Let's call a grade of 5 or more thick.

# %%
cancer = datasets.load_breast_cancer()
thick, malignant = (cancer["thickness"] >= 5).to_numpy(), (cancer["malignant"] == 1).to_numpy()
print(f"odds ratio {counted_odds_ratio(thick, malignant):.1f}")
print(f"ratio of probabilities {malignant[thick].mean() / malignant[~thick].mean():.1f}")


# %% [markdown]
# The two are far apart, so never read an odds ratio as "so many times as likely". They are close only
# when the outcome is rare in both groups.

# %% [markdown] tags=["prompt"] given=[95]
# ## 2. Reading a paper backwards
#
# A paper reports only the ends of a 95% interval for an odds ratio, made as in the lesson with 1.96
# standard errors each way. Write `weight_from_interval(low, high)`, for two positive numbers. Return
# a pair: the estimated weight $\hat\beta$, and its standard error, both on the scale of log-odds.

# %% tags=["stub"]
def weight_from_interval(low, high):
    """Return (the weight, its standard error)."""
    bottom, top = np.log(low), np.log(high)
    return (bottom + top) / 2, (top - bottom) / (2 * 1.96)


# %% tags=["check"]
check(weight_from_interval)

# %% [markdown]
# The interval was symmetric before it was exponentiated, so take logarithms first. Its centre is then
# the weight, and its width is twice 1.96 standard errors. The lesson's rounded interval for thickness
# gives back very nearly the lesson's estimates:

# %%
weight, error = weight_from_interval(2.21, 2.94)
print(f"weight {weight:.3f}, standard error {error:.3f}")

# %% [markdown] tags=["prompt"]
# ## 3. More data for free
#
# A faulty merge puts every biopsy into your table four times. You fit the same logistic regression,
# with no penalty. What happens to the weight of thickness, and to its reported standard error?
#
# - **a.** The weight is unchanged, and so is its standard error.
# - **b.** The weight is four times as large, and its standard error doubles.
# - **c.** The weight is unchanged, and its standard error falls to a quarter.
# - **d.** The weight is unchanged, and its standard error falls to a half.

# %% tags=["stub"]
fourfold_rows = "d"

# %% tags=["check"]
check("fourfold_rows")


# %% [markdown]
# The log-likelihood is a sum over rows, so it is multiplied by four. Its peak stays put and becomes
# four times as curved, and the standard error goes as $\sqrt{1 / H}$. You know nothing new, yet the
# interval for the weight is half as wide, and no warning appears. That is why the rows must be independent.

# %% [markdown] tags=["prompt"]
# ## 4. Softmax in reverse
#
# Write `scores_behind(probabilities)`. The argument is an $n \times K$ NumPy array of positive
# numbers, in which each row sums to 1. Return the $n \times K$ array of scores whose softmax, row by
# row, gives those probabilities. Many arrays would do, so return the one in which the first class
# scores zero in every row.

# %% tags=["stub"]
def scores_behind(probabilities):
    """Return the scores that softmax turns into these probabilities, with a first column of 0."""
    return np.log(probabilities / probabilities[:, [0]])


# %% tags=["check"]
check(scores_behind)

# %% [markdown]
# Divide one softmax probability by another and the total cancels: $p_k / p_1 = e^{z_k - z_1}$. With
# $z_1 = 0$, each score is therefore the log-odds of its class *against the first class*, not against
# all the rest. That is also how to read a softmax weight: always as a comparison of two classes.

# %% [markdown] tags=["prompt"]
# ## 5. Which culture?
#
# Four teams each fit a logistic regression to the biopsies. Whose conclusion needs the model's
# formula to be (nearly) true?
#
# - **a.** "It was right more often than nearest neighbours on our test set."
# - **b.** "At any thickness, one more grade multiplies the odds by 2 to 3."
# - **c.** "Going by our test set, it should find most cancers in new biopsies."
# - **d.** "In cross-validation, a lower cutoff made its mistakes cost less."

# %% tags=["stub"]
needs_true_formula = "b"

# %% tags=["check"]
check("needs_true_formula")


# %% [markdown]
# Three teams report how a rule performs, and held-out rows can check that, whatever is inside the box.
# One makes a claim about nature. The model has a single odds ratio for all thicknesses because we
# built it so, and it would report one even if the truth were different at each grade.

# %% [markdown] tags=["prompt"]
# ## 6. When a miss is the dear mistake
#
# Write `screening_bill(biopsies, intercept, weight, miss_cost, alarm_cost)`. The DataFrame `biopsies`
# holds rows of the cancer data, numbered from 0, with the columns `thickness` and `malignant` (1 or 0).
# Take the probability of malignancy to be $\sigma(\text{intercept} + \text{weight} \times \text{thickness})$.
#
# Clearing a malignant biopsy costs `miss_cost`, flagging a benign one costs `alarm_cost`, and right
# answers are free. Flag each biopsy for which that costs less on average than clearing it (there is
# never a tie). Return a pair: the cutoff on the probability that this amounts to, and the total cost
# of the mistakes that it actually makes on these rows.

# %% tags=["stub"]
def screening_bill(biopsies, intercept, weight, miss_cost, alarm_cost):
    """Return (the cutoff that the costs call for, the total cost of its mistakes)."""
    cutoff = alarm_cost / (alarm_cost + miss_cost)
    flagged = expit(intercept + weight * biopsies["thickness"]) >= cutoff
    malignant = biopsies["malignant"] == 1
    misses, alarms = (malignant & ~flagged).sum(), (~malignant & flagged).sum()
    return cutoff, miss_cost * misses + alarm_cost * alarms


# %% tags=["check"]
check(screening_bill)

# %% [markdown]
# Clearing costs $p$ times `miss_cost` on average, and flagging costs $1 - p$ times `alarm_cost`. They
# balance at the lesson's $c / (c + 1)$, with $c$ the cost of an alarm divided by that of a miss. Now
# $c$ is below 1, so the cutoff drops below a half. With the lesson's coefficients, on all the rows:

# %%
for miss_cost in (1, 4, 19):
    cutoff, bill = screening_bill(cancer, -5.1602, 0.9355, miss_cost, 1)
    print(f"a miss costs {miss_cost}: cutoff {cutoff:.2f}, total cost {bill}")


# %% [markdown] tags=["prompt"]
# ## 7. To think about: a third choice
#
# Delivering a spam email costs `missed`, and binning a good one costs `lost`. Now the filter may
# also ask you. That costs `asking` whatever the email is, and you never get it wrong. For each email
# the filter takes whichever of the three actions is cheapest on average, given its probability $p$ of
# being spam.
#
# Write `asking_band(missed, lost, asking)`, for three positive numbers. Return a pair `(low, high)`
# such that the filter delivers when $p$ is below `low`, bins when $p$ is above `high`, and asks in
# between. If asking is never the cheapest action, `low` and `high` are the same number.

# %% tags=["stub"]
def asking_band(missed, lost, asking):
    """Return (the probability below which to deliver, the one above which to bin)."""
    cutoff = lost / (lost + missed)
    return min(asking / missed, cutoff), max(1 - asking / lost, cutoff)


# %% tags=["check"]
check(asking_band)

# %% [markdown]
# Draw the three average costs against $p$. Delivering rises from zero, binning falls to zero, and
# together their cheaper parts make a tent, with its peak at the ordinary cutoff. Asking is a level
# line. It slices off the top of the tent, or passes above it and changes nothing.

# %%
for asking in (0.25, 0.5, 1):
    low, high = asking_band(1, 9, asking)
    print(f"asking costs {asking}: deliver below {low:.3f}, bin above {high:.3f}")

# %% [markdown]
# As asking gets dearer, the band closes in on the cutoff, not on a half. The emails most worth a look
# are those where either decision would be expensive, which need not be those where the model is
# least sure.

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
