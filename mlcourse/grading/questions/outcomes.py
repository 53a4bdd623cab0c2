"""What came of running a learner's code, as data that can cross between processes."""

import linecache
import traceback
import warnings
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from mlcourse.grading.questions.values import plain

Namespace = dict[str, Any]


class Place(Struct, frozen=True):
    """A line of the learner's own code."""

    cell: str
    line: int
    text: str

    def __str__(self) -> str:
        line = f"line {self.line}: {self.text}"
        return f"{self.label}, {line}" if self.cell else line

    @property
    def label(self) -> str:
        """The cell, without the suffix that tells apart the bodies of its magics."""
        return self.cell.partition("#")[0]


class Outcome(Struct, frozen=True, omit_defaults=True):
    """A value as plain data, or else the type of the error that was raised."""

    value: Any = None
    error: str = ""
    message: str = ""
    at: Place | None = None

    @property
    def cause(self) -> str:
        """The error, in words."""
        return f"{self.error}: {self.message}" if self.message else self.error


def failure(error: BaseException, namespace: Namespace) -> Outcome:
    """Describe an exception, placed at the last line it passed in the learner's own code."""
    at = None
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace:
            file = frame.f_code.co_filename
            at = Place(file, line, linecache.getline(file, line).strip()[:200])
    built_in = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    return Outcome(error=built_in.__name__, message=str(error)[:400], at=at)


def attempt(work: Callable[[], Any], namespace: Namespace) -> Outcome:
    """Do something with a learner's answer, and return what came of it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return Outcome(plain(work()))
    except (Exception, SystemExit) as error:
        return failure(error, namespace)
