"""Grades as files for other programs: CSV for spreadsheets, and JSON for Gradescope."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from mlcourse.grading.batch import Work
from mlcourse.grading.results import Grade


def make_way(path: Path, content: bytes | None = None) -> Path:
    """Move an earlier, different file to name.1.csv or the like: it may hold edits by hand."""
    if path.exists() and path.read_bytes() != content:
        names = (path.with_suffix(f".{number}{path.suffix}") for number in count(1))
        path.rename(next(name for name in names if not name.exists()))
    return path


def _cell(value: Any) -> Any:
    if isinstance(value, str):  # a spreadsheet would run text that starts like a formula
        return "'" + value if value.lstrip().startswith(tuple("=+-@")) else value
    return "" if value is None else f"{value:g}"


def _write_csv(path: Path, header: str, rows: Iterable[Sequence[Any]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows([header.split(), *(map(_cell, row) for row in rows)])
    content = text.getvalue().encode(errors="replace")
    make_way(path, content).write_bytes(content)


def write_tables(grades: Sequence[Grade], out: Path) -> None:
    """Write grades.csv, a row per file, and questions.csv, a row per question."""
    _write_csv(
        out / "grades.csv",
        "student exercise score max_score status file note",
        (
            (g.student.name, g.exercise, g.score, g.max_score, g.status, g.file, g.note)
            for g in grades
        ),
    )
    _write_csv(
        out / "questions.csv",
        "student exercise question score max_score status mistake",
        (
            (g.student.name, g.exercise, m.question, m.score, m.max_score, m.status, m.mistake)
            for g in grades
            for m in g.marks
        ),
    )


def write_gradescope(work: Work, path: Path) -> None:
    """Write one student's results.json. Unless exactly one set was graded, it has no score."""
    graded = [(grade, verdicts) for grade, verdicts in work if grade.status == "graded"]
    notes = [f"{grade.file}: {grade.note}" for grade, _ in work if grade.note]
    results: dict[str, Any] = {"output_format": "text", "test_output_format": "text"}
    if len(graded) == 1:
        ((grade, verdicts),) = graded
        results["score"] = grade.score
        results["tests"] = [
            {
                "name": mark.question,
                "score": mark.score,
                "max_score": mark.max_score,
                "output": repr(verdict),
                "visibility": "visible",
            }
            for mark, verdict in zip(grade.marks, verdicts, strict=True)
        ]
    else:
        notes.append("Not graded: hand in exactly one exercise notebook.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(results | {"output": "\n".join(notes)}, indent=1), "utf-8")
