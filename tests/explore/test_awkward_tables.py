"""Explorers and plots on tables that are not the course's."""

from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from mlcourse import confusion_report, explore, plots
from mlcourse.inputs import InputError
from tests.explore.examples import sweep

LONG = "not approved by the regional credit committee, pending $5 or $10 fees"


def loans(labels=("approved", "not approved"), share=0.5, rows=400):
    rng = np.random.default_rng(0)
    income = rng.uniform(28_000, 140_000, rows)
    X = pd.DataFrame({"income": income, "year": rng.integers(2000, 2020, rows)})
    merit = income + rng.normal(0, 20_000, rows)
    y = pd.Series(np.where(merit > np.quantile(merit, 1 - share), *labels))
    return X.set_axis(X.index + 1000), y.set_axis(y.index + 1000)


TABLES = {
    "incomes": loans(),
    "long labels": loans(("approved", LONG)),
    "rare and boolean": loans((True, False), 0.04),
}


def halves(X, y):
    return X[::2], y[::2], X[1::2], y[1::2]


def named_pipeline():
    return make_pipeline(
        make_column_transformer((StandardScaler(), ["income"])), LogisticRegression()
    )


ON_ONE_COLUMN = {
    "cutoff": lambda X, y: explore.cutoff(y, X.income, positive=y.min()),
    "logistic_curve": lambda X, y: explore.logistic_curve(y, X.income, positive=y.max()),
    "prior": lambda X, y: explore.prior(y, X.income, positive=y.max()),
    "costs": lambda X, y: explore.costs(y, X.income / 140_000, positive=y.max()),
    "prevalence": lambda X, y: explore.prevalence(y, np.roll(y, 1), positive=y.max()),
    "roc": lambda X, y: explore.roc(y, X.income, positive=y.min()),
}
ON_A_TABLE = {
    "knn": lambda X, y: explore.knn(*halves(X, y)),
    "svm": lambda X, y: explore.svm(*halves(X, y)),
    "split": lambda X, y: explore.split(X, y),
    "tree_depth": lambda X, y: explore.tree_depth(*halves(X, y)),
    "forest": lambda X, y: explore.forest(*halves(X, y)),
    "metric": lambda X, y: explore.metric(*halves(X, y)),
    "irrelevant_features": lambda X, y: explore.irrelevant_features(*halves(X, y)),
    "classifiers": lambda X, y: explore.classifiers({"mine": named_pipeline()}, {"loans": (X, y)}),
    "network": lambda X, y: explore.network(*halves(X, y)),
    "perceptron": lambda X, y: explore.perceptron(X, y),
    "model": lambda X, y: explore.model(DecisionTreeClassifier(), X, y, max_depth=[1, 3]),
}
EXPLORERS = ON_ONE_COLUMN | ON_A_TABLE


def assert_legible(figure):
    figure.draw_without_rendering()
    page = figure.bbox.padded(1)
    for ax in figure.axes:
        low, high = sorted(ax.get_xlim())
        ticks = [t for t in ax.get_xticklabels() if low <= t.get_position()[0] <= high]
        boxes = [tick.get_window_extent() for tick in ticks if not tick.get_rotation()]
        assert not any(one.overlaps(other) for one, other in pairwise(boxes)), ticks
        if legend := ax.get_legend():
            box = legend.get_window_extent()
            assert page.contains(*box.min) and page.contains(*box.max)
            assert not box.overlaps(ax.bbox)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("name", EXPLORERS)
def test_ticks_stand_apart_and_legends_hide_nothing(name, table):
    explorer = EXPLORERS[name](*TABLES[table])
    assert_legible(explorer.figure)
    assert "e+0" not in explorer.headline and "nan" not in explorer.headline


@pytest.mark.parametrize("name", ON_A_TABLE)
def test_a_text_column_is_named(name):
    X, y = TABLES["incomes"]
    with pytest.raises(InputError, match="year"):
        ON_A_TABLE[name](X.assign(year="last spring"), y)


def test_years_are_spelt_in_full():
    X, y = TABLES["incomes"]
    explorer = explore.split(X[["year", "income"]], y)
    headlines = [explorer.headline for _ in sweep(explorer)]
    assert len({line.partition("?")[0] for line in headlines if line.startswith("year ≤ 20")}) == 3


def test_knn_says_when_one_feature_drowns_the_other():
    assert "year" in ON_A_TABLE["knn"](*TABLES["incomes"]).note


def test_a_dark_style_changes_nothing():
    light = ON_ONE_COLUMN["cutoff"](*TABLES["incomes"]).png
    with plt.style.context("dark_background"):
        assert ON_ONE_COLUMN["cutoff"](*TABLES["incomes"]).png == light


def test_a_crowd_shows_each_class_in_its_share():
    rng = np.random.default_rng(0)
    ax = plots.scatter(rng.random((48_000, 2)), rng.random(48_000) < 0.35)
    ax.figure.canvas.draw()
    red, _, blue, _ = np.asarray(ax.figure.canvas.buffer_rgba(), dtype=int).T
    assert (red > blue + 50).sum() / (abs(red - blue) > 50).sum() == pytest.approx(0.35, abs=0.06)
    plt.close(ax.figure)


def test_a_map_of_two_of_a_models_three_classes_names_those_two():
    X, y = loans()
    y = y.where(X.year > 2004, "abandoned")
    model = DecisionTreeClassifier(max_depth=3).fit(X, y)
    ax = plots.probability_map(model, X[y != "abandoned"], y[y != "abandoned"])
    shades = ax.images[0].get_array()[..., :3].astype(float)
    colors = {marks.get_label(): marks.get_facecolor()[:, :3] for marks in ax.collections}
    for label, shade in [("not approved", shades[-5, 5]), ("approved", shades[-5, -5])]:
        assert np.corrcoef(shade, colors[label][0])[0, 1] > 0.99  # a tint of its points' colour
    plt.close(ax.figure)


@pytest.mark.parametrize(
    ("labels", "positive"), [(np.arange(900), None), ([LONG, "approved"], LONG)]
)
def test_a_confusion_matrix_of_many_classes_or_long_names_fits_its_figure(labels, positive):
    ax = plots.confusion_matrix(confusion_report(labels, np.roll(labels, 1), positive=positive))
    assert_legible(ax.figure)
    assert ax.figure.bbox.padded(1).contains(*ax.get_tightbbox().min) and len(ax.texts) < 100
    plt.close(ax.figure)


def test_a_large_outcome_and_long_settings_are_legible():
    X, _ = TABLES["incomes"]
    settings = {"ccp_alpha": np.logspace(-3, 6, 12), "scoring": "neg_mean_squared_error"}
    explorer = explore.model(DecisionTreeRegressor(), X, 3 * X.income, **settings)
    explorer.controls["ccp_alpha"].index = 0
    assert_legible(explorer.figure)
    assert "training mean squared error 0.000" in explorer.headline
