"""Grade the same submissions with nbgrader and otter-grader, in an environment of their own.

Each function takes an empty folder, and returns the CPU seconds and the scores.
"""

import json
import os
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat

from benchmarks.grading.meter import measure, output
from benchmarks.grading.ours import compile_bytecode, scores_in
from benchmarks.grading.submissions import notebook, question_of, solved
from tests.course import ROOT

VERSIONS = {"nbgrader": "0.9.6", "otter-grader": "7.0.0"}
HOME = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "mlcourse-peers")
PYTHON = HOME / "bin" / "python"

# Our calls and our comparison. Cases stay out of the notebook, which nbgrader stores and renders.
TESTS = """import json
from mlcourse.grading.questions.compare import Tolerance
from mlcourse.grading.questions.probes import Call

def verify(name, answer):
    with open(name + ".json") as file:
        rounds = json.load(file)
    for rtol, atol, cases in rounds:
        outcomes = [Call(arguments).run(answer, {}) for arguments, _ in cases]
        for outcome, (_, right) in zip(outcomes, cases):
            assert not outcome.error, outcome
            found = Tolerance(rtol, atol).difference(outcome.value, right)
            assert found is None, found
"""
OTTER_TEST = """from otter.test_files import test_case
OK_FORMAT = False
name = "{name}"

@test_case(points={points})
def test({name}):
    from course_tests import verify
    verify("{name}", {name})
"""
# `otter run` would start Python again for each file; its API need not.
OTTER_BATCH = """import glob, json, pathlib
from otter.api import grade_submission
results = [grade_submission(path, quiet=True) for path in sorted(glob.glob("*.ipynb"))]
pathlib.Path("scores.json").write_text(json.dumps([result.total for result in results]))
"""


def install():
    """Make the peers' environment, unless it is there and nothing that it depends on changed."""
    pins = [f"{name}=={version}" for name, version in VERSIONS.items()]
    constraints, stamp = ROOT / "constraints.txt", HOME / "made-from.txt"
    wanted = "\n".join([sys.version, str(ROOT), *pins, constraints.read_text()])
    if not stamp.exists() or stamp.read_text() != wanted:
        output(sys.executable, "-m", "venv", HOME)
        output(PYTHON, "-m", "pip", "install", "-c", constraints, "-e", ROOT, *pins)
        stamp.write_text(wanted)
    compile_bytecode(PYTHON)


def _setting(folder):
    """Run in a folder, away from the user's own Jupyter settings, kernels and history."""
    names = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"
    env = {name: str(folder / ".settings" / name) for name in names}
    return {"folder": folder, "env": env | {"PATH": f"{PYTHON.parent}:{os.environ['PATH']}"}}


def _support(key, unseen):
    """Return the tests' files. As in our grader, unseen cases follow if the practice ones pass."""
    files = {"course_tests.py": TESTS}
    for pair in zip(key.marked, unseen, strict=True):
        rounds = [
            (q.tolerance.rtol, q.tolerance.atol, [(c.arguments, c.right.value) for c in q.cases])
            for q in pair
        ]
        files[f"{pair[0].name}.json"] = json.dumps(rounds)
    return files


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def _nbgrader_source(key):
    source, cells = nbformat.from_dict(notebook(key, solved(key), checks=False)), []
    points = {entry.name: entry.points for entry in key.marked}
    plain = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
    for cell in source.cells:
        cells.append(cell)
        if name := question_of(cell, key):
            cell.metadata["nbgrader"] = plain | {"grade_id": name, "solution": True}
            code = f'from course_tests import verify\nverify("{name}", {name})'
            role = plain | {"grade_id": f"test_{name}", "grade": True, "points": points[name]}
            cells.append(nbformat.v4.new_code_cell(code, metadata={"nbgrader": role}))
    return source | {"cells": cells, "nbformat_minor": 5}


def nbgrader(key, unseen, submissions, folder):
    answers = [submission.answers for submission in submissions]
    return run_nbgrader(_nbgrader_source(key), _support(key, unseen), answers, folder)


def run_nbgrader(source, support, submissions, folder):
    """Time `autograde` and `generate_feedback`, each run once for the whole class."""
    command, here = (PYTHON, "-m", "nbgrader"), _setting(folder)
    files = support | {"hw.ipynb": json.dumps(source)}
    for name, text in files.items():
        _write(folder / "source/hw" / name, text)
    output(*command, "generate_assignment", "hw", **here)
    released = json.loads((folder / "release/hw/hw.ipynb").read_bytes())
    for n, submission in enumerate(submissions):
        for cell in released["cells"]:
            name = cell["metadata"].get("nbgrader", {}).get("grade_id")
            cell["source"] = submission.get(name, cell["source"])
        _write(folder / f"submitted/{n:05}/hw/hw.ipynb", json.dumps(released))
    steps = "autograde", "generate_feedback"
    cpu = sum(measure(*command, step, "hw", **here).cpu for step in steps)
    if len(list(folder.glob("feedback/*/hw/hw.html"))) != len(submissions):
        raise RuntimeError("nbgrader did not write a page for each student.")
    output(*command, "export", **here)
    return cpu, scores_in(folder / "grades.csv", "student_id")


def otter(key, unseen, submissions, folder):
    with ZipFile(folder / "autograder.zip", "w") as archive:
        for name, text in _support(key, unseen).items():
            archive.writestr(f"files/{name}", text)
        for entry in key.marked:
            archive.writestr(
                f"tests/{entry.name}.py", OTTER_TEST.format(name=entry.name, points=entry.points)
            )
    return run_otter([notebook(key, each, checks=False) for each in submissions], folder)


def otter_assign(source, support, folder):
    """Have otter make its autograder from an author's notebook, and return the zip."""
    for name, text in (support | {"hw.ipynb": json.dumps(source)}).items():
        _write(folder / "source" / name, text)
    words = "assign", "source/hw.ipynb", "dist", "--no-run-tests", "--no-pdfs"
    output(PYTHON, "-m", "otter", *words, **_setting(folder))
    return next(folder.glob("dist/autograder/*.zip"))


def run_otter(submissions, folder):
    """Time `grade_submission`, the route without Docker, looping in one process."""
    for n, submission in enumerate(submissions):
        _write(folder / f"{n:05}.ipynb", json.dumps(submission))
    cpu = measure(PYTHON, "-c", OTTER_BATCH, **_setting(folder)).cpu
    return cpu, json.loads((folder / "scores.json").read_bytes())


TOOLS = {"nbgrader": nbgrader, "otter-grader": otter}
