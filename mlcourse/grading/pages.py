"""The HTML pages: feedback for each student, and one page on the class."""

import hashlib
import io
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

import jinja2

from mlcourse.grading.batch import Work
from mlcourse.grading.results import Grade, Student
from mlcourse.grading.verdicts import with_code


def feedback_file(student: Student) -> str:
    """Name a student's page safely for any file system, and differently from any other's."""
    readable = re.sub(r"\W+", "_", student.name).strip("_")[:40]
    return f"feedback/{readable}-{hashlib.sha256(student.name.encode()).hexdigest()[:8]}.html"


_templates = jinja2.Environment(loader=jinja2.PackageLoader("mlcourse.grading"), autoescape=True)
_templates.filters |= {"g": "{:g}".format, "with_code": with_code, "feedback_file": feedback_file}


def _write(path: Path, template: str, **values: Any) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(_templates.get_template(template).render(values), "utf-8", errors="replace")


def write_feedback(work: Work, out: Path) -> None:
    """Write one student's page."""
    student = work[0][0].student
    _write(out / feedback_file(student), "feedback.html", student=student, work=work)


def _plots(grades: list[Grade], outcomes: dict[str, Counter[str]]) -> str:
    """Draw the distribution of scores beside what became of each question, as a data URL."""
    import matplotlib as mpl
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    from mlcourse.plots.style import COLORS, STYLE

    with mpl.rc_context(STYLE):
        figure = Figure(figsize=(8.6, max(2.8, 0.3 * len(outcomes) + 1)))
        scores, questions = figure.subplots(1, 2)
        counts = Counter(grade.score for grade in grades)
        scores.bar(list(counts), list(counts.values()), 0.8, color=COLORS[0])
        top = grades[0].max_score or 1
        scores.set(xlabel="score", ylabel="students", xlim=(-0.6, top + 0.6))
        left = [0] * len(outcomes)
        looks = {"right": (2, ""), "wrong": (1, "//"), "error": (4, "xx"), "not attempted": (7, "")}
        for status, (color, hatch) in looks.items():
            widths = [outcome[status] for outcome in outcomes.values()]
            style = {"color": COLORS[color], "hatch": hatch, "edgecolor": "white", "label": status}
            questions.barh(list(outcomes), widths, left=left, **style)
            left = [start + width for start, width in zip(left, widths, strict=True)]
        questions.set(xlabel="students")
        questions.invert_yaxis()
        figure.legend(loc="outside upper right", ncols=4, frameon=False)
        for axis in (scores.xaxis, scores.yaxis, questions.xaxis):
            axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        picture = io.BytesIO()
        figure.savefig(picture, format="png", dpi=130)
    return "data:image/png;base64," + b64encode(picture.getvalue()).decode()


def _summary(grades: list[Grade]) -> dict[str, Any]:
    marks = [mark for grade in grades for mark in grade.marks]
    outcomes: dict[str, Counter[str]] = {mark.question: Counter() for mark in grades[0].marks}
    for mark in marks:
        outcomes[mark.question][mark.status] += 1
    hardest_first = dict(sorted(outcomes.items(), key=lambda item: item[1]["right"]))
    return {
        "grades": grades,
        "median": median(grade.score or 0 for grade in grades),
        "outcomes": hardest_first,
        "mistakes": Counter((m.question, m.mistake) for m in marks if m.mistake).most_common(10),
        "plots": _plots(grades, hardest_first),
    }


def write_class(grades: Sequence[Grade], out: Path) -> None:
    """Write the page that says what to teach again."""
    graded = [grade for grade in grades if grade.status == "graded"]
    sets = {
        name: _summary([grade for grade in graded if grade.exercise == name])
        for name in sorted({grade.exercise for grade in graded})
    }
    _write(out / "class.html", "class.html", sets=sets, grades=grades)
