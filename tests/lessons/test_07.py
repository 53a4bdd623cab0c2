"""Lesson 07 shows the distances that R finds, and both ways of being misled by them."""

from collections import Counter

import numpy as np
from scipy.spatial.distance import cdist, pdist

from mlcourse import datasets
from tests.course import R, shown

A_TO_B, A_TO_C, B_TO_C = R["twos_and_sevens"]["pixel_distances_first_three_train_rows"]


def training_digits():
    train = datasets.load_twos_and_sevens().query("split == 'train'")
    X = datasets.load_mnist("train")[0][train["mnist_train_row"]].reshape(-1, 784).astype(int)
    return X, train["label"].to_numpy()


def test_loop_dot_product_and_library_agree():
    assert shown("07", "by loop") == f"A to B by loop: {A_TO_B:.1f}"
    assert shown("07", "def distance") == f"A to B by dot product: {A_TO_B:.1f}"
    assert shown("07", "by_hand") == "shape (501, 501), agrees with ours: True"


def test_the_second_two_is_nearer_the_seven():
    assert shown("07", "for name, first, second") == (
        f"A to B (a 2 and a 2): {A_TO_B:.1f} A to C (a 2 and a 7): {A_TO_C:.1f} "
        f"B to C (a 2 and a 7): {B_TO_C:.1f}"
    )


def test_uint8_wraps_round():
    wrapped = np.sqrt(round(A_TO_B**2) % 256)
    assert shown("07", "uint8") == f"10 - 200 in uint8: 66 A to B in uint8: {wrapped:.1f}"


def test_mean_distances_within_and_between_classes():
    X, y = training_digits()
    twos, sevens = X[y == 2], X[y == 7]
    blocks = {"2 and 2": pdist(twos), "2 and 7": cdist(twos, sevens), "7 and 7": pdist(sevens)}
    for name, block in blocks.items():
        assert f"{name} {block.size} {block.mean():.0f}" in shown("07", "triu_indices")


def test_the_mix_ups_that_the_text_points_out():
    images, labels = datasets.load_mnist("train")
    X, y = images[:1000].reshape(-1, 784), labels[:1000]
    neighbors = y[cdist(X, X).argsort(axis=1)[:, 1:9]]
    mixed = Counter(frozenset((y[i], other)) for i in range(1000) for other in neighbors[i])
    commonest = [pair for pair, _ in mixed.most_common() if len(pair) == 2]
    assert commonest[:2] == [{4, 9}, {7, 9}]
    assert {y[4], *neighbors[4]} == {4, 9}
    assert (y[16], neighbors[16, 0]) == (2, 7)
