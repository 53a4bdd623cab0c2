"""Run a lesson, and have each of its explorers draw itself along its first slider."""

from base64 import b64encode
from copy import deepcopy
from pathlib import Path
from typing import Any

from IPython.display import display
from nbformat import NotebookNode, v4

from mlcourse.authoring import notebooks

MIME = "application/vnd.mlcourse.frames+json"
_STOPS = 12

# Run before the lesson. With a lesson on every core, more threads would only compete.
_PRELUDE = f"""\
__import__("os").environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
get_ipython().display_formatter.ipython_display_formatter.for_type_by_name(
    "mlcourse.explore.explorer",
    "Explorer",
    __import__("importlib").import_module("{__name__}").show
)"""


def show(explorer: Any) -> None:
    display(record(explorer), raw=True)


def record(explorer: Any) -> dict[str, Any]:
    """Return what an explorer shows in place of its widget: its pictures, and their labels."""
    from mlcourse.explore.controls import positions

    main, *others = explorer.controls.values()
    start, values = main.value, positions(main)
    stops, first, labels = [start], 0, [""]
    if len(values) > 1:
        here = values.index(start) if start in values else sum(v < start - 1e-9 for v in values)
        spread = {round(i * (len(values) - 1) / (_STOPS - 1)) for i in range(_STOPS)}
        if 0 < here < (second := sorted(spread)[1]):
            # A start this low, such as k = 5 of 401, means that much happens just above it.
            spread.add(round((here * second) ** 0.5))
        places = sorted(spread | {here})
        stops = [start if place == here else values[place] for place in places]
        first = places.index(here)
        labels = [f"{stop:g}" if isinstance(stop, float) else str(stop) for stop in stops]
    pictures, words = [], []
    for stop in stops:
        main.value = stop
        frame = explorer.frame(explorer.settings)
        pictures.append(b64encode(frame.webp).decode())
        words.append({"headline": frame.headline, "details": frame.details})
    main.value = start  # later cells may read the explorer
    frames = {
        "name": getattr(main, "description", "") or next(iter(explorer.controls)),
        "labels": labels,
        "pictures": pictures,
        "words": words,
        "note": explorer.note,
        "first": first,
        "alt": explorer.alt,
        "has_others": bool(others),
        "has_canvas": any(type(other).__name__ == "Canvas" for other in others),
    }
    return {MIME: frames, "text/plain": repr(explorer)}


def _shows_explorer(cell: NotebookNode) -> bool:
    texts = [output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", [])]
    return any(text.startswith("Explorer of ") for text in texts)


def with_frames(path: Path) -> NotebookNode:
    """Read a lesson, with frames in place of each stored explorer.

    It is run as far as its last explorer, or to the end if its outputs are not all stored.
    """
    lesson = notebooks.read(path)
    is_stored = notebooks.is_executed(lesson)
    wanted = [i for i, cell in enumerate(lesson.cells) if not is_stored or _shows_explorer(cell)]
    if wanted:
        run = deepcopy(lesson)
        run.cells = [v4.new_code_cell(_PRELUDE), *run.cells[: wanted[-1] + 1]]
        notebooks.execute(run, path)
        for position in wanted:
            lesson.cells[position] = run.cells[position + 1]
    return lesson
