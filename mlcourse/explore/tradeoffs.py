"""Explorers of how one kind of mistake trades against the other."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlcourse import inputs, plots
from mlcourse.explore.base import Explorer, View, panels, slider, steps, styled
from mlcourse.explore.cutoffs import cutoff_slider, draw_scores, nearest
from mlcourse.metrics import confusion_report, counts_at, rates
from mlcourse.plots.style import INK, literal

BETAS = (0.25, 0.33, 0.5, 0.67, 1, 1.5, 2, 3, 4)
CROWD = 1000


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

    figure, (spread, scoring, curve) = panels(1, 1, 1, height=3.4)
    line = draw_scores(spread, y_true, scores, cutoffs)
    scoring.set(xlabel="cutoff", ylabel="F-beta", xlim=spread.get_xlim(), ylim=(0, 1.04))
    (f_curve,) = scoring.plot([], [], color=INK)
    (peak,) = scoring.plot([], [], "*", color=plots.COLORS[4], markersize=16, label="best")
    scoring.legend(loc="lower left")
    curve.plot([0, 1], [0, 1], "--", color="grey", linewidth=1, label="guessing")
    curve.plot(across, up, color=INK, label=f"ROC, area {auc:.3f}")
    curve.set(xlabel="1 − specificity", ylabel="sensitivity")
    curve.legend(loc="lower right")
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
        return (
            f"{literal(classes[position])} if score ≥ {cutoffs[at]:g}: sensitivity "
            f"{now['sensitivity']:.2f}, specificity {now['specificity']:.2f}, "
            f"F-beta {f_beta[at]:.3f} (best at {cutoffs[best]:g})"
        ), now | {"f_beta": f_beta[at], "best_cutoff": cutoffs[best], "auc": auc}

    return Explorer(
        figure,
        {"cutoff": control, "beta": steps("β", BETAS, 1)},
        update,
        [line, f_curve, peak, *dots],
        alt="Histograms of the score in each class with a line at the cutoff, the F-beta score "
        "against the cutoff with a star at its peak, and the ROC curve with a dot at the cutoff.",
    )


@styled
def prevalence(y_true: ArrayLike, y_pred: ArrayLike, positive: Any = None) -> Explorer:
    """Keep a rule's sensitivity and specificity, and change how common the positive class is.

    Parameters
    ----------
    y_true, y_pred : array-like
        Actual and predicted labels, of two classes.
    positive : label
        The class to be detected. Not needed if the labels are 0 and 1.

    Returns
    -------
    Explorer
        With the control ``prevalence``, which starts at that of `y_true`.
    """
    _, classes = inputs.two_classes(y_true, "y_true")
    position = inputs.positive_class(classes, positive)
    report = confusion_report(y_true, y_pred, classes[position], labels=classes)
    sensitivity, specificity = report.sensitivity, report.specificity
    if report.detection_prevalence == 0:
        raise ValueError(f"y_pred never says {classes[position]!r}, so it has no precision.")

    def expected(share: Any) -> dict[str, Any]:
        tp, tn = sensitivity * share, specificity * (1 - share)
        return rates(tp, 1 - share - tn, share - tp, tn) | {"accuracy": tp + tn}

    figure, (crowd, curves) = panels(6, 5, height=3.8)
    crowd.set(xlim=(-1, 40), ylim=(25, -1), title=f"{CROWD:,} cases; solid if called positive")
    crowd.set_axis_off()
    seats = np.array(np.divmod(np.arange(CROWD), 25))
    groups = [
        crowd.plot(
            [], [], plots.MARKERS[of], color=plots.COLORS[of], label=name, alpha=alpha, mew=0, ms=6
        )[0]
        for name, of, alpha in [
            ("FN", position, 0.25),
            ("TP", position, 1),
            ("FP", 1 - position, 1),
            ("TN", 1 - position, 0.25),
        ]
    ]
    crowd.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=4, frameon=False)
    shares = np.linspace(0.001, 0.999, 300)
    for name, style, color in [
        ("precision", "-", INK),
        ("sensitivity", "--", plots.COLORS[3]),
        ("specificity", ":", plots.COLORS[7]),
    ]:
        curves.plot(shares, expected(shares)[name], style, color=color, label=name)
    curves.set(xlabel=f"prevalence of {literal(classes[position])}", ylabel="rate")
    curves.set(xlim=(0, 1), ylim=(-0.02, 1.02))
    curves.legend(loc="lower right")
    (dot,) = curves.plot([], [], "o", color=plots.COLORS[2], markersize=9)

    def update(prevalence: float) -> View:
        now = expected(prevalence)
        positives = round(CROWD * prevalence)
        tp, tn = round(sensitivity * positives), round(specificity * (CROWD - positives))
        fn, fp = positives - tp, CROWD - positives - tn
        for group, part in zip(groups, np.hsplit(seats, np.cumsum([fn, tp, fp])), strict=True):
            group.set_data(*part)
        dot.set_data([prevalence], [now["precision"]])
        return (
            f"About {tp} true and {fp} false positives: precision {now['precision']:.2f}, "
            f"accuracy {now['accuracy']:.2f}"
        ), now | {"counts": (tp, fp, fn, tn)}

    start = float(np.clip(round(report.prevalence, 2), 0.01, 0.99))
    return Explorer(
        figure,
        {"prevalence": slider("prevalence", 0.01, 0.99, start, 0.01)},
        update,
        [*groups, dot],
        alt="A thousand cases marked as true or false positives or negatives, and a curve of "
        "precision against prevalence beside level lines for sensitivity and specificity.",
    )
