"""Draw a key: inputs from the checks, and what the solution and each mistake make of them."""

import json
import zlib
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from mlcourse.course import CourseError
from mlcourse.grading.calling import Outcome, call
from mlcourse.grading.keys import Case, Entry
from mlcourse.grading.questions import Question
from mlcourse.grading.runner import Session, Stopped
from mlcourse.grading.values import plain, restore, show

SIZES = range(1, 11)
ROUNDS = 100  # of drawing a case of every size, before giving up


def solve(solution: Session, name: str, inputs: list[Any]) -> list[Outcome]:
    """Run the solution as any submission is run. It must return plain data for every input."""
    try:
        reply = solution.ask(name, inputs)
    except Stopped as cause:
        raise CourseError(f"The solution of {name} failed: {cause}.") from None
    if reply.get("accident", True) is None:
        raise CourseError(f"The solution does not define {name}.")
    for outcome in reply.get("outcomes") or [reply["accident"]]:
        if "error" in outcome:
            where = solution.locate(outcome["at"])
            error = f"{outcome['error']}: {outcome['message']}"
            if outcome["error"] == "NameError":
                error += "; a statement before it may have failed, as it runs in an empty folder"
            raise CourseError(f"The solution of {name} failed at {where} ({error}).")
        if '"type": "other"' in json.dumps(outcome):
            raise CourseError(f"The solution of {name} returns {show(outcome['value'])}: not data.")
    return reply["outcomes"]


def _inputs(question: Question, rng: np.random.Generator) -> list[Any]:
    inputs = []
    for size in SIZES:
        try:
            arguments = question.draw(rng, size)
            if not isinstance(arguments, tuple):
                raise TypeError("it must return a tuple of arguments")
            inputs.append(json.loads(json.dumps([plain(argument) for argument in arguments])))
            restore(inputs[-1])
        except Exception as error:
            raise CourseError(f"Drawing inputs for {question.name} failed: {error!r}.") from None
    return inputs


def _outcome(function: Callable[..., Any], arguments: list[Any]) -> Outcome:
    """Call one of the checks' own functions. Keys keep an error's type and nothing else."""
    outcome = call(function, arguments, {})
    return {"error": outcome["error"]} if "error" in outcome else outcome


def draw(question: Question, solution: Session, seed: int | None, seen: list[Case]) -> Entry:
    """Draw a question's cases: the practice ones if `seed` is None, or else unseen ones.

    After one case of each size, drawing goes on until the cases tell the solution and all the
    mistakes from one another, and until the solution gives two different answers to inputs not in
    `seen`. Then no constant passes, and no lookup of the practice inputs.
    """
    name, sentences = question.name, list(question.mistakes)
    entry = Entry(name, list(question.hints), question.points, [], question.rtol, question.atol)
    stream = [0] if seed is None else [1, seed]
    rng = np.random.default_rng([zlib.crc32(name.encode()), *stream])
    old = {json.dumps(case.arguments) for case in seen}
    alike = set(combinations(range(len(sentences) + 1), 2))  # 0 is the solution
    answers: list[Outcome] = []  # up to two different ones, to new inputs
    cases = []
    for round_ in range(ROUNDS):
        inputs = _inputs(question, rng)
        for arguments, right in zip(inputs, solve(solution, name, inputs), strict=True):
            wrong = [_outcome(mistake, arguments) for mistake in question.mistakes.values()]
            outcomes = [right, *wrong]
            told = {(i, j) for i, j in alike if not entry.agree(outcomes[j], outcomes[i])}
            is_new = len(answers) < 2 and json.dumps(arguments) not in old
            if is_new := is_new and not any(entry.agree(right, answer) for answer in answers):
                answers.append(right)
            if round_ == 0 or told or is_new:
                cases.append(Case(arguments, right, wrong))
                alike -= told
        if not alike and len(answers) == 2:
            cases.sort(key=lambda case: len(json.dumps(case.arguments)))
            return replace(entry, mistakes=sentences, cases=cases)
    rivals = ["the solution", *(f'the mistake "{sentence}"' for sentence in sentences)]
    first, second = (rivals[i] for i in min(alike)) if alike else (rivals[0], "a constant")
    raise CourseError(f"No input drawn for {name} tells {first} from {second}.")


def verify(question: Question, entry: Entry) -> None:
    """Refuse a solution that disagrees with its question's independent implementation."""
    for case in entry.cases if question.independent else []:
        theirs = call(question.independent, case.arguments, {})  # type: ignore[arg-type]
        if not entry.agree(theirs, case.right):
            raise CourseError(
                f"On {show(case.arguments)}, the solution of {entry.name} gives "
                f"{show(case.right['value'])} but its reference gives "
                f"{show(theirs['value']) if 'value' in theirs else theirs}."
            )
