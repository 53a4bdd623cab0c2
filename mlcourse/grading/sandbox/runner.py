"""What all the sessions of a batch share."""

import sys
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from mlcourse.grading.sandbox import confine
from mlcourse.grading.sandbox.limits import Limits
from mlcourse.grading.sandbox.processes import Launcher


class Cancelled(Exception):
    """The whole batch was interrupted."""


class Runner:
    """Serves any number of threads. Use it in a ``with`` block.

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
            raise Cancelled
