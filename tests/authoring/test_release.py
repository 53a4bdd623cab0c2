"""What students get: the edition, week by week, a handout, and a corrected exercise."""

import json
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest

from mlcourse import workspace
from mlcourse.authoring import copies, notebooks
from mlcourse.cli import main
from mlcourse.course import Course
from tests import leaks
from tests.course import COURSE, printed
from tests.grading.homework import code, grade, saved, write_class
from tests.spam_homework import NAME, answered, homework

pytestmark = pytest.mark.xdist_group("spam")

FIRST = "01_prediction_problems"
EDITION = Path("../edition")


@pytest.fixture
def course(spam_course, tmp_path, monkeypatch):
    """An instructor's course: the stock one, their homework, and things left lying about."""
    course = Course(shutil.copytree(spam_course.root, tmp_path / "course"))
    copies.init(COURSE, course.root)
    monkeypatch.chdir(course.root)
    strays = ["exercises/TA_rubric.md", "notebooks/graded/seed.txt", "exercises/subs/ada.py"]
    write_class(course.root, dict.fromkeys(strays, b"STRAY"))
    shutil.copy(course.solution(NAME), f"exercises/{NAME}.ipynb.bak")
    return course


def publish(capsys, listed=None):
    if listed is not None:
        Path("release.toml").write_text(listed)
    assert main(["init", str(EDITION), "--student"]) == 0
    return capsys.readouterr().out


def course_files(root):
    return {name for name, _ in workspace.files_in(root, "notebooks", "exercises", "solutions")}


def secrets_of(course):
    """Worked answers, held-out rows and labels, hidden values and rubrics."""
    questions = json.loads(course.private_key(NAME).read_bytes())["questions"]
    hidden = [questions[3]["actual"][:40], questions[4]["right"]["value"]]
    held_out = Path("solutions/held_out.csv").read_text().splitlines()[1:4]
    spelt = [json.dumps(secret, separators=(",", ":")).strip("[]") for secret in hidden]
    return [*leaks.solution_lines(course), *spelt, *held_out, *questions[5]["rubric"], "STRAY"]


def test_without_a_list_only_the_stock_course_is_released(course, capsys):
    said = publish(capsys)
    assert f"Held back: lessons none; sets {NAME};" in said
    assert course_files(EDITION) == {
        n for n in course_files(COURSE.root) if "/py/" not in n and not n.startswith("solutions/")
    }

    (
        EDITION / f"notebooks/{FIRST}.ipynb"
    ).unlink()  # held back by hand, as the first release had it
    assert f"Held back: lessons {FIRST};" in publish(capsys)
    assert not (EDITION / f"notebooks/{FIRST}.ipynb").exists()


def test_an_edition_is_updated_week_by_week_and_leaks_nothing(course, capsys):
    publish(capsys, 'lessons = ["00", "01"]\nsets = ["01"]')
    week_1 = {"notebooks/00_start_here.ipynb", f"notebooks/{FIRST}.ipynb"}
    week_1 |= {f"exercises/{FIRST}.ipynb", f"exercises/keys/{FIRST}.json"}
    assert course_files(EDITION) == week_1
    assert "Added" not in publish(capsys)

    (EDITION / "README.md").write_text("My own words.")
    said = publish(capsys, 'lessons = ["00", "01"]\nsets = ["01", "30"]')
    added = [f"exercises/{NAME}.ipynb", f"exercises/keys/{NAME}.json", "exercises/emails.csv"]
    assert f"Added: {', '.join(added)}." in said
    assert (EDITION / "README.md").read_text() == "My own words."
    assert leaks.found_in(EDITION, secrets_of(course)) == []
    assert len(leaks.found_in(course.root / "solutions/keys", secrets_of(course))) == 1

    said = publish(capsys, 'lessons = ["00", "01"]\nsets = ["01"]\nsolutions = ["01"]')
    assert course_files(EDITION) == week_1 | {f"solutions/{FIRST}.ipynb"}
    assert "Removed: exercises/30_spam.ipynb" in said
    assert grade(course.solution(FIRST), "--course", EDITION) == 0
    assert "practice" in capsys.readouterr().out
    assert main(["init", str(EDITION)]) == 2


def test_an_edition_of_the_first_release_is_brought_up_to_date(course, capsys):
    publish(capsys)
    (EDITION / ".edition.json").unlink()
    old = {"mlcourse/grading/marking.py": b"old", f"exercises/keys/{FIRST}.json": b"old"}
    write_class(EDITION, old | {"exercises/TA_rubric.md": b"leaked"})
    assert "not released (delete it before you publish): exercises/TA_rubric.md" in publish(capsys)
    assert not (EDITION / "mlcourse/grading/marking.py").exists()
    assert Course(EDITION).key(FIRST).read_bytes() == course.key(FIRST).read_bytes()
    assert Path("../edition-before-upgrade/mlcourse/grading/marking.py").read_bytes() == b"old"


@pytest.mark.parametrize(
    ("listed", "message"),
    [
        ('sets = ["0"]', "could be any of"),
        ('sets = ["99"]', "No set has a name"),
        ("sets = [1]", "a list in quotes"),
        ('set = ["01"]', "not one of lessons, sets"),
        ("sets = [01]", "cannot be read"),
        ('files = ["../x"]', "no file of the course"),
    ],
)
def test_a_faulty_list_publishes_nothing(course, capsys, listed, message):
    Path("release.toml").write_text(listed)
    assert main(["init", str(EDITION), "--student"]) == 2
    assert message in capsys.readouterr().err
    assert not EDITION.exists()


def test_a_handout_checks_answers_wherever_it_is_unpacked(course, tmp_path, capsys):
    handout = tmp_path / "out/hw.zip"
    handout.parent.mkdir()
    assert main(["handout", "30", str(handout)]) == 2
    assert "is not released" in capsys.readouterr().err
    Path("release.toml").write_text('sets = ["30"]')
    assert [main(["handout", "30", str(handout)]) for _ in range(2)] == [0, 0]
    assert leaks.found_in(handout.parent, secrets_of(course)) == []

    inside_another_course = course.root / "exercises/downloads"
    zipfile.ZipFile(handout).extractall(inside_another_course)
    notebook = nbformat.reads(json.dumps(homework(course)), 4)
    notebooks.execute(notebook, inside_another_course / NAME / "exercises/mine.ipynb")
    shown = "\n".join(map(printed, notebook.cells))
    assert "spam_share: right" in shown and "model: ready to hand in" in shown


@pytest.mark.parametrize("base_is_known", [True, False])
def test_a_learners_work_carries_over_into_a_corrected_exercise(course, base_is_known):
    mine = Course(workspace.own_copy().root)
    if not base_is_known:  # as in a copy that the first release set out
        record = json.loads(mine.set_out_record.read_bytes())
        mine.set_out_record.write_text(json.dumps(record | {"cells": {}}))
    work = answered(mine.exercise(NAME), {"best_k": "_, best_k = 0, 45", "verdict": "My view."})
    if base_is_known:
        work["cells"][1]["source"] = "".join(work["cells"][1]["source"]) + "\nmine = train"
    work["cells"].insert(4, code("scratch = 1") | {"id": "a1b2", "execution_count": None})
    mine.exercise(NAME).write_bytes(saved(work))
    corrected = course.exercise(NAME).read_text("utf-8").replace("1, 9 and 45", "1, 9 and 99")
    course.exercise(NAME).write_text(corrected, "utf-8")

    (earlier,) = workspace.own_copy().carried_over.values()
    assert earlier.read_bytes() == saved(work)
    merged = nbformat.read(mine.exercise(NAME), 4)
    nbformat.validate(merged)
    sources = [cell.source for cell in merged.cells if "earlier copy" not in cell.source]
    before = ["".join(cell["source"]).replace("9 and 45", "9 and 99") for cell in work["cells"]]
    assert sources == before
    assert len(merged.cells) == len(before) + (not base_is_known)
    assert workspace.own_copy() == workspace.OwnCopy(mine.root)
