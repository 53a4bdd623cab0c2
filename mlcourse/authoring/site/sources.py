"""Set out what Sphinx reads. Only what is released is copied, so nothing else can be published."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from joblib import cpu_count
from nbformat import NotebookNode, v4
from tqdm import tqdm

from mlcourse.authoring import notebooks
from mlcourse.authoring.release import lesson_assets, set_assets
from mlcourse.authoring.site import frames, pictures
from mlcourse.authoring.site.templating import render
from mlcourse.course import Course, CourseError, Release

_REFERENCE = ("docs/glossary.md", "docs/r-to-python.md")
_PAGE_SUFFIXES = (".md", ".rst", ".ipynb")  # which Sphinx would make pages of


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


def write(course: Course, release: Release, source: Path, picture_folder: Path) -> None:
    """Fill `source` with a course's pages, and `picture_folder` with their pictures."""
    lessons = [course.lesson(name) for name in release.lessons]
    if not lessons:
        raise CourseError(
            f"{course.root} holds no lessons that are released: run mlcourse build, and list them "
            f"in {course.release_list.name}."
        )
    exercises = {name: _exercise(course.exercise(name)) for name in release.sets}
    for folder in ("notebooks", "exercises", "solutions"):
        (source / folder).mkdir(parents=True)
    named = [path for name in release.lessons for path in lesson_assets(course, name)]
    named += [path for name in release.sets for path in set_assets(course, name)]
    for path in named:  # of these, Sphinx publishes only the ones that a page links to
        if path.suffix not in _PAGE_SUFFIXES:
            copy = source / path.relative_to(course.root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)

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
    for name in release.solutions:
        note = "This is a worked solution. Try the exercises first."
        page = source / "solutions" / f"{name}.ipynb"
        _page(notebooks.read(course.solution(name)), page, note, picture_folder)

    (source / "docs").mkdir(exist_ok=True)
    reference = []
    for name in _REFERENCE:
        if root := next(
            (r for r in (course.root, Course.packaged().root) if (r / name).exists()), None
        ):
            shutil.copyfile(root / name, source / name)
            reference.append(name)
    contents = {
        "lessons": {path.stem: title for path, title in zip(lessons, titles, strict=True)},
        "exercises": list(exercises),
        "solutions": release.solutions,
        "reference": reference,
    }
    for name in ("index.md", "exercises.md", "api.rst"):
        (source / name).write_text(render(name, **contents), "utf-8")
