"""The explorer of a random forest's number of trees, and of m."""

from __future__ import annotations

from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.ensemble import RandomForestClassifier

from mlcourse import inputs, plots
from mlcourse.explore.controls import slider, steps
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import panels, styled
from mlcourse.plots.style import INK, legend, literal

THREADS = 2
MAX_TREES = 100
MAX_DRAWS = 1_000
MAX_ROWS = 30_000
MAX_TRAINING_VALUES = 600_000
_STYLES = (":", "-", "-.", "--")


def _running_shares(train: np.ndarray, codes: np.ndarray, test: np.ndarray, m: int) -> np.ndarray:
    """Average the first B trees' probabilities, for every B at once: row B - 1 holds B's."""
    draws = min(len(train), MAX_DRAWS)
    model = RandomForestClassifier(
        MAX_TREES, max_features=m, max_samples=draws, random_state=0, n_jobs=THREADS
    ).fit(train, codes)
    # Converted once, or else every tree would check and convert the test set again.
    test = np.ascontiguousarray(test, dtype=np.float32)
    votes = [tree.predict_proba(test, check_input=False)[:, 1] for tree in model]
    return np.cumsum(votes, axis=0) / np.arange(1, MAX_TREES + 1)[:, None]


@styled
def forest(X_train: Any, y_train: ArrayLike, X_test: Any, y_test: ArrayLike) -> Explorer:
    """Add trees to a random forest, and change m, the number of features drawn at each split.

    Every forest is grown before the picture appears. To keep that wait short, a tree's bootstrap
    sample has at most 1,000 rows, drawn from the whole training set. With more training rows than
    that, the picture says so, and the errors may be higher than a full forest's. The wait still
    grows with the number of features.

    Parameters
    ----------
    X_train, X_test : array-like, shape (n, p)
        Any number of features, in up to 30,000 rows each. The training set may hold up to
        600,000 values (rows times features).
    y_train, y_test : array-like
        Labels, of two classes.

    Returns
    -------
    Explorer
        With the controls ``trees``, up to 100, and ``m``, over 1, √p, p/3 and p (bagging).
    """
    train, train_codes, test, test_codes, classes = inputs.train_and_test(
        X_train, y_train, X_test, y_test, columns=None
    )
    inputs.at_most(MAX_ROWS, X_train=train, X_test=test)
    inputs.at_most(MAX_TRAINING_VALUES, "values", X_train=train.ravel())
    p = train.shape[1]
    options = sorted({1, isqrt(p), max(1, p // 3), p})
    shares = {m: _running_shares(train, train_codes, test, m) for m in options}
    errors = {m: ((shares[m] > 0.5) != test_codes).mean(axis=1) for m in options}

    figure, (spread, curves) = panels(1, 1, height=3.9)
    edges = np.linspace(0, 1, 21)
    # With one row of each class, only to get the course's histograms; `update` sets the heights.
    plots.histograms([0, 1], classes, bins=edges, ax=spread)
    bars: list[Any] = list(spread.patches)
    spread.axvline(0.5, color=INK, linewidth=1)
    spread.set_xlabel(f"share of the vote for {literal(classes[1])}")
    # On a linear scale the mistakes are too few to see beside the unanimous votes.
    spread.set_yscale("symlog", linthresh=1, linscale=0.3)
    spread.yaxis.set_major_formatter("{x:,.0f}")
    spread.set(ylabel="test rows (log scale)", ylim=(0, 3 * np.bincount(test_codes).max()))
    sizes = np.arange(1, MAX_TREES + 1)
    for m, style, color in zip(options, _STYLES, plots.COLORS[2:], strict=False):
        label = f"m = {m}" + (" (bagging)" if m == p else "")
        curves.semilogx(sizes, errors[m], style, color=color, label=label)
    curves.xaxis.set_major_formatter("{x:g}")
    curves.set(xlabel="trees (log scale)", ylabel="test error", ylim=(0, None))
    legend(curves)
    if len(train) > MAX_DRAWS:
        curves.set_title(f"each tree draws {MAX_DRAWS:,} of the {len(train):,} rows", size="medium")
    (dot,) = curves.plot([], [], "o", color=INK, markersize=8)

    def update(trees: int, m: int) -> View:
        share, error = shares[m][trees - 1], errors[m][trees - 1]
        for code, bar in enumerate(bars):
            # Mirrored, so that a tied vote is drawn left of the line, with the class that it gets.
            bar.set_data(np.histogram(1 - share[test_codes == code], edges)[0][::-1])
        dot.set_data([trees], [error])
        voters = "1 tree" if trees == 1 else f"{trees} trees"
        headline = f"{voters}, m = {m} of {p} features: test error {error:.3f}"
        return headline, {"probabilities": share, "test_error": error}

    return Explorer(
        figure,
        {"trees": slider("trees", 1, MAX_TREES, 25), "m": steps("m", options, isqrt(p))},
        update,
        [*bars, dot],
        alt="Histograms of the share of the trees' vote that test rows of each class receive, and "
        "a curve for each m of test error against the number of trees.",
    )
