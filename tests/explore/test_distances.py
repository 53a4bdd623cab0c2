import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import make_moons
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from mlcourse import explore
from tests.explore.examples import sweep
from tests.explore.test_neighbors import digits_split

METRICS = {"Euclidean": "euclidean", "Manhattan": "cityblock", "Chebyshev": "chebyshev"}


def example_metric(times=1):
    return explore.metric(*digits_split(times))


def example_irrelevant_features(times=1):
    return explore.irrelevant_features(*digits_split(times))


def moons():
    """A split in which no distances tie."""
    X, y = make_moons(200, noise=0.3, random_state=0)
    y = np.array(["no", "yes"])[y]
    return X[:120].tolist(), list(y[:120]), X[120:], y[120:]


def test_each_metric_agrees_with_scikit_learn():
    X_train, y_train, X_test, y_test = moons()
    explorer = explore.metric(X_train, y_train, X_test, y_test)
    for values in sweep(explorer):
        name, numbers = METRICS[values["metric"]], explorer.numbers
        model = KNeighborsClassifier(values["k"], metric=name).fit(X_train, y_train)
        assert numbers["probabilities"] == pytest.approx(model.predict_proba(numbers["grid"])[:, 1])
        assert numbers["test_accuracy"] == model.score(X_test, y_test)
        (distances,), (nearest,) = model.kneighbors([numbers["query"]])
        assert list(numbers["nearest"]) == list(nearest)
        assert cdist(numbers["outline"], [numbers["query"]], name) == pytest.approx(distances[-1])


def test_noisy_neighbours_agree_with_scikit_learn():
    X_train, y_train, X_test, y_test = moons()
    explorer = explore.irrelevant_features(X_train, y_train, X_test, y_test)
    standardised = StandardScaler().fit(X_train).transform(X_test)
    for values in sweep(explorer):
        numbers = explorer.numbers
        assert numbers["test"].shape == (80, 2 + values["noise"])
        assert numbers["test"][:, :2] == pytest.approx(standardised)
        model = KNeighborsClassifier(values["k"]).fit(numbers["train"], y_train)
        assert numbers["test_accuracy"] == model.score(numbers["test"], y_test)
        nearest = model.kneighbors(numbers["test"], return_distance=False)[numbers["row"]]
        assert list(numbers["nearest"]) == list(nearest)


def test_noise_costs_accuracy_on_the_digits():
    explorer = example_irrelevant_features()
    clean = explorer.numbers["test_accuracy"]
    explorer.controls["noise"].value = 100
    assert explorer.numbers["test_accuracy"] < clean - 0.1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["metric", "irrelevant_features"])
def test_a_tiny_table_with_a_constant_feature(name):
    rows = [[0, 5], [1, 5], [8, 5], [9, 5]]
    explorer = getattr(explore, name)(rows, list("aabb"), [[2, 5], [7, 5]], list("ab"))
    assert explorer.controls["k"].max == 3
    assert explorer.numbers["test_accuracy"] == 1


@pytest.mark.parametrize("name", ["metric", "irrelevant_features"])
@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({0: np.eye(3)}, "X_train must have 2 features, but has 3"),
        ({1: [0, 1, 2]}, "y_train must have two classes"),
        ({2: [[np.nan, 1]]}, "X_test has missing values"),
        (
            {2: np.zeros((100_000, 2)), 3: np.zeros(100_000)},
            "X_test has 100,000 rows; the limit is",
        ),
    ],
)
def test_bad_input_gets_a_plain_error(name, changes, message):
    arguments = dict(enumerate([np.eye(3)[:, :2], [0, 1, 1], [[0, 0]], [1]])) | changes
    with pytest.raises(ValueError, match=message):
        getattr(explore, name)(*arguments.values())
