"""Answers to exercises 04, written with NumPy, SciPy and scikit-learn."""

import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

study_slope = "c"
separated_classes = "b"


def multiply_odds(p, factor):
    return expit(logit(p) + np.log(factor))


def feature_at_probability(beta_0, beta_1, p):
    return (logit(p) - beta_0) / beta_1


def cheapest_classes(probabilities, costs):
    return (probabilities @ costs.T).argmin(axis=1)


def held_out_log_likelihood(table):
    train, test = table[table["split"] == "train"], table[table["split"] == "test"]
    model = LogisticRegression(C=np.inf).fit(train[["metres"]], train["sex"])
    return -log_loss(test["sex"], model.predict_proba(test[["metres"]]), labels=model.classes_)


def two_strata_fit(x, positives, totals):
    return np.polynomial.polynomial.polyfit(x, logit(positives / totals), 1)
