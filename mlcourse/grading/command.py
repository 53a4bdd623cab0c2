"""`mlcourse grade`, from its options to its files."""

import secrets
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from mlcourse.course import Course, CourseError, is_course, pick
from mlcourse.grading import batch, first_release, roster
from mlcourse.grading.batch import Batch
from mlcourse.grading.lms import files, owners
from mlcourse.grading.lms.files import Download
from mlcourse.grading.lms.owners import Evidence, Handin
from mlcourse.grading.lms.students import Label, Student
from mlcourse.grading.marks import Marks
from mlcourse.grading.options import Options, is_output, is_own, own_exercises
from mlcourse.grading.record import Entry, Record
from mlcourse.grading.reports import drawing, gradebooks, gradescope, terminal
from mlcourse.grading.reports.gradebooks import Export
from mlcourse.grading.results import Standing
from mlcourse.grading.roster import Person
from mlcourse.grading.sandbox import confine
from mlcourse.grading.sandbox.runner import Runner
from mlcourse.grading.schemes import Schemes

_STEADY_SEED = 0  # without a folder to keep a seed in, every run must still give the same grades


def grade(options: Options) -> None:
    """Grade what was named, add it to the record, and draw the reports."""
    course = _course(options)
    export = _export(options, course)
    paths = list(options.paths) or _default_paths(options)
    own = bool(paths) and all(map(is_own, paths))
    hidden = _hidden(options, course, paths, own)

    def ignore(path: Path) -> bool:
        return path in options.own_files or is_output(path)

    with ExitStack() as stack:
        downloads = stack.enter_context(files.downloads(paths, ignore)) if paths else []
        runner = stack.enter_context(Runner(hidden))
        record = stack.enter_context(_open_record(options.out))
        seed = _seed(record, options)
        grading = Batch(
            runner, stack.enter_context(closing(Schemes(course, runner, seed))), candid=own
        )
        run = _Run(options, record, grading, export, own)
        run.find_work(downloads)
        terminal.say(f"Grading against {course.root}, with seed {seed}.", "")
        record.note("folder", "seed", seed)
        record.note("folder", "course", str(course.root))
        if paths:
            record.note("folder", "is_own", own)
        roster.remove(record, options.remove)
        try:
            run.grade()
        except KeyboardInterrupt:
            run.note_unfinished()
            raise
        finally:
            run.report()


def _course(options: Options) -> Course:
    """Return the course that was named, else the one that --out was graded by, else the nearest."""
    if options.course:
        return Course.at(options.course)
    if options.out and is_output(options.out):
        with _open_record(options.out) as record:
            root = record.fact("folder", "course", str)
        if root and is_course(Path(root)):
            return Course(Path(root))
    return Course.find()


def _export(options: Options, course: Course) -> Export | None:
    """Read the gradebook first, so that a fault in it costs no wait."""
    if not options.gradebook:
        return None
    export = Export.read(options.gradebook, options.column, options.replace_grades)
    export.open()
    if not options.exercise:
        return export
    return msgspec.structs.replace(export, exercise=pick(options.exercise, course.sets, "set"))


def _default_paths(options: Options) -> list[Path]:
    """With no files named, bring a class's folder up to date, or else grade one's own exercises."""
    if options.out and is_output(options.out):
        with _open_record(options.out) as record:
            if options.remove or not record.fact("folder", "is_own", bool):
                return []
    if not (exercises := own_exercises()):
        raise CourseError(
            "You have no exercises here: run `mlcourse lab`, or name the files to grade."
        )
    return [exercises]


def _hidden(options: Options, course: Course, paths: list[Path], own: bool) -> list[Path] | None:
    """Return what submissions must not read, or None if they are to run unconfined."""
    obstacle = confine.obstacle()
    if options.unconfined or (obstacle and own):
        return None
    if obstacle and paths:
        raise CourseError(
            f"Submissions cannot be confined here, because {obstacle}. They could read the "
            "solutions, change your files and use the network. To allow that, add --unconfined."
        )
    return [course.root, *paths, *options.own_files, Path(tempfile.gettempdir())]


def _open_record(folder: Path | None) -> Record:
    if not folder:
        return Record(None)
    folder.mkdir(parents=True, exist_ok=True)
    record = Record(folder)
    if record.fact("folder", "seed", int) is None and (folder / "seed.txt").exists():
        terminal.say(*first_release.migrate(record, folder))
    return record


def _seed(record: Record, options: Options) -> int:
    """Return the seed of the unseen inputs. All the grades in a folder share one."""
    saved = record.fact("folder", "seed", int)
    if saved is not None and options.seed not in (None, saved):
        raise CourseError(
            f"{options.out} was graded with seed {saved}: drop --seed, or use a new folder."
        )
    if saved is not None:
        return saved
    if options.seed is not None:
        return options.seed
    return secrets.randbits(48) if options.out else _STEADY_SEED


class _Run:
    """One run's additions to the record."""

    def __init__(
        self, options: Options, record: Record, grading: Batch, export: Export | None, own: bool
    ) -> None:
        self._options, self._record, self._batch = options, record, grading
        self._export, self._own = export, own
        self._handins: list[Handin] = []
        self._digests: set[str] = set()  # of the files that this run has graded
        self._finished: set[str] = set()  # students' keys

    def find_work(self, downloads: Sequence[Download]) -> None:
        if not downloads:
            return
        recorded = set(self._record.student_keys())
        book = self._export.open() if self._export else None

        def is_known(student: Student) -> bool:
            return student.key in recorded or bool(book and book.has(student))

        is_one_student = self._own or self._options.gradescope
        lms = "none" if is_one_student else self._options.lms
        titles = self._batch.schemes.course.sets
        evidence = Evidence(self._batch.set_attempted, titles, is_known, lms)
        self._handins = owners.handins(list(downloads), evidence)
        if is_one_student:
            label = Label(Student("you" if self._own else "student"))
            self._handins = [replace(handin, label=label) for handin in self._handins]
        whole = {str(download.source) for download in downloads if download.is_whole}
        for line in roster.follow_renames(self._record, self._handins, whole):
            terminal.say(line)

    def grade(self) -> None:
        self._number = self._record.begin_run()
        groups = batch.by_student(self._handins)
        tasks = [partial(self._batch.grade_student, handins) for handins in groups]
        self._batch.run(tasks, self._options.workers, self._keep)
        stale = [partial(self._regrade, entry) for entry in self._stale()]
        if stale:
            terminal.say(f"Grading {len(stale)} earlier files again, as their set has changed.")
        self._batch.run(stale, self._options.workers, partial(self._record.add, run=self._number))

    def _regrade(self, entry: Entry) -> list[Entry]:
        return [self._batch.regrade(entry)]

    def _keep(self, entries: list[Entry]) -> None:
        self._record.add(entries, self._number)
        self._digests.update(entry.grade.digest for entry in entries)
        self._finished.add(entries[0].grade.student.key)

    def _stale(self) -> list[Entry]:
        """Return the recorded files that were graded against another version of their set."""
        current = {key.exercise: key.built_from for key in self._batch.schemes.keys}
        entries = (
            Entry(grade, self._record.cells(id))
            for id, grade in self._record.grades().items()
            if current.get(grade.exercise, grade.built_from) != grade.built_from
            and grade.digest not in self._digests
        )
        return [entry for entry in entries if entry.cells]

    def note_unfinished(self) -> None:
        """Give a row to each file that the record would otherwise not mention."""
        recorded = {(grade.student.key, grade.file) for grade in self._record.grades().values()}
        for handins in batch.by_student(self._handins):
            key = handins[0].label.student.key
            missing = [handin for handin in handins if (key, handin.file) not in recorded]
            if missing and key not in self._finished:
                self._record.add(batch.interrupted(missing), self._number)

    def report(self) -> None:
        for exercise, scheme in self._batch.schemes.made.items():
            if scheme:
                Marks(self._record).take_briefs(exercise, scheme.briefs)
        options, people = self._options, roster.people(self._record)
        grades = [grade for person in people for grade in person.grades]
        self._summarise(people)
        for fault in self._batch.schemes.faults.values():
            terminal.say("", fault)
        if options.gradescope:
            gradescope.write(grades, options.gradescope)
        if self._export:
            try:
                gradebooks.remember(self._record, self._export, people, self._digests)
            except CourseError as cause:
                terminal.say("", f"Filled nothing, as {cause}")
        if options.out:
            explained = self._export.name if self._export else None
            terminal.say("", *drawing.draw(self._record, options.out, explained))

    def _summarise(self, people: list[Person]) -> None:
        grades = [grade for person in people for grade in person.grades]
        if self._own or len(grades) == 1:
            terminal.say(*terminal.feedback(grades, len(grades) == 1), *terminal.progress(grades))
        else:
            terminal.say(*terminal.class_summary(people))
        if lines := terminal.not_graded(grades):
            terminal.say(*lines)
        waiting = sum(len(grade.pending) for grade in grades if not grade.is_practice)
        if waiting and not self._own:
            how = f"mlcourse mark {self._options.out}" if self._options.out else "add --out first"
            terminal.say(f"Answers that wait for a person to mark them: {waiting} ({how}).")
        if any(grade.is_practice for grade in grades if grade.status is Standing.GRADED):
            terminal.say("Practice scores come from what check knows: solutions/ is absent.")
