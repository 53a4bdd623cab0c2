"""The explorer that reads a digit drawn with a mouse or a finger."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw
from scipy import ndimage

from mlcourse import plots
from mlcourse.explore.controls import slider
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import panels, styled
from mlcourse.inputs import InputError
from mlcourse.plots.style import INK

PROMPT = "Draw a digit in the box."
_ZOOM = 8  # strokes are drawn this much too large and shrunk, which gives MNIST's grey edges
_SPECK = 0.03  # a drawing that spans less of the canvas than this is a stray tap

# A small 3 in a corner, which shows what scaling and centring do.
_TURN = np.radians(np.arange(-150, 91, 15))
_BOWL = np.column_stack([0.08 * np.cos(_TURN), 0.07 * np.sin(_TURN)])
_EXAMPLE = [np.vstack([_BOWL + (0.24, 0.18), _BOWL[::-1] * (1.1, -1.1) + (0.23, 0.33)]).tolist()]


class Canvas(anywidget.AnyWidget):
    """A square to draw in. Its value is a list of strokes, each a list of [x, y] from 0 to 1."""

    _esm = Path(__file__).with_suffix(".js").read_text("utf-8")
    value: Any = traitlets.List(_EXAMPLE).tag(sync=True)
    is_example = traitlets.Bool(True).tag(sync=True)  # if so, the first stroke replaces it


def as_mnist(strokes: Sequence[ArrayLike], pen: float) -> np.ndarray:
    """Return strokes as 28×28 grey levels: fitted to a 20×20 box, with centre of mass at (14, 14).

    `pen` is the width of the line in that image, so a small drawing is no bolder than a large one.
    """
    lines = [np.asarray(stroke, dtype=float) for stroke in strokes]
    if not lines or (span := np.ptp(np.vstack(lines), axis=0)).max() < _SPECK:
        return np.zeros((28, 28), np.uint8)
    middle = np.vstack(lines).min(axis=0) + span / 2
    sheet = Image.new("L", (28 * _ZOOM, 28 * _ZOOM))
    draw = ImageDraw.Draw(sheet)
    for line in lines:
        points = [tuple(p) for p in ((line - middle) * (20 - pen) / span.max() + 14) * _ZOOM]
        draw.line(points, fill=255, width=round(pen * _ZOOM))
        for point in points:  # round ends and corners
            draw.circle(point, pen * _ZOOM / 2 - 0.5, fill=255)
    image = np.asarray(sheet.reduce(_ZOOM))
    return ndimage.shift(image, np.rint(14 - np.array(ndimage.center_of_mass(image))), order=0)


@styled
def draw_digit(model: Any) -> Explorer:
    """Draw a digit, and see the image that a model is given and what it reads there.

    Parameters
    ----------
    model : fitted classifier or function
        Anything that gives rows of 784 grey levels (0 to 255) a score for each digit from 0 to 9:
        a classifier with ``predict_proba`` or ``decision_function``, or a function.

    Returns
    -------
    Explorer
        With the controls ``pen``, the line's width in pixels of the 28×28 image, and ``drawing``.
    """
    score = getattr(model, "predict_proba", getattr(model, "decision_function", model))
    if isinstance(model, type) or not callable(score):
        raise InputError("model must be a fitted classifier, or a function giving ten scores.")
    if getattr(model, "n_features_in_", 784) != 784:
        raise InputError(f"model must take 784 grey levels, but takes {model.n_features_in_}.")
    first = np.asarray(score(as_mnist(_EXAMPLE, 2.5).reshape(1, 784)), dtype=float)
    if first.shape != (1, 10) or not np.isfinite(first).all():
        raise InputError("model must give each image ten finite scores, for the digits 0 to 9.")
    is_probability = hasattr(model, "predict_proba")
    room = np.ptp(first) / 3 or 1
    limits = (0, 1) if is_probability else (min(0, first.min() - room), max(0, first.max() + room))

    figure, (drawn, seen, verdict) = panels(3, 3, 4, height=2.6)
    (trace,) = drawn.plot([], [], color=INK, linewidth=3, solid_capstyle="round")
    drawn.set(title="as drawn", xlim=(0, 1), ylim=(1, 0), xticks=[], yticks=[], aspect="equal")
    pixels = seen.imshow(np.zeros((28, 28)), cmap="gray_r", vmin=0, vmax=255)
    seen.set(title="as the model sees it, 28×28", xticks=[], yticks=[])
    for ax in (drawn, seen):
        ax.spines[:].set_visible(True)
    bars = verdict.bar(range(10), np.zeros(10))
    verdict.axhline(0, color=INK, linewidth=0.8)
    verdict.set(xticks=range(10), xlabel="digit", ylim=limits)
    verdict.set_ylabel("probability" if is_probability else "score")
    canvas = Canvas(layout={"width": "100%"})  # on a row of its own

    def update(pen: float, drawing: list[Any]) -> View:
        image = as_mnist(drawing, pen)
        scores = np.asarray(score(image.reshape(1, 784)))[0] if image.any() else np.zeros(10)
        digit = int(scores.argmax()) if image.any() else None
        path = [point for stroke in drawing for point in [*stroke, (np.nan, np.nan)]]
        trace.set_data(*np.reshape(path, (-1, 2)).T)
        pixels.set_data(image)
        for position, bar in enumerate(bars):
            bar.set_height(scores[position])
            bar.set_facecolor(plots.COLORS[2 if position == digit else 7])
        reading = PROMPT if digit is None else f"Read as {digit}"
        return reading, {"image": image, "scores": scores, "digit": digit}

    return Explorer(
        figure,
        {"pen": slider("pen width", 0.5, 6.0, 2.5, 0.5), "drawing": canvas},
        update,
        [trace, pixels, *bars],
        alt="A drawn digit, the same digit scaled and centred in a 28 by 28 image, and a bar for "
        "the score that the model gives to each of the ten digits.",
    )
