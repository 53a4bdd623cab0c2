"""Answers to exercises 05, written with NumPy, pandas and SciPy."""

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from scipy.stats import bernoulli, norm

naive_assumption = "a"
same_mean_bolts = "d"


def class_posteriors(priors, densities):
    return priors * densities / (priors @ densities)


def spam_posterior(present, in_spam, in_other, prior):
    evidence = bernoulli.logpmf(present, in_spam) - bernoulli.logpmf(present, in_other)
    return expit(logit(prior) + evidence.sum())


def pooled_bayes_line(height, sex):
    classes = pd.Series(height).groupby(sex)
    s = (height - classes.transform("mean")).std(ddof=2)
    women, men = classes.mean()[["Female", "Male"]]
    x = np.array([0, 1])
    z = logit((sex == "Female").mean()) + norm.logpdf(x, women, s) - norm.logpdf(x, men, s)
    return z[0], z[1] - z[0]


def shift_prior(p, old_prior, new_prior):
    return expit(logit(p) - logit(old_prior) + logit(new_prior))


def many_feature_log_odds(x, means, sds, prior):
    log_f0, log_f1 = norm.logpdf(x, means, sds).sum(axis=1)
    return logit(prior) + log_f1 - log_f0
