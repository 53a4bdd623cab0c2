"""Moodle: the names in its downloads, and its grading worksheet."""

import re
from collections.abc import Sequence

from mlcourse.course import CourseError
from mlcourse.grading.lms import sheet
from mlcourse.grading.lms.sheet import LOGIN, Layout, Row, Table, find, fold
from mlcourse.grading.lms.students import IsKnown, Label, Parts, Student, System, names_agree

NAME = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?P<kind>[a-z]+)")

# Headers as `fold` leaves them, in English, German, French, Spanish, Italian, Portuguese and
# Catalan. In any other language, --column names the grade column.
IDENTIFIER = "identifier|id|identifiant|identificador|identificativo"
GRADE = "grade|bewertung|note|calificación|valutazione|avaliação|nota|qualificació"
MAXIMUM = r"maximum grade|bestwertung|\w+ (maximale|máxima|massima|màxima)"
EDITABLE = ".*(can be changed|geändert werden|modifiée|cambiada|cambiata|alterada|canviar).*"
COMMENTS = "feedback (comments|als kommentar|par commentaires)|commenti|coment[aá]ri.*"
GROUP = "group|gruppe|groupe|grupo|gruppo|grup"


def labels(paths: Sequence[Parts], _is_known: IsKnown) -> list[Label | None]:
    """Read each path's owner: a participant, or a group."""
    matches = (next(filter(None, map(NAME.match, path)), None) for path in paths)
    return [m and Label(Student(m["name"] or m["id"], System.MOODLE, m["id"])) for m in matches]


def is_online_text(path: Parts) -> bool:
    return any(match["kind"] == "onlinetext" for match in filter(None, map(NAME.match, path)))


def feedback_name(row: Row) -> str:
    """Name a participant's file for "Upload multiple feedback files in a zip"."""
    name = " ".join(re.findall(r"[^\W_]+", row.name))  # the id must follow the first "_"
    return f"{name}_{row.id}_assignsubmission_file_/feedback.html"


def group_name(name: str) -> str:
    """Spell a group's name as its folder would: "_" becomes a space, and some signs go."""
    return " ".join(re.sub(r"""[&<>"`|':\\/]""", "", fold(name).replace("_", " ")).split())


def is_participant(student: Student, row: Row) -> bool:
    """Say whether a folder is that of the row with its id. A group's id may be the same number."""
    return names_agree(student.name, row.name) or names_agree(f"{student.name} {row.id}", row.name)


def layout(table: Table, top: int, column: str | None) -> Layout:
    header = table[top]
    grade, maximum = find(header, GRADE), find(header, MAXIMUM)
    if column and not (grade and maximum):  # Moodle puts the maximum straight after the grade
        grade = find(header[:-1], re.escape(fold(column)))
        maximum = [i + 1 for i in grade]
    if len(grade) != 1 or len(maximum) != 1:
        raise CourseError(
            "The worksheet needs one Grade and one Maximum grade column: set the assignment's "
            "grade type to Point and download its grading worksheet again."
        )
    if column and fold(column) != fold(header[grade[0]]):
        raise CourseError(f'The worksheet\'s grades go in "{header[grade[0]]}": drop --column.')
    id = min(find(header, IDENTIFIER), default=0)
    logins, editable = find(header, LOGIN), find(header, EDITABLE)
    # The name follows the identifier, except in blind marking. Any group comes before the grade.
    is_blind = id + 1 in [*grade, *find(header, f"status|statut|estado|stato|estat|{GROUP}")]
    name = id if is_blind else id + 1
    rows = []
    for line, cells in enumerate(table):
        if line > top and any(cells) and (key := re.fullmatch(r"\D+(\d+)\s*", cells[id])):
            emails = {fold(cell) for cell in cells if "@" in cell}
            row = Row(
                line,
                name=cells[name].strip(),
                id=key[1],
                logins={sheet.identifier(cells[i]) for i in logins} | emails,
                points=sheet.points_possible(cells[maximum[0]], line),
                groups=frozenset(map(group_name, cells[name + 1 : grade[0]]))
                | {group_name(cells[i]) for i in find(header, GROUP)},
                locked=any(fold(cells[i]) in ("no", "nein", "non", "não") for i in editable),
            )
            rows.append(row)
    # Moodle reads only the grade and the comments, and skips a row that has changed since.
    comments = min(find(header, COMMENTS), default=None)
    return Layout(grade[0], rows, [top], list(range(len(header))), comments)
