"""Mark one submission, against the practice key and then against unseen inputs."""

import builtins
import threading
from dataclasses import replace
from pathlib import Path

from mlcourse.course import CourseError
from mlcourse.grading import cases, keys, questions, submission
from mlcourse.grading.keys import Entry, Key
from mlcourse.grading.runner import Runner, Session, Stopped
from mlcourse.grading.verdicts import Verdict, error_details, judge

_ERRORS = {name for name, value in vars(builtins).items() if isinstance(value, type)}


def _try(session: Session, entry: Entry) -> Verdict:
    try:
        reply = session.ask(entry.name, [case.arguments for case in entry.cases])
    except Stopped as cause:
        return Verdict(entry.name, "error", f"{cause}.")
    try:
        if "outcomes" in reply:
            return judge(entry, reply["outcomes"], session.locate)
        if reply["accident"]:
            details = error_details(reply["accident"], session.locate)
            return Verdict(entry.name, "error", "Its definition could not be run.", details)
        return Verdict(entry.name, "not attempted")
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return Verdict(entry.name, "wrong", "What it returned is not the kind of value asked for.")


def _discreet(verdict: Verdict) -> Verdict:
    """Keep of a failure on unseen inputs only what cannot reveal them: an error's type and line."""
    if verdict.status == "right" or (verdict.status == "error" and not verdict.details):
        return verdict
    found = dict(verdict.details)  # an unseen entry names no parameters, so no inputs are here
    kind = found.get("error", "").partition(":")[0]
    details = [("error", kind)] if kind in _ERRORS else []
    details += [("at", found["at"])] if "at" in found else []
    summary = "It passes the practice inputs but not the unseen ones. " + verdict.mistake
    return replace(verdict, summary=summary.strip(), details=tuple(details), case=None)


class Marker:
    """Marks submissions to any set of a course, from any number of threads."""

    def __init__(self, course: Path, runner: Runner, seed: int) -> None:
        self.course, self.keys = course, keys.read_all(course)
        self.runner, self._seed = runner, seed
        self._unseen: dict[str, list[Entry] | str] = {}  # or why there are none
        self._lock = threading.Lock()

    def identify(self, cells: list[str]) -> Key:
        """Return the set that a submission answers."""
        return keys.best_match(self.keys, submission.defined_names("\n".join(cells)))

    def has_solution(self, key: Key) -> bool:
        return (self.course / "solutions" / f"{key.exercise}.ipynb").exists()

    def unseen(self, key: Key) -> list[Entry]:
        """Return a set's unseen cases, for which its solution is run once per batch."""
        with self._lock:
            if key.exercise not in self._unseen:
                try:
                    self._unseen[key.exercise] = self._draw(key) if self.has_solution(key) else []
                except CourseError as error:
                    self._unseen[key.exercise] = str(error)
        if isinstance(found := self._unseen[key.exercise], str):
            raise CourseError(
                f"solutions/{key.exercise}.ipynb cannot be graded against. {found} If you changed "
                "it on purpose, run `mlcourse build`; if not, restore it."
            )
        return found

    def _draw(self, key: Key) -> list[Entry]:
        path = self.course / "solutions" / f"{key.exercise}.ipynb"
        declared = questions.load(self.course, key.exercise)
        marked = {n: q for n, q in declared.items() if isinstance(q, questions.Question)}
        if {n: q.points for n, q in marked.items()} != {e.name: e.points for e in key.marked}:
            raise CourseError("Its questions or points are not those of the exercise.")
        cells = submission.code_cells(path.read_bytes(), path.name)
        with self.runner.session(key.setup, cells, list(marked)) as solution:
            for entry in key.marked:
                if _try(solution, entry).status != "right":
                    raise CourseError(f"Its {entry.name} fails the practice key.")
            return [cases.draw(marked[e.name], solution, self._seed, e.cases) for e in key.marked]

    def mark(self, key: Key, cells: list[str]) -> list[Verdict]:
        """Return a verdict on each question that earns points."""
        with self.runner.session(key.setup, cells, [e.name for e in key.marked]) as session:
            # Feedback quotes practice outcomes, so all are in before the child sees anything else.
            verdicts = {entry.name: _try(session, entry) for entry in key.marked}
            any_right = any(verdict.status == "right" for verdict in verdicts.values())
            for entry in self.unseen(key) if any_right else []:
                if verdicts[entry.name].status == "right":
                    verdicts[entry.name] = _discreet(_try(session, entry))
        return list(verdicts.values())
