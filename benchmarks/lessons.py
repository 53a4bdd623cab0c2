"""Every lesson in a fresh kernel: time from start to finish, and the kernel's peak memory."""

import nbformat

from benchmarks.timing import seconds
from mlcourse.authoring import notebooks
from tests.course import LESSONS, printed

PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def run(quick):
    for path in LESSONS[:4] if quick else LESSONS:
        notebook = notebooks.read(path)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        spent = seconds(notebooks.execute, notebook, path)
        megabytes = int(printed(notebook.cells[-1])) * 1024 / 1e6
        number = int(path.stem[:2])
        limit, room = (15, 600) if number < 10 else (30, 600) if number < 19 else (90, 900)
        measured = f"{spent:.1f} s, {megabytes:.0f} MB"
        yield path.stem, measured, f"{limit} s, {room} MB", spent < limit and megabytes < room
