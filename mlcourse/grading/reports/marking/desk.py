"""One marker's place in the class's answers."""

import hashlib
import subprocess
import sys
import threading
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

from mlcourse.grading import roster
from mlcourse.grading.marks import Address, Mark, Marks
from mlcourse.grading.questions.verdicts import Verdict
from mlcourse.grading.record import Record
from mlcourse.grading.schemes import Brief
from mlcourse.grading.submission import Cell

_READING = "reading"
_CLAIM = 300  # seconds for which an answer that one marker has opened is passed over by others
_QUIET = 3  # seconds after the last change, when the folder's tables and pages are drawn again
_REDRAW = """import pathlib, sys
from mlcourse.grading.reports.drawing import redraw
redraw(pathlib.Path(sys.argv[1]))"""


@dataclass(frozen=True)
class Answer:
    """One student's answer to one question, as it was graded."""

    address: Address
    name: str
    file_id: int
    verdict: Verdict

    def is_waiting(self, mark: Mark) -> bool:
        return mark.is_outdated(self.verdict) or (self.verdict.is_pending and not mark.is_given)


class Desk:
    """Finds answers for one marker.

    Attributes
    ----------
    briefs : dict
        Every question that can be marked, by its set and name.
    answers : list of Answer
        Those to the chosen question, in an order that hides whose they are.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self._record = folder.resolve(), Record(folder)
        self.marks = Marks(self._record)
        self.answers: list[Answer] = []
        self._marker = uuid.uuid4().hex
        self._redraw: threading.Timer | None = None
        self._load()
        self.briefs = {
            (exercise, brief.name): brief
            for exercise, briefs in self.marks.briefs().items()
            for brief in briefs
        }
        for _, grade in self._grades:  # the first release kept no prompts, but can be overridden
            for verdict in grade.verdicts:
                bare = Brief(verdict.question, verdict.max_score, "", Cell(""), {})
                self.briefs.setdefault((grade.exercise, verdict.question), bare)

    def _load(self) -> None:
        self._version = self._record.files_version()
        people = roster.people(self._record, with_marks=False)
        self._grades = [(person.name, grade) for person in people for grade in person.graded]

    def choose(self, exercise: str, question: str) -> None:
        self.question = exercise, question
        answers = [
            Answer((grade.student.key, exercise, question), name, grade.id, verdict)
            for name, grade in self._grades
            for verdict in grade.verdicts
            if (grade.exercise, verdict.question) == self.question
        ]
        self.answers = sorted(
            answers, key=lambda a: hashlib.sha256(repr(a.address).encode()).digest()
        )

    def catch_up(self) -> None:
        """Take in any grading that has happened since."""
        if self._record.files_version() != self._version:
            self._load()
            self.choose(*self.question)

    def cells(self, answer: Answer) -> list[Cell]:
        """Return the cells of an answer, and note that this marker is reading it."""
        self._record.note(_READING, self._marker, (answer.address, time.time()))
        cells = self._record.cells(answer.file_id)
        return [cells[position] for position in answer.verdict.cells if position < len(cells)]

    def waiting(self) -> list[int]:
        """Return the positions of the answers that need a mark."""
        marks = self.marks.of_question(*self.question)
        return [
            i for i, a in enumerate(self.answers) if a.is_waiting(marks.get(a.address[0], Mark()))
        ]

    def others_are_reading(self) -> set[Address]:
        claims = self._record.facts(_READING, tuple[Address, float])
        recent = time.time() - _CLAIM
        return {
            at for marker, (at, when) in claims.items() if marker != self._marker and when > recent
        }

    def next_waiting(self, after: int) -> int | None:
        """Return the next answer that needs a mark, and if possible that nobody else has open."""
        taken = self.others_are_reading()
        in_turn = sorted(
            self.waiting(), key=lambda i: (self.answers[i].address in taken, i <= after, i)
        )
        return in_turn[0] if in_turn else None

    def changed(self) -> None:
        """Have another process draw the tables and pages soon, so that no click waits."""
        if self._redraw:
            self._redraw.cancel()
        command = [sys.executable, "-P", "-c", _REDRAW, self.folder]
        self._redraw = threading.Timer(_QUIET, subprocess.run, [command], {"capture_output": True})
        self._redraw.start()
