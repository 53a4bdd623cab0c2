"""Split a cell into top-level statements, so that one accident costs one statement."""

import ast
import re
from collections.abc import Iterator

from IPython.core.inputtransformer2 import TransformerManager

Statement = tuple[int, str, ast.stmt | SyntaxError]

_transform = TransformerManager().transform_cell

# These run their body as ordinary code; other cell magics, such as %%bash, do not.
_WRAPPER = re.compile(r"\A(\s*)%%(time|capture|prun)\b.*")
_BLOCK_START = re.compile(r"^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)", re.M)
_LONGEST_RUN = 30  # of blocks that might be one statement, such as a string over many lines


def _parse(code: str, lines_before: int) -> list[ast.stmt]:
    blank = re.match(r"(?:[ \t]*\n)*", code)[0]  # type: ignore[index]
    # IPython drops leading blank lines, which would shift the line numbers.
    return ast.parse("\n" * (lines_before + blank.count("\n")) + _transform(code)).body


def split(cell: str) -> Iterator[Statement]:
    """Yield each statement's first line, text and tree, or its syntax error in place of a tree."""
    cell = _WRAPPER.sub(r"\1", cell)
    lines = cell.split("\n")
    blocks, before = _BLOCK_START.split(cell), 0
    runs = [len(blocks)]  # the whole cell, unless that has a syntax error
    while blocks:
        for length in runs:
            try:
                trees = _parse("".join(blocks[:length]), before)
            except SyntaxError as error:
                if length == 1:
                    alone = error
            else:
                for tree in trees:
                    yield tree.lineno, "\n".join(lines[tree.lineno - 1 : tree.end_lineno]), tree
                break
        else:
            length = 1 if runs[0] == 1 else 0
            if length:
                yield before + 1, blocks[0], alone
        before += "".join(blocks[:length]).count("\n")
        del blocks[:length]
        runs = list(range(1, min(len(blocks), _LONGEST_RUN) + 1))
