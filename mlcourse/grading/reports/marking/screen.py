"""Mark one question at a time, across the class."""

from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import mistune

from mlcourse.course import CourseError
from mlcourse.grading import record
from mlcourse.grading.reports import pages
from mlcourse.grading.reports.marking.desk import Desk
from mlcourse.grading.reports.marking.form import Form

_HELP = (
    "Keys: <b>1</b>–<b>9</b> tick, <b>0</b> none, <b>→</b> <b>←</b> move, <b>Enter</b> next "
    "unmarked, <b>c</b> comment, <b>Esc</b> leave it, <b>n</b> names. Every change is saved."
)
_markdown = mistune.create_markdown(plugins=["table", "math"])


class _Keys(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("keys.js")
    _css = """
        .mlcourse-marking .widget-html-content, .mlcourse-marking .widget-htmlmath-content {
            line-height: 1.5; min-width: 0; }
        .mlcourse-marking { padding: 4px; outline-color: var(--jp-border-color1); }
        .mlcourse-marking .widget-checkbox { align-items: center; }
        .mlcourse-marking .widget-checkbox label { white-space: normal; line-height: 1.4; }
        .mlcourse-marking h1, .mlcourse-marking h2 { font-size: 1.1em; }
    """


def refuse_other_folders(folder: Path) -> None:
    if not (folder / record.FILE).exists():
        raise CourseError(
            f"{folder} has no {record.FILE}: run `mlcourse grade SUBMISSIONS --out {folder}` first."
        )


def _button(text: str) -> widgets.Button:
    return widgets.Button(description=text, layout={"width": "auto"})


class Screen(widgets.VBox):
    """The marking screen. End a cell with it to show it."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.position = desk, 0
        # Two forms take turns, so a keystroke that arrives after a move reaches its own answer.
        self._forms = [Form(desk, self._show_progress), Form(desk, self._show_progress)]
        self._forms[1].box.layout.display = "none"
        by_hand_first = sorted(desk.briefs, key=lambda key: (not desk.briefs[key].rubric, key[0]))
        self.question = widgets.Dropdown(
            options=[(f"{exercise}: {name}", (exercise, name)) for exercise, name in by_hand_first],
            description="Question",
            layout={"width": "auto"},
        )
        self.names = widgets.Checkbox(
            description="Show names", indent=False, layout={"width": "auto"}
        )
        self.student = widgets.Combobox(placeholder="Go to a student", layout={"display": "none"})
        self.back, self.next, self.unmarked = map(_button, ["← Back", "Next →", "Next unmarked"])
        self.new_item = widgets.Text(
            placeholder="Add a rubric item, and press Enter", continuous_update=False
        )
        self.new_item.layout.width = "auto"
        self._brief, self._heading, self._work = widgets.HTMLMath(), widgets.HTML(), widgets.HTML()
        self._progress, keys = widgets.HTML(), _Keys()

        self.question.observe(lambda _: self._choose(), "value")
        self.names.observe(lambda _: self._show_heading(), "value")
        self.student.observe(self._go_to_student, "value")
        self.new_item.observe(self._add_item, "value")
        self.back.on_click(lambda _: self.press("ArrowLeft"))
        self.next.on_click(lambda _: self.press("ArrowRight"))
        self.unmarked.on_click(lambda _: self.press("Enter"))
        keys.on_msg(lambda _widget, key, _buffers: self.press(key))

        wrapping = {"flex_flow": "row wrap", "grid_gap": "0 1.5em"}
        column = {"flex": "1 1 22em", "min_width": "0"}
        top = [self.question, self.back, self.next, self.unmarked, self.names, self.student]
        forms = [form.box for form in self._forms]
        left = widgets.VBox([self._heading, self._work], layout=column)
        right = widgets.VBox([*forms, self.new_item, self._brief], layout=column)
        super().__init__(
            [
                widgets.Box([*top, self._progress], layout={"flex_flow": "row wrap"}),
                widgets.HTML(f'<span style="opacity: 0.75">{_HELP}</span>'),
                widgets.Box([left, right], layout=wrapping),
                keys,
            ]
        )
        self.add_class("mlcourse-marking")
        self._choose()

    @property
    def form(self) -> Form:
        """The form that is in view."""
        return self._forms[0]

    def press(self, key: str) -> None:
        """Do what a key does."""
        if key.isdigit():
            self.form.toggle(int(key))
        elif key == "n":
            self.names.value = not self.names.value
        elif key in ("ArrowLeft", "ArrowRight"):
            self._go(self.position + (1 if key == "ArrowRight" else -1))
        else:
            self.desk.catch_up()
            waiting = self.desk.next_waiting(self.position)
            self._go(self.position if waiting is None else waiting)

    def _choose(self) -> None:
        self.desk.choose(*self.question.value)
        brief = self.desk.briefs[self.question.value]
        self._brief.value = (
            f"<hr><b>The question</b>{_markdown(brief.prompt)}"
            f"<b>The model answer</b>{pages.answer([brief.model_answer])}"
        )
        self.new_item.layout.display = None if brief.rubric else "none"
        self._go(self.desk.next_waiting(-1) or 0)

    def _go(self, position: int) -> None:
        self.desk.catch_up()
        if not self.desk.answers:
            self._work.value, self.form.box.layout.display = "Nobody has handed this in.", "none"
            return
        self.position = position % len(self.desk.answers)
        answer = self.desk.answers[self.position]
        cells = self.desk.cells(answer)
        self._forms.reverse()
        self.form.show(answer)
        self._forms[1].box.layout.display, self.form.box.layout.display = "none", None
        automatic = "" if answer.verdict.is_pending else answer.verdict._repr_html_()
        self._work.value = str(pages.answer(cells)) + automatic
        self._show_heading()
        self._show_progress()

    def _show_heading(self) -> None:
        answers, named = self.desk.answers, self.names.value
        self.student.layout.display = None if named else "none"
        self.student.options = sorted(answer.name for answer in answers) if named else []
        if not answers:
            return
        answer = answers[self.position]
        heading = f"Answer {self.position + 1} of {len(answers)}"
        heading += f": {answer.name}" if named else ""
        if answer.address in self.desk.others_are_reading():
            heading += " (another marker has it open)"
        self._heading.value = f'<b class="mlcourse-heading">{escape(heading)}</b>'

    def _show_progress(self) -> None:
        left = len(self.desk.waiting())
        self._progress.value = f"&emsp;{left} left to mark" if left else "&emsp;None left to mark"

    def _go_to_student(self, change: dict[str, Any]) -> None:
        names = [answer.name for answer in self.desk.answers]
        if change["new"] in names:
            self._go(names.index(change["new"]))

    def _add_item(self, change: dict[str, Any]) -> None:
        rubric = self.desk.marks.rubric(*self.desk.question)
        text, self.new_item.value = change["new"].strip(), ""
        if text and text not in [item.text for item in rubric]:
            self.desk.marks.set_points(*self.desk.question, text, 0)
            self._go(self.position)


def mark(folder: str | PathLike[str]) -> Screen:
    """Open the marking screen for a folder that `mlcourse grade --out` wrote.

    `mlcourse mark DIR` starts JupyterLab on this. Where JupyterLab is running already, as on a
    hub, end a cell with it.
    """
    refuse_other_folders(Path(folder))
    desk = Desk(Path(folder))
    if not desk.briefs:
        raise CourseError(f"{folder} holds no graded work to mark.")
    return Screen(desk)
