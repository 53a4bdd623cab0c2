"""check and hint, which a learner calls in an exercise notebook."""

import difflib
import io
import linecache
import sys
from collections import Counter
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from typing import Any

from mlcourse.course import find_course
from mlcourse.grading import keys
from mlcourse.grading.calling import call, is_attempt
from mlcourse.grading.verdicts import Verdict, judge, judge_choice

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
    if shell is None:
        print(feedback)
    else:
        html = "".join(verdict._repr_html_() for verdict in feedback.verdicts)
        html += f"<p><b>{feedback.total}</b></p>" if feedback.total else ""
        shell.display_pub.publish({"text/plain": repr(feedback), "text/html": html})
    return feedback


def _find(question: Any, namespace: dict[str, Any]) -> tuple[keys.Entry, Any]:
    """Return the question meant by a name, a function or a variable's value, and its answer."""
    name = question if isinstance(question, str) else getattr(question, "__name__", "")
    entries = {e.name: e for key in keys.read_all(find_course(), name) for e in key.entries}
    if isinstance(question, str) and question in entries:
        return entries[question], namespace.get(question)
    holders = [held for held in entries if callable(question) and namespace.get(held) is question]
    if found := [candidate for candidate in (name, *holders) if candidate in entries]:
        return entries[found[0]], question
    if len(name) < 2:
        raise ValueError("Pass the question's name in quotes, or your function without calling it.")
    close = difflib.get_close_matches(name, entries, n=1)
    advice = f"did you mean {close[0]!r}?" if close else "use the name in the exercise."
    raise ValueError(f"No question is called {name!r}: {advice}")


def _locate(at: Any) -> str:
    return f"line {at[1]}: {linecache.getline(*at).strip()}" if at else ""


def _verdict(entry: keys.Entry, answer: Any) -> Verdict:
    if entry.reasons:
        return judge_choice(entry, answer)
    if answer is None:
        return Verdict(entry.name, "not attempted", "Run the cell that defines it.")
    if not callable(answer):
        summary = "That name no longer holds your function: run the cell that defines it again."
        return Verdict(entry.name, "error", summary)
    if not is_attempt(answer):
        return Verdict(entry.name, "not attempted", "Put your code in place of the `...`.")
    outcomes, printed = [], []
    for case in entry.cases:
        with redirect_stdout(io.StringIO()) as output:
            outcomes.append(call(answer, case.arguments, getattr(answer, "__globals__", {})))
        printed.append(output.getvalue()[:2000].rstrip())
    verdict = judge(entry, outcomes, _locate)
    for case, text in zip(entry.cases, printed, strict=True):
        if case is verdict.case and text:
            return replace(verdict, details=(*verdict.details, ("you printed", text)))
    return verdict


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
        entry, named = _find(question, namespace)
        return _show(Feedback((_verdict(entry, named if answer is None else answer),)))
    course = keys.read_all(find_course())
    if not any(entry.name in namespace for key in course for entry in key.entries):
        return _show(Feedback((), "Nothing to check yet: run the cells that hold your answers."))
    key = keys.best_match(course, set(namespace))
    status = {e.name: _verdict(e, namespace.get(e.name)).status for e in key.entries}
    earned = sum(entry.points for entry in key.entries if status[entry.name] == "right")
    verdicts = tuple(Verdict(*pair) for pair in status.items())
    return _show(Feedback(verdicts, f"{earned:g} of {key.points:g} points on the practice inputs."))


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
    entry, _ = _find(question, sys._getframe(1).f_globals)
    _hints_given[entry.name] += 1
    hints = (
        Verdict(entry.name, "hint", f"({number} of {len(entry.hints)}) {text}")
        for number, text in enumerate(entry.hints[: _hints_given[entry.name]], 1)
    )
    return _show(Feedback(tuple(hints)))
