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
# # Solutions 12 · Neighbours in high dimensions
#
# These go with [lesson 12](../notebooks/12_neighbors_in_high_dimensions.ipynb).

# %% tags=["setup"]
import numpy as np

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"]
# ## 1. Warm-up: one formula for three metrics
#
# The lesson's metrics belong to one family, the *Minkowski* distances. For a power $q \ge 1$,
#
# $$d_q(\mathbf{a}, \mathbf{b}) = \Big(\sum_j \lvert a_j - b_j \rvert^q\Big)^{1/q}.$$
#
# Write `minkowski_gap(a, b, q)` to return this distance, for two one-dimensional float arrays of the same
# length and a finite number `q`.

# %% tags=["stub"]
def minkowski_gap(a, b, q):
    """Return the Minkowski distance of power q between a and b."""
    return np.sum(np.abs(a - b) ** q) ** (1 / q)


# %% tags=["check"]
check(minkowski_gap)

# %% [markdown]
# A power of 1 gives Manhattan, and 2 gives Euclidean. The higher the power, the more the largest gap
# outweighs the others, until only it is left and we have Chebyshev. Watch that happen to the lesson's
# point (10, 5). In scikit-learn this power is the argument `p` of `KNeighborsClassifier`.

# %%
for q in (1, 2, 4, 20):
    print(f"q = {q:2}: {minkowski_gap(np.array([10.0, 5.0]), np.zeros(2), q):.2f}")


# %% [markdown] tags=["prompt"]
# ## 2. Inside the scaler
#
# Write `scaled_like_training(X_train, X_new)` with NumPy alone. The arguments are two-dimensional float
# arrays with the same columns. Return `X_new` standardised as a pipeline fitted to `X_train` would do it,
# as an array of the same shape. Standard deviations divide by $n$, not by $n - 1$. If a column is constant
# in the training set, subtract its mean and do not divide it by anything.

# %% tags=["stub"]
def scaled_like_training(X_train, X_new):
    """Return X_new, standardised with the means and standard deviations of X_train."""
    spread = X_train.std(axis=0)
    spread[spread == 0] = 1
    return (X_new - X_train.mean(axis=0)) / spread


# %% tags=["check"]
check(scaled_like_training)

# %% [markdown]
# New rows will be compared with the training rows, so both must go through the very same change of
# units. Scaled by its own mean, a batch of unusually long emails would be made to look ordinary, and a
# single email would become a row of zeros. Constant columns are no rarity: think of the pixels at the edge
# of a digit.

# %% [markdown] tags=["prompt"]
# ## 3. A change of units
#
# A nearest-neighbour classifier uses Euclidean distance on two features of adults: height in metres and
# weight in kilograms. You convert the heights to millimetres, in both the training and the test set, and
# fit it again. What happens?
#
# - **a.** Unscaled, it turns from mostly using weight to mostly using height; standardised, nothing changes.
# - **b.** Unscaled, it turns from mostly using height to mostly using weight; standardised, nothing changes.
# - **c.** Unscaled or standardised, it turns from mostly using weight to mostly using height.
# - **d.** Unscaled or standardised, nothing changes, because both sets were converted alike.

# %% tags=["stub"]
metres_to_millimetres = "a"

# %% tags=["check"]
check("metres_to_millimetres")


# %% [markdown]
# Two adults typically differ by about a tenth of a metre and by ten kilograms or so, and weight drowns
# out height. The same tenth of a metre is a hundred millimetres, which drowns out weight. Standardising
# divides a feature by a spread that is in the same units, so the units cancel. LDA needs no such help,
# because its distance already divides by the spread.

# %% [markdown] tags=["prompt"]
# ## 4. Let every tied row vote
#
# There is a way to settle distance ties that needs no coin and ignores the order of the rows: everyone who
# ties for the last place gets a vote. Write `share_with_ties(distances, labels, k)`. The array `distances`
# holds the distance from one new row to each training row, as whole numbers in no particular order. The
# array `labels` holds those rows' classes, 0 or 1, and `k` is from 1 to the number of rows.
#
# The voters are the `k` nearest rows, and any other row that is exactly as near as the farthest of those.
# Return the share of the voters whose class is 1.

# %% tags=["stub"]
def share_with_ties(distances, labels, k):
    """Return the share of class 1 among the k nearest rows and any that tie with them."""
    reach = np.sort(distances)[k - 1]
    return labels[distances <= reach].mean()


# %% tags=["check"]
check(share_with_ties)


# %% [markdown]
# The $k$th smallest distance sets a radius, and every row within it votes, so shuffling the training set
# cannot change the answer. There is a price. The number of voters may now be even, so an odd $k$ no longer
# prevents a tied vote.

# %% [markdown] tags=["prompt"]
# ## 5. Finding the twins
#
# To keep duplicates on one side of a split, we must first know which rows belong together. The DataFrame
# `emails` holds rows of the spam data, numbered from 0. Its column `spam` is the outcome, and all its other
# columns are features. Two rows are twins if they are equal in every feature, whatever their outcomes.
#
# Write `first_twin(emails)`. Return an array that gives, for each row, the number of the first row that has
# the same features. A row with no earlier twin gets its own number.

# %% tags=["stub"]
def first_twin(emails):
    """Return, for each row, the position of the first row with the same features."""
    first_seen = {}
    numbers = []
    for position, row in enumerate(emails.drop(columns="spam").to_numpy().tolist()):
        numbers.append(first_seen.setdefault(tuple(row), position))
    return np.array(numbers)


# %% tags=["check"]
check(first_twin)

# %% [markdown]
# The dictionary remembers where each set of features first appeared: `setdefault` stores the position only
# if the key is new, and returns what is stored. So one pass does it, with no distance matrix. Rows with the
# same number form a group, and a fair split deals out whole groups. The outcome is left out because a
# classifier cannot see it. On all the emails:

# %%
emails = datasets.load_spam().drop(columns="split")
group = first_twin(emails)
print(f"{len(emails)} emails in {len(np.unique(group))} groups")
print(f"groups with both labels: {(emails['spam'].groupby(group).nunique() == 2).sum()}")

# %% [markdown]
# A few groups hold both spam and good email. No classifier that uses these features can get all of those
# right, even in its own training set.

# %% [markdown] tags=["prompt"]
# ## 6. Which columns bring the curse?
#
# Nearest neighbours does well on a table with two standardised features. You widen it to a hundred
# columns, in the training and test sets alike, and do not standardise again. Which way of widening it
# will do the most harm?
#
# - **a.** Repeating each of the two features until it fills half of the columns.
# - **b.** Filling the new columns with one huge number, the same in every row.
# - **c.** Filling the new columns with random numbers whose standard deviation is 1.
# - **d.** Filling the new columns with random numbers whose standard deviation is a millionth.

# %% tags=["stub"]
cursed_columns = "c"

# %% tags=["check"]
check("cursed_columns")


# %% [markdown]
# All four tables have a hundred columns, so the count alone is not the trouble. Copies multiply every
# distance by one factor, a constant adds nothing to any difference, and faint noise adds next to nothing.
# Only loud, independent noise reorders the neighbours. But beware: standardise the last table, and its faint
# noise becomes as loud as the real features.

# %% [markdown] tags=["prompt"]
# ## 7. To think about: life near the wall
#
# Suppose that `n` training points are scattered uniformly at random in a cube, so that each feature lies
# between 0 and 1, independently of the others. A new point, the one-dimensional float array `query`, lies
# somewhere in the same cube. Write `expected_neighbors(query, reach, n)` to return the expected number of
# training points whose *Chebyshev* distance from `query` is at most the positive number `reach`.
#
# Work it out exactly, with no simulation, and do not round. The query may be close to a wall of the cube,
# and there are no points beyond the walls.

# %% tags=["stub"]
def expected_neighbors(query, reach, n):
    """Return how many of n uniform points are expected within Chebyshev distance reach."""
    sides = np.minimum(query + reach, 1) - np.maximum(query - reach, 0)
    return n * np.prod(sides)


# %% tags=["check"]
check(expected_neighbors)

# %% [markdown]
# The largest gap is within reach just when every gap is, so the neighbourhood is a box. The walls may cut
# each side of it short. A point falls inside with a probability equal to the box's volume, which is the
# product of its sides. Let's give ourselves a million points, and a reach that covers the whole cube from
# its centre. Then we move the query halfway to a corner.

# %%
for p in (2, 10, 57):
    centre = expected_neighbors(np.full(p, 0.5), 0.5, 1_000_000)
    off_centre = expected_neighbors(np.full(p, 0.25), 0.5, 1_000_000)
    print(f"p = {p:2}: {centre:.0f} from the centre, {off_centre:.2f} from off centre")

# %% [markdown]
# Off centre, each side loses only a quarter of its length, yet with 57 features we will probably find no
# neighbour at all. And such a query is typical: a random point's features are a quarter from the nearest wall
# on average, and with so many of them, some are almost sure to be right against one.

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
