"""The explorers of one split, and of the depth of a decision tree."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr
from sklearn.tree import DecisionTreeClassifier

from mlcourse import inputs, plots
from mlcourse.explore.base import Explorer, View, choice, panels, slider, styled
from mlcourse.plots.maps import ProbabilityMap
from mlcourse.plots.style import INK, literal

MAX_ROWS = 20_000
MAX_DEPTH = 20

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
        raise ValueError(f"X has two columns named {names[0]!r}: rename one.")
    percents = np.arange(1, 100)
    cutoffs = table.min(axis=0) + np.outer(percents / 100, np.ptp(table, axis=0))
    below = table <= cutoffs[:, None]
    # Both are indexed by side, position and feature.
    sizes = np.array([side.sum(axis=1) for side in (below, ~below)])
    ones = np.array([side[:, codes == 1].sum(axis=1) for side in (below, ~below)])
    if not sizes.all():
        constant = names[sizes.min(axis=(0, 1)).argmin()]
        raise ValueError(f"{constant!r} is the same in every row of X, so it cannot be split.")
    shares = ones / sizes

    figure, (plane, curves) = panels(1, 1, height=3.6)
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
    curves.legend([*lines, unsplit], [*map(literal, names), "no split"], loc="lower left", ncols=3)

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
        question = f"{literal(feature)} ≤ {cutoff:.3g}? {low} yes, {high} no"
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


@styled
def tree_depth(X_train: Any, y_train: ArrayLike, X_test: Any, y_test: ArrayLike) -> Explorer:
    """Let a decision tree grow deeper, and watch its map and its training and test accuracy.

    Parameters
    ----------
    X_train, X_test : array-like, shape (n, 2)
        Two features, in up to 20,000 rows each.
    y_train, y_test : array-like
        Labels, of two classes.

    Returns
    -------
    Explorer
        With the control ``depth``, up to 20 or the depth at which the tree stops growing.
    """
    train, train_codes, test, test_codes, classes = inputs.train_and_test(
        X_train, y_train, X_test, y_test
    )
    inputs.at_most(MAX_ROWS, X_train=train)
    inputs.at_most(MAX_ROWS, X_test=test)

    def grown(depth: int) -> DecisionTreeClassifier:
        return DecisionTreeClassifier(max_depth=depth, random_state=0).fit(train, train_codes)

    depths = range(1, max(2, grown(MAX_DEPTH).get_depth()) + 1)
    trees = [grown(depth) for depth in depths]
    on_train = [tree.score(train, train_codes) for tree in trees]
    on_test = [tree.score(test, test_codes) for tree in trees]

    figure, (plane, curves) = panels(1, 1, height=3.6)
    shading = ProbabilityMap(plane, train)
    plots.scatter(X_train, y_train, ax=plane)
    shading.add_colorbar(f"probability of {literal(classes[1])}")
    curves.plot(depths, on_train, "--", color=plots.COLORS[3], label="training")
    curves.plot(depths, on_test, color=plots.COLORS[2], label="test")
    curves.locator_params(axis="x", integer=True)
    curves.set(xlabel="depth", ylabel="accuracy")
    curves.legend(loc="center right")
    line = curves.axvline(1, color=INK, linewidth=1)

    def update(depth: int) -> View:
        at = depth - 1
        probabilities = trees[at].predict_proba(shading.grid)[:, 1]
        shading.show(probabilities)
        line.set_xdata([depth, depth])
        leaves = trees[at].get_n_leaves()
        scores = f"training accuracy {on_train[at]:.3f}, test {on_test[at]:.3f}"
        return f"Depth {depth}, {leaves} leaves: {scores}", {
            "grid": shading.grid,
            "probabilities": probabilities,
            "leaves": leaves,
            "train_accuracy": on_train[at],
            "test_accuracy": on_test[at],
        }

    return Explorer(
        figure,
        {"depth": slider("depth", 1, len(depths), 2)},
        update,
        [*shading.artists, line],
        alt="A map of the rectangles into which a decision tree cuts two features, with the "
        "training points on it, and curves of training and test accuracy against depth.",
    )
