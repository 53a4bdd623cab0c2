"""The student's process. It never holds a solution or an expected value.

It speaks JSON lines with the runner. It reads a job, confines itself, and runs the cells,
announcing each step. Then it answers requests to call a function on some inputs.
"""

import __future__

import ast
import json
import os
import random
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np

import mlcourse
from mlcourse.grading import confine, statements
from mlcourse.grading.calling import Outcome, call, failure, is_attempt
from mlcourse.grading.submission import defined_names

# Imports only: a forked child hangs if its parent has run OpenMP code.
_PRELOADED = """matplotlib.pyplot mlcourse.datasets mlcourse.metrics mlcourse.plots scipy.stats
    sklearn.discriminant_analysis sklearn.ensemble sklearn.naive_bayes sklearn.neural_network
    sklearn.pipeline"""
# Errors that the student may never have seen: they had their own files, packages and keyboard.
_ONLY_HERE = (OSError, ImportError, EOFError)


def _nothing(*_arguments: Any, **_options: Any) -> None:
    """Stands in for whatever only talks to a person."""


def preload() -> None:
    """Import what most submissions use, and switch off checks, hints and explorers."""
    for name in _PRELOADED.split():
        import_module(name)
    vars(mlcourse).update(check=_nothing, hint=_nothing)
    vars(mlcourse.explore).update(dict.fromkeys(dir(mlcourse.explore), _nothing))


def _namespace() -> dict[str, Any]:
    """Return globals like a notebook's, where shell commands and most magics do nothing."""
    namespace = vars(sys.modules.setdefault("submission", ModuleType("submission")))

    def line_magic(name: str, line: str) -> Any:
        if name != "time":
            return None
        is_value = isinstance(ast.parse(line).body[-1], ast.Expr)
        return (eval if is_value else exec)(line, namespace, sys._getframe(1).f_locals)

    def cell_magic(name: str, line: str, body: str) -> None:
        if name == "writefile":  # perhaps a module that the answers import
            *options, target = line.split()
            with open(Path(target).name, "a" if options else "w") as file:
                file.write(body)
            invalidate_caches()

    shell = SimpleNamespace(
        run_line_magic=line_magic, run_cell_magic=cell_magic, system=_nothing, getoutput=_nothing
    )
    namespace.update(__name__="__main__", get_ipython=lambda: shell, display=_nothing)
    return namespace


class _Notebook:
    """A submission's globals, and the last real attempt at each question."""

    def __init__(self, job: dict[str, Any], send: Callable[[Any], None]) -> None:
        self.namespace = _namespace()
        self.attempts: dict[str, Any] = {}
        self.accidents: dict[str, Outcome] = {}  # why a question's definition did not run
        self._flags = 0  # of __future__ imports, which hold for all later cells
        self._names, self._skipped, self._send = set(job["names"]), job["skip"], send

    def run(self, file: str, cell: str) -> None:
        """Run a cell, statement by statement, leaving out steps that killed an earlier child.

        Jupyter runs nothing after an error, and nothing of a cell with a syntax error. We run such
        code in case it holds an answer, but it may not replace what earlier cells defined.
        """
        parts: list[statements.Statement] = []
        if file not in self._skipped:
            self._step(file, 1, cell, "", lambda: parts.extend(statements.split(cell)))
        stubs = self._names - set(self.attempts)
        earlier = [name for name in self.namespace if name not in stubs]
        never_ran = any(isinstance(tree, SyntaxError) for _, _, tree in parts)
        for line, text, tree in parts:
            kept = {n: self.namespace[n] for n in earlier if never_ran and n in self.namespace}
            if isinstance(tree, SyntaxError):
                at = [file, tree.lineno or line]
                self._blame(text, {"error": "SyntaxError", "message": tree.msg, "at": at})
            elif cause := self._skipped.get(file + (part := f":{line}:{tree.col_offset}")):
                self._blame(text, {"error": cause, "message": "", "at": [file, line]})
            else:
                error = self._step(file, line, text, part, partial(self._execute, tree, file))
                never_ran |= bool(error) and not isinstance(error, _ONLY_HERE)
                self.namespace.update(kept)
                self._collect()

    def _execute(self, tree: ast.stmt, file: str) -> None:
        code = compile(ast.Module([tree], []), file, "exec", self._flags)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        exec(code, self.namespace)

    def _step(
        self, file: str, line: int, text: str, part: str, work: Callable[[], None]
    ) -> BaseException | None:
        self._send({"step": file + part})
        try:
            work()
        except BaseException as error:
            outcome = failure(error, self.namespace)
            self._blame(text, outcome | {"at": outcome["at"] or [file, line]})
            return error
        return None

    def _blame(self, text: str, outcome: Outcome) -> None:
        self.accidents.update(dict.fromkeys(defined_names(text) & self._names, outcome))

    def _collect(self) -> None:
        for name in self._names:
            found = self.namespace.get(name)
            if not callable(found) or found is self.attempts.get(name):
                continue
            if is_attempt(found):
                self.attempts[name] = found
            elif name in self.attempts:  # a stub: put the attempt back, in case it calls itself
                self.namespace[name] = self.attempts[name]

    def answer(self, name: str, inputs: list[Any]) -> dict[str, Any]:
        """Call an attempt on each input, or say why there is none."""
        if name not in self.attempts:
            return {"accident": self.accidents.get(name)}
        return {"outcomes": [call(self.attempts[name], case, self.namespace) for case in inputs]}


def serve(reading: int, writing: int) -> None:
    """Do one job, talking over these two file descriptors."""
    requests, replies = open(os.dup(reading), "rb"), open(os.dup(writing), "wb")  # noqa: SIM115
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in {0, 1, 2, reading, writing}:
        os.dup2(nowhere, descriptor)
    # Held here, since a submission may patch the json module.
    decode, encode = json.loads, json.JSONEncoder().encode

    def send(message: Any) -> None:
        replies.write(encode(message).encode() + b"\n")
        replies.flush()

    send({"started": True})
    job = decode(requests.readline())
    os.chdir(job["scratch"])
    os.environ["TMPDIR"] = job["scratch"]
    sys.path.append(job["scratch"])
    confine.limit(job["cpu"], job["disk"])
    if job["readable"] is not None:
        confine.apply(job["readable"], Path(job["scratch"]))
    send({"confined": True})

    random.seed(0)
    np.random.seed(0)  # noqa: NPY002 (for submissions that use the global generator)
    notebook = _Notebook(job, send)
    for file, cell in job["cells"]:
        notebook.run(file, cell)
    send({"ready": True})
    for request in requests:
        send(notebook.answer(*decode(request)))
