"""Lesson 08 shows the figures that R gives on the same sample, but for ties."""

import re

import pytest

from tests.course import R, shown

DIGITS = R["twos_and_sevens"]


def test_the_two_straight_rivals():
    lines = shown("08", "LinearRegression()")
    assert f"regression {DIGITS['logistic']['test']['overall']['Accuracy']:.3f}" in lines
    assert f"least squares {DIGITS['least_squares_test']['overall']['Accuracy']:.3f}" in lines


def test_by_hand_differs_from_the_library_only_at_ties():
    assert shown("08", "agree.all()") == "agree on every digit: False"
    assert shown("08", "agree[~tied]").endswith("agree on the rest: True")


def test_training_and_test_accuracy_at_each_k():
    rows = re.findall(r"k = (\d+) (\S+) (\S+)", shown("08", 'index=["training", "test"]'))
    columns = [[float(value) for value in column] for column in zip(*rows, strict=True)]
    expected = DIGITS["knn_all_tied_neighbours_vote"]
    for column, name in zip(columns, ["k", "train_accuracy", "test_accuracy"], strict=True):
        assert column == pytest.approx(expected[name], abs=0.01)


def test_coinciding_points_explain_the_training_mistakes_of_one_neighbour():
    assert "k = 1 0.994" in shown("08", 'index=["training", "test"]')
    labels = shown("08", "labels_at_point").split()[6::4]
    assert labels == ["2", "7"] * round(501 * (1 - 0.994))


def test_the_over_smoothed_k_wins_on_some_samples_but_not_most():
    assert 0 < int(re.search(r"in (\d+) samples", shown("08", "upsets"))[1]) < 25


def test_mcnemar_doubts_the_small_gain_and_not_the_large():
    lines = shown("08", "binomtest(wins")
    assert "k = 5: 52 wins, 43 losses, gain 0.018 p-value by hand 0.412, by library 0.412" in lines
    assert lines.endswith("p-value by hand 0.006, by library 0.006")
