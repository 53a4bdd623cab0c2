"""Jobs for the process that has run a solution. Only that process loads a set's checks."""

import runpy
import time
from contextlib import chdir
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
from msgspec import Struct

from mlcourse.course import CourseError
from mlcourse.grading.questions.base import Compared, Declaration, Question, Worked
from mlcourse.grading.questions.borrowing import Ask, borrow
from mlcourse.grading.questions.function import Function, FunctionQuestion
from mlcourse.grading.questions.keys import AnyQuestion
from mlcourse.grading.questions.model import Model
from mlcourse.grading.questions.outcomes import Namespace, Outcome
from mlcourse.grading.questions.settings import Settings

_TABLES = (".csv", ".csv.gz")


@cache
def _run(checks: str) -> Namespace:
    try:
        return runpy.run_path(checks)
    except Exception as error:
        raise CourseError(f"{checks} cannot be loaded: {type(error).__name__}: {error}") from None


class Checks(Struct, frozen=True):
    """A set's file in solutions/checks/, and the folder that its code runs in."""

    path: str
    folder: str

    def load(self, kind: type = Declaration) -> dict[str, Any]:
        """Return the declarations by name, in order."""
        with chdir(self.folder):
            return {name: v for name, v in _run(self.path).items() if isinstance(v, kind)}


class Contents(Struct, frozen=True):
    names: list[str]
    settings: Settings


class ListContents(Struct, frozen=True, tag=True):
    """Return what the checks declare."""

    checks: Checks

    def run(self, _namespace: Namespace, _ask: Ask) -> Contents:
        settings = next(iter(self.checks.load(Settings).values()), Settings())
        return Contents(list(self.checks.load()), settings)


class Keyed(Struct, frozen=True):
    """A question for both keys, and the seconds of the solution's slowest probe."""

    private: AnyQuestion
    public: AnyQuestion
    seconds: float


class Prepare(Struct, frozen=True, tag=True):
    """Return one question for the keys. `files` are those that learners are given."""

    checks: Checks
    name: str
    source: str
    files: list[str]

    def run(self, namespace: Namespace, _ask: Ask) -> Keyed:
        declared, solution = (
            self.checks.load()[self.name],
            Worked(self.name, self.source, namespace),
        )
        if isinstance(declared, Model):
            for path in (Path(file) for file in self.files if file.endswith(_TABLES)):
                declared.refuse_leak(path.name, pd.read_csv(path))
        with chdir(self.checks.folder):
            prepared: Any = declared.prepare(solution)
        seconds = 0.0
        for probe in prepared.private.probes():
            start = time.process_time()
            probe.run(solution.answer, namespace)
            seconds = max(seconds, time.process_time() - start)
        if prepared.private.uses:
            self._try_following(prepared.private, namespace)
        return Keyed(prepared.private, prepared.public, seconds)

    def _try_following(self, question: AnyQuestion, namespace: Namespace) -> None:
        """Refuse a question whose cell does not work on borrowed answers."""
        if unknown := set(question.uses) - (self.checks.load().keys() - {self.name}):
            raise CourseError(f"{self.name} uses {min(unknown)}, which is no other question here.")
        task = Follow(self.checks, question, self.source, [])
        advice = "It can call and read an earlier answer, but not clone or refit it."
        try:
            followed = task.run(namespace, lambda name, probe: probe.run(namespace[name], {}))
        except Exception as error:
            raise CourseError(
                f"{self.name} cannot build on a learner's answer ({error}). {advice}"
            ) from None
        outcomes = [probe.run(namespace[self.name], {}) for probe in followed.probes()]
        if followed.judge(outcomes).score < question.points:
            raise CourseError(f"The cell of {self.name} gives another answer when it is run again.")


class DrawUnseen(Struct, frozen=True, tag=True):
    """Return a function's question with unseen cases, if the solution still passes its key."""

    checks: Checks
    practice: FunctionQuestion
    seed: int

    def run(self, namespace: Namespace, _ask: Ask) -> FunctionQuestion:
        name = self.practice.name
        declared, solution = self.checks.load().get(name), Worked(name, "", namespace)
        if not isinstance(declared, Function) or declared.points != self.practice.points:
            raise CourseError("Its questions or points are not those of the exercise.")
        outcomes = [probe.run(solution.answer, namespace) for probe in self.practice.probes()]
        if self.practice.misses(outcomes):
            raise CourseError(f"Its {name} fails the practice key.")
        with chdir(self.checks.folder):
            return declared.unseen(solution, self.practice, self.seed)


class Follow(Struct, frozen=True, tag=True):
    """Return a question as it would be, had the solution begun from a learner's earlier answers."""

    checks: Checks
    question: AnyQuestion
    source: str
    outcomes: list[Outcome]  # of the learner's answer

    def run(self, namespace: Namespace, ask: Ask) -> Question:
        declared: Compared = self.checks.load()[self.question.name]
        theirs = namespace | {name: borrow(ask, name) for name in self.question.uses}
        exec(self.source, theirs)
        return declared.follow(
            Worked(self.question.name, self.source, theirs), self.question, self.outcomes
        )


Task = ListContents | Prepare | DrawUnseen | Follow
