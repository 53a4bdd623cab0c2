"""Time and memory when the class is ten times as large."""

import sys

from benchmarks.grading import ours
from benchmarks.grading.submissions import draw_class, find_key
from benchmarks.timing import duration, under
from mlcourse.grading.sandbox.limits import MB

LINEAR, FLAT = 11, 1.25  # the most that a measure may grow by; tenfold, with room for noise


def _megabytes(size):
    return f"{size / MB:.0f} MB"


MEASURES = [
    ("wall", "Wall time", duration, LINEAR),
    ("own_cpu", "CPU time, the grader's own process", duration, LINEAR),
    ("cpu", "CPU time, all processes", duration, LINEAR),
    ("own_memory", "Peak memory, the grader's own process", _megabytes, FLAT),
    ("memory", "Peak memory, all processes", _megabytes, FLAT),
]


def scaling(quick, name="03"):
    """Yield rows for 300 and 3,000 submissions of a set, or if `quick` for 30 and 300."""
    ours.compile_bytecode(sys.executable)
    key, size = find_key(name), 30 if quick else 300
    usages = [ours.grade(key, draw_class(key, count)) for count in (size, 10 * size)]
    late = ours.grade(key, draw_class(key, size + 1), late=1)
    yield under(f"Adding one late file to a class of {size}", late.wall, 4)
    for field, what, show, most in MEASURES:
        small, large = (getattr(usage, field) for usage in usages)
        yield (
            f"{what}: {size} → {10 * size:,} submissions of set {key.exercise[:2]}",
            f"{show(small)} → {show(large)} ({large / small:.2f}×)",
            f"≤ {most}×",
            large / small <= most,
        )
