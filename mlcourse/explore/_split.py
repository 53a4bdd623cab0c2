"""The explorer of one split."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr

from mlcourse import inputs, plots
from mlcourse.explore.controls import choice, slider
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import panels, styled
from mlcourse.inputs import InputError
from mlcourse.plots.maps import ProbabilityMap
from mlcourse.plots.style import INK, legend, literal

MAX_ROWS = 20_000

# Each takes the share of one of two classes.
_IMPURITIES = {
    "Gini": lambda share: 2 * share * (1 - share),
    "entropy": lambda share: entr(share) + entr(1 - share),
    "misclassification": lambda share: np.minimum(share, 1 - share),
}


@styled
def split(X: Any, y: ArrayLike) -> Explorer:
    """Place one split by hand, and watch the size-weighted impurity of its two sides.

    Parameters
    ----------
    X : array-like, shape (n, 2)
        Two features, in up to 20,000 rows.
    y : array-like, shape (n,)
        Labels, of two classes.

    Returns
    -------
    Explorer
        With the controls ``position`` (per cent of the way along the feature's range),
        ``feature`` and ``impurity``.
    """
    table, codes, classes = inputs.labelled(X, y)
    inputs.at_most(MAX_ROWS, X=table)
    names = inputs.feature_names(X)
    if names[0] == names[1]:
        raise InputError(f"X has two columns named {names[0]!r}: rename one.")
    percents = np.arange(1, 100)
    cutoffs = table.min(axis=0) + np.outer(percents / 100, np.ptp(table, axis=0))
    below = table <= cutoffs[:, None]
    # Both are indexed by side, position and feature.
    sizes = np.array([side.sum(axis=1) for side in (below, ~below)])
    ones = np.array([side[:, codes == 1].sum(axis=1) for side in (below, ~below)])
    if not sizes.all():
        constant = names[sizes.min(axis=(0, 1)).argmin()]
        raise InputError(f"{constant!r} is the same in every row of X, so it cannot be split.")
    shares = ones / sizes

    figure, (plane, curves) = panels(1, 1, height=3.9)
    shading = ProbabilityMap(plane, table)
    plots.scatter(X, y, ax=plane)
    shading.add_colorbar(f"share of {literal(classes[1])}")
    lines = [
        curves.plot(percents, 0 * percents, style, color=color)[0]
        for style, color in zip(["-", "--"], plots.COLORS[2:4], strict=True)
    ]
    unsplit = curves.axhline(0, color="grey", linestyle=":")
    (dot,) = curves.plot([], [], "o", color=INK, markersize=8)
    curves.set(xlabel="position (% of the feature's range)", ylabel="size-weighted impurity")
    curves.set(xlim=(0, 100), ylim=(0, 0.72))
    legend(curves, [*lines, unsplit], [*map(literal, names), "no split"])

    def update(position: int, feature: str, impurity: str) -> View:
        at, column, measure = position - 1, names.index(feature), _IMPURITIES[impurity]
        after = (sizes * measure(shares)).sum(axis=0) / len(table)
        before, here, cutoff = measure(codes.mean()), after[at, column], cutoffs[at, column]
        low, high = sizes[:, at, column]
        shading.show(np.where(shading.grid[:, column] <= cutoff, *shares[:, at, column]))
        # Drawn directly, since a split is no decision boundary when its sides share a majority.
        ends = [plane.get_xlim(), plane.get_ylim()]
        ends[column] = (cutoff, cutoff)
        shading.boundary.set_data(*ends)
        for line, values in zip(lines, after.T, strict=True):
            line.set_ydata(values)
        unsplit.set_ydata([before, before])
        dot.set_data([position], [here])
        spelt = inputs.spelt(cutoff, np.ptp(table[:, column]) / 100)
        question = f"{literal(feature)} ≤ {spelt}? {low} yes, {high} no"
        numbers = {"cutoff": cutoff, "sizes": (low, high), "before": before, "after": here}
        return f"{question}: impurity {before:.3f} → {here:.3f}", numbers

    return Explorer(
        figure,
        {
            "position": slider("position (%)", 1, 99, 25),
            "feature": choice("feature", names),
            "impurity": choice("impurity", _IMPURITIES),
        },
        update,
        [*shading.artists, *lines, unsplit, dot],
        alt="The points of two classes with one straight cut through them, and a curve for each "
        "feature of the size-weighted impurity against the position of the cut.",
    )
