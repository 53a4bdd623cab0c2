"""A question whose answer is a letter."""

from dataclasses import dataclass

from mlcourse.course import CourseError
from mlcourse.grading.questions.base import Declaration, Form, Question, Worked
from mlcourse.grading.questions.outcomes import Outcome
from mlcourse.grading.questions.probes import Probe, Read
from mlcourse.grading.questions.verdicts import Status, Verdict


def _letter(answer: object) -> str:
    return str(answer).strip(" ().").lower()


class ChoiceQuestion(Question, frozen=True, kw_only=True, tag="choice"):
    form = Form.VARIABLE

    reasons: dict[str, str]
    option: str

    def probes(self) -> list[Probe]:
        return [Read()]

    def judge(self, outcomes: list[Outcome]) -> Verdict:
        reasons = {_letter(option): reason for option, reason in self.reasons.items()}
        letter = _letter(outcomes[0].value)
        if letter not in reasons:
            letters = ", ".join(f'`"{option}"`' for option in self.reasons)
            return self.verdict(Status.ERROR, f"Answer with one of {letters}.")
        status = Status.RIGHT if letter == _letter(self.option) else Status.WRONG
        return self.verdict(status, reasons[letter])


@dataclass(kw_only=True)
class Choice(Declaration):
    """An unmarked multiple-choice question. Assign it to the name of the learner's variable.

    Parameters
    ----------
    hints : sequence of str
        From a nudge to nearly the answer.
    reasons : dict
        For each option's letter, why it is right or wrong. The solution says which is right.
    """

    reasons: dict[str, str]

    def prepare(self, solution: Worked) -> ChoiceQuestion:
        option = _letter(solution.answer)
        if option not in map(_letter, self.reasons):
            raise CourseError(f"The solution of {solution.name} must be one of its options.")
        return ChoiceQuestion(
            name=solution.name, hints=list(self.hints), reasons=self.reasons, option=option
        )
