"""Answers to exercise set 06, written with NumPy, pandas and scikit-learn."""

import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn.linear_model import LogisticRegression


def lower_half_share(image):
    rows, _ = np.nonzero(image > 200)
    return np.mean(rows >= len(image) / 2)


def boundary_for_cutoff(beta, cutoff):
    return np.array([logit(cutoff) - beta[0], -beta[1]]) / beta[2]


def sevens_in_blocks(table, cut1, cut2):
    shares = pd.crosstab(
        table["x1"] >= cut1, table["x2"] >= cut2, values=table["label"] == 7, aggfunc="mean"
    )
    return shares.reindex(index=[False, True], columns=[False, True])


def curved_probabilities(table, points):
    def features(frame):
        return frame[["x1", "x2"]].assign(square=frame["x2"] ** 2)

    model = LogisticRegression(C=np.inf, solver="newton-cholesky")
    model.fit(features(table), table["label"])
    return model.predict_proba(features(pd.DataFrame(points, columns=["x1", "x2"])))[:, 1]


def accuracy_given_up(counts, p, calls_seven):
    return np.average(np.abs(2 * p - 1) * (calls_seven != (p > 0.5)), weights=counts)
