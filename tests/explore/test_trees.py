import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy
from sklearn.datasets import make_moons
from sklearn.tree import DecisionTreeClassifier

from mlcourse import explore
from tests.explore.examples import sweep
from tests.explore.test_neighbors import digits_split


def example_split(times=1):
    return explore.split(*digits_split(times)[:2])


def example_tree_depth(times=1):
    return explore.tree_depth(*digits_split(times))


def impurity_by_library(side, y, name):
    """The impurity before and after scikit-learn splits on the yes-or-no feature `side`."""
    side = side.to_numpy()[:, None]
    stump = DecisionTreeClassifier(criterion="entropy" if name == "entropy" else "gini")
    tree = stump.fit(side, y).tree_
    if name == "misclassification":
        return 1 - tree.value[0].max(), 1 - stump.score(side, y)
    unit = entropy([0.5, 0.5]) if name == "entropy" else 1  # from bits
    after = np.average(tree.impurity[1:], weights=tree.n_node_samples[1:])
    return tree.impurity[0] * unit, after * unit


def test_a_split_has_the_impurity_that_scikit_learn_gives_it():
    X, y, *_ = digits_split()
    explorer = explore.split(X, y)
    for values in sweep(explorer):
        numbers, column = explorer.numbers, X[values["feature"]]
        assert numbers["cutoff"] == pytest.approx(
            np.interp(values["position"], [0, 100], [column.min(), column.max()])
        )
        left = column <= numbers["cutoff"]
        assert numbers["sizes"] == (left.sum(), (~left).sum())
        expected = impurity_by_library(left, y, values["impurity"])
        assert (numbers["before"], numbers["after"]) == pytest.approx(expected)


def test_a_split_between_the_classes_leaves_no_impurity():
    explorer = explore.split([[0, 0], [1, 9], [9, 0], [10, 9]], ["$a$", "$a$", "b", "b"])
    assert (explorer.numbers["before"], explorer.numbers["after"]) == (0.5, 0)


def test_each_depth_agrees_with_scikit_learn():
    X, y = make_moons(300, noise=0.3, random_state=0)
    y = np.array(["no", "yes"])[y]
    explorer = explore.tree_depth(X[:200].tolist(), list(y[:200]), X[200:], y[200:])
    for values in sweep(explorer):
        model = DecisionTreeClassifier(max_depth=values["depth"], random_state=0)
        model.fit(X[:200], y[:200])
        numbers = explorer.numbers
        assert numbers["probabilities"] == pytest.approx(model.predict_proba(numbers["grid"])[:, 1])
        assert numbers["leaves"] == model.get_n_leaves()
        assert numbers["train_accuracy"] == model.score(X[:200], y[:200])
        assert numbers["test_accuracy"] == model.score(X[200:], y[200:])
    assert explorer.numbers["train_accuracy"] == 1


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (np.eye(3), [0, 1, 1], "X must have 2 features, but has 3"),
        (np.eye(3)[:, :2], [0, 1, 2], "y must have two classes"),
        ([[0, 5], [1, 5]], [0, 1], "'x2' is the same in every row"),
        (pd.DataFrame(np.eye(2), columns=["a", "a"]), [0, 1], "two columns named 'a'"),
        (np.zeros((20_002, 2)), [0, 1] * 10_001, "X has 20,002 rows; the limit is 20,000"),
    ],
)
def test_split_refuses_bad_input(X, y, message):
    with pytest.raises(ValueError, match=message):
        explore.split(X, y)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({0: np.eye(3)}, "X_train must have 2 features, but has 3"),
        ({2: [[np.nan, 1]]}, "X_test has missing values"),
        ({0: np.zeros((20_002, 2)), 1: [0, 1] * 10_001}, "X_train has 20,002 rows; the limit"),
    ],
)
def test_tree_depth_refuses_bad_input(changes, message):
    arguments = dict(enumerate([np.eye(3)[:, :2], [0, 1, 1], [[0, 0]], [1]])) | changes
    with pytest.raises(ValueError, match=message):
        explore.tree_depth(*arguments.values())
