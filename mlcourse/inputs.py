"""Turn a learner's lists, arrays and pandas objects into arrays, or say what is wrong with them."""

from collections.abc import Sized
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

MAX_CLASSES = 1000


def listing(values: Any, most: int = 10) -> str:
    """Quote the first few values, for an error message."""
    values = list(values)
    return ", ".join(map(repr, values[:most])) + (", …" if len(values) > most else "")


def _column(values: Any, name: str) -> pd.Series:
    if not isinstance(values, list | tuple | range) and not getattr(values, "shape", ()):
        raise ValueError(f"{name} must be a list, array or Series, not {type(values).__name__}.")
    if not hasattr(values, "shape"):
        values = np.array(values, dtype=object)  # otherwise [1, "a"] would turn into text
    if len(values.shape) == 2 and values.shape[1] == 1:
        values = np.asarray(values)[:, 0]
    if len(values.shape) != 1:
        raise ValueError(f"{name} must be a single column, but its shape is {values.shape}.")
    if len(values) == 0:
        raise ValueError(f"{name} is empty.")
    return pd.Series(values)


def _refuse_missing(missing: np.ndarray, name: str) -> None:
    if missing.any():
        raise ValueError(
            f"{name} has missing values ({missing.sum()}, the first at position "
            f"{np.argwhere(missing)[0, 0]}): drop those rows or fill them in."
        )


def labels(values: ArrayLike, name: str) -> tuple[np.ndarray, list[Any]]:
    """Return each label's position among the sorted classes, and those classes."""
    column = _column(values, name)
    try:
        codes, found = pd.factorize(column)
    except TypeError:
        raise ValueError(f"{name} must hold one label per row, not lists.") from None
    _refuse_missing(codes < 0, name)
    seen = [value.item() if isinstance(value, np.generic) else value for value in found.tolist()]
    if fractions := [value for value in seen if isinstance(value, float) and value % 1]:
        raise ValueError(
            f"{name} holds numbers such as {fractions[0]:.3g}, which look like probabilities or "
            "scores, not labels: apply a cutoff first."
        )
    if len(seen) > MAX_CLASSES:
        raise ValueError(f"{name} has {len(seen)} different labels; the limit is {MAX_CLASSES}.")
    try:
        classes = sorted(seen)
    except TypeError:
        raise ValueError(f"{name} mixes text and numbers as labels: {listing(seen)}.") from None
    return recode(codes, seen, classes, name), classes


def recode(codes: np.ndarray, old: list[Any], new: list[Any], name: str) -> np.ndarray:
    """Turn positions among the `old` classes into positions among the `new`."""
    if strangers := [label for label in old if label not in new]:
        raise ValueError(f"{name} holds {listing(strangers)}, but the labels are {listing(new)}.")
    return np.array([new.index(label) for label in old])[codes]


def two_classes(values: ArrayLike, name: str) -> tuple[np.ndarray, list[Any]]:
    """Return labels as 0 and 1, with the two classes that these stand for."""
    codes, classes = labels(values, name)
    if len(classes) != 2:
        raise ValueError(f"{name} must have two classes, but has {listing(classes)}.")
    return codes, classes


def positive_class(classes: list[Any], positive: Any) -> int:
    """Return the position of the positive class. Only 1 (or True) goes without saying."""
    if positive is None:
        if classes not in ([0, 1], [1]):
            raise ValueError(f"Say which class is positive with positive=: {listing(classes)}.")
        positive = 1
    if not pd.api.types.is_scalar(positive) or positive not in classes:
        shown = f'"{positive}"' if isinstance(positive, str) else positive
        raise ValueError(f"positive={shown} is not one of the labels: {listing(classes)}.")
    return classes.index(positive)


def _finite(values: Any, name: str) -> np.ndarray:
    try:
        array = np.asarray(values)
        missing = pd.isna(array)
        array = np.where(missing, 0, array).astype(float) if missing.any() else array.astype(float)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must hold only numbers, as many in every row.") from None
    _refuse_missing(np.atleast_1d(missing), name)
    if np.isinf(array).any():
        raise ValueError(f"{name} has infinite values: drop those rows or replace them.")
    return array


def numbers(values: ArrayLike, name: str) -> np.ndarray:
    """Return one column of finite floats."""
    return _finite(_column(values, name), name)


def number(value: Any, name: str, low: float, high: float) -> float:
    """Return a single number that lies between `low` and `high`."""
    if not isinstance(value, Real) or not low <= float(value) <= high:
        raise ValueError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}.")
    return float(value)


def features(values: ArrayLike, name: str, columns: int | None = None) -> np.ndarray:
    """Return a table of finite floats, with exactly `columns` columns if that is given."""
    table = _finite(values, name)
    if table.ndim != 2 or table.size == 0:
        raise ValueError(
            f"{name} must be a table with a row per observation, but its shape is {table.shape}."
        )
    if columns is not None and table.shape[1] != columns:
        raise ValueError(f"{name} must have {columns} features, but has {table.shape[1]}.")
    return table


def feature_names(values: Any) -> list[str]:
    """Return a table's column names, or x1, x2, … if it has none."""
    default = (f"x{j + 1}" for j in range(np.shape(values)[1]))
    return [str(name) for name in getattr(values, "columns", default)]


def images(values: ArrayLike, name: str) -> np.ndarray:
    """Return an (n, 28, 28) stack of grey levels, given that, one image, or rows of 784."""
    compact = isinstance(values, np.ndarray) and values.dtype == np.uint8
    stack = np.asarray(values) if compact else _finite(values, name)
    if stack.size == 0 or stack.shape not in [(28, 28), (784,)] + [
        (*stack.shape[:1], *pixels) for pixels in [(28, 28), (784,)]
    ]:
        raise ValueError(f"{name} must be 28×28 images, but its shape is {stack.shape}.")
    if not compact and (stack.min() < 0 or stack.max() > 255 or 0 < stack.max() <= 1):
        raise ValueError(
            f"{name} must hold grey levels from 0 to 255, but runs from {stack.min():g} to "
            f"{stack.max():g}: rescale it."
        )
    return stack.reshape(-1, 28, 28)


def same_length(**named: Sized) -> None:
    """Refuse arguments that do not have one entry for each observation."""
    (first, rows), *others = ((name, len(values)) for name, values in named.items())
    for name, length in others:
        if length != rows:
            raise ValueError(f"{first} has {rows} rows but {name} has {length}: they must match.")


def at_most(limit: int, unit: str = "rows", **named: Sized) -> None:
    """Refuse arguments that are too large to work on quickly."""
    for name, values in named.items():
        if len(values) > limit:
            size = f"{len(values):,} {unit}"
            raise ValueError(f"{name} has {size}; the limit is {limit:,}: take a sample.")


def scored(
    y_true: ArrayLike, scores: ArrayLike, positive: Any, name: str = "scores"
) -> tuple[np.ndarray, np.ndarray, list[Any], int]:
    """Check one number per two-class label: return is-positive, numbers, classes, position."""
    codes, classes = two_classes(y_true, "y_true")
    values = numbers(scores, name)
    same_length(**{"y_true": codes, name: values})
    position = positive_class(classes, positive)
    return codes == position, values, classes, position


def labelled(
    X: Any, y: ArrayLike, columns: int | None = 2, names: tuple[str, str] = ("X", "y")
) -> tuple[np.ndarray, np.ndarray, list[Any]]:
    """Check a table with two-class labels: return the table, labels as 0 and 1, and the classes."""
    table = features(X, names[0], columns)
    codes, classes = two_classes(y, names[1])
    same_length(**{names[0]: table, names[1]: codes})
    return table, codes, classes


def train_and_test(
    X_train: Any, y_train: ArrayLike, X_test: Any, y_test: ArrayLike, columns: int | None = 2
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, list[Any]]:
    """Check a two-class split: return its four parts, labels as 0 and 1, and the classes."""
    train, train_codes, classes = labelled(X_train, y_train, columns, ("X_train", "y_train"))
    test = features(X_test, "X_test", train.shape[1])
    if hasattr(X_train, "columns") and hasattr(X_test, "columns"):
        wanted, given = feature_names(X_train), feature_names(X_test)
        if wanted != given:
            raise ValueError(f"X_test has columns {listing(given)}, not {listing(wanted)}.")
    test_codes = recode(*labels(y_test, "y_test"), classes, "y_test")
    same_length(X_test=test, y_test=test_codes)
    return train, train_codes, test, test_codes, classes
