"""What each set is graded against."""

import threading
from dataclasses import dataclass

from mlcourse.course import Course, CourseError, script_of
from mlcourse.grading import sources, submission
from mlcourse.grading.questions import keys
from mlcourse.grading.questions.function import FunctionQuestion
from mlcourse.grading.questions.keys import Key
from mlcourse.grading.sandbox.runner import Runner
from mlcourse.grading.solution import Solution
from mlcourse.grading.submission import Cell


@dataclass(frozen=True)
class Scheme:
    """A set's key, with what only the grader knows."""

    key: Key
    unseen: dict[str, FunctionQuestion]
    is_practice: bool = False  # there is no solution, so only what `check` knows is used


class Schemes:
    """Makes each set's scheme once, for any number of threads.

    Attributes
    ----------
    faults : dict
        Why a set's solution could not be used. It may quote the solution.
    """

    def __init__(self, course: Course, runner: Runner, seed: int) -> None:
        self.course, self.keys = course, keys.read_all(course)
        self.faults: dict[str, str] = {}
        self._runner, self._seed = runner, seed
        self._schemes: dict[str, Scheme | None] = {}
        self._lock = threading.Lock()

    def identify(self, cells: list[Cell]) -> Key:
        """Return the set that a submission answers."""
        code = submission.code_of(cells)
        names = submission.defined_names(code)
        if not any(key.names & names for key in self.keys):  # its answers may be in text cells
            names = submission.defined_names("\n".join(cell.source for cell in cells))
        return keys.best_match(self.keys, names)

    def of(self, key: Key) -> Scheme | None:
        """Return a set's scheme, or None if its solution is at fault. Refuse one that is stale."""
        with self._lock:
            if key.exercise not in self._schemes:
                self._schemes[key.exercise] = self._make(key)
            return self._schemes[key.exercise]

    def _make(self, key: Key) -> Scheme | None:
        name = key.exercise
        path = self.course.solution(name)
        if script_of(path).exists() and not sources.is_built(self.course, name):
            raise CourseError(
                f"The solution or checks of {name} have changed since they were built: run "
                "`mlcourse build`, and grade again."
            )
        if not path.exists():
            return Scheme(key, {}, is_practice=True)
        functions = [question for question in key.marked if isinstance(question, FunctionQuestion)]
        try:
            cells = submission.read(path.read_bytes(), path.name)
            with Solution(self._runner, self.course, name, cells) as solution:
                return Scheme(key, {q.name: solution.unseen(q, self._seed) for q in functions})
        except CourseError as error:
            self.faults[name] = (
                f"solutions/{path.name} cannot be graded against. {error} Mend it and run "
                "`mlcourse build`, or restore it."
            )
            return None
