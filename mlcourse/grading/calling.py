"""Call an answer on plain data, and get plain data back.

An outcome is ``{"value": data}``, or ``{"error": type, "message": text, "at": [file, line]}``.
"""

import dis
import traceback
import warnings
from collections.abc import Callable
from typing import Any

from mlcourse.grading.values import plain, restore

Outcome = dict[str, Any]


def is_attempt(answer: Any) -> bool:
    """Say whether something is a function that does more than an untouched stub."""
    if not hasattr(answer, "__code__"):
        return callable(answer)
    return any(
        step.opname not in ("RESUME", "NOP", "RETURN_VALUE")
        and (step.opname not in ("LOAD_CONST", "RETURN_CONST") or step.argval is not None)
        for step in dis.get_instructions(answer)
    )


def failure(error: BaseException, namespace: dict[str, Any]) -> Outcome:
    """Describe an exception, placed at the last line it passed in the learner's own code."""
    places = [
        [frame.f_code.co_filename, line]
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is namespace
    ]
    built_in = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
    at = places[-1] if places else None
    return {"error": built_in.__name__, "message": str(error)[:400], "at": at}


def call(answer: Callable[..., Any], arguments: list[Any], namespace: dict[str, Any]) -> Outcome:
    """Call an answer on fresh copies of its arguments, which it is free to change."""
    fresh = restore(arguments)
    try:
        with warnings.catch_warnings(action="ignore"):
            return {"value": plain(answer(*fresh))}
    except (Exception, SystemExit) as error:
        return failure(error, namespace)
