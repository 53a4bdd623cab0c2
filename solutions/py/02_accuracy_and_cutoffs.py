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
# # Solutions 02 · Accuracy and cutoffs
#
# These go with [lesson 02](../notebooks/02_accuracy_and_cutoffs.ipynb).

# %% tags=["setup"]
import numpy as np
import pandas as pd

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"]
# ## 1. Warm-up: the error rate
#
# Write `error_rate(actual, predicted)`. Both arguments are NumPy arrays of labels, of the same
# length. Return the share of the predictions that are wrong, as a number from 0 to 1.

# %% tags=["stub"]
def error_rate(actual, predicted):
    """Return the share of predictions that are wrong."""
    return np.mean(actual != predicted)


# %% tags=["check"]
check(error_rate)


# %% [markdown]
# Comparing two arrays gives `True` at each mistake, and the mean of such an array is the share of
# `True`. Every prediction is either right or wrong, so this is one minus the accuracy. The error
# rate is often the more telling of the two: when accuracy creeps up near 1, the errors may have halved.

# %% [markdown] tags=["prompt"]
# ## 2. A fair baseline
#
# The lazy rule has to be trained too: it must learn which class is commonest, and it may not look
# at the test set to find out. Write `baseline_accuracy(train_labels, test_labels)`, for two NumPy
# arrays of text labels. Find the commonest label in the training set (there is never a tie), and
# return the test accuracy of always predicting it. There may be more than two classes.

# %% tags=["stub"]
def baseline_accuracy(train_labels, test_labels):
    """Return the test accuracy of always predicting the commonest training label."""
    commonest = pd.Series(train_labels).value_counts().idxmax()
    return np.mean(test_labels == commonest)


# %% tags=["check"]
check(baseline_accuracy)

# %% [markdown]
# The label is chosen on one set and scored on the other, exactly as a cutoff is. With a stratified
# split the two sets agree on the commonest class. When they do not, as when a model is trained in one
# place and used in another, the baseline can be poor, and it is only honest to let it be.

# %% [markdown] tags=["prompt"]
# ## 3. Is it any good?
#
# In a factory, one part in fifty is faulty. A vendor offers a camera that sorts parts into faulty
# and sound, with an accuracy of 0.97 on a fair test set. What can you conclude?
#
# - **a.** It finds nearly all the faulty parts.
# - **b.** It makes more mistakes than calling every part sound.
# - **c.** It is far better than the baseline, which is a half.
# - **d.** It finds none of the faulty parts.

# %% tags=["stub"]
factory_camera = "b"

# %% tags=["check"]
check("factory_camera")


# %% [markdown]
# Calling every part sound is wrong once in fifty; the camera is wrong three times in a hundred. That
# need not make it useless. It might catch every faulty part and raise some false alarms, or catch none.
# Accuracy cannot say which, and the next lesson is about numbers that can.

# %% [markdown] tags=["prompt"]
# ## 4. Both kinds of mistake
#
# A rule predicts `"Male"` if `height >= cutoff` and `"Female"` otherwise. Write
# `mistake_counts(height, sex, cutoff)`, where `height` and `sex` are NumPy arrays. Return a pair:
# first the number of women whom the rule calls male, then the number of men whom it calls female.

# %% tags=["stub"]
def mistake_counts(height, sex, cutoff):
    """Return (women called Male, men called Female)."""
    called_male = height >= cutoff
    return np.sum(called_male & (sex == "Female")), np.sum(~called_male & (sex == "Male"))


# %% tags=["check"]
check(mistake_counts)

# %% [markdown]
# These are the two off-diagonal cells of the confusion matrix. Working out `called_male` once and
# negating it with `~` means that a student exactly on the cutoff lands on one side only. On the real
# training set, raising the cutoff empties one cell and fills the other:

# %%
heights = datasets.load_heights()
train = heights[heights["split"] == "train"]
for cutoff in (62, 65, 68):
    women, men = mistake_counts(train["height"], train["sex"], cutoff)
    print(f"cutoff {cutoff}: {women} women and {men} men wrong")

# %% [markdown] tags=["prompt"]
# ## 5. The right use of a test set
#
# You tried eleven cutoffs on the training set, picked the best, and measured it on the test set. Out
# of curiosity you then try the other ten on the test set, and one does better. What should you report?
#
# - **a.** The better cutoff with its test accuracy, since that was measured on unseen data.
# - **b.** The first cutoff with its training accuracy, since that chose it.
# - **c.** The first cutoff with its test accuracy.
# - **d.** The mean test accuracy of all eleven.

# %% tags=["stub"]
second_look = "c"

# %% tags=["check"]
check("second_look")


# %% [markdown]
# Data is unseen only until it influences a choice. The best of eleven test scores owes something to
# luck, just as the best training score does. You may switch cutoffs if you wish, but then you need
# fresh data to say how well the new one works.

# %% [markdown] tags=["prompt"]
# ## 6. The whole procedure, upside down
#
# Write `short_rule_accuracy(table, cutoffs)`. The DataFrame `table` has the columns `sex`, `height`
# and `split`, like the lesson's. This time the rule is "predict `"Female"` if `height <= cutoff`,
# otherwise `"Male"`". From the list `cutoffs`, which is in increasing order, choose the one with the
# highest accuracy on the `"train"` rows; if several tie, take the smallest. Return a pair: that
# cutoff, and its accuracy on the `"test"` rows.

# %% tags=["stub"]
def short_rule_accuracy(table, cutoffs):
    """Return (the cutoff chosen on the training rows, its accuracy on the test rows)."""

    def accuracy(split, cutoff):
        rows = table[table["split"] == split]
        return np.mean((rows["height"] <= cutoff) == (rows["sex"] == "Female"))

    chosen = max(cutoffs, key=lambda cutoff: accuracy("train", cutoff))
    return chosen, accuracy("test", chosen)


# %% tags=["check"]
check(short_rule_accuracy)

# %% [markdown]
# One inner function holds the rule, so tuning and testing cannot disagree about the sign. `max` keeps
# the first of several equal values, which here is the smallest cutoff. "Female if `<=`" is the lesson's
# "Male if `>`" in other words, so on the real data we should meet that result again, and we do:

# %%
cutoff, score = short_rule_accuracy(heights, list(range(60, 71)))
print(f"cutoff {cutoff}, test accuracy {score:.3f}")


# %% [markdown] tags=["prompt"]
# ## 7. To think about: the ceiling
#
# A cutoff is only one way to use a feature. Imagine the most flexible rule there is, which may give
# any answer it likes for each different height, but must give the same answer to students of the
# same height. Write `accuracy_ceiling(height, labels)`, for two NumPy arrays, to return the highest
# accuracy that any such rule can reach on these very students. There may be more than two classes.
# You do not need to search over rules.

# %% tags=["stub"]
def accuracy_ceiling(height, labels):
    """Return the highest accuracy on these rows of any rule that sees only height."""
    counts = pd.crosstab(height, labels)
    return counts.max(axis=1).sum() / len(labels)


# %% tags=["check"]
check(accuracy_ceiling)

# %% [markdown]
# What the rule says for one height has no effect on students of another, so each height is a small
# problem of its own, and its best answer is its commonest label. Add up the students that gets right.

# %%
print(f"ceiling on the training set: {accuracy_ceiling(train['height'], train['sex']):.3f}")

# %% [markdown]
# That is only a little above the best cutoff, and part of the difference is cheating: a student whose
# height nobody shares is always "right", though nothing has been learnt. If all the heights differed,
# the ceiling would be 1. A flexible rule's training accuracy says little about new students.

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
