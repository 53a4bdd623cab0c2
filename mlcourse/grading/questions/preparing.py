"""Jobs for the process that has run a solution. Only that process loads a set's checks."""

import runpy
from contextlib import chdir
from functools import cache
from typing import Any

from msgspec import Struct

from mlcourse.course import CourseError
from mlcourse.grading.questions.base import Declaration, Worked
from mlcourse.grading.questions.function import Function, FunctionQuestion
from mlcourse.grading.questions.keys import AnyQuestion
from mlcourse.grading.questions.outcomes import Namespace


@cache
def _load(checks: str) -> dict[str, Declaration]:
    try:
        declared = runpy.run_path(checks)
    except Exception as error:
        raise CourseError(f"{checks} cannot be loaded: {type(error).__name__}: {error}") from None
    return {name: value for name, value in declared.items() if isinstance(value, Declaration)}


class Checks(Struct, frozen=True):
    """A set's file in solutions/checks/, and the folder that its code runs in."""

    path: str
    folder: str

    def load(self) -> dict[str, Declaration]:
        """Return the declarations by name, in order."""
        with chdir(self.folder):
            return _load(self.path)


class ListQuestions(Struct, frozen=True, tag=True):
    """Return the names that the checks declare."""

    checks: Checks

    def run(self, _namespace: Namespace) -> Any:
        return list(self.checks.load())


class Prepare(Struct, frozen=True, tag=True):
    """Return one question for the key."""

    checks: Checks
    name: str
    source: str

    def run(self, namespace: Namespace) -> Any:
        with chdir(self.checks.folder):
            return self.checks.load()[self.name].prepare(_worked(self.name, self.source, namespace))


class DrawUnseen(Struct, frozen=True, tag=True):
    """Return a function's question with unseen cases, if the solution still passes its key."""

    checks: Checks
    practice: FunctionQuestion
    seed: int

    def run(self, namespace: Namespace) -> AnyQuestion:
        name = self.practice.name
        declared, solution = self.checks.load().get(name), _worked(name, "", namespace)
        if not isinstance(declared, Function) or declared.points != self.practice.points:
            raise CourseError("Its questions or points are not those of the exercise.")
        outcomes = [probe.run(solution.answer, namespace) for probe in self.practice.probes()]
        if self.practice.misses(outcomes):
            raise CourseError(f"Its {name} fails the practice key.")
        with chdir(self.checks.folder):
            return declared.unseen(solution, self.practice, self.seed)


Task = ListQuestions | Prepare | DrawUnseen


def _worked(name: str, source: str, namespace: Namespace) -> Worked:
    if name not in namespace:
        raise CourseError(f"The solution does not define {name}.")
    return Worked(name, source, namespace)
