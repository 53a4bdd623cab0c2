"""Draw every table and page of an output folder from its record."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from mlcourse.grading import roster
from mlcourse.grading.record import Record
from mlcourse.grading.reports import gradebooks, pages, tables, uploads
from mlcourse.grading.reports.outputs import Outputs

_PATIENCE = 600  # seconds to wait for another program's drawing


@contextmanager
def _turn(folder: Path) -> Iterator[None]:
    """Let one program draw at a time, without locking the record against people who are marking."""
    with closing(sqlite3.connect(folder / ".drawing", timeout=_PATIENCE)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


def draw(record: Record, folder: Path) -> list[str]:
    """Bring the folder's files up to date, and return what to tell the instructor."""
    lines = [f"Wrote grades.csv, questions.csv, class.html and feedback/ in {folder}."]
    with _turn(folder):
        outputs, people = Outputs(record, folder), roster.people(record)
        try:
            outputs.write("seed.txt", f"{record.fact('folder', 'seed', int)}\n".encode())
            outputs.write("grades.csv", tables.grades(people))
            outputs.write("questions.csv", tables.questions(people))
            outputs.write("class.html", pages.class_page(people))
            returns = uploads.Uploads(gradebooks.remembered(record))
            for person in people:
                sections = [pages.section(g, record.cells(g.id)) for g in person.grades]
                outputs.write(
                    pages.feedback_file(person.name), pages.feedback_page(person.name, sections)
                )
                for grade, section in zip(person.grades, sections, strict=True):
                    returns.add(person.name, grade, section)
            lines += returns.write(outputs, folder)
            for export, report in gradebooks.fill_all(record, people, outputs):
                lines += ["", *report]
                lines.append(f"Wrote {folder / export.filled_name}.")
            outputs.remove_the_rest()
        finally:
            outputs.save()
    return lines + [f"Your edited copy is now {path}." for path in outputs.moved]


def redraw(folder: Path) -> list[str]:
    with Record(folder) as record:
        return draw(record, folder)
