"""Explorers of probability models that have one feature."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import optimize, special

from mlcourse import inputs, plots
from mlcourse.explore.base import Explorer, View, panels, slider, styled
from mlcourse.explore.cutoffs import cutoff_slider
from mlcourse.metrics import rates
from mlcourse.plots.style import INK, literal

MAX_ROWS = 20_000


def _feature_name(x: ArrayLike) -> str:
    return literal(getattr(x, "name", None) or "x")


def _slider_about_zero(description: str, reach: float, start: float) -> Any:
    control, stops = cutoff_slider(np.array([-reach, reach]))
    control.description, control.value = description, stops[np.abs(stops - start).argmin()]
    return control


@styled
def logistic_curve(y_true: ArrayLike, x: ArrayLike, positive: Any = None) -> Explorer:
    """Fit a logistic curve by hand, guided by its log-likelihood.

    The sliders set the slope and the log-odds at a central x; the intercept follows from them.
    A slider for the intercept itself would need resetting after every change of slope.

    Parameters
    ----------
    y_true : array-like
        Actual labels, of two classes.
    x : array-like
        The feature, for at most 20,000 rows.
    positive : label
        The class whose probability is modelled. Not needed if the labels are 0 and 1.

    Returns
    -------
    Explorer
        With the controls ``slope`` and ``level``.
    """
    is_positive, values, classes, position = inputs.scored(y_true, x, positive, "x")
    inputs.at_most(MAX_ROWS, x=values)
    if np.ptp(values) == 0:
        raise ValueError("x has the same value in every row, so there is no curve to fit.")
    spread, name = values.std(), _feature_name(x)
    centre = round(float(values.mean()), -int(np.floor(np.log10(spread))))
    signs = np.where(is_positive, 1, -1)

    def log_likelihood(slope: float, level: float) -> float:
        return float(special.log_expit(signs * (level + slope * (values - centre))).sum())

    # The best fit only sizes the sliders. It is bounded because classes that do not overlap
    # would send it to infinity.
    best = optimize.minimize(
        lambda b: -log_likelihood(b[0] / spread, b[1]), [0, 0], bounds=[(-20, 20)] * 2
    )
    reach = np.maximum(4, 1.5 * np.abs(best.x))
    controls = {
        "slope": _slider_about_zero("slope β₁", reach[0] / spread, best.x[0] / spread / 3),
        "level": _slider_about_zero(f"log-odds at {centre:g}", reach[1], 0),
    }

    figure, (fit, hill) = panels(3, 2)
    sizes, edges = np.histogram(values, 20)
    filled = sizes > 0
    middles, shares = (
        np.histogram(values, edges, weights=weights)[0][filled] / sizes[filled]
        for weights in (values, is_positive.astype(float))
    )
    fit.scatter(middles, shares, 8 + 160 * sizes[filled] / sizes.max(), color="grey", alpha=0.6)
    fit.set(xlabel=name, ylabel=f"probability of {literal(classes[position])}", ylim=(-0.05, 1.05))
    fit.set_title("observed shares (bigger dots hold more rows)")
    grid = np.linspace(edges[0], edges[-1], 200)
    (curve,) = fit.plot(grid, np.zeros_like(grid), color=plots.COLORS[2], linewidth=2)
    slopes, levels = (np.linspace(c.min, c.max, 41) for c in controls.values())
    drop = np.array([[-best.fun - log_likelihood(s, level) for s in slopes] for level in levels])
    # Contours at doubling distances from the summit show the top of the hill as well as its foot.
    hill.contourf(slopes, levels, -np.log2(np.maximum(drop, drop.max() / 1000)), 10, cmap="gray")
    hill.set(xlabel="slope β₁", ylabel=f"log-odds at {centre:g}")
    hill.set_title("log-likelihood (lighter is higher)")
    (dot,) = hill.plot([], [], "o", color=plots.COLORS[2], markeredgecolor="white", markersize=9)

    def update(slope: float, level: float) -> View:
        intercept, height = level - slope * centre, log_likelihood(slope, level)
        curve.set_ydata(special.expit(level + slope * (grid - centre)))
        dot.set_data([slope], [level])
        return f"β₀ = {intercept:.4g}, β₁ = {slope:.3g}: log-likelihood {height:.1f}", {
            "intercept": intercept,
            "slope": slope,
            "log_likelihood": height,
        }

    return Explorer(
        figure,
        controls,
        update,
        [curve, dot],
        alt="A logistic curve over the observed share of the positive class at each value of the "
        "feature, and a contour map of the log-likelihood with a dot at the current curve.",
    )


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
            raise ValueError(f"x has one value in class {classes[of]!r}: a density needs a spread.")

    def log_densities(at: np.ndarray) -> np.ndarray:
        means, sds = np.array([[sample.mean(), sample.std(ddof=1)] for sample in samples]).T
        return (-0.5 * ((at[:, None] - means) / sds) ** 2 - np.log(sds * np.sqrt(2 * np.pi))).T

    grid = np.linspace(values.min(), values.max(), 400)
    on_grid = log_densities(grid)
    evidence = np.subtract(*log_densities(values))
    ranked = np.sort(evidence[is_positive]), np.sort(evidence[~is_positive])

    figure, (bells, result) = panels(1, 1)
    name, label = _feature_name(x), literal(classes[position])
    weighted = [
        bells.plot([], [], ("--", "-")[of], color=plots.COLORS[of], linewidth=2)[0] for of in order
    ]
    bells.legend(weighted, [literal(classes[of]) for of in order], loc="upper left")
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
        cutoffs = " and ".join(f"{crossing:.3g}" for crossing in crossings)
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
