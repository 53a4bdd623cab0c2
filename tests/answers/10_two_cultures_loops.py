"""Answers to set 10, written with plain loops and lists."""

import math

fourfold_rows = "d"
needs_true_formula = "b"


def counted_odds_ratio(thick, malignant):
    counts = [[0, 0], [0, 0]]
    for is_thick, is_malignant in zip(thick, malignant, strict=True):
        counts[int(is_thick)][int(is_malignant)] += 1
    return counts[1][1] * counts[0][0] / (counts[1][0] * counts[0][1])


def weight_from_interval(low, high):
    weight = math.log(math.sqrt(low * high))
    return [weight, (math.log(high) - weight) / 1.96]


def scores_behind(probabilities):
    return [[math.log(share / row[0]) for share in row] for row in probabilities]


def screening_bill(biopsies, intercept, weight, miss_cost, alarm_cost):
    total = 0
    for _, row in biopsies.iterrows():
        p = 1 / (1 + math.exp(-intercept - weight * row["thickness"]))
        if (1 - p) * alarm_cost < p * miss_cost:
            if row["malignant"] == 0:
                total += alarm_cost
        elif row["malignant"] == 1:
            total += miss_cost
    return 1 / (1 + miss_cost / alarm_cost), total


def asking_band(missed, lost, asking):
    low, high = asking / missed, (lost - asking) / lost
    if low >= high:
        low = high = 1 - missed / (missed + lost)
    return low, high
