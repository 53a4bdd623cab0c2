"""Lesson 19's reader reaches its target, and is finished before it meets the test set."""

import re

import pytest

from tests.course import ROOT, read, shown


def numbers(code):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", shown("19", code))]


def test_reads_at_least_98_5_percent_of_the_official_test_set():
    accuracy, _, _, mistakes = numbers("report.accuracy_interval")
    assert accuracy >= 0.985
    assert accuracy == pytest.approx(1 - mistakes / 10_000)


def test_nothing_is_fitted_or_chosen_once_the_test_set_is_loaded():
    cells = read(ROOT / "notebooks/19_digit_reader.ipynb").cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    before, after = code.split('load_mnist("test")')
    assert "fit_duels(X_train, y_train" in before
    assert not re.search(r"\bfit|^(cutoff|chosen|pca|duels) =", after, re.M)


def test_the_hand_written_steps_agree_with_the_library():
    assert "apart from signs: True" in shown("19", "np.linalg.eigh")
    unbeaten, agreed = numbers("trial_duels =")
    assert agreed == unbeaten > 9900


def test_declining_meets_the_target_that_was_set_on_training_data():
    _, declined, error = numbers("declining(test_scores")
    assert declined < 0.1
    assert error < 0.005


def test_a_code_of_five_digits_has_five_chances_to_go_wrong():
    right, expected, declined, error = numbers("whole_code =")
    assert right == pytest.approx(expected, abs=0.005)
    assert declined > 4 * numbers("declining(test_scores")[1]
    assert error < (1 - right) / 3


def test_the_zip_code_is_read_only_when_centred():
    centred, uncentred = re.findall(r"[\d?]{5}", shown("19", "def centred"))
    assert centred == "60472" != uncentred
