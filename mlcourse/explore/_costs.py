"""The explorer of a probability cutoff when the two mistakes cost different amounts."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlcourse import inputs, plots
from mlcourse.explore._cutoff import as_table, nearest
from mlcourse.explore.controls import slider, steps
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import panels, styled
from mlcourse.inputs import InputError
from mlcourse.metrics import counts_at
from mlcourse.plots.classes import CountsTable, counts_in_words
from mlcourse.plots.style import INK, legend, literal

COSTS = (0.05, 0.1, 0.25, 0.5, 1, 2, 4, 9, 19)


@styled
def costs(
    y_true: ArrayLike, probabilities: ArrayLike, positive: Any = None, *, cost: float = 1
) -> Explorer:
    """Move the cutoff and the cost of a false positive, when a false negative costs 1.

    The curve is the total cost as a share of the baseline's: that of always giving whichever
    answer is cheaper.

    Parameters
    ----------
    y_true : array-like
        Actual labels, of two classes.
    probabilities : array-like
        Each row's estimated probability of the positive class.
    positive : label
        The class to predict at or above the cutoff. Not needed if the labels are 0 and 1.
    cost : float
        The cost of a false positive to start at, from 0.001 to 1000.

    Returns
    -------
    Explorer
        With the controls ``cutoff`` and ``cost``.
    """
    is_positive, values, classes, position = inputs.scored(
        y_true, probabilities, positive, "probabilities"
    )
    if values.min() < 0 or values.max() > 1:
        raise InputError(
            f"probabilities must lie between 0 and 1, but run from {values.min():g} to "
            f"{values.max():g}: pass a column of predict_proba."
        )
    start = inputs.number(cost, "cost", 0.001, 1000)
    cutoffs = np.arange(101) / 100
    tp, fp, fn, tn = counts_at(is_positive, values, cutoffs)

    figure, (matrix, curve) = panels(1, 2, height=3.4)
    table = CountsTable(matrix, classes)
    curve.axhline(1, color="grey", linestyle=":", label="baseline")
    (line,) = curve.plot([], [], color=INK)
    theory = curve.axvline(0.5, color=plots.COLORS[3], linestyle="--", label="cost / (cost + 1)")
    (dot,) = curve.plot([], [], "o", color=plots.COLORS[2], markersize=9, label="your cutoff")
    curve.set(xlabel="cutoff", ylabel="total cost ÷ baseline's", xlim=(-0.02, 1.02), ylim=(0, 2))
    legend(curve)

    def update(cutoff: float, cost: float) -> View:
        at = nearest(cutoffs, cutoff)
        totals = cost * fp + fn
        baseline = min(cost * (fp[0] + tn[0]), tp[0] + fn[0])
        line.set_data(cutoffs, totals / baseline)
        dot.set_data([cutoffs[at]], [min(totals[at] / baseline, 2)])
        dot.set_marker("o" if totals[at] <= 2 * baseline else "^")  # off the top of the scale
        theory.set_xdata([cost / (cost + 1)] * 2)
        counts = tp[at], fp[at], fn[at], tn[at]
        table.show(as_table(counts, position))
        rule = f"Predict {literal(classes[position])} if probability ≥ {cutoffs[at]:g}"
        bill = f"{cost:g} × {fp[at]} + {fn[at]} = {totals[at]:.10g}"
        numbers = {"counts": counts, "total": totals[at], "baseline": baseline}
        return f"{rule}: total cost {bill}", numbers

    dot.set_clip_on(False)
    return Explorer(
        figure,
        {
            "cutoff": slider("cutoff", 0.0, 1.0, 0.5, 0.01),
            "cost": steps("cost of a false positive", sorted({*COSTS, start}), start),
        },
        update,
        [line, theory, dot, *table.artists],
        details=lambda numbers: counts_in_words(classes, as_table(numbers["counts"], position)),
        alt="The confusion matrix at the chosen cutoff, and a curve of the total cost of the "
        "mistakes against the cutoff, with a dashed line at the cutoff that theory recommends.",
    )
