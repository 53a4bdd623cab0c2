"""Judge an answer's outcomes against a key, and put the result into words."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

from mlcourse.grading.calling import Outcome
from mlcourse.grading.compare import difference
from mlcourse.grading.keys import Case, Entry
from mlcourse.grading.values import show

#: Turns an outcome's "at" into words, such as "line 3: return hits / total".
Locate = Callable[[Any], str]

_LOOKS = {
    "right": ("✓", "#009E73"),
    "wrong": ("✗", "#D55E00"),
    "error": ("!", "#D55E00"),
    "not attempted": ("○", "#888888"),
    "hint": ("?", "#3d9bd4"),
}


def with_code(sentence: str) -> str:
    """Turn an author's sentence into HTML, with what is in backticks set as code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(sentence))


@dataclass(frozen=True, repr=False)
class Verdict:
    """What became of one question: `status` is "right", "wrong", "error" or "not attempted"."""

    question: str
    status: str
    summary: str = ""
    details: tuple[tuple[str, str], ...] = ()  # labelled text, which may be the learner's own
    mistake: str = ""
    case: Case | None = None  # the smallest that failed

    def __repr__(self) -> str:
        lines = [f"{_LOOKS[self.status][0]} {self.question}: {self.status}. {self.summary}".strip()]
        for label, text in self.details:
            lines.append(f"  {label}: " + text.replace("\n", "\n    "))
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        # Text keeps the page's colour and the tint is translucent, so light and dark both work.
        sign, color = _LOOKS[self.status]
        rows = "".join(
            f'<span style="opacity:0.75">{escape(label)}</span><pre style="margin:0;padding:0;'
            f'background:none;white-space:pre-wrap;overflow-wrap:anywhere">{escape(text)}</pre>'
            for label, text in self.details
        )
        grid = "display:grid;grid-template-columns:auto 1fr;gap:0.15em 1em;align-items:baseline"
        return (
            f'<div style="border-left:4px solid {color};background:{color}1a;padding:0.45em 0.8em;'
            f'margin:0.2em 0"><b>{sign} {escape(self.question)}: {self.status}.</b> '
            + with_code(self.summary)
            + (f'<div style="{grid};margin-top:0.4em">{rows}</div>' if rows else "")
            + "</div>"
        )


def _mistake(entry: Entry, outcomes: list[Outcome]) -> str:
    """Return the sentence of the declared mistake that these outcomes are most like, if any.

    Two people with one misconception may still treat 0/0 differently, so a call on which either
    raises an error or gives NaN does not count against a match.
    """
    best, most = "", 0
    for position, sentence in enumerate(entry.mistakes):
        shared, telling = 0, False
        for case, outcome in zip(entry.cases, outcomes, strict=True):
            wrong = case.wrong[position]
            if entry.agree(outcome, wrong):
                shared += 1
                telling = telling or not entry.agree(outcome, case.right)
            elif not ("error" in outcome or "error" in wrong or "NaN" in json.dumps(wrong)):
                break
        else:
            # A shared error alone proves little: the rest of the behaviour must match as well.
            if telling and shared > max(most, len(outcomes) / 2):
                best, most = sentence, shared
    return best


def error_details(outcome: Outcome, locate: Locate) -> tuple[tuple[str, str], ...]:
    """Describe an error and where it happened."""
    error = ": ".join(filter(None, [outcome["error"], outcome.get("message")]))
    return (("error", error),) + ((("at", where),) if (where := locate(outcome.get("at"))) else ())


def judge(entry: Entry, outcomes: list[Outcome], locate: Locate) -> Verdict:
    """Compare the outcome of each case with the solution's, and explain the first that differs."""
    for case, outcome in zip(entry.cases, outcomes, strict=True):
        if entry.agree(outcome, case.right):
            continue
        mistake, expected = _mistake(entry, outcomes), case.right["value"]
        details = tuple(zip(entry.parameters, map(show, case.arguments), strict=False))
        if "error" in outcome:
            status, summary = "error", "Your function raised an error on this input."
            details += error_details(outcome, locate)
        else:
            got = outcome["value"]
            status, summary = "wrong", difference(got, expected, entry.rtol, entry.atol) or ""
            if got is None:
                summary = "Your function returned None: is a `return` missing?"
            details += (("you returned", show(got)), ("expected", show(expected)))
        return Verdict(entry.name, status, mistake or summary, details, mistake, case)
    return Verdict(entry.name, "right")


def judge_choice(entry: Entry, answer: Any) -> Verdict:
    """Judge a multiple-choice answer, and give the reason for the option chosen."""
    letter = str(answer).strip(" ().").lower()
    if answer is None or letter in ("?", ""):
        return Verdict(entry.name, "not attempted", "Put a letter in place of the `?`.")
    if letter not in entry.reasons:
        letters = ", ".join(f'`"{option}"`' for option in entry.reasons)
        return Verdict(entry.name, "error", f"Answer with one of {letters}.")
    return Verdict(
        entry.name, "right" if letter == entry.option else "wrong", entry.reasons[letter]
    )
