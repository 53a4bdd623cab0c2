"""Judge one submission's answers as its notebook showed them.

The notebook runs from the top, and an answer is judged wherever the notebook checks it, and at the
end. Of those verdicts on its last definition, the best counts. Only then does the process see any
unseen input, so that nothing quoted in feedback can carry one.
"""

import builtins
from collections import defaultdict
from dataclasses import dataclass

from msgspec.structs import replace

from mlcourse.grading import submission
from mlcourse.grading.questions.base import Form, Question
from mlcourse.grading.questions.function import FunctionQuestion
from mlcourse.grading.questions.keys import Key
from mlcourse.grading.questions.outcomes import Outcome
from mlcourse.grading.questions.verdicts import Details, Status, Verdict, error_details
from mlcourse.grading.sandbox.messages import CodeCell, Definition, Moment, Occasion
from mlcourse.grading.sandbox.runner import OverBudget, Program, Runner, Session, Stopped
from mlcourse.grading.schemes import Scheme
from mlcourse.grading.solution import labelled
from mlcourse.grading.submission import Cell

# What comparing raises on data that a submission forged.
_MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
_ERRORS = {name for name, value in vars(builtins).items() if isinstance(value, type)}
_LACKS_SHOWN = 3


@dataclass(frozen=True)
class _Sighting:
    """The verdict on an answer at one moment."""

    position: int
    moment: Moment
    definition: Definition
    verdict: Verdict


def _program(key: Key, cells: list[Cell]) -> Program:
    code = labelled(cells)
    if [cell.source for cell in code[: len(key.setup)]] != key.setup:  # else it would run twice
        code = [CodeCell(f"set-up {n}", source) for n, source in enumerate(key.setup, 1)] + code
    functions = [question.name for question in key.marked if question.form is Form.FUNCTION]
    variables = [question.name for question in key.marked if question.form is Form.VARIABLE]
    return Program(code, functions, variables)


def _counting(sightings: list[_Sighting]) -> _Sighting:
    """Return the best verdict on an answer's last definition."""
    last = [s for s in sightings if s.definition == sightings[-1].definition]
    if any(s.moment.occasion in (Occasion.CHECKED, Occasion.SUMMED_UP) for s in last):
        # The end of its own cell stands in for a check only where the notebook has none.
        last = [s for s in last if s.moment.occasion is not Occasion.DEFINED]
    return max(reversed(last), key=lambda s: _merit(s.verdict))


def _merit(verdict: Verdict) -> tuple[bool, float, bool]:
    return verdict.status is Status.RIGHT, verdict.score, verdict.status is not Status.ERROR


def _discreet(verdict: Verdict, outcomes: list[Outcome]) -> Verdict:
    """Keep of a verdict on unseen inputs only what cannot reveal them: an error's type and line."""
    outcome = outcomes[verdict.failed_probe] if verdict.failed_probe is not None else Outcome()
    if outcome.error not in _ERRORS:
        return replace(verdict, details=())
    return replace(verdict, details=error_details(Outcome(error=outcome.error, at=outcome.at)))


class _Examination:
    def __init__(self, session: Session, program: Program, scheme: Scheme, candid: bool) -> None:
        self._session, self._program, self._scheme, self._candid = session, program, scheme, candid
        self._questions = {question.name: question for question in scheme.key.marked}
        self._sightings: dict[str, list[_Sighting]] = defaultdict(list)

    def watch(self) -> None:
        """Run the notebook, for as long as a later cell could still change a verdict."""
        last_to_define = 0
        for count, cell in enumerate(self._program.cells, 1):
            if submission.defined_names(cell.source) & self._questions.keys():
                last_to_define = count
        try:
            for moment in self._session.moments():
                for name in sorted(self._questions.keys() & moment.answers.keys()):
                    self._sight(self._questions[name], moment)
                if self._session.cells_started > last_to_define and all(
                    map(self._is_settled, self._questions)
                ):
                    return
        except OverBudget:  # what is left may be only scratch work
            if self._session.cells_started <= last_to_define:
                raise

    def _is_settled(self, name: str) -> bool:
        """Say whether the notebook has checked an answer, and found it right."""
        if not self._sightings.get(name):
            return False
        best = _counting(self._sightings[name])
        return best.verdict.status is Status.RIGHT and best.moment.occasion is not Occasion.DEFINED

    def _sight(self, question: Question, moment: Moment) -> None:
        seen, definition = self._sightings[question.name], moment.answers[question.name]
        same = [s for s in seen if s.definition == definition]
        if same and same[-1].moment.state == moment.state:
            verdict = same[-1].verdict
        elif same and self._is_settled(question.name):
            return
        else:
            verdict = self._judge(question)
        seen.append(_Sighting(self._session.position, moment, definition, verdict))

    def _judge(self, question: Question, unseen: bool = False) -> Verdict:
        try:
            outcomes = self._session.observe(question.name, question.probes())
        except Stopped as stop:
            where = (("at", str(stop.at)),) if stop.at else ()
            return question.verdict(Status.ERROR, f"{stop}.", where)
        try:
            if unseen and isinstance(question, FunctionQuestion):
                verdict = question.confirm(outcomes)
                return verdict if self._candid else _discreet(verdict, outcomes)
            return question.judge(outcomes)
        except _MALFORMED:
            return question.verdict(Status.WRONG, "It is not the kind of value asked for.")

    def verdicts(self, cells: list[Cell]) -> list[Verdict]:
        """Return the verdict that counts for each question."""
        verdicts = {name: self._as_shown(q, cells) for name, q in self._questions.items()}
        self._session.renew_budget()
        passed = [n for n in self._scheme.unseen if verdicts[n].status is Status.RIGHT]
        # Nearly every answer still works where the notebook has stopped, which saves going back.
        for name in list(passed):
            if self._session.is_paused:
                verdicts[name] = self._judge(self._scheme.unseen[name], unseen=True)
                if verdicts[name].status is Status.RIGHT:
                    passed.remove(name)
        for name in passed:
            self._session.go_back(_counting(self._sightings[name]).position)
            verdicts[name] = self._judge(self._scheme.unseen[name], unseen=True)
        return list(verdicts.values())

    def _as_shown(self, question: Question, cells: list[Cell]) -> Verdict:
        if seen := self._sightings.get(question.name):
            verdict = _counting(seen).verdict
        else:
            verdict = self._why_absent(question, cells)
        if verdict.status in (Status.WRONG, Status.ERROR) and not verdict.mistake:
            return replace(verdict, details=verdict.details + self._lacks())
        return verdict

    def _why_absent(self, question: Question, cells: list[Cell]) -> Verdict:
        for failure in reversed(self._session.failures):
            if question.name in failure.defines:
                details = error_details(failure.outcome)
                return question.verdict(Status.ERROR, "Its definition could not be run.", details)
        for number, cell in enumerate(cells, 1):
            if not cell.is_code and question.name in submission.defined_names(cell.source):
                summary = f"It is written in cell {number}, which is Markdown or raw, not code."
                return question.verdict(Status.ERROR, summary)
        return question.verdict(Status.NOT_ATTEMPTED)

    def _lacks(self) -> Details:
        """Name what the student's own run had, and this one did not."""
        lacks = [failure.outcome for failure in self._session.failures if failure.only_here]
        return tuple(
            ("failed only in grading", f"{lack.cause} ({lack.at})" if lack.at else lack.cause)
            for lack in lacks[:_LACKS_SHOWN]
        )


def judge(runner: Runner, scheme: Scheme, cells: list[Cell], candid: bool = False) -> list[Verdict]:
    """Return a verdict on each question that is graded. If `candid`, it may show unseen inputs."""
    program = _program(scheme.key, cells)
    with Session(runner, program, runner.limits) as session:
        examination = _Examination(session, program, scheme, candid)
        examination.watch()
        return examination.verdicts(cells)
