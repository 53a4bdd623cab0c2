"""Explorers of digit images: their grey levels, and which lie near which."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from mlcourse import inputs
from mlcourse.explore.base import Explorer, View, choice, panels, slider, styled
from mlcourse.plots.images import DigitGrid
from mlcourse.plots.style import literal

MAX_COMPARED = 10_000
_CELL = 22  # screen pixels along one side of an image's pixel: room for three figures
_NEIGHBORS = 8


def _labelled_images(images: Any, labels: ArrayLike) -> tuple[np.ndarray, np.ndarray, list[Any]]:
    stack = inputs.images(images, "images")
    codes, classes = inputs.labels(labels, "labels")
    inputs.same_length(images=stack, labels=codes)
    return stack, codes, classes


@cache
def _tiles() -> np.ndarray:
    """Draw each grey level once, with its number on it: 784 texts a move would take a second."""
    font = ImageFont.truetype(findfont("DejaVu Sans"), 10)
    tiles = []
    for level in range(256):
        tile = Image.new("RGBA", (_CELL, _CELL), (215, 215, 215))
        pen = ImageDraw.Draw(tile)
        pen.rectangle((0, 0, _CELL - 2, _CELL - 2), fill=(255 - level,) * 3)
        ink = "grey" if level == 0 else "black" if level < 135 else "white"
        pen.text((_CELL / 2 - 1, _CELL / 2 - 1), str(level), ink, font, anchor="mm")
        tiles.append(np.asarray(tile))
    return np.array(tiles)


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
    stack, codes, classes = _labelled_images(images, labels)
    rows = {"any label": np.arange(len(stack))} | {
        f"only {label}": np.flatnonzero(codes == code) for code, label in enumerate(classes)
    }

    # Laid out in screen pixels, since the small figures would blur if they were rescaled.
    width, height, side, left, bottom = 900, 700, 28 * _CELL, 260, 45
    figure = Figure(figsize=(width / 100, height / 100))
    figure.set_layout_engine("none")
    small = figure.add_axes((20 / width, 280 / height, 168 / width, 168 / height))
    picture = small.imshow(stack[0], cmap="gray_r", vmin=0, vmax=255, interpolation="nearest")
    small.set(title="what you see", xticks=[], yticks=[])
    small.spines[:].set_visible(True)
    ruler = figure.add_axes((left / width, bottom / height, side / width, side / height))
    ruler.set(xlim=(-0.5, 27.5), ylim=(27.5, -0.5), xlabel="column", ylabel="row")
    ruler.spines[:].set_visible(False)
    sheet = figure.figimage(np.zeros((side, side, 4), np.uint8), left, bottom)

    def update(example: int, label: str) -> View:
        row = int(rows[label][example % len(rows[label])])
        levels = stack[row].round().astype(np.uint8)
        picture.set_data(levels)
        sheet.set_data(_tiles()[levels].swapaxes(1, 2).reshape(side, side, 4))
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


@styled
def nearest_digits(images: ArrayLike, labels: ArrayLike) -> Explorer:
    """Pick a digit, and see the eight others that lie nearest to it in Euclidean distance.

    Parameters
    ----------
    images : array-like, shape (n, 28, 28) or (n, 784)
        From 2 to 10,000 images, with grey levels from 0 to 255.
    labels : array-like, shape (n,)
        What each image shows. The labels play no part in the distances.

    Returns
    -------
    Explorer
        With the control ``image``.
    """
    stack, codes, classes = _labelled_images(images, labels)
    if not 2 <= len(stack) <= MAX_COMPARED:
        raise ValueError(f"images must hold 2 to {MAX_COMPARED:,} digits, not {len(stack):,}.")
    # As floats, because differences and squares of uint8 wrap round.
    pixels = stack.reshape(-1, 784).astype(float)
    squares = np.einsum("ij,ij->i", pixels, pixels)

    figure, (left, middle, right) = panels(1, 1, 2.1, height=3.3)
    chosen = left.imshow(stack[0], cmap="gray_r", vmin=0, vmax=255, interpolation="nearest")
    gap = middle.imshow(stack[0], cmap="PuOr_r", vmin=-320, vmax=320, interpolation="nearest")
    left.set(title="chosen", xticks=[], yticks=[])
    middle.set(title="chosen minus nearest", xticks=[], yticks=[])
    middle.set_xlabel("orange: more ink; purple: less", size=9)
    for ax in (left, middle):
        ax.spines[:].set_visible(True)
    grid = DigitGrid(right, 2, _NEIGHBORS // 2)
    right.set_title("nearest first: label (distance)")

    def update(image: int) -> View:
        squared = squares + squares[image] - 2 * (pixels @ pixels[image])
        order = np.argsort(squared, kind="stable")
        nearest = order[order != image][:_NEIGHBORS]
        distances = np.sqrt(squared[nearest].clip(0))
        chosen.set_data(stack[image])
        gap.set_data((pixels[image] - pixels[nearest[0]]).reshape(28, 28))
        pairs = zip(codes[nearest], distances, strict=True)
        grid.show(stack[nearest], [f"{classes[code]} ({distance:.0f})" for code, distance in pairs])
        agree = int((codes[nearest] == codes[image]).sum())
        return (
            f"Image {image}, labelled {literal(classes[codes[image]])}: "
            f"the same label on {agree} of the nearest {len(nearest)}",
            {"nearest": nearest, "distances": distances, "agree": agree},
        )

    return Explorer(
        figure,
        {"image": slider("image", 0, len(stack) - 1, 0)},
        update,
        [chosen, gap, *grid.artists],
        alt="A chosen digit, the pixels in which it differs from the nearest other digit, and "
        "its eight nearest digits with their labels and distances.",
    )
