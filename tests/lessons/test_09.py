"""Lesson 09's results bear out what it teaches."""

import re

import pytest

from tests.course import R, shown


def numbers(code):
    return [float(number) for number in re.findall(r"\d[\d.]*", shown("09", code))]


def test_cross_validation_by_hand_agrees_with_the_library():
    assert shown("09", "cross_val_score(model") == "same ten scores: True"
    assert numbers("winners =")[0] == numbers("best_params_")[0]


def test_the_best_k_wanders_over_a_plateau():
    winners = numbers("winners =")
    assert 11 <= min(winners) < 25
    assert 100 < max(winners) <= 151


def test_the_chosen_model_is_clear_of_logistic_regression():
    *_, low, _ = numbers("accuracy_interval")
    assert low > R["twos_and_sevens"]["logistic"]["test"]["overall"]["Accuracy"]


def test_the_landmarks_are_those_of_lesson_06():
    logistic, truth = numbers("logistic.score")
    assert logistic == round(R["twos_and_sevens"]["logistic"]["test"]["overall"]["Accuracy"], 3)
    assert shown("06", "true_p(points) > 0.5").endswith(f"test accuracy {truth:.3f}")
    assert (logistic + truth) / 2 < numbers("accuracy_interval")[0] < truth


def test_the_ends_of_the_plateau_disagree_mostly_on_toss_ups():
    disputed, toss_ups, *_ = numbers("disputed =")
    assert toss_ups > 0.75 * disputed


def test_tuning_on_test_rows_is_harmless_on_the_digits():
    assert numbers("leaky_k")[1] == pytest.approx(numbers("accuracy_interval")[0], abs=0.01)


def test_tuning_on_test_rows_finds_skill_in_noise():
    honest, error, mixed, _, best, _ = numbers("columns=ways")
    assert honest == pytest.approx(0.5, abs=2 * error)
    assert 0.5 + 5 * error < mixed < best
