"""Figures that set classes side by side."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from numpy.typing import ArrayLike

from mlcourse import inputs
from mlcourse.inputs import InputError
from mlcourse.metrics import ConfusionReport
from mlcourse.plots import style
from mlcourse.plots.style import MARKERS, axes, color, inches_across, literal

_CROWD = 1000  # points, above which one class could hide another
_RARE = 8  # times fewer rows than the largest class, at which a class's histogram looks flat
_MOST_NUMBERED = 20  # classes in a table whose cells have their counts written in
_MOST_NAMED = 40


def _mix(ax: Axes, points: np.ndarray, codes: np.ndarray) -> None:
    """Draw many points in one shape and a random order, so that each class shows in its share."""
    order = np.random.default_rng(0).permutation(len(codes))
    colors = to_rgba_array([color(position) for position in range(codes.max() + 1)])[codes[order]]
    size = max(2, 18 * (_CROWD / len(codes)) ** 0.5)
    ax.scatter(points[order, 0], points[order, 1], s=size, c=colors, linewidths=0, zorder=3)


def scatter(
    X: Any,
    y: ArrayLike,
    *,
    ax: Axes | None = None,
    legend: bool = True,
    classes: Sequence[Any] | None = None,
    small: bool = False,
) -> Axes:
    """Plot two features against each other, with a colour and a marker for each class.

    Parameters
    ----------
    X : array-like, shape (n, 2)
        The features. A DataFrame's column names label the axes.
    y : array-like, shape (n,)
        The labels.
    ax : Axes, optional
        Where to draw; by default the current axes.
    legend : bool
        Whether to name the classes.
    classes : sequence, optional
        Every class in order, so that each keeps its colour when `y` has only some.
    small : bool
        Whether to draw small points, as on a narrow panel.
    """
    points = inputs.features(X, "X", 2)
    codes, present = inputs.labels(y, "y")
    inputs.same_length(X=points, y=codes)
    classes = present if classes is None else list(classes)
    codes = inputs.recode(codes, present, classes, "y")
    ax, is_crowd = axes(ax), len(points) > _CROWD
    is_small = small and len(points) > 100
    marks = [
        ax.scatter(
            points[(codes == position) & (not is_crowd), 0],
            points[(codes == position) & (not is_crowd), 1],
            s=7 if is_small else 36 if len(points) <= 100 else 18,
            color=color(position),
            marker="o" if is_crowd else MARKERS[position % len(MARKERS)],
            edgecolors="white",
            linewidths=0.2 if is_small else 0.4,
            zorder=3,
            label=literal(label),
        )
        for position, label in enumerate(classes)
    ]
    if is_crowd:
        _mix(ax, points, codes)
    across, up = map(literal, inputs.feature_names(X))
    ax.set(xlabel=across, ylabel=up)
    if legend:
        style.legend(ax, marks, map(literal, classes))
    return ax


def histograms(values: ArrayLike, y: ArrayLike, *, bins: Any = 30, ax: Axes | None = None) -> Axes:
    """Overlay a histogram of one feature for each class, on shared bins.

    If one class is rare, each is drawn as shares of itself, or the rare one would be flat.

    Parameters
    ----------
    values : array-like, shape (n,)
        The feature. A Series' name labels the axis.
    y : array-like, shape (n,)
        The labels.
    bins : int or sequence
        The number of bins, or their edges.
    ax : Axes, optional
        Where to draw; by default the current axes.
    """
    feature = inputs.numbers(values, "values")
    codes, classes = inputs.labels(y, "y")
    inputs.same_length(values=feature, y=codes)
    edges = np.histogram_bin_edges(feature, bins)
    sizes = np.bincount(codes)
    as_shares = sizes.max() > _RARE * sizes.min()
    ax = axes(ax)
    shapes = [
        ax.stairs(
            np.histogram(feature[codes == position], edges)[0]
            / (sizes[position] if as_shares else 1),
            edges,
            fill=True,
            facecolor=(color(position), 0.35),
            edgecolor=color(position),
            linewidth=1.2,
            hatch=("////", "", "..", "xx")[position % 4],
            label=literal(label),
        )
        for position, label in enumerate(classes)
    ]
    ax.set(
        xlabel=literal(getattr(values, "name", None) or "value"),
        ylabel="share of the class" if as_shares else "count",
    )
    style.legend(ax, shapes, map(literal, classes))
    return ax


def confusion_matrix(report: ConfusionReport, *, ax: Axes | None = None) -> Axes:
    """Draw a report's counts, with the right answers in green and the mistakes shaded by number.

    Parameters
    ----------
    report : ConfusionReport
        What `confusion_report` returned.
    ax : Axes, optional
        Where to draw; by default the current axes.
    """
    if not isinstance(report, ConfusionReport):
        raise InputError("report must be what confusion_report(y_true, y_pred) returns.")
    counts = report.table.to_numpy()
    ax = axes(ax)
    CountsTable(ax, list(report.table)).show(counts)
    return ax


class CountsTable:
    """A table of counts with rows predicted, which can be filled again and again."""

    def __init__(self, ax: Axes, classes: list[Any]) -> None:
        size = len(classes)
        self._image = ax.imshow(np.zeros((size, size, 4)))
        named = range(0, size, -(-size // _MOST_NAMED))
        names = [str(classes[position]) for position in named]
        letters = int(min(inches_across(ax), 3) / len(names) * 12)  # that fit under a column
        words = [word for name in names for word in name.split()]
        is_upright = max(map(len, words), default=0) > max(letters, 2)
        lines = 2 if size < 7 else 1
        wrapped = [self._wrapped(name, 14 if lines > 1 else 24, lines) for name in names]
        across = (
            wrapped if is_upright else [self._wrapped(name, max(letters, 2), 3) for name in names]
        )
        look: dict[str, Any] = {"size": 7} if size > 12 else {}
        ax.set_xticks(named, across, rotation=90 * is_upright, **look)
        ax.set_yticks(named, wrapped, **look)
        ax.set(xlabel="actual", ylabel="predicted")
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
        font = min(14, 52 / size if size < 5 else 8, inches_across(ax) / size * 20)
        places = list(np.ndindex(size, size)) if size <= _MOST_NUMBERED and font > 4 else []
        self.cells = [ax.text(j, i, "", ha="center", va="center", size=font) for i, j in places]
        self.artists: list[Any] = [self._image, *self.cells]

    @staticmethod
    def _wrapped(name: str, width: int, lines: int) -> str:
        short = literal(name, max(width * lines - 2, width)).replace(r"\$", "$")
        return literal(textwrap.fill(short, width), None)

    def show(self, counts: np.ndarray) -> None:
        right = np.eye(len(counts), dtype=bool)
        wrong = np.where(right, 0, counts)
        shade = np.empty((*counts.shape, 4))
        shade[...] = (0.8, 0.47, 0.65, 0)
        shade[..., 3] = 0.08 + 0.7 * wrong / max(wrong.max(), 1)
        shade[right] = (0, 0.62, 0.45, 0.25)
        self._image.set_data(shade)
        for cell, count in zip(self.cells, counts.ravel(), strict=False):
            cell.set_text(str(count))


def counts_in_words(classes: list[Any], counts: np.ndarray) -> str:
    """Say what a table of counts holds: all of it for two classes, and else the worst of it."""
    if len(classes) == 2:
        return " ".join(
            f"Actually {label}: {counts[j, j]:,} right, {counts[1 - j, j]:,} wrong."
            for j, label in enumerate(classes)
        )
    wrong = counts - np.diag(np.diag(counts))
    said = f"{np.trace(counts):,} of {counts.sum():,} are right."
    i, j = np.unravel_index(wrong.argmax(), wrong.shape)
    worst = f" The commonest mistake is {classes[i]} for {classes[j]} ({wrong[i, j]:,})."
    return said + worst * bool(wrong.any())
