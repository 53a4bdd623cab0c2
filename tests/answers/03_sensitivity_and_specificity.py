"""Answers to exercises 03, written with NumPy, SciPy and scikit-learn."""

import numpy as np
from scipy.optimize import linprog
from sklearn.metrics import recall_score

swapped_positive = "d"
dreadful_auc = "a"


def specificity(actual, predicted, positive):
    return recall_score(actual != positive, predicted != positive)


def screening_precision(true_positive_rate, true_negative_rate, prevalence):
    odds = prevalence / (1 - prevalence) * true_positive_rate / (1 - true_negative_rate)
    return odds / (1 + odds)


def f_beta_from_counts(tp, fp, fn, beta):
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp)


def screening_cutoff(table, target):
    women = table.query("split == 'train' and sex == 'Female'")["height"]
    cutoff = np.quantile(women, target, method="inverted_cdf")
    test = table[table["split"] == "test"]
    predicted = np.where(test["height"] <= cutoff, "Female", "Male")
    return cutoff, *recall_score(test["sex"], predicted, labels=["Female", "Male"], average=None)


def mixed_rule_sensitivity(false_rates, true_rates, limit):
    false, true = np.r_[0, false_rates, 1], np.r_[0, true_rates, 1]
    return -linprog(-true, A_ub=[false], b_ub=[limit], A_eq=[np.ones(len(true))], b_eq=[1]).fun
