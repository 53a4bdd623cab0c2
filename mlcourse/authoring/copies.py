"""Set the course out in another folder, for a learner, an instructor or a class."""

import hashlib
import json
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from mlcourse.course import OWN_COPY, CourseError, find_course, is_course, packaged_course

_RECORD = ".set-out.json"  # what `lab` last wrote to each file; it also marks a learner's copy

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


def _files(root: Path, *folders: str) -> Iterator[tuple[str, Path]]:
    for folder in folders:
        for path in sorted((root / folder).rglob("*")):
            parts = path.relative_to(root).parts
            hidden = any(part.startswith((".", "__pycache__", "_course")) for part in parts)
            if path.is_file() and not hidden:
                yield "/".join(parts), path


def _unpaired(course: Path, *folders: str) -> Iterator[tuple[str, bytes]]:
    """A learner's notebooks have no scripts: a newer script would silently replace their edits."""
    for name, path in _files(course, *folders):
        if path.suffix == ".ipynb":
            try:
                notebook = json.loads(path.read_bytes())
                notebook["metadata"].pop("jupytext", None)
            except (ValueError, LookupError, TypeError):
                raise CourseError(f"{path} cannot be read as a notebook.") from None
            yield name, (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
        elif path.parent.name != "py":
            yield name, path.read_bytes()


def _refuse_unfit_to_publish(course: Path) -> None:
    """Students must get what the solutions generate now, and nobody's answers."""
    from mlcourse.authoring import build, notebooks

    problems = build.stale(course) if (course / "solutions/py").is_dir() else []
    for name, path in _files(course, "notebooks", "exercises"):
        if path.suffix == ".ipynb" and not notebooks.is_as_built(notebooks.read(path)):
            problems.insert(0, f"{name} has been worked in, or was never built")
    if problems:
        raise CourseError(
            f"{problems[0]}. Move any answers out of the course, and run `mlcourse build`."
        )


def _student_edition(course: Path) -> Iterator[tuple[str, bytes]]:
    _refuse_unfit_to_publish(course)
    yield from _unpaired(course, "notebooks", "exercises")
    library = Path(__file__).resolve().parents[2]
    yield from ((name, path.read_bytes()) for name, path in _files(library, "mlcourse"))
    for name in ("LICENSE", "constraints.txt", "environment.yml"):
        yield name, (packaged_course() / name).read_bytes()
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


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _refuse_nesting(course: Path, target: Path) -> None:
    for folder in ("notebooks", "exercises", "solutions"):
        if target.resolve().is_relative_to(course / folder):
            raise CourseError(f"{target} is inside the course's {folder}/: choose another folder.")


def init(course: Path, target: Path, student: bool = False) -> tuple[list[str], list[str]]:
    """Copy a course, overwriting nothing. Return the files written, and those that differ."""
    _refuse_nesting(course, target)
    if student and (target / "solutions").exists():
        raise CourseError(f"{target} holds solutions/, which students would see: use a new folder.")
    if not student and is_course(target) and not (target / "solutions").exists():
        raise CourseError(f"{target} is a student edition: add --student, or use a new folder.")
    everything = _files(course, "notebooks", "exercises", "solutions")
    files = _student_edition(course) if student else ((n, p.read_bytes()) for n, p in everything)
    written, left = [], []
    for name, content in list(files):
        path = target / name
        if not (path.exists() or path.is_symlink()):
            _write(path, content)
            written.append(name)
        elif not path.is_file() or path.read_bytes() != content:
            left.append(name)
    return written, left


def _is_own_copy(folder: Path) -> bool:
    return (folder / _RECORD).exists()


def own_copy(target: Path | None = None) -> tuple[Path, list[str]]:
    """Set out or refresh a learner's copy. Return it, and the updates withheld from changed files.

    A course that is not a learner's copy, such as a checkout, is returned untouched.
    """
    course = find_course()
    if target is None:
        target = course if _is_own_copy(course) else Path(OWN_COPY)
    if is_course(target) and not _is_own_copy(target) and target.resolve().name != OWN_COPY:
        return target, []
    while _is_own_copy(course):
        course = find_course(course.parent)
    try:
        record = dict(json.loads((target / _RECORD).read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        record = {}  # every file that differs from the course's then counts as the learner's work
    # Away from any course, a copy of an instructor's edition must not turn into the stock one.
    if not Path.cwd().is_relative_to(course) and is_course(Path(record.get("from") or course)):
        course = Path(record.get("from") or course)
    record["from"] = "" if course == packaged_course() else str(course)
    _refuse_nesting(course, target)

    withheld = []
    try:
        for name, content in _unpaired(course, "notebooks", "exercises", "solutions"):
            path, new = target / name, hashlib.sha256(content).hexdigest()
            now = hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else None
            if now in (None, new, record.get(name)) or name.startswith("exercises/keys/"):
                if now != new:
                    _write(path, content)
                record[name] = new
            elif new != record.get(name):
                withheld.append(name)
    finally:
        _write(target / _RECORD, json.dumps(record, indent=1).encode())
    return target, withheld
