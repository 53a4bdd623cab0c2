"""Listing and reading what is in folders and zips."""

import os
import tracemalloc
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlcourse.course import CourseError
from mlcourse.grading.lms import files as limits
from tests.grading.homework import write_class as write
from tests.grading.homework import zipped
from tests.grading.lms.downloads import contents, handins


def test_an_exercises_folder_without_its_keys_or_what_is_ignored(tmp_path):
    files = ["01_a.ipynb", "02_b.ipynb", "keys/01_a.json", "out/grades.csv", "book.csv"]
    folder = write(tmp_path / "exercises", dict.fromkeys(files, b"x"))
    ignore = [folder / "out", folder / "book.csv"]
    assert contents(folder, ignore=ignore) == [("01_a", "x"), ("02_b", "x")]
    assert contents(folder, *folder.glob("*.*"), ignore=ignore) == [("01_a", "x"), ("02_b", "x")]


def test_files_given_directly_in_any_order(tmp_path):
    files = {"a/hw.ipynb": b"1", "b/hw.ipynb": b"2", "b/zo.py": b"4"}
    files["Cy_9_assignsubmission_file/hw.ipynb"] = b"5"
    paths = [write(tmp_path, files) / name for name in files]
    expected = [("Cy", "5"), ("a", "1"), ("hw", "2"), ("zo", "4")]
    assert contents(*paths) == contents(*reversed(paths), paths[0]) == expected


def test_names_in_a_zip_without_the_utf8_flag(tmp_path):
    data = zipped({"ZoXX.ipynb": b"1"})
    write(tmp_path, {"mac.zip": data.replace(b"XX", "ë".encode())})
    write(tmp_path, {"dos.zip": data.replace(b"XX", "ëe".encode("cp437"))})
    assert contents(tmp_path / "mac.zip") == [("Zoë", "1")]
    assert contents(tmp_path / "dos.zip") == [("Zoëe", "1")]  # as Windows Explorer writes it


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
