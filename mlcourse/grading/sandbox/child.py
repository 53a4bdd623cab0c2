"""The process that runs one notebook. A student's never holds a solution or an expected value."""

import os
import random
import signal
import sys
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np

import mlcourse
from mlcourse import learner
from mlcourse.course import CourseError
from mlcourse.grading import selfcheck
from mlcourse.grading.questions.outcomes import Outcome, failure
from mlcourse.grading.questions.probes import Reach
from mlcourse.grading.sandbox import confine, messages
from mlcourse.grading.sandbox.messages import (
    Borrow,
    CodeCell,
    Confined,
    Job,
    Message,
    Moment,
    Observe,
    Observed,
    Perform,
    Performed,
    Resume,
    Started,
)
from mlcourse.grading.sandbox.notebook import Notebook
from mlcourse.grading.sandbox.shell import Shell

_REQUESTS = Resume | Observe | Perform
_HEARTBEAT = 0.05  # seconds of probing, after which the runner hears of it and restarts its clock


def _nothing(*_arguments: Any, **_options: Any) -> None:
    """Stands in for whatever only talks to a person."""


def prepare() -> Shell:
    """Do once what every child needs done: make the shell, and switch off what is for a person."""
    for module in (mlcourse, selfcheck):
        vars(module).update(hint=_nothing)
    for module in (mlcourse, learner):
        vars(module).update(afresh=_nothing, progress=_nothing)
    vars(mlcourse.explore).update(dict.fromkeys(dir(mlcourse.explore), _nothing))
    shell = Shell.make()
    # What IPython imports and compiles for its first cell, each child would otherwise do again.
    job = Job("", None, 0, 0, [CodeCell("", "None")], [], [], {})
    Notebook(shell, messages.parse(job.line(), Job), send=Message.line, pause=_nothing).run()
    messages.parse(Resume().line(), _REQUESTS)
    return shell


class Child:
    """Does one job, talking over two file descriptors."""

    def __init__(self, reading: int, writing: int) -> None:
        self._requests = open(os.dup(reading), "rb")  # noqa: SIM115
        self._replies = open(os.dup(writing), "wb")  # noqa: SIM115
        self._nowhere = open(os.devnull, "r+", errors="replace")  # noqa: SIM115
        for descriptor in {0, 1, 2, reading, writing}:
            os.dup2(self._nowhere.fileno(), descriptor)

    def serve(self, shell: Shell) -> None:
        self._send(Started(os.getpid()))
        job = self._receive(Job)
        os.chdir(job.folder or job.scratch)
        os.environ["TMPDIR"] = tempfile.tempdir = job.scratch
        sys.path.append(os.getcwd())
        signal.signal(signal.SIGINT, signal.default_int_handler)
        confine.limit(job.cpu, job.disk)
        if job.readable:
            confine.apply(job.readable, Path(job.scratch))
        self._send(Confined())

        random.seed(0)
        np.random.seed(0)  # noqa: NPY002 (for submissions that use the global generator)
        self._notebook = Notebook(shell, job, self._send, self._pause)
        for module in (mlcourse, selfcheck):
            vars(module).update(check=self._notebook.check)
        self._notebook.run()

    def _send(self, message: Message) -> None:
        self._replies.write(message.line())
        self._replies.flush()

    def _receive(self, kinds: Any) -> Any:
        line = self._requests.readline()
        if not line:  # the runner has gone
            os._exit(0)
        return messages.parse(line, kinds)

    def _pause(self, moment: Moment) -> None:
        """Do as the runner asks, until it says to go on."""
        self._send(moment)
        with redirect_stdout(self._nowhere), redirect_stderr(self._nowhere):
            while not isinstance(request := self._receive(_REQUESTS), Resume):
                if isinstance(request, Observe):
                    self._observe(request)
                else:
                    self._perform(request)

    def _observe(self, request: Observe) -> None:
        answer, namespace = self._notebook.answers.get(request.name), self._notebook.namespace
        outcomes: list[Outcome] = []
        last_heard = time.monotonic()
        for probe in request.probes:
            if outcomes and time.monotonic() - last_heard > _HEARTBEAT:
                self._send(Observed(outcomes))
                outcomes, last_heard = [], time.monotonic()
            try:
                outcomes.append(probe.run(answer, namespace))
            except KeyboardInterrupt as interrupt:
                outcomes.append(failure(interrupt, namespace))
                break
        self._send(Observed(outcomes))

    def _borrow(self, name: str, probe: Reach) -> Outcome:
        self._send(Borrow(name, probe))
        return self._receive(Observed).outcomes[0]

    def _perform(self, request: Perform) -> None:
        try:
            self._send(Performed(request.task.run(self._notebook.namespace, self._borrow)))
        except CourseError as error:
            self._send(Performed(refusal=str(error)))
        except Exception as error:
            self._send(Performed(refusal=f"{type(error).__name__}: {error}"))
