"""Bring everything generated up to date, or say what is stale."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from mlcourse.authoring import notebooks


def build(course: Path, names: Sequence[str] = ()) -> Iterator[Path]:
    for script in sorted((course / "notebooks/py").glob("*.py")):
        if script.stem.startswith(tuple(names) or ""):
            path = course / "notebooks" / f"{script.stem}.ipynb"
            notebook = notebooks.newest(path)
            notebooks.execute(notebook, path)
            notebooks.write(notebook, path, paired=True)
            yield path
