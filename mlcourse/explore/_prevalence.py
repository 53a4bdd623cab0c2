"""The explorer of how precision depends on prevalence."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlcourse import inputs, plots
from mlcourse.explore.controls import slider
from mlcourse.explore.explorer import Explorer, View
from mlcourse.explore.rendering import panels, styled
from mlcourse.inputs import InputError
from mlcourse.metrics import confusion_report, rates
from mlcourse.plots.style import INK, legend, literal

CROWD = 1000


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
        raise InputError(f"y_pred never says {classes[position]!r}, so it has no precision.")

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
    legend(curves)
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
        details=lambda numbers: "TP {}, FP {}, FN {}, TN {}.".format(*numbers["counts"]),
        alt="A thousand cases marked as true or false positives or negatives, and a curve of "
        "precision against prevalence beside level lines for sensitivity and specificity.",
    )
