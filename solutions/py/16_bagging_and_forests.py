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
# # Solutions 16 · Bagging and forests
#
# These go with [lesson 16](../notebooks/16_bagging_and_forests.ipynb).

# %% tags=["setup"]
import numpy as np

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"]
# ## 1. Warm-up: a vote among digits
#
# With more than two classes, the class with the most votes wins. Write `plurality_vote(votes)`. The NumPy
# array `votes` has a row for each tree and a column for each image, and holds the digit, 0 to 9, that the
# tree predicts. Return a one-dimensional array with the winning digit for each image. If several digits
# tie, take the smallest.

# %% tags=["stub"]
def plurality_vote(votes):
    """Return the commonest digit in each column, or the smallest of those that tie."""
    return np.array([np.bincount(column).argmax() for column in votes.T])


# %% tags=["check"]
check(plurality_vote)


# %% [markdown]
# `np.bincount` counts each digit, and `argmax` keeps the first of several equal counts. In the lesson we could
# average the votes only because they were 0 and 1. Digits are names: a vote for 1 and a vote for 7 are no
# evidence for 4.

# %% [markdown] tags=["prompt"]
# ## 2. How often is a strong feature on offer?
#
# At each split, a forest draws `m` different features from the `p` that there are, all equally likely.
# Suppose that `strong` of the `p` are so good that any of them would win. Write
# `chance_on_offer(p, m, strong)` to return the exact probability that one split's draw includes at least one
# of them. All three arguments are whole numbers, and `m` and `strong` each lie between 1 and `p`.

# %% tags=["stub"]
def chance_on_offer(p, m, strong):
    """Return the probability that m features drawn from p include a strong one."""
    all_weak = 1.0
    for drawn in range(m):
        all_weak *= max(p - strong - drawn, 0) / (p - drawn)
    return 1 - all_weak


# %% tags=["check"]
check(chance_on_offer)

# %% [markdown]
# "At least one" is easiest through its opposite: every draw is weak. Unlike the bootstrap's rows, features are
# drawn *without* replacement, so each weak draw leaves one fewer weak feature among one fewer in all. In the
# lesson, two of the 57 features opened every bagged tree:

# %%
for m in (1, 7, 19, 57):
    print(f"m = {m}: {chance_on_offer(57, m, 2):.2f}")

# %% [markdown]
# With $m = 7$, about three trees in four have to open with something else. They still get a new chance at
# every later split, which a tree given its features once and for all would not.

# %% [markdown] tags=["prompt"]
# ## 3. What to change next
#
# Your forest has 100 trees. For a certain email, each tree's prediction has variance $s^2$, and any two have
# correlation $\rho = 0.3$. Which one change would lower the variance of their average the most? In each
# case, all else stays the same.
#
# - **a.** Growing ten times as many trees.
# - **b.** Making each tree's variance a tenth smaller.
# - **c.** Lowering the correlation by a third.
# - **d.** Growing infinitely many trees.

# %% tags=["stub"]
next_improvement = "c"

# %% tags=["check"]
check("next_improvement")

# %% [markdown]
# Put each into the lesson's formula, in units of $s^2$:

# %%
for change, (trees, rho, variance) in {
    "now": (100, 0.3, 1),
    "a": (1000, 0.3, 1),
    "b": (100, 0.3, 0.9),
    "c": (100, 0.2, 1),
    "d": (np.inf, 0.3, 1),
}.items():
    print(f"{change}: {variance * (rho + (1 - rho) / trees):.3f}")


# %% [markdown]
# With 100 trees, nearly all the variance that is left is the floor, $\rho s^2$. More trees cannot touch it.
# That is why a forest accepts slightly worse trees in return for trees that are less alike.

# %% [markdown] tags=["prompt"]
# ## 4. Out of bag, with only a few trees
#
# With a hundred trees, every row is almost sure to be left out by some of them. With three, many rows are in every
# sample, and have nobody to judge them. Write `small_bag_error(votes, samples, y)`, for three NumPy arrays:
#
# - `votes[b, i]` is tree `b`'s prediction, 0 or 1, for training row `i`;
# - `samples[b]` holds the row numbers, counting from 0, of tree `b`'s bootstrap sample;
# - `y[i]` is the class of row `i`, 0 or 1.
#
# Predict 1 for a row if *more than* half of the trees that left it out vote 1, and otherwise 0. Return the share
# of wrong predictions among the rows that at least one tree left out. There is always such a row.

# %% tags=["stub"]
def small_bag_error(votes, samples, y):
    """Return the out-of-bag error, over the rows that some tree left out."""
    wrong = []
    for row, actual in enumerate(y):
        judges = ~(samples == row).any(axis=1)
        if judges.any():
            wrong.append((votes[judges, row].mean() > 0.5) != actual)
    return np.mean(wrong)


# %% tags=["check"]
check(small_bag_error)


# %% [markdown]
# A tree that trained on a row has all but memorised it, so its vote would flatter the forest. A row with no
# judges tells us nothing, and belongs in neither the top nor the bottom of the fraction. Most of the rest have only one
# or two judges each, so with very few trees this figure is close to the error of a single tree, and is too gloomy
# about their vote.

# %% [markdown] tags=["prompt"]
# ## 5. The best stump for weighted emails
#
# Each round of boosting needs a stump that suits the current weights. Write
# `least_weighted_error(x, spam, weights)`, for three NumPy arrays with an item for each of some real emails:
# one feature, the class (1 for spam, or 0), and a positive weight. The weights need not add up to 1.
#
# A stump here is "spam if `x > cutoff`, otherwise good", or the reverse, "spam if `x <= cutoff`, otherwise
# good". The cutoff may be any number, even one that puts every email on the same side. Return the least
# weighted error that any such stump achieves, as a share of the total weight.

# %% tags=["stub"]
def least_weighted_error(x, spam, weights):
    """Return the smallest share of the weight that a stump on x can get wrong."""
    errors = []
    for cutoff in np.unique(x):
        error = np.average((x > cutoff) != spam, weights=weights)
        errors += [error, 1 - error]
    return min(errors)


# %% tags=["check"]
check(least_weighted_error)

# %% [markdown]
# Nothing changes between one value of `x` and the next, so the values themselves are the only cutoffs to try. The
# reversed stump is wrong exactly where the first is right, so its error comes free, and the best error is never above
# a half. (scikit-learn's stump minimises the weighted Gini index, so it may cut elsewhere.) Watch one round of
# reweighting change which feature is the most useful:

# %%
emails = datasets.load_spam().query("split == 'train'")
spam = emails["spam"].to_numpy()
wrong = (emails["char_freq_dollar"].to_numpy() > 0.05) != spam
reweighted = np.where(wrong, (1 - wrong.mean()) / wrong.mean(), 1)
for feature in ("char_freq_dollar", "word_freq_hp"):
    x = emails[feature].to_numpy()
    before = least_weighted_error(x, spam, np.ones(len(x)))
    after = least_weighted_error(x, spam, reweighted)
    print(f"{feature}: {before:.2f} with equal weights, {after:.2f} after")

# %% [markdown]
# Once the mistakes of a stump on the dollar sign hold half of the weight, that feature has little left to offer, and
# "hp" overtakes it.

# %% [markdown] tags=["prompt"]
# ## 6. A column and its copy
#
# By accident, your table holds the forest's most important feature twice, under two names. You grow the forest
# again on this table, and compute the permutation importance of each column in turn. What should you expect?
#
# - **a.** Each copy is as important as the original was, since it holds the same information.
# - **b.** Each copy looks less important than the original did, though accuracy hardly changes.
# - **c.** The first copy keeps all of the importance, since the trees never need the second.
# - **d.** Each copy looks more important than the original did, since it is drawn twice as often.

# %% tags=["stub"]
copied_column = "b"

# %% tags=["check"]
check("copied_column")


# %% [markdown]
# The splits that used the feature are now shared between its copies. Shuffle one, and the splits on the other still
# work. So a low importance means "the model can manage without this column", and not "this says nothing about the
# outcome". To measure related features fairly, shuffle them together.

# %% [markdown] tags=["prompt"]
# ## 7. To think about: importance without luck
#
# Permutation importance varies from shuffle to shuffle. Its average over *every* possible shuffle does not. Take a
# simple model, which predicts 1 for a row if `row @ weights > 0`, and otherwise 0.
#
# Write `exact_importance(X, y, weights, j)`. The NumPy arrays `X` (a row for each case), `y` (0 or 1) and `weights`
# (one for each column) hold whole numbers, and `j` is a column number, counting from 0. Return the model's accuracy on `X`,
# minus its mean accuracy over all $n!$ orderings of column `j`. The original ordering counts as one of them, and the result
# may be negative.
#
# The check uses small tables, but look for a way that would cope with a thousand rows.

# %% tags=["stub"]
def exact_importance(X, y, weights, j):
    """Return the fall in accuracy when column j is shuffled, averaged over all shuffles."""
    accuracies = []
    for value in X[:, j]:
        changed = X.copy()
        changed[:, j] = value
        accuracies.append(np.mean((changed @ weights > 0) == y))
    return np.mean((X @ weights > 0) == y) - np.mean(accuracies)


# %% tags=["check"]
check(exact_importance)

# %% [markdown]
# Accuracy is an average over rows, and whether a row is right depends only on the value that *it* receives. Over all
# shuffles, each row receives each of the $n$ values equally often, its own included. So $n$ passes do the work of $n!$,
# and the argument holds for any model. Here is the rule "spam if there are more dollar signs than mentions of hp, each
# as a percentage", on the test emails:

# %%
test = datasets.load_spam().query("split == 'test'")
X, y = test[["char_freq_dollar", "word_freq_hp"]].to_numpy(), test["spam"].to_numpy()
for j, name in enumerate(["dollar sign", "hp"]):
    print(f"{name}: {exact_importance(X, y, np.array([1, -1]), j):.3f}")

# %% [markdown]
# The forest lost only a point or so of accuracy to either shuffle, since it had dozens of other features to fall back on.
# This rule has only these two. Importance belongs to a model, and not to a feature alone.

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
