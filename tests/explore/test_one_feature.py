import numpy as np
import pytest
from scipy import stats
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, recall_score
from sklearn.naive_bayes import GaussianNB

from mlcourse import datasets, explore
from mlcourse.explore.controls import positions
from tests.explore.examples import enlarged, sweep


def training(times=1):
    return enlarged(datasets.load_heights().query("split == 'train'"), times, ["height"])


def example_logistic_curve(times=1):
    train = training(times)
    return explore.logistic_curve(train["sex"], train["height"], positive="Female")


def example_prior(times=1):
    train = training(times)
    return explore.prior(train["sex"], train["height"], positive="Female")


@pytest.mark.parametrize("positive", ["Female", "Male"])
def test_log_likelihood_matches_scipy(positive):
    train = training()
    explorer = explore.logistic_curve(train["sex"], train["height"], positive)
    for values in sweep(explorer):
        intercept, slope = explorer.numbers["intercept"], values["slope"]
        assert intercept + 68 * slope == pytest.approx(values["level"])
        p = expit(intercept + slope * train["height"])
        expected = stats.bernoulli.logpmf(train["sex"] == positive, p).sum()
        assert explorer.numbers["log_likelihood"] == pytest.approx(expected)
        x, drawn = explorer.figure.axes[0].lines[0].get_data()
        assert drawn == pytest.approx(expit(intercept + slope * x))


@pytest.mark.parametrize("unit", [1e-3, 1, 1e3])
def test_two_rounds_of_one_slider_at_a_time_reach_the_best_fit(unit):
    train = training()
    y, X = train["sex"] == "Female", train[["height"]]
    best = LogisticRegression(C=np.inf).fit(X, y).predict_proba(X)
    explorer = explore.logistic_curve(y, train["height"] * unit)
    for control in [*explorer.controls.values()] * 2:
        stops = positions(control)
        for step in (1, -1):
            at, height = np.abs(np.array(stops) - control.value).argmin(), -np.inf
            while explorer.numbers["log_likelihood"] > height:
                at, height = at + step, explorer.numbers["log_likelihood"]
                control.value = stops[at]
            control.value = stops[at - step]
    summit = -log_loss(y, best, normalize=False)
    assert explorer.numbers["log_likelihood"] == pytest.approx(summit, abs=0.5)


@pytest.mark.parametrize("positive", ["Female", "Male"])
def test_posterior_matches_scikit_learn(positive):
    train = training()
    y, X = (train["sex"] == positive).to_numpy(), train[["height"]].to_numpy()
    explorer = explore.prior(train["sex"], train["height"], positive)
    for values in sweep(explorer):
        model = GaussianNB(priors=[1 - values["prior"], values["prior"]]).fit(X, y)
        model.var_ = np.array([X[~y].var(axis=0, ddof=1), X[y].var(axis=0, ddof=1)])
        numbers, called = explorer.numbers, model.predict(X)
        expected = model.predict_proba(numbers["grid"][:, None])[:, 1]
        assert numbers["posterior"] == pytest.approx(expected)
        assert numbers["sensitivity"] == pytest.approx(recall_score(y, called))
        assert numbers["specificity"] == pytest.approx(recall_score(~y, ~called))
        assert len(numbers["cutoffs"]) == np.diff(expected > 0.5).sum()
        for cutoff in numbers["cutoffs"]:
            assert model.predict_proba([[cutoff]])[0, 1] == pytest.approx(0.5, abs=1e-4)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["logistic_curve", "prior"])
def test_take_classes_far_apart_and_labels_that_look_like_maths(name):
    explorer = getattr(explore, name)(["$a^$", "$a^$", "_b", "_b"], [1, 2, 901, 902], "$a^$")
    for _ in sweep(explorer):
        assert all(np.isfinite(number).all() for number in explorer.numbers.values())


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("logistic_curve", ([0, 1], [1, 2, 3]), "y_true has 2 rows but x has 3"),
        ("logistic_curve", ([0, 1], [2, 2]), "the same value in every row"),
        ("logistic_curve", ([0, 1], [[1, 2], [3, 4]]), "x must be a single column"),
        ("logistic_curve", ([0, 1] * 10_001, range(20_002)), "the limit is 20,000"),
        ("prior", (["a", "b"], [1, 2]), "Say which class is positive"),
        ("prior", ([0, 1], [1, np.nan]), "x has missing values"),
        ("prior", (["a", "a", "b"], [1, 2, 3], "a"), "x has one value in class 'b'"),
    ],
)
def test_bad_input_gets_a_plain_error(name, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(explore, name)(*arguments)
