"""Questions that a person marks: a written answer, and a figure."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from msgspec.structs import replace

from mlcourse.grading.questions.base import Declaration, Form, Prepared, Question, Worked
from mlcourse.grading.questions.outcomes import Outcome
from mlcourse.grading.questions.probes import Probe
from mlcourse.grading.questions.verdicts import Status, Verdict


class ByHandQuestion(Question, frozen=True, kw_only=True):
    rubric: dict[str, float]  # empty in the learners' key to a hidden question

    def probes(self) -> list[Probe]:
        return []

    def judge(self, outcomes: list[Outcome]) -> Verdict:
        """Leave the answer to a person, who is the learner if the rubric is not hidden."""
        if self.hidden:
            return self.verdict(Status.PENDING, "A person marks it after you hand it in.")
        details = tuple((f"{points:+g}", item) for item, points in self.rubric.items())
        return self.verdict(Status.PENDING, "Answer first, then mark it by the rubric.", details)


class WrittenQuestion(ByHandQuestion, frozen=True, kw_only=True, tag="written"):
    @property
    def form(self) -> Form:
        return Form.TEXT


class FigureQuestion(ByHandQuestion, frozen=True, kw_only=True, tag="figure"):
    @property
    def form(self) -> Form:
        return Form.FIGURE


@dataclass(kw_only=True)
class _ByHand(Declaration):
    kind: ClassVar[type[ByHandQuestion]]

    rubric: Mapping[str, float]
    points: float = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        amounts = list(self.rubric.values()) if isinstance(self.rubric, Mapping) else []
        if not amounts or not all(isinstance(amount, int | float) for amount in amounts):
            raise ValueError('rubric must give each item its points, as in {"Axes labelled": 1}.')
        self.points = self.points or sum(amount for amount in amounts if amount > 0)

    def prepare(self, solution: Worked) -> Prepared:
        question = self.kind(**self.shared(solution), hidden=self.hidden, rubric=dict(self.rubric))
        return Prepared(question, replace(question, rubric={}) if self.hidden else question)


class Written(_ByHand):
    """A question that is answered in a Markdown cell.

    Parameters
    ----------
    rubric : dict
        The points for each thing that an answer may do. Negative ones are deductions.
    points : float, optional
        The most that it earns. By default, the sum of the rubric's positive items.
    hints : sequence of str
    hidden : bool
        If false, `check` shows the rubric, so that a learner alone can mark their own.
    """

    kind = WrittenQuestion


class Figure(_ByHand):
    """A question that is answered by a cell that draws. Its parameters are those of `Written`."""

    kind = FigureQuestion
