"""What grading gives out, and which of a student's files counts."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from mlcourse.grading.lms.students import Label, Student
from mlcourse.grading.questions.verdicts import Status, Verdict


class Standing(StrEnum):
    GRADED = "graded"
    ERROR = "error"  # it could not be graded, which is never a zero
    SUPERSEDED = "superseded"  # another file counts


class Grade(Struct, frozen=True, omit_defaults=True):
    """One file, and one row of grades.csv. Unless it is graded, `note` says why not."""

    label: Label
    file: str
    status: Standing
    exercise: str = ""  # empty if the file's set could not be told
    max_score: float | None = None
    verdicts: tuple[Verdict, ...] = ()
    note: str = ""
    is_practice: bool = False  # judged only on what `check` knows

    source: str = ""  # the folder or zip that the file was found in
    digest: str = ""  # of its content
    stamp: str = ""  # when it was last changed
    arrival: int = 0  # the run that first brought it
    built_from: str = ""  # the version of the set that it was graded against
    id: int = 0  # in the record

    @property
    def student(self) -> Student:
        return self.label.student

    @property
    def score(self) -> float | None:
        """The total. If it could not be graded, or is pending, that is None and never zero."""
        return self.earned if self.status is Standing.GRADED and not self.pending else None

    @property
    def earned(self) -> float:
        """The points so far."""
        return sum(verdict.score for verdict in self.verdicts)

    @property
    def pending(self) -> list[str]:
        """The questions that have no score yet."""
        return [verdict.question for verdict in self.verdicts if verdict.is_pending]

    @property
    def is_attempt(self) -> bool:
        """Whether it was graded, and is more than an untouched exercise."""
        return any(verdict.status is not Status.NOT_ATTEMPTED for verdict in self.verdicts)


def _lateness(grade: Grade, timed: bool) -> tuple[int, int]:
    return (grade.label.attempt or 0) if timed else 0, grade.arrival


def _merit(grade: Grade) -> tuple[float, int, bool]:
    attempted = sum(verdict.status is not Status.NOT_ATTEMPTED for verdict in grade.verdicts)
    return grade.earned, attempted, not grade.file.lower().endswith(".py")


def _settle_set(grades: list[Grade]) -> list[Grade]:
    """The latest attempt counts, and of those that nothing orders, the best."""
    graded = [grade for grade in grades if grade.status is Standing.GRADED]
    failed = [grade for grade in grades if grade.status is Standing.ERROR]
    # An untouched exercise replaces no attempt, not even one that could not be graded.
    contenders = [grade for grade in graded if grade.is_attempt] + failed or graded
    if not contenders:
        return grades
    timed = all(grade.label.attempt is not None for grade in contenders)
    last = max(_lateness(grade, timed) for grade in contenders)
    latest = [grade for grade in contenders if _lateness(grade, timed) == last]
    best = max(latest, key=lambda grade: (grade.status is Standing.GRADED, _merit(grade)))

    settled = []
    for grade in grades:
        if grade.status is Standing.SUPERSEDED or grade is best:
            settled.append(grade)
        elif grade.status is Standing.ERROR and grade in latest:
            settled.append(grade)  # it might have been the best
        else:
            why = "it is later" if grade in contenders else "this one is untouched"
            if grade in latest:
                why = f"this one scores no more ({grade.earned:g})"
            other = best.file
            if best.source != grade.source:
                other += f" (from {Path(best.source).name or 'an earlier run'})"
            note = f"{other} counts instead, as {why}."
            settled.append(replace(grade, status=Standing.SUPERSEDED, verdicts=(), note=note))
    return settled


def settle(grades: Sequence[Grade]) -> list[Grade]:
    """Return all of one student's files, with those that do not count marked as superseded."""
    sets = defaultdict(list)
    for grade in sorted(grades, key=lambda grade: (grade.exercise, grade.file)):
        sets[grade.exercise].append(grade)
    unknown = sets.pop("", [])
    return [grade for files in sets.values() for grade in _settle_set(files)] + unknown
