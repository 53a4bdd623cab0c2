"""Whose work each file of a download is."""

import unicodedata
from fnmatch import fnmatch

import pytest

from mlcourse.course import CourseError
from mlcourse.grading.lms.students import Student, System, display_names, names_agree
from tests.grading.homework import write_class, zipped
from tests.grading.lms.downloads import contents, handins


@pytest.fixture(params=["folder", "zip", "wrapped", "zip in a folder"])
def download(request, tmp_path):
    """Lay files out in each of the ways in which a download reaches the grader."""

    def make(names):
        files = {name: name.encode() for name in names}
        if request.param == "folder":
            return write_class(tmp_path / "class", files)
        if request.param == "wrapped":
            files = {f"term/ml_101_2025_hw/{name}": data for name, data in reversed(files.items())}
        folder = write_class(tmp_path / "downloads", {"Class.ZIP": zipped(files)})
        return folder if request.param == "zip in a folder" else folder / "Class.ZIP"

    return make


# Each file's owner, as "name" or "name#id", with "@attempt" where the system orders attempts.
LAYOUTS = {
    "canvas": {
        "kingada_11_900_hw_1_2_final.ipynb": "kingada#11",
        "kingada_LATE_11_950_hw-1.IPYNB": "kingada#11",
        "王伟_12_901_hw.pdf": "王伟#12",
        "王伟_13_902_10_two_cultures.ipynb": "王伟#13",
        "राम_14_text.html": "राम#14",
        "LATE_anon_aB3x9_903_hw.ipynb": "anon_aB3x9#anon_aB3x9",
        "anon_12345_904_hw.ipynb": "anon_12345#anon_12345",
    },
    "canvas groups": {
        "team_1_55_900_hw.ipynb": "team_1#55",
        "team_2_56_901_hw.ipynb": "team_2#56",
        "team_3_LATE_57_902_hw.ipynb": "team_3#57",
    },
    "canvas quiz": {
        "king_ada11_question_5_900_hw.ipynb": "king_ada#11",
        "li-wu_bo12_question_5_901_hw.ipynb": "li-wu_bo#12",
    },
    "canvas sections": {"A/kingada_11_900_hw.ipynb": "kingada#11", "B/libo_12_901_a.py": "libo#12"},
    "canvas class of one": {"kingada_11_900_hw.ipynb": "kingada#11"},
    "canvas drafts of one": {
        "kingada_11_9001_final.ipynb": "kingada#11",
        "kingada_11_9002_old_draft.ipynb": "kingada#11",
    },
    "only like canvas": {
        f"hw_2_100{n}_{who}.ipynb": f"hw_2_100{n}_{who}" for n, who in enumerate("abc")
    },
    "only like canvas, by course": {
        f"stats_2_10{n}_{n}x.ipynb": f"stats_2_10{n}_{n}x" for n in (1, 2)
    },
    "moodle": {
        "Ada King_7_assignsubmission_file_/hw.ipynb": "Ada King#7",
        "Bo Li_8_assignsubmission_file/a/hw.ipynb": "Bo Li#8",
        "cy_9_assignsubmission_file_hw_1_2_b.ipynb": "cy#9",
        ". Dewi_10_assignsubmission_file/hw.ipynb": ". Dewi#10",
    },
    "blackboard": {
        "hw_3_ada_k_attempt_2025-10-10-10-22-01.txt": None,
        "hw_3_ada_k_attempt_2025-10-10-10-22-01_hw.ipynb": "ada_k#ada_k@20251010102201",
        "hw_3_bo_k_attempt_2025-10-11-09-00-00_hw.txt": "bo_k#bo_k@20251011090000",
    },
    "brightspace": {
        "index.html": None,
        "41-77 - Ada King - Oct 9, 2025 110 PM/hw.ipynb": "Ada King#41@202510091310",
        "41-77 - Ada King - Oct 10, 2025 1205 AM - hw.ipynb": "Ada King#41@202510100005",
        "41-77 - Ada King - 11 okt. 2025 1022/index.html": "Ada King#41",
        "42-77 - Bo Li-Wu- Oct 9, 2025 110 PM/hw.ipynb": "Bo Li-Wu#42@202510091310",
    },
    "folders": {
        "ada/hw_3_2025_final.ipynb": "ada",
        "ada/.ipynb_checkpoints/hw-checkpoint.ipynb": None,
        "bo/work/hw_3_2025_final.ipynb": "bo",
        "keys/hw.pdf": "keys",
        "cy.ipynb": "cy",
        "__MACOSX/ada/._hw.ipynb": None,
        ".DS_Store": None,
    },
    "folders with drafts": {
        "ada/final.ipynb": "ada",
        "ada/old/07_distance-Copy1.ipynb": "ada",
        "bo/hw.ipynb": "bo",
        "bo/bo_hw (1).ipynb": "bo",
        "bo/other.ipynb": "bo",
    },
    "a folder with oddly named drafts, among many": {
        "ada/slow.ipynb": "ada",
        "ada/quick.ipynb": "ada",
        "bo/hw.ipynb": "bo",
        "cy/hw.ipynb": "cy",
    },
    "sections of folders": {"A/ada/hw.ipynb": "ada", "A/bo/hw.ipynb": "bo", "B/cy/hw.ipynb": "cy"},
    "small sections": {
        "A/ada.ipynb": "ada",
        "A/bo.ipynb": "bo",
        "B/cy.ipynb": "cy",
        "C/di.py": "di",
    },
    "numbered files in sections": {
        f"{s}/hw_0{n}.ipynb": f"hw_0{n} (*{s})" for s in "AB" for n in (1, 2)
    },
    "every folder with a second file": {
        f"{who}/{file}.ipynb": who for who in ("ada", "bo") for file in ("hw2", f"{who}s idea")
    },
    "no suffixes": {"j.brown": "j.brown", "j.green": "j.green"},
    "sections of files": {"A/ada.ipynb": "ada", "A/bo.ipynb": "bo", "B/cy.ipynb": "cy"},
    "namesakes in sections": {
        f"{s}/{who}.ipynb": f"{who} (*{s})" for s in "AB" for who in ("ada", "bo")
    },
    "a section among late students": {
        **{f"A/{who}.ipynb": who for who in ("ada", "bo", "cy", "di")},
        **{f"{who}/hw.ipynb": who for who in ("ed", "flo", "gus")},
    },
    "flat": {
        "ada.b.ipynb": "ada.b",
        "ada.b.pdf": "ada.b",
        "bo.ipynb.json": "bo",
        unicodedata.normalize("NFD", "Zoë.py"): "Zoë",
    },
    "as a browser saves a class": {"hw.ipynb": "hw", "hw (1).ipynb": "hw (1)"},
    "class of one": {"ada/hw.ipynb": "ada"},
}


def described(label):
    student = label.student
    text = f"{student.name}#{student.id}" if student.id else student.name
    return f"{text}@{label.attempt}" if label.attempt else text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_names(download, layout):
    with handins([download(LAYOUTS[layout])]) as found:
        named = {each.read().decode(): described(each.label) for each in found}
    expected = {name: owner for name, owner in LAYOUTS[layout].items() if owner}
    assert named.keys() == expected.keys()
    assert {name: who for name, who in named.items() if not fnmatch(who, expected[name])} == {}


def names(folder, files, **options):
    write_class(folder, dict.fromkeys(files, b""))
    return sorted(name for name, _ in contents(folder, **options))


def test_a_download_that_only_partly_fits_is_refused_until_told(tmp_path):
    files = ["kingada_11_900_hw.ipynb", "libo_12_901_hw.ipynb", "cy.ipynb"]
    with pytest.raises(CourseError, match="from Canvas, except for cy.ipynb. Add --lms canvas"):
        names(tmp_path, files)
    assert names(tmp_path, files, lms="canvas") == ["cy", "kingada", "libo"]
    assert names(tmp_path, files, lms="none") == ["cy", "kingada_11_900_hw", "libo_12_901_hw"]


def test_a_gradebook_or_the_user_settles_whether_a_folder_is_a_student(tmp_path):
    files = ["ada/slow.ipynb", "ada/quick.ipynb", "bo/hw.ipynb"]
    assert names(tmp_path, files) == ["bo", "quick", "slow"]
    assert names(tmp_path, files, known=["ada"]) == ["ada", "ada", "bo"]
    assert names(tmp_path, files, lms="folders") == ["ada", "ada", "bo"]
    files = ["A/ada.ipynb", "B/bo.ipynb"]
    assert names(tmp_path / "more", files) == ["A", "B"]
    assert names(tmp_path / "more", files, known=["ada", "bo"]) == ["ada", "bo"]
    assert names(tmp_path / "more", files, lms="sections") == ["ada", "bo"]


def test_a_late_blackboard_file_finds_its_username(tmp_path):
    files = ["hw_3_ada_k_attempt_2025-10-10-10-22-01_hw.ipynb"]
    assert names(tmp_path, files, known=["ada_k"]) == ["ada_k"]


@pytest.mark.parametrize(
    ("on_file", "in_gradebook", "agree"),
    [
        ("kingada", "King, Ada", True),
        ("kingada", "Ada Augusta King", True),
        ("kingadaaugusta", "Ada King", True),
        ("oneillzoe", "Zoë O'Neill", True),
        ("王伟", "王, 伟", True),
        ("kingbo", "King, Ada", False),
        ("hw", "King, Ada", False),
        ("Robots", "Bo", False),
        ("", "Ada", False),
    ],
)
def test_names_agree(on_file, in_gradebook, agree):
    assert names_agree(on_file, in_gradebook) == agree


def test_namesakes_get_their_ids_but_a_new_moodle_id_is_no_new_person():
    one, other = Student("Ada", System.MOODLE, "7"), Student("Ada", System.MOODLE, "57")
    assert set(display_names({one: ["02"], other: ["03"]}).values()) == {"Ada"}
    assert set(display_names({one: ["02"], other: ["02"]}).values()) == {"Ada (7)", "Ada (57)"}
