"""Answers to set 16, written with plain loops and lists."""

import itertools

next_improvement = "c"
copied_column = "b"


def plurality_vote(votes):
    winners = []
    for image in range(len(votes[0])):
        counts = [0] * 10
        for tree in votes:
            counts[tree[image]] += 1
        winners.append(counts.index(max(counts)))
    return winners


def chance_on_offer(p, m, strong):
    all_weak = 1
    for drawn in range(m):
        all_weak *= (p - strong - drawn) / (p - drawn)
    return 1 - all_weak


def small_bag_error(votes, samples, y):
    judged = right = 0
    for i in range(len(y)):
        ballots = [votes[b][i] for b in range(len(votes)) if i not in samples[b]]
        if ballots:
            judged += 1
            predicted = 1 if ballots.count(1) > ballots.count(0) else 0
            if predicted == y[i]:
                right += 1
    return 1 - right / judged


def least_weighted_error(x, spam, weights):
    total = sum(weights)
    errors = []
    for cutoff in [min(x) - 1, *set(x)]:
        usual = reverse = 0
        for i in range(len(x)):
            if (x[i] > cutoff) == (spam[i] == 1):
                reverse += weights[i] / total
            else:
                usual += weights[i] / total
        errors += [usual, reverse]
    return min(errors)


def exact_importance(X, y, weights, j):
    rows, y, weights = X.tolist(), y.tolist(), weights.tolist()

    def accuracy(column):
        right = 0
        for row, value, label in zip(rows, column, y, strict=True):
            score = sum(weights[c] * (value if c == j else row[c]) for c in range(len(row)))
            right += (score > 0) == label
        return right / len(rows)

    original = [row[j] for row in rows]
    shuffled = [accuracy(column) for column in itertools.permutations(original)]
    return accuracy(original) - sum(shuffled) / len(shuffled)
