"""Lesson 16's methods agree with scikit-learn, and its results bear out what it says."""

import math
import re

import numpy as np
import pytest

from tests.course import shown


def decimals(code):
    return [float(number) for number in re.findall(r"\d\.\d+", shown("16", code))]


def test_the_vote_more_than_halves_the_mistakes():
    tree, vote = decimals("their vote")
    assert 1 - vote < (1 - tree) / 2


def test_a_bootstrap_sample_leaves_out_one_row_in_e():
    assert decimals("def left_out")[0] == pytest.approx(1 / math.e, abs=0.002)


def test_the_forest_by_hand_is_the_librarys():
    assert "same test probabilities: True" in shown("16", "oob_score_")
    _, by_hand, by_library = decimals("oob_score_")
    assert by_hand == by_library


def test_a_forest_has_weaker_and_less_alike_trees_and_a_better_vote():
    tree, correlation, out_of_bag, _ = np.reshape(decimals("def summary"), (4, 2))
    assert tree[1] < tree[0]
    assert correlation[1] < correlation[0]
    assert out_of_bag[1] > out_of_bag[0]


def test_drawing_features_once_per_tree_doubles_the_mistakes():
    *_, forest, once = decimals("once per tree")
    assert (1 - once) / (1 - forest) == pytest.approx(2, abs=0.2)


def test_permutation_importance_agrees_but_for_the_shuffles():
    by_hand, by_library = decimals("def shuffled_accuracy")
    assert by_hand == pytest.approx(by_library, rel=0.25)


def test_boosting_by_hand_is_the_librarys():
    assert "same predictions: True" in shown("16", "booster")
    one, hundred = decimals("booster")
    assert hundred > one + 0.1
