"""Draw every table and page of an output folder from its record."""

from pathlib import Path

from mlcourse.grading import roster
from mlcourse.grading.record import Record
from mlcourse.grading.reports import gradebooks, pages, tables
from mlcourse.grading.reports.outputs import Outputs


def draw(record: Record, folder: Path, explained: str | None = None) -> list[str]:
    """Bring the folder's files up to date, and return what to tell the instructor.

    Of the gradebooks, only the one whose file is called `explained` is reported row by row.
    """
    lines = [f"Wrote grades.csv, questions.csv, class.html and feedback/ in {folder}."]
    with record.transaction():
        outputs, people = Outputs(record, folder), roster.people(record)
        outputs.write("seed.txt", f"{record.fact('folder', 'seed', int)}\n".encode())
        outputs.write("grades.csv", tables.grades(people))
        outputs.write("questions.csv", tables.questions(people))
        outputs.write("class.html", pages.class_page(people))
        for person in people:
            outputs.write(pages.feedback_file(person.name), pages.feedback_page(person))
        for export, report in gradebooks.fill_all(record, people, outputs):
            lines += ["", *(report if export.name == explained else report[:1])]
            lines.append(f"Wrote {folder / export.filled_name}.")
        outputs.remove_the_rest()
    return lines + [f"Your edited copy is now {path}." for path in outputs.moved]
