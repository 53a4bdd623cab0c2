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
# # Solutions 08 · Nearest neighbours
#
# These go with [lesson 08](../notebooks/08_nearest_neighbors.ipynb).

# %% tags=["setup"]
import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from scipy.stats import binomtest

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"]
# ## 1. Warm-up: how near is near?
#
# Write `voting_radius(X_train, point, k)`. The NumPy array `X_train` has a row for each of at least `k`
# training observations, and any number of columns. `point` is a one-dimensional array of the same features.
# Return the Euclidean distance from `point` to its `k`th nearest training row, where `k = 1` means the
# nearest. Rows at the same distance each count separately.

# %% tags=["stub"]
def voting_radius(X_train, point, k):
    """Return the distance from the point to its kth nearest training row."""
    distances = np.sqrt(np.sum((X_train - point) ** 2, axis=1))
    return np.sort(distances)[k - 1]


# %% tags=["check"]
check(voting_radius)

# %% [markdown]
# This is the smallest circle round the point that takes in all the voters. kNN fixes their number, so the
# circle must grow where training digits are scarce. Compare the crowded middle of our map with a corner:

# %%
sample = datasets.load_twos_and_sevens()
train = sample[sample["split"] == "train"]
X_train, y_train = train[["x1", "x2"]].to_numpy(), train["label"].to_numpy()
for place, point in [("middle", [0.15, 0.3]), ("corner", [0.4, 0.1])]:
    print(f"{place}: five neighbours within {voting_radius(X_train, np.array(point), 5):.3f}")

# %% [markdown]
# In the corner the nearest digits are not near at all, and nothing in the vote warns you of it.

# %% [markdown] tags=["prompt"]
# ## 2. Everybody votes
#
# A training set holds 60 twos and 41 sevens. You fit kNN with $k = 101$. What does it do with new digits?
#
# - **a.** It gives each the label of the training digit that is nearest.
# - **b.** It divides the 2s from the 7s along a perfectly straight line.
# - **c.** It calls about three in five of them 2s, and the others 7s.
# - **d.** It calls every one of them a 2, wherever on the map it lies.

# %% tags=["stub"]
everybody_votes = "d"

# %% tags=["check"]
check("everybody_votes")


# %% [markdown]
# Every digit has the same neighbours, namely all of them, so every vote has the same result. This is
# over-smoothing taken to its end: the map is one flat colour, and kNN has become the baseline.

# %% [markdown] tags=["prompt"]
# ## 3. A louder voice for the nearest
#
# It seems unfair that the farthest of the $k$ neighbours counts as much as the nearest. Write
# `weighted_vote(distances, labels, k)`. The two NumPy arrays give each training row's distance from a new
# digit, and its label, 2 or 7. The distances are positive, all different, and in no special order. Only
# the `k` nearest rows vote, and each vote has the weight 1 / distance. Return the share of the voters' total
# weight that goes to 7.

# %% tags=["stub"]
def weighted_vote(distances, labels, k):
    """Return the 7s' share of the weight among the k nearest rows, each weighing 1 / distance."""
    voters = np.argsort(distances)[:k]
    weights = 1 / distances[voters]
    return weights[labels[voters] == 7].sum() / weights.sum()


# %% tags=["check"]
check(weighted_vote)


# %% [markdown]
# Dividing by the total weight keeps the answer between 0 and 1, whatever the units of distance. This is
# what `KNeighborsClassifier(weights="distance")` does. Beware of its training accuracy: a training row is at
# distance zero from itself, so its own vote drowns the others however large $k$ is.

# %% [markdown] tags=["prompt"]
# ## 4. Let the tied rows vote
#
# One way to settle a distance tie is to leave nobody out. Write `vote_with_ties(distances, labels, k)`. The
# arrays are as in the last question, but now the distances are whole numbers, and may be zero or repeat.
# Line the rows up from nearest to farthest. The first `k` vote, and so does any other row that is exactly as
# near as the `k`th. All votes weigh the same. Return the share of 7s among the voters.

# %% tags=["stub"]
def vote_with_ties(distances, labels, k):
    """Return the share of 7s among all the rows that are no farther than the kth nearest."""
    farthest = np.sort(distances)[k - 1]
    return np.mean(labels[distances <= farthest] == 7)


# %% tags=["check"]
check(vote_with_ties)

# %% [markdown]
# The voters are everyone inside the circle or on it, so we never have to choose among equals, and shuffling
# the training rows cannot change the answer. There is a price. The number of voters may now be even, so an odd
# $k$ no longer rules out a tied vote.

# %% [markdown] tags=["prompt"] given=[500]
# ## 5. The same gain, three times
#
# Three teams each compare a new classifier with an old one, on a test set of 500 digits. In each case the
# new one gets 10 more digits right. By McNemar's test, which team has the strongest evidence?
#
# - **a.** The team with 60 wins and 50 losses, as it has the most disagreements.
# - **b.** The team with 11 wins and 1 loss, as it has the fewest disagreements.
# - **c.** The team with 30 wins and 20 losses, as it lies between the extremes.
# - **d.** None of them, as the gain and the size of the test set are the same.

# %% tags=["stub"]
same_gain = "b"

# %% tags=["check"]
check("same_gain")

# %% [markdown]
# A lead of 10 is routine in a long run of coin tosses and remarkable in a short one. So two accuracies
# are not enough for the test: you need to know how often the classifiers disagree.

# %%
for wins, losses in [(60, 50), (30, 20), (11, 1)]:
    print(f"{wins} to {losses}: p-value {binomtest(wins, wins + losses).pvalue:.3f}")


# %% [markdown] tags=["prompt"]
# ## 6. No voting for yourself
#
# Training accuracy flatters kNN because each row votes for its own label. Take that vote away. Write
# `accuracy_without_self(X, y, k)`. The NumPy array `X` holds $x_1$ and $x_2$ for some of the lesson's
# digits, and `y` holds their labels, 2 or 7. Classify each row by the majority among the `k` nearest *other*
# rows, by Euclidean distance, and return the accuracy. `k` is odd, no two rows share a point, and there is never a
# tie for `k`th place.

# %% tags=["stub"]
def accuracy_without_self(X, y, k):
    """Return the accuracy when each row is classified by its k nearest other rows."""
    distances = cdist(X, X)
    np.fill_diagonal(distances, np.inf)
    voters = distances.argsort(axis=1, kind="stable")[:, :k]
    predicted = np.where(np.mean(y[voters] == 7, axis=1) > 0.5, 7, 2)
    return np.mean(predicted == y)


# %% tags=["check"]
check(accuracy_without_self)

# %% [markdown]
# The diagonal holds each row's distance from itself, and making it infinite sends the row to the back of its
# own queue. That is safer than skipping the first neighbour, which might be a twin at the same point. On the
# whole training set:

# %%
for k in (1, 11, 251):
    print(f"k = {k}: {accuracy_without_self(X_train, y_train, k):.2f}")


# %% [markdown]
# The near-perfect score of $k = 1$ has gone, and a middling $k$ comes out a little ahead. We learnt that without
# touching the test set. The next lesson builds on this idea.

# %% [markdown] tags=["prompt"]
# ## 7. To think about: how big a lead do you need?
#
# Two classifiers disagree on `m` test digits: on each of these, one is right and the other wrong. Write
# `convincing_lead(m, level)`. Return the smallest positive lead, meaning wins minus losses, for which the
# lesson's exact two-sided McNemar p-value is below `level`. Wins and losses are whole numbers that add up to
# `m`. You may assume that `level` is less than 1, and that winning all `m` would be enough.

# %% tags=["stub"]
def convincing_lead(m, level):
    """Return the smallest wins minus losses, in m disagreements, with a p-value below level."""
    wins = m // 2 + 1
    while binomtest(wins, m).pvalue >= level:
        wins += 1
    return wins - (m - wins)


# %% tags=["check"]
check(convincing_lead)

# %% [markdown]
# The p-value falls as the split grows more uneven, so we start just above a draw and stop at the first
# success. Each extra win is also one loss fewer, so the lead goes up in twos.

# %%
for m in (25, 100, 400):
    print(f"{m} disagreements: a lead of {convincing_lead(m, 0.05)}")

# %% [markdown]
# The lead that you need is roughly $2\sqrt{m}$, which is two standard deviations of heads minus tails in $m$
# tosses. A test set four times as large makes a real lead about four times as large, but only doubles the bar.
# That is why enough data will reveal even a small gain.

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
