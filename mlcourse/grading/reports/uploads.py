"""Each set's feedback as one zip, named so that Canvas or Moodle hands it to the right students."""

import html
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from markupsafe import Markup

from mlcourse.grading.lms import canvas, moodle
from mlcourse.grading.lms.students import System
from mlcourse.grading.reports import pages
from mlcourse.grading.reports.gradebooks import Export
from mlcourse.grading.reports.outputs import Outputs
from mlcourse.grading.results import Grade, Standing


class _Zip:
    """A zip in memory, which is the same whenever its files are."""

    def __init__(self) -> None:
        self._content = io.BytesIO()
        self._archive = ZipFile(self._content, "w")
        self.count = 0

    def add(self, name: str, content: bytes) -> None:
        self._archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, compresslevel=1)
        self.count += 1

    def finish(self) -> bytes:
        self._archive.close()
        return self._content.getvalue()


def _as_notebook(section: Markup) -> bytes:
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": section}}
    cell: dict[str, object] = {
        "cell_type": "code",
        "source": "# Feedback on your work",
        "outputs": [output],
        "metadata": {},
        "execution_count": None,
    }
    return json.dumps(
        {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    ).encode()


def _for_canvas(name: str, grade: Grade, section: Markup) -> tuple[str, bytes]:
    """Canvas gives the file the name of the student's upload, so it must be of that type too."""
    path = grade.file.lower()
    if ".zip/" in path.partition(f"_{grade.label.upload}_")[2]:
        inner = _Zip()
        inner.add("feedback.html", pages.feedback_page(name, [section]))
        return ".zip", inner.finish()
    if path.endswith((".py", ".txt")):
        text = html.unescape(
            re.sub(
                "<[^>]*>",
                "",
                section.replace(Markup("</pre>"), "\n").replace(Markup("</span>"), ": "),
            )
        )
        lines = (f"# {line}\n" for line in text.splitlines() if line.strip())
        return ".txt", "".join(lines).encode(errors="replace")
    return ".ipynb", _as_notebook(section)


class Uploads:
    """Collects finished feedback, by set and system."""

    def __init__(self, exports: list[Export]) -> None:
        books = [(export.exercise, export.open()) for export in exports]
        self._worksheets = {name: book for name, book in books if book.system is System.MOODLE}
        self._zips: dict[str, _Zip] = {}
        self._left_out: Counter[str] = Counter()

    def add(self, name: str, grade: Grade, section: Markup) -> None:
        system = grade.student.system
        if grade.status is not Standing.GRADED or system not in (System.CANVAS, System.MOODLE):
            return
        if grade.pending:
            self._left_out[f"{grade.exercise}: feedback held back until it is all marked"] += 1
            return
        files = []
        if system is System.CANVAS:
            suffix, content = _for_canvas(name, grade, section)
            files.append((canvas.feedback_name(grade.label, suffix), content))
        # A group's folder has the group's id, and Moodle would give it to the person with that id.
        elif worksheet := self._worksheets.get(grade.exercise):
            with suppress(LookupError):  # filling the worksheet reports it
                page = pages.feedback_page(name, [section])
                files += [(moodle.feedback_name(r), page) for r in worksheet.rows_of(grade.student)]
        else:
            self._left_out[
                f"{grade.exercise}: feedback that needs --gradebook for a Moodle zip"
            ] += 1
        for file, content in files:
            self._zips.setdefault(f"{grade.exercise}-feedback-{system}.zip", _Zip()).add(
                file, content
            )

    def write(self, outputs: Outputs, folder: Path) -> Iterator[str]:
        for name, archive in self._zips.items():
            outputs.write(name, archive.finish())
            yield f"Wrote {folder / name}, with feedback for {archive.count}."
        for what, count in self._left_out.items():
            yield f"{what}: {count}."
