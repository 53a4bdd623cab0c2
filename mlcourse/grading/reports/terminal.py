"""What `mlcourse grade` prints."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from statistics import mean

from mlcourse.grading.questions.verdicts import Status
from mlcourse.grading.results import Grade, Standing
from mlcourse.grading.roster import Person

_MOST_NAMED = 30  # students whose scores are listed for one set
_MOST_FILES = 20  # that are listed as having no score


def say(*lines: str) -> None:
    """Print lines. A student's text cannot steer the terminal, nor crash a limited one."""
    text = "".join(c if c.isprintable() or c == "\n" else "?" for c in "\n".join(lines))
    encoding = sys.stdout.encoding or "utf-8"
    with suppress(BrokenPipeError):  # whoever was reading has gone, but the files are still wanted
        print(text.encode(encoding, "replace").decode(encoding), flush=True)


def _table(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _points(score: float, grade: Grade) -> str:
    practice, pending = " practice" * grade.is_practice, " so far" * bool(grade.pending)
    return f"{round(score, 2):g}/{grade.max_score:g}{practice}{pending}"


def progress(grades: Sequence[Grade]) -> list[str]:
    """Lay out one learner's progress by lesson."""
    graded = [grade for grade in grades if grade.status is Standing.GRADED]
    rows = [["Lesson", "Points", "Still to do"]]
    for grade in graded:
        left = [
            v.question if v.status is Status.NOT_ATTEMPTED else f"{v.question} ({v.status})"
            for v in grade.verdicts
            if v.status is not Status.RIGHT
        ]
        to_do = ", ".join(left) if grade.is_attempt else "not attempted"
        rows.append([grade.exercise, _points(grade.earned, grade), to_do])
    if len(graded) > 1:
        earned, possible = sum(g.earned for g in graded), sum(g.max_score or 0 for g in graded)
        rows.append(["Total", f"{earned:g}/{possible:g}", ""])
    return _table(rows) if graded else []


def feedback(grades: Sequence[Grade], everything: bool) -> list[str]:
    """List the verdicts: all of them, or those that have something to explain."""
    verdicts = [verdict for grade in grades for verdict in grade.verdicts]
    shown = [v for v in verdicts if everything or v.details or v.status is Status.ERROR]
    return [*map(repr, shown), ""] if shown else []


def class_summary(people: Sequence[Person]) -> list[str]:
    """Lay out a class's mean by lesson, and for a small class each student's score."""
    sets = defaultdict(list)
    for person in people:
        for grade in person.graded:
            sets[grade.exercise].append((person.name, grade))
    rows = [["Lesson", "Student", "Points"]]
    for exercise, found in sorted(sets.items()):
        if len(found) <= _MOST_NAMED:
            rows += [[exercise, name, _points(grade.earned, grade)] for name, grade in found]
        if len(found) > 1:
            slowest = max((grade for _, grade in found), key=lambda grade: len(grade.pending))
            average = mean(grade.earned for _, grade in found)
            rows.append([exercise, f"mean of {len(found)}", _points(average, slowest)])
    return _table(rows) if sets else []


def not_graded(grades: Sequence[Grade]) -> list[str]:
    """List the files that have no score, with the cause. Errors come first."""
    ungraded = sorted(
        (g for g in grades if g.status is not Standing.GRADED), key=lambda g: g.status
    )
    lines = [f"{grade.status}: {grade.file}: {grade.note}" for grade in ungraded]
    if len(lines) > _MOST_FILES:
        return [*lines[:_MOST_FILES], f"… and {len(lines) - _MOST_FILES} more."]
    return lines
