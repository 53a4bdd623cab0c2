"""Lesson 11 shows the lecture's figures."""

import re

from tests.course import R, shown


def decimals(text):
    return [float(number) for number in re.findall(r"\d\.\d+", text)]


def test_lda_and_qda_by_hand_agree_with_the_library():
    assert shown("11", "by_hand") == "same probabilities: True"
    assert shown("11", "def quadratic_score") == "same probabilities: True"


def test_lda_comes_close_to_bayes():
    lda, bayes = decimals(shown("11", "bayes_accuracy"))
    assert bayes - 0.01 < lda < bayes


def test_each_method_wins_where_its_assumptions_hold():
    table = decimals(shown("11", "results.append"))
    lda, qda, logistic = table[:3]  # shared covariance, few rows
    assert lda > max(qda, logistic)
    lda, qda, logistic = table[-3:]  # unequal covariances, many rows
    assert qda > logistic > lda


def test_the_spam_table():
    (tn, fn), (fp, tp) = R["spam"]["lda_test"]["counts"]
    table = f"actual 0 1 predicted 0 {tn} {fn} 1 {fp} {tp}"
    assert shown("11", "load_spam") == f"LDA 0.8885, logistic 0.9319 {table}"


def test_the_estimated_prior_gives_the_reference_rates():
    rates = R["spam"]["lda_test"]["by_class"]
    expected = f"sensitivity {rates['Sensitivity']:.3f}, specificity {rates['Specificity']:.3f}"
    assert f"0.39: {expected}" in shown("11", "for share in")


def test_an_even_prior_is_more_accurate_than_the_estimated_one():
    accuracies = decimals(shown("11", "for share in"))[3::4]
    assert accuracies[1] == 0.8885
    assert accuracies[2] == max(accuracies)


def test_only_the_sum_gives_the_log_ratio():
    lines = shown("11", "log_ratio")
    for shift in (0, 1):
        assert f"shift {shift}, sum : accuracy 0.8885, matches the library: True" in lines
    right, slip, _, shifted_slip = decimals(lines)
    assert shifted_slip < 0.5 < slip < right
    assert lines.count("False") == 2


def test_qda_fails_on_spam_until_it_is_regularised():
    assert shown("11", "LinAlgError").startswith("QDA could not be fitted")
    _, accuracy, *_ = decimals(shown("11", "best_index_"))
    assert 0.8885 < accuracy < 0.9319
