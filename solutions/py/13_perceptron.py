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
# # Solutions 13 · The perceptron
#
# These go with [lesson 13](../notebooks/13_perceptron.ipynb).

# %% tags=["setup"]
import numpy as np

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"]
# ## 1. Warm-up: who is on the wrong side?
#
# Throughout this set, `X` is a NumPy array with a row for each point, and `y` is an array of $-1$
# and $+1$. As in the lesson, a row is a mistake when $y_i z_i \le 0$.
#
# Write `count_wrong_side(X, y, beta0, beta)`. Return the number of rows that are mistakes for the
# intercept `beta0` and the array of weights `beta`. Make no updates.

# %% tags=["stub"]
def count_wrong_side(X, y, beta0, beta):
    """Return the number of rows that these weights get wrong."""
    return np.sum(y * (beta0 + X @ beta) <= 0)


# %% tags=["check"]
check(count_wrong_side)


# %% [markdown]
# Multiplying by the label flips the scores of class $-1$, so that positive means right for both
# classes. A score of zero is wrong whatever the label. That is what gets a perceptron started:
# with all weights zero, every row is a mistake.

# %% [markdown] tags=["prompt"]
# ## 2. Once may not be enough
#
# An update moves a point's score the right way, but it may not move it far enough. Write
# `updates_to_mend(x, label, beta0, beta)`, where `x` is one row and `label` is $-1$ or $+1$.
# Starting from these weights, apply the lesson's update to this same row again and again, until it
# is no longer a mistake. Return the number of updates made, which is 0 if it was right already.
# All the inputs are whole numbers. You may use a loop, but can you do without one?

# %% tags=["stub"]
def updates_to_mend(x, label, beta0, beta):
    """Return how many updates on this one row it takes to get it right."""
    shortfall = -label * (beta0 + x @ beta)
    return 0 if shortfall < 0 else shortfall // (1 + x @ x) + 1


# %% tags=["check"]
check(updates_to_mend)

# %% [markdown]
# Every update raises $yz$ by the same amount, $1 + \mathbf{x}^\top\mathbf{x}$, so the count is a
# division. We round down and add one, because landing exactly on zero is still a mistake. The step
# takes no notice of how wrong the point was: a near miss and a howler get the same correction.

# %% [markdown] tags=["prompt"] given=[0.01]
# ## 3. Smaller steps
#
# On overlapping classes the line jumps about, so you try gentler updates. You start from zero as
# usual and keep the rows in the same order, but you multiply every step, the intercept's included,
# by 0.01. Rounding aside, what happens?
#
# - **a.** It moves the line less at each update, and so settles down.
# - **b.** It visits the same lines, but takes a hundred times as long.
# - **c.** It draws each line a hundred times closer to the origin.
# - **d.** It makes the same mistakes and draws exactly the same lines.

# %% tags=["stub"]
gentler_steps = "d"

# %% tags=["check"]
check("gentler_steps")


# %% [markdown]
# The weights are a sum of steps, so they all come out a hundred times smaller. That changes the sign
# of no score. The same rows are mistakes, so the next step is on the same row too, and so on for
# ever. A step is large or small only in comparison with the weights so far.

# %% [markdown] tags=["prompt"]
# ## 4. Keep the best in your pocket
#
# On overlapping classes the perceptron passes through good lines and leaves them again. The
# **pocket algorithm** trains in just the same way, but keeps a copy of the best weights so far.
#
# Write `pocket_weights(X, y, passes)`. Start from zero, and make `passes` passes through the rows in
# order. After every update, count the mistakes that the new weights make on all of `X`. Return the
# weights that had the fewest (the earliest, if several tie) as one array, with the intercept first.
# The check uses real 2s and 7s, with their features rescaled to whole numbers.

# %% tags=["stub"]
def pocket_weights(X, y, passes):
    """Return [intercept, weights...] with the fewest training mistakes after any update."""
    rows = np.column_stack([np.ones(len(X)), X])
    weights, visited = np.zeros(rows.shape[1]), []
    for _ in range(passes):
        for row, label in zip(rows, y, strict=True):
            if label * (row @ weights) <= 0:
                weights = weights + label * row
                visited.append(weights)
    return min(visited, key=lambda each: np.sum(y * (rows @ each) <= 0))


# %% tags=["check"]
check(pocket_weights)

# %% [markdown]
# A column of ones makes the intercept one more weight, and `min` keeps the first of several equal
# values. Note `weights = weights + ...`, which makes a new array. With `+=` the pocket would hold
# the very array that goes on changing. Here is one pass over the lesson's 2s and 7s:

# %%
train = datasets.load_twos_and_sevens().query("split == 'train'")
X, y = train[["x1", "x2"]].to_numpy(), np.where(train["label"] == 7, 1, -1)
X = (X - X.mean(axis=0)) / X.std(axis=0)
best = pocket_weights(X, y, passes=1)
print(f"the pocket gets {count_wrong_side(X, y, best[0], best[1:])} of {len(y)} rows wrong")

# %% [markdown]
# That is near the floor of the explorer's jagged curve, and further passes can never raise the count.
# The price is that we must store every row to do the counting, so this is no longer an online learner.

# %% [markdown] tags=["prompt"]
# ## 5. Three switches
#
# Three switches are each off (0) or on (1). You train a perceptron on all eight settings. For which
# of these rules will it stop? The rule answers $+1$ when:
#
# - **a.** exactly one of the switches is on.
# - **b.** at least two of the switches are on.
# - **c.** an odd number of the switches are on.
# - **d.** the three switches are all set alike.

# %% tags=["stub"]
three_switches = "b"

# %% tags=["check"]
check("three_switches")


# %% [markdown] given=[1.5]
# The score $x_1 + x_2 + x_3 - 1.5$ is positive just when two or more are on, so those classes are
# separable and the theorem applies. Each of the other rules hides XOR. Hold the third switch off, and
# **a** and **c** are XOR of the first two. Tie the last two switches together, and **d** is XOR
# with its classes swapped.

# %% [markdown] tags=["prompt"]
# ## 6. The theorem's ceiling
#
# Someone shows you an intercept `beta0` and weights `beta`, not all zero. If they get every row
# right, the convergence theorem limits the number of updates that a perceptron can make on these
# data. Write `update_ceiling(X, y, beta0, beta)` to return that limit, $(R / M)^2$, unrounded.
#
# As in the lesson, extend each row by a feature that is always 1. $R$ is the length of the longest
# extended row. $M$ is the smallest $y_i z_i$, once the weights and intercept together have been
# scaled to length 1. If any row is a mistake, these weights promise nothing: return `np.inf`.

# %% tags=["stub"]
def update_ceiling(X, y, beta0, beta):
    """Return (R / M) squared, or infinity if these weights make a mistake."""
    closest = np.min(y * (beta0 + X @ beta))
    if closest <= 0:
        return np.inf
    R = np.sqrt(1 + np.max(np.sum(X**2, axis=1)))
    M = closest / np.sqrt(beta0**2 + beta @ beta)
    return (R / M) ** 2


# %% tags=["check"]
check(update_ceiling)

# %% [markdown]
# Without the scaling you could make $M$ as large as you liked, just by multiplying the weights. Here
# is the ceiling for the lesson's pairs of points, using the boundary half-way between them:

# %%
for start in (1, 10, 30):
    pair = np.array([[start], [start + 1]])
    ceiling = update_ceiling(pair, np.array([-1, 1]), -(start + 0.5), np.ones(1))
    print(f"{start} and {start + 1}: at most {ceiling:,.0f} updates")


# %% [markdown]
# The true counts in the lesson were far smaller. A ceiling is a promise and not a forecast. Notice
# what it leaves out, too: neither the number of rows nor the number of features appears in it.

# %% [markdown] tags=["prompt"]
# ## 7. To think about: a perceptron without features
#
# You are not shown `X` at all. You get only the square array `dots`, in which `dots[i, j]` is the
# dot product of rows `i` and `j` (without any extra 1). That is enough to train a perceptron.
#
# Write `tally_from_dots(dots, y, passes)`. Imagine the lesson's perceptron, with its intercept,
# starting from zero and making `passes` passes through the rows in order. Return an array that says,
# for each row, how many updates that row caused. The dot products are whole numbers.

# %% tags=["stub"]
def tally_from_dots(dots, y, passes):
    """Return the number of updates that each row causes, given only the dot products."""
    tally = np.zeros(len(y), dtype=int)
    for _ in range(passes):
        for i in range(len(y)):
            score = np.sum(tally * y * (1 + dots[i]))
            if y[i] * score <= 0:
                tally[i] += 1
    return tally


# %% tags=["check"]
check(tally_from_dots)

# %% [markdown]
# If row $j$ has caused $t_j$ updates, the weights are $\sum_j t_j y_j \mathbf{x}_j$ and the
# intercept is $\sum_j t_j y_j$. So row $i$ scores $\sum_j t_j y_j (1 + \mathbf{x}_j^\top\mathbf{x}_i)$,
# and the tallies are all that we need to remember.
#
# Now for some mischief. Hand it a different table, the squares of the dot products, and try XOR:

# %%
corners, xor = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1, 1, 1, -1])
dots = corners @ corners.T
for name, table in [("plain", dots), ("squared", dots**2)]:
    early, late = (tally_from_dots(table, xor, passes).sum() for passes in (50, 100))
    print(f"{name}: {early} updates after 50 passes, {late} after 100")

# %% [markdown]
# With the squares, it stops. They are the dot products of some other features, in which XOR is
# separable. [Lesson 17](../notebooks/17_support_vector_machines.ipynb) builds on this trick.

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
