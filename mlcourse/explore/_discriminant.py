"""The explorer of discriminant analysis on Gaussian classes whose Bayes boundary is known."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from mlcourse import inputs, plots
from mlcourse.explore.controls import choice, slider, steps
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import panels, styled
from mlcourse.inputs import InputError
from mlcourse.plots.maps import ProbabilityMap
from mlcourse.plots.style import INK, literal

SIZES = (4, 6, 10, 15, 20, 30, 50, 100, 200, 500, 1000, 2000, 5000)
MAX_CLASSES = 5


def _posterior(points: np.ndarray, means: Any, covariances: Any, priors: Any) -> np.ndarray:
    scores = []
    for mean, root, prior in zip(means, np.linalg.cholesky(covariances), priors, strict=True):
        white = np.linalg.inv(root) @ (points - mean).T
        scores.append(np.log(prior / np.diag(root).prod()) - (white**2).sum(axis=0) / 2)
    return softmax(scores, axis=0).T


def _covariances(values: Any, count: int) -> np.ndarray:
    try:
        given = np.asarray(values)
    except ValueError:  # ragged
        given = np.empty(0)
    if given.shape not in [(2, 2), (count, 2, 2)]:
        raise InputError(f"covariances must be one 2×2 matrix, or one for each of {count} means.")
    stack = inputs.features(given.reshape(-1, 2), "covariances").reshape(-1, 2, 2)
    (a, b), (c, d) = stack.transpose(1, 2, 0)
    if not (np.isclose(b, c, atol=0) & (a > 0) & (b * c < a * d * (1 - 1e-9))).all():
        raise InputError(
            "covariances must be symmetric, with positive variances and a correlation strictly "
            "between -1 and 1."
        )
    return np.broadcast_to(stack, (count, 2, 2))


@styled
def discriminant(
    means: Any, covariances: Any, labels: ArrayLike | None = None, *, most: int = 500, seed: int = 0
) -> Explorer:
    """Fit LDA or QDA to a sample from Gaussian classes, and compare it with the Bayes boundary.

    Parameters
    ----------
    means : array-like, shape (K, 2)
        The true mean of each of two to five classes.
    covariances : array-like, shape (2, 2) or (K, 2, 2)
        The true covariance matrix: shared, or one for each class.
    labels : array-like, optional
        A name for each class; by default A, B, C, ….
    most : int
        The largest sample on offer, in rows per class: up to 5000.
    seed : int
        Change it to draw other samples.

    Returns
    -------
    Explorer
        With the controls ``n`` (rows per class), ``prior`` and ``method``. The prior is the share
        of future rows in the first class in sorted order; the other classes split the rest evenly.
    """
    centres = inputs.features(means, "means", 2)
    count = len(centres)
    if not 2 <= count <= MAX_CLASSES:
        raise InputError(f"means must have 2 to {MAX_CLASSES} rows, one a class, but has {count}.")
    spreads = _covariances(covariances, count)
    codes, classes = inputs.labels(list("ABCDE"[:count]) if labels is None else labels, "labels")
    if not len(codes) == len(classes) == count:
        raise InputError(f"labels must give a different name to each of the {count} means.")
    centres, spreads = centres[codes.argsort()], spreads[codes.argsort()]
    most = int(inputs.number(most, "most", 10, SIZES[-1]))
    rng = np.random.default_rng(int(inputs.number(seed, "seed", 0, 2**32)))
    noise = rng.standard_normal((2, count, SIZES[-1], 2))
    pool, future = centres[:, None] + noise @ np.linalg.cholesky(spreads).transpose(0, 2, 1)
    pool, future = pool[:, :most], future.reshape(-1, 2)

    figure, (ax,) = panels(1, height=4.4, width=7.5)
    shading = ProbabilityMap(ax, pool.reshape(-1, 2))
    across, up = map(literal, inputs.feature_names(means))
    ax.set(xlabel=across, ylabel=up)
    look: dict[str, Any] = {"markeredgecolor": "white", "markeredgewidth": 0.4, "zorder": 1.5}
    marks = [ax.plot([], [], plots.MARKERS[k], c=plots.COLORS[k], **look)[0] for k in range(count)]
    (bayes,) = ax.plot([], [], "--", color=INK, linewidth=1.8)
    names = [*(literal(label, 20) for label in classes), "fitted", "Bayes"]
    ax.legend([*marks, shading.boundary, bayes], names, loc="upper left", bbox_to_anchor=(1, 1))

    def update(n: int, prior: float, method: str) -> View:
        sample = pool[:, :n]
        priors = np.array([prior] + [(1 - prior) / (count - 1)] * (count - 1))
        own = np.array([np.cov(rows.T, ddof=0) for rows in sample])
        fit = sample.mean(axis=1), own if method == "QDA" else [own.mean(axis=0)] * count, priors
        probabilities = _posterior(shading.grid, *fit)
        shading.show(probabilities)
        bayes.set_data(*shading.outline(_posterior(shading.grid, centres, spreads, priors)))
        for mark, rows in zip(marks, sample, strict=True):
            mark.set(data=rows.T, markersize=7 if n <= 30 else 4.5)
        # Scoring each answer by its true probability means that luck can never beat Bayes.
        truth = _posterior(future, centres, spreads, priors)
        right = truth[np.arange(len(future)), _posterior(future, *fit).argmax(axis=1)]
        accuracy, best = (priors @ p.reshape(count, -1).mean(axis=1) for p in (right, truth.max(1)))
        numbers = {"sample": sample, "grid": shading.grid, "probabilities": probabilities}
        numbers |= {"accuracy": accuracy, "bayes_accuracy": best}
        return f"Accuracy on new rows: {method} {accuracy:.3f}, Bayes {best:.3f}", numbers

    controls = {
        "n": steps("rows per class", [size for size in SIZES if size < most] + [most], 10),
        "prior": slider(f"prior of {classes[0]}", 0.01, 0.99, round(1 / count, 2), 0.01),
        "method": choice("method", ["LDA", "QDA"]),
    }
    alt = "A sample from each class, with the fitted boundary solid and the Bayes boundary dashed."
    return Explorer(figure, controls, update, [*shading.artists, *marks, bayes], alt=alt)
