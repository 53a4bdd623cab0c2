"""Grading a class: beside nbgrader and otter-grader, and as the class grows. Needs Linux."""

from benchmarks.grading.comparison import peers
from benchmarks.grading.growth import scaling
from benchmarks.grading.homework import homework

__all__ = ["homework", "peers", "scaling"]
