"""Start students' processes, and end each one that passes a limit."""

import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import psutil

from mlcourse.grading.limits import MB, Limits

# A student sees none of the instructor's other variables, which may hold tokens.
_INHERITED = """PATH HOME USERPROFILE APPDATA LOCALAPPDATA SYSTEMROOT PYTHONPATH PYTHONUSERBASE
    LD_LIBRARY_PATH MPLCONFIGDIR XDG_CACHE_HOME OPENBLAS_CORETYPE OPENBLAS_L2_SIZE"""
_SETTINGS = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "LOKY_MAX_CPU_COUNT": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
_TICK = 0.05  # seconds between looks at a process


def _worker(*arguments: str, **streams: Any) -> psutil.Popen:
    return psutil.Popen(
        [sys.executable, "-P", "-m", "mlcourse.grading.worker", *arguments],
        env={name: os.environ[name] for name in _INHERITED.split() if name in os.environ}
        | _SETTINGS,
        start_new_session=True,  # Ctrl-C is for the runner, which then ends its children
        **streams,
    )


class Launcher:
    """Starts processes: by forking one that has imported the libraries, or else from nothing."""

    def __init__(self, fork: bool) -> None:
        self._lock = threading.Lock()
        self._parent = None
        if fork:
            self._channel, theirs = socket.socketpair()
            with theirs:
                number = theirs.fileno()
                self._parent = _worker(str(number), pass_fds=[number], stdin=subprocess.DEVNULL)

    def start(self) -> tuple[psutil.Process, IO[bytes], IO[bytes]]:
        """Return a new process, and the pipes to and from it."""
        if not self._parent:
            process = _worker(stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            return process, process.stdin, process.stdout
        (its_input, to_it), (from_it, its_output) = os.pipe(), os.pipe()
        with self._lock:
            socket.send_fds(self._channel, [b"+"], [its_input, its_output])
            reply = self._channel.recv(4)
        os.close(its_input)
        os.close(its_output)
        if not reply:
            raise ChildProcessError("The process that runs submissions has stopped.")
        return psutil.Process(int.from_bytes(reply)), open(to_it, "wb"), open(from_it, "rb")

    def close(self) -> None:
        if self._parent:
            self._channel.close()
            self._parent.wait()


class Watchdog(threading.Thread):
    """Watches one process from outside, where its code cannot interfere.

    Attributes
    ----------
    cause : str
        The limit for which it ended the process, if it did.
    spent : float
        The seconds that the process has computed or slept.
    """

    def __init__(
        self, process: psutil.Process, scratch: Path, limits: Limits, cancel: threading.Event
    ) -> None:
        super().__init__(daemon=True)
        self.cause, self.spent = "", 0.0
        self._process, self._scratch, self._limits, self._cancel = process, scratch, limits, cancel
        self._step: object = None
        self._done = threading.Event()
        self.start()

    def begin_step(self) -> None:
        self._step = object()

    def pause(self) -> None:
        """Stop the clocks, while the process waits for us and not we for it."""
        self._step = None

    def run(self) -> None:
        step, cpu, computed, slept = None, 0.0, 0.0, 0.0
        with suppress(psutil.Error):
            while not (self.cause or self._done.wait(_TICK) or self._cancel.is_set()):
                if (status := self._process.status()) == psutil.STATUS_ZOMBIE:
                    break
                before, cpu = cpu, sum(self._process.cpu_times()[:2])
                if self._step is None or self._step is not step:
                    step, computed, slept = self._step, 0.0, 0.0
                # Windows calls every process running; there, idleness shows as no CPU used.
                idle = cpu == before if psutil.WINDOWS else status != psutil.STATUS_RUNNING
                if step is not None:
                    computed += cpu - before
                    slept += _TICK * idle
                    self.spent += cpu - before + _TICK * idle
                self.cause = self._broken_limit(computed, slept)
        self._kill()

    def _broken_limit(self, computed: float, slept: float) -> str:
        limits = self._limits
        if computed > limits.step_cpu or self.spent > limits.total:
            return f"Stopped after {limits.step_cpu:g} seconds of computing, perhaps in a loop"
        if slept > limits.step_sleep:
            return f"Stopped after waiting for {limits.step_sleep:g} seconds"
        if self._process.memory_info().rss > limits.memory:
            return f"Stopped for using more than {limits.memory // MB} MB of memory"
        with suppress(OSError):  # files may vanish as we count them
            if sum(4096 + path.lstat().st_size for path in self._scratch.rglob("*")) > limits.disk:
                return f"Stopped for writing more than {limits.disk // MB} MB of files"
        return ""

    def _kill(self) -> None:
        with suppress(psutil.Error, OSError):
            if self._process.is_running() and psutil.POSIX:
                os.killpg(self._process.pid, signal.SIGKILL)  # with anything that it started
        with suppress(psutil.Error):
            self._process.kill()
        if isinstance(self._process, psutil.Popen):
            self._process.wait()

    def end(self) -> None:
        """End the process."""
        self._done.set()
        self.join()
