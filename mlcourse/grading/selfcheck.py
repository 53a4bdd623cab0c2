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

from mlcourse.course import Course, CourseError
from mlcourse.grading.history import History, running_shell
from mlcourse.grading.questions import keys, libraries
from mlcourse.grading.questions.base import Form, Question
from mlcourse.grading.questions.keys import Key
from mlcourse.grading.questions.outcomes import Namespace, Outcome
from mlcourse.grading.questions.probes import is_function_attempt, is_variable_attempt
from mlcourse.grading.questions.verdicts import Status, Verdict
from mlcourse.grading.sandbox.limits import Limits

_NEAR = 0.5  # of a limit: the grader's machine may be slower
_hints_given: Counter[tuple[str, str]] = Counter()
_history = History()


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
    shell = running_shell()
    if hasattr(shell, "kernel"):
        html = "".join(verdict._repr_html_() for verdict in feedback.verdicts)
        html += f"<p><b>{feedback.total}</b></p>" if feedback.total else ""
        shell.display_pub.publish({"text/plain": repr(feedback), "text/html": html})
    else:
        encoding = sys.stdout.encoding or "utf-8"  # a Windows pipe has no ✓
        print(repr(feedback).encode(encoding, "replace").decode(encoding))
    return feedback


def _key(namespace: Namespace, name: str | None = None) -> Key:
    """Return the key of the notebook's set, or at least of one that has the question `name`."""
    course, marker = Course.find(), namespace.get(keys.MARKER)
    if isinstance(marker, str):
        if marker not in course.sets:
            raise CourseError(
                f"The key of {marker} is missing, so nothing can be checked here. Keep this "
                f"notebook in the exercises folder that it came in, beside keys/{marker}.json."
            )
        return keys.read(course.key(marker))
    known = keys.read_all(course)
    if name is None:
        return keys.best_match(known, set(namespace))
    if having := [key for key in known if name in key.names]:
        return max(
            having, key=lambda key: (not key.names_itself, len(key.names & namespace.keys()))
        )
    raise _no_such_question(name, {other for key in known for other in key.names})


def _no_such_question(name: str, names: set[str]) -> ValueError:
    if len(name) < 2:
        return ValueError(
            "Pass the question's name in quotes, or your function without calling it."
        )
    if close := difflib.get_close_matches(name, names, n=1, cutoff=0.75):
        return ValueError(f"No question is called {name!r}: did you mean {close[0]!r}?")
    return ValueError(
        f"No key here has a question called {name!r}. If that is its name in the exercise, the key "
        "is missing: keep the notebook in the exercises folder that it came in, beside keys/."
    )


def _find(question: Any, namespace: Namespace) -> tuple[Key, Question, Any]:
    """Return the question meant by a name, a function or a model, and its answer."""
    if isinstance(question, str):
        names = [question]
    else:
        holders = [name for name, held in namespace.items() if held is question and name[0] != "_"]
        names = [getattr(question, "__name__", ""), *holders]
    failures = []
    for name in names:
        try:
            key = _key(namespace, name)
            asked = next((q for q in key.questions if q.name == name), None)
            if not asked:
                raise _no_such_question(name, key.names)
        except ValueError as failure:
            failures.append(failure)
        else:
            return key, asked, namespace.get(name) if isinstance(question, str) else question
    raise failures[0]


def _without_an_attempt(question: Question, answer: Any) -> Verdict | None:
    if question.form.is_marked_by_hand:
        return None
    if question.form is Form.VARIABLE:
        if is_variable_attempt(answer):
            return None
        what = (
            "your answer in place of the `...`"
            if question.blank == "..."
            else "a letter in place of the `?`"
        )
        return question.verdict(Status.NOT_ATTEMPTED, f"Put {what}.")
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


def _verdict(key: Key, question: Question, answer: Any) -> Verdict:
    if verdict := _without_an_attempt(question, answer):
        return verdict
    if question.forbid and (verdict := libraries.objection(question, _history.cells(), key.setup)):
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
    if verdict.status is Status.WRONG and question.uses:
        earlier = " and ".join(f"`{name}`" for name in question.uses)
        note = f"It will still earn its points if it follows from your own {earlier}."
        verdict = replace(verdict, summary=f"{verdict.summary} {note}")
    return _with_time_warning(question, verdict, slowest, Limits().raised(key.settings).step_cpu)


def _with_time_warning(question: Question, verdict: Verdict, call: float, limit: float) -> Verdict:
    """Warn of a call, or for a variable any cell, that comes near the grader's time limit."""
    seconds = max(
        call, _history.slowest if question.form is Form.VARIABLE and question.points else 0
    )
    if verdict.status not in (Status.RIGHT, Status.READY) or seconds < _NEAR * limit:
        return verdict
    step = "call" if seconds == call else "cell"
    warning = f"One {step} took {seconds:.1f} seconds, and grading stops a step after {limit:g}."
    if call > limit:
        return question.verdict(Status.ERROR, f"It is too slow. {warning}")
    return replace(
        verdict, summary=f"{verdict.summary} {warning} Make it quicker, to be safe.".strip()
    )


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
        key, asked, named = _find(question, namespace)
        return _show(Feedback((_verdict(key, asked, named if answer is None else answer),)))
    known = (key.names for key in keys.read_all(Course.find()))
    if keys.MARKER not in namespace and not any(names & namespace.keys() for names in known):
        return _show(Feedback((), "Nothing to check yet: run the cells that hold your answers."))
    key = _key(namespace)
    verdicts = [_verdict(key, asked, namespace.get(asked.name)) for asked in key.questions]
    earned = sum(verdict.score for verdict in verdicts)
    brief = tuple(replace(verdict, summary="", details=()) for verdict in verdicts)
    total = f"{earned:g} of {key.points:g} points on the practice inputs."
    if later := sum(verdict.max_score for verdict in verdicts if verdict.is_pending):
        total = (
            f"{earned:g} of {key.points:g} points so far; {later:g} are judged after handing in."
        )
    return _show(Feedback(brief, total))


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
    key, asked, _ = _find(question, sys._getframe(1).f_globals)
    _hints_given[key.exercise, asked.name] += 1
    hints = (
        Verdict(asked.name, Status.HINT, f"({number} of {len(asked.hints)}) {text}")
        for number, text in enumerate(asked.hints[: _hints_given[key.exercise, asked.name]], 1)
    )
    return _show(Feedback(tuple(hints), "" if asked.hints else "This question has no hints."))
