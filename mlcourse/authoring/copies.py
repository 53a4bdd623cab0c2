"""Set the course out in another folder, for an instructor or a class."""

import json
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from mlcourse.course import OWN_COPY, Course, CourseError, is_course
from mlcourse.workspace import files_in, unpaired, write

_PYPROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "mlcourse"
version = "{version}"
requires-python = "{python}"
dependencies = {dependencies}

[project.scripts]
mlcourse = "mlcourse.cli:main"
"""

_README = """\
# A course on classification

Open `notebooks/00_start_here.ipynb`. On Binder or JupyterHub it is ready to run. On your own
machine, with Python 3.11 to 3.13:

```sh
python3 -m venv .venv && .venv/bin/pip install -c constraints.txt -e . && .venv/bin/mlcourse lab
```
"""


def _refuse_unfit_to_publish(course: Course) -> None:
    """Students must get what the solutions generate now, and nobody's answers."""
    from mlcourse.authoring import build, notebooks

    problems = build.stale(course) if (course.root / "solutions/py").is_dir() else []
    for name, path in files_in(course.root, "notebooks", "exercises"):
        if path.suffix == ".ipynb" and not notebooks.is_as_built(notebooks.read(path)):
            problems.insert(0, f"{name} has been worked in, or was never built")
    if problems:
        raise CourseError(
            f"{problems[0]}. Move any answers out of the course, and run `mlcourse build`."
        )


def _student_edition(course: Course) -> Iterator[tuple[str, bytes]]:
    _refuse_unfit_to_publish(course)
    yield from unpaired(course.root, "notebooks", "exercises")
    library = Path(__file__).resolve().parents[2]
    yield from ((name, path.read_bytes()) for name, path in files_in(library, "mlcourse"))
    for name in ("LICENSE", "constraints.txt", "environment.yml"):
        yield name, (Course.packaged().root / name).read_bytes()
    about = metadata.metadata("mlcourse")
    needs = [need for need in metadata.requires("mlcourse") or [] if "extra ==" not in need]
    pyproject = _PYPROJECT.format(
        version=about["Version"],
        python=about["Requires-Python"],
        dependencies=json.dumps(needs, indent=4),
    )
    yield "pyproject.toml", pyproject.encode()
    yield "README.md", _README.encode()
    yield ".gitignore", f"__pycache__/\n.ipynb_checkpoints/\n/.venv/\n/{OWN_COPY}/\n".encode()


def init(course: Course, target: Path, student: bool = False) -> tuple[list[str], list[str]]:
    """Copy a course, overwriting nothing. Return the files written, and those that differ."""
    course.refuse_nesting(target)
    if student and (target / "solutions").exists():
        raise CourseError(f"{target} holds solutions/, which students would see: use a new folder.")
    if not student and is_course(target) and not (target / "solutions").exists():
        raise CourseError(f"{target} is a student edition: add --student, or use a new folder.")
    everything = files_in(course.root, "notebooks", "exercises", "solutions")
    files = _student_edition(course) if student else ((n, p.read_bytes()) for n, p in everything)
    written, left = [], []
    for name, content in list(files):
        path = target / name
        if not (path.exists() or path.is_symlink()):
            write(path, content)
            written.append(name)
        elif not path.is_file() or path.read_bytes() != content:
            left.append(name)
    return written, left
