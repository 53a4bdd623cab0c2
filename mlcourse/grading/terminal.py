"""What `mlcourse grade` prints."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from statistics import mean

from mlcourse.grading.results import Grade


def say(*lines: str) -> None:
    """Print lines. A student's text cannot steer the terminal, nor crash a limited one."""
    text = "".join(c if c.isprintable() or c == "\n" else "?" for c in "\n".join(lines))
    encoding = sys.stdout.encoding or "utf-8"
    with suppress(BrokenPipeError):  # whoever was reading has gone, but the files are still wanted
        print(text.encode(encoding, "replace").decode(encoding), flush=True)


def _table(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def progress(grades: Sequence[Grade]) -> list[str]:
    """Lay out one learner's progress by lesson."""
    ordered = sorted(grades, key=lambda g: (g.exercise, g.score or 0, not g.is_untouched))
    graded = list({g.exercise: g for g in ordered if g.status == "graded"}.values())  # best copies
    rows = [["Lesson", "Points", "Still to do"]]
    for grade in graded:
        left = [f"{m.question} ({m.status})" for m in grade.marks if m.status != "right"]
        if grade.is_untouched:
            left = ["not attempted"]
        points = f"{grade.score:g}/{grade.max_score:g} {grade.note}".strip()
        rows.append([grade.exercise, points, ", ".join(left).replace(" (not attempted)", "")])
    earned, possible = sum(g.score or 0 for g in graded), sum(g.max_score or 0 for g in graded)
    total = [["Total", f"{earned:g}/{possible:g}", ""]] if len(graded) > 1 else []
    return _table(rows + total) if graded else []


def class_summary(grades: Sequence[Grade]) -> list[str]:
    """Lay out a class's mean by lesson, and for a small class each student's score."""
    graded = [grade for grade in grades if grade.status == "graded"]
    sets = defaultdict(list)
    for grade in graded:
        sets[grade.exercise].append(grade)
    rows = [["Lesson", "Student", "Points"]]
    for name, found in sorted(sets.items()):
        scores = [(g.student.name, g.score or 0) for g in found] if len(found) <= 30 else []
        scores += [(f"mean of {len(found)}", mean(g.score or 0 for g in found))] * (len(found) > 1)
        for who, score in scores:
            rows.append([name, who, f"{round(score, 2):g}/{found[0].max_score:g} {found[0].note}"])
    return _table(rows) if graded else []


def not_graded(grades: Sequence[Grade]) -> list[str]:
    """List the files that have no score, with the cause."""
    lines = [f"{g.status}: {g.file}: {g.note}" for g in grades if g.status != "graded"]
    return lines if len(lines) <= 20 else [*lines[:20], f"… and {len(lines) - 20} more."]
