"""Put a learner's work into a corrected version of their exercise."""

import hashlib
import json
import re
import uuid
from collections import defaultdict
from typing import Any

Cell = dict[str, Any]

_NAMES = re.compile(r"^def (\w+)|^(\w+) *=(?!=)|answer: (\w+)", re.M)
_BLANKS = ("...  # your code here", "= ...", '= "?"', "*Write your answer here.*")
_OUR_ID = re.compile(r"cell-\d+")  # Jupyter gives the cells that a learner adds other ids
_FROM_BEFORE = "*From your earlier copy:*\n\n"


def dumps(notebook: dict[str, Any]) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode(errors="replace")


def _source(cell: Cell) -> str:
    return "".join(cell["source"]).strip()


def _digest(cell: Cell) -> str:
    return hashlib.sha256(_source(cell).encode(errors="replace")).hexdigest()[:12]


def _answers(cell: Cell) -> set[str]:
    return {"".join(groups) for groups in _NAMES.findall(_source(cell))}


def digests(exercise: bytes) -> list[str]:
    """Digest each cell, so that the course's own can later be told from a learner's."""
    return [_digest(cell) for cell in json.loads(exercise)["cells"]]


def _merged(theirs: list[Cell], corrected: list[Cell], given: list[str] | None) -> list[Cell]:
    """Give each stub the learner's answer, and keep their other cells after what they followed."""
    places = {_digest(cell): position for position, cell in enumerate(corrected)}
    stubs = {
        position: _answers(cell)
        for position, cell in enumerate(corrected)
        if any(blank in _source(cell) for blank in _BLANKS)
    }
    slots = list(corrected)
    added: dict[int, list[Cell]] = defaultdict(list)
    place = -1
    for cell in theirs:
        if _digest(cell) in places:
            place = max(place, places[_digest(cell)])
        elif _source(cell) and _digest(cell) not in (given or []):
            stub = next((at for at, names in stubs.items() if names & _answers(cell)), None)
            is_ours = _OUR_ID.fullmatch(str(cell.get("id")))
            # A draft in a cell of their own stays a draft, and keeps its turn.
            if stub is not None and (is_ours or "id" not in cell):
                slots[stub], place = cell, max(place, stub)
                if not stubs.pop(stub) <= _answers(cell):  # the stub has gained a question
                    added[stub - 1].append(corrected[stub])
            elif is_ours and cell["cell_type"] == "markdown":  # a prompt, which may be outdated
                added[place].append(cell | {"source": _FROM_BEFORE + _source(cell)})
            else:
                added[place].append(cell)
        elif given and _digest(cell) in given:  # the course's own, since corrected
            place = min(place + 1, len(corrected) - 1)
    cells = [*added[-1], *(c for at, slot in enumerate(slots) for c in (slot, *added[at]))]
    ids = {id(slot): corrected[at].get("id") for at, slot in enumerate(slots)}
    return [cell | {"id": ids.get(id(cell)) or uuid.uuid4().hex[:8]} for cell in cells]


def merge(theirs: bytes, corrected: bytes, given: list[str] | None) -> bytes | None:
    """Return the corrected exercise with the learner's work, or None if theirs is no notebook.

    `given` holds the digests of the exercise that they began from. Without it, no cell is dropped.
    """
    notebook = json.loads(corrected)
    try:
        return dumps(
            notebook | {"cells": _merged(json.loads(theirs)["cells"], notebook["cells"], given)}
        )
    except (LookupError, TypeError, ValueError):
        return None
