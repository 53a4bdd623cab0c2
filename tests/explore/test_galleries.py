import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier

from mlcourse import datasets, explore
from tests.explore.examples import enlarged, sweep


def scored_digits(times=1):
    sample = datasets.load_twos_and_sevens()
    train, test = sample.query("split == 'train'"), enlarged(sample.query("split == 'test'"), times)
    model = KNeighborsClassifier(93, algorithm="kd_tree").fit(train[["x1", "x2"]], train["label"])
    images = datasets.load_mnist("train")[0][test["mnist_train_row"]]
    return images, test["label"], model.predict_proba(test[["x1", "x2"]])[:, 1]


def example_gallery(times=1):
    return explore.gallery(*scored_digits(times), positive=7)


def test_a_band_holds_the_rows_that_pandas_finds():
    images, labels, probabilities = scored_digits()
    table = pd.DataFrame({"label": labels.to_numpy(), "p": probabilities})
    explorer = explore.gallery(images, labels, probabilities, positive=7)
    for _, band in zip(sweep(explorer), [(0, 0.1), (0.45, 0.55), (0.9, 1)], strict=True):
        inside = table[table["p"].between(*band)]
        assert explorer.numbers["band"] == band
        for label in (2, 7):
            assert list(explorer.numbers["rows"][label]) == list(
                inside.index[inside.label == label]
            )


@pytest.mark.parametrize("positive", ["no", "yes"])
def test_each_class_is_drawn_under_its_own_name_with_the_ends_included(positive):
    images = [[255] * 784, [0] * 784, [0] * 784]
    explorer = explore.gallery(images, ["yes", "no", "no"], [0.3, 0.4, 0.41], positive)
    explorer.controls["centre"].value = 0.35
    assert explorer.headline == "From 0.30 to 0.40: 1 labelled no, 1 labelled yes"
    inked = {ax.get_title(): ax.images[0].get_array().min() == 0 for ax in explorer.figure.axes[1:]}
    assert inked == {"actually no": False, "actually yes": True}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"images": np.zeros((3, 784))}, "images has 3 rows but y_true has 2"),
        ({"probabilities": [-1.5, 2]}, "between 0 and 1, but run from -1.5 to 2"),
        ({"probabilities": np.eye(2)}, "probabilities must be a single column"),
        ({"positive": None}, "Say which class is positive"),
    ],
)
def test_bad_input_gets_a_plain_error(changes, message):
    good = {"images": np.zeros((2, 784)), "y_true": [2, 7], "probabilities": [0, 1], "positive": 7}
    with pytest.raises(ValueError, match=message):
        explore.gallery(**good | changes)
