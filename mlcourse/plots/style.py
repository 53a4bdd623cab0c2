"""The one look of the course's figures."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.transforms import ScaledTranslation

from mlcourse.inputs import InputError

#: Okabe and Ito's colour-blind-safe palette. Classes take colours and markers in sorted order.
COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
MARKERS = ("o", "^", "s", "D", "v", "P", "X", "*", "<", ">")
INK = "#222222"
_MOST_IN_LEGEND = 20  # past this, the colours and markers repeat too often to be told apart

STYLE: dict[Any, Any] = {
    "figure.figsize": (6.4, 3.8),
    "figure.dpi": 100,
    "figure.facecolor": "white",
    # Said in full, or a dark style that was in use would leave its white labels on our white page.
    **dict.fromkeys(["axes.facecolor", "savefig.facecolor"], "white"),
    **dict.fromkeys(["text.color", "axes.labelcolor", "axes.edgecolor"], "black"),
    **dict.fromkeys(["xtick.color", "ytick.color"], "black"),
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.wspace": 0.05,
    "figure.constrained_layout.h_pad": 0.06,
    "figure.titlesize": 12,
    "font.size": 10,
    "axes.prop_cycle": cycler(color=COLORS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "axes.titley": 1.0,
    "legend.fontsize": 9,
    "legend.framealpha": 0.9,
    "lines.markersize": 5,
}


def use_style() -> None:
    """Give every later Matplotlib figure the course's size, colours and layout."""
    mpl.rcParams.update(STYLE)


def color(position: int) -> str:
    """Return the colour of the class at this position in sorted order."""
    return COLORS[position % len(COLORS)]


def literal(text: Any, most: int | None = 32) -> str:
    """Keep a user's label as text, and short enough for a figure, by leaving out its middle.

    Matplotlib would read what lies between two $ as maths.
    """
    text = str(text)
    if most and len(text) > most:
        text = f"{text[: most // 2].rstrip()}…{text[1 - most // 2 :].lstrip()}"
    return text.replace("$", r"\$")


def inches_across(ax: Axes) -> float:
    """Return about how wide some axes will be."""
    return ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi


def legend(ax: Axes, handles: Sequence[Any] | None = None, labels: Iterable[str] = ()) -> None:
    """Put a legend under some axes, where it hides nothing, in as many rows as it needs."""
    handles, names = (handles, list(labels)) if handles else ax.get_legend_handles_labels()
    if len(names) > _MOST_IN_LEGEND:
        return
    widths = sorted((0.42 + 0.066 * len(name) for name in names), reverse=True)  # inches
    columns = max(1, sum(total <= 1.1 * inches_across(ax) for total in accumulate(widths)))
    under_the_label = ax.transAxes + ScaledTranslation(0, -0.42, ax.figure.dpi_scale_trans)
    look: dict[str, Any] = {
        "frameon": False,
        "handletextpad": 0.3,
        "columnspacing": 1,
        "borderpad": 0,
    }
    ax.legend(
        handles,
        names,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=under_the_label,
        ncols=columns,
        **look,
    )


def axes(ax: Axes | None) -> Axes:
    """Return `ax`, or pyplot's current axes."""
    if ax is None:
        import matplotlib.pyplot as plt

        return plt.gca() if plt.get_fignums() else plt.figure(layout="constrained").gca()
    if not isinstance(ax, Axes):
        raise InputError(f"ax must be a single Matplotlib Axes, not {type(ax).__name__}.")
    return ax
