"""The explorer of the perceptron's updates."""

from __future__ import annotations

from typing import Any

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from mlcourse import inputs, plots
from mlcourse.explore._knn import scale_note
from mlcourse.explore.controls import slider
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import panels, styled
from mlcourse.plots.maps import ProbabilityMap
from mlcourse.plots.style import INK, legend

MAX_ROWS = 20_000
MAX_UPDATES = 300


def _replay(points: np.ndarray, signs: np.ndarray) -> tuple[np.ndarray, list[int], list[int]]:
    """Return the weights after 0, 1, … updates, their mistakes, and the row behind each update."""
    signed = signs[:, None] * np.column_stack([np.ones(len(points)), points])
    weights, mistakes = [np.zeros(3)], [len(points)]
    rows: list[int] = []
    wrong, row = np.arange(len(points)), -1
    while len(wrong) and len(rows) < MAX_UPDATES:
        row = int(wrong[np.searchsorted(wrong, row + 1) % len(wrong)])  # the next, wrapping round
        rows.append(row)
        weights.append(weights[-1] + signed[row])
        wrong = np.flatnonzero(signed @ weights[-1] <= 0)
        mistakes.append(len(wrong))
    return np.array(weights), mistakes, rows


@styled
def perceptron(X: Any, y: ArrayLike) -> Explorer:
    """Step or play through the perceptron's updates, from zero weights, taking rows in order.

    Parameters
    ----------
    X : array-like, shape (n, 2)
        Two features, in up to 20,000 rows. They are used as given: centre them for a quick result.
    y : array-like
        Labels, of two classes. The second in sorted order is +1.

    Returns
    -------
    Explorer
        With the control ``update``, which runs until no mistake is left, or to 300.
    """
    points, codes, _ = inputs.labelled(X, y)
    inputs.at_most(MAX_ROWS, X=points)
    weights, mistakes, rows = _replay(points, 2 * codes - 1)

    figure, (plane, progress) = panels(1.2, 1)
    shading = ProbabilityMap(plane, points)
    (before,) = plane.plot([], [], "--", color=INK, linewidth=1, label="boundary before")
    (ring,) = plane.plot([], [], "o", ms=14, mfc="none", mec=INK, zorder=4, label="the mistake")
    plots.scatter(X, y, ax=plane, legend=False)
    legend(plane)
    progress.plot(mistakes, color=plots.COLORS[2], linewidth=1.2)
    progress.set(xlabel="updates", ylabel="training mistakes", ylim=(0, None))
    progress.locator_params(integer=True)
    (dot,) = progress.plot([], [], "o", color=INK, clip_on=False, in_layout=False)

    def shade(step: int) -> np.ndarray:
        # Nearly flat colour, but smooth across zero so that the boundary is drawn straight.
        scores = weights[step, 0] + shading.grid @ weights[step, 1:]
        return 0.5 + 0.25 * np.tanh(30 * scores / (np.abs(scores).max() or 1))

    def update(update: int) -> View:
        shading.show(shade(update))
        before.set_data(*shading.outline(shade(max(update - 1, 0))))
        ring.set_data(*points[rows[:update][-1:]].T)
        dot.set_data([update], [mistakes[update]])
        headline = f"update {update}: mistakes on {mistakes[update]} of {len(points)} rows"
        if update == len(rows):
            headline += ", and still not settled" if mistakes[-1] else ", so it stops"
        return headline, {
            "weights": weights[update],
            "mistakes": mistakes[update],
            "rows": rows[:update],
        }

    control = slider("update", 0, len(rows), min(2, len(rows)))
    play = widgets.Play(value=control.value, max=len(rows), interval=700 if len(rows) < 50 else 150)
    widgets.jslink((play, "value"), (control, "value"))
    return Explorer(
        figure,
        {"update": control},
        update,
        [*shading.artists, before, ring, dot],
        note=scale_note(points, inputs.feature_names(X)),
        alt="The perceptron's boundary before and after one update, with a ring round the point "
        "that caused it, and a curve of training mistakes against the number of updates.",
        extras=[play],
    )
