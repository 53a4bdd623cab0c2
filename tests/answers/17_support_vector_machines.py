"""Answers to set 17, written with NumPy, SciPy and scikit-learn."""

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def street_census(y, scores):
    yz = y * scores
    return np.array([yz >= 1, (yz > 0) & (yz < 1), yz <= 0]).sum(axis=1)


def soft_margin_cost(X, y, beta0, beta, C):
    return np.linalg.norm(beta) ** 2 / 2 + C * len(y) * hinge_loss(y, beta0 + X @ beta)


def halfway_gamma(X):
    return np.log(2) / np.median(pdist(StandardScaler().fit_transform(X), "sqeuclidean"))


def widest_on_a_line(x, y):
    model = SVC(kernel="linear", C=1000, tol=1e-8).fit(x[:, None], y)
    return model.intercept_[0], model.coef_[0, 0]


def rbf_margin(vectors, dual_coef, gamma):
    return (dual_coef @ rbf_kernel(vectors, gamma=gamma) @ dual_coef) ** -0.5
