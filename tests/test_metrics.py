import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from mlcourse import confusion_report
from tests.course import ROOT, R

CARET = {
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "precision": "Precision",
    "negative_predictive_value": "Neg Pred Value",
    "f1": "F1",
    "balanced_accuracy": "Balanced Accuracy",
    "prevalence": "Prevalence",
    "detection_rate": "Detection Rate",
    "detection_prevalence": "Detection Prevalence",
}


def tables_in(results):
    if "counts" in results:
        return [results]
    return [t for part in results.values() if isinstance(part, dict) for t in tables_in(part)]


CASES = json.loads((ROOT / "tests/reference/confusion_cases.json").read_text()) + tables_in(R)


def near(value):
    return pytest.approx(np.nan if value is None else value, rel=1e-9, abs=0, nan_ok=True)


@pytest.mark.parametrize("case", CASES)
def test_equals_caret(case):
    labels, counts = case["labels"], np.array(case["counts"])
    predicted, actual = (
        np.repeat(np.array(labels)[i.ravel()], counts.ravel()) for i in np.indices(counts.shape)
    )
    positive = case.get("positive", labels[0])
    report = confusion_report(actual, predicted, positive, labels)
    assert report.table.to_numpy().tolist() == case["counts"]
    assert (report.table.index.name, report.table.columns.name) == ("predicted", "actual")
    overall = {
        "Accuracy": report.accuracy,
        "AccuracyLower": report.accuracy_interval[0],
        "AccuracyUpper": report.accuracy_interval[1],
        "AccuracyNull": report.no_information_rate,
        "AccuracyPValue": report.accuracy_p_value,
        "McnemarPValue": report.mcnemar_p_value,
        "Kappa": round(report.kappa, 15),
    }
    assert overall == {name: near(value) for name, value in case["overall"].items()}

    for label, caret in (
        {positive: case["by_class"]} if len(labels) == 2 else case["by_class"]
    ).items():
        # Where caret gives up, a rate is still its ratio of counts, and only 0/0 is undefined.
        is_it, called = actual == label, predicted == label
        defined = {
            "F1": metrics.f1_score(is_it, called, zero_division=np.nan),
            "Neg Pred Value": metrics.precision_score(~is_it, ~called, zero_division=np.nan),
        }
        for ours, theirs in CARET.items():
            expected = defined.get(theirs) if caret[theirs] is None else caret[theirs]
            assert report.by_class.loc[label, ours] == near(expected), ours
            assert label != positive or getattr(report, ours) == near(expected)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc")), min_size=1))
def test_counts_equal_scikit_learns_transposed(pairs):
    actual, predicted = zip(*pairs, strict=True)
    table = confusion_report(actual, predicted, labels=list("cab")).table
    assert (metrics.confusion_matrix(actual, predicted, labels=list("cab")) == table.T).all(
        axis=None
    )


@pytest.mark.parametrize(
    "kind",
    [list, np.array, pd.Categorical, pd.DataFrame, lambda v: pd.Series(v, [5, 3, 5], dtype=object)],
)
@pytest.mark.parametrize(("yes", "no"), [("b", "a"), (2, 7), (True, False), (1.0, 0.0)])
def test_takes_any_container_and_labels(kind, yes, no):
    report = confusion_report(kind([yes, yes, no]), [yes, no, no], positive=yes)
    assert (report.sensitivity, report.precision) == (0.5, 1)


def test_only_one_goes_without_saying():
    assert confusion_report([1, 1, 0], [True, False, False]).sensitivity == 0.5
    assert confusion_report([1, 1], [1, 1]).sensitivity == 1
    with pytest.raises(ValueError, match="pass positive="):
        _ = confusion_report([1, 2, 3], [1, 2, 2]).sensitivity


def test_shows_labels_as_text():
    report = confusion_report(["<b>", "x"], ["<b>", "<b>"], positive="<b>")
    assert "Positive class: &lt;b&gt;" in report._repr_html_()
    assert "negative predictive value undefined" in " ".join(repr(report).split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["a", "b"], ["a"], "a"), "y_true has 2 rows but y_pred has 1"),
        ((["a", None], ["a", "b"], "a"), "y_true has missing values"),
        (([0, 1], [0, np.nan]), "y_pred has missing values"),
        (([0, 1], [0.2, 0.9]), "look like probabilities"),
        (([0, 1], [[0.8, 0.2], [0.1, 0.9]]), "single column"),
        ((["Female", "Male"], ["Male", "Male"]), "Say which class is positive"),
        (([2, 7], [2, 7]), "Say which class is positive"),
        (
            (["Female", "Male"], ["Male", "Male"], "female"),
            "positive=\"female\" is not one of the labels: 'Female', 'Male'.",
        ),
        ((["a", "b"], [0, 1], "a"), "use the same labels"),
        ((["a", "b"], ["A", "B"], "a"), "use the same labels"),
        ((["1", 1], [1, 1]), "mixes text and numbers"),
        ((["a", "c"], ["a", "a"], "a", ["a", "b"]), "y_true holds 'c'"),
        (([], []), "is empty"),
        (("ab", "ab"), "must be a list"),
        ((range(2000), range(2000)), "the limit is 1000"),
    ],
)
def test_bad_input_gets_a_plain_error(arguments, message):
    with pytest.raises(ValueError, match=message):
        confusion_report(*arguments)
