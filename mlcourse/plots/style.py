"""The one look of the course's figures."""

from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib.axes import Axes

#: Okabe and Ito's colour-blind-safe palette. Classes take colours and markers in sorted order.
COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
MARKERS = ("o", "^", "s", "D", "v", "P", "X", "*", "<", ">")
INK = "#222222"

STYLE: dict[Any, Any] = {
    "figure.figsize": (6.4, 3.8),
    "figure.dpi": 100,
    "figure.facecolor": "white",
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


def literal(text: Any) -> str:
    """Keep a user's label as text: Matplotlib would read what lies between two $ as maths."""
    return str(text).replace("$", r"\$")


def axes(ax: Axes | None) -> Axes:
    """Return `ax`, or pyplot's current axes."""
    if ax is None:
        import matplotlib.pyplot as plt

        return plt.gca()
    if not isinstance(ax, Axes):
        raise ValueError(f"ax must be a single Matplotlib Axes, not {type(ax).__name__}.")
    return ax
