"""The record, seen by student: who is in it, under what names, and which files count."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from mlcourse.course import CourseError
from mlcourse.grading.lms.owners import Handin
from mlcourse.grading.lms.students import Student, System, display_names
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


def follow_renames(record: Record, handins: Sequence[Handin], whole: set[str]) -> Iterator[str]:
    """Move a student whose file has only been renamed, and say so.

    That is when a file has gone from a download in `whole`, and the same bytes with the same date
    are there under a name that the record lacks. A partner's copy would have another date.
    """
    present = {handin.label.student.key for handin in handins}
    gone: dict[tuple[str, str], list[Grade]] = defaultdict(list)
    for grade in record.grades().values():
        is_plain = grade.student.system is System.NONE
        if is_plain and grade.source in whole and grade.student.key not in present:
            gone[grade.source, grade.stamp].append(grade)
    taken = set(record.student_keys())
    for handin in handins:
        new: Student = handin.label.student
        if new.key in taken or (handin.source, handin.stamp) not in gone:
            continue
        with suppress(CourseError):
            digest = hashlib.sha256(handin.read()).hexdigest()
            former = {g.student for g in gone[handin.source, handin.stamp] if g.digest == digest}
            if len(former) == 1 and (old := former.pop()).key in taken:
                record.rename(old, new)
                taken ^= {old.key, new.key}
                yield f"{old.name} is now {new.name}, as their file was renamed."
