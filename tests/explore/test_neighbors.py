import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from mlcourse import datasets, explore
from tests.explore.examples import enlarged, sweep


def digits_split(times=1):
    sample = enlarged(datasets.load_twos_and_sevens(), times, ["x1", "x2"])
    train, test = (sample[sample["split"] == split] for split in ("train", "test"))
    return train[["x1", "x2"]], train["label"], test[["x1", "x2"]], test["label"]


def example_knn(times=1):
    split = digits_split(times)
    return explore.knn(*split, truth=LogisticRegression().fit(*split[:2]))


def test_agrees_exactly_with_scikit_learn_when_no_distances_tie():
    X, y = make_moons(200, noise=0.3, random_state=0)
    y = np.array(["no", "yes"])[y]
    explorer = explore.knn(X[:120].tolist(), list(y[:120]), X[120:], y[120:])
    for values in sweep(explorer):
        model = KNeighborsClassifier(values["k"]).fit(X[:120], y[:120])
        numbers = explorer.numbers
        assert numbers["probabilities"] == pytest.approx(model.predict_proba(numbers["grid"])[:, 1])
        assert numbers["train_accuracy"] == model.score(X[:120], y[:120])
        assert numbers["test_accuracy"] == model.score(X[120:], y[120:])


def test_agrees_with_scikit_learn_on_the_digits_but_for_ties():
    split = digits_split()
    explorer = explore.knn(*split)
    for values in sweep(explorer):
        model = KNeighborsClassifier(values["k"], algorithm="kd_tree").fit(*split[:2])
        assert explorer.numbers["test_accuracy"] == pytest.approx(model.score(*split[2:]), abs=0.01)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({0: np.eye(3)}, "X_train must have 2 features, but has 3"),
        ({1: [0, 1]}, "X_train has 3 rows but y_train has 2"),
        ({2: [[np.nan, 1]]}, "X_test has missing values"),
        ({3: [7]}, "y_test holds 7, but the labels are 0, 1"),
        ({2: np.zeros((20_001, 2)), 3: [1] * 20_001}, "X_test has 20,001 rows; the limit is"),
    ],
)
def test_bad_input_gets_a_plain_error(changes, message):
    arguments = dict(enumerate([np.eye(3)[:, :2], [0, 1, 1], [[0, 0]], [1]])) | changes
    with pytest.raises(ValueError, match=message):
        explore.knn(*arguments.values())
