"""The files that students may have: those of released lessons and sets, and nothing else."""

from collections.abc import Iterator
from pathlib import Path

from mlcourse.authoring import assets, build, exercises, notebooks
from mlcourse.course import Course, CourseError, Release
from mlcourse.grading.questions import keys
from mlcourse.workspace import as_new

Files = dict[str, bytes]  # by their paths in the course


def _name(course: Course, path: Path) -> str:
    return path.relative_to(course.root).as_posix()


def _notebook(course: Course, path: Path) -> Files:
    if not notebooks.is_as_built(notebooks.read(path)):
        raise CourseError(
            f"{_name(course, path)} has been worked in, or was never built. Move any answers "
            "out of the course, and run `mlcourse build`."
        )
    return {_name(course, path): as_new(path)}


def _read(course: Course, paths: list[Path]) -> Files:
    return {_name(course, path): path.read_bytes() for path in paths if path.exists()}


def lesson_assets(course: Course, name: str) -> list[Path]:
    """Return the files that a lesson names, but for any among the solutions."""
    cells = exercises.cells_of(notebooks.read(course.lesson(name)))
    paths = (course.data(file, "notebooks") for file in assets.named_by(cells, course, "notebooks"))
    return [path for path in paths if not path.is_relative_to(course.root / "solutions")]


def set_assets(course: Course, name: str, folder: str = "exercises") -> list[Path]:
    """Return a set's data. A key of the first release lists none, so its exercise is read too."""
    cells = exercises.cells_of(notebooks.read(course.exercise(name)))
    listed = keys.read(course.key(name)).settings.files if name in course.sets else []
    files = sorted({*listed, *assets.named_by(cells, course, "exercises")})
    solutions = course.root / "solutions"
    return [course.data(f, folder) for f in files if not course.data(f).is_relative_to(solutions)]


def files(course: Course, release: Release) -> Files:
    """Return what is released. It must be what the sources generate now, with nobody's answers."""
    found: Files = {}
    for name in release.lessons:
        found |= _notebook(course, course.lesson(name)) | _read(course, lesson_assets(course, name))
    for name in release.sets:
        found |= _notebook(course, course.exercise(name))
        found |= _read(course, [course.key(name), *set_assets(course, name)])
    for name in release.solutions:
        found |= _notebook(course, course.solution(name))
        found |= _read(course, set_assets(course, name, "solutions"))
    found |= _read(course, [course.root / name for name in release.files])

    sources = [*map(course.lesson, release.lessons), *map(course.solution, release.sets)]
    if (course.root / "solutions/py").is_dir():
        for problem in (problem for path in sources for problem in build.problems(course, path)):
            raise CourseError(f"{problem}: run `mlcourse build`.")
    return found


def _listed(names: list[str]) -> str:
    return ", ".join(names) if names else "none"


def summary(course: Course, release: Release) -> Iterator[str]:
    """Say what is released, and what is held back."""
    by = (
        course.release_list.name
        if course.release_list.exists()
        else f"default, with no {course.release_list.name}"
    )
    yield (
        f"Released by {by}: {len(release.lessons)} lessons, {len(release.sets)} sets and "
        f"{len(release.solutions)} worked solutions."
    )
    lessons = [name for name in course.names_in("notebooks") if name not in release.lessons]
    sets = [name for name in course.names_in("exercises") if name not in release.sets]
    yield f"Held back: lessons {_listed(lessons)}; sets {_listed(sets)}; all other solutions."
