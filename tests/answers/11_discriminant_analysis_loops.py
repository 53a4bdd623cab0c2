"""Answers to set 11, written with plain loops and lists."""

import math

import numpy as np

crossed_clouds = "a"
lda_in_centimetres = "c"


def sandwich(left, matrix, right):
    total = 0
    for i in range(len(left)):
        for j in range(len(right)):
            total += left[i] * matrix[i][j] * right[j]
    return total


def covariance_unknowns(features, classes):
    in_one_matrix = 0
    for row in range(features):
        in_one_matrix += row + 1
    return [in_one_matrix, in_one_matrix * classes, features * classes]


def pool_summaries(covariances, counts):
    p = len(covariances[0])
    pooled = [[0] * p for _ in range(p)]
    for covariance, count in zip(covariances, counts, strict=True):
        for i in range(p):
            for j in range(p):
                pooled[i][j] += (count - 1) / sum(counts) * covariance[i][j]
    return pooled


def strangeness(grades, malignant, case):
    n, p = len(grades), len(case)
    pooled = [[0] * p for _ in range(p)]
    gaps = []
    for label in (0, 1):
        rows = [grades[i] for i in range(n) if malignant[i] == label]
        mean = [sum(row[j] for row in rows) / len(rows) for j in range(p)]
        gaps.append([case[j] - mean[j] for j in range(p)])
        for row in rows:
            for i in range(p):
                for j in range(p):
                    pooled[i][j] += (row[i] - mean[i]) * (row[j] - mean[j]) / n
    inverse = np.linalg.inv(pooled)
    return min(math.sqrt(sandwich(gap, inverse, gap)) for gap in gaps)


def lda_with_gaps(case, priors, means, covariance):
    known = [j for j in range(len(case)) if not math.isnan(case[j])]
    inverse = np.linalg.inv([[covariance[i][j] for j in known] for i in known])
    heights = []
    for prior, mean in zip(priors, means, strict=True):
        gap = [case[j] - mean[j] for j in known]
        heights.append(prior * math.exp(-sandwich(gap, inverse, gap) / 2))
    return [height / sum(heights) for height in heights]


def gaussian_ceiling(mean_a, mean_b, covariance):
    p = len(mean_a)
    inverse = np.linalg.inv(covariance)
    weights = [sum(inverse[i][j] * (mean_b[j] - mean_a[j]) for j in range(p)) for i in range(p)]
    centre_a = sum(mean_a[j] * weights[j] for j in range(p))
    centre_b = sum(mean_b[j] * weights[j] for j in range(p))
    spread = math.sqrt(sandwich(weights, covariance, weights))
    cutoff = (centre_a + centre_b) / 2
    return (1 + math.erf((cutoff - centre_a) / spread / math.sqrt(2))) / 2
