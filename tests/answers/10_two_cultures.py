"""Answers to set 10, written with NumPy, pandas and SciPy."""

import numpy as np
import pandas as pd
from scipy.special import expit

fourfold_rows = "d"
needs_true_formula = "b"


def counted_odds_ratio(thick, malignant):
    shares = pd.Series(malignant).groupby(thick).mean()
    odds = shares / (1 - shares)
    return odds[True] / odds[False]


def weight_from_interval(low, high):
    ends = np.log([low, high])
    return ends.mean(), np.ptp(ends) / (2 * 1.96)


def scores_behind(probabilities):
    logs = np.log(probabilities)
    return logs - logs[:, [0]]


def screening_bill(biopsies, intercept, weight, miss_cost, alarm_cost):
    cutoff = alarm_cost / (alarm_cost + miss_cost)
    flagged = expit(intercept + weight * biopsies["thickness"]) >= cutoff
    malignant = biopsies["malignant"] == 1
    misses, alarms = (malignant & ~flagged).sum(), (flagged & ~malignant).sum()
    return cutoff, miss_cost * misses + alarm_cost * alarms


def asking_band(missed, lost, asking):
    even = lost / (lost + missed)
    return np.array([np.minimum(asking / missed, even), np.maximum(1 - asking / lost, even)])
