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
# # Solutions 09 · Choosing k
#
# These go with [lesson 09](../notebooks/09_choosing_k.ipynb).

# %% tags=["setup"]
import numpy as np
import pandas as pd
from scipy.stats import binom
from sklearn.neighbors import KNeighborsClassifier

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"]
# ## 1. Warm-up: folds of different sizes
#
# The lesson took the plain mean of the folds' accuracies. Another way is to pool the folds, and ask what
# share of all the held-back rows was classified correctly. Write `pooled_accuracy(scores, sizes)` to return
# that share. The NumPy array `scores` holds each fold's accuracy, and `sizes` its number of rows.

# %% tags=["stub"]
def pooled_accuracy(scores, sizes):
    """Return the share of all the held-back rows that were classified correctly."""
    return np.sum(scores * sizes) / np.sum(sizes)


# %% tags=["check"]
check(pooled_accuracy)

# %% [markdown]
# An accuracy times a size is a number of right answers, and those can be added. Pooling gives every row the
# same weight, where the plain mean gives every fold the same weight. With folds of equal size the two agree,
# and the lesson's folds differ by one row at most.

# %% [markdown] tags=["prompt"] given=[25, 100, 101]
# ## 2. The bill for a search
#
# You run `GridSearchCV` with 20 values of $k$ and 5 folds, and leave its other settings alone. How many times
# does it fit a classifier?
#
# - **a.** 20
# - **b.** 25
# - **c.** 100
# - **d.** 101

# %% tags=["stub"]
fits_in_a_search = "d"

# %% tags=["check"]
check("fits_in_a_search")


# %% [markdown]
# Each candidate is fitted once for each fold. Those models exist only to be scored, and all are thrown away.
# The model that predicts for you is one more, fitted to the whole training set with the winning $k$.

# %% [markdown] tags=["prompt"]
# ## 3. Deal the folds
#
# You can stratify as you would deal cards. Make one pile of the rows, with the classes in sorted order and the
# rows of each class in their original order. Deal from the start of the pile to folds 0, 1, 2 and so on,
# going back to 0 after the last fold. Do not start afresh when the class changes.
#
# Write `deal_folds(labels, n_folds)`, where `labels` is a NumPy array of whole numbers, with any number of
# classes. Return an array of each row's fold, in the *original* order of the rows. For the labels 7, 2, 7, 2, 2
# and two folds, the answer is 1, 0, 0, 1, 0.

# %% tags=["stub"]
def deal_folds(labels, n_folds):
    """Return the fold of each row, dealing the rows out class by class."""
    pile = np.argsort(labels, kind="stable")
    fold = np.empty(len(labels), dtype=int)
    fold[pile] = np.arange(len(labels)) % n_folds
    return fold


# %% tags=["check"]
check(deal_folds)

# %% [markdown]
# `pile` lists the rows in the order of dealing, and a stable sort keeps equal labels in their original order.
# Assigning to `fold[pile]` sends each fold number back to its own row. Each class is spread as evenly as it
# can be, and carrying on between classes keeps the totals even too:

# %%
sample = datasets.load_twos_and_sevens()
train = sample[sample["split"] == "train"]
X_train, y_train = train[["x1", "x2"]].to_numpy(), train["label"].to_numpy()
fold = deal_folds(y_train, 5)
pd.crosstab(y_train, fold, rownames=["label"], colnames=["fold"], margins=True)


# %% [markdown] tags=["prompt"]
# ## 4. A fair prediction for every row
#
# Cross-validation makes a prediction for each training row, and it is a pity to keep only the accuracy. Write
# `held_back_probabilities(X, y, fold, k)`. The NumPy array `X` holds $x_1$ and $x_2$ for some of the lesson's
# digits, `y` their labels (2 or 7), and `fold` their folds, numbered from 0. For each row, estimate the
# probability of a 7 with `k` nearest neighbours, fitted to all the rows outside that row's fold. Return a
# one-dimensional array in the order of the rows. Every fold has both classes, and no tie in distance affects
# who votes.

# %% tags=["stub"]
def held_back_probabilities(X, y, fold, k):
    """Return each row's probability of a 7, from kNN fitted without that row's fold."""
    p_hat = np.empty(len(y))
    for number in np.unique(fold):
        held = fold == number
        model = KNeighborsClassifier(k, algorithm="kd_tree").fit(X[~held], y[~held])
        p_hat[held] = model.predict_proba(X[held])[:, 1]
    return p_hat


# %% tags=["check"]
check(held_back_probabilities)

# %% [markdown]
# Each round fills in its own rows, so the answer lines up with `y`. scikit-learn calls this
# `cross_val_predict`. With it you can choose a cutoff, draw an ROC curve or study the mistakes, and still leave
# the test set shut. Here is a confusion matrix made from the training set alone:

# %%
predicted = np.where(held_back_probabilities(X_train, y_train, fold, 21) > 0.5, 7, 2)
pd.crosstab(predicted, y_train, rownames=["predicted"], colnames=["actual"])

# %% [markdown] tags=["prompt"]
# ## 5. Spot the leak
#
# Four students each choose $k$ by cross-validation on the training set, and report the winner's test accuracy.
# Each does one more thing as well. Whose report can you expect to be too high?
#
# - **a.** One widens the grid and searches again, after seeing the cross-validation curve.
# - **b.** One first picks two features out of hundreds, by their link to the label in all rows.
# - **c.** One tries twenty ways of dealing the folds, and keeps the $k$ that wins most often.
# - **d.** One looks through the test digits that were called wrongly, and changes nothing.

# %% tags=["stub"]
spot_the_leak = "b"

# %% tags=["check"]
check("spot_the_leak")


# %% [markdown]
# Choosing features is a choice, just as choosing $k$ is. Among hundreds, some will fit the test labels by luck,
# and picking from all rows favours those. You may search the training set as hard as you like: that can make
# the cross-validated score too hopeful, but the test score stays fair.

# %% [markdown] tags=["prompt"]
# ## 6. The one-standard-error rule
#
# On a plateau the winner owes much to luck, so a common rule takes the *smoothest* model that is nearly as good.
# Write `smoothest_good_k(scores, ks)`. The NumPy array `scores` holds accuracies, with a row for each of $F$ folds
# and a column for each candidate in the increasing array `ks`.
#
# Find the candidate with the highest mean accuracy (there is no tie). Its standard error is the standard deviation
# of its scores, with `ddof=1`, divided by $\sqrt{F}$. Of all the candidates whose mean is no more than that one
# standard error below the highest, return the $k$ that gives the smoothest model.

# %% tags=["stub"]
def smoothest_good_k(scores, ks):
    """Return the smoothest k whose mean score is within one standard error of the best."""
    means = scores.mean(axis=0)
    best = means.argmax()
    error = scores[:, best].std(ddof=1) / np.sqrt(len(scores))
    return ks[means >= means[best] - error].max()


# %% tags=["check"]
check(smoothest_good_k)


# %% [markdown]
# More neighbours make a smoother model, so we want the largest $k$ that clears the bar. Such a model changes
# less from one training set to the next. The rule is a convention and not a theorem. It heads for the far end of
# the plateau, next to the cliff, so look at the curve before you accept its answer.

# %% [markdown] tags=["prompt"]
# ## 7. To think about: the best of many guessers
#
# The lesson simulated the flattery of keeping the best test score. In one simple case you can work it out exactly.
# Each of `m` classifiers guesses the labels of `n` test rows by tossing a fair coin, so every guess is right with
# probability a half, independently of all the others. You report the highest of their accuracies.
#
# Write `expected_best_accuracy(n, m)` to return the expected value of your report: its average if the whole
# experiment were repeated endlessly. Do not simulate. You may use
# `binom.cdf(t, n, 0.5)`, the chance that one classifier gets `t` rows or fewer right.

# %% tags=["stub"]
def expected_best_accuracy(n, m):
    """Return the expected highest accuracy among m independent guessers on n rows."""
    right = np.arange(n + 1)
    at_most = binom.cdf(right, n, 0.5) ** m
    exactly = np.diff(at_most, prepend=0)
    return np.sum(right * exactly) / n


# %% tags=["check"]
check(expected_best_accuracy)

# %% [markdown]
# The best classifier gets at most $t$ right only if every one of them does, and independent chances multiply.
# Subtracting neighbouring values turns "at most $t$" into "exactly $t$", and then we have an ordinary expected value.

# %%
best = {m: {n: expected_best_accuracy(n, m) for n in (50, 500, 5000)} for m in (1, 20, 1000)}
pd.DataFrame(best).rename_axis(index="test rows", columns="candidates").round(3)

# %% [markdown]
# One candidate scores an honest half. Twenty on 50 rows score 0.631, and it takes a hundred times the rows
# to cut that flattery to a tenth. The lesson also tried twenty on 50 rows and found less, because they were not
# independent: nearby values of $k$ share most of their voters, so they tend to be lucky together.

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
