"""Start students' processes."""

import os
import socket
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from typing import IO, Any

import psutil

from mlcourse.grading.sandbox import preloading

# A student sees none of the instructor's other variables, which may hold tokens.
_INHERITED = """PATH HOME USERPROFILE APPDATA LOCALAPPDATA SYSTEMROOT PYTHONPATH PYTHONUSERBASE
    LD_LIBRARY_PATH MPLCONFIGDIR XDG_CACHE_HOME OPENBLAS_CORETYPE OPENBLAS_L2_SIZE"""
_SETTINGS = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "LOKY_MAX_CPU_COUNT": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "MPLBACKEND": f"module://{preloading.BACKEND}",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
_PROGRAM = "from mlcourse.grading.sandbox.worker import main; main()"


@dataclass(frozen=True)
class Started:
    """A new process, and the pipes to and from it."""

    process: psutil.Process
    requests: IO[bytes]
    replies: IO[bytes]


class Launcher:
    """Starts processes: by forking one that has imported the libraries, or else from nothing."""

    def __init__(self, fork: bool) -> None:
        self._lock = threading.Lock()
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)  # IPython's
        self._loaded: set[str] = set()
        self._parent = None
        if fork:
            self._channel, theirs = socket.socketpair()
            with theirs:
                number = theirs.fileno()
                self._parent = self._spawn(str(number), pass_fds=[number], stdin=subprocess.DEVNULL)

    def start(self, code: str) -> Started:
        """Start a process that is about to run this code."""
        if not self._parent:
            process = self._spawn(stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            return Started(process, process.stdin, process.stdout)
        (its_input, to_it), (from_it, its_output) = os.pipe(), os.pipe()
        with self._lock:
            wanted = preloading.wanted(code, self._loaded)
            self._loaded.update(wanted)
            request = " " + " ".join(wanted)  # an empty message would carry no pipes
            socket.send_fds(self._channel, [request.encode()], [its_input, its_output])
            reply = self._channel.recv(4)
        os.close(its_input)
        os.close(its_output)
        if not reply:
            raise ChildProcessError("The process that runs submissions has stopped.")
        process = psutil.Process(int.from_bytes(reply))
        return Started(process, open(to_it, "wb"), open(from_it, "rb"))

    def close(self) -> None:
        if self._parent:
            self._channel.close()
            self._parent.wait()
        self._profile.cleanup()

    def _spawn(self, *arguments: str, **streams: Any) -> psutil.Popen:
        inherited = {name: os.environ[name] for name in _INHERITED.split() if name in os.environ}
        return psutil.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, *arguments],
            env=inherited | _SETTINGS | {"IPYTHONDIR": self._profile.name},
            start_new_session=True,  # Ctrl-C is for the runner, which then ends its children
            **streams,
        )
