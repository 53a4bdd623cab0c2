"""Read and check a Canvas gradebook or a Moodle grading worksheet."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from mlcourse.course import CourseError

# Headers as `_fold` leaves them. Moodle's are in English, German, French, Spanish, Italian,
# Portuguese and Catalan; in any other language, --column names the grade column.
STUDENT = "student|last ?name"
IDENTIFIER = "identifier|id|identifiant|identificador|identificativo"
GRADE = "grade|bewertung|note|calificación|valutazione|avaliação|nota|qualificació"
MAXIMUM = r"maximum grade|bestwertung|\w+ (maximale|máxima|massima|màxima)"
EDITABLE = ".*(can be changed|geändert werden|modifiée|cambiada|cambiata|alterada|canviar).*"
COMMENTS = "feedback (comments|als kommentar|par commentaires)|commenti|coment[aá]ri.*"
LOGIN = "sis (user|login) id|integration id|id number|username|.*(e.?mail|courriel|correo).*"
# 1,000 and 1.000 do not match: they could be one or a thousand.
NUMBER = re.compile(r"(\d+|\d{1,3}(?:[., ]\d{3})+(?=[.,]))(?:([.,])(\d\d?|\d{4,}|\d+e[+-]\d\d))?")


@dataclass(frozen=True)
class Row:
    """One student's row."""

    line: int  # its index in Gradebook.table
    label: str
    id: str
    logins: set[str]
    points: float | None  # possible
    locked: bool = False


@dataclass(frozen=True)
class Gradebook:
    """A gradebook that `read` has checked."""

    path: Path
    system: str
    title: str  # of the column to fill
    column: int
    comments: int | None
    rows: list[Row]
    table: list[list[str]]
    text: str
    delimiter: str
    decimal: str


def read(path: Path, column: str | None) -> Gradebook:
    """Read and check a gradebook. `column` is an assignment's header, its title or its id."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise CourseError(f"{path.name} is a {path.suffix} workbook: save it as CSV UTF-8.")
    try:
        text = path.read_bytes().decode("utf-8")
    except OSError as error:
        raise CourseError(f"Cannot read {path} ({error.strerror}): check the path.") from None
    except UnicodeDecodeError:
        raise CourseError(f"{path.name} is not UTF-8 text: save it as CSV UTF-8.") from None
    delimiter, table, top = _table(text.removeprefix("\ufeff"), path.name, column)
    system, layout = ("canvas", _canvas) if _find(table[top], STUDENT) else ("moodle", _moodle)
    index, comments, rows = layout(table, top, column)
    if not rows:
        raise CourseError(f"{path.name} lists no student by id: export it again.")
    numbers = (NUMBER.fullmatch(cell.strip()) for row in table for cell in row[index:])
    decimal = next((n[2] for n in numbers if n and n[2]), "," if delimiter == ";" else ".")
    title = table[top][index].strip()
    return Gradebook(path, system, title, index, comments, rows, table, text, delimiter, decimal)


def _table(text: str, name: str, column: str | None) -> tuple[str, list[list[str]], int]:
    """Return the delimiter under which some row is a header, all the rows, and that row's index."""
    csv.field_size_limit(2**31 - 1)  # a worksheet holds online text, pasted images and all
    grade = f"{GRADE}|{re.escape(fold(column))}" if column else GRADE
    for delimiter in ",;\t":
        for top, header in enumerate(
            csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        ):
            needed = "id" if _find(header, STUDENT) else grade
            if sum(map(bool, header)) < 3 or not _find(header, needed):
                continue
            try:
                table = list(
                    csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
                )
            except csv.Error:
                raise CourseError(f"{name} has a stray quotation mark: export it again.") from None
            for number, cells in enumerate(table[top:], top + 1):
                if any(map(str.strip, cells[len(header) :])):
                    raise CourseError(
                        f"Row {number} of {name} has too many cells: export it again."
                    )
                cells += [""] * (len(header) - len(cells)) * any(cells)
            return delimiter, table, top
    if not text.strip():
        raise CourseError(f"{name} is empty: export it again.")
    raise CourseError(
        f"{name} has neither Canvas's Student and ID columns nor Moodle's Grade column: "
        "export it again, or name a Moodle worksheet's grade column with --column."
    )


def _canvas(table: list[list[str]], top: int, column: str | None) -> tuple[int, None, list[Row]]:
    header = table[top]
    name, id = _find(header, STUDENT)[0], _find(header, "id")[0]
    totals = _find(header, r".*(current|final|override) (score|points|grade) \(\d+\)")
    chosen = offered = [i for i in _find(header, r".+\(\d+\)") if column or i not in totals]
    if column:
        wanted = re.escape(fold(column))
        chosen = _find(header, rf"{wanted} ?\(\d+\)|.+\({wanted}\)")
        chosen += [i for i in _find(header, wanted) if i not in (name, id, *_find(header, LOGIN))]
    if len(chosen) != 1:
        listed = ", ".join(f'"{header[i].strip()}"' for i in chosen or offered)
        if not listed:
            raise CourseError("The gradebook has no assignment: add it in Canvas and export again.")
        problem = "several columns" if chosen else f'no column "{column}"'
        raise CourseError(f"The gradebook has {problem}: give --column one of {listed}.")
    points, rows, logins = None, [], _find(header, LOGIN)
    body = [(line, cells) for line, cells in enumerate(table) if line > top and any(cells)]
    for line, cells in body:
        if fold(cells[name]) == "points possible":
            points = _points(cells[chosen[0]], line)
    for line, cells in body:
        if key := _key(cells[id]):
            label = f"{cells[name].strip()} ({key})"
            rows.append(Row(line, label, key, {_key(cells[i]) for i in logins}, points))
    return chosen[0], None, rows


def _moodle(
    table: list[list[str]], top: int, column: str | None
) -> tuple[int, int | None, list[Row]]:
    header = table[top]
    grade, maximum = _find(header, GRADE), _find(header, MAXIMUM)
    if column and not (grade and maximum):  # Moodle puts the maximum straight after the grade
        grade = _find(header[:-1], re.escape(fold(column)))
        maximum = [i + 1 for i in grade]
    if len(grade) != 1 or len(maximum) != 1:
        raise CourseError(
            "The worksheet needs one Grade and one Maximum grade column: set the assignment's "
            "grade type to Point and download its grading worksheet again."
        )
    if column and fold(column) != fold(header[grade[0]]):
        raise CourseError(f'The worksheet\'s grades go in "{header[grade[0]]}": drop --column.')
    id, rows = [*_find(header, IDENTIFIER), 0][0], []
    logins, editable = _find(header, LOGIN), _find(header, EDITABLE)
    for line, cells in enumerate(table):
        if line > top and any(cells) and (key := re.fullmatch(r"\D+(\d+)\s*", cells[id])):
            names = {_key(cells[i]) for i in logins} | {fold(c) for c in cells if "@" in c}
            locked = any(fold(cells[i]) in ("no", "nein", "non", "não") for i in editable)
            label = " ".join(cell.strip() for cell in cells[id : id + 2])
            rows.append(Row(line, label, key[1], names, _points(cells[maximum[0]], line), locked))
    return grade[0], next(iter(_find(header, COMMENTS)), None), rows


def _points(cell: str, line: int) -> float:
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


def _find(header: list[str], pattern: str) -> list[int]:
    return [i for i, cell in enumerate(header) if re.fullmatch(pattern, fold(cell))]


def _key(cell: str) -> str:
    return re.sub(r"^(\d+)[.,]0+$", r"\1", fold(cell))  # an id that was saved as a number


def fold(text: str) -> str:
    """Ignore letter case, spacing and the width of characters."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
