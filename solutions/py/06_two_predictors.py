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
# # Solutions 06 · Two predictors
#
# These go with [lesson 06](../notebooks/06_two_predictors.ipynb).

# %% tags=["setup"]
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"] given=[28]
# ## 1. Warm-up: a feature of your own
#
# The foot of a 2 runs right across the image, so let's try a feature that takes in all of it. Write
# `lower_half_share(image)`. The argument is a square NumPy array of grey levels, with row 0 at the top
# and an even number of rows, not necessarily 28. A pixel is dark if its grey level is above 200, and at
# least one is. Return the share of the dark pixels that lie in the lower half, from 0 to 1.

# %% tags=["stub"]
def lower_half_share(image):
    """Return the share of the image's dark pixels that lie in its lower half."""
    dark = image > 200
    return dark[len(image) // 2 :].sum() / dark.sum()


# %% tags=["check"]
check(lower_half_share)

# %% [markdown]
# The first index of an image picks rows, so one slice takes the lower half. Dividing by the number of
# dark pixels makes the feature say *where* the ink is. Dividing by the size of the image would mix in *how
# much* ink there is, which has more to do with the pen than with the digit.

# %% [markdown] tags=["prompt"]
# ## 2. Twice the weights
#
# You fit a logistic regression to two features, and then double all three of $\beta_0$, $\beta_1$ and
# $\beta_2$. The cutoff stays at 0.5. What happens to the probability map?
#
# - **a.** The boundary becomes twice as steep, and the colours fade as before.
# - **b.** The boundary moves to a parallel line, and the colours move with it.
# - **c.** The boundary stays put, and the colours deepen faster on each side.
# - **d.** The boundary stays put, and so does the colour of every other point.

# %% tags=["stub"]
doubled_weights = "c"

# %% tags=["check"]
check("doubled_weights")


# %% [markdown]
# Doubling the weights doubles $z$ everywhere. A zero stays zero and no sign changes, so the boundary,
# the predictions and the accuracy are all the same. But every other score is now further from zero, and
# its probability further from a half. Two models can make identical calls and differ greatly in confidence.

# %% [markdown] tags=["prompt"]
# ## 3. The boundary for any cutoff
#
# Suppose that we call a 7 only when $\hat{p}$ is above some other cutoff. Write
# `boundary_for_cutoff(beta, cutoff)`. The NumPy array `beta` holds $\beta_0$, $\beta_1$ and $\beta_2$ of a
# logistic regression, with $\beta_2 \ne 0$, and `cutoff` lies strictly between 0 and 1. The points where
# $\hat{p}$ equals the cutoff form a line $x_2 = a + b x_1$. Return the pair $(a, b)$.

# %% tags=["stub"]
def boundary_for_cutoff(beta, cutoff):
    """Return (intercept, slope) of the line on which the probability equals the cutoff."""
    log_odds = np.log(cutoff / (1 - cutoff))
    return (log_odds - beta[0]) / beta[2], -beta[1] / beta[2]


# %% tags=["check"]
check(boundary_for_cutoff)

# %% [markdown]
# The probability equals the cutoff where $z$ equals the cutoff's log-odds, so put those in place of the
# lesson's zero and solve for $x_2$. The cutoff appears only in the intercept. Here is the lesson's model:

# %%
sample = datasets.load_twos_and_sevens()
train, test = sample[sample["split"] == "train"], sample[sample["split"] == "test"]
straight = LogisticRegression(C=np.inf).fit(train[["x1", "x2"]], train["label"])
for cutoff in (0.2, 0.5, 0.8):
    a, b = boundary_for_cutoff(np.append(straight.intercept_, straight.coef_), cutoff)
    print(f"cutoff {cutoff}: intercept {a:.1f}, slope {b:.1f}")


# %% [markdown]
# Changing the cutoff slides the line across the map. It can neither turn it nor bend it.

# %% [markdown] tags=["prompt"]
# ## 4. A map with four squares
#
# Write `sevens_in_blocks(table, cut1, cut2)`. The DataFrame `table` holds some of the lesson's digits, in
# the columns `x1`, `x2` and `label` (the number 2 or 7). Call `x1` *high* if it is at least `cut1`, and `x2`
# high if it is at least `cut2`; otherwise they are low. That cuts the plane into four blocks.
#
# Return a 2 × 2 array of the share of 7s among the digits in each block. Row 0 is low `x1` and row 1 is
# high `x1`; column 0 is low `x2` and column 1 is high `x2`. A block with no digits gets `np.nan`.

# %% tags=["stub"]
def sevens_in_blocks(table, cut1, cut2):
    """Return the share of 7s in each block: rows are x1 low and high, columns x2 low and high."""
    high1, high2 = table["x1"] >= cut1, table["x2"] >= cut2
    shares = np.full((2, 2), np.nan)
    for row in (0, 1):
        for column in (0, 1):
            inside = table["label"][(high1 == row) & (high2 == column)]
            if len(inside) > 0:
                shares[row, column] = np.mean(inside == 7)
    return shares


# %% tags=["check"]
check(sevens_in_blocks)

# %% [markdown]
# A conditional probability is a share *within* a group, so each block is divided by its own count. An
# empty block tells us nothing, which is not the same as a probability of zero. On the training set:

# %%
sevens_in_blocks(train, 0.18, 0.3).round(2)

# %% [markdown]
# Four blocks are enough to show that $x_1$ matters most, but far too few to trace a curve. Finer blocks
# would hold fewer digits each, and that is why the lesson needed the whole population and a blur.

# %% [markdown] tags=["prompt"]
# ## 5. Raising the ceiling
#
# With $x_1$ and $x_2$, even the Bayes classifier gets about one digit in six wrong. Which of these changes
# could lower the error rate of the *best possible* rule?
#
# - **a.** Adding a third feature, the share of dark pixels at the lower left.
# - **b.** Adding a third feature, the product of the two that we already have.
# - **c.** Collecting a hundred times as many training images of 2s and 7s.
# - **d.** Changing to a method whose decision boundary can take any shape.

# %% tags=["stub"]
raising_the_ceiling = "a"

# %% tags=["check"]
check("raising_the_ceiling")


# %% [markdown]
# The ceiling exists because some 2s and 7s land on the same point. Only new information from the image
# can pull them apart. The other three changes may help a model to get *closer* to the ceiling, as a feature
# made from the old ones does in the next question.

# %% [markdown] tags=["prompt"]
# ## 6. Bending the line
#
# Logistic regression is straight in the features that it is given, so give it a bent one. Write
# `curved_probabilities(table, points)`. The DataFrame `table` has the columns `x1`, `x2` and `label` (2 or
# 7). Fit a logistic regression to all its rows, with no penalty, on three features: $x_1$, $x_2$ and $x_2^2$.
# The NumPy array `points` has a row for each new digit, holding its $x_1$ and $x_2$. Return a one-dimensional
# array of their estimated probabilities of being a 7.
#
# Pass `solver="newton-cholesky"` to `LogisticRegression`. That picks a more exact way to search for the
# weights; the default can stop short when two features are as alike as $x_2$ and its square.

# %% tags=["stub"]
def curved_probabilities(table, points):
    """Return each point's probability of a 7, from a logistic fit on x1, x2 and x2 squared."""

    def with_square(X):
        return np.column_stack([X, X[:, 1] ** 2])

    model = LogisticRegression(C=np.inf, solver="newton-cholesky")
    model.fit(with_square(table[["x1", "x2"]].to_numpy()), table["label"])
    return model.predict_proba(with_square(points))[:, 1]


# %% tags=["check"]
check(curved_probabilities)

# %% [markdown]
# One inner function builds the features, so the training rows and the new points are treated alike. The
# boundary is still $z = 0$, but solving that for $x_1$ now gives a quadratic in $x_2$. It is a parabola on its
# side, which is much the shape of the true boundary.

# %%
p_curved = curved_probabilities(train, test[["x1", "x2"]].to_numpy())
print(f"straight {straight.score(test[['x1', 'x2']], test['label']):.3f}")
print(f"curved {np.mean((p_curved > 0.5) == (test['label'] == 7)):.3f}")


# %% [markdown]
# One more weight lifts the test accuracy from 0.774 to 0.836. But we knew which square to add only because
# we had seen the true map. The coming lessons find the bend without being told.

# %% [markdown] tags=["prompt"]
# ## 7. To think about: the price of a wrong boundary
#
# Imagine that we know the truth about every square of a map. Three NumPy arrays of the same two-dimensional
# shape describe the squares: `counts` is the number of images in each (not all zero), `p` is the true
# probability of a 7 there, and `calls_seven` is `True` where our classifier answers 7 and `False` where it
# answers 2.
#
# Write `accuracy_given_up(counts, p, calls_seven)`. An image is picked at random from all those counted.
# Return the chance that the Bayes classifier gets it right, minus the chance that our classifier does.

# %% tags=["stub"]
def accuracy_given_up(counts, p, calls_seven):
    """Return the Bayes classifier's expected accuracy minus that of our classifier."""
    ours = np.where(calls_seven, p, 1 - p)
    best = np.maximum(p, 1 - p)
    return np.sum(counts * (best - ours)) / np.sum(counts)


# %% tags=["check"]
check(accuracy_given_up)

# %% [markdown]
# In one square, answering 7 is right with probability $p$, and answering 2 with probability $1 - p$. Where we
# agree with the Bayes classifier we lose nothing. Where we do not, we lose the difference, $|2p - 1|$, on each
# image there. So a wrong call is cheap near the true boundary, where $p$ is close to a half, and cheap wherever
# images are rare. That is how the lesson's straight line can look so wrong on the map and still be right on
# most digits.

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
