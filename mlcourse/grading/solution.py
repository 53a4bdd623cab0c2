"""A set's solution, running in a process of its own."""

import threading
from typing import Any, Self

import msgspec

from mlcourse.course import Course, CourseError
from mlcourse.grading import layout
from mlcourse.grading.questions.borrowing import Ask
from mlcourse.grading.questions.function import FunctionQuestion
from mlcourse.grading.questions.keys import AnyQuestion
from mlcourse.grading.questions.outcomes import Outcome
from mlcourse.grading.questions.preparing import (
    Checks,
    Contents,
    DrawUnseen,
    Follow,
    Keyed,
    ListContents,
    Prepare,
    Task,
)
from mlcourse.grading.sandbox.limits import GENEROUS, Usage
from mlcourse.grading.sandbox.messages import CodeCell
from mlcourse.grading.sandbox.runner import Runner
from mlcourse.grading.sandbox.session import Program, Session
from mlcourse.grading.submission import Cell


def labelled(cells: list[Cell]) -> list[CodeCell]:
    """Return the cells that hold code, numbered as a person would count them."""
    return [
        CodeCell(f"cell {position + 1}", cell.source, cell.ran_cleanly, position)
        for position, cell in enumerate(cells)
        if cell.is_code and cell.source.strip()
    ]


class Solution:
    """Runs on first use. Its errors may quote its code, so only an instructor may see them.

    Attributes
    ----------
    usage : Usage
        The most that running its cells took.
    """

    def __init__(self, runner: Runner, course: Course, name: str, cells: list[Cell]) -> None:
        self.usage = Usage()
        self._cells = cells
        self._checks = Checks(str(course.checks(name).resolve()), str(course.root.resolve()))
        program = Program(labelled(cells), folder=course.solution(name).parent.resolve())
        self._session = Session(runner, program, GENEROUS, confined=False)
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._session.close()

    def run(self) -> None:
        with self._lock:
            if not self._session.position:
                list(self._session.moments())
                self.usage = self._session.usage

    def contents(self) -> Contents:
        """Return what the set's checks declare."""
        return self._perform(ListContents(self._checks), Contents)

    def prepare(self, name: str, files: list[str]) -> Keyed:
        """Return a question for the keys, given the paths of the files that learners get."""
        return self._perform(Prepare(self._checks, name, self._source_of(name), files), Keyed)

    def unseen(self, practice: FunctionQuestion, seed: int) -> FunctionQuestion:
        return self._perform(DrawUnseen(self._checks, practice, seed), FunctionQuestion)

    def follow(self, question: AnyQuestion, outcomes: list[Outcome], ask: Ask) -> AnyQuestion:
        """Return a question as it follows from the earlier answers that `ask` reaches."""
        task = Follow(self._checks, question, self._source_of(question.name), outcomes)
        return self._perform(task, AnyQuestion, ask)

    def _source_of(self, name: str) -> str:
        positions = [i for i, names in layout.stubs(self._cells, [name]).items() if names]
        return "\n".join(self._cells[position].source for position in positions)

    def _perform(self, task: Task, kind: Any, ask: Ask | None = None) -> Any:
        with self._lock:
            self.run()
            try:
                return msgspec.convert(self._session.perform(task, ask), kind)
            except CourseError as error:
                failed = [f"{f.outcome.at} ({f.outcome.cause})" for f in self._session.failures]
                earlier = f" Before that, it failed at {failed[0]}." if failed else ""
                raise CourseError(f"{error}{earlier}") from None
