"""What an author declares about each question, in solutions/checks/."""

import runpy
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mlcourse.course import CourseError

Function = Callable[..., Any]


@dataclass
class Question:
    """A question whose answer is a function. Make one with the `question` decorator."""

    name: str
    draw: Function
    hints: Sequence[str]
    points: float
    rtol: float
    atol: float
    mistakes: dict[str, Function] = field(default_factory=dict)
    independent: Function | None = None

    def mistake(self, sentence: str) -> Callable[[Function], Function]:
        """Decorate a wrong answer. Learners whose answers behave like it are told `sentence`."""

        def declare(function: Function) -> Function:
            if sentence in self.mistakes:
                raise CourseError(f"Two mistakes of {self.name} have the same sentence.")
            self.mistakes[sentence] = function
            return function

        return declare

    def reference(self, function: Function) -> Function:
        """Decorate an independent implementation, which the solution must agree with."""
        self.independent = function
        return function


def question(
    *, hints: Sequence[str], points: float = 1, rtol: float = 1e-6, atol: float = 1e-9
) -> Callable[[Function], Question]:
    """Declare a question by decorating the function that draws its inputs.

    That function has the answer's name. It takes a NumPy generator and a size from 1 to 10, and
    returns a tuple of the answer's arguments. Size 1 should be small enough to work by hand.

    Parameters
    ----------
    hints : sequence of str
        From a nudge to nearly the answer.
    points : float
        Earned all or nothing.
    rtol, atol : float
        Tolerances for numbers, as in ``numpy.isclose``.
    """
    if not all(isinstance(n, int | float) and n >= 0 for n in (points, rtol, atol)):
        raise ValueError("points, rtol and atol must be numbers, and not negative.")
    if isinstance(hints, str):
        raise ValueError("hints must be a list of sentences.")
    return lambda draw: Question(draw.__name__, draw, hints, points, rtol, atol)


@dataclass(frozen=True)
class Choice:
    """An unmarked multiple-choice question. Assign it to the name of the learner's variable.

    Parameters
    ----------
    hints : sequence of str
        From a nudge to nearly the answer.
    reasons : dict
        For each option's letter, why it is right or wrong. The solution says which is right.
    """

    hints: Sequence[str]
    reasons: dict[str, str]


def load(course: Path, exercise: str) -> dict[str, Question | Choice]:
    """Return a set's questions by name, in the order declared."""
    path = course / "solutions" / "checks" / f"{exercise}.py"
    try:
        declared = runpy.run_path(str(path))
    except Exception as error:
        raise CourseError(f"{path} cannot be loaded: {type(error).__name__}: {error}") from None
    return {name: value for name, value in declared.items() if isinstance(value, Question | Choice)}
