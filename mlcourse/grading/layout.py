"""Where in a notebook each answer is."""

import hashlib
import re
from collections.abc import Collection, Sequence

from mlcourse.grading import submission
from mlcourse.grading.questions import statements
from mlcourse.grading.questions.base import Form
from mlcourse.grading.questions.keys import MARKER
from mlcourse.grading.submission import Cell

_PLACEHOLDERS = {Form.TEXT: "*Write your answer here.*", Form.FIGURE: "...  # your code here"}
_LABELS = {Form.TEXT: "<!-- answer: {} -->", Form.FIGURE: "# answer: {}"}
_LABEL = re.compile(r"^[ \t]*(?:<!--|#) answer: (\w+)(?: -->)?[ \t]*\n?", re.M)
_CHECK = re.compile(r"""^(?:check|hint)\(\s*["']?(\w*)["']?\s*\)[ \t]*\n?""", re.M)
_SET = re.compile(rf"""^{MARKER} = ["'](.+?)["']""", re.M)


def blank_cell(name: str, form: Form) -> str:
    """Return the cell in which a learner writes or draws an answer."""
    return f"{_LABELS[form].format(name)}\n{_PLACEHOLDERS[form]}"


def own_text(cell: Cell) -> str:
    """Return a cell without the label, placeholder and checks that the course put in it."""
    text = _LABEL.sub("", cell.source)
    for placeholder in _PLACEHOLDERS.values():
        text = text.replace(placeholder, "")
    return (_CHECK.sub("", text) if cell.is_code else text).strip()


def labelled_as(cell: Cell) -> list[str]:
    return _LABEL.findall(cell.source)


def checked_in(cell: Cell) -> list[str]:
    return _CHECK.findall(cell.source) if cell.is_code else []


def set_named_in(cells: Sequence[Cell]) -> str | None:
    match = _SET.search(submission.code_of(cells))
    return match[1] if match else None


def stubs(solution: Sequence[Cell], names: Collection[str]) -> dict[int, list[str]]:
    """Return the questions that each of a solution's stub cells answers, by the cell's position.

    Text and figures define no name, so theirs is the one in the `check` that follows.
    """
    found = {}
    for position, cell in enumerate(solution):
        if "stub" in cell.tags:
            nodes = statements.parse_cell(cell.source) if cell.is_code else []
            bound = [name for node in nodes for name in sorted(statements.bound_names(node))]
            found[position] = list(dict.fromkeys(name for name in bound if name in names))
    defined = {name for answers in found.values() for name in answers}
    for position, answers in found.items():
        following = (cell for cell in solution[position + 1 :] if cell.tags)
        if not answers and (cell := next(following, None)):  # type: ignore[assignment]
            answers += [name for name in checked_in(cell) if name in names and name not in defined]
    return found


def _around(name: str, cells: Sequence[Cell], given: Collection[str]) -> list[int]:
    """Return the positions between the prompts around a question's label, or else its check."""
    anchors = [i for i, cell in enumerate(cells) if name in labelled_as(cell)]
    anchors = anchors or [i for i, cell in enumerate(cells) if name in checked_in(cell)]

    def is_inside(position: int) -> bool:
        cell = cells[position]
        mentioned = {*labelled_as(cell), *checked_in(cell)}
        return mentioned == {name} or not (mentioned or cell.source.strip() in given)

    found = set(anchors)
    for anchor in anchors:
        for way in (range(anchor - 1, -1, -1), range(anchor + 1, len(cells))):
            for position in way:
                if not is_inside(position):
                    break
                found.add(position)
    return sorted(found)


def by_hand_answer(
    name: str,
    form: Form,
    cells: Sequence[Cell],
    exercise: Sequence[Cell],
    former: Collection[str] = (),
) -> list[int]:
    """Return the positions of the cells that a person should mark, if there are any.

    If nothing is where the answer belongs, that is everything of its kind that the student added.
    `former` holds the digests of prompts that have since been reworded.
    """
    given = {cell.source.strip() for cell in exercise if not labelled_as(cell)}
    given |= {cell.source.strip() for cell in cells if cell_digest(cell.source) in former}
    own = [i for i, c in enumerate(cells) if own_text(c) and c.source.strip() not in given]
    near = [position for position in _around(name, cells, given) if position in own]
    if form is Form.FIGURE:
        drawn = [i for i in own if cells[i].pictures]
        return [i for i in near if cells[i].is_code] or drawn
    others = {other for cell in exercise for other in labelled_as(cell)} - {name}
    claimed = {position for other in others for position in _around(other, cells, given)}
    texts = [position for position in own if not cells[position].is_code]
    strays = [position for position in texts if position not in claimed]
    return [position for position in near if position in texts] or near or strays


def cell_digest(source: str) -> str:
    return hashlib.sha256(source.strip().encode(errors="replace")).hexdigest()[:12]


def digest(cells: Sequence[Cell], positions: Sequence[int]) -> str:
    """Digest an answer, so that a change to it shows. Spacing is no change."""
    parts = [part for i in positions for part in (*own_text(cells[i]).split(), *cells[i].pictures)]
    return hashlib.sha256(" ".join(parts).encode(errors="replace")).hexdigest()[:16]
