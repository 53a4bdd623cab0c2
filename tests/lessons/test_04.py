"""Lesson 04 shows the lecture's figures."""

import pytest

from mlcourse import explore
from tests.course import R, shown


def test_the_share_of_women_at_66_inches():
    assert "66.0 0.316" in shown("04", "strata.loc[[66")


def test_max_is_not_arg_max():
    assert shown("04", "idxmax") == "max 0.684, arg max Male"


def test_the_straight_line():
    lines = shown("04", "Polynomial.fit")
    assert "from -0.425 to 1.063" in lines
    assert "Female 22 18 Male 97 388" in lines


def test_the_logit_is_not_the_logistic_function():
    lines = shown("04", "same as SciPy")
    assert "same as SciPy: True" in lines
    assert "logistic gives 0.550, logit gives -1.386" in lines


def test_both_fits_find_the_coefficients_of_r():
    estimate = R["heights"]["logistic"]["estimate"]
    expected = f"beta_0 {estimate['(Intercept)']:.2f}, beta_1 {estimate['height']:.3f}"
    assert shown("04", "best = minimize").startswith(expected)
    assert shown("04", "model.intercept_") == expected
    assert shown("04", "same as by hand") == "same as by hand: True predict cuts at 0.5: True"


def test_the_logistic_table():
    assert "Female 35 26 Male 84 380" in shown("04", "report_for(p_hat)")


def test_the_default_penalty_depends_on_the_unit():
    table = shown("04", "penalties =")
    assert "inches inf -0.333 35 1.00 -0.333 35" in table
    assert "metres inf -13.120 35 1.00 -5.099 2" in table


@pytest.mark.parametrize(
    ("scores", "start"),
    [
        ([0.02, 0.16, 0.97], 0.5),
        ([0, 0, 1], 0.5),
        ([0.1, 0.2, 0.5], 0.5),
        ([0.1, 0.2, 0.4], 0.2),
        ([0.6, 0.7, 0.9], 0.7),
        ([-0.4, 0.2, 0.9], 0.2),
        ([0, 2, 3], 2),
    ],
)
def test_the_cutoff_starts_at_a_half_only_for_probabilities_that_span_it(scores, start):
    assert explore.cutoff([0, 0, 1], scores).controls["cutoff"].value == start
