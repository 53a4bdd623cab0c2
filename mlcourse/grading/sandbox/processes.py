"""Start students' processes."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from typing import IO, Any

import psutil

# A student sees none of the instructor's other variables, which may hold tokens.
_INHERITED = """PATH HOME USERPROFILE APPDATA LOCALAPPDATA SYSTEMROOT PYTHONPATH PYTHONUSERBASE
    LD_LIBRARY_PATH MPLCONFIGDIR XDG_CACHE_HOME OPENBLAS_CORETYPE OPENBLAS_L2_SIZE"""
_SETTINGS = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "LOKY_MAX_CPU_COUNT": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
_PROGRAM = "from mlcourse.grading.sandbox.worker import main; main()"

# Slow imports, and the words that call for them. They are made once for a class, but only if some
# notebook needs them: the more a process has imported, the longer it takes to fork.
_LIBRARIES = {
    r"\bdatasets\b": "mlcourse.datasets",
    r"confusion_report": "mlcourse.metrics",
    r"\bplot|pyplot|\.hist\(|\.boxplot\(": "matplotlib.pyplot matplotlib_inline.backend_inline",
    r"\bplots\b": "mlcourse.plots",
    r"seaborn": "seaborn",
    r"scipy": "scipy.spatial.distance scipy.special scipy.stats",
    r"sklearn": "sklearn.compose sklearn.discriminant_analysis sklearn.dummy sklearn.ensemble "
    "sklearn.impute sklearn.naive_bayes sklearn.neural_network sklearn.pipeline",
    r"statsmodels": "statsmodels.api",
}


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
        self._unloaded = dict(_LIBRARIES)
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
            wanted = [words for words in self._unloaded if re.search(words, code)]
            request = " " + " ".join(self._unloaded.pop(words) for words in wanted)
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
