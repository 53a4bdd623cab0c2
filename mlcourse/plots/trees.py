"""The diagram of a decision tree that splits on sets of categories."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count
from textwrap import fill
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from mlcourse.inputs import InputError
from mlcourse.plots.style import INK, axes, color, literal


def _check(node: Any) -> None:
    if not isinstance(node, Mapping) or not isinstance(node.get("counts"), Mapping):
        raise InputError('Every node must be a dict whose "counts" is a dict of rows by class.')
    if not node["counts"]:
        raise InputError('A node\'s "counts" is empty: every node must hold some rows.')
    branches = node.get("branches", {})
    if not isinstance(branches, Mapping) or (branches and "feature" not in node):
        raise InputError('A node that splits must have a "feature" and a dict of "branches".')
    for child in branches.values():
        _check(child)


def tree_diagram(tree: Mapping[str, Any], *, ax: Axes | None = None) -> Axes:
    """Draw a small tree from the root down, with each leaf in the colour of its prediction.

    For a tree that scikit-learn grew, use `sklearn.tree.plot_tree`.

    Parameters
    ----------
    tree : dict
        The root node. Every node has ``counts``, a dict of its number of rows in each class. One
        that splits also has ``feature``, a name, and ``branches``, a dict from a tuple of that
        feature's levels to the node that they lead to.
    ax : Axes, optional
        Where to draw; by default the current axes.
    """
    _check(tree)
    canvas, classes, columns = axes(ax), sorted(tree["counts"]), count()

    def write(x: float, y: float, text: str, size: int, face: Any, edge: Any) -> None:
        box = {"boxstyle": "round,pad=0.35", "facecolor": face, "edgecolor": edge}
        canvas.text(x, y, literal(text, None), ha="center", va="center", size=size, bbox=box)

    def draw(node: Mapping[str, Any], y: int) -> float:
        """Draw a node and all below it, and return how far across it stands."""
        counts = node["counts"]
        if not node.get("branches"):
            x: float = next(columns)
            winner = max(classes, key=lambda label: counts.get(label, 0))
            edge = color(classes.index(winner))
            tint = [0.75 + 0.25 * part for part in to_rgb(edge)]
            tally = "\n".join(f"{counts.get(label, 0)} {label}" for label in classes)
            write(x, y, f"→ {winner}\n{tally}", 9, tint, edge)
            return x
        children = {levels: draw(child, y - 1) for levels, child in node["branches"].items()}
        x = sum(children.values()) / len(children)
        for levels, across in children.items():
            canvas.plot([x, across, across], [y, y, y - 1], color="grey", linewidth=1)
            names = ", ".join(map(str, levels)) if isinstance(levels, tuple) else str(levels)
            write(across, y - 0.45, fill(names, 30), 9, "white", "none")
        write(x, y, f"{node['feature']}?", 10, "white", INK)
        return x

    draw(tree, 0)
    canvas.set(xlim=(-0.6, next(columns) - 0.4), ylim=(canvas.get_ylim()[0] - 0.2, 0.25))
    canvas.set_axis_off()
    return canvas
