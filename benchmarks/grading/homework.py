"""The homework of docs/authoring.md: beside the other graders, and on the marking screen."""

import io
import json
import shutil
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path
from statistics import mean, median

import matplotlib.pyplot as plt
import nbformat
import pandas as pd
from msgspec.structs import replace
from threadpoolctl import threadpool_limits

from benchmarks.grading import homework_elsewhere as elsewhere
from benchmarks.grading import others, ours
from benchmarks.grading.meter import measure
from benchmarks.timing import duration, under
from mlcourse.authoring import notebooks
from mlcourse.grading.lms.students import Label, Student
from mlcourse.grading.record import Entry, Record
from tests import spam_homework
from tests.browser import driver
from tests.grading.homework import rows, zipped
from tests.spam_homework import ANSWERS, CHECKS, NAME, SOLUTION

FACTOR = 10
LOGISTIC = """from sklearn.linear_model import LogisticRegression
model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y)"""
# The class takes turns at these, each with the automatic points that it deserves.
KINDS = [
    (ANSWERS, 10),
    (ANSWERS | {"model": LOGISTIC}, 10),
    (
        ANSWERS
        | {
            "model": "model = KNeighborsClassifier(7).fit(X, y)",
            "accuracy": "accuracy = model.score(X, y)",
        },
        3,
    ),
]
MOVE = """async (screen) => {
  const heading = () => screen.querySelector(".mlcourse-heading").textContent;
  const before = heading(), start = performance.now();
  screen.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}));
  while (heading() === before) await new Promise((resolve) => setTimeout(resolve, 0));
  await screen.querySelector("img")?.decode();
  return (performance.now() - start) / 1000;
}"""


def _own_work(course, answers):
    """Return the CPU seconds of a notebook's cells with its model's predictions, and of drawing."""
    cells = [c.source for c in elsewhere.submission(answers).cells if c.cell_type == "code"]
    held_out = pd.read_csv(course.data("held_out.csv", "solutions")).drop(columns="spam")
    runs = []
    with chdir(course.root / "exercises"), threadpool_limits(1):
        for _ in range(3):
            namespace, start = {}, time.process_time()
            exec("\n".join(cells), namespace)
            namespace["model"].predict(held_out)
            ran = time.process_time()
            plt.savefig(io.BytesIO(), bbox_inches="tight")
            plt.close("all")
            runs.append((ran - start, time.process_time() - ran))
    return min(runs)


def _grade(course, count, folder):
    """Grade notebooks that were saved with their outputs, and return the CPU seconds."""
    saved = []
    for answers, _ in KINDS:
        notebook = nbformat.reads(json.dumps(spam_homework.homework(course, **answers)), 4)
        notebooks.execute(notebook, course.exercise(NAME))
        saved.append(notebook)
    files = {
        f"student{n:05}_{10_000 + n}_{500_000 + n}_hw.ipynb": saved[n % 3] for n in range(count)
    }
    (folder / "class.zip").write_bytes(zipped(files))
    words = "grade", folder / "class.zip", "--out", folder / "graded"
    cpu = measure(sys.executable, "-m", "mlcourse", *words, folder=course.root).cpu
    _verify(
        "mlcourse", [float(row["note"].split()[0]) for row in rows(folder / "graded/grades.csv")]
    )
    return cpu


def _verify(tool, scores):
    if scores != [KINDS[n % 3][1] for n in range(len(scores))]:
        raise RuntimeError(f"{tool} gave {scores}.")


def _peer(tool, course, count):
    answers = [KINDS[n % 3][0] for n in range(count)]
    data = {n: course.data(n, "solutions").read_text() for n in ("emails.csv", "held_out.csv")}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if tool == "nbgrader":
            cpu, scores = others.run_nbgrader(elsewhere.for_nbgrader(), data, answers, folder)
        else:
            shutil.copy(
                others.otter_assign(elsewhere.for_otter(), data, folder), folder / "autograder.zip"
            )
            cpu, scores = others.run_otter(list(map(elsewhere.submission, answers)), folder)
    _verify(tool, scores)
    return cpu


def _marking(out, count):
    """Fill a folder with copies of its first student, and time moves through their answers."""
    with Record(out) as record, record.transaction():
        grade = next(iter(record.grades().values()))
        cells = record.cells(grade.id)
        for n in range(count - len(record.student_keys())):
            record.add([Entry(replace(grade, label=Label(Student(f"copy {n}"))), cells)], 1)
    (out.parent / "marker").mkdir()
    with (
        driver.chromium() as browser,
        driver.jupyterlab(browser, out.parent / "marker", ["mark", str(out)]) as lab,
    ):
        page = lab.run("mark.ipynb")
        screen = page.locator(".mlcourse-marking")
        for question, kind in [("plot", "figure"), ("verdict", "written answer")]:
            screen.locator("select").select_option(label=f"{NAME}: {question}")
            times = []
            for _ in range(40):
                screen.press("1")
                page.wait_for_timeout(200)
                times.append(screen.evaluate(MOVE))
            what = (
                f"Marking a class of {count:,}: to the next {kind}, at worst {duration(max(times))}"
            )
            yield under(what, median(times), 0.1)


def homework(quick):
    others.install()
    ours.compile_bytecode(sys.executable)
    size, subset = (30, 3) if quick else (300, 30)
    lines, otters = elsewhere.authors_lines(SOLUTION, CHECKS), elsewhere.otters_lines()
    yield "Author's lines, against otter's", f"{lines} against {otters}", "no more", lines <= otters
    with tempfile.TemporaryDirectory() as name:
        course = spam_homework.write_course(Path(name, "course"))
        own, drawing = map(mean, zip(*(_own_work(course, a) for a, _ in KINDS), strict=True))
        overhead = _grade(course, size, Path(name)) / size - own
        yield (
            f"mlcourse, {size} with start-up",
            f"{duration(own)} own work + {duration(overhead)}",
            "",
            None,
        )
        for tool in others.VERSIONS:  # they draw each figure again, which counts as its own work
            theirs = (
                (_peer(tool, course, subset + 1) - _peer(tool, course, 1)) / subset - own - drawing
            )
            measured = f"{duration(theirs)}: {theirs / overhead:.1f}×"
            yield (
                f"{tool}'s overhead, on {subset}",
                measured,
                f"≥ {FACTOR}×",
                theirs >= FACTOR * overhead,
            )
        yield from _marking(Path(name, "graded"), 1000)
