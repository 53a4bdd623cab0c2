"""Figures of handwritten digits."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from matplotlib.text import Text
from numpy.typing import ArrayLike

from mlcourse import inputs
from mlcourse.plots.style import axes, literal

MAX_DIGITS = 400
_WIDTH, _HEIGHT = 31, 38  # of one tile, in pixels: an image, a gap, and room for a caption


class DigitGrid:
    """Rows of digits with captions, drawn as one image because many axes are slow to draw."""

    def __init__(self, ax: Axes, rows: int, columns: int) -> None:
        self._columns = columns
        self._sheet = np.full((rows * _HEIGHT, columns * _WIDTH, 4), 255, np.uint8)
        self._image = ax.imshow(self._sheet, interpolation="nearest")
        self._captions = [
            ax.text(column * _WIDTH + 14.5, row * _HEIGHT + 8, "", ha="center", va="bottom", size=9)
            for row, column in np.ndindex(rows, columns)
        ]
        self.artists: list[AxesImage | Text] = [self._image, *self._captions]
        ax.set_axis_off()

    def show(self, images: np.ndarray, captions: Iterable[Any] = ()) -> None:
        """Fill the tiles in reading order, and blank the rest."""
        self._sheet[:] = 255
        for position, image in enumerate(images):
            row, column = divmod(position, self._columns)
            top, left = row * _HEIGHT + 9, column * _WIDTH + 1
            self._sheet[top : top + 28, left : left + 28, :3] = (255 - image[..., None]) * 0.95
        self._image.set_data(self._sheet)
        words = iter(captions)
        for caption in self._captions:
            caption.set_text(literal(next(words, "")))


def digits(
    images: ArrayLike, captions: Any = None, *, columns: int = 10, ax: Axes | None = None
) -> Axes:
    """Show digit images in rows, dark ink on light paper.

    Parameters
    ----------
    images : array-like, shape (n, 28, 28) or (n, 784)
        Up to 400 images, with grey levels from 0 to 255.
    captions : sequence, optional
        A few characters to write above each image.
    columns : int
        Images in a row.
    ax : Axes, optional
        Where to draw; by default the current axes.
    """
    stack = inputs.images(images, "images")
    inputs.at_most(MAX_DIGITS, "digits", images=stack)
    if captions is not None:
        captions = np.atleast_1d(captions)
        inputs.same_length(images=stack, captions=captions)
    columns = min(int(inputs.number(columns, "columns", 1, MAX_DIGITS)), len(stack))
    ax = axes(ax)
    grid = DigitGrid(ax, -(-len(stack) // columns), columns)
    grid.show(stack, () if captions is None else captions)
    return ax
