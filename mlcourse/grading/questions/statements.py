"""What can be told about a notebook's statements without running them."""

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

_BLOCK_START = re.compile(r"^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)", re.M)
_LONGEST_RUN = 30  # of blocks that might be one statement, such as a string over many lines
_OWN_SCOPE = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

ANY_NAME = "*"


def parse_cell(source: str) -> list[ast.stmt]:
    """Return a cell's statements, leaving out magics. A cell that is not Python has none."""
    plain = re.sub(r"(?m)^([ \t]*)%time +", r"\1", source)
    for text in (source, re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", plain)):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            return ast.parse(text).body
    return []


def bound_names(node: ast.AST) -> set[str]:
    """Return the globals that a statement binds or assigns into. They may include `ANY_NAME`."""
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.alias(name, alias):
            return {alias or name.partition(".")[0]}
        case ast.Name(name, ast.Store() | ast.Del()):
            return {name}
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            return used_names(node.value)
        case ast.Call(ast.Attribute(attr="run_line_magic"), [ast.Constant("run"), *_]):
            return {ANY_NAME}
    if isinstance(node, _OWN_SCOPE):
        return set()
    return set().union(*map(bound_names, ast.iter_child_nodes(node)))


def used_names(node: ast.AST) -> set[str]:
    """Return every name that a statement mentions."""
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def is_self_check(node: ast.stmt) -> bool:
    """Say whether a statement does nothing but call `check` or `hint`."""
    match node:
        case ast.Expr(ast.Call(ast.Name("check" | "hint"))):
            return True
    return False


def pieces(cell: str, is_valid: Callable[[str], bool]) -> Iterator[tuple[str, bool]]:
    """Cut a cell that has a syntax error into statements, each with whether it is valid."""
    blocks = [block for block in _BLOCK_START.split(cell) if block]
    while blocks:
        runs = range(1, min(len(blocks), _LONGEST_RUN) + 1)
        length = next((n for n in runs if is_valid("".join(blocks[:n]))), None)
        yield "".join(blocks[: length or 1]), length is not None
        del blocks[: length or 1]
