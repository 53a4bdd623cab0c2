"""What a question does to an answer. A probe runs beside the answer, and knows nothing secret."""

import dis
from typing import Any

from msgspec import Struct

from mlcourse.grading.questions.outcomes import Namespace, Outcome, attempt
from mlcourse.grading.questions.values import restore


class Call(Struct, frozen=True, tag=True):
    """Call a function on fresh copies of some arguments, which it is free to change."""

    arguments: list[Any]

    def run(self, answer: Any, namespace: Namespace) -> Outcome:
        fresh = restore(self.arguments)
        return attempt(lambda: answer(*fresh), namespace)


class Read(Struct, frozen=True, tag=True):
    """Read a variable."""

    def run(self, answer: Any, namespace: Namespace) -> Outcome:
        return attempt(lambda: answer, namespace)


Probe = Call | Read


def is_function_attempt(answer: Any) -> bool:
    """Say whether something is a function that does more than an untouched stub."""
    if not hasattr(answer, "__code__"):
        return callable(answer)
    return any(
        step.opname not in ("RESUME", "NOP", "RETURN_VALUE")
        and (step.opname not in ("LOAD_CONST", "RETURN_CONST") or step.argval is not None)
        for step in dis.get_instructions(answer)
    )


def is_variable_attempt(answer: Any) -> bool:
    """Say whether a variable holds anything but a stub's `...` or `"?"`."""
    if isinstance(answer, str):
        return answer.strip() not in ("", "?")
    return answer is not None and answer is not ...
