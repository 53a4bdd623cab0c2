"""A question whose answer is a function, judged by agreeing with the solution."""

import ast
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from mlcourse.course import CourseError
from mlcourse.grading.questions.base import Compared, Form, Prepared, Question, Result, Worked
from mlcourse.grading.questions.cases import UNSEEN_MISSES, Case, Dealer
from mlcourse.grading.questions.compare import Tolerance, kind_of
from mlcourse.grading.questions.likeness import likeness
from mlcourse.grading.questions.outcomes import Outcome
from mlcourse.grading.questions.parts import Code
from mlcourse.grading.questions.probes import Call, Probe
from mlcourse.grading.questions.sealed import SealedQuestion
from mlcourse.grading.questions.showing import show
from mlcourse.grading.questions.slips import slips
from mlcourse.grading.questions.verdicts import Details, Status, Verdict, error_details


class FunctionQuestion(Question, frozen=True, kw_only=True, tag="function"):
    """Its cases go from small to large."""

    parameters: list[str]
    tolerance: Tolerance
    mistakes: list[str]
    cases: list[Case]

    @property
    def form(self) -> Form:
        return Form.FUNCTION

    def probes(self) -> list[Probe]:
        return [Call(case.arguments) for case in self.cases]

    def judge(self, outcomes: list[Outcome]) -> Verdict:
        """Compare each outcome with the solution's, and explain the first that differs."""
        misses = self.misses(outcomes)
        if not misses:
            return self.verdict(Status.RIGHT)
        status, summary, details = self._explain(misses[0], outcomes[misses[0]])
        mistake = self._mistake(outcomes)
        if not (mistake or self.hidden):
            pairs = [(o.value, c.right.value) for o, c in zip(outcomes, self.cases, strict=True)]
            summary = likeness(pairs, self.tolerance) or summary
        verdict = self.verdict(status, mistake or summary, details, mistake)
        return self.with_parts(replace(verdict, failed_probe=misses[0]), self.results(outcomes))

    def confirm(self, outcomes: list[Outcome]) -> Verdict:
        """Judge, on unseen cases, an answer that has passed the practice ones.

        These cases are there to catch an answer that was fitted to the practice inputs. A flaw so
        rare that those missed it would be caught here only by luck, so it costs nothing.
        """
        verdict, misses = self.judge(outcomes), len(self.misses(outcomes))
        if verdict.status is Status.RIGHT:
            return verdict
        if misses <= UNSEEN_MISSES and not verdict.mistake:
            summary = f"It fails {misses} of {len(outcomes)} unseen inputs: too few to cost points."
            return self.verdict(Status.RIGHT, summary, verdict.details)
        summary = f"It passes the practice inputs but not the unseen ones. {verdict.mistake}"
        return replace(verdict, summary=summary.strip())

    def results(self, outcomes: list[Outcome]) -> list[Result]:
        return [
            (
                got,
                dict(zip(self.parameters, case.arguments, strict=False), expected=case.right.value),
            )
            for case, got in zip(self.cases, outcomes, strict=True)
        ]

    def misses(self, outcomes: list[Outcome]) -> list[int]:
        """Return the positions of the outcomes that are not the solution's."""
        pairs = enumerate(zip(self.cases, outcomes, strict=True))
        return [i for i, (case, got) in pairs if not self.tolerance.agree(got, case.right)]

    def inputs(self, position: int) -> Details:
        """Return a case's arguments, by name."""
        arguments = self.cases[position].arguments
        return tuple(zip(self.parameters, map(show, arguments), strict=False))

    def _explain(self, position: int, outcome: Outcome) -> tuple[Status, str, Details]:
        case, inputs = self.cases[position], self.inputs(position)
        if outcome.error:
            summary = "Your function raised an error on this input."
            return Status.ERROR, summary, inputs + error_details(outcome)
        if outcome.value is None:
            summary = "Your function returned None: is a `return` missing?"
        else:
            summary = self.tolerance.difference(outcome.value, case.right.value) or ""
        expected = () if self.hidden else (("expected", show(case.right.value)),)
        return Status.WRONG, summary, (*inputs, ("you returned", show(outcome.value)), *expected)

    def _mistake(self, outcomes: list[Outcome]) -> str:
        """Return the sentence of the declared mistake that these outcomes are most like, if any.

        Two people with one misconception may still treat 0/0 differently, so a call on which either
        raises an error or gives NaN does not count against a match.
        """
        best, most = "", 0
        for position, sentence in enumerate(self.mistakes):
            shared, telling = 0, False
            for case, outcome in zip(self.cases, outcomes, strict=True):
                wrong = case.wrong[position]
                if self.tolerance.agree(outcome, wrong):
                    shared += 1
                    telling = telling or not self.tolerance.agree(outcome, case.right)
                elif not (outcome.error or wrong.error or "NaN" in json.dumps(wrong.value)):
                    break
            else:
                # A shared error alone proves little: the rest of the behaviour must match as well.
                if telling and shared > max(most, len(outcomes) / 2):
                    best, most = sentence, shared
        return best


@dataclass(kw_only=True)
class Function(Compared):
    """A question whose answer is a function. Make one with the `question` decorator."""

    draw: Code
    independent: Code | None = None

    @property
    def tolerance(self) -> Tolerance:
        return Tolerance(self.rtol, self.atol, self.ordered)

    def reference(self, function: Code) -> Code:
        """Decorate an independent implementation, which the solution must agree with."""
        self.independent = function
        return function

    def prepare(self, solution: Worked) -> Prepared:
        definitions = [
            node
            for node in ast.parse(solution.source).body
            if isinstance(node, ast.FunctionDef) and node.name == solution.name
        ]
        if not definitions:
            raise CourseError(f"The solution of {solution.name} must be a def.")
        dealer = Dealer(solution, self.draw, self.mistakes, self.tolerance)
        question = FunctionQuestion(
            **self.shared(solution),
            parts=self.parts,
            hidden=self.hidden,
            parameters=[parameter.arg for parameter in definitions[-1].args.args],
            tolerance=self.tolerance,
            mistakes=list(self.mistakes),
            cases=dealer.practice(slips(solution)),
        )
        self.verify(question)
        question.verify_parts(question.results([case.right for case in question.cases]))
        if not self.hidden:
            return Prepared(question, question)
        probe, kind = question.probes()[0], kind_of(question.cases[0].right.value)
        return Prepared(
            question, SealedQuestion(**self.shared(solution), probe=probe, expected_kind=kind)
        )

    def follow(
        self, solution: Worked, question: FunctionQuestion, outcomes: list[Outcome]
    ) -> FunctionQuestion:
        cases = []
        for case in question.cases:
            right = Call(case.arguments).run(solution.answer, solution.namespace)
            if right.error:
                raise CourseError(right.cause)
            cases.append(replace(case, right=right))
        return replace(question, cases=cases)

    def unseen(self, solution: Worked, practice: FunctionQuestion, seed: int) -> FunctionQuestion:
        """Return the question again, with cases that no learner has seen."""
        tolerance = self.tolerance.eased()
        dealer = Dealer(solution, self.draw, self.mistakes, tolerance)
        return replace(practice, tolerance=tolerance, cases=dealer.unseen(seed, practice.cases))

    def verify(self, question: FunctionQuestion) -> None:
        """Refuse a solution that disagrees with the independent implementation."""
        for case in question.cases if self.independent else []:
            theirs = Call(case.arguments).run(self.independent, {})
            if not question.tolerance.agree(theirs, case.right):
                raise CourseError(
                    f"On {show(case.arguments)}, the solution of {question.name} gives "
                    f"{show(case.right.value)} but its reference gives "
                    f"{theirs.cause or show(theirs.value)}."
                )


def question(
    *,
    hints: Sequence[str] = (),
    points: float = 1,
    rtol: float = 1e-6,
    atol: float = 1e-9,
    hidden: bool = False,
    ordered: bool | None = None,
    uses: Sequence[str] = (),
    forbid: Sequence[str] = (),
) -> Callable[[Code], Function]:
    """Declare a question by decorating the function that draws its inputs.

    That function has the answer's name. It takes a NumPy generator and a size from 1 to 10, and
    returns a tuple of the answer's arguments. Size 1 should be small enough to work by hand.

    Parameters
    ----------
    hints : sequence of str
        From a nudge to nearly the answer.
    points : float
        Earned all or nothing, unless it has parts.
    rtol, atol : float
        Tolerances for numbers, as in ``numpy.isclose``.
    hidden, ordered, uses, forbid
        As for `Value`.
    """
    return lambda draw: Function(
        draw=draw,
        hints=hints,
        points=points,
        rtol=rtol,
        atol=atol,
        hidden=hidden,
        ordered=ordered,
        uses=uses,
        forbid=forbid,
    )
