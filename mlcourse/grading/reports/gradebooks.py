"""The gradebooks that a folder fills. Each is remembered, and filled again at every drawing."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from mlcourse.course import CourseError
from mlcourse.grading.lms import filling
from mlcourse.grading.lms.filling import Result
from mlcourse.grading.lms.gradebook import Gradebook, read_text
from mlcourse.grading.lms.students import System
from mlcourse.grading.record import Record
from mlcourse.grading.reports.outputs import Outputs
from mlcourse.grading.results import Grade, Standing
from mlcourse.grading.roster import Person

_BOOKS, _COLUMNS, _UPLOADED = "gradebook", "column", "uploaded"


class Export(Struct, frozen=True):
    """A gradebook as the instructor gave it, with what they asked for."""

    name: str
    text: str
    column: str | None
    replace_grades: bool
    exercise: str | None = None
    said: tuple[str, ...] = ()  # what has been reported about it

    @classmethod
    def read(cls, path: Path, column: str | None, replace_grades: bool) -> "Export":
        return cls(path.name, read_text(path), column, replace_grades)

    def open(self) -> Gradebook:
        return Gradebook(self.name, self.text, self.column)

    @property
    def filled_name(self) -> str:
        return f"{Path(self.name).stem}-filled.csv"


def _choose_set(record: Record, book: Gradebook, grades: list[Grade], this_run: set[str]) -> str:
    """Return the set that a column is for. `this_run` holds the digests of the files just given."""
    matched = [grade for grade in grades if grade.exercise and book.has(grade.student)]
    attempts = [grade for grade in matched if grade.is_attempt] or matched
    sets = sorted({grade.exercise for grade in attempts})
    columns = record.facts(_COLUMNS, str)
    if known := filling.set_in_title(book.title, sets) or columns.get(book.title):
        return known
    free = [grade for grade in attempts if grade.exercise not in columns.values()] or attempts
    given = [grade for grade in attempts if grade.digest in this_run]
    leaders = {filling.leading_set([g.exercise for g in pool]) for pool in (free, given)} - {None}
    if len(leaders) == 1:
        return leaders.pop() or ""
    if not sets:
        return filling.leading_set([grade.exercise for grade in grades if grade.exercise]) or ""
    raise CourseError(
        f'"{book.title}" could be for any of {", ".join(sets)}: say which with --set.'
    )


def remember(record: Record, export: Export, people: Sequence[Person], this_run: set[str]) -> None:
    """Store a gradebook, with the set that it is for."""
    book = export.open()
    grades = [grade for person in people for grade in person.grades]
    exercise = export.exercise or _choose_set(record, book, grades, this_run)
    if not exercise:
        raise CourseError("no file could be graded.")
    for column, other in record.facts(_BOOKS, Export).items():
        if other.filled_name == export.filled_name:  # one export, used for another column before
            record.note(
                _BOOKS, column, replace(other, name=f"{Path(other.name).stem}-{other.exercise}.csv")
            )
    record.note(_BOOKS, f"{exercise} {book.title}", replace(export, exercise=exercise))
    if book.system is System.CANVAS:  # every Moodle worksheet has the same title
        record.note(_COLUMNS, book.title, exercise)


def remembered(record: Record) -> list[Export]:
    return list(record.facts(_BOOKS, Export).values())


def _result(grade: Grade) -> Result:
    remarks = [f"{v.question}: {v.score:g}/{v.max_score:g} {v.mistake}" for v in grade.verdicts]
    obstacle = f"{grade.file} could not be graded"
    if grade.pending:
        obstacle = f"{grade.pending[0]} is still to be marked"
    return Result(
        grade.student,
        grade.file,
        grade.exercise,
        grade.score,
        grade.max_score or 0,
        obstacle=obstacle,
        remarks=[remark.strip() for remark in remarks],
    )


def fill_all(
    record: Record, people: Sequence[Person], outputs: Outputs
) -> Iterator[tuple[Export, list[str]]]:
    """Write each gradebook's filled copy, and yield it with what has not yet been said about it."""
    grades = (grade for person in people for grade in person.grades)
    results = [_result(grade) for grade in grades if grade.status is not Standing.SUPERSEDED]
    for column, export in record.facts(_BOOKS, Export).items():
        book, exercise = export.open(), export.exercise or ""
        ours = record.fact(_UPLOADED, column, dict[str, list[float]]) or {}
        filled = filling.fill(book, results, exercise, ours, export.replace_grades)
        outputs.write(export.filled_name, filled.text.encode())
        for id, scores in filled.scores.items():
            ours[id] = sorted({*ours.get(id, []), *scores})
        summary, *remarks = filled.lines
        # Leave to replace typed grades holds for those that it has now replaced, and no others.
        with record.transaction():
            record.note(_UPLOADED, column, ours)
            record.note(_BOOKS, column, replace(export, replace_grades=False, said=tuple(remarks)))
        yield export, [summary, *(line for line in remarks if line not in export.said)]
