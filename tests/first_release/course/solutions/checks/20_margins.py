from mlcourse.grading import Choice, question


@question(points=2, hints=["Distance from zero ignores the sign.", "Try `np.abs`."])
def count_clear(rng, size):
    return rng.integers(-4, 5, 3 * size), rng.integers(1, 4)


@count_clear.reference
def _(scores, margin):
    return len([score for score in scores if not -margin < score < margin])


@count_clear.mistake("You used `>`: a score exactly on the margin counts.")
def _(scores, margin):
    return sum(abs(scores) > margin)


@count_clear.mistake("You counted only the positive side.")
def _(scores, margin):
    return sum(scores >= margin)


closest_call = Choice(
    hints=["The boundary is at zero.", "Ignore the signs."],
    reasons={"a": "Lowest, but far from zero.", "b": "Nearest to zero.", "c": "Another is nearer."},
)
