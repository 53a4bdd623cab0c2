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
# # Solutions 05 · Naive Bayes
#
# These go with [lesson 05](../notebooks/05_naive_bayes.ipynb).

# %% tags=["setup"]
import numpy as np
import pandas as pd
from scipy.special import expit, logit
from scipy.stats import norm

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"]
# ## 1. Warm-up: more than two classes
#
# Write `class_posteriors(priors, densities)`. Both arguments are NumPy arrays with one entry for each
# class: its prior, and its density at the case that we want to classify. Return an array of the
# posterior probabilities of the classes, in the same order.

# %% tags=["stub"]
def class_posteriors(priors, densities):
    """Return the posterior probability of each class."""
    products = priors * densities
    return products / products.sum()


# %% tags=["check"]
check(class_posteriors)


# %% [markdown]
# Prior times density says how many cases like this one to expect from each class. The case came from one
# of them, so we turn those amounts into shares. The denominator is the same for every class: it is needed
# for probabilities, but not for finding the likeliest.

# %% [markdown] tags=["prompt"]
# ## 2. A spam filter
#
# Features need not be heights. Here each one says whether an email contains a certain word. Write
# `spam_posterior(present, in_spam, in_other, prior)`. The first three are NumPy arrays with an entry for
# each word: `True` or `False` for whether this email contains it, the share of spam that contains it, and
# the share of other emails that do. `prior` is the share of all emails that are spam. No share is 0 or 1.
# Return naive Bayes's probability that this email is spam, using every one of the features.

# %% tags=["stub"]
def spam_posterior(present, in_spam, in_other, prior):
    """Return the naive Bayes probability that the email is spam."""
    spam = prior * np.prod(np.where(present, in_spam, 1 - in_spam))
    other = (1 - prior) * np.prod(np.where(present, in_other, 1 - in_other))
    return spam / (spam + other)


# %% tags=["check"]
check(spam_posterior)

# %% [markdown]
# Each word's factor is the probability of what we *saw*, so a word that is missing gives one minus its
# share. That is evidence too: if most real emails hold your name, an email without it looks suspicious.
# Independence lets us multiply the factors, and the prior comes in once, however many words there are.
# A share of 0 would let one word overrule all the rest, so real filters add a little to every count.

# %% [markdown] tags=["prompt"]
# ## 3. What exactly is assumed?
#
# You classify animals as cats or horses from their weight and the length of their tail. Which finding
# would contradict the "naive" assumption?
#
# - **a.** Among the horses, the heavier ones have longer tails.
# - **b.** Among all the animals, the heavier ones have longer tails.
# - **c.** The horses' weights vary far more than the cats' do.
# - **d.** The data holds many times more cats than horses.

# %% tags=["stub"]
naive_assumption = "a"

# %% tags=["check"]
check("naive_assumption")


# %% [markdown]
# The assumption is independence *within each class*. Over all the animals, weight and tail length go
# together simply because horses have more of both, and naive Bayes expects that. The trouble starts when
# one feature still tells you about the other after you know the class.

# %% [markdown] tags=["prompt"]
# ## 4. The straight line in full
#
# With one pooled standard deviation, naive Bayes's log-odds of Female are a line, $\beta_0 + \beta_1 x$.
# The lesson gave its slope. Work out its intercept too, and write `pooled_bayes_line(height, sex)`, for
# two NumPy arrays, to return the pair $(\beta_0, \beta_1)$. The labels are `"Female"` and `"Male"`, and the
# prior is the share of women. For the pooled variance $s^2$, add up the squared distances of all $n$
# students from the mean of their own class, and divide by $n - 2$.

# %% tags=["stub"]
def pooled_bayes_line(height, sex):
    """Return the (intercept, slope) of the log-odds of Female, with a pooled variance."""
    is_woman = sex == "Female"
    mu_1, mu_0 = height[is_woman].mean(), height[~is_woman].mean()
    variance = np.sum((height - np.where(is_woman, mu_1, mu_0)) ** 2) / (len(height) - 2)
    slope = (mu_1 - mu_0) / variance
    return logit(is_woman.mean()) - slope * (mu_1 + mu_0) / 2, slope


# %% tags=["check"]
check(pooled_bayes_line)

# %% [markdown]
# Midway between the means the two bells are equally high. The height is no evidence there, so the
# log-odds are just the prior's. One point and the slope fix the line. On the training set it is close to
# the logistic regression of lesson 04, though we ran no optimiser:

# %%
heights = datasets.load_heights()
train, test = heights[heights["split"] == "train"], heights[heights["split"] == "test"]
beta_0, beta_1 = pooled_bayes_line(train["height"].to_numpy(), train["sex"].to_numpy())
print(f"beta_0 {beta_0:.2f}, beta_1 {beta_1:.3f}")


# %% [markdown] tags=["prompt"]
# ## 5. A new prior for any model
#
# Somebody gives you a model's probabilities, but not its densities. It may not even have any. Can you
# still take it out into the street? Write `shift_prior(p, old_prior, new_prior)`. The NumPy array `p` holds
# probabilities of the positive class, which are right for a population where that class has the share
# `old_prior`. Return the array of probabilities for a population where its share is `new_prior`, and each
# class looks just as before. All the numbers are strictly between 0 and 1.

# %% tags=["stub"]
def shift_prior(p, old_prior, new_prior):
    """Return the probabilities p, adjusted from the old prior to the new one."""
    evidence = logit(p) - logit(old_prior)
    return expit(evidence + logit(new_prior))


# %% tags=["check"]
check(shift_prior)

# %% [markdown]
# The posterior's log-odds are the prior's log-odds plus the evidence. Take the old prior away and the
# evidence is left, with no need for the densities. So this works for logistic regression too, where it
# changes only the intercept. Here it is on the line from question 4:

# %%
inches = np.array([62, 66, 70])
p = expit(beta_0 + beta_1 * inches)
street = shift_prior(p, (train["sex"] == "Female").mean(), 0.5)
pd.DataFrame({"classroom": p, "street": street}, index=inches).round(2)

# %% [markdown] tags=["prompt"]
# ## 6. The same mean
#
# Two machines make equal numbers of bolts. Their lengths are normal with the same mean, but the old
# machine's vary much more. Naive Bayes fits a bell to each. Which bolts does it put down to the old machine?
#
# - **a.** None of them, since the means do not differ.
# - **b.** Those close to the mean, on either side.
# - **c.** Those that are longer than a single cutoff.
# - **d.** Those far from the mean, on either side.

# %% tags=["stub"]
same_mean_bolts = "d"

# %% tags=["check"]
check("same_mean_bolts")


# %% [markdown]
# Both bells have an area of 1, so the narrow one is higher in the middle and the wide one is higher in
# both tails. The log-odds are a parabola that crosses zero twice. The bend that misled us about very tall
# students is here the only way to tell the classes apart, and a straight line could not do it.

# %% [markdown] tags=["prompt"] given=[0.01, 300]
# ## 7. To think about: hundreds of features
#
# Write `many_feature_log_odds(x, means, sds, prior)`, for naive Bayes with normal densities. The NumPy
# array `x` holds the features of one case. The arrays `means` and `sds` (standard deviations) have two
# rows, for class 0 and then class 1, and a column for each feature. `prior` is the prior of class 1.
# Return the log-odds of class 1, as one number.
#
# Your function must still work with hundreds of features, as an image would have. Before you start, try
# `0.01 ** 300` in a cell.

# %% tags=["stub"]
def many_feature_log_odds(x, means, sds, prior):
    """Return the naive Bayes log-odds of class 1 for one case."""
    evidence = norm.logpdf(x, means[1], sds[1]) - norm.logpdf(x, means[0], sds[0])
    return logit(prior) + evidence.sum()


# %% tags=["check"]
check(many_feature_log_odds)

# %% [markdown]
# A product of hundreds of small densities is too small for the computer to hold, and becomes exactly zero.
# This is called **underflow**. It happens in both classes, and Bayes' theorem then asks for 0 / 0.
# Logarithms turn the product into a sum of ordinary numbers, and that is how `GaussianNB` works inside.
#
# The sum also shows what the model is. It starts from the prior's log-odds, and each feature adds its own
# piece of evidence, for or against, taking no notice of the others.

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
