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
# # Solutions 01 · Prediction problems
#
# These go with [lesson 01](../notebooks/01_prediction_problems.ipynb).

# %% tags=["setup"]
import numpy as np

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"]
# ## 1. Warm-up: how much ink?
#
# Write `inked_share(image, level)`. The argument `image` is a two-dimensional NumPy array of grey
# levels, of any height and width. Return the share of its pixels whose grey level is `level` or more,
# as a number from 0 to 1.

# %% tags=["stub"]
def inked_share(image, level):
    """Return the share of pixels whose grey level is at least level."""
    return np.mean(image >= level)


# %% tags=["check"]
check(inked_share)

# %% [markdown]
# The comparison gives `True` or `False` for every pixel, and with no `axis` the mean runs over all of
# them. You have just made a feature: one number that sums up a picture. It would help to tell a thin 1
# from a fat 0, but not a 6 from a 9.

# %% [markdown] tags=["prompt"]
# ## 2. Classes in disguise
#
# Each of these outcomes is stored as a number. Which task is classification?
#
# - **a.** From a photograph of a parcel, predict its weight in grams.
# - **b.** From the time of day, predict how many minutes late the bus will be.
# - **c.** From a photograph of a bus, predict the number of its route.
# - **d.** From a house's zip code, predict the price that it will sell for.

# %% tags=["stub"]
classes_in_disguise = "c"

# %% tags=["check"]
check("classes_in_disguise")


# %% [markdown]
# Ask whether a near miss is better than a far one. A weight that is a gram out is nearly right, but
# if you want route 12, then route 13 is simply the wrong bus. Only the outcome matters here: the
# features may be amounts or classes in either kind of task.

# %% [markdown] tags=["prompt"]
# ## 3. From a table to `X` and `y`
#
# The DataFrame `table` holds real breast biopsies, one to a row. Its column `malignant` is 1 for a
# cancer and 0 otherwise, and that is what we want to predict. The column `sample_id` is the
# laboratory's filing number. Every other column is a grade that a doctor gave to the cells. The columns
# may come in any order, and the number of grades varies.
#
# Write `features_and_outcome(table)`. Return a pair of arrays: first the $n \times p$ matrix of
# features, which are the grades, and then the $n$ outcomes. Keep the table's order of rows and columns.

# %% tags=["stub"]
def features_and_outcome(table):
    """Return (the n by p matrix of grades, the n outcomes)."""
    grades = table.drop(columns=["sample_id", "malignant"])
    return grades.to_numpy(), table["malignant"].to_numpy()


# %% tags=["check"]
check(features_and_outcome)

# %% [markdown]
# Two columns must stay out of `X`. The outcome will not be there when we need a prediction, so a rule
# that used it would look perfect and be useless. The filing number says nothing about the cells, so any
# pattern in it is an accident of how the records were kept. On the whole table:

# %%
X, y = features_and_outcome(datasets.load_breast_cancer())
print(f"n = {X.shape[0]}, p = {X.shape[1]}, K = {len(np.unique(y))}")


# %% [markdown] tags=["prompt"]
# ## 4. Where was that pixel?
#
# An image with `height` rows and `width` columns has been turned into one row of a table, by laying its
# rows of pixels end to end as in the lesson. Write `pixel_place(feature, height, width)`, for three
# whole numbers. Return the pair (row, column) at which feature number `feature` lay in the image. Count
# features, rows and columns from 0, as Python does. The image need not be square.

# %% tags=["stub"]
def pixel_place(feature, height, width):
    """Return the (row, column) of the pixel that became this feature."""
    return feature // width, feature % width


# %% tags=["check"]
check(pixel_place)

# %% [markdown]
# Each full row uses up `width` features. So the number of full rows before our pixel is its row, and
# what is left over is its column. The height plays no part. Here are the first and last of the pixels
# that the lesson printed, which did indeed come from the middle of the picture:

# %%
for feature in (403, 407):
    row, column = pixel_place(feature, 28, 28)
    print(f"pixel {feature}: row {row}, column {column}")

# %% [markdown] tags=["prompt"]
# ## 5. A perfect score
#
# A friend's reader stores all of its training images. Given an image, it looks for an exact copy among
# them and returns that copy's label. If there is none, it says that the digit is a 0. Your friend tries
# it on the training images, and it reads every one correctly. How will it do on newly written digits?
#
# - **a.** It will get about one in ten right.
# - **b.** It will get every one right, as before.
# - **c.** It will do a little worse than before.
# - **d.** It will get none of them right.

# %% tags=["stub"]
perfect_memory = "a"

# %% tags=["check"]
check("perfect_memory")


# %% [markdown]
# A new digit almost never matches an old one in every pixel, so this reader answers 0 to everything,
# and is right only about the zeros. It has remembered its examples and learnt nothing from them. The
# score on the training set gave no sign of that, which is why we judged our own reader on new images.

# %% [markdown] tags=["prompt"]
# ## 6. A reader that knows when to ask
#
# The post office would rather pass a hard digit to a person than send a letter to the wrong town. Write
# `read_or_decline(averages, pixels, lead)`. Row `k` of the float array `averages` is the average image of
# class `k`, and there are at least two rows. The float array `pixels` is one new image, laid out as a row.
#
# Measure mismatch as in the lesson, by the sum of squared differences. If the best class's mismatch is
# smaller than every other's by `lead` or more, return that class's number. Otherwise return `-1`, for
# "ask a person". The number `lead` is always positive.

# %% tags=["stub"]
def read_or_decline(averages, pixels, lead):
    """Return the best class if it wins by at least lead, and otherwise -1."""
    mismatch = ((averages - pixels) ** 2).sum(axis=1)
    best, runner_up = np.sort(mismatch)[:2]
    return mismatch.argmin() if runner_up - best >= lead else -1


# %% tags=["check"]
check(read_or_decline)


# %% [markdown]
# To beat every other class by some amount, it is enough to beat the runner-up by that amount. A small
# lead means that the image lies about halfway between two averages, where mistakes are most likely. The
# larger the lead that we demand, the fewer letters go astray and the more work is left for people.
# [Lesson 19](../notebooks/19_digit_reader.ipynb) measures that trade.

# %% [markdown] tags=["prompt"]
# ## 7. To think about: learning on the job
#
# A person has labelled one of those hard digits, and we would like to learn from it. But the training
# images have been thrown away. We kept only the float array `averages`, with a row for each class as
# above, and the array `counts`, which says how many images went into each row.
#
# Write `learn_one_more(averages, counts, pixels, label)`, where the float array `pixels` is the new
# image and `label` is the number of its class. Return the whole array of averages, just as it would be
# if we had trained again on all the old images together with the new one.

# %% tags=["stub"]
def learn_one_more(averages, counts, pixels, label):
    """Return the averages of every class after one more training image."""
    updated = averages.copy()
    old_total = counts[label] * averages[label]
    updated[label] = (old_total + pixels) / (counts[label] + 1)
    return updated


# %% tags=["check"]
check(learn_one_more)

# %% [markdown]
# An average times its count gives back the total, and the total is all that we need of the old images.
# Add the new image, and divide by the new count. Put another way, an average of $m$ images moves
# $1/(m + 1)$ of the way towards the newcomer, so the more the reader has seen, the less one example
# sways it. The other classes do not move at all.
#
# This also shows the reader's limit. However many images it sees, it keeps just one picture of each
# digit. More data makes those pictures steadier, but cannot teach it a second way to write a 7.

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
