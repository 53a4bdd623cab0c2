"""The explorer of features that have no bearing on the class."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlcourse import inputs, plots
from mlcourse.explore._knn import accuracy_by_k, draw_star, k_slider, running_votes
from mlcourse.explore.controls import steps
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import panels, styled
from mlcourse.plots.style import INK, legend

NOISE_COUNTS = (0, 1, 2, 5, 10, 20, 50, 100)
MAX_NOISY_ROWS = 6000  # with many features, a search must look at nearly every pair of rows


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
    control = k_slider(len(train), 15)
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
    draw_star(plane, test[row])
    (rings,) = plane.plot([], [], "o", color=INK, fillstyle="none", markersize=8, zorder=4)
    baseline = (test_codes == np.bincount(train_codes).argmax()).mean()
    curves.axhline(baseline, color="grey", linestyle="--", label="baseline")
    (curve,) = curves.plot(accuracy[:, 0], ".-", color=plots.COLORS[2], label="kNN")
    (dot,) = curves.plot([], [], "o", color=INK, markersize=8)
    curves.set_xticks(range(len(NOISE_COUNTS)), map(str, NOISE_COUNTS))
    limits = min(accuracy.min(), baseline) - 0.03, max(accuracy.max(), baseline) + 0.03
    curves.set(xlabel="noise features (uneven steps)", ylabel="test accuracy", ylim=limits)
    legend(curves)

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
        note="The features are standardised first, so both have a say.",
        alt="The training points on their two real features, with rings round one test row's "
        "nearest neighbours, and a curve of test accuracy against the number of noise features.",
    )
