import numpy as np
import pytest
from sklearn import metrics

from mlcourse import datasets, explore
from mlcourse.explore.controls import positions
from tests.explore.examples import enlarged, sweep


def rows(split, times=1):
    return enlarged(datasets.load_heights().query(f"split == '{split}'"), times, ["height"])


def example_roc(times=1):
    train = rows("train", times)
    return explore.roc(train["sex"], -train["height"].rename("−height"), positive="Female")


def example_prevalence(times=1):
    test = rows("test", times)
    predicted = np.where(test["height"] > 65, "Male", "Female")
    return explore.prevalence(test["sex"], predicted, positive="Female")


@pytest.mark.parametrize(("positive", "sign"), [("Female", -1), ("Male", 1)])
def test_roc_matches_scikit_learn(positive, sign):
    train = rows("train")
    actual, scores = train["sex"] == positive, sign * train["height"]
    explorer = explore.roc(train["sex"], scores, positive)
    for values in sweep(explorer):
        called = scores >= values["cutoff"]
        expected = {
            "sensitivity": metrics.recall_score(actual, called),
            "specificity": metrics.recall_score(~actual, ~called),
            "f_beta": metrics.fbeta_score(actual, called, beta=values["beta"]),
            "auc": metrics.roc_auc_score(actual, scores),
        }
        assert {name: explorer.numbers[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("beta", [0.25, 1, 4])
def test_the_star_is_on_the_best_cutoff(beta):
    train, explorer = rows("train"), example_roc()
    explorer.controls["beta"].value = beta
    best = max(
        positions(explorer.controls["cutoff"]),
        key=lambda c: metrics.fbeta_score(
            train["sex"] == "Female", -train["height"] >= c, beta=beta
        ),
    )
    assert explorer.numbers["best_cutoff"] == best


@pytest.mark.parametrize("positive", ["Female", "Male"])
def test_prevalence_matches_scikit_learn_on_reweighted_rows(positive):
    test = rows("test")
    predicted = np.where(test["height"] > 65, "Male", "Female")
    actual, called = test["sex"] == positive, predicted == positive
    explorer = explore.prevalence(test["sex"], predicted, positive)
    assert explorer.controls["prevalence"].value == round(actual.mean(), 2)
    for values in sweep(explorer):
        share = values["prevalence"]
        weights = 1000 * np.where(actual, share / actual.sum(), (1 - share) / (~actual).sum())
        for name, score in [
            ("precision", metrics.precision_score),
            ("sensitivity", metrics.recall_score),
            ("accuracy", metrics.accuracy_score),
        ]:
            expected = score(actual, called, sample_weight=weights)
            assert explorer.numbers[name] == pytest.approx(expected)
        tn, fp, fn, tp = metrics.confusion_matrix(actual, called, sample_weight=weights).ravel()
        drawn = {line.get_label(): len(line.get_xdata()) for line in explorer.figure.axes[0].lines}
        assert drawn == pytest.approx({"TP": tp, "FP": fp, "FN": fn, "TN": tn}, abs=0.51)


@pytest.mark.filterwarnings("error")
def test_take_lists_with_any_labels():
    labels = ["$a^$", "_b"]
    assert explore.roc(labels, [2, 2], "$a^$").numbers["auc"] == 0.5
    assert explore.prevalence(labels, labels, "$a^$").numbers["precision"] == 1
    assert explore.prevalence([0, 0, 0, 1], [1, 1, 1, 1]).numbers["precision"] == 0.25


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("roc", ([0, 1], [1, 2, 3]), "y_true has 2 rows but scores has 3"),
        ("roc", ([0, 1], [1, np.nan]), "scores has missing values"),
        ("roc", (["a", "b"], [1, 2]), "Say which class is positive"),
        ("prevalence", ([0, 1], [0, 1, 1]), "y_true has 2 rows but y_pred has 3"),
        ("prevalence", ([0, 1], [0.2, 0.9]), "look like probabilities"),
        ("prevalence", ([1, 1], [0, 1]), "must have two classes"),
        ("prevalence", ([0, 1], [1, 2]), "y_pred holds 2"),
        ("prevalence", (["a", "b"], ["b", "b"], "a"), "y_pred never says 'a'"),
    ],
)
def test_bad_input_gets_a_plain_error(name, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(explore, name)(*arguments)
