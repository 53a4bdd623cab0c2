"""The explorer of k in k-nearest neighbours."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from mlcourse import inputs, plots
from mlcourse.explore.controls import slider
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import panels, styled
from mlcourse.plots.maps import ProbabilityMap, evaluate
from mlcourse.plots.style import INK, legend, literal

MAX_K = 401
MAX_ROWS = 20_000
_LOPSIDED = 5  # times the other's spread, at which one feature all but decides a distance


def running_votes(
    train: np.ndarray, codes: np.ndarray, queries: np.ndarray, most: int, p: float = 2
) -> np.ndarray:
    """Count the 1s among each query's k nearest rows, for every k at once: row k - 1 holds k's.

    `p` is the Minkowski power: 1 for Manhattan, 2 for Euclidean, infinity for Chebyshev.
    """
    tree = KDTree(train)
    votes = np.empty((most, len(queries)), np.int16)
    for start in range(0, len(queries), 2000):  # in batches, to bound the memory
        _, nearest = tree.query(queries[start : start + 2000], range(1, most + 1), p=p, workers=-1)
        votes[:, start : start + 2000] = codes[nearest].cumsum(axis=1).T
    return votes


def accuracy_by_k(votes: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Return the accuracy of the majority vote for every k. A tied vote goes to class 0."""
    k = np.arange(1, len(votes) + 1)[:, None]
    return ((2 * votes > k) == codes).mean(axis=1)


def k_slider(rows: int, start: int, most: int = 101) -> Any:
    """Return a slider over odd k, up to `most` or the number of rows."""
    most = min(most, rows - 1 + rows % 2)
    return slider("k", 1, most, min(start, most), step=2)


def draw_star(ax: Axes, query: np.ndarray) -> None:
    ax.plot(*query, "*", color=INK, markeredgecolor="white", markersize=15, zorder=5)


def scale_note(points: np.ndarray, names: list[str]) -> str:
    """Say that two features are used as they are, and what follows if their scales differ."""
    spreads = points.std(axis=0)
    small, large = spreads.argsort()
    if not 0 < _LOPSIDED * spreads[small] < spreads[large]:
        return "The features are used as they are, not standardised."
    return (
        f"The features are not standardised, and {names[large]} varies "
        f"{spreads[large] / spreads[small]:,.0f} times as much as {names[small]}, which is all but "
        "ignored. To give both a say, pass them through StandardScaler first."
    )


@styled
def knn(
    X_train: Any, y_train: ArrayLike, X_test: Any, y_test: ArrayLike, truth: Any = None
) -> Explorer:
    """Move k, and watch the probability map and the training and test accuracy.

    Parameters
    ----------
    X_train, X_test : array-like, shape (n, 2)
        Two features, and up to 20,000 rows in each set.
    y_train, y_test : array-like
        Labels, of two classes.
    truth : fitted classifier or function, optional
        The true probability, to draw alongside; see `mlcourse.plots.probability_map`.

    Returns
    -------
    Explorer
        With the control ``k``, over odd numbers up to 401 or the number of training rows.
    """
    train, train_codes, test, test_codes, classes = inputs.train_and_test(
        X_train, y_train, X_test, y_test
    )
    inputs.at_most(MAX_ROWS, X_train=train, X_test=test)
    control = k_slider(len(train), 5, MAX_K)
    most = control.max
    figure, (fitted, *beside, curves) = panels(*[1] * (2 if truth is None else 3), height=3.7)
    shading = ProbabilityMap(fitted, train)
    plots.scatter(X_train, y_train, ax=fitted, small=bool(beside))
    fitted.set_title(f"estimated probability of {literal(classes[1], 16)}")
    for ax in beside:
        evaluate(truth, train, X_train, "truth")
        plots.probability_map(truth, X_train, y_train, ax=ax, points=False)
        ax.set_title("true probability")
    if not beside:
        shading.add_colorbar("")

    votes = running_votes(train, train_codes, shading.grid, most)
    accuracy = {
        name: accuracy_by_k(running_votes(train, train_codes, rows, most), codes)
        for name, rows, codes in [("training", train, train_codes), ("test", test, test_codes)]
    }
    odd = np.arange(1, most + 1, 2)
    curves.semilogx(odd, accuracy["training"][::2], "--", color=plots.COLORS[3], label="training")
    curves.semilogx(odd, accuracy["test"][::2], color=plots.COLORS[2], label="test")
    curves.xaxis.set_major_formatter("{x:g}")
    curves.xaxis.set_minor_formatter("")
    curves.set(xlabel="k (log scale)", ylabel="accuracy")
    legend(curves)
    line = curves.axvline(1, color=INK, linewidth=1)

    def update(k: int) -> View:
        probabilities = votes[k - 1] / k
        shading.show(probabilities)
        line.set_xdata([k, k])
        on_train, on_test = accuracy["training"][k - 1], accuracy["test"][k - 1]
        return f"k = {k}: training accuracy {on_train:.3f}, test {on_test:.3f}", {
            "grid": shading.grid,
            "probabilities": probabilities,
            "train_accuracy": on_train,
            "test_accuracy": on_test,
        }

    return Explorer(
        figure,
        {"k": control},
        update,
        [*shading.artists, line],
        note=scale_note(train, inputs.feature_names(X_train)),
        alt="A map of the probability that k nearest neighbours estimates, with the training "
        "points on it, and curves of training and test accuracy against k.",
    )
