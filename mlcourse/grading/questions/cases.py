"""Draw a function's cases: inputs, and what the solution and each mistake make of them."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any

import numpy as np
from msgspec import Struct

from mlcourse.course import CourseError
from mlcourse.grading.questions.base import Worked
from mlcourse.grading.questions.compare import Tolerance
from mlcourse.grading.questions.outcomes import Outcome
from mlcourse.grading.questions.parts import Code
from mlcourse.grading.questions.probes import Call
from mlcourse.grading.questions.showing import show
from mlcourse.grading.questions.values import is_data, plain, restore

SIZES = range(1, 11)
MOST_DRAWS = 1000
SLIP_DRAWS = 200  # a slip that agrees with the solution this often is taken to be right
UNSEEN_MISSES = 2  # that an answer is forgiven, once it has passed the practice cases


class Case(Struct, frozen=True):
    """One call: its arguments, the solution's outcome, and each mistake's, in order."""

    arguments: list[Any]
    right: Outcome
    wrong: list[Outcome]


@dataclass(frozen=True)
class Dealer:
    """Draws one case of each size, and then more until they tell all the rivals apart.

    The rivals are the solution, each declared mistake, and any constant.
    """

    solution: Worked
    draw: Code
    mistakes: dict[str, Code]
    tolerance: Tolerance

    def practice(self, slips: list[Code]) -> list[Case]:
        """Return the cases that `check` uses. They also catch every slip that any input shows."""
        cases = self._deal([0], seen=[], constant_misses=1)
        uncaught = [slip for slip in slips if not any(self._catches(c, slip) for c in cases)]
        for arguments, right in islice(self._solved([2]), SLIP_DRAWS):
            if not uncaught:
                break
            case = Case(arguments, right, [])
            left = [slip for slip in uncaught if not self._catches(case, slip)]
            if left != uncaught:
                cases.append(self._case(arguments, right))
            uncaught = left
        return _smallest_first(cases)

    def unseen(self, seed: int, seen: list[Case]) -> list[Case]:
        """Return cases on which looking up the practice inputs is sure to fail."""
        return _smallest_first(self._deal([1, seed], seen, constant_misses=UNSEEN_MISSES + 1))

    def _deal(self, stream: list[int], seen: list[Case], constant_misses: int) -> list[Case]:
        old = {json.dumps(case.arguments) for case in seen}
        alike = set(combinations(range(len(self.mistakes) + 1), 2))  # 0 is the solution
        cases: list[Case] = []
        answers: list[Outcome] = []  # the solution's, to the kept inputs that are new
        misses = 0  # of the best constant, among those
        for arguments, right in islice(self._solved(stream), MOST_DRAWS):
            case = self._case(arguments, right)
            outcomes = [right, *case.wrong]
            told = {(i, j) for i, j in alike if not self.tolerance.agree(outcomes[j], outcomes[i])}
            with_it = answers if json.dumps(arguments) in old else [*answers, right]
            misses_with_it = self._constant_misses(with_it) if misses < constant_misses else misses
            if len(cases) < len(SIZES) or told or misses_with_it > misses or not answers:
                cases.append(case)
                alike -= told
                answers, misses = with_it, misses_with_it
            if len(cases) >= len(SIZES) and not alike and misses >= constant_misses:
                return cases
        rivals = ["the solution", *(f'the mistake "{sentence}"' for sentence in self.mistakes)]
        first, second = (rivals[i] for i in min(alike)) if alike else (rivals[0], "a constant")
        raise CourseError(f"No input drawn for {self.solution.name} tells {first} from {second}.")

    def _constant_misses(self, answers: list[Outcome]) -> int:
        """Count the answers that the best constant would get wrong."""
        agree = self.tolerance.agree
        return min((sum(not agree(one, other) for other in answers) for one in answers), default=0)

    def _catches(self, case: Case, slip: Code) -> bool:
        outcome = Call(case.arguments).run(slip, {})
        return not self.tolerance.eased().agree(outcome, case.right)

    def _case(self, arguments: list[Any], right: Outcome) -> Case:
        outcomes = [Call(arguments).run(mistake, {}) for mistake in self.mistakes.values()]
        # Keys keep an error's type and nothing else.
        return Case(arguments, right, [Outcome(each.value, each.error) for each in outcomes])

    def _solved(self, stream: list[int]) -> Iterator[tuple[list[Any], Outcome]]:
        """Yield inputs of each size in turn, for ever, with the solution's outcome."""
        name = self.solution.name
        rng = np.random.default_rng([zlib.crc32(name.encode()), *stream])
        while True:
            for size in SIZES:
                arguments = self._arguments(rng, size)
                right = Call(arguments).run(self.solution.answer, self.solution.namespace)
                if right.error:
                    raise CourseError(
                        f"The solution of {name} failed at {right.at} ({right.cause}), "
                        f"on {show(arguments)}."
                    )
                if not is_data(right.value):
                    shown = show(right.value)
                    raise CourseError(f"The solution of {name} returns {shown}: not data.")
                yield arguments, right

    def _arguments(self, rng: np.random.Generator, size: int) -> list[Any]:
        try:
            drawn = self.draw(rng, size)
            if not isinstance(drawn, tuple):
                raise TypeError("it must return a tuple of arguments")
            arguments = json.loads(json.dumps([plain(argument) for argument in drawn]))
            restore(arguments)
        except Exception as error:
            name = self.solution.name
            raise CourseError(f"Drawing inputs for {name} failed: {error!r}.") from None
        return arguments


def _smallest_first(cases: list[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: len(json.dumps(case.arguments)))
