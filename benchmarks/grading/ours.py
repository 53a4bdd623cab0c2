"""Grade a class with `mlcourse grade`, as an instructor does."""

import csv
import json
import sys
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.grading.meter import measure, output
from benchmarks.grading.submissions import SEED, notebook
from tests.course import ROOT


def compile_bytecode(python):
    """Compile an environment and mlcourse: imports save nothing under PYTHONDONTWRITEBYTECODE."""
    script = """import compileall, sys, sysconfig
for folder in sys.argv[1], sysconfig.get_path("purelib"):
    compileall.compile_dir(folder, quiet=2)"""
    output(python, "-c", script, ROOT / "mlcourse")


def verify(tool, scores, submissions):
    """Fail unless a tool gave each submission the score that it was written to get."""
    deserved = [submission.score for submission in submissions]
    for number, (score, due) in enumerate(zip(scores, deserved, strict=True)):
        if score != due:
            raise RuntimeError(f"{tool} gave submission {number} {score} points, not {due}.")


def scores_in(path, student):
    """Read the scores from a CSV file, in order of the column `student`."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: row[student])
    return [float(row["score"] or "nan") for row in rows]


def _download(path, key, submissions, first=0):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for n, submission in enumerate(submissions, first):
            file = f"student{n:05}_{10_000 + n}_{500_000 + n}_{key.exercise}.ipynb"
            archive.writestr(file, json.dumps(notebook(key, submission), indent=1))
    return path


def grade(key, submissions, late=0):
    """Return what it takes to grade a Canvas zip, confined, and write everything in --out.

    With `late`, that many come in a second zip, and only the run that adds them is measured.
    """
    with tempfile.TemporaryDirectory() as name:
        out, on_time = Path(name, "graded"), len(submissions) - late
        downloads = [_download(Path(name, "submissions.zip"), key, submissions[:on_time])]
        if late:
            downloads.append(_download(Path(name, "late.zip"), key, submissions[on_time:], on_time))
        for download in downloads:
            words = "grade", download, "--out", out, "--seed", str(SEED)
            usage = measure(sys.executable, "-m", "mlcourse", *words, folder=ROOT)
        verify("mlcourse", scores_in(out / "grades.csv", "file"), submissions)
        if len(list(out.glob("feedback/*.html"))) != len(submissions):
            raise RuntimeError("mlcourse did not write a page for each student.")
    return usage
