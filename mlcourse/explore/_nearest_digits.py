"""The explorer of which digits lie near which."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from mlcourse import inputs
from mlcourse.explore.controls import slider
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import panels, styled
from mlcourse.inputs import InputError
from mlcourse.plots.images import DigitGrid
from mlcourse.plots.style import literal

MAX_COMPARED = 10_000
_NEIGHBORS = 8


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
    stack, codes, classes = inputs.labelled_images(images, labels)
    if not 2 <= len(stack) <= MAX_COMPARED:
        raise InputError(f"images must hold 2 to {MAX_COMPARED:,} digits, not {len(stack):,}.")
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
        grid.show(
            stack[nearest],
            [f"{str(classes[code])[:4]} ({distance:.0f})" for code, distance in pairs],
        )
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
        details=lambda numbers: (
            "Nearest first, with distances: "
            + ", ".join(
                f"{classes[codes[row]]} ({distance:.0f})"
                for row, distance in zip(numbers["nearest"], numbers["distances"], strict=True)
            )
        ),
        alt="A chosen digit, the pixels in which it differs from the nearest other digit, and "
        "its eight nearest digits with their labels and distances.",
    )
