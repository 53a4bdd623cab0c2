import numpy as np
import pytest
from sklearn.linear_model import Perceptron
from sklearn.preprocessing import scale

from mlcourse import explore
from tests.explore.examples import sweep
from tests.explore.test_neighbors import digits_split

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], ["no", "yes", "yes", "no"]


def separable(times=1):
    points = np.random.default_rng(13).integers(-5, 6, size=(30 * times, 2))
    side = points @ [1, 2] - 3
    return points[abs(side) > 1], np.sign(side[abs(side) > 1])


def inseparable():
    X, y, _, _ = digits_split()
    return scale(X), y.to_numpy()


def example_perceptron(times=1):
    return explore.perceptron(*separable(times))


def weights_of(model):
    return np.append(model.intercept_, model.coef_)


def one_row_at_a_time(X, y, updates):
    """scikit-learn's weights after each update, and the rows that caused them."""
    model, weights, rows, row = Perceptron(), [np.zeros(3)], [], 0
    while len(rows) < updates:
        model.partial_fit(X[[row]], y[[row]], classes=np.unique(y))
        if (weights_of(model) != weights[-1]).any():
            weights.append(weights_of(model))
            rows.append(row)
        row = (row + 1) % len(X)
    return weights, rows


@pytest.mark.parametrize("data", [separable(), inseparable(), XOR], ids=["line", "digits", "xor"])
def test_makes_the_updates_that_scikit_learn_makes(data):
    explorer = explore.perceptron(*data)
    X, y = map(np.array, data)
    weights, rows = one_row_at_a_time(X, y, explorer.controls["update"].max)
    for values in sweep(explorer):
        expected = weights[values["update"]]
        scores = expected[0] + X @ expected[1:]
        right = np.where(y == np.unique(y)[1], scores > 0, scores < 0)
        assert explorer.numbers["weights"] == pytest.approx(expected)
        assert explorer.numbers["rows"] == rows[: values["update"]]
        assert explorer.numbers["mistakes"] == (~right).sum()


@pytest.mark.parametrize(("data", "ending"), [(separable(), "so it stops"), (XOR, "not settled")])
def test_the_last_update_says_whether_it_converged(data, ending):
    explorer = explore.perceptron(*data)
    explorer.controls["update"].value = explorer.controls["update"].max
    assert explorer.headline.endswith(ending)


def test_the_play_button_covers_the_slider():
    explorer = example_perceptron()
    slider, (play,) = explorer.controls["update"], explorer.extras
    assert (play.min, play.value, play.max) == (slider.min, slider.value, slider.max)


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (np.eye(3), [0, 1, 1], "X must have 2 features, but has 3"),
        (XOR[0], [0, 1, 2, 2], "y must have two classes"),
        (XOR[0], [0, 1], "X has 4 rows but y has 2"),
        (np.zeros((20_002, 2)), [0, 1] * 10_001, "the limit is 20,000"),
    ],
)
def test_bad_input_gets_a_plain_error(X, y, message):
    with pytest.raises(ValueError, match=message):
        explore.perceptron(X, y)
