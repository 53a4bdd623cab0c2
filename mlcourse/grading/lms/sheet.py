"""What a Canvas gradebook and a Moodle grading worksheet have in common."""

import re
import unicodedata
from dataclasses import dataclass

from mlcourse.course import CourseError

Table = list[list[str]]

LOGIN = "sis (user|login) id|integration id|id number|username|.*(e.?mail|courriel|correo).*"
# 1,000 and 1.000 do not match: they could be one or a thousand.
NUMBER = re.compile(r"(\d+|\d{1,3}(?:[., ]\d{3})+(?=[.,]))(?:([.,])(\d\d?|\d{4,}|\d+e[+-]\d\d))?")


@dataclass(frozen=True)
class Row:
    """One student's row."""

    line: int  # its index in the table
    name: str
    id: str
    logins: set[str]
    points: float | None  # possible
    groups: frozenset[str] = frozenset()  # any cell that could name the student's group, folded
    locked: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})"


@dataclass(frozen=True)
class Layout:
    """Where things are in a system's table."""

    column: int  # the one to fill
    rows: list[Row]
    heading: list[int]  # the lines above the students that an upload needs
    uploaded: list[int]  # the columns that an upload needs
    comments: int | None = None


def points_possible(cell: str, line: int) -> float:
    if points := number(cell):
        return points
    raise CourseError(
        f'Row {line + 1} of the gradebook gives "{cell.strip()}" as the points possible: '
        "make that a plain number above zero, such as 10 or 1000."
    )


def number(cell: str) -> float | None:
    """Read a number with either decimal mark, or return None if it is none or is ambiguous."""
    match = NUMBER.fullmatch(fold(cell))
    return float(re.sub(r"\D", "", match[1]) + "." + (match[3] or "0")) if match else None


def find(header: list[str], pattern: str) -> list[int]:
    return [i for i, cell in enumerate(header) if re.fullmatch(pattern, fold(cell))]


def identifier(cell: str) -> str:
    return re.sub(r"^(\d+)[.,]0+$", r"\1", fold(cell))  # an id that was saved as a number


def fold(text: str) -> str:
    """Ignore letter case, spacing and the width of characters."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
