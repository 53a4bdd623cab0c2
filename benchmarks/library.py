"""The loaders, `confusion_report` and `check`, called from Python."""

import io
from contextlib import redirect_stdout
from functools import partial
from time import perf_counter

import numpy as np
from sklearn.metrics import classification_report

from benchmarks.timing import duration, seconds, typical, under
from mlcourse import check, confusion_report, datasets
from mlcourse.grading.questions import keys
from tests.course import COURSE, ROOT, read


def overhead(name, answer):
    own = []

    def timed(*arguments):
        start = perf_counter()
        result = answer(*arguments)
        own.append(perf_counter() - start)
        return result

    with redirect_stdout(io.StringIO()):
        return seconds(check, name, timed) - sum(own)


def check_overheads():
    """For each question: the time of `check` with no key yet read, less the answer's own calls."""
    for key in keys.read_all(COURSE):
        answers = {}
        for cell in read(ROOT / f"solutions/{key.exercise}.ipynb").cells:
            if cell.cell_type == "code" and {"setup", "stub"} & set(cell.metadata.get("tags", [])):
                exec(cell.source, answers)
        for entry in key.marked:
            keys._read.cache_clear()
            yield overhead(entry.name, answers[entry.name])


def run(quick):
    for name in datasets.__all__:
        if name.startswith("load_"):
            limit = 0.5 if name == "load_mnist" else 0.1
            yield under(f"`{name}()`", typical(getattr(datasets, name)), limit)
    images, _ = datasets.load_mnist()
    yield under(
        "`quadrant_features`, 60,000 images", typical(partial(datasets.quadrant_features, images))
    )

    rng = np.random.default_rng(0)
    for rows in (525, 10**6) if quick else (525, 10**6, 10**7):
        for kind, labels in [("text", np.array(["Female", "Male"])), ("0/1", np.array([0, 1]))]:
            actual, predicted = labels[rng.integers(2, size=(2, rows))]
            repeats = 3 if rows < 10**7 else 1
            ours = typical(partial(confusion_report, actual, predicted, labels[1]), repeats)
            theirs = typical(partial(classification_report, actual, predicted), repeats)
            what = f"`confusion_report` against `classification_report`, {rows:,} {kind} labels"
            yield what, f"{duration(ours)} against {duration(theirs)}", "faster", ours < theirs

    yield under(
        "`check`, beyond the answer's own time, worst question", max(check_overheads()), 0.2
    )
