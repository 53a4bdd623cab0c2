import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier

from mlcourse import datasets, explore
from mlcourse.explore.controls import positions
from tests.explore.examples import enlarged, sweep


def example_forest(times=1):
    train = datasets.load_spam().query("split == 'train'").drop(columns="split")
    few = train.sample(1000, random_state=0)
    few, rest = enlarged(few, times), enlarged(train.drop(few.index), times)
    X_few, X_rest = few.drop(columns="spam"), rest.drop(columns="spam")
    names = {0: "good", 1: "spam"}
    return explore.forest(X_few, few["spam"].map(names), X_rest, rest["spam"].map(names))


def test_agrees_with_a_forest_of_just_that_many_trees():
    X, y = make_classification(200, 20, random_state=0)
    y = np.array(["no", "yes"])[y]
    explorer = explore.forest(X[:120].tolist(), list(y[:120]), X[120:], y[120:])
    assert positions(explorer.controls["m"]) == [1, 4, 6, 20]
    for values in sweep(explorer):
        model = RandomForestClassifier(values["trees"], max_features=values["m"], random_state=0)
        model.fit(X[:120], y[:120])
        numbers = explorer.numbers
        assert numbers["probabilities"] == pytest.approx(model.predict_proba(X[120:])[:, 1])
        assert numbers["test_error"] == pytest.approx(1 - model.score(X[120:], y[120:]))


@pytest.mark.parametrize(
    ("rows", "draws", "note"),
    [(1000, None, ""), (1500, 1000, "each tree draws 1,000 of the 1,500 rows")],
)
def test_a_tree_draws_at_most_a_thousand_rows_and_the_picture_says_so(rows, draws, note):
    X, y = make_classification(rows + 100, 4, flip_y=0.1, random_state=0)
    explorer = explore.forest(X[:rows], y[:rows], X[rows:], y[rows:])
    model = RandomForestClassifier(25, max_features=2, max_samples=draws, random_state=0)
    expected = model.fit(X[:rows], y[:rows]).predict_proba(X[rows:])[:, 1]
    assert explorer.numbers["probabilities"] == pytest.approx(expected)
    assert explorer.figure.axes[1].get_title() == note


def test_bagging_has_the_best_tree_and_the_worst_crowd_on_the_lessons_emails():
    explorer = example_forest()
    errors = {(at["trees"], at["m"]): explorer.numbers["test_error"] for at in sweep(explorer)}
    assert errors[1, 57] < min(errors[1, 1], errors[1, 19])
    assert errors[100, 57] > max(errors[100, 1], errors[100, 19]) + 0.01


def test_the_bars_on_the_wrong_side_are_the_mistakes_even_when_votes_tie():
    X, y = make_classification(200, 4, flip_y=0.3, random_state=0)
    explorer = explore.forest(X[:100], y[:100], X[100:], y[100:])
    explorer.controls["trees"].value = 2
    assert 0.5 in explorer.numbers["probabilities"]
    zeros, ones = (bar.get_data().values for bar in explorer.figure.axes[0].patches)
    assert (zeros[10:].sum() + ones[:10].sum()) / 100 == explorer.numbers["test_error"]


def test_takes_one_feature_and_a_test_set_of_one_class():
    explorer = explore.forest([[0]] * 5 + [[1]] * 5, [False] * 5 + [True] * 5, [[1]], [True])
    assert positions(explorer.controls["m"]) == [1]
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
