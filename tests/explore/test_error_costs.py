import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix

from mlcourse import datasets, explore
from tests.explore.examples import enlarged, sweep


def spam_probabilities(times=1):
    train = datasets.load_spam().query("split == 'train'")
    X = train.drop(columns=["spam", "split"])
    model = LogisticRegression(C=np.inf, solver="newton-cholesky").fit(X, train["spam"])
    rows = enlarged(train.assign(p=model.predict_proba(X)[:, 1]), times)
    return rows["spam"].map({0: "good", 1: "spam"}), rows["p"]


def example_costs(times=1):
    return explore.costs(*spam_probabilities(times), positive="spam", cost=9)


@pytest.mark.parametrize("positive", ["good", "spam"])
def test_costs_match_scikit_learn(positive):
    labels, p = spam_probabilities()
    p, actual = p if positive == "spam" else 1 - p, labels == positive
    explorer = explore.costs(labels, p, positive=positive)
    for values in sweep(explorer):
        prices = np.array([[0, values["cost"]], [1, 0]])
        table = confusion_matrix(actual, p >= values["cutoff"])
        lazy = [confusion_matrix(actual, np.full(len(p), answer)) for answer in (False, True)]
        tn, fp, fn, tp = table.ravel()
        assert explorer.numbers["counts"] == (tp, fp, fn, tn)
        assert explorer.numbers["total"] == pytest.approx((table * prices).sum())
        assert explorer.numbers["baseline"] == pytest.approx(min((t * prices).sum() for t in lazy))
        drawn = [int(text.get_text()) for text in explorer.figure.axes[0].texts]
        assert drawn == ([tp, fp, fn, tn] if positive == "good" else [tn, fn, fp, tp])


@pytest.mark.parametrize("cost", [0.25, 3])
def test_the_dashed_line_marks_the_cheapest_cutoff_when_probabilities_are_true(cost):
    rng = np.random.default_rng(0)
    p = rng.random(200_000)
    explorer = explore.costs(rng.random(len(p)) < p, p, cost=cost)
    _, curve, dashed, _ = explorer.figure.axes[1].lines
    cheapest = curve.get_xdata()[curve.get_ydata().argmin()]
    assert dashed.get_xdata()[0] == pytest.approx(cheapest, abs=0.03)


def test_a_probability_on_the_cutoff_is_positive_and_labels_may_look_like_maths():
    explorer = explore.costs(["$a^$", "_b"], [0.3, 0.29], positive="$a^$")
    explorer.controls["cutoff"].value = 0.1 * 3
    assert explorer.numbers["counts"] == (1, 0, 0, 1)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"probabilities": [-2, 3]}, "must lie between 0 and 1, but run from -2 to 3"),
        ({"probabilities": [0.1]}, "y_true has 2 rows but probabilities has 1"),
        ({"probabilities": [0.1, np.nan]}, "probabilities has missing values"),
        ({"probabilities": np.eye(2)}, "must be a single column"),
        ({"y_true": ["a", "b"]}, "Say which class is positive"),
        ({"cost": 0}, "cost must be a number from 0.001 to 1000"),
    ],
)
def test_bad_input_gets_a_plain_error(changes, message):
    with pytest.raises(ValueError, match=message):
        explore.costs(**{"y_true": [0, 1], "probabilities": [0.2, 0.8]} | changes)
