"""The explorer of the prior in Bayes' theorem."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mlcourse import inputs, plots
from mlcourse.explore.controls import slider
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import panels, styled
from mlcourse.inputs import InputError
from mlcourse.metrics import rates
from mlcourse.plots.style import INK, legend, literal


@styled
def prior(y_true: ArrayLike, x: ArrayLike, positive: Any = None) -> Explorer:
    """Fit a normal density to each class, and move the prior in Bayes' theorem.

    Parameters
    ----------
    y_true : array-like
        Actual labels, of two classes.
    x : array-like
        The feature.
    positive : label
        The class whose prior is moved. Not needed if the labels are 0 and 1.

    Returns
    -------
    Explorer
        With the control ``prior``, which starts at the positive class's share of `y_true`.
    """
    is_positive, values, classes, position = inputs.scored(y_true, x, positive, "x")
    order = (position, 1 - position)
    samples = (values[is_positive], values[~is_positive])
    for of, sample in zip(order, samples, strict=True):
        if np.ptp(sample) == 0:
            raise InputError(f"x has one value in class {classes[of]!r}: a density needs a spread.")

    def log_densities(at: np.ndarray) -> np.ndarray:
        means, sds = np.array([[sample.mean(), sample.std(ddof=1)] for sample in samples]).T
        return (-0.5 * ((at[:, None] - means) / sds) ** 2 - np.log(sds * np.sqrt(2 * np.pi))).T

    grid = np.linspace(values.min(), values.max(), 400)
    on_grid = log_densities(grid)
    evidence = np.subtract(*log_densities(values))
    ranked = np.sort(evidence[is_positive]), np.sort(evidence[~is_positive])

    figure, (bells, result) = panels(1, 1)
    name, label = literal(getattr(x, "name", None) or "x"), literal(classes[position])
    weighted = [
        bells.plot([], [], ("--", "-")[of], color=plots.COLORS[of], linewidth=2)[0] for of in order
    ]
    legend(bells, weighted, [literal(classes[of]) for of in order])
    bells.set(ylabel="prior × density", ylim=(0, 1.05 * np.exp(on_grid.max())))
    result.axhline(0.5, color="grey", linestyle=":")
    (posterior,) = result.plot([], [], color=INK)
    result.set(ylabel=f"posterior probability of {label}", ylim=(-0.02, 1.02))
    marks = [ax.plot([], [], "o", color=plots.COLORS[2], markersize=8)[0] for ax in (bells, result)]
    for ax in (bells, result):
        ax.set(xlabel=name, xlim=(grid[0], grid[-1]))

    def update(prior: float) -> View:
        heights = np.exp(on_grid) * [[prior], [1 - prior]]
        z = on_grid[0] - on_grid[1] + special.logit(prior)
        at = np.flatnonzero(np.diff(z > 0))
        crossings = grid[at] + (grid[1] - grid[0]) * z[at] / (z[at] - z[at + 1])
        for line, height in zip(weighted, heights, strict=True):
            line.set_data(grid, height)
        posterior.set_data(grid, special.expit(z))
        marks[0].set_data(crossings, np.interp(crossings, grid, heights[0]))
        marks[1].set_data(crossings, np.full(len(at), 0.5))
        fn, tn = (np.searchsorted(side, -special.logit(prior), "right") for side in ranked)
        now = rates(len(ranked[0]) - fn, len(ranked[1]) - tn, fn, tn)
        cutoffs = " and ".join(
            inputs.spelt(crossing, np.ptp(values) / 100) for crossing in crossings
        )
        return (
            f"{f'Cutoff at {cutoffs}' if cutoffs else 'No cutoff in this range'}: "
            f"sensitivity {now['sensitivity']:.2f}, specificity {now['specificity']:.2f}"
        ), now | {"grid": grid, "posterior": special.expit(z), "cutoffs": crossings}

    start = float(np.clip(round(is_positive.mean(), 2), 0.01, 0.99))
    return Explorer(
        figure,
        {"prior": slider("prior π", 0.01, 0.99, start, 0.01)},
        update,
        [*weighted, posterior, *marks],
        alt="Each class's normal density times its prior, and the posterior probability of the "
        "positive class, with a dot where the densities cross and the posterior is one half.",
    )
