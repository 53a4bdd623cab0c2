"""The next step for a learner whose answer cannot be judged yet. Only `check` gives it."""

import difflib
import re
from importlib.util import find_spec
from typing import Any

from mlcourse.grading.history import Failure
from mlcourse.grading.questions.base import Form, Question
from mlcourse.grading.questions.choice import ChoiceQuestion
from mlcourse.grading.questions.keys import Key
from mlcourse.grading.questions.outcomes import Namespace, Outcome
from mlcourse.grading.questions.probes import is_function_attempt, is_variable_attempt
from mlcourse.grading.questions.verdicts import Status, Verdict

_ALIASES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot", "sns": "seaborn"}
_AFTER_A_RESTART = "After a restart, Python has forgotten it, though your work is still there."


def is_attempt(question: Question, answer: Any) -> bool:
    is_function = question.form is Form.FUNCTION
    return is_function_attempt(answer) if is_function else is_variable_attempt(answer)


def not_run(question: Question, key: Key, namespace: Namespace) -> str:
    """Say why a question's name means nothing yet."""
    return misspelt(question, key, namespace) or (
        f"Run the cell that defines `{question.name}`. {_AFTER_A_RESTART}"
    )


def misspelt(question: Question, key: Key, namespace: Namespace) -> str:
    """Point to an answer whose name is nearly the question's, if there is one."""
    others = [name for name in namespace.keys() - key.names if not name.startswith("_")]
    for name in difflib.get_close_matches(question.name, others, cutoff=0.85):
        if is_attempt(question, namespace[name]):
            return (
                f"You have defined `{name}`. If that is your answer, rename it `{question.name}`."
            )
    return ""


def _failed(question: Question, failure: Failure) -> Verdict:
    error = failure.error
    if isinstance(error, NameError) and isinstance(question, ChoiceQuestion):
        summary = f'Put the letter in quotes, as in `{question.name} = "a"`, and run that cell.'
        return question.verdict(Status.ERROR, summary)
    if isinstance(error, SyntaxError):
        what = f"has a syntax error on line {error.lineno} ({error.msg})"
    else:
        what = f"stopped with {type(error).__name__}"
    summary = f"The cell that defines it {what}, so Python has not taken it. Mend it, and run it."
    return question.verdict(Status.ERROR, summary)


def before_judging(
    question: Question, answer: Any, key: Key, namespace: Namespace, failure: Failure | None
) -> Verdict | None:
    """Return what stands in the way of judging an answer, if anything does."""
    if question.form.is_marked_by_hand:
        return None
    is_made = is_attempt(question, answer)
    if failure and (failure.is_edit or not is_made):
        return _failed(question, failure)
    if is_made:
        return None
    if answer is None:
        return question.verdict(Status.NOT_ATTEMPTED, not_run(question, key, namespace))
    if question.form is Form.FUNCTION and not callable(answer):
        summary = "That name no longer holds your function: run the cell that defines it again."
        return question.verdict(Status.ERROR, summary)
    if question.form is Form.FUNCTION:
        what = "your code in place of the `...`"
    elif question.blank == "...":
        what = "your answer in place of the `...`"
    else:
        what = "a letter in place of the `?`"
    summary = f"Put {what}, and run that cell: an edit counts only once it has been run."
    return question.verdict(Status.NOT_ATTEMPTED, misspelt(question, key, namespace) or summary)


def after_failing(answer: Any, outcome: Outcome, key: Key, namespace: Namespace) -> str:
    """Say what a function lacks, if it failed for want of an import or of another answer."""
    used = getattr(getattr(answer, "__code__", None), "co_names", ())
    for other in key.questions:
        is_helper = other.form is Form.FUNCTION and other.name in used
        if is_helper and not is_attempt(other, namespace.get(other.name)):
            return f"It uses `{other.name}`: answer that question and run its cell first."
    missing = re.match(r"name '(\w+)' is not defined", outcome.message)
    if not (missing and outcome.error == "NameError"):
        return ""
    name = missing[1]
    if name in _ALIASES:
        return f"Add `import {_ALIASES[name]} as {name}` above your function, and run the cell."
    if f"{name}." in (outcome.at.text if outcome.at else "") and find_spec(name):
        return f"Add `import {name}` above your function, and run the cell."
    return f"Python knows no `{name}`: check its spelling, import it, or run the cell defining it."
