"""Where the course is."""

from pathlib import Path

OWN_COPY = "my-course"  # where `mlcourse lab` sets the course out for a learner


class CourseError(Exception):
    """Something the user can mend. The command prints its message, with no traceback."""


def is_course(folder: Path) -> bool:
    """Say whether a folder is the root of a course."""
    return (folder / "exercises" / "keys").is_dir()


def packaged_course() -> Path:
    """Return the course that came with the library: inside a wheel, or the checkout around it."""
    package = Path(__file__).resolve().parent
    return package / "_course" if (package / "_course").is_dir() else package.parent


def find_course(start: Path | None = None) -> Path:
    """Return the nearest folder upwards that has ``exercises/keys/``, else the packaged course."""
    start = (start or Path.cwd()).resolve()
    for folder in (start, *start.parents, packaged_course()):
        if is_course(folder):
            return folder
    raise CourseError(f"No course found: no folder from {start} upwards has exercises/keys/.")
