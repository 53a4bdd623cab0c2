"""The marking screen."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mlcourse.grading.reports.marking.screen import mark, refuse_other_folders

__all__ = ["mark", "notebook_for"]


@contextmanager
def notebook_for(folder: Path) -> Iterator[Path]:
    """Write a notebook that opens the screen. Each marker has their own, and it keeps nothing."""
    refuse_other_folders(folder)
    source = "# To start marking, click here and press Shift+Enter.\n"
    source += f"from mlcourse import mark\n\nmark({str(folder.resolve())!r})"
    cell: dict[str, object] = {
        "cell_type": "code",
        "metadata": {},
        "outputs": [],
        "execution_count": None,
    }
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": [cell | {"source": source}], "metadata": {"kernelspec": kernel}}
    with tempfile.TemporaryDirectory(prefix="mlcourse-mark-") as scratch:
        path = Path(scratch, "mark.ipynb")
        path.write_text(json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 4}), "utf-8")
        yield path
