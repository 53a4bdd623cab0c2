import io
from functools import cache

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.neighbors import NearestNeighbors

from mlcourse import datasets, explore
from tests.explore.examples import sweep


@cache
def first(count):
    images, labels = datasets.load_mnist("train")
    return images[:count].copy(), labels[:count].copy()


def example_digit_browser(times=1):
    return explore.digit_browser(*first(100 * times))


def example_nearest_digits(times=1):
    return explore.nearest_digits(*first(1000 * times))


def test_the_browser_leafs_through_the_chosen_label():
    images, labels = first(100)
    explorer = example_digit_browser()
    for values in sweep(explorer):
        wanted = [i for i in range(100) if values["label"] in ("any label", f"only {labels[i]}")]
        row = (wanted * 100)[values["example"]]
        assert (explorer.numbers["row"], explorer.numbers["label"]) == (row, labels[row])
        assert (explorer.numbers["levels"] == images[row]).all()
        assert explorer.numbers["inked"] == (images[row] > 0).sum()


def test_each_pixel_is_drawn_in_its_place_with_its_shade_and_a_number():
    image = (np.arange(784) % 256).reshape(28, 28)
    explorer = explore.digit_browser(image.tolist(), ["ramp"])
    picture = np.asarray(Image.open(io.BytesIO(explorer.png)).convert("L"), dtype=int)
    ruler = explorer.figure.axes[1].transData
    for (row, column), level in np.ndenumerate(image):
        across, up = ruler.transform((column, row)).round().astype(int)
        down = len(picture) - up
        cell = picture[down - 7 : down + 7, across - 10 : across + 10]
        assert np.median(cell) == 255 - level
        assert np.ptp(cell) > 80


def test_nearest_digits_agree_with_scikit_learn():
    images, labels = first(1000)
    distances, nearest = NearestNeighbors(n_neighbors=8).fit(images.reshape(-1, 784)).kneighbors()
    explorer = example_nearest_digits()
    for values in sweep(explorer):
        row = values["image"]
        assert list(explorer.numbers["nearest"]) == list(nearest[row])
        assert explorer.numbers["distances"] == pytest.approx(distances[row])
        assert explorer.numbers["agree"] == (labels[nearest[row]] == labels[row]).sum()


def test_a_twin_is_a_neighbour_but_the_image_itself_is_not():
    table = pd.DataFrame(first(100)[0][[0, 0, 1]].reshape(3, 784), index=[7, 8, 9])
    explorer = explore.nearest_digits(table, ["$_$", "$_$", "nought"])
    explorer.controls["image"].value = 1
    assert list(explorer.numbers["nearest"]) == [0, 2]
    assert explorer.numbers["distances"][0] == 0


@pytest.mark.parametrize("name", ["digit_browser", "nearest_digits"])
@pytest.mark.parametrize(
    ("images", "labels", "message"),
    [
        (np.zeros((2, 8, 8)), [0, 1], "images must be 28×28 images"),
        (np.zeros((2, 784)), [0, 1, 2], "images has 2 rows but labels has 3"),
        (np.full((2, 784), 0.5), [0, 1], "grey levels from 0 to 255"),
        (np.zeros((2, 784)), [0, None], "labels has missing values"),
    ],
)
def test_bad_input_gets_a_plain_error(name, images, labels, message):
    with pytest.raises(ValueError, match=message):
        getattr(explore, name)(images, labels)


@pytest.mark.parametrize("count", [1, 10_001])
def test_too_few_or_too_many_images_to_compare(count):
    with pytest.raises(ValueError, match="2 to 10,000 digits"):
        explore.nearest_digits(np.zeros((count, 784), np.uint8), [0] * count)
