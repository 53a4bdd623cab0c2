"""Answers to exercises 05, written with plain loops, lists and math."""

import math

naive_assumption = "a"
same_mean_bolts = "d"


def class_posteriors(priors, densities):
    products = []
    for k in range(len(priors)):
        products.append(priors[k] * densities[k])
    return [product / sum(products) for product in products]


def spam_posterior(present, in_spam, in_other, prior):
    spam = prior
    other = 1 - prior
    for j in range(len(present)):
        if present[j]:
            spam *= in_spam[j]
            other *= in_other[j]
        else:
            spam *= 1 - in_spam[j]
            other *= 1 - in_other[j]
    return spam / (spam + other)


def pooled_bayes_line(height, sex):
    women = [height[i] for i in range(len(sex)) if sex[i] == "Female"]
    men = [height[i] for i in range(len(sex)) if sex[i] == "Male"]
    mean_1 = sum(women) / len(women)
    mean_0 = sum(men) / len(men)
    squares = 0
    for value in women:
        squares += (value - mean_1) ** 2
    for value in men:
        squares += (value - mean_0) ** 2
    slope = (mean_1 - mean_0) * (len(sex) - 2) / squares
    return [math.log(len(women) / len(men)) - slope * (mean_0 + mean_1) / 2, slope]


def shift_prior(p, old_prior, new_prior):
    shifted = []
    for value in p:
        positive = value * new_prior / old_prior
        negative = (1 - value) * (1 - new_prior) / (1 - old_prior)
        shifted.append(positive / (positive + negative))
    return shifted


def many_feature_log_odds(x, means, sds, prior):
    def density(value, mean, sd):
        return math.exp(-((value - mean) ** 2) / (2 * sd**2)) / sd

    total = math.log(prior / (1 - prior))
    for j in range(len(x)):
        f_0 = density(x[j], means[0][j], sds[0][j])
        f_1 = density(x[j], means[1][j], sds[1][j])
        total += math.log(f_1 / f_0)
    return total
