"""Answers to exercise set 18, written with the libraries from the prompts alone."""

import numpy as np
from scipy import stats
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import brier_score_loss
from statsmodels.stats.multitest import multipletests


def brier_skill(p, y):
    return 1 - brier_score_loss(y, p) / np.var(y)


def exposed_share(biopsies):
    return biopsies.groupby("sample_id")["fold"].transform("nunique").gt(1).mean()


def corrected_p_value(first, second, n_train, n_test):
    gaps = first - second
    error = gaps.std(ddof=1) * np.sqrt(1 / len(gaps) + n_test / n_train)
    return 2 * stats.t.sf(abs(gaps.mean() / error), len(gaps) - 1)


def holm_survivors(p_values, level):
    return multipletests(p_values, alpha=level, method="holm")[0]


def rising_probabilities(scores, y):
    return IsotonicRegression().fit_transform(scores, y)
