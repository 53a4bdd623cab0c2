"""An author's own test of a result, kept in a key as source code."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from msgspec import Struct

from mlcourse.grading.questions.values import restore

Code = Callable[..., Any]


def source_of(function: Code) -> str:
    """Return a function's definition, without its decorators."""
    if function.__name__ == "<lambda>":
        raise ValueError("write it with def, not lambda, so that it can be kept in the key.")
    (definition,) = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    vars(definition)["decorator_list"] = []
    return ast.unparse(definition)


@cache
def compiled(source: str) -> Code:
    """Return the function that some source defines. It sees `np`, `pd` and its own imports."""
    defined: dict[str, Code] = {}
    exec(source, {"np": np, "pd": pd}, defined)
    (function,) = defined.values()
    return function


class Part(Struct, frozen=True):
    """Some of a question's points, for a result that passes an assertion."""

    points: float
    description: str
    source: str

    def test(self, result: Any, known: Mapping[str, Any]) -> None:
        """Raise an error unless a result passes. Its other parameters are filled from `known`."""
        function = compiled(self.source)
        _, *wanted = inspect.signature(function).parameters
        said = function(restore(result), *(restore(known[name]) for name in wanted))
        if said is not None and not said:
            raise AssertionError("it returned False")

    def holds(self, result: Any, known: Mapping[str, Any]) -> bool:
        try:
            self.test(result, known)
        except Exception:
            return False
        return True
