"""Read the code out of a file that was handed in. Nothing here runs it."""

import json
import re
from importlib.util import decode_source

from mlcourse.course import CourseError
from mlcourse.grading import limits

_DEFINITION = re.compile(r"^[ \t]*def[ \t]+(\w+)|^(\w+)[ \t]*(?::[^=\n]*)?=(?!=)", re.M)
_CELL_MARKER = re.compile(r"^# (?:%%(?: .*)?|In\[.*\]:)$\n?", re.M)  # Jupytext's or nbconvert's
_RUNS = {"code": True, "markdown": False, "raw": False}  # any other type of cell is damage


def _notebook_cells(content: bytes) -> list[str]:
    try:
        notebook = json.loads(content)
    except (ValueError, RecursionError) as error:
        if b'"cell' in content[:2000]:
            if isinstance(error, UnicodeDecodeError):
                raise CourseError("The notebook is not UTF-8: download it again.") from None
            raise CourseError(
                "The notebook is cut short or damaged: its JSON is invalid."
            ) from None
        raise CourseError("It is not a notebook (.ipynb) or a script (.py).") from None
    try:
        return ["".join(c["source"]) if _RUNS[c["cell_type"]] else "" for c in notebook["cells"]]
    except (LookupError, TypeError):
        raise CourseError("It is JSON, but its cells are missing or damaged.") from None


def code_cells(content: bytes, name: str) -> list[str]:
    """Return the code of each cell of a notebook or script: none for a text cell."""
    if not content.strip():
        raise CourseError("The file is empty.")
    if content.startswith(b"%PDF"):
        raise CourseError("It is a PDF, not a notebook.")
    if name.lower().endswith(".py") and not content.lstrip().startswith(b"{"):
        try:
            cells = _CELL_MARKER.split(decode_source(content))
        except (SyntaxError, ValueError):
            raise CourseError("The script is not UTF-8 text: save it as UTF-8.") from None
    else:
        cells = _notebook_cells(content)
    if sum(map(len, cells)) > limits.CODE_SIZE:
        raise CourseError(f"It has more than {limits.CODE_SIZE // limits.MB} MB of code.")
    return [re.sub(r"\r\n?", "\n", cell) for cell in cells]


def defined_names(code: str) -> set[str]:
    """Return the functions and variables that code defines, even if it has syntax errors."""
    return {function or variable for function, variable in _DEFINITION.findall(code)}
