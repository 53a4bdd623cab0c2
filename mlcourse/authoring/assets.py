"""Find the files that a notebook names: its data, pictures and modules."""

import ast
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from mlcourse.course import Course
from mlcourse.grading.questions.statements import parse_cell
from mlcourse.grading.submission import Cell

_LINK = re.compile(r"""\]\(<?([^)>#]+)|\b(?:src|href)=["']([^"'#]+)""")
_NEVER = {"keys", "checks", "py"}  # the course's own folders, whatever names them


def _names(cell: Cell) -> Iterator[str]:
    if not cell.is_code:
        yield from (unquote(link or tag).strip() for link, tag in _LINK.findall(cell.source))
        return
    for node in (part for statement in parse_cell(cell.source) for part in ast.walk(statement)):
        match node:
            case ast.Constant(str(text)):
                yield text
            case ast.Import(names):
                yield from (f"{alias.name}.py" for alias in names)
            case ast.ImportFrom(str(module)):
                yield f"{module}.py"


def quoted_in(cells: Iterable[Cell]) -> set[str]:
    """Return what text cells set in backticks, which may be a file's name."""
    texts = (cell.source for cell in cells if not cell.is_code)
    return {quote for text in texts for quote in re.findall(r"`\"?([\w./-]+\.\w+)\"?`", text)}


def is_asset(course: Course, path: Path) -> bool:
    """Say whether a path is a file in the course, and no notebook, key or check of its own."""
    with suppress(OSError, ValueError):
        parts = path.resolve().relative_to(course.root.resolve()).parts
        return path.is_file() and path.suffix != ".ipynb" and _NEVER.isdisjoint(parts[1:2])
    return False


def named_by(cells: Iterable[Cell], course: Course, *folders: str) -> list[str]:
    """Return the files that cells name, as seen from any of these folders of the course."""
    names = {name for cell in cells for name in _names(cell) if name and not os.path.isabs(name)}
    found = (
        n for n in names if any(is_asset(course, course.data(n, folder)) for folder in folders)
    )
    return sorted({Path(os.path.normpath(name)).as_posix() for name in found})
