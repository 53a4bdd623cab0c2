"""A set's solution, running in a process of its own."""

import threading
from typing import Self, TypeVar

import msgspec

from mlcourse.course import Course, CourseError
from mlcourse.grading.questions.function import FunctionQuestion
from mlcourse.grading.questions.keys import AnyQuestion
from mlcourse.grading.questions.preparing import Checks, DrawUnseen, ListQuestions, Prepare, Task
from mlcourse.grading.sandbox.limits import GENEROUS
from mlcourse.grading.sandbox.messages import CodeCell
from mlcourse.grading.sandbox.runner import Program, Runner, Session
from mlcourse.grading.submission import Cell

Result = TypeVar("Result")


def labelled(cells: list[Cell]) -> list[CodeCell]:
    """Return the cells that hold code, numbered as a person would count them."""
    return [
        CodeCell(f"cell {number}", cell.source, cell.ran_cleanly)
        for number, cell in enumerate(cells, 1)
        if cell.is_code and cell.source.strip()
    ]


class Solution:
    """Runs on first use. Its errors may quote its code, so only an instructor may see them."""

    def __init__(self, runner: Runner, course: Course, name: str, cells: list[Cell]) -> None:
        self._checks = Checks(str(course.checks(name).resolve()), str(course.root.resolve()))
        self._session = Session(runner, Program(labelled(cells)), GENEROUS, confined=False)
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._session.close()

    def declared(self) -> list[str]:
        """Return the names of the questions in the set's checks."""
        return self._perform(ListQuestions(self._checks), list[str])

    def prepare(self, name: str, source: str) -> AnyQuestion:
        """Return a question for the key, given the cell that answers it."""
        return self._perform(Prepare(self._checks, name, source), AnyQuestion)  # type: ignore[arg-type]

    def unseen(self, practice: FunctionQuestion, seed: int) -> FunctionQuestion:
        return self._perform(DrawUnseen(self._checks, practice, seed), FunctionQuestion)

    def _perform(self, task: Task, kind: type[Result]) -> Result:
        with self._lock:
            if not self._session.position:
                list(self._session.moments())
            try:
                return msgspec.convert(self._session.perform(task), kind)
            except CourseError as error:
                failed = [f"{f.outcome.at} ({f.outcome.cause})" for f in self._session.failures]
                earlier = f" Before that, it failed at {failed[0]}." if failed else ""
                raise CourseError(f"{error}{earlier}") from None
