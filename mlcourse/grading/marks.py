"""What people enter: rubrics, ticks, comments and overrides. It outlives every regrade."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from mlcourse.grading.questions.verdicts import Status, Verdict
from mlcourse.grading.record import Record, decode, encode
from mlcourse.grading.results import Grade
from mlcourse.grading.schemes import Brief

_BRIEFS, _RUBRICS = "briefs", "rubric"

Address = tuple[str, str, str]  # a student's key, a set and a question


class Item(Struct, frozen=True):
    """A line of a rubric. Ticks refer to it by its text."""

    text: str
    points: float
    authored: float | None = None  # the points that the checks gave it; None if a marker added it


class Mark(Struct, frozen=True, omit_defaults=True):
    """One person's or several people's say on one answer."""

    digest: str = ""  # of the answer that was marked
    ticks: tuple[str, ...] = ()
    earns_nothing: bool = False  # it was read, and no item applies
    override: float | None = None
    reason: str = ""
    comment: str = ""

    @property
    def is_given(self) -> bool:
        return bool(self.ticks) or self.earns_nothing or self.override is not None

    def is_outdated(self, verdict: Verdict) -> bool:
        """Say whether the answer has changed since it was marked."""
        return self.is_given and self.digest not in ("", verdict.digest)


def marked(verdict: Verdict, mark: Mark, rubric: list[Item]) -> Verdict:
    """Return a verdict with a person's mark in it."""
    comment = (("comment", mark.comment),) if mark.comment else ()
    if mark.is_outdated(verdict):
        summary = "It has changed since it was marked, and will be marked again."
        return replace(verdict, status=Status.PENDING, summary=summary, details=(), score=0)
    if not mark.is_given:
        return (
            verdict if verdict.is_pending else replace(verdict, details=verdict.details + comment)
        )
    details = tuple(
        (f"{item.points:+g}" if item.text in mark.ticks else "not met", item.text)
        for item in rubric
        if item.text in mark.ticks or item.points > 0
    )
    if mark.override is None:
        score, summary = sum(item.points for item in rubric if item.text in mark.ticks), ""
    else:
        score, summary = mark.override, "A person set this score."
        details = (("reason", mark.reason),)
    score = min(max(score, 0), verdict.max_score)
    status = Status.PARTLY_RIGHT if score else Status.WRONG
    if score == verdict.max_score:
        status = Status.RIGHT
    mistake = "" if status is Status.RIGHT else verdict.mistake
    return replace(
        verdict,
        status=status,
        summary=summary,
        details=details + comment,
        score=score,
        mistake=mistake,
    )


class Marks:
    """The marks in a record. Each change is one transaction, so several people can mark at once."""

    def __init__(self, record: Record) -> None:
        self._record = record

    def briefs(self) -> dict[str, list[Brief]]:
        """Return each set's questions, as a marker needs them."""
        return self._record.facts(_BRIEFS, list[Brief])

    def rubric(self, exercise: str, question: str) -> list[Item]:
        return self._record.fact(_RUBRICS, f"{exercise} {question}", list[Item]) or []

    def take_briefs(self, exercise: str, briefs: list[Brief]) -> None:
        """Store a set's questions. Markers' changes to a rubric stay, as do ticked items."""
        with self._record.transaction():
            self._record.note(_BRIEFS, exercise, briefs)
            for brief in briefs:
                earlier = {item.text: item for item in self.rubric(exercise, brief.name)}
                items = []
                for text, points in brief.rubric.items():
                    old = earlier.pop(text, None)
                    items.append(
                        old if old and old.authored == points else Item(text, points, points)
                    )
                marks = self.of_question(exercise, brief.name).values()
                ticked = {text for mark in marks for text in mark.ticks}
                items += [i for i in earlier.values() if i.authored is None or i.text in ticked]
                self._record.note(_RUBRICS, f"{exercise} {brief.name}", items)

    def set_points(self, exercise: str, question: str, text: str, points: float) -> None:
        """Change an item's points, for every mark that uses it, or add an item."""
        with self._record.transaction():
            items = {item.text: item for item in self.rubric(exercise, question)}
            items[text] = replace(items.get(text, Item(text, 0)), points=points)
            self._record.note(_RUBRICS, f"{exercise} {question}", list(items.values()))

    def get(self, address: Address) -> Mark:
        query = "SELECT mark FROM marks WHERE student = ? AND exercise = ? AND question = ?"
        row = self._record.database.execute(query, address).fetchone()
        return decode(row[0], Mark) if row else Mark()

    def of_question(self, exercise: str, question: str) -> dict[str, Mark]:
        """Return a question's marks, by their students' keys."""
        query = "SELECT student, mark FROM marks WHERE exercise = ? AND question = ?"
        rows = self._record.database.execute(query, (exercise, question))
        return {student: decode(mark, Mark) for student, mark in rows}

    def change(self, address: Address, edit: Callable[[Mark], Mark]) -> None:
        """Apply an edit to the mark as it is now, whoever changed it last."""
        with self._record.transaction():
            mark = encode(edit(self.get(address)))
            self._record.database.execute(
                "REPLACE INTO marks VALUES (?, ?, ?, ?)", (*address, mark)
            )

    def applier(self) -> Callable[[Grade], Grade]:
        """Return a function that puts the marks, as they are now, into a grade."""
        rows = self._record.database.execute("SELECT * FROM marks")
        marks: Mapping[Address, Mark] = {tuple(row[:3]): decode(row[3], Mark) for row in rows}
        rubrics = self._record.facts(_RUBRICS, list[Item])

        def apply(grade: Grade) -> Grade:
            verdicts = []
            for verdict in grade.verdicts:
                if mark := marks.get((grade.student.key, grade.exercise, verdict.question)):
                    rubric = rubrics.get(f"{grade.exercise} {verdict.question}", [])
                    verdict = marked(verdict, mark, rubric)
                verdicts.append(verdict)
            return replace(grade, verdicts=tuple(verdicts))

        return apply
