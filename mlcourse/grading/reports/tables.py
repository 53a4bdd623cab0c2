"""Grades as CSV files for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence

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


def grades(people: Sequence[Person]) -> bytes:
    """Return a row for each file."""
    rows = (
        (
            person.name,
            grade.exercise,
            grade.score,
            grade.max_score,
            grade.status,
            grade.file,
            grade.note or ("practice" if grade.is_practice else ""),
            "late" if grade.label.late else "",
        )
        for person in people
        for grade in person.grades
    )
    return _csv("student exercise score max_score status file note late", rows)


def questions(people: Sequence[Person]) -> bytes:
    """Return a row for each student and question."""
    rows = (
        (person.name, grade.exercise, v.question, v.score, v.max_score, v.status, v.mistake)
        for person in people
        for grade in person.grades
        for v in grade.verdicts
    )
    return _csv("student exercise question score max_score status mistake", rows)
