"""explore.model, against scikit-learn's own cross-validation."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from mlcourse import explore
from tests.explore.examples import sweep

FOLDS = KFold(4, shuffle=True, random_state=1)


def table(rows=300):
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"age": rng.uniform(18, 80, rows), "income": rng.normal(6e4, 2e4, rows)})
    wealth = X.age / 20 + X.income / 2e4 + rng.normal(0, 0.7, rows)
    return X, np.where(wealth > 5.5, "approved", "not approved"), wealth


def example_model(times=1):
    X, y, _ = table(300 * times)
    return explore.model(DecisionTreeClassifier(random_state=0), X, y, max_depth=range(1, 9))


def test_a_pipeline_on_text_columns_scores_as_cross_validation_does():
    X, y, _ = table()
    X = X.assign(band=np.where(X.age > 50, "older", "younger"), rich=X.income > 6e4)
    encode = make_column_transformer((OneHotEncoder(), ["band", "rich"]))
    pipeline = make_pipeline(encode, LogisticRegression())
    explorer = explore.model(
        pipeline, X, y, cv=FOLDS, scoring="roc_auc", logisticregression__C=[0.001, 0.1, 10]
    )
    assert not hasattr(pipeline[-1], "coef_")
    for setting in sweep(explorer):
        pipeline.set_params(**setting)
        scores = cross_val_score(pipeline, X, y, cv=FOLDS, scoring="roc_auc")
        assert explorer.numbers["held_out_score"] == pytest.approx(scores.mean())
        counts = confusion_matrix(y, cross_val_predict(pipeline, X, y, cv=FOLDS))
        assert explorer.numbers["counts"].tolist() == counts.T.tolist()


def test_a_continuous_outcome_has_residuals_a_surface_and_a_positive_loss():
    X, _, y = table()
    loss = "neg_mean_absolute_error"
    explorer = explore.model(Ridge(), X, y, cv=FOLDS, scoring=loss, alpha=[1, 1e5])
    for setting in sweep(explorer):
        ridge, numbers = Ridge(**setting), explorer.numbers
        scores = cross_val_score(ridge, X, y, cv=FOLDS, scoring=loss)
        assert numbers["held_out_score"] == pytest.approx(-scores.mean())
        residuals = y - cross_val_predict(ridge, X, y, cv=FOLDS)
        assert np.sort(numbers["residuals"]) == pytest.approx(np.sort(residuals))
        grid = pd.DataFrame(numbers["grid"], columns=X.columns)
        assert numbers["surface"] == pytest.approx(ridge.fit(X, y).predict(grid))


def test_each_setting_is_fitted_once_for_each_fold():
    fits = []

    class Counted(DecisionTreeClassifier):
        def fit(self, X, y):
            fits.append((self.max_depth, self.criterion))
            return super().fit(X, y)

    X, y, _ = table()
    settings = {"max_depth": [1, 2, None], "criterion": ["gini", "entropy"]}
    explorer = explore.model(Counted(), X.assign(third=1), y, cv=3, **settings)
    for _ in range(2):
        list(sweep(explorer))
    assert len(fits) == 3 * len(set(fits)) == 18


@pytest.mark.parametrize(
    ("estimator", "settings", "message"),
    [
        (make_pipeline(LogisticRegression()), {"C": [1]}, "did you mean logisticregression__C"),
        (LogisticRegression(), {"C": 1}, "list of the values"),
        (LogisticRegression(), {}, "Name a setting"),
        (LogisticRegression, {"C": [1]}, "classifier or a regressor"),
        (LogisticRegression(), {"C": range(1, 999)}, "1 to 200"),
    ],
)
def test_a_slip_is_named(estimator, settings, message):
    with pytest.raises(ValueError, match=message):
        explore.model(estimator, *table()[:2], **settings)
