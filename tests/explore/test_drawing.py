from functools import cache

import numpy as np
import pytest
from scipy import ndimage
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

from mlcourse import datasets, explore
from mlcourse.explore._draw_digit import PROMPT, as_mnist
from tests.explore.examples import sweep

TURN = np.linspace(0, 2 * np.pi, 30)
STROKES = {
    0: np.column_stack([0.5 + 0.22 * np.sin(TURN), 0.5 - 0.35 * np.cos(TURN)]),
    1: np.array([[0.5, 0.15], [0.5, 0.85]]),
    7: np.array([[0.25, 0.2], [0.75, 0.2], [0.45, 0.85]]),
}


@cache
def digits(count):
    images, labels = datasets.load_mnist("train")
    return images[:count].reshape(-1, 784).copy(), labels[:count]


@cache
def reader(count=3000):
    return make_pipeline(PCA(50, svd_solver="covariance_eigh"), SVC(C=10)).fit(*digits(count))


def example_draw_digit(times=1):
    return explore.draw_digit(reader(3000 * times))


def test_the_scores_are_the_models_for_the_image_shown():
    explorer, ink = example_draw_digit(), []
    for _ in sweep(explorer):
        row = explorer.numbers["image"].reshape(1, 784)
        assert explorer.numbers["scores"] == pytest.approx(reader().decision_function(row)[0])
        assert explorer.numbers["digit"] == reader().predict(row)[0]
        ink.append(row.sum())
    assert ink[0] < ink[1] < ink[2]


@pytest.mark.parametrize("digit", STROKES)
def test_a_drawing_is_read_wherever_it_is_and_whatever_its_size(digit):
    explorer = example_draw_digit()
    for stroke in (STROKES[digit], STROKES[digit] / 5 + (0.75, 0.02)):
        explorer.controls["drawing"].value = [stroke.tolist()]
        assert explorer.numbers["digit"] == digit


@pytest.mark.parametrize("digit", STROKES)
def test_a_drawing_is_scaled_and_centred_as_mnist_is(digit):
    real = digits(3000)[0].reshape(-1, 28, 28)
    image = as_mnist([STROKES[digit] / 4], pen=2.5)
    centre = ndimage.center_of_mass(real.mean(axis=0))
    assert ndimage.center_of_mass(image) == pytest.approx(centre, abs=0.55)
    assert image.any(axis=1).sum() == pytest.approx(np.median(real.any(axis=2).sum(axis=1)), abs=1)
    assert image.max() == 255


@pytest.mark.parametrize("drawing", [[], [[[0.5, 0.5]]]], ids=["cleared", "a stray tap"])
def test_a_blank_canvas_gets_a_prompt_and_the_model_is_not_asked(drawing):
    asked = []
    explorer = explore.draw_digit(lambda X: asked.append(X) or np.eye(10)[[4]])
    assert explorer.numbers["digit"] == 4
    asked.clear()
    explorer.controls["drawing"].value = drawing
    assert (explorer.numbers["digit"], asked) == (None, [])
    assert explorer.headline == PROMPT


def test_shows_probabilities_where_the_model_has_them():
    explorer = explore.draw_digit(MultinomialNB().fit(*digits(3000)))
    assert explorer.numbers["scores"].sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("svm", "must be a fitted classifier"),
        (SVC, "must be a fitted classifier"),
        (SVC(), "not fitted"),
        (LogisticRegression().fit(np.eye(2), [2, 7]), "must take 784 grey levels, but takes 2"),
        (lambda X: [7], "ten finite scores"),
    ],
)
def test_bad_input_gets_a_plain_error(model, message):
    with pytest.raises(ValueError, match=message):
        explore.draw_digit(model)
