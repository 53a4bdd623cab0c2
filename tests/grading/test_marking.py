"""Marking by hand, through the screen's own widgets, and what goes back to students."""

import io
import json
import re
import shutil
import zipfile

import nbformat
import pytest

from mlcourse import mark
from mlcourse.cli import main
from mlcourse.grading import layout, submission
from mlcourse.grading.questions.base import Form
from mlcourse.grading.reports.drawing import redraw
from mlcourse.grading.reports.marking.desk import Desk
from tests.grading.homework import grade, rows, saved, write_class, zipped
from tests.spam_homework import NAME, SOLUTION, homework, write_course

pytestmark = pytest.mark.xdist_group("spam")

ADA, BO = "testada_11_501_hw.ipynb", "testbo_12_502_hw.ipynb"
TAG = "<img src=x onerror=alert(1)>"
BOOK = "Student,ID,Spam (9)\nPoints Possible,,15\nAda Test,11,\nBo Test,12,\n"


@pytest.fixture(scope="module")
def first_grading(spam_course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("marking")
    files = {ADA: homework(spam_course), BO: homework(spam_course, verdict=f"Yes {TAG}")}
    write_class(folder, {"class.zip": zipped(files), "book.csv": BOOK.encode()})
    words = "--course", spam_course.root, "--gradebook", folder / "book.csv"
    assert grade(folder / "class.zip", "--out", folder / "out", *words) == 0
    return folder


@pytest.fixture
def out(first_grading, tmp_path, monkeypatch):
    monkeypatch.setattr(Desk, "changed", lambda self: None)  # the browser test waits for that
    return shutil.copytree(first_grading / "out", tmp_path / "out")


def at(screen, question, name):
    screen.question.value = NAME, question
    screen.names.value, screen.student.value = True, ""
    screen.student.value = name
    return screen.form


def totals(out):
    redraw(out)
    return {row["student"]: row["score"] or row["status"] for row in rows(out / "grades.csv")}


def mark_everything(out):
    screen = mark(out)
    for question, name in [(q, n) for q in ("plot", "verdict") for n in ("testada", "testbo")]:
        at(screen, question, name)
        screen.press("2")
    return screen


def test_unmarked_work_is_pending_and_fills_no_gradebook(out):
    assert totals(out) == {"testada": "pending", "testbo": "pending"}
    assert len(rows(out / "book-filled.csv")) == 1
    assert not list(out.glob("*.zip"))
    screen = mark(out)
    at(screen, "plot", "testada").nothing.value = True
    at(screen, "verdict", "testada").ticks[1].value = True
    at(screen, "verdict", "testbo").comment.value = "A comment is no mark."
    assert totals(out) == {"testada": "12", "testbo": "pending"}
    assert [row["ID"] for row in rows(out / "book-filled.csv")[1:]] == ["11"]


def test_names_are_hidden_and_answers_are_text_and_pictures(out):
    screen = mark(out)
    assert "base64,iVBOR" in screen._work.value  # drawn in grading, as it was saved without outputs
    screen.question.value = NAME, "verdict"
    shown = []
    for _ in range(2):
        screen.press("ArrowRight")
        shown.append(screen._heading.value + screen._work.value + screen._brief.value)
    assert not [text for text in shown if "testada" in text or "testbo" in text or TAG in text]
    assert sum("&lt;img src=x" in text for text in shown) == 1
    assert all("Would you let" in text and "No. It beats" in text for text in shown)


def test_an_items_points_change_every_mark_and_outlive_a_regrade(out, first_grading):
    screen = mark_everything(out)
    assert totals(out) == {"testada": "13", "testbo": "13"}
    screen.form.points[1].value = 1.5
    screen.new_item.value = "Too long"
    screen.form.points[2].value = -1
    screen.press("3")
    assert grade(first_grading / "class.zip", "--out", out) == 0
    assert totals(out) == {"testada": "12.5", "testbo": "11.5"}


def test_an_override_needs_a_reason_and_can_be_removed(out):
    form = at(mark_everything(out), "best_k", "testada")
    form.score.value = 0.5
    form.override.click()
    assert totals(out)["testada"] == "13"
    form.reason.value = "Copied from the forum."
    form.override.click()
    assert totals(out)["testada"] == "11.5"
    assert "Copied from the forum." in next(out.glob("feedback/testada*")).read_text("utf-8")
    form.undo.click()
    assert totals(out)["testada"] == "13"


def test_two_markers_get_different_answers_and_lose_no_click(out):
    one, other = mark(out), mark(out)
    assert one.position != other.position
    forms = [at(screen, "verdict", "testada") for screen in (one, other)]
    forms[0].ticks[0].value = True
    forms[1].ticks[1].value = True
    assert [tick.value for tick in forms[1].ticks] == [True, True]


def test_a_keystroke_that_arrives_after_a_move_reaches_its_own_answer(out):
    screen = mark(out)
    form = at(screen, "verdict", "testada")
    screen.press("ArrowRight")
    form.comment.value = "For Ada."
    assert at(screen, "verdict", "testbo").comment.value == ""
    assert at(screen, "verdict", "testada").comment.value == "For Ada."


def test_a_changed_answer_is_marked_again_and_an_unchanged_one_is_not(out, spam_course):
    screen = mark_everything(out)
    again = homework(spam_course, verdict="I have changed my mind.")
    assert (
        grade(write_class(out.parent / "late", {"testada_11_777_hw.ipynb": again}), "--out", out)
        == 0
    )
    redraw(out)
    (row,) = [row for row in rows(out / "grades.csv") if row["status"] == "pending"]
    assert row["note"] == "11 so far, with verdict still to be marked."
    screen.press("Enter")  # a screen that was open all the while
    screen.press("Enter")
    assert "changed my mind" in screen._work.value
    screen.form.keep.click()
    redraw(out)
    assert [row["score"] for row in rows(out / "grades.csv") if row["score"]] == ["13", "13"]


def test_a_reworded_prompt_and_a_corrected_setup_cost_no_mark(out, spam_course, tmp_path):
    mark_everything(out)
    course = shutil.copytree(spam_course.root, tmp_path / "course")
    corrected = SOLUTION.replace("Say why.", "Why?").replace("random_state=0", "random_state=5")
    write_course(course, corrected)
    assert grade("--out", out, "--course", course) == 0
    assert totals(out) == {"testada": "13", "testbo": "13"}


def test_canvas_would_give_each_student_their_own_feedback(out):
    mark_everything(out)
    redraw(out)
    with zipfile.ZipFile(out / f"{NAME}-feedback-canvas.zip") as archive:
        # As Canvas reads a name: its first two numbers are the user and their upload.
        ids = {tuple([p for p in n.split("_") if p.isdigit()][:2]): n for n in archive.namelist()}
        assert list(ids) == [("11", "501"), ("12", "502")]
        # Canvas then renames it hw.ipynb, after the upload.
        notebook = nbformat.read(io.TextIOWrapper(archive.open(ids["12", "502"])), 4)
    nbformat.validate(notebook)
    page = notebook.cells[0].outputs[0].data["text/html"]
    assert "13 of 15" in page and "Yes &lt;img" in page and "model = grid" in page
    assert "lost email" not in page and "No. It beats" not in page


def test_moodle_would_give_a_groups_feedback_to_its_members_alone(spam_course, tmp_path, capsys):
    untouched = json.loads(spam_course.exercise(NAME).read_bytes())
    files = {
        f"Team {team}_assignsubmission_file/{team[0]}.ipynb": untouched for team in ("A_7", "B_8")
    }
    sheet = "Identifier,Full name,Group,Grade,Maximum grade\n"
    sheet += "Participant 7,Ada_Test,Team_B,,15\nParticipant 8,Bo Test,Team_A,,15\n"
    write_class(tmp_path, {"class.zip": zipped(files), "sheet.csv": sheet.encode()})
    out = tmp_path / "out"
    assert grade(tmp_path / "class.zip", "--out", out, "--course", spam_course.root) == 0
    assert "needs --gradebook" in capsys.readouterr().out and not list(out.glob("*.zip"))
    assert grade("--out", out, "--gradebook", tmp_path / "sheet.csv") == 0
    with zipfile.ZipFile(out / f"{NAME}-feedback-moodle.zip") as archive:
        # As Moodle reads a folder's name: name, participant, then the plugin's type and name.
        found = {tuple(n.split("_")[1:4]): archive.read(n).decode() for n in archive.namelist()}
    teams = {key: re.search(r"Feedback for (Team .)", page)[1] for key, page in found.items()}
    plugin = "assignsubmission", "file"
    assert teams == {("8", *plugin): "Team A", ("7", *plugin): "Team B"}


def test_mark_refuses_a_folder_that_was_not_graded_into(tmp_path, capsys):
    assert main(["mark", str(tmp_path)]) == 2
    assert "run `mlcourse grade" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def text(source):
    return {"cell_type": "markdown", "source": source}


@pytest.mark.parametrize(
    "edit",
    [
        lambda cells: cells[-2].update(source="Mine."),
        lambda cells: cells[-2].update(source="".join(cells[-2]["source"]) + "\nMine."),
        lambda cells: cells.insert(-2, text("Mine.")),
        lambda cells: cells.append(text("Mine.")),
        lambda cells: cells.insert(1, text("Mine.")),
        lambda cells: cells.__setitem__(slice(-2, None), [text("Mine.")]),
        lambda cells: cells[-2].update(cell_type="code", source="# Mine."),
    ],
    ids=["no label", "below", "above", "after the check", "far away", "no check", "as a comment"],
)
def test_a_written_answer_is_found_wherever_it_was_put(spam_course, edit):
    exercise = submission.read(spam_course.exercise(NAME).read_bytes(), "")
    assert layout.by_hand_answer("verdict", Form.TEXT, exercise, exercise) == []
    notebook = json.loads(spam_course.exercise(NAME).read_bytes())
    edit(notebook["cells"])
    cells = submission.read(saved(notebook), "")
    (position,) = layout.by_hand_answer("verdict", Form.TEXT, cells, exercise)
    assert layout.own_text(cells[position]).strip("# ") == "Mine."
