"""Lesson 12 shows the lecture's spam table, and what scaling and duplicates do to it."""

import numpy as np
from scipy.spatial.distance import cdist

from mlcourse import datasets
from tests.course import R, shown


def spam_split():
    spam = datasets.load_spam()
    return [spam[spam["split"] == split].drop(columns="split") for split in ("train", "test")]


def test_the_spam_table_by_hand_and_by_library():
    table = shown("12", "report.table")
    assert "accuracy 0.8266" in table
    assert "actual 0 1 predicted 0 485 86 1 82 316" in table
    assert shown("12", "same prediction") == "same prediction for every email: True"


def test_no_tie_or_rounding_error_can_change_the_spam_table():
    train, test = spam_split()
    X_train, X_test = train.drop(columns="spam"), test.drop(columns="spam")
    to_good, to_spam = (
        cdist(X_test, X_train[train["spam"] == label], "sqeuclidean").min(axis=1)
        for label in (0, 1)
    )
    # Summing 57 squared differences is accurate to about 1e-14 of the result.
    assert (np.abs(to_good - to_spam) > 1e-6 * (1 + to_good + to_spam)).all()


def test_standardising_gives_the_same_figure_however_ties_fall():
    for accuracy in R["spam"]["one_nn_standardised_accuracy_range_over_random_ties"]:
        assert shown("12", "make_pipeline(") == f"accuracy after standardising: {accuracy:.2f}"


def test_accuracy_expected_from_random_ties_is_the_middle_of_rs_range():
    table = shown("12", "versions =")
    raw = np.mean(R["spam"]["one_nn_accuracy_range_over_random_ties"])
    scaled = np.mean(R["spam"]["one_nn_standardised_accuracy_range_over_random_ties"])
    assert f"raw euclidean {raw:.3f} 0 " in table
    assert f"standardised euclidean {scaled:.3f} 1 " in table


def test_duplicates_flatter_the_score():
    table = shown("12", "has_twin")
    assert "120 of 969 test emails" in table
    assert "new 0.802" in table
