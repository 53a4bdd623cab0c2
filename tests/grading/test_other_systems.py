"""macOS and Windows, as far as stand-ins that follow their docs can show them."""

import os
import subprocess
import sys

import psutil
import pytest

from mlcourse.grading.batch import Batch
from mlcourse.grading.sandbox.limits import Limits
from mlcourse.grading.sandbox.runner import Runner
from tests.grading.homework import FULL, RIGHT, error_rate, hand_in, homework


def test_a_sleeper_is_stopped_where_every_process_is_called_running(strict, monkeypatch):
    monkeypatch.setattr(psutil.Process, "status", lambda self: psutil.STATUS_RUNNING)
    sleeper = error_rate("import time; time.sleep(1000)", RIGHT)
    grade, feedback = hand_in(strict, homework(error_rate=sleeper))
    assert (grade.score, "after waiting" in feedback["error_rate"]) == (FULL - 1, True)


@pytest.mark.skipif(sys.platform == "win32", reason="there, every other test has the real thing")
def test_limits_follow_the_python_that_a_launcher_starts(marker, tmp_path, monkeypatch):
    """As in a Windows venv: no fork, no signals, and a python.exe that starts the real one."""
    launcher = tmp_path / "python"
    launcher.write_text(
        f'#!/bin/sh\necho $$ > "{tmp_path}/pid"\n"{sys.executable}" "$@"\nexit $?\n'
    )
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    monkeypatch.setattr("mlcourse.grading.sandbox.watchdog._HAS_SIGNALS", False)
    with Runner(None, Limits(step_cpu=1), fork=False) as runner:
        notebook = homework(error_rate=error_rate("while True: pass", RIGHT))
        grade, feedback = hand_in(Batch(runner, marker.schemes), notebook)
    assert (grade.score, "seconds of computing" in feedback["error_rate"]) == (FULL - 1, True)
    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (
            ["-c", "import mlcourse; mlcourse.check('error_rate', lambda a, b: 2)"],
            "error_rate: wrong",
        ),
        (["-m", "mlcourse", "init", "Łódź"], "to ?ód?"),
    ],
)
def test_output_in_a_windows_code_page(tmp_path, words, shown):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    output = subprocess.check_output([sys.executable, *words], cwd=tmp_path, env=environment)
    assert shown in output.decode("cp1252")
