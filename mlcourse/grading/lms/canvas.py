"""Canvas: the names in its downloads, and its gradebook."""

import re
from collections import defaultdict
from collections.abc import Sequence
from os.path import commonprefix

from mlcourse.course import CourseError
from mlcourse.grading.lms import sheet
from mlcourse.grading.lms.sheet import LOGIN, Layout, Row, Table, find, fold
from mlcourse.grading.lms.students import (
    IsKnown,
    Label,
    Parts,
    Student,
    System,
    names_agree,
    personal_words,
    stem,
)

STUDENT = "student|last ?name"

_ID = r"(?P<id>[1-9]\d*)"
_UPLOAD = r"_(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html$)"
_QUIZ = re.compile(rf"(?P<name>[^A-Z\s.]+?){_ID}_question_\d+{_UPLOAD}")
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>(?P<id>anon_[A-Za-z\d]+)){_UPLOAD}")
_NAMED = re.compile(rf"(?P<name>[^A-Z\s.]+?)(?P<late>_LATE)?_{_ID}{_UPLOAD}")
_NUMBERED_GROUP = re.compile(rf"(?P<name>[^A-Z\s.]+?_\d+)_{_ID}{_UPLOAD}")

Match = re.Match[str]


def _parse(name: str) -> Match | None:
    match = _QUIZ.match(name) or _ANONYMOUS.match(name) or _NAMED.match(name)
    return match if match and personal_words(match["name"]) else None


def _matches(paths: Sequence[Parts]) -> list[Match | None]:
    """Find each file's upload: the file itself, or a zip or unpacked folder that holds it."""
    shared = commonprefix([path[:-1] for path in paths])
    inner = [next(filter(None, map(_parse, path[len(shared) :])), None) for path in paths]
    holders = [part for part in shared[:-1] if part.lower().endswith(".zip")] + list(shared[-1:])
    whole = next(filter(None, map(_parse, holders)), None)
    return [whole] * len(paths) if whole and not any(inner) else inner


def _clashes(matches: Sequence[Match], one: str, other: str) -> set[str]:
    """Return the values of one field that come with several values of another."""
    seen = defaultdict(set)
    for match in matches:
        seen[match[one]].add(match[other])
    return {value for value, others in seen.items() if value and len(others) > 1}


def _with_group_numbers(matches: list[Match | None]) -> list[Match | None]:
    """Read team_1_55_900 and team_2_56_901 as two groups, and not as namesakes with ids 1 and 2."""
    found = list(filter(None, matches))
    names, ids = _clashes(found, "name", "id"), _clashes(found, "id", "name")
    reread = []
    for match in matches:
        if match and (match["name"] in names or match["id"] in ids):
            group = _NUMBERED_GROUP.match(match.string)
            if group and group["upload"] and int(group["upload"]) > int(group["id"]):
                match = group
        reread.append(match)
    return reread


def _label(match: Match) -> Label:
    student = Student(match["name"], System.CANVAS, match["id"])
    return Label(student, late=bool(match.groupdict().get("late")), upload=match["upload"] or "")


def labels(paths: Sequence[Parts], _is_known: IsKnown) -> list[Label | None]:
    """Read each path's owner. A download holds only current attempts, so none is the later."""
    return [match and _label(match) for match in _with_group_numbers(_matches(paths))]


def is_plausible(paths: Sequence[Parts], is_known: IsKnown) -> bool:
    """Say whether names that look like Canvas's are so. stats_2_1001_ada.ipynb is not."""
    matches = list(filter(None, _with_group_numbers(_matches(paths))))
    if _clashes(matches, "id", "name") or _clashes(matches, "upload", "id"):
        return False
    if len({match["name"] for match in matches}) > 1 or not _clashes(matches, "id", "upload"):
        return True
    one_piece_of_work = len({personal_words(stem(m["file"] or "")) for m in matches}) == 1
    return one_piece_of_work or all(is_known(_label(match).student) for match in matches)


def is_user(student: Student, row: Row) -> bool:
    """Say whether a file is that of the row with its id. A quiz's names lose all but ASCII."""
    in_ascii = row.name.encode("ascii", "ignore").decode()
    return names_agree(student.name, row.name) or names_agree(student.name, in_ascii)


def feedback_name(label: Label, suffix: str) -> str:
    """Name a file for "Re-upload submissions", which takes its first two numbers for the ids."""
    name = re.sub(r"[\W_]", "", label.student.name)
    name = f"n{name}" if name.isdigit() else name
    owner = f"{name}_{label.student.id}" if label.student.id.isdigit() else label.student.id
    return f"{owner}_{label.upload}_feedback{suffix}"


def _column(header: list[str], column: str | None, identity: list[int]) -> int:
    totals = find(header, r".*(current|final|override) (score|points|grade) \(\d+\)")
    chosen = offered = [i for i in find(header, r".+\(\d+\)") if column or i not in totals]
    if column:
        wanted = re.escape(fold(column))
        chosen = find(header, rf"{wanted} ?\(\d+\)|.+\({wanted}\)")
        chosen += [i for i in find(header, wanted) if i not in identity]
    if len(chosen) == 1:
        return chosen[0]
    listed = ", ".join(f'"{header[i].strip()}"' for i in chosen or offered)
    if not listed:
        raise CourseError("The gradebook has no assignment: add it in Canvas and export again.")
    problem = "several columns" if chosen else f'no column "{column}"'
    raise CourseError(f"The gradebook has {problem}: give --column one of {listed}.")


def layout(table: Table, top: int, column: str | None) -> Layout:
    header = table[top]
    names, id = find(header, f"{STUDENT}|first ?name"), find(header, "id")[0]
    logins = [i for i in find(header, LOGIN) if "(" not in fold(header[i])]
    identity = sorted({*names, id, *logins, *find(header, "section|root account")})
    ours = _column(header, column, identity)
    body = [(line, cells) for line, cells in enumerate(table) if line > top and any(cells)]
    heading, points = [top], None
    for line, cells in body:
        if fold(cells[names[0]]) == "points possible":
            heading.append(line)
            points = sheet.points_possible(cells[ours], line)
    rows = [
        Row(
            line,
            name=" ".join(cells[i].strip() for i in names),
            id=sheet.identifier(cells[id]),
            logins={sheet.identifier(cells[i]) for i in logins},
            points=points,
        )
        for line, cells in body
        if cells[id].strip()
    ]
    # The importer takes any cell that differs from Canvas's own as a change, however stale.
    return Layout(ours, rows, heading, uploaded=[*identity, ours])
