"""Make a set's keys from its solution and checks, and put its data beside the exercise."""

import math
import shutil

from msgspec.structs import replace
from nbformat import NotebookNode

from mlcourse.authoring import assets, exercises
from mlcourse.course import STOCK, Course, CourseError
from mlcourse.grading import layout, sources, submission
from mlcourse.grading.questions import keys, libraries
from mlcourse.grading.questions.keys import Key
from mlcourse.grading.questions.preparing import Keyed
from mlcourse.grading.questions.settings import Settings
from mlcourse.grading.sandbox.limits import MB, Limits, Usage
from mlcourse.grading.sandbox.runner import Runner
from mlcourse.grading.solution import Solution
from mlcourse.grading.submission import Cell

_ROOM = 10  # times what the solution needs


def _files(course: Course, cells: list[Cell], listed: list[str]) -> list[str]:
    """Return the data that goes with a set, having copied it from solutions/ to exercises/."""
    named = assets.named_by(exercises.published(cells), course, "solutions", "exercises")
    quoted = assets.quoted_in(exercises.published(cells))
    named += [file for file in quoted if assets.is_asset(course, course.data(file))]
    files = sorted({*named, *listed})
    for file in quoted - set(
        files
    ):  # naming it in passing may not mean that students should have it
        if assets.is_asset(course, course.data(file, "solutions")):
            raise CourseError(
                f"A prompt mentions {file}. To give it to students, add "
                f'settings = Settings(files=["{file}"]) to the checks. If not, drop the mention.'
            )
    for file in files:
        ours, theirs = course.data(file, "solutions"), course.data(file)
        if not (assets.is_asset(course, ours) or assets.is_asset(course, theirs)):
            raise CourseError(f"The set's file {file} is not in solutions/, or is not data.")
        if theirs.is_relative_to(course.root / "solutions"):
            raise CourseError(
                f"Learners will have no solutions/ to find {file} in: drop that part."
            )
        if ours != theirs and ours.exists():
            theirs.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ours, theirs)
    return files


def _with_room(settings: Settings, usage: Usage, keyed: list[Keyed]) -> Settings:
    """Raise the limits where they leave too little room, in steps too coarse for noise."""
    usual = Limits()
    slowest = max([usage.step_cpu, *(question.seconds for question in keyed)])
    steps = math.ceil(_ROOM * slowest / usual.step_cpu)
    shares = math.ceil(_ROOM * usage.memory / usual.memory)
    return replace(
        settings,
        seconds=max(settings.seconds, steps * usual.step_cpu if steps > 1 else 0),
        memory_mb=max(settings.memory_mb, shares * usual.memory // MB if shares > 1 else 0),
    )


def _remembering(course: Course, key: Key, cells: list[Cell]) -> Key:
    """Note the cells that this build changes, since learners may hand in the earlier exercise."""
    name = key.exercise
    try:
        earlier = keys.read(course.key(name))
        given = submission.read(course.exercise(name).read_bytes(), name)
    except (CourseError, FileNotFoundError):
        return key
    current = {layout.cell_digest(cell.source) for cell in cells}
    prompts = (cell for cell in given if not (cell.is_code or layout.labelled_as(cell)))
    text = {*earlier.former_text, *(layout.cell_digest(cell.source) for cell in prompts)}
    setup = {*earlier.former_setup, *map(layout.cell_digest, earlier.setup)}
    return replace(key, former_text=sorted(text - current), former_setup=sorted(setup - current))


def write_keys(course: Course, name: str, notebook: NotebookNode, runner: Runner) -> Key:
    """Run a solution, write the set's keys, and return the learners'."""
    cells = exercises.cells_of(notebook)
    setup = [cell.source for cell in cells if cell.is_code and "setup" in cell.tags]
    with Solution(runner, course, name, cells) as solution:
        declared = solution.contents()
        exercises.refuse_faulty_tags(cells, declared.names)
        files = _files(course, cells, declared.settings.files)
        paths = [str(course.data(file).resolve()) for file in files]
        in_order = (n for names in layout.stubs(cells, declared.names).values() for n in names)
        keyed = [solution.prepare(question, paths) for question in dict.fromkeys(in_order)]
    code = [cell.source for cell in cells if cell.is_code and cell.tags]
    for question in keyed:
        if objection := libraries.objection(question.private, code, setup):
            raise CourseError(
                f"The solution of {objection.question} breaks its own rule. {objection.summary}"
            )

    settings = _with_room(replace(declared.settings, files=files), solution.usage, keyed)
    has_private = any(
        repr(question.private) != repr(question.public) for question in keyed
    )  # NaN != NaN
    public = Key(name, setup, [q.public for q in keyed], settings, has_private, built_from="?")
    blank = exercises.exercise(notebook, public).cells
    public = replace(public, blank=[(cell.cell_type, cell.source) for cell in blank])
    if name not in STOCK:
        public = _remembering(course, public, cells)
    both = {course.key(name): public}
    if has_private:
        both[course.private_key(name)] = replace(public, questions=[q.private for q in keyed])
    else:
        course.private_key(name).unlink(missing_ok=True)
    for path, key in both.items():
        document = keys.document(key)
        document["built_from"] = sources.digest(course, notebook, document)
        path.parent.mkdir(exist_ok=True)
        path.write_text(keys.dumps(document), "utf-8", newline="\n")
    return keys.read(course.key(name))
