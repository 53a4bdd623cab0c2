"""Copy a whole course for an instructor."""

from pathlib import Path

from mlcourse.course import Course, CourseError, is_course
from mlcourse.workspace import files_in, write


def init(course: Course, target: Path) -> tuple[list[str], list[str]]:
    """Copy a course, overwriting nothing. Return the files written, and those that differ."""
    course.refuse_nesting(target)
    is_edition = is_course(target) and not (target / "solutions").exists()
    if is_edition or Course(target).edition_record.exists():
        raise CourseError(f"{target} is a student edition: add --student, or use a new folder.")
    files = dict(files_in(course.root, "notebooks", "exercises", "solutions"))
    if course.release_list.exists():
        files[course.release_list.name] = course.release_list
    written, left = [], []
    for name, source in files.items():
        path, content = target / name, source.read_bytes()
        if not (path.exists() or path.is_symlink()):
            write(path, content)
            written.append(name)
        elif not path.is_file() or path.read_bytes() != content:
            left.append(name)
    return written, left
