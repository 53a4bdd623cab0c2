"""Put a learner's work into a corrected version of their exercise."""

import json
import re
import uuid
from collections import defaultdict
from difflib import SequenceMatcher
from typing import Any

Cell = dict[str, Any]

_BLANK = re.compile(r'\.\.\.  # your code here|= \.\.\.$|= "\?"$|\*Write your answer here', re.M)
_ASKS_FOR = re.compile(r"^def (\w+)|^(\w+) = |answer: (\w+)", re.M)
_OUR_ID = re.compile(r"cell-(\d+)")  # Jupyter gives the cells that a learner adds other ids
_FROM_BEFORE = "*From your earlier copy:*\n\n"


def dumps(notebook: dict[str, Any]) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode(errors="replace")


def _source(cell: Cell) -> str:
    return "".join(cell["source"]).strip()


def sources(exercise: bytes) -> list[str]:
    """Return each cell's text, by which the course's own can later be told from a learner's."""
    return [_source(cell) for cell in json.loads(exercise)["cells"]]


def _asks_for(source: str) -> set[str]:
    """Return the answers that a stub is for, or none if the cell is no stub."""
    return set(map("".join, _ASKS_FOR.findall(source))) if _BLANK.search(source) else set()


def _successors(given: list[str], corrected: list[str]) -> dict[int, int]:
    """Say where each of the earlier exercise's cells is in the corrected one, if it is there."""
    old, new = ([str(sorted(_asks_for(s)) or s) for s in cells] for cells in (given, corrected))
    places: dict[int, int] = {}
    for change, start, end, new_start, new_end in SequenceMatcher(
        None, old, new, False
    ).get_opcodes():
        pairs = zip(range(start, end), range(new_start, new_end), strict=False)
        if change == "equal" or end - start == new_end - new_start:
            places |= {i: j for i, j in pairs if _asks_for(given[i]) == _asks_for(corrected[j])}
    for i, name in enumerate(old):  # a stub that has moved
        if i not in places and _asks_for(given[i]) and name in new:
            places[i] = new.index(name)
    return places


def _combined(theirs: Cell, given: str | None, corrected: Cell) -> list[Cell]:
    """Return what takes the place of a cell of the course's that the learner may have edited."""
    new = _source(corrected)
    if _source(theirs) in (given, new):
        return [corrected]
    if _asks_for(new) or given == new:
        return [theirs]
    if given is None:  # it cannot be told whose the differences are
        is_text = theirs["cell_type"] == "markdown"
        return [corrected, theirs | {"source": _FROM_BEFORE * is_text + _source(theirs)}]
    added = [line for line in _source(theirs).split("\n") if line not in given.split("\n")]
    return [corrected | {"source": "\n".join([new, *added])}]


def _merged(theirs: list[Cell], corrected: list[Cell], given: list[str] | None) -> list[Cell]:
    """Keep each of the learner's own cells after the course's cell that it followed."""
    now = [_source(cell) for cell in corrected]
    successors = _successors(given or now, now)
    slots = {position: [cell] for position, cell in enumerate(corrected)}
    added: dict[int, list[Cell]] = defaultdict(list)
    place = -1
    for cell in theirs:
        ours = _OUR_ID.fullmatch(str(cell.get("id")))
        earlier = int(ours[1]) if ours else None
        if earlier in successors and (given or _is_version_of(cell, now[earlier])):
            place = successors.pop(earlier)
            slots[place] = _combined(cell, given[earlier] if given else None, corrected[place])
        elif _source(cell) in now:
            place = now.index(_source(cell))
        elif _source(cell) and _source(cell) not in (given or []):
            added[place].append(cell)

    cells = [cell | {"id": uuid.uuid4().hex[:8]} for cell in added[-1]]
    for position, (first, *others) in slots.items():
        if _source(first) != now[position] or not _would_undo(now[position], cells):
            cells.append(first | {"id": f"cell-{position}"})
        cells += [cell | {"id": uuid.uuid4().hex[:8]} for cell in (*others, *added[position])]
    return cells


def _would_undo(stub: str, above: list[Cell]) -> bool:
    """Say whether a stub is for something that has been answered further up."""
    code = "\n".join(_source(cell) for cell in above if cell["cell_type"] == "code")
    names = _asks_for(stub)
    return bool(names) and all(re.search(rf"def {name}\b|\b{name} =[^=]", code) for name in names)


def _is_version_of(cell: Cell, source: str) -> bool:
    """Without the earlier exercise, say whether a cell with the id of this one is akin to it."""
    if names := _asks_for(source):
        both_are_text = cell["cell_type"] == "markdown" and source.startswith("<!--")
        return both_are_text or any(name in _source(cell) for name in names)
    return SequenceMatcher(None, _source(cell), source).ratio() > 0.5


def merge(theirs: bytes, corrected: bytes, given: list[str] | None) -> bytes | None:
    """Return the corrected exercise with the learner's work, or None if theirs is no notebook.

    `given` holds the cells of the exercise that they began from. Without it, nothing is dropped.
    """
    notebook = json.loads(corrected)
    try:
        cells = _merged(json.loads(theirs)["cells"], notebook["cells"], given)
    except (AttributeError, LookupError, TypeError, ValueError):
        return None
    return dumps(notebook | {"cells": cells})
