"""The explorer of the ROC curve and the F-beta score."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlcourse import inputs, plots
from mlcourse.explore._cutoff import cutoff_slider, draw_scores, nearest
from mlcourse.explore.controls import steps
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import panels, styled
from mlcourse.metrics import counts_at, rates
from mlcourse.plots.style import INK, legend, literal

BETAS = (0.25, 0.33, 0.5, 0.67, 1, 1.5, 2, 3, 4)


@styled
def roc(y_true: ArrayLike, scores: ArrayLike, positive: Any = None) -> Explorer:
    """Move a cutoff along the ROC curve, and see which cutoff each F-beta score prefers.

    Parameters
    ----------
    y_true : array-like
        Actual labels, of two classes.
    scores : array-like
        Any number that tends to be higher in the positive class.
    positive : label
        The class to predict at or above the cutoff. Not needed if the labels are 0 and 1.

    Returns
    -------
    Explorer
        With the controls ``cutoff`` and ``beta``.
    """
    is_positive, values, classes, position = inputs.scored(y_true, scores, positive)
    control, cutoffs = cutoff_slider(values)
    tp, fp, fn, tn = counts_at(is_positive, values, cutoffs)
    by_cutoff = rates(tp, fp, fn, tn)
    # The curve and its area use every distinct score, not only the slider's round cutoffs.
    whole = rates(*counts_at(is_positive, values, np.append(np.unique(values), np.inf)[::-1]))
    across, up = 1 - whole["specificity"], whole["sensitivity"]
    auc = float(np.trapezoid(up, across))

    figure, (spread, scoring, curve) = panels(1, 1, 1, height=3.7)
    line = draw_scores(spread, y_true, scores, cutoffs)
    scoring.set(xlabel="cutoff", ylabel="F-beta", xlim=spread.get_xlim(), ylim=(0, 1.04))
    (f_curve,) = scoring.plot([], [], color=INK)
    (peak,) = scoring.plot([], [], "*", color=plots.COLORS[4], markersize=16, label="best")
    legend(scoring)
    curve.plot([0, 1], [0, 1], "--", color="grey", linewidth=1, label="guessing")
    curve.plot(across, up, color=INK, label=f"ROC, area {auc:.3f}")
    curve.set(xlabel="1 − specificity", ylabel="sensitivity")
    legend(curve)
    dots = [ax.plot([], [], "o", color=plots.COLORS[2], markersize=8)[0] for ax in (scoring, curve)]

    def update(cutoff: float, beta: float) -> View:
        at = nearest(cutoffs, cutoff)
        now = {name: rate[at] for name, rate in by_cutoff.items()}
        f_beta = (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp)
        best = f_beta.argmax()
        line.set_xdata([cutoffs[at]] * 2)
        f_curve.set_data(cutoffs, f_beta)
        peak.set_data([cutoffs[best]], [f_beta[best]])
        dots[0].set_data([cutoffs[at]], [f_beta[at]])
        dots[1].set_data([1 - now["specificity"]], [now["sensitivity"]])
        spelt = inputs.spelt(cutoffs[at], control.step)
        return (
            f"{literal(classes[position])} if score ≥ {spelt}: sensitivity "
            f"{now['sensitivity']:.2f}, specificity {now['specificity']:.2f}, "
            f"F-beta {f_beta[at]:.3f} (best at {inputs.spelt(cutoffs[best], control.step)})"
        ), now | {"f_beta": f_beta[at], "best_cutoff": cutoffs[best], "auc": auc}

    return Explorer(
        figure,
        {"cutoff": control, "beta": steps("β", BETAS, 1)},
        update,
        [line, f_curve, peak, *dots],
        note=f"The area under the ROC curve is {auc:.3f}.",
        alt="Histograms of the score in each class with a line at the cutoff, the F-beta score "
        "against the cutoff with a star at its peak, and the ROC curve with a dot at the cutoff.",
    )
