"""What an author can ask for, in one set, through both `check` and `grade`."""

import json
import shutil
from contextlib import closing

import nbformat
import pytest

from mlcourse.authoring import build, notebooks
from mlcourse.course import Course, CourseError
from mlcourse.grading.batch import Batch
from mlcourse.grading.questions import keys
from mlcourse.grading.sandbox import confine
from mlcourse.grading.schemes import Schemes
from tests.course import printed
from tests.grading.homework import hand_in
from tests.spam_homework import answered, write_course

pytestmark = pytest.mark.xdist_group("options")

NAME = "31_quiz"
DATA = """import os; os.makedirs("solutions/data", exist_ok=True)
text = "day,shop,sold\\n2024-01-01,a,3\\n2024-01-02,b,9\\n2024-01-06,c,5"
open("solutions/data/sales.csv", "w").write(text)"""
RIGHT = {
    "error_rate": "def error_rate(actual, predicted):\n    return np.mean(actual != predicted)",
    "odds_wrong": "def odds_wrong(actual, predicted):\n"
    "    return (1 + error_rate(actual, predicted)) / (2 - error_rate(actual, predicted))",
    "weekends": "def weekends(table):\n    return table['day'].dt.dayofweek.ge(5).sum()",
    "ranking": "ranking = sales.set_index('shop')['sold'].sort_values(ascending=False)",
    "total": "total = 7919 * sales['sold'].sum()",
    "double": "double = 2 * total",
    "two_shops": "two_shops = ['a', 'b']",
    "best": 'best = "B"',
    "why": "<!-- answer: why -->\nBecause.",
}
SOLUTION = """# %% tags=["setup"]
import numpy as np
import pandas as pd
from mlcourse import check
sales = pd.read_csv("data/sales.csv", parse_dates=["day"])
""" + "".join(
    f'\n# %% [markdown] tags=["stub"]\n# Because.\n\n# %% tags=["check"]\ncheck("{name}")\n'
    if name == "why"
    else f'\n# %% tags=["stub"]\n{cell}\n\n# %% tags=["check"]\ncheck("{name}")\n'
    for name, cell in RIGHT.items()
)
CHECKS = """
import pandas as pd
from mlcourse.grading import Choice, Settings, Value, Written, question

settings = Settings(seconds=60)

@question(forbid=["sklearn"])
def error_rate(rng, size):
    return rng.integers(2, size=4 * size), rng.integers(2, size=4 * size)

@question(uses=["error_rate"], points=3)
def odds_wrong(rng, size):
    return error_rate.draw(rng, size)

@odds_wrong.part(1, "It is positive.")
def _(result, actual):
    assert result > 0 and len(actual)

@question(hidden=True)
def weekends(rng, size):
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(30, size=3 * size), "D")
    return (pd.DataFrame({"day": days}),)

ranking = Value(points=3, ordered=True, hidden=False)

@ranking.part(1, "It has every shop.")
def _(result, expected):
    assert set(result.index) == set(expected.index)

total = Value(forbid=["statistics"])
double = Value(uses=["total"], hidden=False)
two_shops = Value(points=2, hidden=False)

@two_shops.part(2, "It names two different shops.")
def _(result):
    return len(set(result)) == 2 and set(result) <= set("abc")

best = Choice(points=1, reasons={"A": "Too few.", "B": "It sold most.", "C": "Nearly."})
why = Written(rubric={"Gives a reason": 1}, hidden=False)
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("quiz"), SOLUTION, CHECKS, NAME, DATA)


@pytest.fixture(scope="module")
def graded(course, runner):
    with closing(Schemes(course, runner, 0)) as schemes:

        def verdicts(**changes):
            notebook = answered(course.exercise(NAME), RIGHT | changes)
            return {v.question: v for v in hand_in(Batch(runner, schemes), notebook)[0].verdicts}

        yield verdicts


def checked(course, folder=None, **changes):
    """Run an answered exercise in a real kernel, and return what its checks showed."""
    notebook = nbformat.reads(json.dumps(answered(course.exercise(NAME), RIGHT | changes)), 4)
    notebooks.execute(notebook, folder / "hw.ipynb" if folder else course.exercise(NAME))
    return "\n".join(map(printed, notebook.cells))


def test_right_answers_earn_everything(graded, course):
    verdicts = graded(best='best = "b"', two_shops="two_shops = ('c', 'a')")
    assert [name for name, v in verdicts.items() if v.score < v.max_score] == ["why"]
    assert keys.read(course.key(NAME)).settings.seconds == 60


FROM_SKLEARN = """from sklearn import metrics as m
def share_right(a, b): return m.accuracy_score(a, b)
def error_rate(actual, predicted): return 1 - share_right(actual, predicted)"""
WRONG = {
    "error_rate": FROM_SKLEARN,
    "ranking": "ranking = sales.set_index('shop')['sold'].sort_values()",
    "total": "total = [1]",
    "weekends": "def weekends(table):\n    return table['day'].dt.dayofweek.ge(6).sum()",
    "two_shops": "two_shops = ['a', 'a']",
    "best": 'best = "c"',
}


def test_check_judges_what_is_open_and_only_the_form_of_what_is_hidden(course):
    shown = checked(course, **WRONG)
    for said in [
        "error_rate: wrong. It uses `sklearn.metrics",
        "ranking: partly right. The order differs.",
        "total: wrong. There is a sequence where a single number is due.",
        "It will still earn its points if it follows from your own `total`.",
        "weekends: ready to hand in.",
        "not met: It names two different shops.",
        "best: ready to hand in.",
        "+1: Gives a reason",
    ]:
        assert said in shown
    public = course.key(NAME).read_text("utf-8")
    assert [secret for secret in (str(7919 * 17), "It sold most") if secret in public] == []


def test_the_grade_agrees_and_judges_the_rest(graded):
    verdicts = graded(**WRONG)
    scores = {"error_rate": 0, "ranking": 1, "total": 0, "weekends": 0, "two_shops": 0, "best": 0}
    assert {name: verdicts[name].score for name in WRONG} == scores
    assert verdicts["best"].mistake == "Nearly."
    assert "expected" not in dict(verdicts["weekends"].details)


def test_one_slip_does_not_cost_the_question_that_builds_on_it(graded):
    slips = {"error_rate": RIGHT["error_rate"].replace("!=", "=="), "total": "total = 5"}
    verdicts = graded(**slips)
    assert [verdicts[name].score for name in (*slips, "odds_wrong", "double")] == [0, 0, 3, 1]
    verdicts = graded(**slips, double="double = 11", odds_wrong="def odds_wrong(a, b): return 9")
    assert (verdicts["double"].score, verdicts["odds_wrong"].score) == (0, 1)


@pytest.mark.parametrize(
    ("total", "score"),
    [
        ("import statistics as s\nhalf = s.fsum(sales['sold'])\ntotal = 7919 * half", 0),
        ("from statistics import mean\nother = mean([1])\n" + RIGHT["total"], 1),
        ("import statistics\ntotal = statistics.mean([1])\n" + RIGHT["total"], 1),
    ],
)
def test_a_forbidden_library_counts_only_where_the_answer_draws_on_it(graded, total, score):
    assert graded(total=total)["total"].score == score


@pytest.mark.skipif(bool(confine.obstacle()), reason="needs confinement")
def test_the_sets_data_cannot_be_changed(graded, course):
    before = course.data("data/sales.csv").read_bytes()
    verdict = graded(total="total = open('data/sales.csv', 'w')")["total"]
    assert "PermissionError" in repr(verdict)
    assert course.data("data/sales.csv").read_bytes() == before


def test_without_its_key_a_notebook_is_told_so(course, tmp_path):
    shutil.copytree(course.root / "exercises/data", tmp_path / "data")
    with pytest.raises(CourseError, match=f"The key of {NAME} is missing"):
        checked(course, tmp_path)


def test_a_file_that_a_prompt_only_mentions_is_not_left_out_in_silence(tmp_path):
    solution = '# %% [markdown] tags=["prompt"]\n# Load `extra.csv`.\n\n' + SOLUTION
    data = DATA + "\nopen('solutions/extra.csv', 'w').close()"
    with pytest.raises(CourseError, match="A prompt mentions extra.csv"):
        write_course(tmp_path, solution, CHECKS, NAME, data)


def test_changed_data_makes_the_set_stale(course, tmp_path):
    copy = Course(shutil.copytree(course.root, tmp_path / "course"))
    assert build.stale(copy) == []
    copy.data("data/sales.csv", "solutions").write_text("day,shop,sold\n2024-01-01,a,3")
    assert "is not what its solution and checks generate" in build.stale(copy)[0]


def test_a_slow_solution_raises_the_limits(tmp_path):
    busy = "import time\nend = time.process_time() + 1.5\nwhile time.process_time() < end: pass\n"
    solution = f'# %% tags=["stub"]\n{busy}slow = 1\n'
    course = write_course(
        tmp_path, solution, "from mlcourse.grading import Value\nslow = Value()", NAME, ""
    )
    assert keys.read(course.key(NAME)).settings.seconds == 20


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("result > 0", "result < 0", 'fails its part "It is positive."'),
        ("part(2,", "part(9,", "worth more than its points"),
        ('uses=["total"]', 'uses=["totl"]', "uses totl, which is no other question"),
        ('forbid=["sklearn"]', 'forbid=["numpy"]', "breaks its own rule"),
        ('forbid=["sklearn"]', 'forbid="sklearn"', "forbid must be a list"),
        ('{"Gives a reason": 1}', '["Gives a reason"]', "must give each item its points"),
    ],
)
def test_a_faulty_declaration_is_named(tmp_path, old, new, message):
    with pytest.raises(CourseError, match=message):
        write_course(tmp_path, SOLUTION, CHECKS.replace(old, new), NAME, DATA)
