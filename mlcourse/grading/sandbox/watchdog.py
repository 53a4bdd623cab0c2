"""Hold a student's process to its limits, from outside, where its code cannot interfere."""

import os
import signal
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from mlcourse.grading.sandbox.limits import MB, Limits, Usage

_HAS_SIGNALS = os.name == "posix"
_TICK = 0.05  # seconds between looks at a process
_GRACE = 1  # seconds that an interrupted step has to stop, before its process is ended
_STARVED = 100  # a step that gets less than one part in this of a processor is not computing


@dataclass
class _Clock:
    """The time that one step has taken."""

    began: float = field(default_factory=time.monotonic)
    computed: float = 0
    slept: float = 0
    interrupted: float | None = None


class Watchdog(threading.Thread):
    """Interrupts a step that runs out of time, as Jupyter's stop button does, or ends the process.

    Attributes
    ----------
    process : psutil.Process
        The one to watch. The one that was started, which may be its launcher, is ended with it.
    cause : str
        The limit that the current step has passed, if any.
    spent : float
        The seconds that the process has computed or slept.
    usage : Usage
    """

    def __init__(
        self, started: psutil.Process, scratch: Path, limits: Limits, cancel: threading.Event
    ) -> None:
        super().__init__(daemon=True)
        self.process, self.cause, self.spent = started, "", 0.0
        self._launched, self._scratch, self._limits, self._cancel = started, scratch, limits, cancel
        self.usage = Usage()
        self._first_memory = 0
        self._clock: _Clock | None = None
        self._done = threading.Event()
        self.start()

    def begin_step(self) -> None:
        self._clock, self.cause = _Clock(), ""

    def pause(self) -> None:
        """Stop the clock, while the process waits for us and not we for it."""
        self._clock = None

    def end(self) -> None:
        """End the process."""
        self._done.set()
        self.join()

    def run(self) -> None:
        cpu = 0.0
        with suppress(psutil.Error):
            while not (self._done.wait(_TICK) or self._cancel.is_set()):
                clock, status = self._clock, self.process.status()
                if status == psutil.STATUS_ZOMBIE:
                    break
                before, cpu = cpu, sum(self.process.cpu_times()[:2])
                memory = self.process.memory_info().rss
                if excess := self._excess_of_space(memory):
                    self.cause = excess
                    break
                if clock:
                    slept = _TICK * (status != psutil.STATUS_RUNNING)
                    clock.computed += cpu - before
                    clock.slept += slept
                    self.spent += cpu - before + slept
                    self._note_usage(clock, memory)
                    if not self._may_go_on(clock):
                        break
        self._kill()

    def _note_usage(self, clock: _Clock, memory: int) -> None:
        self._first_memory = self._first_memory or memory
        step_cpu = max(self.usage.step_cpu, clock.computed)
        self.usage = Usage(step_cpu, max(self.usage.memory, memory - self._first_memory))

    def _may_go_on(self, clock: _Clock) -> bool:
        if clock.interrupted:
            return time.monotonic() - clock.interrupted < _GRACE
        excess = self._excess_of_time(clock)
        if not excess or clock is not self._clock:
            return True
        self.cause, clock.interrupted = excess, time.monotonic()
        if _HAS_SIGNALS:
            self.process.send_signal(signal.SIGINT)
        return True

    def _excess_of_time(self, clock: _Clock) -> str:
        limits, elapsed = self._limits, time.monotonic() - clock.began
        if clock.computed > limits.step_cpu:
            return f"Stopped after {limits.step_cpu:g} seconds of computing, perhaps in a loop"
        # macOS and Windows call every process running, so there only the wall clock shows sleep.
        is_idle = elapsed > limits.step_sleep and clock.computed < elapsed / _STARVED
        if clock.slept > limits.step_sleep or is_idle:
            return f"Stopped after waiting for {limits.step_sleep:g} seconds"
        return ""

    def _excess_of_space(self, memory: int) -> str:
        limits = self._limits
        if memory > limits.memory:
            return f"Stopped for using more than {limits.memory // MB} MB of memory"
        with suppress(OSError):  # files may vanish as we count them
            if sum(4096 + path.lstat().st_size for path in self._scratch.rglob("*")) > limits.disk:
                return f"Stopped for writing more than {limits.disk // MB} MB of files"
        return ""

    def _kill(self) -> None:
        with suppress(psutil.Error, OSError):
            if self._launched.is_running() and _HAS_SIGNALS:
                os.killpg(self._launched.pid, signal.SIGKILL)  # with anything that it started
        for process in {self.process, self._launched}:
            with suppress(psutil.Error):
                process.kill()
        if isinstance(self._launched, psutil.Popen):
            self._launched.wait()
