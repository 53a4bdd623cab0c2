"""Notebooks that answer set 02, for tests to damage and hand in."""

import csv
import io
import json
import zipfile

from mlcourse.cli import main
from mlcourse.grading.lms.owners import Handin
from mlcourse.grading.lms.students import Label, Student
from mlcourse.grading.sandbox import confine
from tests.course import ROOT

SET = "02_accuracy_and_cutoffs"
FULL = 7
EXERCISE = json.loads((ROOT / f"exercises/{SET}.ipynb").read_bytes())


def code(source):
    return {"cell_type": "code", "metadata": {}, "outputs": [], "source": source}


def homework(first=(), last=(), **answers):
    """The exercise with right answers, but for those given, and with stray cells at either end."""
    notebook = solved(SET, **answers)
    return notebook | {"cells": [*map(code, first), *notebook["cells"], *map(code, last)]}


def error_rate(*lines):
    """An answer to the first question, worth one point, with this body."""
    return "def error_rate(actual, predicted):\n" + "".join(f"    {line}\n" for line in lines)


RIGHT = "return np.mean(actual != predicted)"
ACCURACY = error_rate("return np.mean(actual == predicted)")


def saved(notebook):
    return (
        notebook
        if isinstance(notebook, bytes | bytearray)
        else json.dumps(notebook, indent=1).encode()
    )


def hand_in(marker, notebook, name="hw.ipynb"):
    """Grade one file. Return its row, and the feedback on each question by name."""
    (entry,) = marker.grade_student([Handin(Label(Student("ada")), name, lambda: saved(notebook))])
    return entry.grade, {verdict.question: repr(verdict) for verdict in entry.grade.verdicts}


def solved(name, **answers):
    """Any set, with right answers but for those given."""
    notebook = json.loads((ROOT / f"solutions/{name}.ipynb").read_bytes())
    cells = [cell for cell in notebook["cells"] if cell["metadata"].get("tags")]
    for cell in cells:
        cell["source"] = "".join(cell["source"])
        for question, source in answers.items():
            if cell["source"].startswith(f"def {question}("):
                cell["source"] = source
    return notebook | {"cells": cells}


ALLOW = ["--unconfined"] if confine.obstacle() else []


def grade(*words):
    """Run the command, and return its exit status."""
    return main(["grade", *map(str, words), *ALLOW])


def write_class(folder, files):
    for name, notebook in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(saved(notebook))
    return folder


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def scores(out):
    """The grades that count, by student."""
    graded = [row for row in rows(out / "grades.csv") if row["status"] == "graded"]
    assert len({row["student"] for row in graded}) == len(graded)
    return {row["student"]: float(row["score"]) for row in graded}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, saved(content))
    return data.getvalue()
