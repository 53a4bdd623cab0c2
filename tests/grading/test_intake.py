"""Finding the files of a class, and whose they are."""

import io
import os
import tracemalloc
import unicodedata
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlcourse.course import CourseError
from mlcourse.grading import limits
from mlcourse.grading.intake import handins
from mlcourse.grading.results import Student


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def contents(*paths, ignore=()):
    """List each student's name with what reading their file gives, or the cause."""
    rows = []
    with handins(paths, ignore) as found:
        for handin in found:
            try:
                rows.append((handin.student.name, handin.read().decode()))
            except CourseError as error:
                rows.append((handin.student.name, str(error)))
    return rows


@pytest.fixture(params=["folder", "zip", "wrapped", "zip in a folder"])
def download(request, tmp_path):
    """Lay files out in each of the ways in which a download reaches the grader."""

    def make(names):
        files = {name: name.encode() for name in names}
        if request.param == "folder":
            return write(tmp_path, files)
        if request.param == "wrapped":
            files = {f"term/ml_101_2025_hw/{name}": data for name, data in reversed(files.items())}
        write(tmp_path, {"Class.ZIP": zipped(files)})
        return tmp_path if request.param == "zip in a folder" else tmp_path / "Class.ZIP"

    return make


def canvas(name, id, attempt):
    return Student(name, "canvas", id), attempt


ADA = Student("Ada King", "brightspace", "41")
LAYOUTS = {
    "canvas": {
        "kingada_11_900_hw_1_2_final.ipynb": canvas("kingada", "11", 900),
        "kingada_LATE_11_950_hw-1.IPYNB": canvas("kingada", "11", 950),
        "王伟_12_901_hw.pdf": canvas("王伟 (12)", "12", 901),
        "王伟_13_902_hw.ipynb": canvas("王伟 (13)", "13", 902),
        "राम_14_text.html": canvas("राम", "14", None),
        "LATE_anon_aB3x9_903_hw.ipynb": canvas("anon_aB3x9", "anon_aB3x9", 903),
        "anon_12345_904_hw.ipynb": canvas("anon_12345", "anon_12345", 904),
    },
    "moodle": {
        "Ada King_7_assignsubmission_file_/hw.ipynb": (Student("Ada King", "moodle", "7"), None),
        "Ada King_7_assignsubmission_onlinetext_/onlinetext.html": None,
        "Bo Li_8_assignsubmission_file/a/hw.ipynb": (Student("Bo Li", "moodle", "8"), None),
        "cy_9_assignsubmission_file_hw_1_2_b.ipynb": (Student("cy", "moodle", "9"), None),
        ". Dewi_10_assignsubmission_file/hw.ipynb": (Student(". Dewi", "moodle", "10"), None),
    },
    "blackboard": {
        "hw_3_ada_k_attempt_2025-10-10-10-22-01.txt": None,
        "hw_3_ada_k_attempt_2025-10-10-10-22-01_hw.ipynb": (
            Student("ada_k", "blackboard", "ada_k"),
            20251010102201,
        ),
        "hw_3_bo_k_attempt_2025-10-11-09-00-00_hw.txt": (
            Student("bo_k", "blackboard", "bo_k"),
            20251011090000,
        ),
    },
    "brightspace": {
        "index.html": None,
        "41-77 - Ada King - Oct 9, 2025 110 PM/hw.ipynb": (ADA, 202510091310),
        "41-77 - Ada King - Oct 10, 2025 1205 AM - hw.ipynb": (ADA, 202510100005),
        "41-77 - Ada King - 11 okt. 2025 1022/index.html": (ADA, None),
    },
    "folders": {
        "ada/hw_3_2025_final.ipynb": (Student("ada"), None),
        "ada/.ipynb_checkpoints/hw-checkpoint.ipynb": None,
        "bo/work/hw_3_2025_final.ipynb": (Student("bo"), None),
        "keys/hw.pdf": (Student("keys"), None),
        "cy.ipynb": (Student("cy"), None),
        "__MACOSX/ada/._hw.ipynb": None,
        ".DS_Store": None,
    },
    "flat": {
        "ada.b.ipynb": (Student("ada.b"), None),
        "ada.b.pdf": (Student("ada.b"), None),
        unicodedata.normalize("NFD", "Zoë.py"): (Student("Zoë"), None),
    },
    "class of one": {"ada/hw.ipynb": (Student("ada"), None)},
    "canvas class of one": {"kingada_11_900_hw.ipynb": canvas("kingada", "11", 900)},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_names(download, layout):
    with handins([download(LAYOUTS[layout])]) as found:
        named = {each.read().decode(): (each.student, each.attempt) for each in found}
        assert found == sorted(found, key=lambda each: (each.student, each.file))
    assert named == {name: owner for name, owner in LAYOUTS[layout].items() if owner}


def test_an_exercises_folder_without_its_keys_or_what_is_ignored(tmp_path):
    files = ["01_a.ipynb", "02_b.ipynb", "keys/01_a.json", "out/grades.csv", "book.csv"]
    folder = write(tmp_path / "exercises", dict.fromkeys(files, b"x"))
    ignore = [folder / "out", folder / "book.csv"]
    assert contents(folder, ignore=ignore) == [("01_a", "x"), ("02_b", "x")]
    assert contents(folder, *folder.glob("*.*"), ignore=ignore) == [("01_a", "x"), ("02_b", "x")]


def test_files_given_directly_in_any_order(tmp_path):
    files = {"a/hw.ipynb": b"1", "b/hw.ipynb": b"2", "b/li_5_60_hw.ipynb": b"3", "b/zo.py": b"4"}
    files["Cy_9_assignsubmission_file/hw.ipynb"] = b"5"
    paths = [write(tmp_path, files) / name for name in files]
    expected = [("Cy", "5"), ("hw (a)", "1"), ("hw (b)", "2"), ("li", "3"), ("zo", "4")]
    assert contents(*paths) == contents(*reversed(paths), paths[0]) == expected


def test_names_in_a_zip_without_the_utf8_flag(tmp_path):
    data = zipped({"ZoXX.ipynb": b"1"})
    write(tmp_path, {"mac.zip": data.replace(b"XX", "ë".encode())})
    write(tmp_path, {"dos.zip": data.replace(b"XX", "ëe".encode("cp437"))})
    assert contents(tmp_path / "mac.zip") == [("Zoë", "1")]
    with pytest.raises(CourseError, match="not UTF-8"):
        contents(tmp_path / "dos.zip")


def test_a_students_own_zip_harms_nobody_else(tmp_path):
    own = {
        "a_1_10_hw.zip": (zipped({"x/hw.ipynb": b"work", "__MACOSX/._x": b""}), "work"),
        "b_2_20_hw.zip": (b"half a download", "cannot be opened"),
        "c_3_30_hw.zip": (zipped({"../hw.ipynb": b""}), "leads outside"),
        "d_4_40_hw.zip": (zipped({"more.zip": zipped({"hw.ipynb": b""})}), "zip in a zip"),
        "e_5_50_hw.zip": (zipped({}), "empty"),
        "f_6_60_hw.zip": (zipped({"hw.ipynb": b""}, zipfile.ZIP_BZIP2), "unusual"),
    }
    write(tmp_path, {"all.zip": zipped({name: data for name, (data, _) in own.items()})})
    rows = contents(tmp_path / "all.zip")
    for (student, text), (name, (_, expected)) in zip(rows, own.items(), strict=True):
        assert student == name[0] and expected in text


def test_unreadable_members_name_their_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_SIZE", 20)
    files = {"a.ipynb": b"secret", "b.ipynb": b"spoilt", "c.ipynb": b"x" * 21, "d.ipynb": b"fine"}
    data = bytearray(zipped(files, zipfile.ZIP_STORED).replace(b"spoilt", b"SPOILT"))
    data[data.index(b"PK\x01\x02") + 8] |= 1  # the first member's "encrypted" flag
    rows = contents(write(tmp_path, {"all.zip": data}) / "all.zip")
    for (_, text), cause in zip(rows, ["encrypted", "damaged", "is over", "fine"], strict=True):
        assert cause in text


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs pipes and links")
def test_links_pipes_and_large_files_name_their_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_SIZE", 20)
    write(tmp_path, {"other/hw.ipynb": b"private"})
    folder = write(tmp_path / "class", {"a.ipynb": b"fine", "g.ipynb": b"x" * 21})
    (folder / "b.ipynb").symlink_to(folder / "a.ipynb")
    (folder / "c.ipynb").symlink_to(tmp_path / "other/hw.ipynb")
    (folder / "d").symlink_to(tmp_path / "other")
    (folder / "e.ipynb").symlink_to(folder / "e.ipynb")
    os.mkfifo(folder / "f.zip")
    causes = ["fine", "fine", "leaves", "leaves", "not an ordinary", "not an ordinary", "is over"]
    for (_, text), cause in zip(contents(folder), causes, strict=True):
        assert cause in text


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.ipynb": b"", "x/../../b.ipynb": b""}, "leads outside"),
        ({"..\\b.ipynb": b""}, "leads outside"),
        ({"/b.ipynb": b""}, "leads outside"),
        ({"C:\\b.ipynb": b""}, "leads outside"),
        ({"a.ipynb": bytes(2 * limits.MB)}, "unpacks to 2 MB"),
        (dict.fromkeys("abcd", b""), "over 3 files"),
        ({".DS_Store": b""}, "nothing to grade"),
    ],
    ids=range(7),
)
def test_a_zip_is_refused_as_a_whole(tmp_path, monkeypatch, files, cause):
    monkeypatch.setattr(limits, "FILE_SIZE", limits.MB)
    monkeypatch.setattr(limits, "FILES", 3)
    write(tmp_path, {"all.zip": zipped(files)})
    with pytest.raises(CourseError, match=cause):
        contents(tmp_path / "all.zip")
    assert os.listdir(tmp_path) == ["all.zip"]


def test_missing_empty_and_overfull_folders(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILES", 3)
    with pytest.raises(CourseError, match="does not exist"):
        contents(tmp_path / "typo")
    with pytest.raises(CourseError, match="nothing to grade"):
        contents(tmp_path)
    with pytest.raises(CourseError, match="over 3 files"):
        contents(write(tmp_path, dict.fromkeys("abcd", b"")))


@given(st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 255)), min_size=1, max_size=5))
def test_a_damaged_zip_raises_only_course_errors(tmp_path_factory, damage):
    data = bytearray(zipped({"a.ipynb": b"a" * 50, "b.zip": zipped({"hw.ipynb": b"b"})}))
    for place, byte in damage:
        data[place % len(data)] = byte
    with suppress(CourseError):
        contents(write(tmp_path_factory.mktemp("damaged"), {"all.zip": data}) / "all.zip")


def test_threads_read_the_right_files_and_no_contents_are_held(tmp_path):
    own = {f"{i:02}.zip": zipped({"hw.ipynb": bytes([i]) * limits.MB}, 0) for i in range(30)}
    write(tmp_path, {"all.zip": zipped(own)})
    tracemalloc.start()
    with handins([tmp_path / "all.zip"]) as found, ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda each: each.read()[-1], found)) == list(range(30))
        held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 3 * limits.MB
