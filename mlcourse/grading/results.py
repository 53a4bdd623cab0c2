"""What grading takes in and gives out."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Student:
    """Whose work a file is, as far as its path tells. No two students share a `name`."""

    name: str  # as grades.csv shows it
    system: str = ""  # "canvas", "moodle", "blackboard" or "brightspace", if the path is theirs
    id: str = ""  # the student's id in that system


@dataclass(frozen=True)
class Handin:
    """One file that a student handed in."""

    student: Student
    file: str  # its path below the folder or zip that was given
    read: Callable[[], bytes]  # raises CourseError with the cause; safe to call from any thread
    attempt: int | None = None  # higher is later; None if the path does not tell


@dataclass(frozen=True)
class Mark:
    """The points that one question earned."""

    question: str
    score: float
    max_score: float
    status: str  # "right", "wrong", "error" or "not attempted"
    mistake: str = ""  # the sentence of the declared mistake that the answer behaved like


@dataclass(frozen=True)
class Grade:
    """One row of grades.csv.

    `status` is "graded", "error" (could not grade) or "superseded" (a later attempt counts). Only
    a graded row has marks; the others have a `note` that says why not.
    """

    student: Student
    file: str
    status: str
    exercise: str = ""  # empty if the file's set could not be told
    max_score: float | None = None
    marks: tuple[Mark, ...] = ()
    note: str = ""

    @property
    def score(self) -> float | None:
        """The points earned. "Could not grade" is None, never zero."""
        return sum(mark.score for mark in self.marks) if self.status == "graded" else None

    @property
    def is_untouched(self) -> bool:
        """Whether it was graded, and no question was attempted."""
        return {mark.status for mark in self.marks} == {"not attempted"}
