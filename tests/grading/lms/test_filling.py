"""Filling Canvas gradebooks and Moodle worksheets."""

import csv
import io

import pytest

from mlcourse.course import CourseError
from mlcourse.grading.lms import filling
from mlcourse.grading.lms.filling import Result
from mlcourse.grading.lms.gradebook import Gradebook, read_text
from mlcourse.grading.lms.students import Student, System

SET, OTHER = "02_accuracy_and_cutoffs", "07_distance"
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework (501),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,12.50,(read only)
"King, Ada",11,007,ada,A,{},81.25
=1+1,12,008,bo@example.org,A,{},
Zoë,13,009,zoe,B,{},
"""
MOODLE = """\
Identifier,Full name,Email address,Grade,Maximum Grade,Grade can be changed,Feedback comments
Participant 11,Ada King,ada@example.org,{},12.50,Yes,
Participant 12,Bo Li,bo@example.org,{},12.50,Yes,=Well done
Participant 13,Zoë,zoe@example.org,{},12.50,No,
"""
BLANK = CANVAS.format("", "", "")


NAMES = {
    "canvas": {11: "kingada", 12: "11", 13: "zoë", 99: "nobody"},
    "moodle": {11: "Ada King", 12: "Bo Li", 13: "Zoë"},
}


def graded(who, score, exercise=SET, system="canvas", mistake=""):
    """A result for a student with this id, or with this login for a name."""
    if isinstance(who, int):
        who = Student(NAMES[system][who], System(system), str(who))
    student = Student(who) if isinstance(who, str) else who
    remarks = [f"accuracy: {score}/10 {mistake}"]
    return Result(student, f"{student.name}.ipynb", exercise, score, 10, remarks=remarks)


def ungraded(who, exercise=""):
    return Result(graded(who, 0).student, "bad.pdf", exercise, None, 0, "it could not be graded")


def fill(text, results, column=None, ours=None, replace_grades=False):
    book = Gradebook("book.csv", text, column)
    filled = filling.fill(book, results, SET, ours or {}, replace_grades)
    return filled.text, "\n".join(filled.lines)


def cells(text):
    """The grades of a Canvas upload, by id."""
    return {row[1]: row[-1] for row in rows(text)[2:]}


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def saved_with(delimiter, decimal="."):
    def save(text):
        out = io.StringIO()
        csv.writer(out, delimiter=delimiter).writerows(
            [cell.replace(".", decimal) if cell[:1].isdigit() else cell for cell in row]
            for row in rows(text)
        )
        return out.getvalue()

    return save


FORMS = {
    "as exported": str,
    "semicolons": saved_with(";"),
    "decimal commas": saved_with(";", ","),
    "quoted decimal commas": saved_with(",", ","),
    "tabs": saved_with("\t"),
    "sep line": lambda text: "sep=;\r\n" + saved_with(";", ",")(text),
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "capitals": str.upper,
    "title and empty rows": lambda text: "Grade,,,,\n\n" + text.replace("\n", "\n,,,\n"),
    "ids as numbers": lambda text: text.replace(",11,", ",11.0,"),
    "exponent": lambda text: text.replace("12.50", "1.250E+01"),
    "wide brackets": lambda text: text.replace("(501)", "（501）"),
}


UPLOADS = {
    "canvas": "Student,ID,SIS User ID,SIS Login ID,Section,Homework (501)\n"
    "    Points Possible,,,,,12.50\n"
    '"King, Ada",11,007,ada,A,8.75\n=1+1,12,008,bo@example.org,A,0\n',
    "moodle": "".join(MOODLE.format("8.75", "0", "").splitlines(True)[:3]),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("system", ["canvas", "moodle"])
def test_only_our_rows_and_column_go_back_scaled_and_in_the_files_own_conventions(form, system):
    sheet = CANVAS if system == "canvas" else MOODLE
    sheet, upload = (
        text.replace("Feedback comments", "Other") for text in (sheet, UPLOADS[system])
    )
    results = [graded(11, 7, system=system), graded(12, 0, system=system)]
    text, lines = fill(FORMS[form](sheet.format("", "", "")), results)
    without_preamble = {"sep line": "decimal commas", "title and empty rows": "as exported"}
    assert text == FORMS[without_preamble.get(form, form)](upload)
    assert "scaled from 10 points to 12.5" in lines


def test_only_an_exact_and_unique_id_login_or_email_matches():
    grades = [graded("ADA", 8), graded("bo@example.org", 4), graded("Zoë", 2), graded("9", 2)]
    text, lines = fill(BLANK, [*grades, graded(13, 2, system="moodle"), graded(99, 2)])
    assert cells(text) == {"11": "10", "12": "5"}
    assert all(f"{name}: not matched" in lines for name in ["Zoë", "9", "nobody"])
    assert "Zoë (13): left alone, as no file matches it" in lines
    assert "2 rows have" in fill(BLANK.replace("zoe", "ada"), [graded("ada", 8)])[1]
    assert cells(fill(BLANK, [graded("ada", 8), graded(11, 4)])[0]) == {}


def test_an_id_counts_only_if_the_name_agrees():
    text, lines = fill(BLANK, [graded(Student("stats", System.CANVAS, "11"), 8)])
    assert cells(text) == {}
    assert "their id is that of King, Ada, and the names disagree" in lines


@pytest.mark.parametrize(
    ("results", "cell"),
    [
        ([ungraded(11)], None),
        ([ungraded(11, SET)], None),
        ([ungraded(11, SET), graded(11, 8)], None),
        ([ungraded(11), graded(11, 8)], "10"),
        ([ungraded(11, OTHER), graded(11, 8)], "10"),
    ],
)
def test_work_that_could_not_be_graded_leaves_its_row(results, cell):
    text, lines = fill(BLANK, results)
    assert cells(text).get("11") == cell
    assert ("could not be graded" in lines) == (cell is None)


def test_a_typed_grade_is_replaced_only_when_asked():
    sheet, results = CANVAS.format(3, 4, "EX"), [graded(who, 8) for who in (11, 12, 13)]
    text, lines = fill(sheet, results, ours={"12": [4.0]})
    assert cells(text) == {"12": "10"}
    assert "someone entered 3; --replace-grades would make it 10" in lines
    text, lines = fill(sheet, results, replace_grades=True)
    assert cells(text) == {"11": "10", "12": "10"}
    assert "10 replaces 3" in lines and "the gradebook says EX" in lines


def test_another_set_fills_nothing():
    text, lines = fill(BLANK, [graded(11, 8), graded(13, 10, OTHER)])
    assert cells(text) == {"11": "10"}
    assert f"handed in {OTHER}, not {SET}" in lines


def test_a_titles_words_or_a_clear_lead_name_the_set():
    assert filling.set_in_title("Week 5: Distance (9)", [SET, OTHER]) == OTHER
    assert filling.set_in_title("Homework 2 (9)", [SET, OTHER]) is None
    assert filling.leading_set([SET, SET, OTHER]) == SET
    assert filling.leading_set([SET, SET, SET, OTHER, OTHER]) is None


@pytest.mark.parametrize("column", ["Quiz (502)", "quiz", "502"])
def test_several_columns_need_a_choice(column):
    sheet = BLANK.replace("Current Score", "Quiz (502)").replace("(read only)", '"1,000.00"')
    sheet = sheet.replace("81.25", "")
    assert rows(fill(sheet, [graded(11, 8)], column)[0])[2][5:] == ["800"]
    for wrong in (None, "Exam", "ID"):
        with pytest.raises(CourseError, match=r'--column one of "Homework \(501\)", "Quiz'):
            fill(sheet, [], wrong)


def test_without_points_possible_scores_are_unscaled_and_it_says_so():
    text, lines = fill("Student,ID,Homework (501)\nAda King,11,\n", [graded(11, 8)])
    assert text.endswith("Ada King,11,8\n") and "unscaled" in lines


def test_moodle_comments_are_escaped_and_keep_the_instructors():
    grades = [graded(who, 8, system="moodle", mistake="<script>") for who in (12, 13)]
    text, lines = fill(MOODLE.format("", "", ""), grades)
    comment = "<p>Automatic marks<br>accuracy: 8/10 &lt;script&gt;</p>=Well done"
    assert [(row[3], row[6]) for row in rows(text)[1:]] == [("10", comment)]
    assert "Zoë (13): left alone, as the grade is locked" in lines
    assert fill(text, grades)[0] == text


@pytest.mark.parametrize(
    ("header", "column"),
    [
        ("ID,Vollständiger Name,Bewertung,Bestwertung", None),
        ("Identifiant,Nom complet,Note,Note maximale", None),
        ("Identificador,Nombre completo,Calificación,Calificación máxima", None),
        ("ID,フルネーム,評点,最大評点", "評点"),
    ],
)
def test_moodle_in_other_languages(header, column):
    sheet = header + '\nTeilnehmer/in11,Ada King,,"12,50"\n'
    assert rows(fill(sheet, [graded(11, 7, system="moodle")], column)[0])[1][2] == "8,75"


def test_a_moodle_groups_mark_goes_to_its_members_and_not_to_whoever_has_its_id():
    sheet = "Identifier,Full name,Status,Group,Grade,Maximum grade\n" + "".join(
        f"Participant {id},{name},Submitted,{group},,10\n"
        for id, name, group in [
            (7, "Ada King", "Team_B"),
            (8, "Bo Li", "Team_A"),
            (9, "Cy", "Team_A"),
        ]
    )
    teams = [Student("Team A", System.MOODLE, "7"), Student("Team B", System.MOODLE, "8")]
    results = [graded(teams[0], 9), graded(teams[1], 2)]
    assert [row[4] for row in rows(fill(sheet, results)[0])[1:]] == ["2", "9", "9"]
    text, lines = fill(sheet.replace("Team_", "Row "), results)
    assert len(rows(text)) == 1 and "Team A: not matched" in lines


def test_moodles_blind_marking():
    sheet = "Identifier,Status,Grade,Maximum grade\nParticipant 7,Submitted,,10\n"
    text, _ = fill(sheet, [graded(Student("Participant", System.MOODLE, "7"), 8)])
    assert rows(text)[1][2] == "8"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("book.XLSX", b"PK", "workbook"),
        ("book.csv", BLANK.encode("cp1252"), "not UTF-8"),
        ("book.csv", BLANK.encode("utf-16"), "not UTF-8"),
        ("book.csv", b"", "is empty"),
        ("book.csv", b"name,mark\nAda,3\n", "neither Canvas"),
        ("book.csv", BLANK.replace("12.50", "0").encode(), "above zero"),
        ("book.csv", BLANK.replace("12.50", "1.000").encode(), 'Row 3 .* "1.000"'),
        ("book.csv", BLANK.replace('Ada"', "Ada").encode(), "quotation mark"),
        ("book.csv", BLANK.replace('"', "").encode(), "Row 4 .* too many cells"),
        ("book.csv", MOODLE.replace("Maximum Grade", "Scale").encode(), "type to Point"),
        ("book.csv", BLANK.splitlines()[0].encode(), "no student"),
    ],
    ids=range(11),
)
def test_what_cannot_be_read_names_the_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(CourseError, match=cause):
        Gradebook(name, read_text(tmp_path / name), None)
