"""The output folder's store. Grading adds to it, and every table and page is drawn from it."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
from msgspec.structs import replace

from mlcourse.course import CourseError
from mlcourse.grading.lms.students import Student
from mlcourse.grading.results import Grade, Standing
from mlcourse.grading.submission import Cell

FILE = "record.sqlite"
FORMAT = 2  # format 1 had no store: see first_release.py

_SCHEMA = f"""
CREATE TABLE files (id INTEGER PRIMARY KEY AUTOINCREMENT, student, grade, cells);
CREATE INDEX files_by_student ON files (student);
CREATE TABLE facts (topic TEXT, name TEXT, value TEXT, PRIMARY KEY (topic, name));
CREATE TABLE marks (student, exercise, question, mark, PRIMARY KEY (exercise, question, student));
PRAGMA user_version = {FORMAT};
"""
_PATIENCE = 30  # seconds to wait while another program writes

Fact = TypeVar("Fact")


@dataclass(frozen=True)
class Entry:
    """A file's grade, with the cells that it was given for."""

    grade: Grade
    cells: list[Cell]


def encode(value: Any) -> str:
    """Write a value as JSON. A student's text may hold what only the json module will take."""
    return json.dumps(msgspec.to_builtins(value))


def decode(text: str, kind: type[Fact]) -> Fact:
    return msgspec.convert(json.loads(text), kind)


def _as_recorded(new: Grade, earlier: Iterable[Grade]) -> Grade | None:
    """Return the entry that a file already has, if it has been weighed before."""
    for old in earlier:
        # The first release kept neither a file's source nor its digest.
        is_same = old.digest == new.digest if old.source else old.file == new.file
        if is_same and new.digest and old.status is not Standing.SUPERSEDED:
            return old
    return None


def _replaces(new: Grade, old: Grade) -> bool:
    """Say whether an old entry is the same file as a new one, and nothing is lost with it."""
    same_content = bool(new.digest) and new.digest == old.digest
    same_path = new.file == old.file and old.source in (new.source, "")
    if not (same_content or same_path) or old.exercise not in (new.exercise, ""):
        return False
    if old.status is not Standing.GRADED:
        return True
    return new.status is Standing.GRADED and (same_content or new.is_attempt or not old.is_attempt)


class Record:
    """Opens a folder's store, or without a folder one in memory. Use it in a ``with`` block."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        path = folder / FILE if folder else ":memory:"
        try:
            self.database = sqlite3.connect(
                path, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
            )
            self.database.execute("PRAGMA synchronous = NORMAL")
            with self.transaction():
                (version,) = self.database.execute("PRAGMA user_version").fetchone()
                for statement in _SCHEMA.split(";") if version == 0 else []:
                    self.database.execute(statement)
        except sqlite3.DatabaseError as error:
            raise CourseError(
                f"{path} cannot be opened ({error}): restore it from a copy."
            ) from None
        if version > FORMAT:
            raise CourseError(f"{path} was written by a newer mlcourse: upgrade yours.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.database.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Make all the changes in the block, or none."""
        if self.database.in_transaction:
            yield
            return
        self.database.execute("BEGIN IMMEDIATE")
        with self.database:
            yield

    def fact(self, topic: str, name: str, kind: type[Fact]) -> Fact | None:
        query = "SELECT value FROM facts WHERE topic = ? AND name = ?"
        row = self.database.execute(query, (topic, name)).fetchone()
        return decode(row[0], kind) if row else None

    def facts(self, topic: str, kind: type[Fact]) -> dict[str, Fact]:
        rows = self.database.execute("SELECT name, value FROM facts WHERE topic = ?", (topic,))
        return {name: decode(value, kind) for name, value in rows}

    def note(self, topic: str, name: str, value: Any) -> None:
        """Store a fact, in place of any with the same topic and name."""
        self.database.execute("REPLACE INTO facts VALUES (?, ?, ?)", (topic, name, encode(value)))

    def forget(self, topic: str, name: str) -> None:
        self.database.execute("DELETE FROM facts WHERE topic = ? AND name = ?", (topic, name))

    def begin_run(self) -> int:
        """Return a number that is higher than any earlier run's."""
        with self.transaction():
            run = (self.fact("folder", "runs", int) or 0) + 1
            self.note("folder", "runs", run)
        return run

    def files_version(self) -> tuple[int, int]:
        """Return something that changes whenever a file is added, regraded or removed."""
        return self.database.execute("SELECT count(*), max(id) FROM files").fetchone()

    def student_keys(self) -> list[str]:
        return [key for (key,) in self.database.execute("SELECT DISTINCT student FROM files")]

    def grades(self, student: str | None = None) -> dict[int, Grade]:
        """Return a student's files, or everyone's, by their ids. Each stands as it was graded."""
        query = "SELECT id, grade FROM files" + (" WHERE student = ?" if student else "")
        rows = self.database.execute(query, (student,) if student else ()).fetchall()
        return {id: replace(decode(grade, Grade), id=id) for id, grade in rows}

    def cells(self, id: int) -> list[Cell]:
        row = self.database.execute("SELECT cells FROM files WHERE id = ?", (id,)).fetchone()
        return decode(row[0], list[Cell]) if row else []  # another run may just have replaced it

    def add(self, entries: Sequence[Entry], run: int) -> None:
        """Add what one student handed in. Files that the record has keep their place in order."""
        student = entries[0].grade.student.key
        with self.transaction():
            earlier = self.grades(student)
            matches = [_as_recorded(entry.grade, earlier.values()) for entry in entries]
            renewed = {e.grade.exercise for e, old in zip(entries, matches, strict=True) if not old}
            for entry, old in zip(entries, matches, strict=True):
                new = entry.grade
                if old and old.status is Standing.GRADED and new.status is not Standing.GRADED:
                    continue  # what was not graded this time changes no finished result
                for id in [id for id, other in earlier.items() if _replaces(new, other)]:
                    self.database.execute("DELETE FROM files WHERE id = ?", (id,))
                    del earlier[id]
                is_late = new.label.late and (old is None or old.label.late)
                arrival = old.arrival if old and new.exercise not in renewed else run
                new = replace(new, arrival=arrival, label=replace(new.label, late=is_late))
                self.database.execute(
                    "INSERT INTO files (student, grade, cells) VALUES (?, ?, ?)",
                    (student, encode(new), encode(entry.cells)),
                )

    def move(self, grade: Grade, student: Student) -> None:
        """Give a file to another student, with the marks that it has had."""
        moved = replace(grade, label=replace(grade.label, student=student))
        with self.transaction():
            query = "UPDATE files SET student = ?, grade = ? WHERE id = ?"
            self.database.execute(query, (student.key, encode(moved), grade.id))
            query = "UPDATE OR IGNORE marks SET student = ? WHERE student = ? AND exercise = ?"
            self.database.execute(query, (student.key, grade.student.key, grade.exercise))

    def remove(self, student: str) -> None:
        """Take out all that is recorded of a student."""
        self.database.execute("PRAGMA secure_delete = ON")
        self.database.execute("DELETE FROM files WHERE student = ?", (student,))
        self.database.execute("DELETE FROM marks WHERE student = ?", (student,))
