"""The record, seen by student: who is in it, under what names, and which files count."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from mlcourse.course import CourseError
from mlcourse.grading.lms.owners import Handin
from mlcourse.grading.lms.students import System, display_names
from mlcourse.grading.marks import Marks
from mlcourse.grading.record import Record
from mlcourse.grading.results import Grade, Standing, settle


@dataclass(frozen=True)
class Person:
    """A student, and a row for each of their files."""

    name: str  # no other has it
    grades: list[Grade]

    @property
    def graded(self) -> list[Grade]:
        return [grade for grade in self.grades if grade.status is Standing.GRADED]


def people(record: Record, with_marks: bool = True) -> list[Person]:
    """Return everyone in the record, in order of name."""
    apply_marks = Marks(record).applier() if with_marks else lambda grade: grade
    files = defaultdict(list)
    for grade in record.grades().values():
        files[grade.student.key].append(grade)
    names = display_names({own[-1].student: [g.exercise for g in own] for own in files.values()})
    settled: dict[str, list[Grade]] = defaultdict(list)
    for key, own in files.items():
        settled[names[key]] += map(apply_marks, settle(own))
    return [Person(name, settled[name]) for name in sorted(settled)]


def remove(record: Record, names: Sequence[str]) -> None:
    """Take students out, by the names that grades.csv shows."""
    everyone = {person.name: person for person in people(record)}
    # grades.csv puts "'" before a name that starts like a formula.
    names = [name if name in everyone else name.removeprefix("'") for name in names]
    if unknown := [name for name in names if name not in everyone]:
        raise CourseError(f"No student is called {unknown[0]!r}: use the name in grades.csv.")
    with record.transaction():
        for key in {grade.student.key for name in names for grade in everyone[name].grades}:
            record.remove(key)


def _has_digest(handin: Handin, digest: str) -> bool:
    with suppress(CourseError):
        return hashlib.sha256(handin.read()).hexdigest() == digest
    return False


def follow_files(record: Record, handins: Sequence[Handin], whole: set[str]) -> Iterator[str]:
    """Move what is recorded of a file that now has another owner or another name, and say so.

    A file has been renamed if it has gone from a download in `whole`, and the same bytes with the
    same date are there under a name that the record lacks. A partner's copy has another date.
    """
    by_path = {(handin.source, handin.file): handin for handin in handins}
    known, newcomers = set(record.student_keys()), defaultdict(list)
    for handin in handins:
        if handin.label.student.key not in known:
            newcomers[handin.source, handin.stamp].append(handin)
    present = {handin.label.student.key for handin in handins}
    for grade in record.grades().values():
        old = grade.student
        if same := by_path.get((grade.source, grade.file)):
            if same.label.student.key != old.key and _has_digest(same, grade.digest):
                record.move(grade, same.label.student)
                yield f"{grade.file} is now {same.label.student.name}'s, not {old.name}'s."
        elif old.system is System.NONE and grade.source in whole and old.key not in present:
            renamed = [
                h for h in newcomers[grade.source, grade.stamp] if _has_digest(h, grade.digest)
            ]
            if len(renamed) == 1:
                for own in record.grades(old.key).values():
                    record.move(own, renamed[0].label.student)
                yield f"{old.name} is now {renamed[0].label.student.name}, by a renamed file."


def changes(before: Sequence[Person], after: Sequence[Person]) -> Iterator[str]:
    """Say whose scores are no longer what they were."""
    earlier = {(g.student.key, g.exercise): g.earned for person in before for g in person.graded}
    for person in after:
        for grade in person.graded:
            was = earlier.get((grade.student.key, grade.exercise), grade.earned)
            if was != grade.earned:
                change = f"was {was:g}, and is now {grade.earned:g}"
                yield f"changed: {person.name}: {grade.exercise} {change}."
