"""Notebooks that answer set 02, for tests to damage and hand in."""

import copy
import csv
import json

from mlcourse.grading import batch
from mlcourse.grading.results import Handin, Student
from tests.course import ROOT

SET = "02_accuracy_and_cutoffs"
FULL = 7
SOLUTION = json.loads((ROOT / f"solutions/{SET}.ipynb").read_bytes())
EXERCISE = json.loads((ROOT / f"exercises/{SET}.ipynb").read_bytes())


def code(source):
    return {"cell_type": "code", "metadata": {}, "outputs": [], "source": source}


def homework(first=(), last=(), **answers):
    """The exercise with right answers, but for those given, and with stray cells at either end."""
    notebook = copy.deepcopy(SOLUTION)
    cells = [cell for cell in notebook["cells"] if cell["metadata"].get("tags")]
    for cell in cells:
        cell["source"] = "".join(cell["source"])
        for name, source in answers.items():
            if cell["source"].startswith(f"def {name}("):
                cell["source"] = source
    notebook["cells"] = [*map(code, first), *cells, *map(code, last)]
    return notebook


def error_rate(*lines):
    """An answer to the first question, worth one point, with this body."""
    return "def error_rate(actual, predicted):\n" + "".join(f"    {line}\n" for line in lines)


RIGHT = "return np.mean(actual != predicted)"


def saved(notebook):
    return notebook if isinstance(notebook, bytes) else json.dumps(notebook, indent=1).encode()


def hand_in(marker, notebook, name="hw.ipynb"):
    """Grade one file. Return its row, and the feedback on each question by name."""
    handin = Handin(Student("ada"), name, lambda: saved(notebook))
    ((grade, verdicts),) = batch.grade_student(marker, [handin])
    return grade, {verdict.question: repr(verdict) for verdict in verdicts}


def write_class(folder, files):
    for name, notebook in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(saved(notebook))
    return folder


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
