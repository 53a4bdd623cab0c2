"""Copies of a solution with one slip each, such as `<=` for `<` or a count that starts at 1.

Nobody declares these mistakes, and many show only on rare inputs. Practice cases are chosen to
catch them, so that an answer with such a slip fails for everyone, and not by the luck of a seed.
"""

import ast
import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any

from mlcourse.grading.questions.base import Worked
from mlcourse.grading.questions.parts import Code

_FILE = "<slip>"
_MOST_LINES = 300_000  # that a slip may run in one call: it may have made a loop endless
_COMPARISONS: dict[type[ast.cmpop], ast.cmpop] = {
    ast.Lt: ast.LtE(),
    ast.LtE: ast.Lt(),
    ast.Gt: ast.GtE(),
    ast.GtE: ast.Gt(),
}


def _changes(node: ast.AST) -> Iterator[tuple[str, Any]]:
    """Yield each field of a node that a slip could change, with the value it would have."""
    match node:
        case ast.Constant(value=int(number)) if not isinstance(number, bool):
            yield "value", number + 1
            yield "value", number - 1
        case ast.Compare(ops=[operator]) if type(operator) in _COMPARISONS:
            yield "ops", [_COMPARISONS[type(operator)]]


def _bounded(function: Code) -> Code:
    def call(*arguments: Any) -> Any:
        lines = 0

        def count(frame: FrameType, _event: str, _argument: Any) -> Any:
            nonlocal lines
            lines += 1
            if lines > _MOST_LINES:
                raise TimeoutError
            return count if frame.f_code.co_filename == _FILE else None

        sys.settrace(count)
        try:
            return function(*arguments)
        finally:
            sys.settrace(None)

    return call


def slips(solution: Worked) -> list[Code]:
    """Return the solution's function once for each slip that could be made in its cell."""
    statements = ast.parse(solution.source).body
    tree = ast.Module([node for node in statements if isinstance(node, ast.FunctionDef)], [])
    found = []
    for node in ast.walk(tree):
        for field, slipped in _changes(node):
            original = getattr(node, field)
            setattr(node, field, slipped)
            namespace = dict(solution.namespace)
            exec(compile(tree, _FILE, "exec"), namespace)
            found.append(_bounded(namespace[solution.name]))
            setattr(node, field, original)
    return found
