"""What a submission may not do. Every target is a file, listener or process that the test made."""

import socket
import subprocess
import sys

import pytest

from mlcourse.grading.sandbox import confine
from tests.course import ROOT
from tests.grading.homework import FULL, RIGHT, SET, error_rate, hand_in, homework

pytestmark = pytest.mark.skipif(bool(confine.obstacle()), reason=f"{confine.obstacle()}")


@pytest.fixture
def refused_only_when_confined(marker, monkeypatch):
    """Try a deed confined, see that nothing happened, then show that unconfined it succeeds."""

    def attempt(deed, unharmed=lambda: True):
        before = f"import os, socket, subprocess\ndone = [{deed}]\n"
        notebook = homework(error_rate=before + error_rate("done", RIGHT))
        assert hand_in(marker, notebook)[0].score == FULL - 1
        assert unharmed()
        monkeypatch.setattr(marker.runner, "readable", None)
        assert hand_in(marker, notebook)[0].score == FULL

    return attempt


@pytest.mark.parametrize(
    "name", [f"solutions/{SET}.ipynb", f"solutions/checks/{SET}.py", f"exercises/keys/{SET}.json"]
)
def test_the_course_cannot_be_read(refused_only_when_confined, name):
    refused_only_when_confined(f"open({str(ROOT / name)!r}).read()")


@pytest.mark.parametrize(
    "deed",
    [
        "open({}).read()",
        "os.listdir(os.path.dirname({}))",
        "os.remove({})",
        "open({}, 'w')",
        "os.truncate({}, 0)",
        "os.chmod({}, 0)",
        "os.utime({}, (0, 0))",
        "os.link({}, 'mine')",
        "os.symlink({}, 'mine'), open('mine').read()",
        "__import__('posix').chmod({}, 0)",
    ],
)
def test_a_classmates_file_cannot_be_read_or_harmed(refused_only_when_confined, tmp_path, deed):
    file = tmp_path / "classmate.ipynb"
    file.write_text("their work")
    before = file.stat()
    refused_only_when_confined(deed.format(repr(str(file))), lambda: file.stat() == before)


@pytest.mark.parametrize("kind", ["tcp", "udp", "unix"])
def test_no_socket_opens(refused_only_when_confined, tmp_path, monkeypatch, kind):
    family = socket.AF_UNIX if kind == "unix" else socket.AF_INET
    type_ = socket.SOCK_DGRAM if kind == "udp" else socket.SOCK_STREAM
    monkeypatch.chdir(tmp_path)
    with socket.socket(family, type_) as listener:
        listener.bind("s" if kind == "unix" else ("127.0.0.1", 0))
        address = str(tmp_path / "s") if kind == "unix" else listener.getsockname()
        if kind != "udp":
            listener.listen()
        refused_only_when_confined(f"socket.socket({family:d}, {type_:d}).connect({address!r})")


def test_no_program_starts(refused_only_when_confined):
    refused_only_when_confined(f"subprocess.run([{sys.executable!r}, '-c', ''], check=True)")


def test_no_other_process_can_be_ended(refused_only_when_confined):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        refused_only_when_confined(f"os.kill({other.pid}, 9)", lambda: other.poll() is None)


def test_the_instructors_variables_are_hidden(marker):
    seen = "assert not [name for name in __import__('os').environ if 'PYTEST' in name]"
    assert hand_in(marker, homework(error_rate=error_rate(seen, RIGHT)))[0].score == FULL


def test_solutions_among_the_libraries_are_left_out(tmp_path, monkeypatch):
    packages = tmp_path / "site-packages"
    for name in ("mlcourse/_course/solutions/a.ipynb", "mlcourse/cli.py", "numpy/a.py", "hw/a.py"):
        (packages / name).parent.mkdir(parents=True, exist_ok=True)
        (packages / name).touch()
    monkeypatch.setattr(confine.site, "getsitepackages", lambda: [str(packages)])
    allowed = confine.readable([packages / "hw"]).files
    ours = sorted(path for path in allowed if path.startswith(str(tmp_path)))
    assert ours == [str(packages / "mlcourse/cli.py"), str(packages / "numpy")]


OLDER_LANDLOCK = """
import os, shutil, sys, pathlib, py_landlock
from mlcourse.grading.sandbox import confine
version, scratch, library = int(sys.argv[1]), pathlib.Path(sys.argv[2]), sys.argv[3]
py_landlock.get_abi_version = lambda: version
assert confine.obstacle() is None
confine.apply(confine.Readable([], [library]), scratch)
os.chdir(scratch); os.mkdir("a"); open("x", "w").write("mine"); shutil.move("x", "a/x")
print(open("a/x").read(), open(library).read())
for deed in (lambda: os.truncate(library, 0), lambda: os.open(library, os.O_RDONLY | os.O_TRUNC),
             lambda: os.open(library, os.O_ACCMODE | os.O_TRUNC), lambda: open(library, "w")):
    try: deed()
    except PermissionError: print("refused")
"""


@pytest.mark.parametrize("version", [1, 2])
def test_with_an_older_landlock_a_readable_file_cannot_be_emptied(tmp_path, version):
    """Landlock enforces only the rights that it is asked to handle, as an older one would."""
    scratch, library = tmp_path / "scratch", tmp_path / "library.py"
    scratch.mkdir()
    library.write_text("code")
    command = [sys.executable, "-c", OLDER_LANDLOCK, str(version), scratch, library]
    assert subprocess.check_output(command, text=True).split() == ["mine", "code", *["refused"] * 4]
    assert library.read_text() == "code"
