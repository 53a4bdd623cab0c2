"""The interface that every kind of answer has.

An author writes a `Declaration`. With the solution at hand, that prepares a `Question`, which is
plain data and is stored in a key. A question says how to probe an answer, and judges the outcomes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from msgspec import Struct

from mlcourse.grading.questions.outcomes import Namespace, Outcome
from mlcourse.grading.questions.probes import Probe
from mlcourse.grading.questions.verdicts import Details, Status, Verdict


class Form(Enum):
    """What the learner writes."""

    FUNCTION = auto()
    VARIABLE = auto()


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    """One question, as a key holds it."""

    form: ClassVar[Form]

    name: str
    hints: list[str] = []
    points: float = 0

    def probes(self) -> list[Probe]:
        """List what must be done to an answer in order to judge it."""
        raise NotImplementedError

    def judge(self, outcomes: list[Outcome]) -> Verdict:
        """Judge an answer by what came of each probe."""
        raise NotImplementedError

    def verdict(
        self, status: Status, summary: str = "", details: Details = (), mistake: str = ""
    ) -> Verdict:
        """Return a verdict on this question, with all of its points or none."""
        score = self.points if status is Status.RIGHT else 0
        return Verdict(self.name, status, summary, details, mistake, score, self.points)


@dataclass(frozen=True)
class Worked:
    """The solution's answer to one question, in the process that ran the solution."""

    name: str
    source: str  # of the cell that answers it
    namespace: Namespace

    @property
    def answer(self) -> object:
        return self.namespace[self.name]


@dataclass(kw_only=True)
class Declaration:
    """What an author says about a question, in solutions/checks/."""

    hints: Sequence[str] = ()
    points: float = 1

    def __post_init__(self) -> None:
        require_amounts(points=self.points)
        if isinstance(self.hints, str):
            raise ValueError("hints must be a list of sentences.")

    def prepare(self, solution: Worked) -> Question:
        """Return the question for the set's key."""
        raise NotImplementedError


def require_amounts(**amounts: object) -> None:
    """Refuse an author's setting that is not a number of zero or more."""
    if not all(isinstance(amount, int | float) and amount >= 0 for amount in amounts.values()):
        raise ValueError(f"{' and '.join(amounts)} must be numbers, and not negative.")
