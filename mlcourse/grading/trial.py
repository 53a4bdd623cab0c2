"""Run a question's probes in the learner's own kernel, and stop one that runs away."""

import _thread
import io
import threading
import time
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any, Self

import psutil
from msgspec.structs import replace

from mlcourse.grading.questions.outcomes import Outcome, failure
from mlcourse.grading.questions.probes import Probe
from mlcourse.grading.sandbox.limits import MB, Limits

_MOST_PRINTED = 2000  # characters
_GRACE = 1.2  # times the grader's limit, so that a call just past it is timed and not cut short
_MEMORY_SHARE = 0.25  # of the grader's limit: Binder ends a kernel that uses 1 GB


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)


class _Guard:
    """Interrupts the main thread, as the stop button would, when a call passes a limit."""

    def __init__(self, limits: Limits) -> None:
        self.reason = ""
        self.began = time.monotonic()
        self._seconds, self._memory = _GRACE * limits.step_cpu, _MEMORY_SHARE * limits.memory
        self._is_over = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            self._watcher.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self._is_over.set()
        if self._watcher.is_alive():
            self._watcher.join()

    def _watch(self) -> None:
        process = psutil.Process()
        start = process.memory_info().rss
        while not (self.reason or self._is_over.wait(0.05)):
            if time.monotonic() - self.began > self._seconds:
                self.reason = f"It was stopped after {self._seconds:g} seconds"
            elif process.memory_info().rss - start > self._memory:
                self.reason = f"It was stopped after taking {self._memory / MB:g} MB of memory"
        if self.reason:
            _thread.interrupt_main()


@dataclass
class Trial:
    """What came of each probe. If one was stopped, it is the last."""

    outcomes: list[Outcome] = field(default_factory=list)
    printed: list[_Printed] = field(default_factory=list)
    slowest: float = 0  # seconds
    stopped: str = ""  # why


def _in_its_cell(outcome: Outcome) -> Outcome:
    """Drop the name of the file that a kernel compiled a cell into, which means nothing."""
    return replace(outcome, at=replace(outcome.at, cell="")) if outcome.at else outcome


def run(probes: list[Probe], answer: Any, limits: Limits) -> Trial:
    trial, guard, namespace = Trial(), _Guard(limits), getattr(answer, "__globals__", {})
    trial.printed = [_Printed() for _ in probes]
    try:
        with guard:
            for probe, printed in zip(probes, trial.printed, strict=True):
                guard.began, start = time.monotonic(), time.process_time()
                with redirect_stdout(printed):
                    trial.outcomes.append(_in_its_cell(probe.run(answer, namespace)))
                trial.slowest = max(trial.slowest, time.process_time() - start)
    except KeyboardInterrupt as interrupt:
        if len(trial.outcomes) < len(probes):
            trial.outcomes.append(_in_its_cell(failure(interrupt, namespace)))
            trial.stopped = guard.reason or "You stopped it"
    return trial
