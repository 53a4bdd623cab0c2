"""Grades as CSV files for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence

from mlcourse.grading.results import Grade
from mlcourse.grading.roster import Person

Value = str | float | None


def _cell(value: Value) -> str:
    if isinstance(value, str):  # a spreadsheet would run text that starts like a formula
        return "'" + value if value.lstrip().startswith(tuple("=+-@")) else value
    return "" if value is None else f"{value:g}"


def _csv(header: str, rows: Iterable[Sequence[Value]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([header.split(), *(map(_cell, row) for row in rows)])
    return text.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs the byte-order mark


def _note(grade: Grade) -> str:
    if grade.pending:
        return f"{grade.earned:g} so far, with {', '.join(grade.pending)} still to be marked."
    return "practice" if grade.is_practice and not grade.note else grade.note


def grades(people: Sequence[Person]) -> bytes:
    """Return a row for each file."""
    rows = (
        (
            person.name,
            grade.exercise,
            grade.score,
            grade.max_score,
            "pending" if grade.pending else grade.status,
            grade.file,
            _note(grade),
            "late" if grade.label.late else "",
        )
        for person in people
        for grade in person.grades
    )
    return _csv("student exercise score max_score status file note late", rows)


def questions(people: Sequence[Person]) -> bytes:
    """Return a row for each student and question."""
    rows = (
        (
            person.name,
            grade.exercise,
            v.question,
            None if v.is_pending else v.score,
            v.max_score,
            v.status,
            v.mistake,
        )
        for person in people
        for grade in person.grades
        for v in grade.verdicts
    )
    return _csv("student exercise question score max_score status mistake", rows)
