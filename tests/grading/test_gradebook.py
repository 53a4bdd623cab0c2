"""Filling Canvas gradebooks and Moodle worksheets."""

import csv
import io

import pytest

from mlcourse.course import CourseError
from mlcourse.grading import gradebook
from mlcourse.grading.gradebook_reading import read
from mlcourse.grading.results import Grade, Mark, Student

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


def graded(who, score, exercise=SET, system="canvas", mistake=""):
    student = Student(f"s{who}", system, str(who)) if isinstance(who, int) else Student(who)
    marks = (Mark("accuracy", score, 10, "wrong", mistake),)
    return Grade(student, f"{who}.ipynb", "graded", exercise, 10, marks)


def ungraded(who, exercise="", status="error"):
    return Grade(Student(f"s{who}", "canvas", str(who)), "bad.pdf", status, exercise)


@pytest.fixture
def fill(tmp_path):
    def fill(text, grades, column=None):
        source, target = tmp_path / "book.csv", tmp_path / "filled.csv"
        source.write_bytes(text.encode())
        lines = gradebook.fill(read(source, column), grades, target)
        assert source.read_bytes() == text.encode()
        return target.read_bytes().decode(), "\n".join(lines)

    return fill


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


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("system", ["canvas", "moodle"])
def test_scaled_in_the_files_own_conventions(fill, form, system):
    sheet = CANVAS if system == "canvas" else MOODLE.replace("Feedback comments", "Other")
    grades = [graded(11, 7, system=system), graded(12, 0, system=system)]
    text, _ = fill(FORMS[form](sheet.format("", "", "")), grades)
    assert text == FORMS[form](sheet.format("8.75", "0", ""))


def test_only_an_exact_and_unique_id_login_or_email_matches(fill):
    grades = [graded("ADA", 8), graded("bo@example.org", 4), graded("Zoë", 2), graded("9", 2)]
    text, lines = fill(BLANK, [*grades, graded(13, 2, system="moodle"), graded(99, 2)])
    assert text == CANVAS.format(10, 5, "")
    assert all(f"{name}: not matched" in lines for name in ["Zoë", "9", "s13", "s99"])
    assert "Zoë (13): left alone, as no file matches it" in lines
    assert "2 rows have" in fill(BLANK.replace("zoe", "ada"), [graded("ada", 8)])[1]
    assert fill(BLANK, [graded("ada", 8), graded(11, 4)])[0] == BLANK


@pytest.mark.parametrize(
    ("grades", "cell"),
    [
        ([ungraded(11)], "3"),
        ([ungraded(11, SET)], "3"),
        ([ungraded(11, SET), graded(11, 8)], "3"),
        ([ungraded(11), graded(11, 8)], "10"),
        ([ungraded(11, OTHER), graded(11, 8)], "10"),
        ([ungraded(11, SET, "superseded"), graded(11, 8)], "10"),
    ],
)
def test_work_that_could_not_be_graded_leaves_its_row(fill, grades, cell):
    text, lines = fill(CANVAS.format(3, "", "EX"), [*grades, graded(12, 4), graded(13, 4)])
    assert text == CANVAS.format(cell, 5, "EX")
    assert ("bad.pdf could not be graded" if cell == "3" else "10 replaces 3") in lines
    assert "the gradebook says EX" in lines


def test_the_class_or_the_column_settles_the_set(fill):
    text, lines = fill(BLANK, [graded(11, 8), graded(12, 4), graded(13, 10, OTHER)])
    assert text == CANVAS.format(10, 5, "")
    assert f"handed in {OTHER}, not {SET}" in lines
    both = [graded(11, 8), graded(12, 8), graded(11, 4, OTHER), graded(12, 4, OTHER)]
    text, lines = fill(BLANK.replace("Homework", "Homework 2"), both)
    assert rows(text)[3][5] == "" and "Filled nothing" in lines and OTHER in lines
    assert rows(fill(BLANK.replace("Homework", "Week 5: Distance"), both)[0])[3][5] == "5"


@pytest.mark.parametrize("column", ["Quiz (502)", "quiz", "502"])
def test_several_columns_need_a_choice(fill, column):
    sheet = BLANK.replace("Current Score", "Quiz (502)").replace("(read only)", '"1,000.00"')
    assert rows(fill(sheet, [graded(11, 8)], column)[0])[3][5:] == ["", "800"]
    for wrong in (None, "Exam", "ID"):
        with pytest.raises(CourseError, match=r'--column one of "Homework \(501\)", "Quiz'):
            fill(sheet, [], wrong)


def test_without_points_possible_scores_are_unscaled_and_it_says_so(fill):
    text, lines = fill("Student,ID,Homework (501)\nAda,11,\n", [graded(11, 8)])
    assert text.endswith("Ada,11,8\n") and "unscaled" in lines


def test_moodle_comments_are_escaped_and_keep_the_instructors(fill):
    grades = [graded(who, 8, system="moodle", mistake="<script>") for who in (12, 13)]
    text, lines = fill(MOODLE.format("", "", ""), grades)
    comment = "<p>Automatic marks<br>accuracy: 8/10 &lt;script&gt;</p>=Well done"
    assert [(row[3], row[6]) for row in rows(text)[1:]] == [("", ""), ("10", comment), ("", "")]
    assert "Zoë: left alone, as the grade is locked" in lines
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
def test_moodle_in_other_languages(fill, header, column):
    sheet = header + '\nTeilnehmer/in11,Ada,,"12,50"\n'
    assert rows(fill(sheet, [graded(11, 7, system="moodle")], column)[0])[1][2] == "8,75"


def test_a_moodle_groups_id_is_not_taken_for_a_participants(fill):
    sheet = "Identifier,Group,Grade,Maximum grade\nParticipant 11,Red,,10\nParticipant 12,s11,,10\n"
    text, lines = fill(sheet, [graded(11, 8, system="moodle")])
    assert text == sheet and "s11: not matched" in lines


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
        read(tmp_path / name, None)


def test_never_over_the_original(tmp_path):
    path = tmp_path / "book.csv"
    path.write_bytes(BLANK.encode())
    with pytest.raises(CourseError, match="would replace"):
        gradebook.fill(
            read(path, None), [graded(11, 8)], tmp_path / ".." / tmp_path.name / "book.csv"
        )
    assert path.read_bytes() == BLANK.encode()
