"""Lesson 06 shows the figures that R gives on the same sample."""

import pytest
from sklearn.neighbors import KNeighborsClassifier

from mlcourse import datasets
from tests.course import LESSONS, R, read, shown

DIGITS = R["twos_and_sevens"]


def accuracy_and_table(result):
    (a, b), (c, d) = result["counts"]
    accuracy = result["overall"]["Accuracy"]
    return f"test accuracy {accuracy:.3f} actual 2 7 predicted 2 {a} {b} 7 {c} {d}"


def test_the_population():
    assert shown("06", "np.isin").startswith(f"{DIGITS['population']} images")


def test_the_logistic_fit():
    weights = DIGITS["logistic"]["estimate"].values()
    expected = ", ".join(f"beta_{j} {weight:.1f}" for j, weight in enumerate(weights))
    assert shown("06", "model.intercept_") == expected
    assert shown("06", "np.allclose") == "same probabilities: True"
    assert shown("06", "report.table") == accuracy_and_table(DIGITS["logistic"]["test"])


def test_the_default_penalty_costs_accuracy():
    assert shown("06", "penalised =").endswith("test accuracy 0.749")


def test_log_odds_cut_at_a_half():
    expected = accuracy_and_table(DIGITS["logistic"]["test_cut_on_log_odds_at_half"])
    assert shown("06", "mistaken.table").endswith(expected)


def test_the_true_p_classifies_as_well_as_another_smoother():
    images, labels = datasets.load_mnist("train")
    wanted = (labels == 2) | (labels == 7)
    X, y = datasets.quadrant_features(images[wanted]), labels[wanted]
    accuracy = float(shown("06", "true_p(points) > 0.5").split()[2])
    assert accuracy == pytest.approx(KNeighborsClassifier(201).fit(X, y).score(X, y), abs=0.005)


def test_three_lessons_define_the_same_true_p():
    cells = [c for path in LESSONS if path.name[:2] in ("06", "08", "09") for c in read(path).cells]
    first, *others = (cell.source for cell in cells if "def true_p" in cell.source)
    assert others == [first, first]
