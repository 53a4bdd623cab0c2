"""Find hand-ins without a course: every notebook or script is taken to answer one set."""

from contextlib import contextmanager

from mlcourse.course import CourseError
from mlcourse.grading.lms import files, owners


def set_of(file, _read):
    return "other" if "other" in file else "set" * any(s in file.lower() for s in (".ipynb", ".py"))


@contextmanager
def handins(paths, ignore=(), lms=None, known=()):
    evidence = owners.Evidence(set_of, ["07_distance"], lambda who: who.name in known, lms)
    with files.downloads(paths, lambda path: path in ignore) as downloads:
        yield owners.handins(downloads, evidence)


def contents(*paths, **options):
    """List each student's name with what reading their file gives, or the cause."""
    rows = []
    with handins(paths, **options) as found:
        for handin in found:
            try:
                rows.append((handin.label.student.name, handin.read().decode()))
            except CourseError as error:
                rows.append((handin.label.student.name, str(error)))
    return rows
