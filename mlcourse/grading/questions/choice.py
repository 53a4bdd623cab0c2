"""A question whose answer is a letter."""

from dataclasses import dataclass

from msgspec.structs import replace

from mlcourse.course import CourseError
from mlcourse.grading.questions.base import Declaration, Prepared, Question, Worked
from mlcourse.grading.questions.outcomes import Outcome
from mlcourse.grading.questions.probes import Probe, Read
from mlcourse.grading.questions.sealed import JUDGED_LATER
from mlcourse.grading.questions.verdicts import Status, Verdict


def _letter(answer: object) -> str:
    return str(answer).strip(" ().").lower()


class ChoiceQuestion(Question, frozen=True, kw_only=True, tag="choice"):
    reasons: dict[str, str]
    option: str  # empty in the learners' key to a hidden question

    @property
    def blank(self) -> str:
        return '"?"'

    def probes(self) -> list[Probe]:
        return [Read()]

    def judge(self, outcomes: list[Outcome]) -> Verdict:
        reasons = {_letter(option): reason for option, reason in self.reasons.items()}
        letter = _letter(outcomes[0].value)
        if letter not in reasons:
            letters = ", ".join(f'`"{option}"`' for option in self.reasons)
            return self.verdict(Status.ERROR, f"Answer with one of {letters}.")
        if not self.option:
            return self.verdict(Status.READY, JUDGED_LATER)
        if letter == _letter(self.option):
            return self.verdict(Status.RIGHT, reasons[letter])
        return self.verdict(Status.WRONG, reasons[letter], mistake=reasons[letter])


@dataclass(kw_only=True)
class Choice(Declaration):
    """A multiple-choice question. Assign it to the name of the learner's variable.

    Parameters
    ----------
    reasons : dict
        For each option's letter, why it is right or wrong. The solution says which is right.
    hints : sequence of str
        From a nudge to nearly the answer.
    points : float
        With any, the question is hidden: otherwise its key would give the letter away.
    """

    reasons: dict[str, str]
    points: float = 0
    hidden: bool = False

    def prepare(self, solution: Worked) -> Prepared:
        option = _letter(solution.answer)
        if option not in map(_letter, self.reasons):
            raise CourseError(f"The solution of {solution.name} must be one of its options.")
        question = ChoiceQuestion(**self.shared(solution), reasons=self.reasons, option=option)
        if not (self.hidden or self.points):
            return Prepared(question, question)
        return Prepared(
            question, replace(question, reasons=dict.fromkeys(self.reasons, ""), option="")
        )
