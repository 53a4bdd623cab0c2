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
# # Solutions 18 · Comparing classifiers
#
# These go with [lesson 18](../notebooks/18_comparing_classifiers.ipynb).

# %% tags=["setup"]
import numpy as np
import pandas as pd
from scipy import stats

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"]
# ## 1. Warm-up: is that a good Brier score?
#
# A Brier score means little until you know the baseline's. The **skill** of some probabilities is the
# share of the baseline's Brier score that they remove: 1 if they are perfect, 0 if they only match
# the baseline, and negative if they do worse. Write `brier_skill(p, y)`. The NumPy array `p` holds
# probabilities of class 1, and `y` the outcomes, 0 or 1, with both present. The baseline gives every
# row the same probability: the share of 1s in this `y`. Return the skill.

# %% tags=["stub"]
def brier_skill(p, y):
    """Return the share of the baseline's Brier score that these probabilities remove."""
    model = np.mean((p - y) ** 2)
    baseline = np.mean((y.mean() - y) ** 2)
    return 1 - model / baseline


# %% tags=["check"]
check(brier_skill)


# %% [markdown]
# If a share $\pi$ of the rows are 1s, the baseline's Brier score works out as $\pi(1 - \pi)$. So when
# one class is rare, even a useless model has a tiny Brier score, just as it has a high accuracy.
# Dividing by the baseline's allows for that. You may have met this formula in regression, as $R^2$.

# %% [markdown] tags=["prompt"]
# ## 2. How leaky are these folds?
#
# In the cancer data some values of `sample_id` occur on more than one row. Call a row *exposed* if,
# when its fold is held out, a row with the same `sample_id` is among the training rows. Write
# `exposed_share(biopsies)`. The DataFrame has the columns `sample_id`, `malignant` and `fold`, the
# last being the number of the fold in which the row is held out. Return the share of all the rows
# that are exposed, from 0 to 1.

# %% tags=["stub"]
def exposed_share(biopsies):
    """Return the share of rows whose sample_id also occurs in another fold."""
    folds_reached = biopsies.groupby("sample_id")["fold"].transform("nunique")
    return np.mean(folds_reached > 1)


# %% tags=["check"]
check(exposed_share)

# %% [markdown]
# A group that reaches two folds exposes *all* its rows, since each has a relative somewhere else. A
# group within one fold exposes none, however large it is. Let's deal the real rows into five folds at
# random, and then deal whole groups.

# %%
biopsies = datasets.load_breast_cancer()
rng = np.random.default_rng(0)
group = biopsies.groupby("sample_id").ngroup()
by_row = rng.permutation(len(biopsies)) % 5
by_group = rng.permutation(group.nunique())[group] % 5
print(f"dealt by row:   {exposed_share(biopsies.assign(fold=by_row)):.3f}")
print(f"dealt by group: {exposed_share(biopsies.assign(fold=by_group)):.3f}")

# %% [markdown] tags=["prompt"] given=[200, 300]
# ## 3. Certainty for free?
#
# Two methods are close on a table of 300 rows. To settle the matter you repeat five-fold
# cross-validation with 200 different shuffles. That gives 1,000 differences, with a standard deviation
# $s$, and their mean is many times $s / \sqrt{1000}$. What have you learnt?
#
# - **a.** That the leader is better on new data, since 1,000 differences are a large sample.
# - **b.** That the leader is better on new data, provided that both methods had the same folds.
# - **c.** That the lead is not the luck of one shuffle, though it may be the luck of these rows.
# - **d.** Nothing more than one shuffle told you, since every shuffle uses the same rows.

# %% tags=["stub"]
endless_shuffles = "c"

# %% tags=["check"]
check("endless_shuffles")


# %% [markdown]
# A cross-validated score has two kinds of luck in it: how the rows were dealt, and which rows you
# happened to collect. Repeating averages the first away and leaves the second untouched. The usual
# standard error shrinks to zero as if both had gone. The next question uses one that does not.

# %% [markdown] tags=["prompt"]
# ## 4. A test for repeated splits
#
# Two methods were scored on the same $F$ random splits, each with `n_train` training rows and
# `n_test` held-out rows. Nadeau and Bengio's standard error for the mean of their $F$ differences is
#
# $$s \sqrt{\frac{1}{F} + \frac{n_\text{test}}{n_\text{train}}},$$
#
# where $s$ is the standard deviation of the differences, with `ddof=1` (it is never zero here). Write
# `corrected_p_value(first, second, n_train, n_test)`, where `first` and `second` are NumPy arrays of
# the methods' scores, split by split. Divide the mean difference by this standard error, and return
# the two-sided p-value from Student's distribution with $F - 1$ degrees of freedom.
# `stats.t.sf(t, df)` is the probability that such a variable exceeds `t`.

# %% tags=["stub"]
def corrected_p_value(first, second, n_train, n_test):
    """Return the two-sided p-value for the difference between two methods' mean scores."""
    gaps = first - second
    F = len(gaps)
    error = gaps.std(ddof=1) * np.sqrt(1 / F + n_test / n_train)
    return 2 * stats.t.sf(abs(gaps.mean()) / error, F - 1)


# %% tags=["check"]
check(corrected_p_value)

# %% [markdown]
# Subtracting split by split removes whatever makes a split hard for both methods. The second term
# under the root does not depend on $F$, so it sets a floor that no amount of splitting can get below.
# Here is a lead that wobbles from split to split, measured more and more often.

# %%
for F in (10, 100, 1000):
    lead = np.resize([0.03, -0.01], F)
    usual = stats.ttest_1samp(lead, 0).pvalue
    corrected = corrected_p_value(0.9 + lead, np.full(F, 0.9), 240, 60)
    print(f"{F:4} splits: usual p = {usual:.3f}, corrected p = {corrected:.3f}")


# %% [markdown] tags=["prompt"]
# ## 5. A better bargain than Bonferroni's
#
# With $m$ comparisons, Bonferroni's correction holds every p-value to `level` $/\,m$. **Holm's method**
# gives the same protection and asks less. Take the p-values from the smallest up. The first must be
# below `level` $/\,m$, the second below `level` $/\,(m - 1)$, and so on. As soon as one fails, it and all
# the larger ones fail.
#
# Write `holm_survivors(p_values, level)`, for a NumPy array of different p-values, none exactly on a
# limit. Return an array of booleans in the *original* order, `True` for each comparison that passes.

# %% tags=["stub"]
def holm_survivors(p_values, level):
    """Return, for each p-value, whether it passes Holm's method."""
    m = len(p_values)
    passes = np.zeros(m, dtype=bool)
    for already_passed, position in enumerate(np.argsort(p_values)):
        if p_values[position] >= level / (m - already_passed):
            break
        passes[position] = True
    return passes


# %% tags=["check"]
check(holm_survivors)

# %% [markdown]
# Bonferroni's correction prepares for the worst case, in which all $m$ differences are really zero.
# Once we accept one as real, at most $m - 1$ can be zero, and the risk need only be shared among those.
# That argument rests on the earlier steps having passed, which is why we must stop at the first failure.
# Whatever passes Bonferroni's correction passes Holm's too.

# %% [markdown] tags=["prompt"] given=[0.5]
# ## 6. Mending the probabilities
#
# A spam filter is overconfident. You pass each of its probabilities through one strictly increasing
# curve, which pulls the extreme ones towards the share of spam. On a given test set, which of these is
# certain to stay the same?
#
# - **a.** The area under its ROC curve.
# - **b.** Its accuracy with a cutoff of 0.5.
# - **c.** The Brier score of its probabilities.
# - **d.** Its cost with a cutoff of 0.9.

# %% tags=["stub"]
after_recalibration = "a"

# %% tags=["check"]
check("after_recalibration")


# %% [markdown]
# The curve changes the numbers and keeps their order, and the ROC curve depends on the order alone.
# Ranking the emails and pricing the risk are separate skills. A model that ranks well and is badly
# calibrated can be repaired afterwards. One that ranks badly cannot be repaired in this way.

# %% [markdown] tags=["prompt"]
# ## 7. To think about: the best repair
#
# `CalibratedClassifierCV` turned scores into probabilities with a logistic curve. Suppose that we allow
# *any* curve that never goes down. Write `rising_probabilities(scores, y)`, for a NumPy array of scores,
# all different and in no particular order, and an array of outcomes, 0 or 1. Give each row a probability,
# so that a higher score never gets a lower probability, and the Brier score on these rows is as small
# as it can be. Return the probabilities as an array, in the original order.
#
# For example, if the outcomes in order of score are 0, 1, 0, 1, the best probabilities are 0, ½, ½, 1.
# Try 1, 1, 0 and then 1, 0, 1, 0, 0 on paper. No optimiser is needed.

# %% tags=["stub"]
def rising_probabilities(scores, y):
    """Return the probabilities with the least Brier score that never fall as the score rises."""
    order = np.argsort(scores)
    blocks = []  # runs of neighbouring outcomes that share one probability, their mean
    for outcome in y[order]:
        blocks.append([outcome])
        while len(blocks) > 1 and np.mean(blocks[-2]) > np.mean(blocks[-1]):
            last = blocks.pop()
            blocks[-1].extend(last)
    p = np.empty(len(y))
    p[order] = [np.mean(block) for block in blocks for _ in block]
    return p


# %% tags=["check"]
check(rising_probabilities)

# %% [markdown]
# Left alone, each row would take its own outcome as its probability. Where a block would sit higher
# than the next, the nearest that they can come to their wishes is to share a value, and the best shared
# value is the mean of all their outcomes. Merging lowers the earlier block, so it may now clash with the
# one before, and we must look back again. This is **isotonic regression**, which
# `CalibratedClassifierCV(method="isotonic")` uses.
#
# On these rows the result is perfectly calibrated, since each probability *is* its block's share of 1s.
# That is a training score, and so flexible a curve overfits easily. Even labels drawn by a coin seem to
# show some skill:

# %%
noise, coin = rng.normal(size=30), rng.integers(0, 2, 30)
print(f"skill on the rows that were fitted: {brier_skill(rising_probabilities(noise, coin), coin):.2f}")

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
