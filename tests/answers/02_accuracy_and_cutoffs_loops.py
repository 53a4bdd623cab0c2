"""Answers to exercises 02, written with plain loops and lists."""

factory_camera = "b"
second_look = "c"


def error_rate(actual, predicted):
    share = 0
    for i in range(len(actual)):
        if actual[i] != predicted[i]:
            share += 1 / len(actual)
    return share


def baseline_accuracy(train_labels, test_labels):
    counts = {}
    for label in train_labels:
        counts[label] = counts.get(label, 0) + 1
    commonest = max(counts, key=counts.get)
    return list(test_labels).count(commonest) / len(test_labels)


def mistake_counts(height, sex, cutoff):
    women = 0
    men = 0
    for i in range(len(height)):
        if height[i] < cutoff:
            if sex[i] == "Male":
                men += 1
        elif sex[i] == "Female":
            women += 1
    return [women, men]


def short_rule_accuracy(table, cutoffs):
    students = table.to_dict("records")

    def error(split, cutoff):
        wrong = 0
        total = 0
        for student in students:
            if student["split"] == split:
                total += 1
                said = "Male" if student["height"] > cutoff else "Female"
                if said != student["sex"]:
                    wrong += 1
        return wrong / total

    best = cutoffs[0]
    for cutoff in cutoffs:
        if error("train", cutoff) < error("train", best):
            best = cutoff
    return [best, 1 - error("test", best)]


def accuracy_ceiling(height, labels):
    by_height = {}
    for i in range(len(height)):
        by_height.setdefault(height[i], []).append(labels[i])
    right = 0
    for group in by_height.values():
        right += max(group.count(label) for label in group)
    return right / len(labels)
