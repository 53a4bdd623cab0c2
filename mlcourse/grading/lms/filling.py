"""Fill a gradebook's column, guessing nothing."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from mlcourse.grading.lms.gradebook import Gradebook
from mlcourse.grading.lms.sheet import Row, Table, number
from mlcourse.grading.lms.students import Student


@dataclass(frozen=True)
class Result:
    """What a student got for one set, or why they have no score."""

    student: Student
    file: str
    exercise: str  # empty if the file's set could not be told
    score: float | None
    max_score: float
    obstacle: str = ""  # why there is no score
    remarks: Sequence[str] = ()  # a line on each question


@dataclass
class Filled:
    text: str = ""  # of the file to upload
    scores: dict[str, set[float]] = field(
        default_factory=dict
    )  # by row id: ours, and any it replaced
    lines: list[str] = field(default_factory=list)  # a summary, then all that needs a second look


def set_in_title(title: str, sets: Sequence[str]) -> str | None:
    """Return the set that a column's title names. "Homework 3" need not be set 03: words decide."""
    words = f" {' '.join(re.findall(r'[a-z]+', title.lower()))} "
    named = [name for name in sets if f" {name.lstrip('0123456789_').replace('_', ' ')} " in words]
    return named[0] if len(named) == 1 else None


def leading_set(sets: Sequence[str]) -> str | None:
    """Given a set for each attempt, return the commonest, if the others are only strays."""
    counts = Counter(sets)
    if not counts:
        return None
    leader, most = counts.most_common(1)[0]
    runner_up = max((count for name, count in counts.items() if name != leader), default=0)
    return leader if runner_up < most and runner_up <= max(1, most / 4) else None


def fill(
    book: Gradebook,
    results: Sequence[Result],
    exercise: str,
    ours: Mapping[str, Sequence[float]],
    replace_grades: bool,
) -> Filled:
    """Make the file to upload, which holds only the rows that we have a grade for.

    Parameters
    ----------
    ours : mapping
        By row id, the grades that earlier uploads from this record held. Any other was typed.
    """
    filled, work = Filled(), defaultdict(list)
    for result in results:
        try:
            for row in book.rows_of(result.student):
                work[row.line].append(result)
        except LookupError as cause:
            if result.exercise in (exercise, ""):
                filled.lines.append(f"{result.student.name}: not matched, as {cause}.")

    table: Table = []
    scales = set()
    for row in book.layout.rows:
        cells = list(book.table[row.line])
        old = cells[book.layout.column].strip()
        try:
            result = _counted(work[row.line], exercise)
            score = _scaled(result, row)
            _refuse_to_replace(row, old, [score, *ours.get(row.id, [])], replace_grades)
        except LookupError as cause:
            filled.lines.append(f"{row.label}: left alone, as {cause}.")
            continue
        cells[book.layout.column] = book.spell(score)
        if old.strip("-") and number(old) != score:
            filled.lines.append(f"{row.label}: {book.spell(score)} replaces {old}.")
        if book.layout.comments is not None:
            cells[book.layout.comments] = _comment(result, cells[book.layout.comments])
        table.append(cells)
        replaced = number(old)
        filled.scores[row.id] = {score} if replaced is None else {score, replaced}
        scales.add(_scaling(result, row))

    summary = (
        f'Filled {len(table)} of {len(book.layout.rows)} rows of "{book.title}" from {exercise}'
    )
    filled.lines = [f"{summary}{''.join(sorted(scales))}.", *dict.fromkeys(filled.lines)]
    filled.text = book.upload(table)
    return filled


def _counted(results: list[Result], exercise: str) -> Result:
    """Return the result that belongs in a row, or say why none does."""
    found = [result for result in results if result.exercise == exercise]
    doubtful = found or [result for result in results if not result.exercise]
    if obstacles := [result.obstacle for result in doubtful if result.score is None]:
        raise LookupError(obstacles[0])
    if len(found) > 1:
        raise LookupError(f"it matches each of {', '.join(result.file for result in found)}")
    if results and not found:
        raise LookupError(f"they handed in {results[-1].exercise}, not {exercise}")
    if not found:
        raise LookupError("no file matches it")
    return found[0]


def _scaled(result: Result, row: Row) -> float:
    scale = row.points / result.max_score if row.points and result.max_score else 1
    return round((result.score or 0) * scale, 2)


def _scaling(result: Result, row: Row) -> str:
    if not row.points:
        return ", unscaled, as it has no points possible"
    if row.points == result.max_score:
        return ""
    return f", scaled from {result.max_score:g} points to {row.points:g}"


def _refuse_to_replace(row: Row, old: str, harmless: list[float], replace_grades: bool) -> None:
    if row.locked:
        raise LookupError("the grade is locked")
    if not re.fullmatch(r"[-\d.,\s]*", old):
        raise LookupError(f"the gradebook says {old}")
    if old.strip("-") and number(old) not in harmless and not replace_grades:
        raise LookupError(f"someone entered {old}; --replace-grades would make it {harmless[0]:g}")


def _comment(result: Result, old: str) -> str:
    """Put the marks before any comment of the instructor's. It starts with "<": no formula."""
    kept = re.sub(r"^<p>Automatic marks<br>.*?</p>", "", old, flags=re.DOTALL)
    return f"<p>Automatic marks<br>{'<br>'.join(map(html.escape, result.remarks))}</p>{kept}"
