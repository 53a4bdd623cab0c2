"""Lesson 01 shows MNIST as a table, and its reader scores what scikit-learn's would."""

import pytest
from sklearn.neighbors import NearestCentroid

from mlcourse import datasets
from tests.course import shown


def test_an_image_is_a_row_of_784_features():
    assert shown("01", "X.shape, y.shape") == "((60000, 784), (60000,))"


@pytest.mark.filterwarnings("ignore:.*zero standard deviation")  # pixels that are always blank
def test_the_reader_is_a_nearest_centroid_classifier():
    images, labels = datasets.load_mnist("train")
    X, y = images[:15000].reshape(-1, 784).astype(float), labels[:15000]
    predicted = NearestCentroid().fit(X[:10000], y[:10000]).predict(X[10000:])
    right = predicted == y[10000:]
    assert shown("01", "def read_digit") == f"5000 new digits, read correctly: {right.mean():.0%}"
    codes = [right[start : start + 5].all() for start in range(0, 5000, 5)]
    assert shown("01", "all_five_right") == f"zip codes read correctly: {sum(codes) / 1000:.0%}"
    assert shown("01", "by_library") == "same answer for every image: True"
    # The text describes these two mistakes in the pictured zip codes.
    slips = [(i // 5 + 1, y[10000 + i], predicted[i]) for i in range(20) if not right[i]]
    assert slips == [(3, 8, 3), (4, 4, 9)]
