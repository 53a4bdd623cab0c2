import numpy as np
import pytest

from mlcourse import datasets, explore
from tests.explore.examples import enlarged, sweep


def training_digits(times=1):
    train = enlarged(datasets.load_twos_and_sevens().query("split == 'train'"), times)
    return datasets.load_mnist("train")[0][train["mnist_train_row"]], train


def example_quadrants(times=1):
    images, train = training_digits(times)
    return explore.quadrants(images, train["label"])


def test_shows_the_stored_features_in_rising_order():
    _, train = training_digits()
    explorer = example_quadrants()
    for values in sweep(explorer):
        expected = train.sort_values(values["feature"], kind="stable").iloc[values["rank"] - 1]
        assert explorer.numbers["point"] == pytest.approx((expected["x1"], expected["x2"]))
        assert train.index[explorer.numbers["row"]] == expected.name


def test_counts_only_pixels_above_200_in_a_learners_own_image():
    image = np.zeros((28, 28))
    image[13, 13] = image[14, 14] = image[27, 27] = image[0, 27] = 201
    image[0, 0] = 200
    explorer = explore.quadrants([image.ravel().tolist()], ["$a$"])
    assert explorer.numbers == {"row": 0, "point": (0.25, 0.5), "dark_pixels": 4}
    assert explorer.headline == "Label $a$:  x1 = 1/4 = 0.25,  x2 = 2/4 = 0.50"


@pytest.mark.parametrize(
    ("images", "labels", "message"),
    [
        (np.full((2, 8, 8), 255), [2, 7], "images must be 28×28 images"),
        (np.full((2, 784), 255), [2], "images has 2 rows but labels has 1"),
        ([[255] * 784, [200] * 784], [2, 7], "position 1 has no pixel above 200"),
        (np.zeros((20_001, 784), np.uint8), [2] * 20_001, "the limit is 20,000"),
    ],
)
def test_bad_input_gets_a_plain_error(images, labels, message):
    with pytest.raises(ValueError, match=message):
        explore.quadrants(images, labels)
