"""The explorer of a decision tree's depth."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.tree import DecisionTreeClassifier

from mlcourse import inputs
from mlcourse.explore._fits import Trials
from mlcourse.explore._model import Wording, explore_trials
from mlcourse.explore.controls import slider
from mlcourse.explore.explorer import Explorer
from mlcourse.explore.rendering import styled

MAX_ROWS = 20_000
MAX_DEPTH = 20


@styled
def tree_depth(X_train: Any, y_train: ArrayLike, X_test: Any, y_test: ArrayLike) -> Explorer:
    """Let a decision tree grow deeper, and watch its map and its training and test accuracy.

    Parameters
    ----------
    X_train, X_test : array-like, shape (n, 2)
        Two features, in up to 20,000 rows each.
    y_train, y_test : array-like
        Labels, of two classes.

    Returns
    -------
    Explorer
        With the control ``depth``, up to 20 or the depth at which the tree stops growing.
    """
    train, train_codes, test, test_codes, classes = inputs.train_and_test(
        X_train, y_train, X_test, y_test
    )
    inputs.at_most(MAX_ROWS, X_train=train)
    inputs.at_most(MAX_ROWS, X_test=test)

    tree = DecisionTreeClassifier(max_depth=MAX_DEPTH, random_state=0)
    depths = range(1, max(2, tree.fit(train, train_codes).get_depth()) + 1)
    X = pd.DataFrame(np.vstack([train, test]), columns=inputs.feature_names(X_train))
    y = pd.Series(classes).to_numpy()[np.append(train_codes, test_codes)]
    split = np.arange(len(train)), np.arange(len(train), len(y))
    return explore_trials(
        Trials(tree, X, y, {"max_depth": depths}, [split], scoring=None),
        X,
        y,
        classes,
        {"depth": slider("depth", 1, len(depths), 2)},
        Wording("accuracy", held_out="test"),
        describe=lambda grown: {"depth": grown.max_depth, "leaves": grown.get_n_leaves()},
        title=lambda numbers: f"Depth {numbers['depth']}, {numbers['leaves']} leaves",
    )
