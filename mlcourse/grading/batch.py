"""Grade every student's files, on all cores."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import groupby

from tqdm import tqdm

from mlcourse.course import CourseError
from mlcourse.grading import submission
from mlcourse.grading.keys import Key
from mlcourse.grading.marking import Marker
from mlcourse.grading.results import Grade, Handin, Mark
from mlcourse.grading.verdicts import Verdict

#: A row with the feedback on its questions, and all of one student's rows.
Marked = tuple[Grade, list[Verdict]]
Work = list[Marked]
Attempts = list[tuple[Handin, list[str]]]


def _mark(marker: Marker, key: Key, handin: Handin, cells: list[str]) -> Marked:
    try:
        verdicts = marker.mark(key, cells)
        status, note = "graded", "" if marker.has_solution(key) else "practice"
    except (CourseError, OSError) as error:
        verdicts, status, note = [], "error", str(error)
    marks = tuple(
        Mark(e.name, e.points * (v.status == "right"), e.points, v.status, v.mistake)
        for e, v in zip(key.marked, verdicts, strict=False)
    )
    return Grade(
        handin.student, handin.file, status, key.exercise, key.points, marks, note
    ), verdicts


def _counting(attempts: Attempts) -> Handin | None:
    """Return the latest of a student's files for one set, or None if nothing tells which it is."""
    if all(handin.attempt is not None for handin, _ in attempts):
        last = max(handin.attempt or 0 for handin, _ in attempts)
        attempts = [attempt for attempt in attempts if attempt[0].attempt == last]
    first = attempts[0][0]
    # Equal files in several folders, or many in one, may be classmates' in a section's folder.
    folders = {handin.file.rpartition("/")[0] for handin, _ in attempts}
    one_person = first.student.id or (len(attempts) <= 2 and len(folders) == 1)
    same_code = len({tuple(filter(None, cells)) for _, cells in attempts}) == 1
    return first if one_person and same_code else None


def _grade_set(marker: Marker, key: Key, attempts: Attempts) -> Work:
    work = [_mark(marker, key, *attempt) for attempt in attempts]
    tried = [a for a, (grade, _) in zip(attempts, work, strict=True) if not grade.is_untouched]
    counting = _counting(tried or attempts)  # an untouched exercise never replaces an attempt
    if counting:
        status, note = "superseded", f"{counting.file} counts instead."
    else:
        status, note = (
            "error",
            f"One of {len(attempts)} files for this set, and none is known to be last.",
        )
        if not (student := attempts[0][0].student).id:
            note += f" If {student.name} holds several students' work, grade that folder by itself."
    return [
        (grade, verdicts)
        if handin is counting
        else (replace(grade, status=status, marks=(), note=note), [])
        for (handin, _), (grade, verdicts) in zip(attempts, work, strict=True)
    ]


def grade_student(marker: Marker, handins: Sequence[Handin]) -> Work:
    """Return a row for each of one student's files, whatever is wrong with it."""
    work: Work = []
    sets: dict[str, Attempts] = defaultdict(list)
    for handin in handins:
        try:
            marker.runner.refuse_if_cancelled()
            cells = submission.code_cells(handin.read(), handin.file)
            sets[marker.identify(cells).exercise].append((handin, cells))
        except CourseError as error:
            work.append((Grade(handin.student, handin.file, "error", note=str(error)), []))
    for key in marker.keys:
        if key.exercise in sets:
            work += _grade_set(marker, key, sets[key.exercise])
    return work


def grade_all(
    marker: Marker, handins: Sequence[Handin], jobs: int, on_student: Callable[[Work], None]
) -> list[Grade]:
    """Grade files that are sorted by student. Feedback goes to `on_student`, and is not kept.

    Ctrl-C cancels the runner, which turns the unfinished files into errors.
    """

    def task(files: list[Handin]) -> list[Grade]:
        work = grade_student(marker, files)
        on_student(work)
        return [grade for grade, _ in work]

    students = [list(files) for _, files in groupby(handins, lambda handin: handin.student)]
    with ThreadPoolExecutor(jobs) as pool:  # each thread only talks to its student's process
        futures = [pool.submit(task, files) for files in students]
        try:
            for future in tqdm(futures, "Grading", unit="student", leave=False, disable=None):
                future.result()
        except KeyboardInterrupt:
            marker.runner.cancelled.set()
    return [grade for future in futures for grade in future.result()]
