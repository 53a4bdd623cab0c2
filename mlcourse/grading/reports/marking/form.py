"""The controls with which one answer is marked."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets
from msgspec.structs import replace

from mlcourse.grading.marks import Item, Mark, marked
from mlcourse.grading.reports.marking.desk import Answer, Desk

_WIDE = {"width": "auto"}


class Form:
    """Saves each change as it is made, to the answer that it was last given."""

    def __init__(self, desk: Desk, on_change: Callable[[], None]) -> None:
        self._desk, self._on_change = desk, on_change
        self._answer: Answer | None = None
        self._is_filling = False  # while it is, a changed control is no click
        self._items: list[Item] = []
        self.ticks: list[widgets.Checkbox] = []
        self.points: list[widgets.FloatText] = []
        self._rubric = widgets.VBox()
        self.nothing = widgets.Checkbox(description="0. None of these", indent=False)
        self.comment = widgets.Textarea(
            placeholder="A comment for the student", rows=2, layout=_WIDE
        )
        self.score = widgets.FloatText(description="Score", step=0.5, layout={"width": "10em"})
        self.score.style.description_width = "3em"
        self.reason = widgets.Text(
            placeholder="The reason, which the student sees", layout={"flex": "1"}
        )
        self.override = widgets.Button(description="Override", layout=_WIDE)
        self.undo = widgets.Button(description="Remove override", layout=_WIDE)
        self.keep = widgets.Button(
            description="Keep the earlier mark", button_style="warning", layout=_WIDE
        )
        self._standing = widgets.HTML()

        self.nothing.observe(partial(self._clicked, self._set_nothing), "value")
        self.comment.observe(partial(self._clicked, self._set_comment), "value")
        self.override.on_click(lambda _: self._set_override())
        self.undo.on_click(
            lambda _: self._save(lambda mark: replace(mark, override=None, reason=""))
        )
        self.keep.on_click(lambda _: self._save(lambda mark: mark))
        overriding = widgets.HBox([self.score, self.reason, self.override, self.undo])
        parts = [self._standing, self.keep, self._rubric, self.nothing, self.comment, overriding]
        self.box = widgets.VBox(parts)

    def show(self, answer: Answer) -> None:
        self._answer = answer
        self._fill(texts=True)

    def toggle(self, number: int) -> None:
        """Do as a digit key says: 1 is the first item, and 0 is none of them."""
        boxes = [self.nothing, *self.ticks][: len(self._items) + 1]
        if self._items and number < len(boxes):
            boxes[number].value = not boxes[number].value

    def _clicked(self, action: Callable[[Any], None], change: dict[str, Any]) -> None:
        if not self._is_filling:
            action(change["new"])

    def _set_tick(self, position: int, is_on: bool) -> None:
        text = self._items[position].text

        def edit(mark: Mark) -> Mark:
            others = tuple(tick for tick in mark.ticks if tick != text)
            return replace(mark, ticks=(*others, text) if is_on else others, earns_nothing=False)

        self._save(edit)

    def _set_nothing(self, is_on: bool) -> None:
        self._save(lambda mark: replace(mark, ticks=(), earns_nothing=is_on))

    def _set_points(self, position: int, points: float) -> None:
        self._desk.marks.set_points(*self._desk.question, self._items[position].text, points)
        self._saved()

    def _set_comment(self, text: str) -> None:
        if self._answer:  # a comment alone marks nothing, so an outdated mark stays outdated
            self._desk.marks.change(self._answer.address, lambda mark: replace(mark, comment=text))
            self._desk.changed()

    def _set_override(self) -> None:
        score, reason = self.score.value, self.reason.value.strip()
        most = self._answer.verdict.max_score if self._answer else 0
        if not (reason and 0 <= score <= most):
            self._standing.value = (
                f"<b>Not saved:</b> give a score from 0 to {most:g}, and a reason."
            )
            return
        self._save(lambda mark: replace(mark, override=score, reason=reason))

    def _save(self, edit: Callable[[Mark], Mark]) -> None:
        if answer := self._answer:
            digest = answer.verdict.digest
            self._desk.marks.change(answer.address, lambda mark: replace(edit(mark), digest=digest))
            self._saved()

    def _saved(self) -> None:
        self._desk.changed()
        self._fill(texts=False)
        self._on_change()

    def _lay_out_rubric(self) -> None:
        for position in range(len(self.ticks), len(self._items)):
            tick = widgets.Checkbox(indent=False, layout={"flex": "1", "height": "auto"})
            points = widgets.FloatText(
                step=0.5, tooltip="Its points, in every mark", layout={"width": "5em"}
            )
            tick.observe(partial(self._clicked, partial(self._set_tick, position)), "value")
            points.observe(partial(self._clicked, partial(self._set_points, position)), "value")
            self.ticks.append(tick)
            self.points.append(points)
        if len(self._rubric.children) != len(self._items):
            pairs = list(zip(self.ticks, self.points, strict=True))[: len(self._items)]
            self._rubric.children = [widgets.HBox(pair) for pair in pairs]

    def _fill(self, texts: bool) -> None:
        """Show the mark as the record now has it. Text that is being typed is left alone."""
        if not (answer := self._answer):
            return
        mark = self._desk.marks.get(answer.address)
        self._items = self._desk.marks.rubric(*answer.address[1:])
        verdict = marked(answer.verdict, mark, self._items)
        self._is_filling = True
        try:
            self._lay_out_rubric()
            for number, item in enumerate(self._items):
                self.ticks[number].description = f"{number + 1}. {item.text}"
                self.ticks[number].value = item.text in mark.ticks
                self.points[number].value = item.points
            self.nothing.value = mark.earns_nothing
            if texts:
                self.comment.value, self.reason.value = mark.comment, mark.reason
                self.score.value = verdict.score
        finally:
            self._is_filling = False
        is_outdated = mark.is_outdated(answer.verdict)
        for control, is_shown in [
            (self.nothing, self._items),
            (self.keep, is_outdated),
            (self.undo, mark.override is not None),
        ]:
            control.layout.display = None if is_shown else "none"
        standing = f"{verdict.score:g} of {verdict.max_score:g}"
        if is_outdated:
            standing = "The answer has changed since it got this mark. Mark it again."
        elif verdict.is_pending:
            standing = "Not marked yet"
        elif mark.override is not None:
            standing += f", overridden: {mark.reason}"
        self._standing.value = f'<b role="status">{escape(standing)}</b>'
