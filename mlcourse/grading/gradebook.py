"""Fill a copy of a gradebook, guessing nothing."""

import csv
import html
import io
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from mlcourse.course import CourseError
from mlcourse.grading.gradebook_reading import Gradebook, fold, number
from mlcourse.grading.results import Grade


def fill(book: Gradebook, grades: Sequence[Grade], target: Path) -> list[str]:
    """Write a filled copy. Return a summary, then a line on all that needs a second look."""
    if target.exists() and book.path.exists() and target.samefile(book.path):
        raise CourseError(f"The copy would replace {book.path}: choose another output folder.")
    table = [list(cells) for cells in book.table]
    grades = [grade for grade in grades if grade.status != "superseded"]
    exercise, why_not = _choose_set(grades, book.title)
    lines = _enter(book, grades, exercise, table) if exercise else [why_not]
    text = io.StringIO()
    text.write("\ufeff" * book.text.startswith("\ufeff"))
    ending = re.search(r"\r\n?|\n", book.text)
    for cells in table:  # the writer quotes only the line breaks that are in its terminator
        line = io.StringIO()
        csv.writer(line, delimiter=book.delimiter).writerow(cells)
        text.write(line.getvalue()[:-2] + (ending[0] if ending else "\n"))
    try:
        target.write_text(text.getvalue(), encoding="utf-8", newline="")
    except OSError as error:
        raise CourseError(f"Cannot write {target} ({error.strerror}): is it open?") from None
    return lines


def _enter(
    book: Gradebook, grades: list[Grade], exercise: str, table: list[list[str]]
) -> list[str]:
    by_id, by_login, work = defaultdict(list), defaultdict(list), defaultdict(list)
    for row in book.rows:
        by_id[row.id].append(row)
        for login in row.logins | {row.id}:
            by_login[login].append(row)
    cells = {cell for row in book.rows for cell in table[row.line]}
    lines, filled = [], 0
    for grade in sorted(grades, key=lambda grade: (grade.student, grade.file)):
        who = grade.student
        rows = by_login[fold(who.name)] if who.system in ("", "blackboard") else []
        if who.system == book.system:
            rows = by_id[who.id]
        # Moodle names a group's work by the group's id, which may be some participant's too.
        if who.system == "moodle" and who.name in cells:
            rows = [row for row in rows if who.name in table[row.line]]
        if len(rows) == 1:
            work[rows[0].line].append(grade)
        else:
            count = f"{len(rows)} rows have" if rows else "no row has"
            lines.append(f"{who.name}: not matched, as {count} their id, login or email.")
    for row in book.rows:
        old = table[row.line][book.column].strip()
        found = _counted(work[row.line], exercise)
        if row.locked or not re.fullmatch(r"[-\d.,\s]*", old):
            found = "the grade is locked" if row.locked else f"the gradebook says {old}"
        if isinstance(found, str):
            lines.append(f"{row.label}: left alone, as {found}.")
            continue
        scale = row.points / found.max_score if row.points and found.max_score else 1
        score = min(round((found.score or 0) * scale, 2), row.points or float("inf"))
        new = table[row.line][book.column] = f"{score:.10g}".replace(".", book.decimal)
        if old.strip("-") and number(old) != score:
            lines.append(f"{row.label}: {new} replaces {old}.")
        if book.comments is not None:
            table[row.line][book.comments] = _comment(found, table[row.line][book.comments])
        filled += 1
    summary = f'Filled {filled} of {len(book.rows)} rows of "{book.title}" from {exercise}'
    unscaled = "" if book.rows[0].points else ", unscaled, as it has no points possible"
    return [f"{summary}{unscaled}.", *dict.fromkeys(lines)]


def _choose_set(grades: list[Grade], title: str) -> tuple[str, str]:
    """Return the set that the column is for, or else why none is."""
    grades = [grade for grade in grades if not grade.is_untouched] or grades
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
