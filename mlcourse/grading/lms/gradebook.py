"""Read and check a Canvas gradebook or a Moodle grading worksheet, and find students in it."""

import csv
import io
import re
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from mlcourse.course import CourseError
from mlcourse.grading.lms import canvas, moodle
from mlcourse.grading.lms.sheet import NUMBER, Row, Table, find, fold
from mlcourse.grading.lms.students import Student, System


def read_text(path: Path) -> str:
    """Return the text of a gradebook's file."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise CourseError(f"{path.name} is a {path.suffix} workbook: save it as CSV UTF-8.")
    try:
        return path.read_bytes().decode("utf-8")
    except OSError as error:
        raise CourseError(f"Cannot read {path} ({error.strerror}): check the path.") from None
    except UnicodeDecodeError:
        raise CourseError(f"{path.name} is not UTF-8 text: save it as CSV UTF-8.") from None


class Gradebook:
    """A gradebook that has been checked. `column` is an assignment's header, title or id."""

    def __init__(self, name: str, text: str, column: str | None) -> None:
        self._text = text
        self._delimiter, self.table, top = _table(text.removeprefix("\ufeff"), name, column)
        is_canvas = find(self.table[top], canvas.STUDENT)
        self.system = System.CANVAS if is_canvas else System.MOODLE
        self.layout = (canvas.layout if is_canvas else moodle.layout)(self.table, top, column)
        if not self.layout.rows:
            raise CourseError(f"{name} lists no student by id: export it again.")
        self.title = self.table[top][self.layout.column].strip()
        self._by_id: dict[str, list[Row]] = defaultdict(list)
        self._by_login: dict[str, list[Row]] = defaultdict(list)
        self._by_group: dict[str, list[Row]] = defaultdict(list)
        for row in self.layout.rows:
            self._by_id[row.id].append(row)
            for login in row.logins | {row.id}:
                self._by_login[login].append(row)
            for group in row.groups:
                self._by_group[group].append(row)

    def rows_of(self, student: Student) -> list[Row]:
        """Return a student's row, or those of a group's members. Say why if there is none."""
        if student.system in (System.NONE, System.BLACKBOARD):
            rows = self._by_login[fold(student.name)]
        elif student.system is not self.system:
            rows = []
        elif members := self._by_group[moodle.group_name(student.name)]:
            return members
        else:
            rows = self._by_id[student.id]
            agrees = canvas.is_user if self.system is System.CANVAS else moodle.is_participant
            if len(rows) == 1 and not agrees(student, rows[0]):
                raise LookupError(f"their id is that of {rows[0].name}, and the names disagree")
        if len(rows) != 1:
            count = f"{len(rows)} rows have" if rows else "no row has"
            raise LookupError(f"{count} their id, login or email")
        return rows

    def has(self, student: Student) -> bool:
        try:
            return bool(self.rows_of(student))
        except LookupError:
            return False

    def spell(self, score: float) -> str:
        """Write a number with the file's own decimal mark."""
        return f"{score:.10g}".replace(".", self._decimal)

    @cached_property
    def _decimal(self) -> str:
        cells = (cell for row in self.table for cell in row[self.layout.column :])
        numbers = filter(None, (NUMBER.fullmatch(cell.strip()) for cell in cells))
        return next((n[2] for n in numbers if n[2]), "," if self._delimiter == ";" else ".")

    def upload(self, filled: Table) -> str:
        """Write these rows under the heading, with only the columns that the system needs."""
        line_end = re.search(r"\r\n?|\n", self._text)
        text = "\ufeff" if self._text.startswith("\ufeff") else ""
        for cells in [*(self.table[line] for line in self.layout.heading), *filled]:
            line = io.StringIO()  # the writer quotes only the line breaks in its own terminator
            csv.writer(line, delimiter=self._delimiter).writerow(
                cells[column] for column in self.layout.uploaded
            )
            text += line.getvalue().removesuffix("\r\n") + (line_end[0] if line_end else "\n")
        return text


def _table(text: str, name: str, column: str | None) -> tuple[str, Table, int]:
    """Return the delimiter under which some row is a header, all the rows, and that row's index."""
    csv.field_size_limit(2**31 - 1)  # a worksheet holds online text, pasted images and all
    grade = f"{moodle.GRADE}|{re.escape(fold(column))}" if column else moodle.GRADE
    for delimiter in ",;\t":
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        for top, header in enumerate(lines):
            needed = "id" if find(header, canvas.STUDENT) else grade
            if sum(map(bool, header)) >= 3 and find(header, needed):
                return delimiter, _rows(text, name, delimiter, top), top
    if not text.strip():
        raise CourseError(f"{name} is empty: export it again.")
    raise CourseError(
        f"{name} has neither Canvas's Student and ID columns nor Moodle's Grade column: "
        "export it again, or name a Moodle worksheet's grade column with --column."
    )


def _rows(text: str, name: str, delimiter: str, top: int) -> Table:
    """Read every row. Those from the header down are padded to its width."""
    try:
        table = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True))
    except csv.Error:
        raise CourseError(f"{name} has a stray quotation mark: export it again.") from None
    width = len(table[top])
    for number, cells in enumerate(table[top:], top + 1):
        if any(map(str.strip, cells[width:])):
            raise CourseError(f"Row {number} of {name} has too many cells: export it again.")
        cells.extend([""] * (width - len(cells)))
    return table
