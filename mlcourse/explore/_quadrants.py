"""The explorer of the two quadrant features of a digit."""

from __future__ import annotations

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from mlcourse import datasets, inputs, plots
from mlcourse.explore.controls import choice, slider
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import panels, styled
from mlcourse.inputs import InputError
from mlcourse.plots.style import INK, literal

MAX_IMAGES = 20_000


@styled
def quadrants(images: ArrayLike, labels: ArrayLike) -> Explorer:
    """Pick a digit, and see its dark pixels by quadrant and the point that they make of it.

    Parameters
    ----------
    images : array-like, shape (n, 28, 28) or (n, 784)
        Up to 20,000 images, with grey levels from 0 to 255. Each needs a pixel above 200.
    labels : array-like, shape (n,)
        The class of each image.

    Returns
    -------
    Explorer
        With the controls ``rank``, which runs through the images from the lowest value of a
        feature to the highest, and ``feature``, which says which.
    """
    stack = inputs.images(images, "images")
    inputs.at_most(MAX_IMAGES, "digits", images=stack)
    codes, classes = inputs.labels(labels, "labels")
    inputs.same_length(images=stack, labels=codes)
    points = datasets.quadrant_features(stack)
    if len(faint := np.flatnonzero(np.isnan(points[:, 0]))):
        raise InputError(f"The image at position {faint[0]} has no pixel above 200: drop it.")
    orders = dict(zip(["x1", "x2"], points.T.argsort(kind="stable"), strict=True))

    figure, (page, plane) = panels(2, 3)
    picture = page.imshow(np.ones((28, 28, 3)), extent=(0, 28, 28, 0), interpolation="nearest")
    page.set(xticks=[0, 14, 28], yticks=[0, 14, 28], xlabel="column", ylabel="row")
    ink = np.full((28, 28, 3), to_rgb(INK))
    for name, start, color in [("x1", 0, plots.COLORS[2]), ("x2", 14, plots.COLORS[3])]:
        ink[start : start + 14, start : start + 14] = to_rgb(color)
        page.add_patch(Rectangle((start, start), 14, 14, fill=False, color=color, clip_on=False))
        page.text(1 + 1.7 * start, 2 + 1.8 * start, name)
    plots.scatter(points, labels, ax=plane)
    plane.set(xlabel="x1: share of dark pixels, upper left", ylabel="x2: share, lower right")
    (ring,) = plane.plot([], [], "o", color=INK, fillstyle="none", ms=14, mew=2.5, zorder=4)

    def update(rank: int, feature: str) -> View:
        row = orders[feature][rank - 1]
        dark = stack[row] > 200
        # Ink too faint to count stays as a pale shadow, so that the digit can still be read.
        picture.set_data(np.where(dark[..., None], ink, 1 - stack[row][..., None] / 800))
        x1, x2 = points[row]
        ring.set_data([x1], [x2])
        total = dark.sum()
        return (
            f"Label {literal(classes[codes[row]])}:  x1 = {x1 * total:.0f}/{total} = {x1:.2f},  "
            f"x2 = {x2 * total:.0f}/{total} = {x2:.2f}"
        ), {"row": row, "point": (x1, x2), "dark_pixels": total}

    return Explorer(
        figure,
        {
            "rank": slider("digit", 1, len(stack), 1 + len(stack) * 4 // 5),
            "feature": choice("in order of", orders),
        },
        update,
        [picture, ring],
        alt="A digit with the dark pixels of its upper-left and lower-right quadrants coloured, "
        "and a scatter plot of the two features with that digit's point ringed.",
    )
