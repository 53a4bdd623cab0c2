"""An example of every explorer, for the shared tests and the benchmarks.

Each test module here defines ``example_<explorer>(times=1)``, which builds that explorer as its
lesson does, on `times` as many rows.
"""

from importlib import import_module
from itertools import product
from pathlib import Path

import numpy as np

from mlcourse.explore.controls import positions


def examples():
    found = {}
    for path in sorted(Path(__file__).parent.glob("test_*.py")):
        module = import_module(f"tests.explore.{path.stem}")
        found |= {k[8:]: v for k, v in vars(module).items() if k.startswith("example_")}
    return found


def enlarged(table, times, jitter=()):
    """A table resampled to `times` its length, with a little noise in the `jitter` columns."""
    if times == 1:
        return table
    rng = np.random.default_rng(times)
    rows = table.sample(len(table) * times, replace=True, random_state=rng).reset_index(drop=True)
    return rows.assign(
        **{c: rows[c] + rng.normal(0, rows[c].std() / 10, len(rows)) for c in jitter}
    )


def sweep(explorer):
    """Set the controls to every mix of their ends and middles, yielding their values each time."""
    stops = {name: positions(control) for name, control in explorer.controls.items()}
    stops = {n: dict.fromkeys([p[0], p[len(p) // 2], p[-1]]) for n, p in stops.items() if p}
    for mix in product(*stops.values()):
        for name, value in zip(stops, mix, strict=True):
            explorer.controls[name].value = value
        yield dict(zip(stops, mix, strict=True))
