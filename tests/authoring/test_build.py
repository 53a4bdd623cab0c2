"""`mlcourse build`, on a course that holds one small set."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from mlcourse.authoring import build, notebooks
from mlcourse.cli import main
from mlcourse.course import Course, CourseError
from tests.course import FIRST_RELEASE, ROOT, printed
from tests.grading.homework import grade

pytestmark = pytest.mark.xdist_group("build")

SCRIPT, CHECKS = "solutions/py/20_margins.py", "solutions/checks/20_margins.py"
SOLUTION, EXERCISE = "solutions/20_margins.ipynb", "exercises/20_margins.ipynb"
KEY = "exercises/keys/20_margins.json"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    (course / "exercises/keys").mkdir(parents=True)
    for name in (SCRIPT, CHECKS):
        (course / name).parent.mkdir(parents=True)
        shutil.copy(FIRST_RELEASE / "course" / name, course / name)
    assert list(build.build(Course(course))) == [
        course / name for name in (KEY, SOLUTION, EXERCISE)
    ]
    return course


@pytest.fixture
def course(built, tmp_path, monkeypatch):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def test_this_course_is_up_to_date():
    assert build.stale(Course(ROOT)) == []


def test_the_exercise_has_stubs_and_nothing_untagged(course):
    cells = notebooks.read(course / EXERCISE).cells
    assert cells[2].source.endswith('at least margin."""\n    ...  # your code here')
    assert "not attempted" in printed(cells[3])
    assert cells[5].source == 'closest_call = "?"'
    assert not re.search("np.sum|The sign is", (course / EXERCISE).read_text("utf-8"))
    assert main(["build", "--check"]) == 0
    assert list(build.build(Course(course))) == []


@pytest.mark.parametrize(
    ("name", "old", "new", "problem"),
    [
        (SCRIPT, "# Margins", "# Gaps", "out of step"),
        (SOLUTION, "# Margins", "# Gaps", "out of step"),
        (SOLUTION, '"execution_count": 1,', '"execution_count": null,', "not executed"),
        (CHECKS, "points=2", "points=3", "20_margins.json is not what"),
        (KEY, '"points":2', '"points":3', "20_margins.json is not what"),
        (KEY, "{", "", "20_margins.json is not what"),
        (EXERCISE, "your code here", "mine", "edited after it was built"),
    ],
)
def test_check_fails_on_anything_stale(course, capsys, name, old, new, problem):
    edit(course / name, old, new)
    assert main(["build", "--check"]) == 1
    assert problem in capsys.readouterr().out


def test_nbval_fails_on_a_changed_number(course):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("print(round(2 / 3, 3))")])
    notebooks.execute(notebook, course / "sum.ipynb")
    notebooks.write(notebook, course / "sum.ipynb", paired=False)
    edit(course / "sum.ipynb", "0.667", "0.668")
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "-n0", "sum.ipynb"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert (run.returncode, "mismatch 'stdout'" in run.stdout) == (1, True)


@pytest.mark.parametrize(("edited", "other"), [(SCRIPT, SOLUTION), (SOLUTION, SCRIPT)])
def test_the_edited_half_of_a_pair_wins_even_if_it_looks_older(course, edited, other):
    edit(course / edited, "# Margins", "# Gaps")
    (course / other).touch()
    assert notebooks.newest(course / SOLUTION).cells[0].source.startswith("# Gaps")
    edit(course / other, "# Margins", "# Spaces")
    with pytest.raises(CourseError, match="both edited"):
        list(build.build(Course(course)))


def test_stops_at_an_exercise_that_someone_has_worked_in(course, capsys):
    edit(course / EXERCISE, "...  # your code here", "return 1")
    before = {path: path.read_bytes() for path in course.rglob("*.*") if path.is_file()}
    assert main(["build"]) == 2
    assert f"Someone has worked in {course / EXERCISE}" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (
            CHECKS,
            "abs(scores) > margin",
            "abs(scores) >= margin",
            "tells the solution from the mist",
        ),
        (CHECKS, "not -margin < score", "not -margin <= score", "but its reference gives"),
        (SCRIPT, "np.abs(scores)", "np.abs(score)", "failed at cell 3, line 3"),
        (SCRIPT, 'closest_call = "b"', 'closest_call = "z"', "one of its options"),
        (SCRIPT, 'tags=["stub"]', 'tags=["stub", "setup"]', "tagged stub alone"),
        (SCRIPT, 'tags=["prompt"]', 'tags=["Prompt"]', "write prompt"),
        (SOLUTION, "import numpy as np", "# %% part two", "would split its cell"),
        (CHECKS, "points=2", 'points="2"', "must be numbers"),
        (CHECKS, "closest_call =", "nearest_call =", "answers no question"),
    ],
)
def test_a_faulty_question_is_named(course, name, old, new, message):
    edit(course / name, old, new)
    with pytest.raises(CourseError, match=message):
        list(build.build(Course(course)))


def test_two_sets_can_share_their_questions_names(course, capsys):
    for name in (SCRIPT, CHECKS):
        shutil.copy(course / name, course / name.replace("20", "21"))
    edit(course / SCRIPT.replace("20", "21"), 'closest_call = "b"', 'closest_call = "c"')
    edit(course / CHECKS.replace("20", "21"), "points=2", "points=5")
    assert main(["build"]) == 0
    twin = course / SOLUTION.replace("20", "21")
    assert "closest_call: right" in printed(notebooks.read(twin).cells[-1])
    assert grade(course / SOLUTION, twin) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "20_margins 20_margins 2/2 21_margins 21_margins 5/5" in said


def test_a_set_of_the_first_release_is_current_and_grades_and_builds(tmp_path, monkeypatch, capsys):
    shutil.copytree(FIRST_RELEASE / "course", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    for _ in ("as it was built", "built again"):
        assert main(["build", "--check"]) == 0
        assert grade(FIRST_RELEASE / "course" / SOLUTION) == 0
        assert "20_margins  2/2" in capsys.readouterr().out
        assert main(["build", "20"]) == 0
    assert (tmp_path / KEY).read_text("utf-8").startswith('{"format":2')
