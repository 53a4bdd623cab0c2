import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy.spatial.distance import cdist
from scipy.special import softmax
from scipy.stats import multivariate_normal, norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis

from mlcourse import explore
from mlcourse.plots.maps import ProbabilityMap
from tests.explore.examples import sweep

MEANS = [[2, 4], [5, 5], [4, 2.5]]
SHARED = [[1, 0.5], [0.5, 1]]
UNEQUAL = [[[1, 0.8], [0.8, 1]], [[2, -1], [-1, 1]], [[0.3, 0], [0, 2.5]]]
METHODS = {"LDA": LinearDiscriminantAnalysis, "QDA": QuadraticDiscriminantAnalysis}


def example_discriminant(times=1):
    return explore.discriminant(MEANS, SHARED, most=500 * times)


@pytest.mark.parametrize("covariances", [[SHARED] * 3, UNEQUAL])
def test_probabilities_and_accuracy_match_scikit_learn(covariances):
    explorer = explore.discriminant(MEANS, covariances)
    classes = list(map(multivariate_normal, MEANS, covariances))
    future = [truth.rvs(20_000, random_state=k) for k, truth in enumerate(classes)]
    for values in sweep(explorer):
        numbers, prior = explorer.numbers, values["prior"]
        priors = np.array([prior, (1 - prior) / 2, (1 - prior) / 2])
        model = METHODS[values["method"]](priors=priors)
        model.fit(np.vstack(numbers["sample"]), np.repeat(range(3), values["n"]))
        expected = model.predict_proba(numbers["grid"])
        np.testing.assert_allclose(numbers["probabilities"], expected, atol=1e-8)
        right = [(model.predict(rows) == k).mean() for k, rows in enumerate(future)]
        assert numbers["accuracy"] == pytest.approx(priors @ right, abs=0.015)
        assert numbers["accuracy"] <= numbers["bayes_accuracy"]


@pytest.mark.parametrize("prior", [0.1, 0.5, 0.8])
def test_the_bayes_boundary_and_accuracy_match_the_closed_form(prior):
    explorer = explore.discriminant([[-1, 0], [1, 0]], np.eye(2))
    explorer.controls["prior"].value = prior
    edge = np.log(prior / (1 - prior)) / 2
    across = explorer.figure.axes[0].lines[-1].get_xdata()
    assert [np.nanmin(across), np.nanmax(across)] == pytest.approx([edge, edge], abs=0.01)
    accuracy = prior * norm.cdf(edge + 1) + (1 - prior) * norm.sf(edge - 1)
    assert explorer.numbers["bayes_accuracy"] == pytest.approx(accuracy, abs=0.005)


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_each_boundary_is_traced_once_and_without_gaps(count):
    """Classes set round a circle meet along spokes, and dashes drawn twice would merge."""
    shading = ProbabilityMap(Figure().subplots(), np.array([[-1, -1], [1, 1]]))
    angles = 0.3 + 2 * np.pi * np.arange(count) / count
    scores = (shading.grid - [0.003, 0.002]) @ [np.cos(angles), np.sin(angles)]
    traced = shading.outline(softmax(scores, axis=1)).T
    spokes = np.column_stack([np.cos(angles + np.pi / count), np.sin(angles + np.pi / count)])
    spokes *= shading.across[-1] / np.abs(spokes).max(axis=1, keepdims=True)
    length = np.nansum(np.linalg.norm(np.diff(traced, axis=0), axis=1))
    assert length == pytest.approx(np.linalg.norm(spokes, axis=1).sum(), rel=0.03)
    along = (np.linspace(0, 0.99, 300)[:, None, None] * spokes).reshape(-1, 2)
    assert np.nanmin(cdist(along, traced), axis=1).max() < np.diff(shading.across)[0]


def test_a_class_that_wins_on_a_tie_has_a_boundary():
    shading = ProbabilityMap(Figure().subplots(), np.array([[-1, -1], [1, 1]]))
    across, _ = shading.outline(np.where(shading.grid[:, :1] < 0, [1, 0, 0], [0, 0.5, 0.5]))
    assert [np.nanmin(across), np.nanmax(across)] == pytest.approx([0, 0], abs=0.01)


def test_each_label_keeps_its_own_mean_and_covariance():
    means = pd.DataFrame(MEANS, columns=["$w^$", "h"])
    explorer = explore.discriminant(means, UNEQUAL, ["z", "$a^$", "_b"], most=5000)
    explorer.controls["n"].value = 5000
    for rows, k in zip(explorer.numbers["sample"], [1, 2, 0], strict=True):
        np.testing.assert_allclose(rows.mean(axis=0), MEANS[k], atol=0.1)
        np.testing.assert_allclose(np.cov(rows.T), UNEQUAL[k], atol=0.15)


def test_the_units_of_the_features_do_not_matter():
    units = np.array([1e-6, 1e6])
    rescaled = explore.discriminant(MEANS * units, SHARED * np.outer(units, units))
    assert rescaled.numbers["accuracy"] == pytest.approx(example_discriminant().numbers["accuracy"])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"means": np.eye(3)}, "means must have 2 features, but has 3"),
        ({"means": [[0, 0]]}, "means must have 2 to 5 rows"),
        ({"means": np.zeros((6, 2))}, "means must have 2 to 5 rows"),
        ({"covariances": UNEQUAL[:2]}, "one 2×2 matrix, or one for each of 3 means"),
        ({"covariances": [[1, 0], [1]]}, "one 2×2 matrix"),
        ({"covariances": [np.eye(2), np.ones((2, 3)), np.eye(2)]}, "covariances must"),
        ({"covariances": [[1, np.nan], [0, 1]]}, "covariances has missing values"),
        ({"covariances": [[1, 0.5], [0, 1]]}, "must be symmetric"),
        ({"covariances": [[1, 1], [1, 1]]}, "strictly between -1 and 1"),
        ({"covariances": -np.eye(2)}, "positive variances"),
        ({"labels": ["a", "a", "b"]}, "a different name to each of the 3 means"),
        ({"most": 5001}, "most must be a number from 10 to 5000"),
        ({"seed": -1}, "seed must be a number"),
    ],
)
def test_bad_input_gets_a_plain_error(changes, message):
    with pytest.raises(ValueError, match=message):
        explore.discriminant(**{"means": MEANS, "covariances": SHARED} | changes)
