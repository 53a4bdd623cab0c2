"""The explorer of the digits behind a classifier's probabilities."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlcourse import inputs, plots
from mlcourse.explore.controls import slider
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import panels, styled
from mlcourse.inputs import InputError
from mlcourse.plots.images import DigitGrid
from mlcourse.plots.style import INK, literal

ROWS, COLUMNS = 4, 4
REACH = 0.05  # of a band, on either side of its centre


@styled
def gallery(
    images: ArrayLike, y_true: ArrayLike, probabilities: ArrayLike, positive: Any = None
) -> Explorer:
    """Move a band of predicted probability, and see the digits of each class that fall in it.

    Parameters
    ----------
    images : array-like, shape (n, 28, 28) or (n, 784)
        Grey levels from 0 to 255.
    y_true : array-like, shape (n,)
        Actual labels, of two classes.
    probabilities : array-like, shape (n,)
        Each image's predicted probability of the positive class.
    positive : label
        The class that the probabilities are of. Not needed if the labels are 0 and 1.

    Returns
    -------
    Explorer
        With the control ``centre``. The band reaches 0.05 to either side of it, ends included,
        and the first 16 images of each class in the band are shown.
    """
    stack = inputs.images(images, "images")
    is_positive, values, classes, position = inputs.scored(
        y_true, probabilities, positive, "probabilities"
    )
    inputs.same_length(images=stack, y_true=values)
    if values.min() < 0 or values.max() > 1:
        raise InputError(
            f"probabilities must lie between 0 and 1, but run from {values.min():.3g} to "
            f"{values.max():.3g}: pass a column of predict_proba, not scores."
        )
    members = [is_positive == (code == position) for code in range(2)]

    figure, (spread, *pages) = panels(4, 3, 3)
    plots.histograms(values, y_true, bins=np.linspace(0, 1, 21), ax=spread)
    spread.set(xlabel=f"predicted probability of {literal(classes[position])}", xlim=(0, 1))
    band = spread.axvspan(0, 2 * REACH, color=INK, alpha=0.2, linewidth=0)
    grids = [DigitGrid(page, ROWS, COLUMNS) for page in pages]
    for page, label in zip(pages, classes, strict=True):
        page.set_title(f"actually {literal(label, 18)}")

    def update(centre: float) -> View:
        # Rounded, so that a probability of 0.3 meets an end of 0.3 and not 0.30000000000000004.
        low, high = round(centre - REACH, 2), round(centre + REACH, 2)
        band.set_x(low)
        rows = [np.flatnonzero(member & (low <= values) & (values <= high)) for member in members]
        for grid, found in zip(grids, rows, strict=True):
            grid.show(stack[found[: ROWS * COLUMNS]])
        by_class = dict(zip(classes, rows, strict=True))
        counts = ", ".join(f"{len(found)} labelled {literal(c)}" for c, found in by_class.items())
        return f"From {low:.2f} to {high:.2f}: {counts}", {"band": (low, high), "rows": by_class}

    return Explorer(
        figure,
        {"centre": slider("centre of band", REACH, 1 - REACH, 0.5, REACH)},
        update,
        [band, *grids[0].artists, *grids[1].artists],
        alt="Histograms of predicted probability for each class with one band shaded, and the "
        "digits of each class whose probability lies in that band.",
    )
