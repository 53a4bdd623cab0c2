"""Set out what Sphinx reads. Solutions, checks and keys are not copied, so cannot be published."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from joblib import cpu_count
from nbformat import NotebookNode, v4
from tqdm import tqdm

from mlcourse.authoring import notebooks
from mlcourse.authoring.site import frames, pictures
from mlcourse.authoring.site.templating import render
from mlcourse.course import Course, CourseError

_REFERENCE = ("docs/glossary.md", "docs/r-to-python.md")
_NOT_ASSETS = shutil.ignore_patterns(".*", "py", "keys", "__pycache__", "*.ipynb", "*.md", "*.rst")


def _exercise(path: Path) -> NotebookNode:
    notebook = notebooks.read(path)
    if "mlcourse" in notebook.metadata and not notebooks.is_as_built(notebook):
        raise CourseError(
            f"{path} has been worked in, and the site would show those answers: "
            "move it away and run mlcourse build."
        )
    for cell in notebook.cells:
        if cell.cell_type == "code" and re.match(r"(check|hint)\(", cell.source):
            cell.outputs = []
    return notebook


def _page(notebook: NotebookNode, path: Path, note: str, picture_folder: Path) -> str:
    """Write a notebook for Sphinx, with a note under its title. Return the title."""
    pictures.extract(notebook, picture_folder)
    title, cells = path.stem, notebook.cells
    for cell in cells:
        cell.metadata = {}
    for cell in (cell for cell in cells[:1] if cell.cell_type == "markdown"):
        if heading := re.match(r"\s*# (.+)", cell.source):
            title, cell.source = heading[1], cell.source[heading.end() :]
    cells.insert(0, v4.new_markdown_cell(f"# {title}\n\n{{.page-note}}\n{note}"))
    page = v4.new_notebook(cells=cells, metadata={"language_info": {"name": "python"}})
    page.metadata.language_info.pygments_lexer = "ipython3"
    path.write_text(nbformat.v4.writes(page), "utf-8")
    return title


def write(course: Path, source: Path, picture_folder: Path) -> None:
    """Fill `source` with a course's pages, and `picture_folder` with their pictures."""
    lessons = sorted(course.glob("notebooks/[!.]*.ipynb"))
    if not lessons:
        raise CourseError(f"{course / 'notebooks'} holds no lessons: run mlcourse build.")
    exercises = {
        path.stem: _exercise(path) for path in sorted(course.glob("exercises/[!.]*.ipynb"))
    }
    for folder in (
        "notebooks",
        "exercises",
    ):  # Sphinx publishes only the files that a page links to
        shutil.copytree(course / folder, source / folder, ignore=_NOT_ASSETS)

    def lesson_page(path: Path) -> str:
        note = render("lesson_note.html", name=path.stem)
        return _page(
            frames.with_frames(path), source / "notebooks" / path.name, note, picture_folder
        )

    # Threads are enough: each waits on a kernel of its own.
    with ThreadPoolExecutor(cpu_count()) as pool:
        pages = pool.map(lesson_page, lessons)
        titles = list(tqdm(pages, "Drawing frames", len(lessons), unit="lesson", disable=None))
    for name, notebook in exercises.items():
        note = "To answer these and check your work, open the course with `mlcourse lab`."
        _page(notebook, source / "exercises" / f"{name}.ipynb", note, picture_folder)

    (source / "docs").mkdir()
    reference = []
    for name in _REFERENCE:
        if root := next((r for r in (course, Course.packaged().root) if (r / name).exists()), None):
            shutil.copyfile(root / name, source / name)
            reference.append(name)
    contents = {
        "lessons": {path.stem: title for path, title in zip(lessons, titles, strict=True)},
        "exercises": list(exercises),
        "reference": reference,
    }
    for name in ("index.md", "exercises.md", "api.rst"):
        (source / name).write_text(render(name, **contents), "utf-8")
