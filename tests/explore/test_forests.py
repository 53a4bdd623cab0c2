import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier

from mlcourse import datasets, explore
from tests.explore.examples import enlarged, sweep


def example_forest(times=1):
    train = datasets.load_spam().query("split == 'train'").drop(columns="split")
    few = train.sample(1000, random_state=0)
    few, rest = enlarged(few, times), enlarged(train.drop(few.index), times)
    return explore.forest(
        few.drop(columns="spam"), few["spam"], rest.drop(columns="spam"), rest["spam"]
    )


def test_agrees_with_a_forest_of_just_that_many_trees():
    X, y = make_classification(200, 20, random_state=0)
    y = np.array(["no", "yes"])[y]
    explorer = explore.forest(X[:120].tolist(), list(y[:120]), X[120:], y[120:])
    assert explorer.controls["m"].options == (1, 4, 6, 20)
    for values in sweep(explorer):
        model = RandomForestClassifier(values["trees"], max_features=values["m"], random_state=0)
        model.fit(X[:120], y[:120])
        numbers = explorer.numbers
        assert numbers["probabilities"] == pytest.approx(model.predict_proba(X[120:])[:, 1])
        assert numbers["test_error"] == pytest.approx(1 - model.score(X[120:], y[120:]))


def test_takes_one_feature_and_a_test_set_of_one_class():
    explorer = explore.forest([[0]] * 5 + [[1]] * 5, [False] * 5 + [True] * 5, [[1]], [True])
    assert explorer.controls["m"].options == (1,)
    assert explorer.numbers["test_error"] == 0


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({1: [0, 1]}, "X_train has 3 rows but y_train has 2"),
        ({2: [[0, 0]]}, "X_test must have 3 features, but has 2"),
        ({2: [["a", "b", "c"]]}, "X_test must hold only numbers"),
        ({2: np.zeros((30_001, 3)), 3: [1] * 30_001}, "30,001 rows; the limit is 30,000"),
        (
            {0: np.zeros((1000, 601)), 1: [0, 1] * 500, 2: np.zeros((1, 601))},
            "X_train has 601,000 values; the limit is 600,000",
        ),
    ],
)
def test_bad_input_gets_a_plain_error(changes, message):
    arguments = dict(enumerate([np.eye(3), [0, 1, 1], [[0, 0, 0]], [1]])) | changes
    with pytest.raises(ValueError, match=message):
        explore.forest(*arguments.values())
