"""Run a submission in another process, and call its answers there.

One mechanism covers every accident: the child announces each step, and if it dies or passes a
limit, another child starts from the top and leaves that step out.
"""

import json
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from mlcourse.course import CourseError
from mlcourse.grading import confine
from mlcourse.grading.limits import ANSWER_SIZE, MB, Limits
from mlcourse.grading.processes import Launcher, Watchdog


class Stopped(Exception):
    """The child died or was ended. The message gives the cause."""


class Runner:
    """Opens sessions, from any number of threads. Use it in a ``with`` block.

    Parameters
    ----------
    secrets : paths, or None
        What submissions must not read, even among the libraries. None runs them unconfined.
    """

    def __init__(
        self,
        secrets: Iterable[Path] | None,
        limits: Limits | None = None,
        fork: bool = sys.platform == "linux",
    ) -> None:
        self.launcher = Launcher(fork)
        self.limits = limits or Limits()
        self.readable = None if secrets is None else confine.readable(secrets)
        self.cancelled = threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.cancelled.set()
        self.launcher.close()

    def refuse_if_cancelled(self) -> None:
        if self.cancelled.is_set():
            raise CourseError("Grading was interrupted.")

    @contextmanager
    def session(self, setup: list[str], cells: list[str], names: list[str]) -> Iterator["Session"]:
        """Open a submission, to be run after the exercise's own set-up."""
        session = Session(self, setup, cells, names)
        try:
            yield session
        finally:
            session.close()


class Session:
    """One submission, with as many children in turn as its accidents call for."""

    def __init__(
        self, runner: Runner, setup: list[str], cells: list[str], names: list[str]
    ) -> None:
        self._runner, self._names = runner, names
        self._cells = {f"cell {n}": cell for n, cell in enumerate(cells, 1) if cell.strip()}
        if list(self._cells.values())[: len(setup)] != setup:  # else it would run twice over
            self._cells = {f"set-up {n}": cell for n, cell in enumerate(setup, 1)} | self._cells
        self._skip: dict[str, str] = {}
        self._child: ExitStack | None = None
        self._starts, self._spent = 0, 0.0

    def ask(self, name: str, inputs: list[Any]) -> dict[str, Any]:
        """Call an answer on each input, and return the child's reply; see `child.serve`."""
        while not self._child:
            self._start()
        return self._exchange([name, inputs])

    def locate(self, at: Any) -> str:
        """Quote the line that a child points to, if it is one of the submission's."""
        match at:
            case [str(file), int(line)] if file in self._cells:
                lines = self._cells[file].split("\n")
                if 0 < line <= len(lines):
                    return f"{file}, line {line}: {lines[line - 1].strip()[:200]}"
        return ""

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None
            self._spent += self._watchdog.spent

    def _start(self) -> None:
        runner, limits = self._runner, self._runner.limits
        self._starts += 1
        runner.refuse_if_cancelled()
        if self._spent > limits.total or self._starts > limits.restarts:
            raise CourseError(
                f"It passed the limit of {limits.total:g} seconds or {limits.restarts} crashes."
            )
        process, self._requests, self._replies = runner.launcher.start()
        self._child = child = ExitStack()
        scratch = child.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        child.enter_context(suppress(OSError))  # a request may be stuck in a broken pipe
        child.enter_context(self._replies)
        child.enter_context(self._requests)
        self._watchdog = Watchdog(process, Path(scratch), limits, runner.cancelled)
        child.callback(self._watchdog.end)
        job = {
            "scratch": scratch,
            "readable": runner.readable,
            "cpu": limits.total,
            "disk": limits.disk,
            "names": self._names,
            "cells": list(self._cells.items()),
            "skip": self._skip,
        }
        try:
            self._exchange(timed=False)
            self._exchange(job, timed=False)
        except Stopped as cause:
            raise ChildProcessError(f"No process could be set up for grading: {cause}.") from None
        step = ""
        try:
            while "step" in (message := self._exchange()):
                step = str(message["step"])[:100]
                if self._spent + self._watchdog.spent > limits.total:
                    return self.close()
        except Stopped as cause:
            self._skip[step] = str(cause)

    def _exchange(self, request: Any = None, timed: bool = True) -> dict[str, Any]:
        """Send a request, if any, and read one line. Nothing that a child says is trusted."""
        if timed:
            self._watchdog.begin_step()
        line = b""
        with suppress(OSError, ValueError, RecursionError):
            if request is not None:
                self._requests.write(json.dumps(request).encode() + b"\n")
                self._requests.flush()
            line = self._replies.readline(ANSWER_SIZE)
            self._watchdog.pause()
            if isinstance(message := json.loads(line), dict):
                return message
        self.close()
        self._runner.refuse_if_cancelled()
        if len(line) == ANSWER_SIZE:
            raise Stopped(f"Stopped for returning more than {ANSWER_SIZE // MB} MB")
        raise Stopped(self._watchdog.cause or "Python crashed or was made to exit")
