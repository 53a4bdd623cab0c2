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
# # Margins
#
# Write `count_clear(scores, margin)`. Return how many of the array `scores` are at least `margin`
# away from zero, on either side.

# %% tags=["setup"]
import numpy as np

from mlcourse import check, hint


# %% tags=["stub"]
def count_clear(scores, margin):
    """Return the number of scores whose distance from zero is at least margin."""
    return np.sum(np.abs(scores) >= margin)


# %% tags=["check"]
check(count_clear)

# %% [markdown]
# The sign is the predicted class, so only the size says how clear the call was.

# %% [markdown] tags=["prompt"]
# Which score is the closest call? **a.** −3 **b.** 0.5 **c.** 2

# %% tags=["stub"]
closest_call = "b"

# %% tags=["check"]
check("closest_call")
