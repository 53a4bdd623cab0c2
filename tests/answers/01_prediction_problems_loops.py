"""Answers to exercises 01, written with plain loops and lists."""

classes_in_disguise = "c"
perfect_memory = "a"


def inked_share(image, level):
    pale = 0
    total = 0
    for row in image:
        for grey in row:
            total += 1
            if grey < level:
                pale += 1
    return 1 - pale / total


def features_and_outcome(table):
    grades = [name for name in table.columns if name not in ("sample_id", "malignant")]
    features = []
    outcomes = []
    for _, row in table.iterrows():
        features.append([row[name] for name in grades])
        outcomes.append(row["malignant"])
    return [features, outcomes]


def pixel_place(feature, height, width):
    seen = 0
    for row in range(height):
        for column in range(width):
            if seen == feature:
                return [row, column]
            seen += 1
    return None


def read_or_decline(averages, pixels, lead):
    mismatches = []
    for average in averages:
        total = 0
        for j in reversed(range(len(pixels))):
            total += (pixels[j] - average[j]) ** 2
        mismatches.append(total)
    best = mismatches.index(min(mismatches))
    for k in range(len(mismatches)):
        if k != best and mismatches[best] + lead > mismatches[k]:
            return -1
    return best


def learn_one_more(averages, counts, pixels, label):
    rows = []
    for k in range(len(averages)):
        row = list(averages[k])
        if k == label:
            for j in range(len(row)):
                row[j] = (row[j] * counts[k] + pixels[j]) / (counts[k] + 1)
        rows.append(row)
    return rows
