"""The confusion report: a confusion matrix and the statistics that follow from it."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from mlcourse import inputs
from mlcourse.inputs import InputError


def _ratio(top: Any, bottom: Any) -> Any:
    with np.errstate(invalid="ignore"):
        return np.true_divide(top, bottom)


def rates(tp: Any, fp: Any, fn: Any, tn: Any) -> dict[str, Any]:
    """Return every per-class rate from the four counts, which may be arrays. Only 0/0 is NaN."""
    total = tp + fp + fn + tn
    sensitivity, specificity = _ratio(tp, tp + fn), _ratio(tn, tn + fp)
    return {
        "sensitivity": sensitivity,
        "specificity": specificity,
        "precision": _ratio(tp, tp + fp),
        "negative_predictive_value": _ratio(tn, tn + fn),
        "f1": _ratio(2 * tp, 2 * tp + fp + fn),
        "balanced_accuracy": (sensitivity + specificity) / 2,
        "prevalence": _ratio(tp + fn, total),
        "detection_rate": _ratio(tp, total),
        "detection_prevalence": _ratio(tp + fp, total),
    }


def counts_at(is_positive: np.ndarray, scores: np.ndarray, cutoffs: Any) -> tuple[Any, ...]:
    """Return TP, FP, FN and TN of the rule ``score >= cutoff``, for every cutoff at once."""
    fn = np.searchsorted(np.sort(scores[is_positive]), cutoffs)
    tn = np.searchsorted(np.sort(scores[~is_positive]), cutoffs)
    return is_positive.sum() - fn, (~is_positive).sum() - tn, fn, tn


def _rate(name: str, meaning: str) -> Any:
    def of_positive_class(report: ConfusionReport) -> float:
        if report.positive is None:
            raise InputError(f"{name} belongs to one class: pass positive=, or read .by_class.")
        return float(report.by_class[name].iloc[list(report.table).index(report.positive)])

    return property(of_positive_class, doc=meaning)


def _shown(value: float) -> str:
    if np.isnan(value):
        return "undefined"
    return f"{value:.1e}" if 0 < abs(value) < 0.001 else f"{value:.3f}"


@dataclass(frozen=True, repr=False, eq=False)
class ConfusionReport:
    """What `confusion_report` returns.

    Attributes
    ----------
    table : DataFrame
        Counts: a row for each predicted class, a column for each actual class.
    by_class : DataFrame
        A row for each class, with the rates that it has when taken as the positive one.
    positive : label or None
        The class that ``sensitivity``, ``precision`` and the other single rates describe.
    accuracy : float
        The share of predictions that are right.
    accuracy_interval : (float, float)
        Its exact (Clopper-Pearson) 95% confidence interval.
    no_information_rate : float
        The accuracy of always answering the commonest actual class.
    accuracy_p_value : float
        One-sided binomial test of the accuracy against the no-information rate.
    kappa : float
        Cohen's kappa: agreement beyond chance, as a share of the most possible.
    mcnemar_p_value : float
        McNemar's test that errors are as common in one direction as in the other.
    """

    table: pd.DataFrame
    by_class: pd.DataFrame
    positive: Any
    accuracy: float
    accuracy_interval: tuple[float, float]
    no_information_rate: float
    accuracy_p_value: float
    kappa: float
    mcnemar_p_value: float

    sensitivity = _rate("sensitivity", "TP / (TP + FN), also called recall.")
    specificity = _rate("specificity", "TN / (TN + FP).")
    precision = _rate("precision", "TP / (TP + FP), the positive predictive value.")
    negative_predictive_value = _rate("negative_predictive_value", "TN / (TN + FN).")
    f1 = _rate("f1", "2 TP / (2 TP + FP + FN).")
    balanced_accuracy = _rate("balanced_accuracy", "The mean of sensitivity and specificity.")
    prevalence = _rate("prevalence", "(TP + FN) / n.")
    detection_rate = _rate("detection_rate", "TP / n.")
    detection_prevalence = _rate("detection_prevalence", "(TP + FP) / n.")

    def _sections(self) -> dict[str, pd.DataFrame]:
        overall = {
            "accuracy": _shown(self.accuracy),
            "95% interval": " to ".join(map(_shown, self.accuracy_interval)),
            "no-information rate": _shown(self.no_information_rate),
            "p-value (accuracy > that rate)": _shown(self.accuracy_p_value),
            "kappa": _shown(self.kappa),
            "McNemar p-value": _shown(self.mcnemar_p_value),
        }
        shown = self.by_class.map(_shown).rename(columns=lambda name: name.replace("_", " "))
        sections = {"Counts": self.table, "Overall": pd.Series(overall).to_frame("")}
        if self.positive is None:
            return sections | {"Each class against the rest": shown}
        row = shown.iloc[list(self.table).index(self.positive)]
        return sections | {f"Positive class: {self.positive}": row.to_frame("")}

    def __repr__(self) -> str:
        return "\n\n".join(
            f"{title}\n{part.to_string(header=list(part) != [''])}"
            for title, part in self._sections().items()
        )

    def _repr_html_(self) -> str:
        parts = "".join(
            f'<div style="max-width:100%;overflow-x:auto"><b>{escape(title)}</b>'
            f"{part.to_html(header=list(part) != [''], border=0, bold_rows=part is self.table)}"
            "</div>"
            for title, part in self._sections().items()
        )
        return f'<div style="display:flex;flex-wrap:wrap;gap:0.5em 2.5em">{parts}</div>'


def _mcnemar(counts: np.ndarray) -> float:
    """R's version: the continuity correction applies to two classes, and only if FP != FN."""
    upper = np.triu_indices(len(counts), 1)
    gaps = np.abs(counts - counts.T)[upper].astype(float)
    if len(counts) == 2:
        gaps = np.maximum(gaps - 1, 0)
    statistic = _ratio(gaps**2, (counts + counts.T)[upper]).sum()
    return float(special.chdtrc(len(gaps), statistic)) if len(gaps) else np.nan


def _classes(actual: list[Any], predicted: list[Any], labels: ArrayLike | None) -> list[Any]:
    if labels is not None:
        codes, classes = inputs.labels(labels, "labels")
        if len(codes) != len(classes):
            raise InputError("labels names a class twice: list each once.")
        return [classes[code] for code in codes]
    both = set(actual + predicted)
    mixed = isinstance(actual[0], str) != isinstance(predicted[0], str)
    if mixed or 2 < len(both) == len(actual) + len(predicted):
        raise InputError(
            f"y_true holds {inputs.listing(actual)} but y_pred holds {inputs.listing(predicted)}: "
            "use the same labels in both."
        )
    return sorted(both)


def confusion_report(
    y_true: ArrayLike, y_pred: ArrayLike, positive: Any = None, labels: ArrayLike | None = None
) -> ConfusionReport:
    """Count right and wrong predictions, and report the statistics that follow.

    Parameters
    ----------
    y_true, y_pred : array-like
        Actual and predicted labels, matched by position.
    positive : label, optional
        The class to be detected. Two classes need it, unless they are 0 and 1 or False and True.
    labels : array-like, optional
        Every class, in the order to show them. By default, those in the data, sorted.

    Returns
    -------
    ConfusionReport
        Shows as tables. Each statistic is also an attribute, such as ``.sensitivity``.

    Examples
    --------
    >>> confusion_report(["a", "a", "b"], ["a", "b", "b"], positive="a").sensitivity
    0.5
    """
    actual, actual_classes = inputs.labels(y_true, "y_true")
    predicted, predicted_classes = inputs.labels(y_pred, "y_pred")
    inputs.same_length(y_true=actual, y_pred=predicted)
    classes = _classes(actual_classes, predicted_classes, labels)
    actual = inputs.recode(actual, actual_classes, classes, "y_true")
    predicted = inputs.recode(predicted, predicted_classes, classes, "y_pred")
    size, total = len(classes), len(actual)
    if positive is not None or size == 2 or classes == [1]:
        positive = sorted(classes)[inputs.positive_class(sorted(classes), positive)]

    counts = np.bincount(predicted * size + actual, minlength=size**2).reshape(size, size)
    tp, called, present = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    right = int(tp.sum())
    majority = float(present.max() / total)
    chance = (called / total) @ (present / total)
    return ConfusionReport(
        table=pd.DataFrame(
            counts, pd.Index(classes, name="predicted"), pd.Index(classes, name="actual")
        ),
        by_class=pd.DataFrame(
            rates(tp, called - tp, present - tp, total - called - present + tp),
            pd.Index(classes, name="class"),
        ),
        positive=positive,
        accuracy=right / total,
        accuracy_interval=(
            float(special.betaincinv(right, total - right + 1, 0.025)) if right else 0.0,
            float(special.betaincinv(right + 1, total - right, 0.975)) if right < total else 1.0,
        ),
        no_information_rate=majority,
        accuracy_p_value=float(special.betainc(right, total - right + 1, majority)) if right else 1,
        kappa=float(_ratio(right / total - chance, 1 - chance)),
        mcnemar_p_value=_mcnemar(counts),
    )
