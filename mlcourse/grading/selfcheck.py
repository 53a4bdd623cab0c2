"""check and hint, which a learner calls in an exercise notebook."""

import difflib
import io
import sys
import time
from collections import Counter
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from mlcourse.course import Course
from mlcourse.grading.questions import keys
from mlcourse.grading.questions.base import Form, Question
from mlcourse.grading.questions.outcomes import Namespace, Outcome
from mlcourse.grading.questions.probes import is_function_attempt, is_variable_attempt
from mlcourse.grading.questions.verdicts import Status, Verdict
from mlcourse.grading.sandbox.limits import Limits

_NEAR = 0.5  # of a limit: the grader's machine may be slower
_hints_given: Counter[str] = Counter()


@dataclass(frozen=True, repr=False)
class Feedback:
    """What `check` or `hint` has just shown."""

    verdicts: tuple[Verdict, ...]
    total: str = ""

    def __repr__(self) -> str:
        return "\n".join([*map(repr, self.verdicts), self.total]).strip()

    def _ipython_display_(self) -> None:
        """Show nothing: it was shown when it was made, wherever in the cell that was."""


def _show(feedback: Feedback) -> Feedback:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel"):
        html = "".join(verdict._repr_html_() for verdict in feedback.verdicts)
        html += f"<p><b>{feedback.total}</b></p>" if feedback.total else ""
        shell.display_pub.publish({"text/plain": repr(feedback), "text/html": html})  # type: ignore[union-attr]
    else:
        encoding = sys.stdout.encoding or "utf-8"  # a Windows pipe has no ✓
        print(repr(feedback).encode(encoding, "replace").decode(encoding))
    return feedback


def _find(question: Any, namespace: Namespace) -> tuple[Question, Any]:
    """Return the question meant by a name, a function or a variable's value, and its answer."""
    name = question if isinstance(question, str) else getattr(question, "__name__", "")
    known = {q.name: q for key in keys.read_all(Course.find()) for q in key.questions}
    if isinstance(question, str) and question in known:
        return known[question], namespace.get(question)
    holders = [held for held in known if callable(question) and namespace.get(held) is question]
    if found := [candidate for candidate in (name, *holders) if candidate in known]:
        return known[found[0]], question
    if len(name) < 2:
        raise ValueError("Pass the question's name in quotes, or your function without calling it.")
    close = difflib.get_close_matches(name, known, n=1)
    advice = f"did you mean {close[0]!r}?" if close else "use the name in the exercise."
    raise ValueError(f"No question is called {name!r}: {advice}")


def _without_an_attempt(question: Question, answer: Any) -> Verdict | None:
    if question.form is Form.VARIABLE:
        if is_variable_attempt(answer):
            return None
        return question.verdict(Status.NOT_ATTEMPTED, "Put a letter in place of the `?`.")
    if answer is None:
        return question.verdict(Status.NOT_ATTEMPTED, "Run the cell that defines it.")
    if not callable(answer):
        summary = "That name no longer holds your function: run the cell that defines it again."
        return question.verdict(Status.ERROR, summary)
    if not is_function_attempt(answer):
        return question.verdict(Status.NOT_ATTEMPTED, "Put your code in place of the `...`.")
    return None


def _in_its_cell(outcome: Outcome) -> Outcome:
    """Drop the name of the file that a kernel compiled a cell into, which means nothing."""
    return replace(outcome, at=replace(outcome.at, cell="")) if outcome.at else outcome


def _verdict(question: Question, answer: Any) -> Verdict:
    if verdict := _without_an_attempt(question, answer):
        return verdict
    outcomes, printed, slowest = [], [], 0.0
    for probe in question.probes():
        start = time.process_time()
        with redirect_stdout(io.StringIO()) as output:
            outcomes.append(_in_its_cell(probe.run(answer, getattr(answer, "__globals__", {}))))
        printed.append(output.getvalue()[:2000].rstrip())
        slowest = max(slowest, time.process_time() - start)
    verdict = question.judge(outcomes)
    if verdict.failed_probe is not None and (text := printed[verdict.failed_probe]):
        verdict = replace(verdict, details=(*verdict.details, ("you printed", text)))
    return _with_time_warning(question, verdict, slowest)


def _with_time_warning(question: Question, verdict: Verdict, seconds: float) -> Verdict:
    limit = Limits().step_cpu
    if verdict.status is not Status.RIGHT or seconds < _NEAR * limit:
        return verdict
    warning = f"One call took {seconds:.1f} seconds, and grading stops one after {limit:g}."
    if seconds > limit:
        return question.verdict(Status.ERROR, f"Its results are right, but too slow. {warning}")
    return replace(verdict, summary=f"{warning} Make it quicker, to be safe.")


def check(question: Any = None, answer: Any = None) -> Feedback:
    """Try your answer on the practice inputs, and say what is wrong with it, if anything.

    Parameters
    ----------
    question : function or str, optional
        Your function, or the question's name. Leave it out to sum up the whole set.
    answer : function or str, optional
        An answer to try, in place of the one that has the question's name.

    Returns
    -------
    Feedback
        What was shown. Each of its ``verdicts`` has a ``status``.
    """
    namespace = sys._getframe(1).f_globals | dict(sys._getframe(1).f_locals)
    if question is not None:
        asked, named = _find(question, namespace)
        return _show(Feedback((_verdict(asked, named if answer is None else answer),)))
    course = keys.read_all(Course.find())
    if not any(key.names & namespace.keys() for key in course):
        return _show(Feedback((), "Nothing to check yet: run the cells that hold your answers."))
    key = keys.best_match(course, set(namespace))
    verdicts = [_verdict(asked, namespace.get(asked.name)) for asked in key.questions]
    earned = sum(verdict.score for verdict in verdicts)
    brief = tuple(replace(verdict, summary="", details=()) for verdict in verdicts)
    return _show(Feedback(brief, f"{earned:g} of {key.points:g} points on the practice inputs."))


def hint(question: Any) -> Feedback:
    """Show a question's hints, one more each time you ask.

    Parameters
    ----------
    question : function or str
        Your function, or the question's name.

    Returns
    -------
    Feedback
        What was shown.
    """
    asked, _ = _find(question, sys._getframe(1).f_globals)
    _hints_given[asked.name] += 1
    hints = (
        Verdict(asked.name, Status.HINT, f"({number} of {len(asked.hints)}) {text}")
        for number, text in enumerate(asked.hints[: _hints_given[asked.name]], 1)
    )
    return _show(Feedback(tuple(hints)))
