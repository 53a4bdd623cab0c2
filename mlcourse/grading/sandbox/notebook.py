"""Run a submission's cells in order, and pause wherever an answer can be judged."""

import ast
import builtins
import inspect
import io
import linecache
import sys
from base64 import b64encode
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import ModuleType
from typing import Any

from msgspec.structs import replace

from mlcourse.grading.questions import statements
from mlcourse.grading.questions.outcomes import Outcome, Place, failure
from mlcourse.grading.questions.probes import is_function_attempt, is_variable_attempt
from mlcourse.grading.sandbox.messages import (
    CodeCell,
    Definition,
    Drawn,
    Failure,
    Job,
    Message,
    Moment,
    Occasion,
    Step,
)
from mlcourse.grading.sandbox.preloading import BACKEND
from mlcourse.grading.sandbox.shell import Execute, Shell
from mlcourse.grading.submission import defined_names

# The student had their own files, packages and keyboard, and no time limit.
_ONLY_HERE = (OSError, ImportError, EOFError, KeyboardInterrupt)
_SURROUNDINGS = {"getpass", "glob", "os", "pathlib", "posix", "posixpath", "ntpath", "genericpath"}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class Notebook:
    """A submission that is running.

    As in Jupyter, an error ends its cell and the next cell runs. There are two differences. An
    error that the student never saw does not end the cell. And after one that they did see, a
    statement still runs if it only adds new names, in case it holds an answer.

    Attributes
    ----------
    answers : dict
        The last real attempt at each question. A stub never replaces one.
    """

    def __init__(
        self,
        shell: Shell,
        job: Job,
        send: Callable[[Message], object],
        pause: Callable[[Moment], None],
    ) -> None:
        self.answers: dict[str, Any] = {}
        self.namespace = shell.user_ns
        self._shell, self._job, self._send, self._pause = shell, job, send, pause
        self._definitions: dict[str, Definition] = {}
        self._unjudged: set[str] = set()  # answers that no moment has offered since they changed
        self._lacking: set[str] = set()  # names that only a failure here has left unset or unfit
        self._lacks_unknown_names = False  # an earlier cell's `import *` or %run failed here
        self._may_have_gone_on = False  # the student's own run, past the error that ended the cell
        self._protected: set[str] | None = None  # once the cell has ended, the names bound by then
        self._cell, self._cells_started = CodeCell("", ""), 0
        self._steps, self._state = 0, 0
        self._figures: list[Any] = []  # that this cell has shown
        shell.on_statement, shell.on_display = self._run_statement, self._display

    def run(self) -> None:
        for cell in self._job.cells:
            self._run_cell(cell)
            if self._unjudged:
                self._offer(Occasion.DEFINED, self._unjudged)
        self._offer(Occasion.ENDED, self.answers)

    def check(self, question: Any = None, answer: Any = None) -> None:
        """Stands in for `mlcourse.check`."""
        self._collect()
        if question is None:
            self._offer(Occasion.SUMMED_UP, self.answers)
        elif isinstance(question, str) and answer is None:
            self._offer(Occasion.CHECKED, {question} & set(self.answers))
        elif answer is None:
            self._offer(Occasion.CHECKED, [n for n, a in self.answers.items() if a is question])

    def _display(self, shown: Any) -> None:
        is_new = hasattr(shown, "savefig") and not any(shown is figure for figure in self._figures)
        if self._cell.is_figure and self._cell.position is not None and is_new:
            self._figures.append(shown)
            picture = io.BytesIO()
            shown.savefig(picture, format="png", bbox_inches="tight", dpi=100)
            self._send(Drawn(self._cell.position, b64encode(picture.getvalue()).decode()))

    def _offer(self, occasion: Occasion, names: Iterable[str]) -> None:
        answers = {name: self._definitions[name] for name in sorted(names)}
        self._unjudged -= set(answers)
        if answers or occasion is Occasion.ENDED:
            self._pause(Moment(occasion, answers, self._state))

    def _run_cell(self, cell: CodeCell) -> None:
        self._cell, self._protected, self._steps, self._figures = cell, None, 0, []
        self._cells_started += 1
        if statements.ANY_NAME in self._lacking:
            self._lacking.remove(statements.ANY_NAME)
            self._lacks_unknown_names = True
        step = Step(self._cells_started, 0)
        if str(step) in self._job.skip:  # merely reading it was too much
            return
        self._send(step)
        error = self._shell.run_labelled(cell.label, cell.source).error_before_exec
        if error:
            self._rescue(error)
        if backend := sys.modules.get(BACKEND):  # Jupyter shows a cell's figures when it ends
            with suppress(Exception):
                backend.show()

    def _rescue(self, error: BaseException) -> None:
        """Look for answers in a cell that has a syntax error, of which Jupyter runs nothing."""
        self._end_cell(error)
        source, label = self._cell.source, self._cell.label
        text = (getattr(error, "text", None) or "").strip()
        at = Place(label, getattr(error, "lineno", None) or 1, text)
        outcome = Outcome(error="SyntaxError", message=getattr(error, "msg", ""), at=at)
        for piece, is_valid in statements.pieces(source, self._shell.is_valid):
            if is_valid:
                self._shell.run_labelled(label, piece)
            else:
                self._send(Failure(outcome, sorted(defined_names(piece)), only_here=False))

    def _end_cell(self, error: BaseException) -> None:
        if self._protected is None:
            open_to_change = {*self._job.functions, *self._job.variables}
            may_be_ours = isinstance(error, NameError) and self._lacks_unknown_names
            self._may_have_gone_on = self._cell.ran_cleanly or may_be_ours
            if not self._may_have_gone_on:
                open_to_change -= set(self.answers)
            bound = {*self.namespace, *vars(builtins), statements.ANY_NAME}
            self._protected = bound - open_to_change

    async def _run_statement(self, node: ast.stmt, file: str, execute: Execute) -> None:
        if self._protected is not None:
            bound = statements.bound_names(node)
            may_redefine = self._may_have_gone_on and isinstance(node, _DEFINITIONS)
            if not bound or (bound & self._protected and not may_redefine):
                return
        self._steps += 1
        self._state += not statements.is_self_check(node)
        step = Step(self._cells_started, self._steps)
        self._send(step)
        if cause := self._job.skip.get(str(step)):
            self._report(node, file, Outcome(error=cause), only_here=True)
        elif error := await execute():
            causes = (error, error.__cause__)
            only_here = any(isinstance(e, _ONLY_HERE) for e in causes) or self._looks_around(node)
            self._report(node, file, failure(error, self.namespace), only_here)
            if not (only_here or self._follows_from_a_lack(error, node)):
                self._end_cell(error)
        elif self._looks_around(node):  # it ran, but may have found less than the student's did
            self._lacking |= statements.bound_names(node)
        self._collect()

    def _looks_around(self, node: ast.stmt) -> bool:
        """Say whether a statement asks about the files or the machine that it finds itself with."""
        if isinstance(node, _DEFINITIONS):
            return False
        for used in (self.namespace[n] for n in statements.used_names(node) if n in self.namespace):
            if getattr(inspect.getmodule(used), "__name__", "").partition(".")[0] in _SURROUNDINGS:
                return True
        return False

    def _follows_from_a_lack(self, error: BaseException, node: ast.stmt) -> bool:
        """Say whether a statement failed for needing what an earlier one could not make here."""
        needed = statements.used_names(node)
        if isinstance(error, NameError):
            needed |= {error.name or "", statements.ANY_NAME}
        if follows := bool(needed & self._lacking):
            self._lacking |= self._spoilt_by(node)
        return follows

    def _spoilt_by(self, node: ast.stmt) -> set[str]:
        """Return the names that a statement would have bound, or changed through a method."""
        receivers = {
            part.value.id
            for part in ast.walk(node)
            if isinstance(part, ast.Attribute) and isinstance(part.value, ast.Name)
        }
        objects = {n for n in receivers if not isinstance(self.namespace.get(n), ModuleType)}
        return statements.bound_names(node) | objects

    def _report(self, node: ast.stmt, file: str, outcome: Outcome, only_here: bool) -> None:
        if only_here:
            self._lacking |= self._spoilt_by(node)
        at = outcome.at or Place(file, node.lineno, linecache.getline(file, node.lineno).strip())
        defines = sorted(statements.bound_names(node))
        self._send(Failure(replace(outcome, at=at), defines, only_here))

    def _collect(self) -> None:
        """Note each answer that the last statement defined."""
        kinds = [
            (self._job.functions, is_function_attempt),
            (self._job.variables, is_variable_attempt),
        ]
        for names, is_attempt in kinds:
            for name in names:
                found = self.namespace.get(name)
                if found is None or found is self.answers.get(name):
                    continue
                if is_attempt(found):
                    earlier = self._definitions.get(name, Definition(0, None))
                    self._definitions[name] = Definition(earlier.number + 1, self._cell.position)
                    self.answers[name] = found
                    self._unjudged.add(name)
                elif callable(found) and name in self.answers:
                    self.namespace[name] = self.answers[name]  # in case the attempt calls itself
