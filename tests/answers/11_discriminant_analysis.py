"""Answers to set 11, written with NumPy, SciPy and scikit-learn."""

import numpy as np
from scipy.spatial.distance import cdist, mahalanobis
from scipy.special import softmax
from scipy.stats import multivariate_normal, norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

crossed_clouds = "a"
lda_in_centimetres = "c"


def covariance_unknowns(features, classes):
    triangle = np.tri(features).sum()
    return np.array([triangle, classes * triangle, classes * features])


def pool_summaries(covariances, counts):
    return np.tensordot(counts - 1, covariances, axes=1) / counts.sum()


def strangeness(grades, malignant, case):
    model = LinearDiscriminantAnalysis(store_covariance=True).fit(grades, malignant)
    inverse = np.linalg.inv(model.covariance_)
    return cdist([case], model.means_, "mahalanobis", VI=inverse).min()


def lda_with_gaps(case, priors, means, covariance):
    known = ~np.isnan(case)
    kept = covariance[np.ix_(known, known)]
    logs = [multivariate_normal(mean[known], kept).logpdf(case[known]) for mean in means]
    return softmax(np.log(priors) + logs)


def gaussian_ceiling(mean_a, mean_b, covariance):
    return norm.cdf(mahalanobis(mean_a, mean_b, np.linalg.inv(covariance)) / 2)
