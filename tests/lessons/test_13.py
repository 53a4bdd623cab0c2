"""Lesson 13 shows a perceptron that converges, and the ways in which one disappoints."""

import re

from tests.course import shown
from tests.explore.test_perceptrons import example_perceptron, separable


def test_the_loop_finds_the_library_s_weights_and_stops():
    by_hand = shown("13", 'print(f"intercept {beta0}')
    assert by_hand.startswith(shown("13", "max_iter=len(mistakes)") + ",")
    assert by_hand.endswith("[4, 2, 2, 3, 0]")


def test_zero_weights_minimise_the_criterion_and_classify_worst():
    rows = re.findall(r"D = (\S+), accuracy (\S+)", shown("13", "for shrink in"))
    criteria, accuracies = ([float(value) for value in part] for part in zip(*rows, strict=True))
    assert criteria[0] > criteria[1] > criteria[2] > criteria[3] == 0
    assert accuracies[0] == accuracies[1] == accuracies[2] > accuracies[3]


def test_two_points_can_need_thousands_of_updates():
    assert shown("13", "for start in").endswith("30 from 31: 3725 updates")


def test_the_training_digits_are_separable_by_their_pixels():
    assert shown("13", "train_perceptron(X_train").endswith(
        ", 0] accuracy on 2000 test images 0.982"
    )


def test_the_two_updates_worked_in_the_text_are_the_explorer_s():
    X, _ = separable()
    numbers = example_perceptron().numbers
    assert X[numbers["rows"]].tolist() == [[4, 4], [5, -3]]
    assert numbers["weights"].tolist() == [0, -1, 7]
