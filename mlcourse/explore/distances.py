"""Explorers of what counts as near: the metric, and features that have no bearing on the class."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from mlcourse import inputs, plots
from mlcourse.explore.base import Explorer, View, choice, panels, slider, steps, styled
from mlcourse.explore.neighbors import accuracy_by_k, running_votes
from mlcourse.plots.maps import ProbabilityMap
from mlcourse.plots.style import INK, literal

POWERS = {"Euclidean": 2, "Manhattan": 1, "Chebyshev": np.inf}
NOISE_COUNTS = (0, 1, 2, 5, 10, 20, 50, 100)
MAX_K = 101
MAX_ROWS = 50_000
MAX_NOISY_ROWS = 6000  # with many features, a search must look at nearly every pair of rows


def _k_slider(rows: int, start: int) -> Any:
    most = min(MAX_K, rows - 1 + rows % 2)
    return slider("k", 1, most, min(start, most), step=2)


def _draw_star(ax: Axes, query: np.ndarray) -> None:
    ax.plot(*query, "*", color=INK, markeredgecolor="white", markersize=15, zorder=5)


@styled
def metric(X_train: Any, y_train: ArrayLike, X_test: Any, y_test: ArrayLike) -> Explorer:
    """Change k and the metric, and watch one point's neighbourhood, the map and the accuracy.

    Parameters
    ----------
    X_train, X_test : array-like, shape (n, 2)
        Two features, used as they are. Up to 50,000 rows each.
    y_train, y_test : array-like
        Labels, of two classes.

    Returns
    -------
    Explorer
        With the controls ``k``, over odd numbers up to 101, and ``metric``.
    """
    train, train_codes, test, test_codes, classes = inputs.train_and_test(
        X_train, y_train, X_test, y_test
    )
    inputs.at_most(MAX_ROWS, X_train=train, X_test=test)
    control = _k_slider(len(train), 51)
    figure, (plane, curves) = panels(1, 1, height=4.2)
    shading = ProbabilityMap(plane, train, resolution=100)
    plots.scatter(X_train, y_train, ax=plane)
    spans = np.ptp(shading.grid, axis=0)
    if spans.max() < 2 * spans.min():  # so that a circle looks round, unless the map would be thin
        plane.set_aspect("equal")
    query = train.mean(axis=0)
    _draw_star(plane, query)
    (edge,) = plane.plot([], [], color=INK, linewidth=2, zorder=4)
    shading.boundary.set(color="grey", linewidth=1)
    angles = np.radians(np.arange(0, 361, 3))
    directions = np.array([np.cos(angles), np.sin(angles)])

    votes, accuracy = {}, {}
    odd = np.arange(1, control.max + 1, 2)
    looks = zip(POWERS.items(), ["-", "--", ":"], plots.COLORS[2:], strict=False)
    for (name, power), style, color in looks:
        votes[name] = running_votes(train, train_codes, shading.grid, control.max, power)
        on_test = running_votes(train, train_codes, test, control.max, power)
        accuracy[name] = accuracy_by_k(on_test, test_codes)
        curves.plot(odd, accuracy[name][::2], style, color=color, linewidth=2, label=name)
    curves.set(xlabel="k", ylabel="test accuracy")
    curves.legend(loc="lower right")
    (dot,) = curves.plot([], [], "o", color=INK, markersize=8)

    def update(k: int, metric: str) -> View:
        distances = np.linalg.norm(train - query, POWERS[metric], axis=1)
        nearest = np.argsort(distances, kind="stable")[:k]
        reach = distances[nearest[-1]] / np.linalg.norm(directions, POWERS[metric], axis=0)
        outline = query + (directions * reach).T
        edge.set_data(*outline.T)
        probabilities, score = votes[metric][k - 1] / k, accuracy[metric][k - 1]
        shading.show(probabilities)
        dot.set_data([k], [score])
        tally = f"{train_codes[nearest].sum()} of {k} votes for {literal(classes[1])}"
        return f"{metric}: {tally} at the star; test accuracy {score:.3f}", {
            "query": query,
            "nearest": nearest,
            "outline": outline,
            "grid": shading.grid,
            "probabilities": probabilities,
            "test_accuracy": score,
        }

    return Explorer(
        figure,
        {"k": control, "metric": choice("metric", POWERS)},
        update,
        [*shading.artists, edge, dot],
        alt="The training points on a probability map, with a circle, diamond or square round "
        "one point's k nearest neighbours, and test accuracy against k for three metrics.",
    )


@styled
def irrelevant_features(
    X_train: Any, y_train: ArrayLike, X_test: Any, y_test: ArrayLike
) -> Explorer:
    """Add columns of pure noise, and watch one row's neighbours scatter and the accuracy fall.

    The two real features are standardised and the noise is standard normal, so that every
    column has the same say in the Euclidean distance.

    Parameters
    ----------
    X_train, X_test : array-like, shape (n, 2)
        Two features. Up to 6,000 rows each.
    y_train, y_test : array-like
        Labels, of two classes.

    Returns
    -------
    Explorer
        With the controls ``noise``, the number of added columns, and ``k``.
    """
    train, train_codes, test, test_codes, _ = inputs.train_and_test(
        X_train, y_train, X_test, y_test
    )
    inputs.at_most(MAX_NOISY_ROWS, X_train=train, X_test=test)
    control = _k_slider(len(train), 15)
    spread = np.where(np.ptp(train, axis=0) > 0, train.std(axis=0), 1)
    real = (np.vstack([train, test]) - train.mean(axis=0)) / spread
    added = np.random.default_rng(0).normal(size=(len(real), max(NOISE_COUNTS)))
    wide_train, wide_test = np.split(np.hstack([real, added]), [len(train)])
    by_count = [
        running_votes(
            wide_train[:, : 2 + count], train_codes, wide_test[:, : 2 + count], control.max
        )
        for count in NOISE_COUNTS
    ]
    accuracy = np.array([accuracy_by_k(votes, test_codes) for votes in by_count])
    # Follow the test row that is most like an average member of the first class.
    typical = wide_train[train_codes == 0, :2].mean(axis=0)
    row = int(np.linalg.norm(wide_test[:, :2] - typical, axis=1).argmin())
    squared = ((wide_train - wide_test[row]) ** 2).cumsum(axis=1)

    figure, (plane, curves) = panels(1, 1, height=4)
    plots.scatter(X_train, y_train, ax=plane)
    plane.set_title("the starred test row's neighbours, ringed")
    _draw_star(plane, test[row])
    (rings,) = plane.plot([], [], "o", color=INK, fillstyle="none", markersize=8, zorder=4)
    baseline = (test_codes == np.bincount(train_codes).argmax()).mean()
    curves.axhline(baseline, color="grey", linestyle="--", label="baseline")
    (curve,) = curves.plot(accuracy[:, 0], ".-", color=plots.COLORS[2], label="kNN")
    (dot,) = curves.plot([], [], "o", color=INK, markersize=8)
    curves.set_xticks(range(len(NOISE_COUNTS)), map(str, NOISE_COUNTS))
    limits = min(accuracy.min(), baseline) - 0.03, max(accuracy.max(), baseline) + 0.03
    curves.set(xlabel="noise features (uneven steps)", ylabel="test accuracy", ylim=limits)
    curves.legend(loc="upper right")

    def update(noise: int, k: int) -> View:
        at = NOISE_COUNTS.index(noise)
        nearest = np.argsort(squared[:, 1 + noise], kind="stable")[:k]
        rings.set_data(*train[nearest].T)
        curve.set_ydata(accuracy[:, k - 1])
        score = accuracy[at, k - 1]
        dot.set_data([at], [score])
        return f"2 real features and {noise} of noise, k = {k}: test accuracy {score:.3f}", {
            "train": wide_train[:, : 2 + noise],
            "test": wide_test[:, : 2 + noise],
            "row": row,
            "nearest": nearest,
            "test_accuracy": score,
        }

    return Explorer(
        figure,
        {"noise": steps("noise features", NOISE_COUNTS, 0), "k": control},
        update,
        [rings, curve, dot],
        alt="The training points on their two real features, with rings round one test row's "
        "nearest neighbours, and a curve of test accuracy against the number of noise features.",
    )
