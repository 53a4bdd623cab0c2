"""Read the cells out of a file that was handed in. Nothing here runs them."""

import json
import re
from collections.abc import Sequence
from importlib.util import decode_source
from itertools import islice
from typing import Any

from msgspec import Struct

from mlcourse.course import CourseError

CODE_SIZE = 2**20  # characters of code in one file
PICTURE_SIZE = 4 * 2**20  # characters of one picture
MOST_PICTURES = 6  # from one cell

_PICTURE = re.compile(r"(iVBORw0KGgo|/9j/)[A-Za-z0-9+/]*={0,2}")
_PICTURE_KINDS = ("image/png", "image/jpeg", "png", "jpeg")
_DEFINITION = re.compile(r"^[ \t]*def[ \t]+(\w+)|^(\w+)[ \t]*(?::[^=\n]*)?=(?!=)", re.M)
_CELL_MARKER = re.compile(r"^# (%%(?: .*)?|In\[.*\]:)$\n?", re.M)  # Jupytext's or nbconvert's
_SCRIPT_NAME = re.compile(r"\.py( ?\(\d+\))?(\.txt)?$", re.I)  # a browser may add to the name
_IS_CODE = {"code": True, "markdown": False, "raw": False, "heading": False}  # others are damage


class Cell(Struct, frozen=True, omit_defaults=True):
    source: str
    is_code: bool = True
    ran_cleanly: bool = False  # it was saved after a run that raised no error
    pictures: tuple[str, ...] = ()  # that it drew, as PNG or JPEG in base 64
    tags: tuple[str, ...] = ()


def is_picture(encoded: str) -> bool:
    """Say whether some text is a PNG or JPEG file in base 64, and so is safe in a page."""
    return len(encoded) <= PICTURE_SIZE and bool(_PICTURE.fullmatch(encoded))


def _pictures(outputs: list[dict[str, Any]]) -> tuple[str, ...]:
    bundles = [output.get("data", output) for output in outputs]  # nbformat 3 has no "data"
    found = (bundle[kind] for bundle in bundles for kind in _PICTURE_KINDS if kind in bundle)
    encoded = ("".join(picture).replace("\n", "") for picture in found)
    return tuple(islice(filter(is_picture, encoded), MOST_PICTURES))


def _cell(saved: dict[str, Any]) -> Cell:
    """Read a cell of nbformat 4 or 3."""
    source = "".join(saved["input"] if "input" in saved else saved["source"])
    outputs = saved.get("outputs") or []
    kinds = [output.get("output_type") for output in outputs]
    ran = saved.get("execution_count") or saved.get("prompt_number")
    ran_cleanly = bool(ran) and "error" not in kinds and "pyerr" not in kinds
    tags = tuple(map(str, (saved.get("metadata") or {}).get("tags", [])))
    source = re.sub(r"\r\n?", "\n", source)
    return Cell(source, _IS_CODE[saved["cell_type"]], ran_cleanly, _pictures(outputs), tags)


def _notebook(content: bytes) -> list[Cell]:
    try:
        notebook = json.loads(content)
    except (ValueError, RecursionError) as error:
        if b'"cell' not in content[:2000]:
            raise CourseError("It is not a notebook (.ipynb) or a script (.py).") from None
        if isinstance(error, UnicodeDecodeError):
            raise CourseError("The notebook is not UTF-8: download it again.") from None
        raise CourseError("The notebook is cut short or damaged: its JSON is invalid.") from None
    try:
        sheets = notebook.get("worksheets", [notebook])
        return [_cell(cell) for sheet in sheets for cell in sheet["cells"]]
    except (AttributeError, LookupError, TypeError):
        raise CourseError("It is JSON, but its cells are missing or damaged.") from None


def _script(content: bytes) -> list[Cell]:
    try:
        first, *rest = _CELL_MARKER.split(decode_source(content))
    except (SyntaxError, ValueError):
        raise CourseError("The script is not UTF-8 text: save it as UTF-8.") from None
    cells = [Cell(first)]
    for marker, source in zip(rest[::2], rest[1::2], strict=True):
        lines = source.strip().split("\n")
        if "[markdown]" in marker and all(line.startswith("#") for line in lines):
            cells.append(Cell("\n".join(line[2:] for line in lines), is_code=False))
        else:
            cells.append(Cell(source))
    return cells


def read(content: bytes, name: str) -> list[Cell]:
    """Return the cells of a notebook or a script."""
    if not content.strip():
        raise CourseError("The file is empty.")
    if content.startswith(b"%PDF"):
        raise CourseError("It is a PDF, not a notebook.")
    is_script = _SCRIPT_NAME.search(name) and not content.lstrip().startswith(b"{")
    cells = _script(content) if is_script else _notebook(content)
    if len(code_of(cells)) > CODE_SIZE:
        raise CourseError(f"It has more than {CODE_SIZE // 2**20} MB of code.")
    return cells


def code_of(cells: Sequence[Cell]) -> str:
    return "\n".join(cell.source for cell in cells if cell.is_code)


def code_lines(cells: list[Cell]) -> list[str]:
    """Return the lines that a notebook shares with its script: not blanks, comments or magics."""
    lines = (line.rstrip() for line in code_of(cells).split("\n"))
    return [line for line in lines if line and not line.lstrip().startswith(tuple("#%!"))]


def defined_names(code: str) -> set[str]:
    """Return the functions and variables that code defines, even if it has syntax errors."""
    code = code.replace("\\n", "\n")  # an exported script holds a magic's cell as a string
    code = re.sub(r"""run_cell_magic\('\w+', '.*?', ['"]""", "\n", code)
    return {function or variable for function, variable in _DEFINITION.findall(code)}
