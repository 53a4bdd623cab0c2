import numpy as np
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from mlcourse import explore
from tests.explore.examples import sweep
from tests.explore.test_neighbors import digits_split


def example_svm(times=1):
    return explore.svm(*digits_split(times))


def test_agrees_with_scikit_learn():
    X_train, y_train, X_test, y_test = (part.to_numpy() for part in digits_split())
    explorer = explore.svm(X_train, y_train, X_test, y_test)
    for values in sweep(explorer):
        settings = {
            "RBF": {"gamma": values["gamma"]},
            "linear": {"kernel": "linear"},
            "quadratic": {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1},
        }[values["kernel"]]
        model = make_pipeline(StandardScaler(), SVC(C=values["C"], **settings))
        model.fit(X_train, y_train)
        numbers = explorer.numbers
        expected = model.decision_function(numbers["grid"][::37])
        assert numbers["scores"][::37] == pytest.approx(expected, abs=1e-6)
        assert list(numbers["support"]) == list(model[-1].support_)
        assert numbers["train_accuracy"] == model.score(X_train, y_train)
        assert numbers["test_accuracy"] == model.score(X_test, y_test)
        assert explorer.controls["gamma"].disabled == (values["kernel"] != "RBF")


@pytest.mark.parametrize(("kernel", "solved"), [("RBF", 1), ("quadratic", 1), ("linear", 0)])
def test_only_a_curved_kernel_solves_xor(kernel, solved):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["$no$", "yes", "yes", "$no$"]
    explorer = explore.svm(X, y, X, y)
    explorer.controls["kernel"].value = kernel
    assert (explorer.numbers["train_accuracy"] == 1) == solved


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({0: np.eye(3)}, "X_train must have 2 features, but has 3"),
        ({3: [7]}, "y_test holds 7, but the labels are 0, 1"),
        ({0: np.zeros((6002, 2)), 1: [0, 1] * 3001}, "X_train has 6,002 rows; the limit is 6,000"),
        ({2: np.zeros((6002, 2)), 3: [0, 1] * 3001}, "X_test has 6,002 rows; the limit is 6,000"),
    ],
)
def test_bad_input_gets_a_plain_error(changes, message):
    arguments = dict(enumerate([np.eye(3)[:, :2], [0, 1, 1], [[0, 0]], [1]])) | changes
    with pytest.raises(ValueError, match=message):
        explore.svm(*arguments.values())


def test_a_large_training_set_is_sampled_and_the_picture_says_so():
    X_train, y_train, X_test, y_test = digits_split(4)
    explorer = explore.svm(X_train, y_train, X_test, y_test)
    rows = explorer.numbers["rows"]
    assert len(set(rows)) == 1000
    assert "sample of 1,000" in explorer.figure.axes[0].get_title()
    assert y_train.iloc[rows].mean() == pytest.approx(y_train.mean(), abs=0.01)
    model = make_pipeline(StandardScaler(), SVC(gamma=0.3)).fit(
        X_train.iloc[rows], y_train.iloc[rows]
    )
    assert explorer.numbers["test_accuracy"] == model.score(X_test, y_test)
