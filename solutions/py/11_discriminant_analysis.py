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
# # Solutions 11 · Discriminant analysis
#
# These go with [lesson 11](../notebooks/11_discriminant_analysis.ipynb).

# %% tags=["setup"]
import numpy as np
from scipy.special import softmax
from scipy.stats import norm

from mlcourse import check, datasets, hint


# %% [markdown] tags=["prompt"]
# ## 1. Warm-up: how much is there to estimate?
#
# Write `covariance_unknowns(features, classes)`, for two whole numbers $p$ and $K$. Count the
# variances and covariances that each method must estimate, leaving out means and priors. A number
# that appears twice in a matrix counts once. Return three counts: for LDA, for QDA, and for Gaussian
# naive Bayes (in which each class has its own variances).

# %% tags=["stub"]
def covariance_unknowns(features, classes):
    """Return the number of variances and covariances in (LDA, QDA, Gaussian naive Bayes)."""
    one_matrix = features * (features + 1) // 2
    return one_matrix, classes * one_matrix, classes * features


# %% tags=["check"]
check(covariance_unknowns)

# %% [markdown]
# A covariance matrix is symmetric, so only its diagonal and one triangle are free. LDA saves by
# sharing one matrix, and naive Bayes by keeping only diagonals. The counts grow quickly with $p$:

# %%
print("the lesson's made-up worlds:", covariance_unknowns(2, 3))
print("spam:", covariance_unknowns(57, 2))


# %% [markdown] tags=["prompt"]
# ## 2. Pooling without the rows
#
# A clinic will not share its patients' rows, only a summary of each class. Write
# `pool_summaries(covariances, counts)`. The $K \times p \times p$ NumPy array `covariances` holds a
# covariance matrix for each class, computed with the divisor $n_k - 1$ (`ddof=1`). The array `counts`
# holds each class's number of rows, $n_k$. Return the $p \times p$ pooled covariance matrix that the
# lesson would have got from the rows themselves, with the divisor $n$.

# %% tags=["stub"]
def pool_summaries(covariances, counts):
    """Return the pooled covariance matrix, with divisor n."""
    products = sum((n - 1) * matrix for n, matrix in zip(counts, covariances, strict=True))
    return products / counts.sum()


# %% tags=["check"]
check(pool_summaries)

# %% [markdown]
# Multiplying by $n_k - 1$ recovers a class's sum of products of deviations, and pooling just adds
# those sums. So a large class has more say in the shared shape than a small one. We never needed the
# means, because each row's deviation is from its own class's mean.

# %% [markdown] tags=["prompt"]
# ## 3. Crossed clouds
#
# Two equally common Gaussian classes have the same means and the same variances. In one class the two
# features have a strong positive correlation, and in the other an equally strong negative one, so the
# clouds form an X. With plenty of training data, which methods clearly beat a coin on new rows?
#
# - **a.** QDA, but neither LDA nor naive Bayes.
# - **b.** QDA and naive Bayes, but not LDA.
# - **c.** QDA and LDA, but not naive Bayes.
# - **d.** None of them, since the means are equal.

# %% tags=["stub"]
crossed_clouds = "a"

# %% tags=["check"]
check("crossed_clouds")


# %% [markdown]
# The classes differ only in their covariances. Naive Bayes ignores those, and LDA pools them into one.
# QDA keeps a term in $x_1 x_2$, so it can ask whether the two features lie on the same side of their means.

# %% [markdown] tags=["prompt"]
# ## 4. None of the above
#
# LDA can be very sure of a case that is like nothing it has seen. But since it describes the classes,
# it can also tell us how strange the case is. Write `strangeness(grades, malignant, case)`. The
# $n \times p$ NumPy array `grades` holds rows of the cancer data, the array `malignant` holds their
# labels (1 or 0), and `case` is an array of one new biopsy's $p$ grades.
#
# Return the Mahalanobis distance (not its square) from `case` to whichever class mean is nearer by
# that distance. Use the pooled covariance matrix, with the divisor $n$. It is always invertible.

# %% tags=["stub"]
def strangeness(grades, malignant, case):
    """Return the Mahalanobis distance from case to the nearer class mean."""
    means = np.array([grades[malignant == label].mean(axis=0) for label in (0, 1)])
    deviations = grades - means[malignant]
    inverse = np.linalg.inv(deviations.T @ deviations / len(grades))
    return min(np.sqrt(gap @ inverse @ gap) for gap in case - means)


# %% tags=["check"]
check(strangeness)

# %% [markdown]
# Probabilities only compare the classes with each other, so they sum to 1 even when neither fits. The
# distance asks whether either does. Take the grades for uniformity of size and of shape, which nearly
# always go together:

# %%
cancer = datasets.load_breast_cancer()
grades, malignant = cancer[["size_uniformity", "shape_uniformity"]], cancer["malignant"]
for case in ([10, 10], [8, 3]):
    distance = strangeness(grades.to_numpy(), malignant.to_numpy(), np.array(case))
    print(f"grades {case}: distance {distance:.1f}")

# %% [markdown]
# The second biopsy is the stranger, though neither of its grades is extreme. It is the combination that
# is rare, and only a distance that knows the covariance can see that.

# %% [markdown] tags=["prompt"]
# ## 5. A change of units
#
# You fit LDA to people's heights in metres and weights in kilograms. Then you convert every height to
# centimetres, in both the training and the test set, and fit again. What happens to the predictions?
#
# - **a.** They lean more on height, since its class means are now further apart.
# - **b.** They lean less on height, since its variance is now much larger.
# - **c.** They stay the same, since the covariance changes to match the means.
# - **d.** They stay the same only if height and weight are uncorrelated.

# %% tags=["stub"]
lda_in_centimetres = "c"

# %% tags=["check"]
check("lda_in_centimetres")


# %% [markdown]
# The Mahalanobis distance measures each step against the spread of the class, so units cancel. The
# same holds for plain QDA. It stops holding once `reg_param` blends in the identity matrix, which does
# not change with the units. That is why the lesson standardised only at that point.

# %% [markdown] tags=["prompt"]
# ## 6. A missing measurement
#
# A new case arrives with some features missing. LDA needs no refitting, because if you ignore some
# features of a Gaussian, the rest are still Gaussian, with the same means, variances and covariances
# as before.
#
# Write `lda_with_gaps(case, priors, means, covariance)`. All four are NumPy arrays: `case` has $p$
# entries, with `np.nan` for each missing one, `priors` has $K$, `means` is $K \times p$, and the shared,
# invertible `covariance` is $p \times p$. At least one feature is known. Return an array of the $K$
# classes' probabilities, given the known features. You may use SciPy's `softmax`, imported above.

# %% tags=["stub"]
def lda_with_gaps(case, priors, means, covariance):
    """Return LDA's probability of each class, from the features that are not NaN."""
    known = ~np.isnan(case)
    inverse = np.linalg.inv(covariance[known][:, known])
    squared = np.array([gap @ inverse @ gap for gap in case[known] - means[:, known]])
    return softmax(np.log(priors) - squared / 2)


# %% tags=["check"]
check(lda_with_gaps)

# %% [markdown]
# Cut the covariance matrix down first, and invert it afterwards. The weights of the features that remain
# then change, because each weight had allowed for the others. Logistic regression would need refitting, since
# it never learnt how the features go together. Here is a point in the lesson's shared world, with and
# without its second feature:

# %%
world = np.full(3, 1 / 3), np.array([[2, 4], [5, 5], [4, 2.5]]), np.array([[1, 0.5], [0.5, 1]])
for case in ([4.5, 5], [4.5, np.nan]):
    print(case, "gives", lda_with_gaps(np.array(case), *world).round(2))


# %% [markdown] tags=["prompt"]
# ## 7. To think about: the ceiling, without simulating
#
# The lesson found the accuracy of the Bayes classifier by drawing fresh rows. For two equally common
# Gaussian classes that share a covariance matrix, you can work it out exactly. Write
# `gaussian_ceiling(mean_a, mean_b, covariance)` to return it. The means are two different NumPy arrays
# of length $p$, and `covariance` is an invertible $p \times p$ array.
#
# You need one new fact. If $\mathbf{X}$ is Gaussian with mean $\boldsymbol{\mu}$ and covariance
# $\boldsymbol{\Sigma}$, then a score $\mathbf{X}^\top\mathbf{w}$ is normal, with mean
# $\boldsymbol{\mu}^\top\mathbf{w}$ and variance $\mathbf{w}^\top\boldsymbol{\Sigma}\,\mathbf{w}$.
# `norm.cdf(z)` is the probability that a standard normal variable is below `z`.

# %% tags=["stub"]
def gaussian_ceiling(mean_a, mean_b, covariance):
    """Return the accuracy of the Bayes classifier for two equally common Gaussian classes."""
    gap = mean_b - mean_a
    distance = np.sqrt(gap @ np.linalg.inv(covariance) @ gap)
    return norm.cdf(distance / 2)


# %% tags=["check"]
check(gaussian_ceiling)

# %% [markdown]
# The Bayes rule scores a row with $\mathbf{w} = \boldsymbol{\Sigma}^{-1}(\boldsymbol{\mu}_b - \boldsymbol{\mu}_a)$.
# Let $D$ be the Mahalanobis distance between the means. The two classes' mean scores are $D^2$ apart, and
# each has a standard deviation of $D$. The cutoff lies halfway, $D / 2$ standard deviations from either.
#
# This has a surprise in it. Below, the second feature has the same mean in both classes, so alone it is
# useless. Watch what happens as it becomes correlated with the first.

# %%
for correlation in (0, 0.5, 0.9, 0.95):
    shared = np.array([[1, correlation], [correlation, 1]])
    ceiling = gaussian_ceiling(np.array([0, 0]), np.array([1, 0]), shared)
    print(f"correlation {correlation}: best accuracy {ceiling:.3f}")

# %% [markdown]
# The second feature reveals the noise in the first, and LDA subtracts it. Naive Bayes, which looks at
# each feature alone, would gain nothing.

# %% [markdown] tags=["prompt"]
# ## How did you do?

# %% tags=["check"]
check()
