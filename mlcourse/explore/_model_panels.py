"""The panels beside a model's scores: its mistakes, and its map. Each has a kind for classes and
a kind for a continuous outcome."""

from __future__ import annotations

from typing import Any, cast

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.image import AxesImage

from mlcourse import inputs, plots
from mlcourse.explore.explorer import Numbers
from mlcourse.plots.classes import CountsTable, counts_in_words
from mlcourse.plots.maps import ProbabilityMap, confidence
from mlcourse.plots.style import INK, literal

_MOST_POINTS = 2000


def _some(count: int) -> np.ndarray:
    return np.random.default_rng(0).permutation(count)[:_MOST_POINTS]


def _like(X: Any, grid: np.ndarray) -> Any:
    return pd.DataFrame(grid, columns=X.columns) if hasattr(X, "columns") else grid


class Confusion:
    alt = "the confusion matrix of the held-out rows"

    def __init__(self, ax: Axes, actual: np.ndarray, classes: list[Any]) -> None:
        self._classes, self._index = classes, pd.Index(classes)
        self._actual = self._index.get_indexer(actual)
        self._table = CountsTable(ax, classes)
        self.artists = self._table.artists

    def show(self, predicted: np.ndarray) -> Numbers:
        size = len(self._classes)
        cells = self._index.get_indexer(predicted) * size + self._actual
        counts = np.bincount(cells, minlength=size**2).reshape(size, size)
        self._table.show(counts)
        return {"counts": counts}

    def words(self, numbers: Numbers) -> str:
        return counts_in_words(self._classes, numbers["counts"])


class Residuals:
    alt = "the residuals of the held-out rows against their predictions"

    def __init__(self, ax: Axes, actual: np.ndarray) -> None:
        self._ax, self._actual, self._drawn = ax, actual, _some(len(actual))
        ax.axhline(0, color=INK, linewidth=1)
        (self._dots,) = ax.plot([], [], "o", color=plots.COLORS[0], ms=3, alpha=0.4, mew=0)
        ax.set(xlabel="predicted", ylabel="actual − predicted")
        ax.locator_params(axis="x", nbins=3)
        ax.ticklabel_format(scilimits=(-3, 4))
        self.artists = [ax]

    def show(self, predicted: np.ndarray) -> Numbers:
        residuals = self._actual - predicted
        self._dots.set_data(predicted[self._drawn], residuals[self._drawn])
        self._ax.relim()
        self._ax.autoscale_view()
        return {"residuals": residuals}

    def words(self, numbers: Numbers) -> str:
        middle, most = (
            inputs.spelt(q, q / 100) for q in np.quantile(abs(numbers["residuals"]), [0.5, 0.9])
        )
        return (
            f"Half the predictions are within {middle} of the truth, and nine in ten within {most}."
        )


class ClassMap:
    def __init__(
        self, ax: Axes, X: Any, points: np.ndarray, y: np.ndarray, drawn: np.ndarray
    ) -> None:
        self._map, self._classes = ProbabilityMap(ax, points[drawn]), inputs.labels(y, "y")[1]
        self._rows = _like(X, self._map.grid)
        plots.scatter(_like(X, points[drawn]), y[drawn], ax=ax, classes=self._classes, small=True)
        self.artists = self._map.artists

    def evaluate(self, model: Any) -> Numbers:
        by_class = confidence(model, self._rows, self._classes)
        probabilities = by_class[:, 1] if len(self._classes) == 2 else by_class.astype(np.float32)
        return {"grid": self._map.grid, "probabilities": probabilities}

    def show(self, numbers: Numbers) -> None:
        self._map.show(numbers["probabilities"])


class ValueMap:
    def __init__(
        self, ax: Axes, X: Any, points: np.ndarray, y: np.ndarray, drawn: np.ndarray
    ) -> None:
        frame = ProbabilityMap(ax, points[drawn], resolution=100)
        self._grid, self._rows = frame.grid, _like(X, frame.grid)
        self._image = cast(AxesImage, frame.artists[0])
        self._image.set(data=np.zeros((100, 100)), cmap="viridis", clim=(y.min(), y.max()))
        some = drawn[_some(len(drawn))]
        look: dict[str, Any] = {"norm": self._image.norm, "edgecolors": "white", "linewidths": 0.3}
        ax.scatter(points[some, 0], points[some, 1], c=y[some], s=12, zorder=3, **look)
        across, up = map(literal, inputs.feature_names(X))
        ax.set(xlabel=across, ylabel=up)
        ax.figure.colorbar(self._image, ax=ax, location="bottom", label="outcome", aspect=30)
        self.artists = [self._image]

    def evaluate(self, model: Any) -> Numbers:
        return {"grid": self._grid, "surface": np.ravel(model.predict(self._rows))}

    def show(self, numbers: Numbers) -> None:
        self._image.set_data(numbers["surface"].reshape(100, 100))
