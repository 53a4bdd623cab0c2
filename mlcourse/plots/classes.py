"""Figures that set classes side by side."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from mlcourse import inputs
from mlcourse.metrics import ConfusionReport
from mlcourse.plots.style import MARKERS, axes, color, literal


def scatter(X: Any, y: ArrayLike, *, ax: Axes | None = None, legend: bool = True) -> Axes:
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
    """
    points = inputs.features(X, "X", 2)
    codes, classes = inputs.labels(y, "y")
    inputs.same_length(X=points, y=codes)
    ax = axes(ax)
    marks = [
        ax.scatter(
            points[codes == position, 0],
            points[codes == position, 1],
            s=36 if len(points) <= 100 else 18,
            color=color(position),
            marker=MARKERS[position % len(MARKERS)],
            edgecolors="white",
            linewidths=0.4,
            zorder=3,
            label=literal(label),
        )
        for position, label in enumerate(classes)
    ]
    across, up = map(literal, inputs.feature_names(X))
    ax.set(xlabel=across, ylabel=up)
    if legend:
        ax.legend(marks, map(literal, classes), loc="upper right", handletextpad=0.1)
    return ax


def histograms(values: ArrayLike, y: ArrayLike, *, bins: Any = 30, ax: Axes | None = None) -> Axes:
    """Overlay a histogram of one feature for each class, on shared bins.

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
    ax = axes(ax)
    shapes = [
        ax.stairs(
            np.histogram(feature[codes == position], edges)[0],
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
    ax.set(xlabel=literal(getattr(values, "name", None) or "value"), ylabel="count")
    ax.legend(shapes, map(literal, classes))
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
        raise ValueError("report must be what confusion_report(y_true, y_pred) returns.")
    counts = report.table.to_numpy()
    ax = axes(ax)
    draw_counts(ax, list(report.table), counts)
    return ax


def draw_counts(ax: Axes, classes: list[Any], counts: np.ndarray) -> list[Any]:
    """Draw a table of counts, rows predicted, and return the text of its cells row by row."""
    right = np.eye(len(classes), dtype=bool)
    wrong = np.where(right, 0, counts)
    shade = np.empty((*counts.shape, 4))
    shade[...] = (0.8, 0.47, 0.65, 0)
    shade[..., 3] = 0.08 + 0.7 * wrong / max(wrong.max(), 1)
    shade[right] = (0, 0.62, 0.45, 0.25)
    ax.imshow(shade)
    names = [literal(label) for label in classes]
    ax.set_xticks(range(len(names)), names)
    ax.set_yticks(range(len(names)), names)
    ax.set(xlabel="actual", ylabel="predicted")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    size = 14 if len(classes) < 5 else 8
    return [
        ax.text(column, row, str(count), ha="center", va="center", size=size)
        for (row, column), count in np.ndenumerate(counts)
    ]
