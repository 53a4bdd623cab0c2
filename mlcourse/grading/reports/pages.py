"""The HTML pages: feedback for each student, and one page on the class."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

import jinja2

from mlcourse.grading.questions.verdicts import LOOKS, Status, Verdict, with_code
from mlcourse.grading.results import Grade, Standing
from mlcourse.grading.roster import Person


def feedback_file(name: str) -> str:
    """Name a student's page safely for any file system, and differently from any other's."""
    readable = re.sub(r"\W+", "_", name).strip("_")[:40]
    return f"feedback/{readable}-{hashlib.sha256(name.encode()).hexdigest()[:8]}.html"


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("mlcourse.grading.reports"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "g": lambda number: f"{round(number, 2):g}",
    "with_code": with_code,
    "feedback_file": feedback_file,
}
_templates.globals["LOOKS"] = LOOKS


def _render(template: str, **values: Any) -> bytes:
    return _templates.get_template(template).render(values).encode(errors="replace")


def feedback_page(person: Person) -> bytes:
    return _render("feedback.html", person=person)


@dataclass(frozen=True)
class _Line:
    """One student's work on one set."""

    name: str
    grade: Grade

    @property
    def earned(self) -> float:
        return sum(verdict.score for verdict in self.grade.verdicts)

    @property
    def verdicts(self) -> dict[str, Verdict]:
        return {verdict.question: verdict for verdict in self.grade.verdicts}


class _SetSummary:
    """How the class did on one set."""

    def __init__(self, lines: list[_Line]) -> None:
        self.lines = sorted(lines, key=lambda line: line.earned)  # the weakest first
        self.median = median(line.earned for line in lines)
        self.max_score = lines[0].grade.max_score
        self.outcomes: dict[str, Counter[Status]] = defaultdict(Counter)
        mistaken = defaultdict(list)
        for line in lines:
            for verdict in line.grade.verdicts:
                self.outcomes[verdict.question][verdict.status] += 1
                if verdict.mistake:
                    mistaken[verdict.question, verdict.mistake].append(line.name)
        self.hardest_first = sorted(self.outcomes, key=lambda q: self.outcomes[q][Status.RIGHT])
        self.mistakes = sorted(mistaken.items(), key=lambda item: -len(item[1]))


def class_page(people: Sequence[Person]) -> bytes:
    """Return the page that says who needs help, and what to teach again."""
    lines = defaultdict(list)
    for person in people:
        for grade in person.graded:
            lines[grade.exercise].append(_Line(person.name, grade))
    sets = {exercise: _SetSummary(lines[exercise]) for exercise in sorted(lines)}
    earned: dict[str, dict[str, float]] = {person.name: {} for person in people}
    for exercise, summary in sets.items():
        for line in summary.lines:
            earned[line.name][exercise] = line.earned
    totals = sorted(earned.items(), key=lambda item: sum(item[1].values()))
    others = {
        status: [
            _Line(p.name, grade) for p in people for grade in p.grades if grade.status is status
        ]
        for status in (Standing.ERROR, Standing.SUPERSEDED)
    }
    return _render("class.html", sets=sets, totals=totals, others=others)
