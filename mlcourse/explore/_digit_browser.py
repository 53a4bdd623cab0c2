"""The explorer of a digit's grey levels."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from mlcourse import inputs
from mlcourse.explore.controls import choice, slider
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import DPI, styled
from mlcourse.plots.style import literal

_WIDE, _HIGH = 23, 15  # screen pixels for one of an image's: room for three figures


@cache
def _tiles(scale: int) -> np.ndarray:
    """Draw each grey level once, with its number on it: 784 texts a move would take a second."""
    font, wide, high = (
        ImageFont.truetype(findfont("DejaVu Sans"), 10 * scale),
        _WIDE * scale,
        _HIGH * scale,
    )
    tiles = []
    for level in range(256):
        tile = Image.new("RGBA", (wide, high), (215, 215, 215))
        pen = ImageDraw.Draw(tile)
        pen.rectangle((0, 0, wide - 2, high - 2), fill=(255 - level,) * 3)
        ink = "grey" if level == 0 else "black" if level < 135 else "white"
        pen.text((wide / 2 - 1, high / 2 - 1), str(level), ink, font, anchor="mm")
        tiles.append(np.asarray(tile))
    return np.array(tiles)


class _Levels(Artist):
    """The grid of numbers, set pixel for pixel, since such small figures blur when rescaled."""

    def __init__(self, left: int, bottom: int) -> None:
        super().__init__()
        self.set_zorder(1)  # over the axes that number it
        self.levels, self._corner = np.zeros((28, 28), np.uint8), np.array([left, bottom])

    def draw(self, renderer: Any) -> None:
        if self.get_visible():
            scale = round(renderer.dpi / DPI)
            sheet = np.concatenate(np.concatenate(_tiles(scale)[self.levels], axis=1), axis=1)
            renderer.draw_image(renderer.new_gc(), *self._corner * scale, sheet[::-1])


@styled
def digit_browser(images: ArrayLike, labels: ArrayLike) -> Explorer:
    """Leaf through digit images, with the grey level written on every pixel.

    Parameters
    ----------
    images : array-like, shape (n, 28, 28) or (n, 784)
        Grey levels from 0 to 255, which are shown as whole numbers.
    labels : array-like, shape (n,)
        What each image shows.

    Returns
    -------
    Explorer
        With the controls ``example`` and ``label``. Choosing a label leafs through its images
        only, and starts again when they run out.
    """
    stack, codes, classes = inputs.labelled_images(images, labels)
    rows = {"any label": np.arange(len(stack))} | {
        f"only {label}": np.flatnonzero(codes == code) for code, label in enumerate(classes)
    }

    width, height, left, bottom = 900, 468, 245, 42  # in screen pixels
    figure = Figure(figsize=(width / DPI, height / DPI))
    figure.set_layout_engine("none")
    small = figure.add_axes((20 / width, 168 / height, 168 / width, 168 / height))
    picture = small.imshow(stack[0], cmap="gray_r", vmin=0, vmax=255, interpolation="nearest")
    small.set(title="what you see", xticks=[], yticks=[])
    small.spines[:].set_visible(True)
    ruler = figure.add_axes(
        (left / width, bottom / height, 28 * _WIDE / width, 28 * _HIGH / height)
    )
    ruler.set(xlim=(-0.5, 27.5), ylim=(27.5, -0.5), xlabel="column", ylabel="row")
    ruler.spines[:].set_visible(False)
    sheet = _Levels(left, bottom)
    figure.add_artist(sheet)

    def update(example: int, label: str) -> View:
        row = int(rows[label][example % len(rows[label])])
        levels = stack[row].round().astype(np.uint8)
        picture.set_data(levels)
        sheet.levels = levels
        outcome, inked = classes[codes[row]], np.count_nonzero(levels)
        headline = f"Image {row}, labelled {literal(outcome)}: ink on {inked} of 784 pixels"
        return headline, {"row": row, "label": outcome, "levels": levels, "inked": inked}

    return Explorer(
        figure,
        {"example": slider("example", 0, len(stack) - 1, 0), "label": choice("show", rows)},
        update,
        [picture, sheet],
        alt="A handwritten digit, and beside it the same digit as a 28 by 28 grid with the grey "
        "level, from 0 to 255, written on every pixel.",
    )
