"""progress and afresh, which a learner calls in any notebook."""

import subprocess
import sys

from mlcourse import workspace
from mlcourse.carry_over import Cell, dumps
from mlcourse.course import Course, CourseError, pick
from mlcourse.grading.questions import keys


def progress() -> None:
    """Grade your saved exercises on inputs that you have not seen, and show the points."""
    command = [sys.executable, "-X", "utf8", "-m", "mlcourse", "grade"]
    graded = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    print(graded.stdout if graded.returncode == 0 else graded.stderr, end="")


def afresh(exercise: str | int) -> None:
    """Start an exercise again. Your notebook, as last saved, is kept in the folder ``earlier``.

    Parameters
    ----------
    exercise : str or int
        The start of the set's name, such as ``"03"``.
    """
    course = Course.find()
    name = pick(f"{exercise:02}" if isinstance(exercise, int) else exercise, course.sets, "set")
    blank, path = keys.read(course.key(name)).blank, course.exercise(name)
    if not blank:
        raise CourseError(f"The key of {name} holds no blank exercise: download it again.")
    if path.exists():
        kept = workspace.keep_earlier(course.root, path).relative_to(course.root)
        print(f"Your work is kept in {kept.as_posix()}.")
    cells: list[Cell] = [
        {"cell_type": kind, "id": f"cell-{position}", "metadata": {}, "source": source}
        | ({"execution_count": None, "outputs": []} if kind == "code" else {})
        for position, (kind, source) in enumerate(blank)
    ]
    metadata = {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    workspace.write(path, dumps(notebook))
    print(f"{path.name} is blank. If it is open, choose File ▸ Reload Notebook from Disk.")
