"""The explorer of what counts as near."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlcourse import inputs, plots
from mlcourse.explore._knn import accuracy_by_k, draw_star, k_slider, running_votes, scale_note
from mlcourse.explore.controls import choice
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import panels, styled
from mlcourse.plots.maps import ProbabilityMap
from mlcourse.plots.style import INK, legend, literal

POWERS = {"Euclidean": 2, "Manhattan": 1, "Chebyshev": np.inf}
MAX_ROWS = 50_000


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
    control = k_slider(len(train), 51)
    figure, (plane, curves) = panels(1, 1, height=4.2)
    shading = ProbabilityMap(plane, train, resolution=100)
    plots.scatter(X_train, y_train, ax=plane)
    spans = np.ptp(shading.grid, axis=0)
    if spans.max() < 2 * spans.min():  # so that a circle looks round, unless the map would be thin
        plane.set_aspect("equal")
    query = train.mean(axis=0)
    draw_star(plane, query)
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
    legend(curves)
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
        note=scale_note(train, inputs.feature_names(X_train)),
        alt="The training points on a probability map, with a circle, diamond or square round "
        "one point's k nearest neighbours, and test accuracy against k for three metrics.",
    )
