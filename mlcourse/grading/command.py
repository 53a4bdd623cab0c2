"""`mlcourse grade`, from its options to its files."""

import os
import secrets
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mlcourse.course import OWN_COPY, CourseError, find_course, is_course, packaged_course
from mlcourse.grading import confine, intake, terminal
from mlcourse.grading.gradebook import fill
from mlcourse.grading.gradebook_reading import read
from mlcourse.grading.results import Grade, Student
from mlcourse.grading.runner import Runner


def _own_exercises() -> Path:
    here = find_course()
    for root in (Path(OWN_COPY).resolve(), here / OWN_COPY, here):
        if is_course(root) and (root != packaged_course() or Path.cwd().is_relative_to(root)):
            return root / "exercises"
    raise CourseError("You have no exercises here: run `mlcourse lab`, or name the files to grade.")


def _is_own(path: Path) -> bool:
    """Say whether a path is the learner's exercises folder, or a notebook directly in it."""
    try:
        folder = path.resolve().parent if path.suffix == ".ipynb" else path.resolve()
        return folder == _own_exercises()
    except CourseError:
        return False


def _seed(given: int | None, out: Path | None) -> int:
    """Return the class's seed, and save it, so that a regrade gives the same grades."""
    saved = out / "seed.txt" if out else None
    if given is None and saved and saved.exists():
        try:
            given = int(saved.read_text("utf-8-sig"))
        except ValueError:
            raise CourseError(f"{saved} does not hold a whole number: pass --seed.") from None
    seed = secrets.randbits(48) if given is None else given
    if seed < 0:
        raise CourseError("The seed must be 0 or more.")
    if saved:
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_text(f"{seed}\n", "utf-8")
    return seed


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def grade(
    paths: Sequence[Path] = (),
    *,
    out: Path | None = None,
    course: Path | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    gradebook: Path | None = None,
    column: str | None = None,
    gradescope: Path | None = None,
    unconfined: bool = False,
) -> list[Grade]:
    """Do what `mlcourse grade` does, with the same options, and return a row for each file."""
    if course and not is_course(course):
        raise CourseError(f"{course} is not a course: it has no exercises/keys/.")
    if jobs is not None and jobs < 1:
        raise CourseError("--jobs must be 1 or more.")
    if (gradebook and not out) or (column and not gradebook):
        raise CourseError("--gradebook needs --out, and --column needs --gradebook.")
    course, paths = (course or find_course()).resolve(), paths or [_own_exercises()]
    among_them = out and any(out.resolve().is_relative_to(path.resolve()) for path in paths)
    if out and among_them and not intake.is_output(out) and any(out.glob("*")):
        raise CourseError(f"{out} holds submissions: give --out a folder of its own.")
    own = all(map(_is_own, paths))
    if (obstacle := confine.obstacle()) and not (unconfined or own):
        raise CourseError(
            f"Submissions cannot be confined here, because {obstacle}. They could read the "
            "solutions, change your files and use the network. To allow that, add --unconfined."
        )
    book = read(gradebook, column) if gradebook else None
    ours = [path for path in (out, gradebook, gradescope) if path]
    hidden = (
        None if unconfined or obstacle else [course, *paths, *ours, Path(tempfile.gettempdir())]
    )

    with intake.handins(paths, ignore=ours) as handins, Runner(hidden) as runner:
        # Imported late, so that they load while the runner's own process loads its libraries.
        from mlcourse.grading import batch, exports, pages
        from mlcourse.grading.marking import Marker

        if gradescope:
            handins = [replace(handin, student=Student("student")) for handin in handins]
        marker = Marker(course, runner, seed := _seed(seed, out))
        terminal.say(f"Grading against {course}, with seed {seed}.", "")

        def on_student(work: batch.Work) -> None:
            if out:
                pages.write_feedback(work, out)
            if gradescope:
                exports.write_gradescope(work, gradescope)
            if len(handins) == 1:
                terminal.say(*map(repr, work[0][1]), "")

        grades = batch.grade_all(marker, handins, jobs or _cores(), on_student)
        interrupted = runner.cancelled.is_set()

    table = terminal.progress if own or len(handins) == 1 else terminal.class_summary
    terminal.say(*table(grades), *terminal.not_graded(grades))
    if any(grade.note == "practice" for grade in grades):
        terminal.say("Practice scores come from the inputs that check uses: solutions/ is absent.")
    if out:
        exports.write_tables(grades, out)
        pages.write_class(grades, out)
        terminal.say("", f"Wrote grades.csv, questions.csv, class.html and feedback/ in {out}.")
        if book:
            filled = exports.make_way(out / f"{book.path.stem}-filled.csv")
            terminal.say("", *fill(book, grades, filled), f"Wrote {filled}.")
    if interrupted:
        raise KeyboardInterrupt
    return grades
