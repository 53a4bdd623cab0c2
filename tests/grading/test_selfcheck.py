"""check and hint, called as in a notebook."""

import itertools
import shutil

import jupytext
import nbformat
import numpy as np
import pytest

from mlcourse import check, hint
from mlcourse.authoring import notebooks
from tests.course import ROOT, printed
from tests.grading.homework import SET, error_rate, homework


def said(source, call="check(error_rate)"):
    namespace = {"np": np, "check": check, "hint": hint}
    exec(source, namespace)
    return repr(eval(call, namespace))


@pytest.mark.parametrize("call", ["check(error_rate)", "check('error_rate')"])
def test_right(call):
    assert said("error_rate = lambda a, b: 1 - np.mean(a == b)", call) == "✓ error_rate: right."


@pytest.mark.parametrize("source", ["", error_rate('"""Doc."""', "..."), error_rate("pass")])
def test_not_attempted(source):
    assert "not attempted" in said(source, "check('error_rate')")


def test_a_known_mistake_is_named_and_shown_on_the_smallest_input():
    lines = said(error_rate("print(len(actual))", "return np.mean(actual == predicted)")).split(
        "\n"
    )
    assert lines[0].startswith("✗ error_rate: wrong. This is the accuracy")
    labels = [line.split(":")[0].strip() for line in lines[1:]]
    assert labels == ["actual", "predicted", "you returned", "expected", "you printed"]
    assert lines[-1].endswith(": 5")


def test_an_unknown_mistake_gets_no_diagnosis():
    assert "wrong. A value differs." in said(error_rate("return 0.123"))
    assert "is a `return` missing?" in said(error_rate("np.mean(actual != predicted)"))


def test_the_learners_own_error_and_line():
    text = said(error_rate("wrong = actual != predicted", "return np.mean(wrong, axis=3)"))
    assert "ValueError: axis 3 is out of bounds" in text
    assert "at: line 3" in text


@pytest.mark.parametrize(
    ("letter", "expected"),
    [("?", "not attempted"), (" B.", "right. Calling"), ("c", "wrong. A half"), ("e", "one of")],
)
def test_multiple_choice(letter, expected):
    assert expected in said(f"factory_camera = {letter!r}", "check('factory_camera')")


@pytest.mark.parametrize(
    ("seconds", "expected"), [(6, "right. One call took 6.0"), (11, "too slow")]
)
def test_an_answer_near_the_time_limit_is_warned(monkeypatch, seconds, expected):
    clock = itertools.count(step=seconds)
    monkeypatch.setattr("time.process_time", lambda: next(clock))
    assert expected in said("error_rate = lambda a, b: np.mean(a != b)")


def test_hints_come_one_more_at_a_time():
    counts = [len(hint("mistake_counts").verdicts) for _ in range(3)]
    assert counts == [1, 2, 2]


def test_the_whole_set_is_summed_up():
    text = said("error_rate = lambda a, b: np.mean(a != b)", "check()")
    assert text.count("not attempted") == 6
    assert "1 of 7 points on the practice inputs. Some cells have not been run" in text


@pytest.mark.parametrize(
    ("question", "message"), [("eror_rate", "did you mean 'error_rate'"), (0.5, "without calling")]
)
def test_bad_input_gets_a_plain_error(question, message):
    with pytest.raises(ValueError, match=message):
        check(question)


def test_works_without_solutions_renamed_and_after_a_round_trip(tmp_path):
    shutil.copytree(ROOT / "exercises/keys", tmp_path / "exercises/keys")
    key = tmp_path / f"exercises/keys/{SET}.json"
    key.write_text(key.read_text("utf-8").replace("This is the accuracy", "Found here"), "utf-8")
    answered = nbformat.from_dict(
        homework(error_rate=error_rate("return np.mean(actual == predicted)"))
    )
    notebook = jupytext.reads(jupytext.writes(answered, "py:percent"), "py:percent")
    notebooks.execute(notebook, tmp_path / "exercises/mine (1).ipynb")
    assert "Found here" in "".join(map(printed, notebook.cells))
    assert printed(notebook.cells[-1]).endswith("6 of 7 points on the practice inputs.")
