"""Fill a copy of a Canvas gradebook or a Moodle grading worksheet, guessing nothing."""

import csv
import html
import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mlcourse.course import CourseError
from mlcourse.grading.results import Grade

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

    def fill(self, grades: Sequence[Grade], target: Path) -> list[str]:
        """Write a filled copy. Return a summary, then a line on all that needs a second look."""
        if target.exists() and self.path.exists() and target.samefile(self.path):
            raise CourseError(f"The copy would replace {self.path}: choose another output folder.")
        table = [list(cells) for cells in self.table]
        grades = [grade for grade in grades if grade.status != "superseded"]
        exercise, why_not = _choose_set(grades, self.title)
        lines = self._enter(grades, exercise, table) if exercise else [why_not]
        text = io.StringIO()
        text.write("\ufeff" * self.text.startswith("\ufeff"))
        ending = re.search(r"\r\n?|\n", self.text)
        for cells in table:  # the writer quotes only the line breaks that are in its terminator
            line = io.StringIO()
            csv.writer(line, delimiter=self.delimiter).writerow(cells)
            text.write(line.getvalue()[:-2] + (ending[0] if ending else "\n"))
        try:
            target.write_text(text.getvalue(), encoding="utf-8", newline="")
        except OSError as error:
            raise CourseError(f"Cannot write {target} ({error.strerror}): is it open?") from None
        return lines

    def _enter(self, grades: list[Grade], exercise: str, table: list[list[str]]) -> list[str]:
        by_id, by_login, work = defaultdict(list), defaultdict(list), defaultdict(list)
        for row in self.rows:
            by_id[row.id].append(row)
            for login in row.logins | {row.id}:
                by_login[login].append(row)
        cells = {cell for row in self.rows for cell in table[row.line]}
        lines, filled = [], 0
        for grade in sorted(grades, key=lambda grade: (grade.student, grade.file)):
            who = grade.student
            rows = by_login[_fold(who.name)] if who.system in ("", "blackboard") else []
            if who.system == self.system:
                rows = by_id[who.id]
            # Moodle names a group's work by the group's id, which may be some participant's too.
            if who.system == "moodle" and who.name in cells:
                rows = [row for row in rows if who.name in table[row.line]]
            if len(rows) == 1:
                work[rows[0].line].append(grade)
            else:
                count = f"{len(rows)} rows have" if rows else "no row has"
                lines.append(f"{who.name}: not matched, as {count} their id, login or email.")
        for row in self.rows:
            old = table[row.line][self.column].strip()
            found = _counted(work[row.line], exercise)
            if row.locked or not re.fullmatch(r"[-\d.,\s]*", old):
                found = "the grade is locked" if row.locked else f"the gradebook says {old}"
            if isinstance(found, str):
                lines.append(f"{row.label}: left alone, as {found}.")
                continue
            scale = row.points / found.max_score if row.points and found.max_score else 1
            score = min(round((found.score or 0) * scale, 2), row.points or float("inf"))
            new = table[row.line][self.column] = f"{score:.10g}".replace(".", self.decimal)
            if old.strip("-") and _number(old) != score:
                lines.append(f"{row.label}: {new} replaces {old}.")
            if self.comments is not None:
                table[row.line][self.comments] = _comment(found, table[row.line][self.comments])
            filled += 1
        summary = f'Filled {filled} of {len(self.rows)} rows of "{self.title}" from {exercise}'
        unscaled = "" if self.rows[0].points else ", unscaled, as it has no points possible"
        return [f"{summary}{unscaled}.", *dict.fromkeys(lines)]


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
    grade = f"{GRADE}|{re.escape(_fold(column))}" if column else GRADE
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
        wanted = re.escape(_fold(column))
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
        if _fold(cells[name]) == "points possible":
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
        grade = _find(header[:-1], re.escape(_fold(column)))
        maximum = [i + 1 for i in grade]
    if len(grade) != 1 or len(maximum) != 1:
        raise CourseError(
            "The worksheet needs one Grade and one Maximum grade column: set the assignment's "
            "grade type to Point and download its grading worksheet again."
        )
    if column and _fold(column) != _fold(header[grade[0]]):
        raise CourseError(f'The worksheet\'s grades go in "{header[grade[0]]}": drop --column.')
    id, rows = [*_find(header, IDENTIFIER), 0][0], []
    logins, editable = _find(header, LOGIN), _find(header, EDITABLE)
    for line, cells in enumerate(table):
        if line > top and any(cells) and (key := re.fullmatch(r"\D+(\d+)\s*", cells[id])):
            names = {_key(cells[i]) for i in logins} | {_fold(c) for c in cells if "@" in c}
            locked = any(_fold(cells[i]) in ("no", "nein", "non", "não") for i in editable)
            label = " ".join(cell.strip() for cell in cells[id : id + 2])
            rows.append(Row(line, label, key[1], names, _points(cells[maximum[0]], line), locked))
    return grade[0], next(iter(_find(header, COMMENTS)), None), rows


def _choose_set(grades: list[Grade], title: str) -> tuple[str, str]:
    """Return the set that the column is for, or else why none is."""
    sets = Counter(name for name, _ in {(g.exercise, g.student) for g in grades} if name)
    # "Homework 3" need not be set 03, so only a set's words name it.
    words = f" {' '.join(re.findall(r'[a-z]+', title.lower()))} "
    named = [name for name in sets if f" {name.lstrip('0123456789_').replace('_', ' ')} " in words]
    if len(named) == 1:
        return named[0], ""
    (first, most), (_, second) = [*sets.most_common(2), ("", 0), ("", 0)][:2]
    if most > second and second <= max(1, most / 4):
        return first, ""
    if not sets:
        return "", "Filled nothing, as no file could be graded."
    listed = ", ".join(f"{name} ({count})" for name, count in sorted(sets.items()))
    return "", f'Filled nothing, as "{title}" could be any of {listed}: grade one set at a time.'


def _counted(grades: list[Grade], exercise: str) -> Grade | str:
    """Return the grade that belongs in a row, or why none does."""
    graded = [g for g in grades if g.status == "graded" and g.exercise == exercise]
    doubtful = {exercise} if graded else {exercise, ""}
    if failed := [g.file for g in grades if g.status == "error" and g.exercise in doubtful]:
        return f"{failed[0]} could not be graded"
    if len(graded) > 1:
        return f"it matches each of {', '.join(grade.file for grade in graded)}"
    if grades and not graded:
        return f"they handed in {grades[0].exercise}, not {exercise}"
    return graded[0] if graded else "no file matches it"


def _comment(grade: Grade, old: str) -> str:
    """Put the marks before any comment of the instructor's. It starts with "<": no formula."""
    marks = [f"{m.question}: {m.score:g}/{m.max_score:g} {m.mistake}".strip() for m in grade.marks]
    kept = re.sub(r"^<p>Automatic marks<br>.*?</p>", "", old, flags=re.DOTALL)
    return f"<p>Automatic marks<br>{'<br>'.join(map(html.escape, marks))}</p>{kept}"


def _points(cell: str, line: int) -> float:
    if points := _number(cell):
        return points
    raise CourseError(
        f'Row {line + 1} of the gradebook gives "{cell.strip()}" as the points possible: '
        "make that a plain number above zero, such as 10 or 1000."
    )


def _number(cell: str) -> float | None:
    match = NUMBER.fullmatch(_fold(cell))
    return float(re.sub(r"\D", "", match[1]) + "." + (match[3] or "0")) if match else None


def _find(header: list[str], pattern: str) -> list[int]:
    return [i for i, cell in enumerate(header) if re.fullmatch(pattern, _fold(cell))]


def _key(cell: str) -> str:
    return re.sub(r"^(\d+)[.,]0+$", r"\1", _fold(cell))  # an id that was saved as a number


def _fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
