"""Lesson 02 shows the lecture's figures."""

from tests.course import R, shown


def test_means_and_standard_deviations():
    assert "Female 238 64.94 3.76 Male 812 69.31 3.61" in shown("02", '"mean", "std"')


def test_the_first_cutoff_barely_beats_the_baseline():
    assert shown("02", 'heights["height"], 62') == "accuracy 0.779"
    assert shown("02", "(heights['sex'] == 'Male').mean()") == "accuracy 0.773"


def test_the_best_cutoff():
    assert shown("02", "idxmax") == "best cutoff 65, training accuracy 0.844"
    accuracy = R["heights"]["test_male_if_ge_65"]["overall"]["Accuracy"]
    assert shown("02", '"height"], best_cutoff') == f"test accuracy {accuracy:.3f}"


def test_each_mix_of_signs():
    lines = shown("02", "for tuned, tested")
    assert "tuned with >= (cutoff 65), tested with > : 0.817" in lines
    assert "tuned with > (cutoff 64), tested with > : 0.813" in lines
