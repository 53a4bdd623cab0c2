"""Lesson 05 shows the lecture's figures."""

import re

import pytest

from tests.course import R, shown


def test_the_five_parameters():
    assert "Female 65.0 4.21 0.227 Male 69.3 3.47" in shown("05", '"mean", "std"])\nclasses')


def test_the_table_by_hand_and_by_library():
    assert "Female 35 25 Male 84 381" in shown("05", "report_for(p_bayes")
    assert "same predictions: True largest gap in probability 0.003" in shown("05", "gap =")


def test_the_posterior_turns_upward_at_the_vertex_of_the_parabola():
    fit = R["heights"]["naive_bayes"]
    women, men = (fit["sd"][sex] ** -2 for sex in ("Female", "Male"))
    vertex = (women * fit["mean"]["Female"] - men * fit["mean"]["Male"]) / (women - men)
    lines = shown("05", "lowest at")
    assert float(re.match(r"lowest at (\S+)", lines)[1]) == pytest.approx(vertex, abs=0.06)
    assert "96 0.738 0.000" in lines


def test_equal_priors():
    assert "Female 84 75 Male 35 331" in shown("05", "report_for(p_equal")
    assert round(float(re.match(r"cutoff (\S+)", shown("05", "switch ="))[1])) == 67
    assert shown("05", "street =").count("True") == 2


def test_copies_of_a_feature_add_confidence_and_not_accuracy():
    lines = shown("05", "for copies")
    assert "10 copies: mean confidence 0.969, accuracy 0.798" in lines
    assert lines.count("same as by hand: True") == 4
