"""The interface that every kind of answer has.

An author writes a `Declaration`. With the solution at hand, that prepares a `Question`, which is
plain data and is stored in a key. A question says how to probe an answer, and judges the outcomes.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from mlcourse.course import CourseError
from mlcourse.grading.questions.outcomes import Namespace, Outcome
from mlcourse.grading.questions.parts import Code, Part, source_of
from mlcourse.grading.questions.probes import Probe
from mlcourse.grading.questions.verdicts import Details, Status, Verdict


class Form(Enum):
    """What the learner writes."""

    FUNCTION = auto()
    VARIABLE = auto()
    TEXT = auto()
    FIGURE = auto()

    @property
    def is_marked_by_hand(self) -> bool:
        return self in (Form.TEXT, Form.FIGURE)


#: An answer's result, and what a part's assertion may ask for beside it.
Result = tuple[Outcome, dict[str, Any]]


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    """One question, as a key holds it."""

    name: str
    hints: list[str] = []
    points: float = 0
    parts: list[Part] = []
    uses: list[str] = []  # the earlier answers that it builds on
    forbid: list[str] = []
    hidden: bool = False  # no feedback may show what is expected

    @property
    def form(self) -> Form:
        return Form.VARIABLE

    @property
    def blank(self) -> str:
        """What the exercise gives a variable until it is answered."""
        return "..."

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

    def with_parts(self, verdict: Verdict, results: list[Result]) -> Verdict:
        """Give an answer that is not the solution's the points of each part that it passes."""
        if verdict.status is not Status.WRONG or not self.parts:
            return verdict
        met = [
            part
            for part in self.parts
            if all(not got.error and part.holds(got.value, known) for got, known in results)
        ]
        score = sum(part.points for part in met)
        if score >= self.points:
            return self.verdict(Status.RIGHT)
        details = tuple(("met" if p in met else "not met", p.description) for p in self.parts)
        status = Status.PARTLY_RIGHT if score else Status.WRONG
        if sum(part.points for part in self.parts) >= self.points:  # any such result would do
            verdict = self.verdict(status, verdict.mistake, mistake=verdict.mistake)
        return replace(verdict, status=status, score=score, details=verdict.details + details)

    def verify_parts(self, results: list[Result]) -> None:
        """Refuse parts that are worth too much, or that the solution fails."""
        if sum(part.points for part in self.parts) > self.points:
            raise CourseError(f"The parts of {self.name} are worth more than its points.")
        for part in self.parts:
            for got, known in results:
                try:
                    part.test(got.value, known)
                except Exception as error:
                    raise CourseError(
                        f'The solution of {self.name} fails its part "{part.description}" '
                        f"({error!r}). A part sees only its parameters, np, pd and its own imports."
                    ) from None


@dataclass(frozen=True)
class Worked:
    """The solution's answer to one question, in the process that ran the solution."""

    name: str
    source: str  # of the cell that answers it
    namespace: Namespace

    @property
    def answer(self) -> Any:
        if self.name not in self.namespace:
            raise CourseError(f"The solution does not define {self.name}.")
        return self.namespace[self.name]

    def call(self, function: Code) -> Any:
        """Call one of the checks' functions on the solution's variables that it names."""
        wanted = list(inspect.signature(function).parameters)
        if missing := [name for name in wanted if name not in self.namespace]:
            raise CourseError(
                f"A mistake of {self.name} asks for {missing[0]}: the solution has none."
            )
        return function(*(self.namespace[name] for name in wanted))


@dataclass(frozen=True)
class Prepared:
    """A question as the grader knows it, and as learners may."""

    private: Question
    public: Question


@dataclass(kw_only=True)
class Declaration:
    """What an author says about a question, in solutions/checks/."""

    hints: Sequence[str] = ()
    points: float = 1
    hidden: bool = True

    def __post_init__(self) -> None:
        require_amounts(points=self.points)
        require_lists(hints=self.hints)

    def prepare(self, solution: Worked) -> Prepared:
        """Return the question for the set's keys."""
        raise NotImplementedError

    def shared(self, solution: Worked) -> dict[str, Any]:
        """Return the fields that the question has in every key."""
        return {"name": solution.name, "hints": list(self.hints), "points": self.points}


@dataclass(kw_only=True)
class Automatic(Declaration):
    """A question that code marks, and whose likely mistakes can be written as code too."""

    forbid: Sequence[str] = ()
    mistakes: dict[str, Code] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        require_lists(forbid=self.forbid)

    def mistake(self, sentence: str) -> Callable[[Code], Code]:
        """Decorate a wrong answer. Learners whose answers behave like it are told `sentence`."""

        def declare(function: Code) -> Code:
            if sentence in self.mistakes:
                raise CourseError(f'Two mistakes of one question both say "{sentence}".')
            self.mistakes[sentence] = function
            return function

        return declare

    def shared(self, solution: Worked) -> dict[str, Any]:
        return super().shared(solution) | {"forbid": list(self.forbid)}


@dataclass(kw_only=True)
class Compared(Automatic):
    """A question whose answer is right if it gives the data that the solution gives."""

    rtol: float = 1e-6
    atol: float = 1e-9
    ordered: bool | None = None
    uses: Sequence[str] = ()
    parts: list[Part] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        require_amounts(rtol=self.rtol, atol=self.atol)
        require_lists(uses=self.uses)

    def part(self, points: float, description: str) -> Callable[[Code], Code]:
        """Decorate an assertion on the result, which earns these of the question's points."""
        require_amounts(points=points)

        def declare(function: Code) -> Code:
            self.parts.append(Part(points, description, source_of(function)))
            return function

        return declare

    def follow(self, solution: Worked, question: Any, outcomes: list[Outcome]) -> Question:
        """Return the question on which to judge `outcomes`, given a solution that began from the
        learner's earlier answers."""
        raise NotImplementedError

    def shared(self, solution: Worked) -> dict[str, Any]:
        return super().shared(solution) | {"uses": list(self.uses)}


def require_amounts(**amounts: object) -> None:
    """Refuse an author's setting that is not a number of zero or more."""
    if not all(isinstance(amount, int | float) and amount >= 0 for amount in amounts.values()):
        raise ValueError(f"{' and '.join(amounts)} must be numbers, and not negative.")


def require_lists(**lists: object) -> None:
    for name, value in lists.items():
        if isinstance(value, str):
            raise ValueError(f"{name} must be a list: write [{value!r}].")
