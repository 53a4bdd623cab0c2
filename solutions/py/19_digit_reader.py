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
# # Solutions 19 · The digit reader
#
# These go with [lesson 19](../notebooks/19_digit_reader.ipynb).

# %% tags=["setup"]
from itertools import combinations

import numpy as np

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"]
# ## 1. Warm-up: how many components?
#
# Write `components_needed(variances, share)`. The NumPy array `variances` holds the variance along
# every principal component, in no particular order. Return the smallest number of components that
# between them keep at least `share` of the total variance. `share` lies strictly between 0 and 1, and
# is never met exactly.

# %% tags=["stub"]
def components_needed(variances, share):
    """Return the fewest components that keep at least this share of the variance."""
    kept = np.cumsum(np.sort(variances)[::-1]) / variances.sum()
    return np.sum(kept < share) + 1


# %% tags=["check"]
check(components_needed)

# %% [markdown]
# The components are uncorrelated and their variances add up to the total, so the best few are simply
# the largest few. We count the running totals that fall short, and take one component more. This is a
# common way to choose the number, and a reasonable first guess, but it has not looked at the labels.

# %% [markdown] tags=["prompt"] given=[0.5, 0.75]
# ## 2. What PCA throws away
#
# Two features are uncorrelated, and measured in the same unit. The first has a standard deviation of
# 10, and has nothing to do with the class. The second is close to −1 in one class and close to 1 in the
# other. The classes are equally common. You keep one principal component and fit an SVM to it. What
# test accuracy do you expect?
#
# - **a.** Nearly 1, because the component keeps almost all of the variance.
# - **b.** Nearly 1, because PCA finds the direction that parts the classes.
# - **c.** About 0.75, because the component mixes the two features equally.
# - **d.** About 0.5, because the component is almost exactly the first feature.

# %% tags=["stub"]
discarded_direction = "d"

# %% tags=["check"]
check("discarded_direction")


# %% [markdown]
# The first feature has about a hundred times the variance of the second, so the first component keeps
# nearly all the variance and none of the information. PCA works for digits because the large differences
# between images happen to include the differences between digits. LDA, which does see the labels, would
# pick the second feature.

# %% [markdown] tags=["prompt"]
# ## 3. Cutting a broken digit
#
# The lesson cut the envelope at every blank column, so a digit with a small break in it would become
# two. Write `digit_spans(strip, gap)`. The two-dimensional NumPy array `strip` holds grey levels, and a
# column is blank if it is all zeros. Cut only where there are at least `gap` blank columns in a row
# (`gap` is 1 or more). Return a list of pairs `(start, stop)`, from left to right, such that
# `strip[:, start:stop]` is one digit and its first and last columns both hold ink. There is always some
# ink, and it may touch either end of the strip.

# %% tags=["stub"]
def digit_spans(strip, gap):
    """Return the (start, stop) columns of each digit, cutting at gap or more blank columns."""
    inked = np.flatnonzero(strip.any(axis=0))
    spans, start = [], inked[0]
    for before, after in zip(inked[:-1], inked[1:], strict=True):
        if after - before - 1 >= gap:
            spans.append((start, before + 1))
            start = after
    return [*spans, (start, inked[-1] + 1)]


# %% tags=["check"]
check(digit_spans)


# %% [markdown]
# Working from the inked columns means that the margins need no special care. The last digit does,
# because no gap follows to end it. And `gap` is one more hyperparameter: too small and digits fall apart,
# too large and neighbours are joined. The reader's test accuracy counts neither kind of mistake, so a
# whole system must be tested on whole envelopes.

# %% [markdown] tags=["prompt"]
# ## 4. Counting the duels
#
# The lesson scored each class by its worst duel. Now count wins. Write `duel_champion(leads, K)` for one
# image and the classes 0 to `K - 1`. The NumPy array `leads` has a whole number, never zero, for each pair
# `(a, b)` in the order of `combinations(range(K), 2)`. It is the lead of `a` over `b`: `a` wins if it is
# positive, and the lead of `b` over `a` is minus that number.
#
# Return the class with most wins. If several tie, take the one among them whose leads in all its duels,
# won and lost, have the highest sum. If they still tie, take the smallest class.

# %% tags=["stub"]
def duel_champion(leads, K):
    """Return the class with most wins, breaking ties by total lead and then by smallest class."""
    table = np.zeros((K, K))
    for (a, b), lead in zip(combinations(range(K), 2), leads, strict=True):
        table[a, b], table[b, a] = lead, -lead
    wins, total = (table > 0).sum(axis=1), table.sum(axis=1)
    return max(range(K), key=lambda k: (wins[k], total[k]))


# %% tags=["check"]
check(duel_champion)

# %% [markdown]
# Tuples are compared by their first items and then by their second, and `max` keeps the first of equals,
# so one line applies all three rules. Ties are possible because the duels are fitted separately, and can
# go round in a circle: 4 beats 9, 9 beats 7 and 7 beats 4. Why not use the sum alone? Most duels are
# between two digits that are both wrong. They never trained on such an image, and a few wild leads
# there could outweigh a narrow win in the duel that matters.

# %% [markdown] tags=["prompt"]
# ## 5. More images for nothing
#
# The reader is upset by digits that are off centre. So you add four copies of each training image, moved
# one pixel up, down, left and right. You want a validation score that says how the new reader will do on
# new images. How should you get it?
#
# - **a.** Make the copies, then hold out a random fifth of all the images.
# - **b.** Hold out a fifth of the originals, then make copies of the rest only.
# - **c.** Make the copies, then hold out the originals and train on the copies.
# - **d.** Make the copies, drop exact duplicates, then hold out a random fifth.

# %% tags=["stub"]
shifted_copies = "b"

# %% tags=["check"]
check("shifted_copies")


# %% [markdown]
# Making altered copies is called **data augmentation**, and it is a good way to teach a model that a small
# shift changes nothing. But an image and its copies are near twins, as in
# [lesson 18](../notebooks/18_comparing_classifiers.ipynb), and must stay on one side of every split. No search
# for duplicates will warn you, because no two of them are equal.

# %% [markdown] tags=["prompt"]
# ## 6. Not like the others
#
# PCA can notice a case that is unlike the training set, because its components rebuild it badly. Write
# `rebuild_errors(X_train, X_new, m)`, for two NumPy arrays with the same columns, here grades from the
# cancer data. Find the first `m` principal components of `X_train`, without standardising. Rebuild each
# row of `X_new` from its positions along them, as the lesson rebuilt its images, with no rounding or
# clipping. Return an array with the Euclidean distance from each new row to its rebuilt copy.

# %% tags=["stub"]
def rebuild_errors(X_train, X_new, m):
    """Return the distance from each new row to its copy rebuilt from m principal components."""
    _, vectors = np.linalg.eigh(np.cov(X_train, rowvar=False))
    kept = vectors[:, -m:]
    centred = X_new - X_train.mean(axis=0)
    return np.linalg.norm(centred - centred @ kept @ kept.T, axis=1)


# %% tags=["check"]
check(rebuild_errors)

# %% [markdown]
# The mean and the directions both belong to the training set. Multiplying by `kept` gives the positions,
# and by its transpose turns them back into grades, so a direction's sign cancels. There is no need to add
# the mean back, because it drops out of the difference. Let's learn what benign biopsies look like, from
# half of them, and measure all the other rows.

# %%
biopsies = datasets.load_breast_cancer().dropna()
grades = biopsies.drop(columns=["sample_id", "malignant"]).to_numpy(float)
learn = (biopsies["malignant"] == 0).to_numpy() & (np.arange(len(grades)) % 2 == 0)
others = biopsies[~learn].assign(error=rebuild_errors(grades[learn], grades[~learn], 3))
others.groupby("malignant")["error"].median().round(1)


# %% [markdown]
# The malignant biopsies are typically rebuilt far worse, though the method never saw one. The digit
# reader could use the same measure to object to a scribble that is no digit at all.

# %% [markdown] tags=["prompt"]
# ## 7. To think about: a check digit
#
# Many codes end with a *check digit*, chosen to make the sum of all the digits a multiple of 10. That
# lets the digits vouch for one another. Write `checked_probabilities(p)`. The NumPy array `p` has a row
# for each of 2 to 5 positions, the check digit included, and ten columns. `p[i, d]` is the reader's
# probability, above zero, that position `i` holds the digit `d`, judged from that image alone.
#
# Treat the positions as independent until you are told that the digits add up to a multiple of 10 (zero
# counts). Return an array shaped like `p`, with the probability of each digit at each position *given*
# that fact. Listing every code will pass. Can you find a way that would cope with 20 positions?

# %% tags=["stub"]
def checked_probabilities(p):
    """Return each position's digit probabilities, given that the sum is a multiple of 10."""
    digits = np.arange(10)
    joint = np.empty(p.shape)
    for i in range(len(p)):
        remainder = np.eye(10)[0]  # the sum of no digits is certain to be 0
        for row in np.delete(p, i, axis=0):
            remainder = sum(row[d] * np.roll(remainder, d) for d in digits)
        joint[i] = p[i] * remainder[-digits % 10]
    return joint / joint.sum(axis=1, keepdims=True)


# %% tags=["check"]
check(checked_probabilities)

# %% [markdown]
# This is Bayes' theorem. The prior for a digit is the reader's probability, and the likelihood is the
# chance that the other digits make up the rest of a multiple of 10. Only the last digit of their sum
# matters, so ten numbers describe it, however long the code. Adding a digit `d` moves those ten
# probabilities round by `d` places, which is what `np.roll` does.
#
# Here is the lesson's code with its check digit, 1. The reader is sure of every digit but the third, where
# it prefers a 9 to the true 4.

# %%
p = 0.001 + 0.99 * np.eye(10)[[6, 0, 4, 7, 2, 1]]
p[2, [4, 9]] = 0.292, 0.7
for name, table in [("alone", p), ("with the check", checked_probabilities(p))]:
    print(f"{name:>14}: reads {table.argmax(axis=1)}, probability of the 4: {table[2, 4]:.3f}")

# %% [markdown]
# The check does more than detect the mistake. Because the reader said *where* it was unsure, the
# mistake is mended. That is one more reason to want probabilities from a classifier, and not only answers.

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
