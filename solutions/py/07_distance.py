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
# # Solutions 07 · Distance
#
# These go with [lesson 07](../notebooks/07_distance.ipynb).

# %% tags=["setup"]
import numpy as np
from sklearn.metrics import pairwise_distances

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"]
# ## 1. Warm-up: the length of a route
#
# Each row of the float array `points` is a point, with any number of features. Write
# `route_length(points)` to return the total Euclidean distance that you travel if you go straight from
# the first point to the second, then to the third, and so on to the last. You do not return to the
# start. There are at least two points.

# %% tags=["stub"]
def route_length(points):
    """Return the total length of the straight legs from each point to the next."""
    legs = points[1:] - points[:-1]
    return np.sqrt((legs**2).sum(axis=1)).sum()


# %% tags=["check"]
check(route_length)


# %% [markdown]
# Each leg needs its own square root before the legs are added. The route can never be shorter than the
# direct distance from its start to its end, however many features there are. This is the *triangle
# inequality*, and it is why two digits that are both near a third must be fairly near each other.

# %% [markdown] tags=["prompt"]
# ## 2. Straight from the scanner
#
# Write `distances_to_image(images, query)`. The array `images` has the shape (number of images, height,
# width), and `query` is one image of shape (height, width). Both hold grey levels of type `uint8`, just
# as `load_mnist` gives them, but the images may be of any size. Return a one-dimensional array with the
# Euclidean distance from `query` to each of the images, in order.

# %% tags=["stub"]
def distances_to_image(images, query):
    """Return the Euclidean distance from query to each image."""
    differences = images.astype(float) - query.astype(float)
    return np.sqrt((differences**2).sum(axis=(1, 2)))


# %% tags=["check"]
check(distances_to_image)

# %% [markdown]
# The conversion must come before the subtraction: once a difference has wrapped round, turning it into a
# float only preserves the wrong answer. There is no need to flatten the images. A sum over rows and
# columns visits every pixel once, and a sum does not care in what order.

# %% [markdown] tags=["prompt"]
# ## 3. What does distance see?
#
# You make the same change to every image in a set of digits, stored as floats. Which of these changes
# could give a digit a different nearest neighbour?
#
# - **a.** Scrambling the positions of the pixels, in the same way in every image.
# - **b.** Swapping black and white, so that each image becomes its negative.
# - **c.** Halving the grey level of every pixel in the whole image.
# - **d.** Halving the grey level of every pixel in the top half only.

# %% tags=["stub"]
changed_neighbor = "d"

# %% tags=["check"]
check("changed_neighbor")


# %% [markdown]
# Scrambling reorders the terms of the sum, and a negative flips the sign of each difference, so neither
# changes any distance. Halving everything halves every distance, and the nearest stays nearest. But
# halving some features and not others changes how much each one counts.
#
# The first option is worth a second thought. You could not read a scrambled digit, yet Euclidean
# distance notices nothing. It does not know which pixels lie next to each other.

# %% [markdown] tags=["prompt"]
# ## 4. How far to the other side?
#
# The DataFrame `table` holds some of the lesson's 2s and 7s, with the columns `label`, `x1` and `x2`.
# Both labels occur. Write `nearest_rival(table)`. For each row, find the Euclidean distance in the plane
# of `x1` and `x2` to the nearest row that has a *different* label. Return these distances as an array,
# in the order of the rows.

# %% tags=["stub"]
def nearest_rival(table):
    """Return each row's distance to the nearest row with a different label."""
    labels = table["label"].to_numpy()
    distances = pairwise_distances(table[["x1", "x2"]])
    return np.array([distances[i, labels != labels[i]].min() for i in range(len(labels))])


# %% tags=["check"]
check(nearest_rival)

# %% [markdown]
# Keeping only the other label also rules out the row itself, so the diagonal needs no special care. A
# digit whose nearest rival is far away sits safely among its own kind. Few of the training digits do:

# %%
digits = datasets.load_twos_and_sevens()
train = digits[digits["split"] == "train"]
rivals = nearest_rival(train)
print(f"median distance to a rival: {np.median(rivals):.3f}")
print(f"digits with a rival in the very same place: {(rivals < 1e-6).sum()}")

# %% [markdown]
# Compare that median with the lesson's triangle, where A and C were about eight times as far apart. Some
# digits even share their place with a rival, and no rule that sees only these two features can get both
# of such a pair right.

# %% [markdown] tags=["prompt"]
# ## 5. Two pixels, no distance
#
# You compute `pairwise_distances(X.T)` for a table `X` of training images, and find a zero that is not
# on the diagonal. What must be true?
#
# - **a.** Two of the images are exact copies of each other.
# - **b.** Two of the pixels have equal grey levels in each image.
# - **c.** Two of the pixels are blank in every one of the images.
# - **d.** Two of the pixels lie next to each other in the picture.

# %% tags=["stub"]
zero_between_pixels = "b"

# %% tags=["check"]
check("zero_between_pixels")


# %% [markdown]
# After transposing, the points are the pixels. A sum of squares is zero only if every term is zero, so
# the two agree in every image. In MNIST that is usually because both are always blank, but it need not
# be. Either way, once you have one of them, the other tells you nothing new.

# %% [markdown] tags=["prompt"]
# ## 6. One step of clustering
#
# We have paused a hierarchical clustering midway. Each row of the float array `points` belongs to a
# group, and the array `groups` gives that group's number. There are at least two groups, numbered from 0
# with no gaps. As in the lesson, the distance between two groups is the mean of the Euclidean distances
# from every member of one to every member of the other.
#
# Write `next_join_height(points, groups)` to return the distance between the two closest groups, which
# is the height at which the tree would join them.

# %% tags=["stub"]
def next_join_height(points, groups):
    """Return the smallest mean distance between the members of two different groups."""
    heights = []
    for first in range(groups.max() + 1):
        for second in range(first):
            block = pairwise_distances(points[groups == first], points[groups == second])
            heights.append(block.mean())
    return min(heights)


# %% tags=["check"]
check(next_join_height)

# %% [markdown]
# Given two tables, `pairwise_distances` returns just the block of the matrix that lies between them. The
# mean of that block is not the distance between the groups' averages, which is never larger and can be
# far smaller. A ring of points and a clump at its centre have the same average, although no member of
# one is near any member of the other. Treating the 2s and the 7s as two groups shows the gap:

# %%
points = train[["x1", "x2"]].to_numpy()
is_seven = (train["label"] == 7).to_numpy()
between_averages = points[is_seven].mean(axis=0) - points[~is_seven].mean(axis=0)
print(f"mean of the distances: {next_join_height(points, is_seven.astype(int)):.3f}")
print(f"distance between the means: {np.sqrt(between_averages @ between_averages):.3f}")


# %% [markdown] tags=["prompt"]
# ## 7. To think about: distances without the data
#
# A table `X` has been lost. All that survives is the square float array `dots`, equal to `X @ X.T`, whose
# entry in row $i$ and column $i'$ is the dot product $\mathbf{x}_i^\top \mathbf{x}_{i'}$. You do not even
# know how many features there were. Write `distances_from_dots(dots)` to return the matrix of Euclidean
# distances between the rows of `X`. It has the same shape as `dots`.

# %% tags=["stub"]
def distances_from_dots(dots):
    """Return the distance matrix of the rows whose dot products are given."""
    own = np.diag(dots)
    squared = own[:, None] + own[None, :] - 2 * dots
    return np.sqrt(np.maximum(squared, 0))


# %% tags=["check"]
check(distances_from_dots)

# %% [markdown]
# Each term of a squared distance is $(a_j - b_j)^2 = a_j^2 + b_j^2 - 2 a_j b_j$. Add these up over $j$:
#
# $$d(\mathbf{a}, \mathbf{b})^2 = \mathbf{a}^\top\mathbf{a} + \mathbf{b}^\top\mathbf{b} - 2\,\mathbf{a}^\top\mathbf{b}.$$
#
# The first two are on the diagonal of `dots`, and the third is off it. Indexing with `None` lays the
# diagonal out once as a column and once as a row, so that their sum covers every pair. Rounding can leave
# a true zero slightly negative, which is why we use `np.maximum`.
#
# This is how `pairwise_distances` does it, because computers multiply matrices very fast.

# %%
ours = distances_from_dots(points @ points.T)
print(f"agrees with scikit-learn: {np.allclose(ours, pairwise_distances(points), atol=1e-6)}")

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
