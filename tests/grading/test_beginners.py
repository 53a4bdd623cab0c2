"""What `check` and `hint` say after a beginner's slip, cell by cell in a real kernel."""

import shutil

import nbformat
import numpy as np
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

import mlcourse
from mlcourse import cli, workspace
from mlcourse.grading.questions.compare import Tolerance
from mlcourse.grading.questions.likeness import likeness
from mlcourse.grading.questions.values import plain
from tests.course import ROOT, read

pytestmark = pytest.mark.xdist_group("beginners")

SET = "08_nearest_neighbors"
HEAD = "def error_rate(actual, predicted):\n    "
RIGHT = HEAD + "return np.mean(actual != predicted)"
STUB = HEAD + "..."
CHECK = "check('error_rate')"


@pytest.fixture(scope="module")
def client():
    kernel = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    kernel.start_kernel(cwd=ROOT / "exercises")
    client = kernel.blocking_client()
    client.start_channels()
    client.wait_for_ready()
    yield client
    client.stop_channels()
    kernel.shutdown_kernel(now=True)


@pytest.fixture
def run(client):
    def run(code, cell=None):
        """Run code as JupyterLab runs the cell with this id, and return all that it shows."""
        request = client.session.msg("execute_request", {"code": code, "silent": False})
        request["metadata"] = {"cellId": cell or code}
        client.shell_channel.send(request)
        shown = []
        while True:
            message = client.get_iopub_msg(timeout=120)
            content = message["content"]
            if message["parent_header"].get("msg_id") != request["msg_id"]:
                continue
            if content.get("execution_state") == "idle":
                return "\n".join(shown)
            shown += [*content.get("traceback", []), content.get("data", {}).get("text/plain", "")]

    run("%reset -f\nimport numpy as np\nfrom mlcourse import check, hint")
    run(f"{STUB}\neverybody_votes = '?'\ndel error_rate")
    return run


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([], "After a restart"),
        ([STUB], "an edit counts only once it has been run"),
        ([STUB, RIGHT.replace("error_rate", "error_rtae")], "`error_rtae`. If that is your answer"),
        ([STUB, RIGHT.replace(":", "")], "syntax error on line 1"),
        ([RIGHT, RIGHT.replace(":", "")], "syntax error on line 1"),
        ([RIGHT, "1 / 0\n" + RIGHT], "stopped with ZeroDivisionError"),
        ([RIGHT + "\n1 / 0"], "right."),
        ([RIGHT, RIGHT.replace(":", ""), RIGHT], "right."),
        ([HEAD + "return math.fsum(actual != predicted)"], "Add `import math`"),
        ([HEAD + "return pd.Series(actual != predicted).mean()"], "`import pandas as pd`"),
        ([HEAD + "return share(actual != predicted)"], "knows no `share`"),
        ([HEAD + "return mistake_counts(actual, predicted)"], "It uses `mistake_counts`"),
        ([RIGHT + ".round(2)"], "is rounded"),
        ([RIGHT + " * -1"], "opposite sign"),
    ],
)
def test_the_next_step_after_editing_one_cell(run, cells, expected):
    for code in cells:
        run(code, "the answer")
    assert expected in run(CHECK)


def test_the_summary_of_a_set_points_to_a_misspelt_name(run):
    run(STUB + "\n" + RIGHT.replace("error_rate", "error_rtae"))
    assert "`error_rtae`" in run("del everybody_votes; check()")


def test_a_mended_cell_may_check_itself(run):
    run(RIGHT, "the answer")
    run(RIGHT.replace(":", ""), "the answer")
    assert "right." in run(f"{RIGHT}\n{CHECK}", "the answer")


def test_a_check_of_a_name_that_does_not_exist_is_followed_by_advice(run):
    assert "Run the cell that defines `error_rate`" in run("check(error_rate)")


def test_a_letter_without_quotes(run):
    run("everybody_votes = d")
    assert "Put the letter in quotes" in run("check('everybody_votes')")


@pytest.mark.parametrize("call", ["hint()", "check(everybody_votes)"])
def test_a_call_that_names_no_question_gets_one_line(run, call):
    (line,) = run(call).strip().splitlines()
    assert "name in quotes" in line


def test_a_loop_that_eats_memory_is_stopped_and_the_other_verdicts_follow(run):
    run(HEAD + "kept = []\n    while True: kept.append(np.ones(100_000)); print('again')")
    shown = run("exercise_set = '02_accuracy_and_cutoffs'\ncheck()")
    assert "MB of memory on this input" in shown
    assert "actual: " in shown and "at: line 3: while True" in shown
    assert shown.count("not attempted") == 6 and len(shown) < 5000


def test_the_last_hint_leads_to_the_solutions(run):
    first, last = (run("hint('mistake_counts')") for _ in range(2))
    assert "solutions" not in first
    assert last.strip().endswith("../solutions/02_accuracy_and_cutoffs.ipynb")


RESULT = np.array([[0.12345, 2.0], [3.0, 4.5]])


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (RESULT.T, "transposed"),
        (RESULT * 100, "in percent"),
        (RESULT.round(3), "rounded"),
        (-RESULT, "opposite sign"),
        (RESULT + 1, None),
        ("text", None),
        ([[1], [2, 3]], None),
    ],
)
def test_a_result_that_is_right_but_for_its_form(got, expected):
    said = likeness([(plain(got), plain(RESULT))], Tolerance(1e-6, 1e-9))
    assert expected in said if expected else said == ""


def test_a_new_copy_has_not_been_run_and_a_set_can_be_started_afresh(tmp_path, monkeypatch, capsys):
    copy = workspace.own_copy(tmp_path / "mine").root
    exercise = copy / f"exercises/{SET}.ipynb"
    blank, lesson = read(exercise), read(copy / f"notebooks/{SET}.ipynb")
    code = [cell for cell in blank.cells + lesson.cells if cell.cell_type == "code"]
    assert {cell.execution_count for cell in code} == {None}
    assert {o.data["text/plain"][:8] for cell in code for o in cell.outputs} == {"Explorer"}

    monkeypatch.chdir(copy / "notebooks")
    shutil.copy(ROOT / f"solutions/{SET}.ipynb", exercise)
    answered = exercise.read_bytes()
    mlcourse.progress()
    before = capsys.readouterr().out
    for _ in range(2):
        mlcourse.afresh(8)
    assert (copy / f"earlier/{SET}.1.ipynb").read_bytes() == answered
    assert [(c.id, c.source) for c in read(exercise).cells] == [
        (c.id, c.source) for c in blank.cells
    ]
    capsys.readouterr()
    mlcourse.progress()
    assert "Nearest" in before.title() and capsys.readouterr().out != before


def test_a_call_of_afresh_that_was_left_in_a_notebook_does_nothing_in_grading(
    tmp_path, monkeypatch
):
    copy = workspace.own_copy(tmp_path / "mine").root
    exercise, notebook = copy / f"exercises/{SET}.ipynb", read(ROOT / f"solutions/{SET}.ipynb")
    code = f"import os, mlcourse\nos.chdir({str(copy)!r})\nmlcourse.afresh('08')"
    notebook.cells.append(nbformat.v4.new_code_cell(code))
    nbformat.write(notebook, exercise)
    answered = exercise.read_bytes()
    monkeypatch.chdir(copy)
    assert cli.main(["grade", str(exercise), "--unconfined"]) == 0
    assert exercise.read_bytes() == answered
