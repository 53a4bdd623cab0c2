"""Open an output folder of format 1, which had no store: only tables, pages and a seed."""

import csv
import html
import re
import shutil
from collections import defaultdict
from pathlib import Path

from mlcourse.course import CourseError
from mlcourse.grading.lms import blackboard, brightspace, canvas, moodle
from mlcourse.grading.lms.students import Label, Student
from mlcourse.grading.questions.verdicts import Details, Status, Verdict
from mlcourse.grading.record import Entry, Record
from mlcourse.grading.reports.outputs import Outputs
from mlcourse.grading.reports.pages import feedback_file
from mlcourse.grading.results import Grade, Standing

BACKUP = "before-upgrade"

_VERDICT = re.compile(r"<b>. (\w+): [a-z ]+\.</b> (.*?)(?:<div[^>]*>(.*?)</div>)?</div>", re.S)
_DETAIL = re.compile(r"<span[^>]*>(.*?)</span><pre[^>]*>(.*?)</pre>", re.S)

Row = dict[str, str]


def is_output(folder: Path) -> bool:
    return (folder / "seed.txt").is_file() and (folder / "feedback").is_dir()


def _rows(path: Path) -> list[Row]:
    """Read a table, taking off the "'" that guards text that starts like a formula."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, restval=""))
    return [{k: re.sub(r"^'(?=\s*[=+@-])", "", v) for k, v in row.items() if k} for row in rows]


def _feedback(page: Path) -> dict[str, tuple[str, Details]]:
    """Return each question's summary and details, which only its student's page holds."""
    found = {}
    for question, summary, rows in _VERDICT.findall(page.read_text("utf-8")):
        details = tuple((html.unescape(k), html.unescape(v)) for k, v in _DETAIL.findall(rows))
        found[question] = html.unescape(re.sub("</?code>", "`", summary)), details
    return found


def _labels(rows: list[Row]) -> list[Label]:
    """Recover each student's id from their file's name, wherever it gave the name in the row."""
    paths = [tuple(row["file"].split("/")) for row in rows]
    readings = [
        system.labels(paths, lambda _: False)
        for system in (moodle, blackboard, brightspace, canvas)
    ]
    labels = []
    for row, *found in zip(rows, *readings, strict=True):
        fitting = (
            label
            for label in filter(None, found)
            if row["student"] in (label.student.name, f"{label.student.name} ({label.student.id})")
        )
        labels.append(next(fitting, Label(Student(row["student"]))))
    return labels


def _grades(folder: Path) -> list[tuple[Grade, Row]]:
    marks = defaultdict(list)
    for mark in _rows(folder / "questions.csv"):
        marks[mark["student"], mark["exercise"]].append(mark)
    rows, grades = _rows(folder / "grades.csv"), []
    for row, label in zip(rows, _labels(rows), strict=True):
        page = folder / feedback_file(row["student"])
        said = _feedback(page) if page.exists() else {}
        status = Standing(row["status"])
        verdicts = tuple(
            Verdict(
                mark["question"],
                Status(mark["status"]),
                *said.get(mark["question"], (mark["mistake"], ())),
                mistake=mark["mistake"],
                score=float(mark["score"]),
                max_score=float(mark["max_score"]),
            )
            for mark in marks[row["student"], row["exercise"]]
            if status is Standing.GRADED
        )
        is_practice = row["note"] == "practice"
        max_score = float(row["max_score"]) if row["max_score"] else None
        note = "" if is_practice else row["note"]
        grade = Grade(
            label, row["file"], status, row["exercise"], max_score, verdicts, note, is_practice
        )
        grades.append((grade, row))
    return grades


def migrate(record: Record, folder: Path) -> list[str]:
    """Fill an empty record from the folder's files, having copied them. Return what to tell."""
    try:
        seed = int((folder / "seed.txt").read_text("utf-8-sig"))
        grades = _grades(folder) if (folder / "grades.csv").exists() else []
    except (KeyError, OSError, ValueError) as error:
        raise CourseError(
            f"{folder} is from mlcourse 0.1, but its seed.txt, grades.csv or questions.csv is no "
            f"longer as that wrote it ({error!r}). Restore them, or grade into a new folder."
        ) from None
    ours = ["seed.txt", "grades.csv", "questions.csv", "class.html"]
    ours += sorted({feedback_file(row["student"]) for _, row in grades})
    ours = [name for name in ours if (folder / name).exists()]
    for name in ours:
        (folder / BACKUP / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(folder / name, folder / BACKUP / name)

    with record.transaction():
        for grade, _ in grades:
            record.add([Entry(grade, [])], run=0)
        Outputs(record, folder).adopt(ours)
        record.note("folder", "seed", seed)
    lines = [f"Upgraded {folder}. Its files, as they were, are in {folder / BACKUP}."]
    for filled in folder.glob("*-filled.csv"):
        lines.append(f"{filled.name} is not kept up to date until you give --gradebook again.")
    for grade, row in grades:
        if grade.score is not None and row["score"] != f"{grade.score:g}":
            lines.append(f"{row['student']}: grades.csv said {row['score']}, not {grade.score:g}.")
    return lines
