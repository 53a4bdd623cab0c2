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
# # Solutions 03 · Sensitivity and specificity
#
# These go with [lesson 03](../notebooks/03_sensitivity_and_specificity.ipynb).

# %% tags=["setup"]
import numpy as np
import pandas as pd

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"]
# ## 1. Warm-up: specificity
#
# Write `specificity(actual, predicted, positive)`. The first two arguments are NumPy arrays of text
# labels, of the same length, and `positive` is the label of the positive class. There are two
# classes, which may have any names, and both occur in each array. Return the specificity, as a
# number from 0 to 1.

# %% tags=["stub"]
def specificity(actual, predicted, positive):
    """Return the specificity of the predictions, for the given positive class."""
    is_negative = actual != positive
    return np.mean(predicted[is_negative] != positive)


# %% tags=["check"]
check(specificity)

# %% [markdown]
# Specificity is a question about the actual negatives, so we keep only their rows, and ask how many
# were left alone. The positives never enter, which is why prevalence cannot affect it. Name the
# other class as positive, and the same rows give the other rate:

# %%
heights = datasets.load_heights()
test = heights[heights["split"] == "test"]
predicted = np.where(test["height"] > 65, "Male", "Female")
for positive in ("Female", "Male"):
    print(f"{positive} positive: {specificity(test['sex'].to_numpy(), predicted, positive):.3f}")


# %% [markdown] tags=["prompt"]
# ## 2. The test came back positive
#
# The leaflet for a screening test gives its sensitivity and specificity, but a patient wants to know
# its precision. Write `screening_precision(true_positive_rate, true_negative_rate, prevalence)`. The
# arguments are the sensitivity, the specificity and the share of people who have the disease, each
# strictly between 0 and 1. Return the share of positive results that are right.

# %% tags=["stub"]
def screening_precision(true_positive_rate, true_negative_rate, prevalence):
    """Return the precision of a test in a population with this prevalence."""
    true_positives = prevalence * true_positive_rate
    false_positives = (1 - prevalence) * (1 - true_negative_rate)
    return true_positives / (true_positives + false_positives)


# %% tags=["check"]
check(screening_precision)

# %% [markdown]
# Each rate applies to its own column of the confusion matrix, and prevalence says how big the columns
# are. Shares of the population do as well as counts, since its size would cancel. Here is one test,
# whose sensitivity and specificity are both 0.99, in three populations:

# %%
for prevalence in (0.2, 0.01, 0.001):
    print(f"prevalence {prevalence}: precision {screening_precision(0.99, 0.99, prevalence):.2f}")

# %% [markdown]
# The same result means much more in a clinic, where people come with symptoms, than in the street.

# %% [markdown] tags=["prompt"]
# ## 3. Changing sides
#
# You keep the same students and the same predictions, but make Male the positive class instead of
# Female. Which of these can change?
#
# - **a.** The accuracy.
# - **b.** The balanced accuracy.
# - **c.** The value of kappa.
# - **d.** The $F_1$ score.

# %% tags=["stub"]
swapped_positive = "d"

# %% tags=["check"]
check("swapped_positive")


# %% [markdown]
# The swap exchanges TP with TN, and FP with FN. The first three treat both classes alike, so they do
# not notice. $F_1$ ignores the true negatives, and after the swap it ignores different students. An
# $F_1$ score means nothing until you know which class was positive.

# %% [markdown] tags=["prompt"]
# ## 4. $F_\beta$ when nothing is found
#
# Write `f_beta_from_counts(tp, fp, fn, beta)`, for three counts and a number `beta` above zero, to
# return the $F_\beta$ score. There is always at least one actual positive, but a timid rule may find
# none of them, or call nobody positive at all. If `tp` is 0, the score is 0. For a neat answer, put the
# counts into the lesson's formula and simplify it until that needs no special case.

# %% tags=["stub"]
def f_beta_from_counts(tp, fp, fn, beta):
    """Return the F-beta score of a confusion matrix with these counts."""
    weighted_mistakes = (beta**2 * fn + fp) / (1 + beta**2)
    return tp / (tp + weighted_mistakes)


# %% tags=["check"]
check(f_beta_from_counts)


# %% [markdown]
# One over recall is 1 + FN / TP, and one over precision is 1 + FP / TP. Their weighted mean is
# therefore 1 + (a weighted mean of FN and FP) / TP, and $F_\beta$ is one over that. This form shows what
# $\beta$ does: a miss counts as much as $\beta^2$ false alarms. It also never divides by zero, as
# precision does when nobody is called positive.

# %% [markdown] tags=["prompt"]
# ## 5. Promising a sensitivity
#
# Sometimes the sensitivity is laid down in advance, and we do the best we can on the rest. Write
# `screening_cutoff(table, target)`. The DataFrame `table` has the columns `sex`, `height` and `split`,
# with both sexes in each split, and `target` is strictly between 0 and 1. Female is positive, and the
# rule is "predict `"Female"` if `height <= cutoff`".
#
# Choose the smallest cutoff whose sensitivity on the `"train"` rows is at least `target`. Any number
# may be the cutoff. Return three numbers: that cutoff, and its sensitivity and its specificity on the
# `"test"` rows.

# %% tags=["stub"]
def screening_cutoff(table, target):
    """Return (cutoff, test sensitivity, test specificity)."""
    is_woman, in_test = table["sex"] == "Female", table["split"] == "test"
    women = table.loc[is_woman & ~in_test, "height"].to_numpy()
    cutoff = min(height for height in women if np.mean(women <= height) >= target)
    called = table["height"] <= cutoff
    return cutoff, called[in_test & is_woman].mean(), 1 - called[in_test & ~is_woman].mean()


# %% tags=["check"]
check(screening_cutoff)

# %% [markdown]
# Sensitivity rises only when the cutoff reaches another woman, so the training women's heights are the
# only candidates. The smallest one that keeps the promise is best, because going higher can only add
# false positives. On the real data, each step towards finding every woman costs more than the last:

# %%
for target in (0.5, 0.7, 0.9, 0.99):
    cutoff, found, left_alone = screening_cutoff(heights, target)
    print(f"target {target:.2f}: cutoff {cutoff:.1f}, sensitivity {found:.3f}, specificity {left_alone:.3f}")

# %% [markdown]
# The promise was made on the training set. On new students the sensitivity may land on either side of it.

# %% [markdown] tags=["prompt"]
# ## 6. A dreadful AUC
#
# A colleague's score for detecting fraud has an AUC of 0.1 on a large test set. What does that tell you?
#
# - **a.** Minus that score would separate the classes well.
# - **b.** The score holds almost no information about fraud.
# - **c.** Fraud is rare, which drags the area down.
# - **d.** The score is sound, but its cutoff is badly chosen.

# %% tags=["stub"]
dreadful_auc = "a"

# %% tags=["check"]
check("dreadful_auc")


# %% [markdown]
# A fraud outscores an honest case in only one pair in ten, so it scores *lower* in nine pairs in ten.
# Turn the score round and its AUC is 0.9. We would have met the same thing by using height, and not
# minus height, to look for women. An AUC far below a half usually means a flipped sign or swapped labels.

# %% [markdown] tags=["prompt"]
# ## 7. To think about: between two rules
#
# You have a few ready-made rules, each a point on the ROC plot. You may also use the two lazy rules,
# "everybody is negative" and "everybody is positive". And you may *mix* any two rules: for each new
# case, toss a coin, bent as much as you like, to decide which of them answers.
#
# Write `mixed_rule_sensitivity(false_rates, true_rates, limit)`. The two NumPy arrays hold each
# ready-made rule's false positive rate and sensitivity, in no special order. Return the highest
# sensitivity that a rule or a mix can reach, on average, with a false positive rate of at most `limit`.
# The limit is strictly between 0 and 1, and never equals a rule's own rate. Sketch the points first.

# %% tags=["stub"]
def mixed_rule_sensitivity(false_rates, true_rates, limit):
    """Return the highest sensitivity of any mix whose false positive rate is within the limit."""
    rules = [(0, 0), (1, 1), *zip(false_rates, true_rates, strict=True)]
    best = 0
    for low_false, low_true in rules:
        for high_false, high_true in rules:
            if low_false < limit < high_false:
                share = (limit - low_false) / (high_false - low_false)
                best = max(best, (1 - share) * low_true + share * high_true)
    return best


# %% tags=["check"]
check(mixed_rule_sensitivity)

# %% [markdown]
# If a share of the cases goes to one rule and the rest to another, both rates are weighted means with
# those shares. So the mixes of two rules fill the straight line between their points. It never hurts to
# use the whole limit, since mixing in "everybody is positive" cannot lower the sensitivity. That leaves
# the lines that cross the limit, and we take the highest.
#
# The best pair need not be neighbours: a rule that lies below the line between two others is never worth
# using. This is also why guessing gives the diagonal. It is a mix of the two lazy rules.

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
