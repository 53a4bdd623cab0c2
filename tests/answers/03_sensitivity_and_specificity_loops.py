"""Answers to exercises 03, written with plain loops and lists."""

swapped_positive = "d"
dreadful_auc = "a"


def specificity(actual, predicted, positive):
    negatives = 0
    false_alarms = 0
    for i in range(len(actual)):
        if actual[i] != positive:
            negatives += 1
            if predicted[i] == positive:
                false_alarms += 1
    return 1 - false_alarms / negatives


def screening_precision(true_positive_rate, true_negative_rate, prevalence):
    ill = 10000 * prevalence
    well = 10000 - ill
    tp = ill * true_positive_rate
    fp = well - well * true_negative_rate
    return tp / (tp + fp)


def f_beta_from_counts(tp, fp, fn, beta):
    if tp == 0:
        return 0
    recall = tp / (tp + fn)
    precision = tp / (tp + fp)
    weight = beta * beta / (1 + beta * beta)
    return 1 / (weight / recall + (1 - weight) / precision)


def screening_cutoff(table, target):
    heights = {}
    for student in table.to_dict("records"):
        heights.setdefault((student["split"], student["sex"]), []).append(student["height"])

    def share_above(group, cutoff):
        return len([height for height in group if height > cutoff]) / len(group)

    for cutoff in sorted(set(table["height"])):
        if 1 - share_above(heights["train", "Female"], cutoff) >= target:
            return [
                cutoff,
                1 - share_above(heights["test", "Female"], cutoff),
                share_above(heights["test", "Male"], cutoff),
            ]
    return None


def mixed_rule_sensitivity(false_rates, true_rates, limit):
    rules = [(0, 0), (1, 1)]
    for i in range(len(false_rates)):
        rules.append((false_rates[i], true_rates[i]))
    best = 0
    for low_false, low_true in rules:
        if low_false <= limit:
            best = max(best, low_true)
            for high_false, high_true in rules:
                if high_false > limit:
                    coin = (high_false - limit) / (high_false - low_false)
                    best = max(best, coin * low_true + (1 - coin) * high_true)
    return best
