"""Turn a learner's lists, arrays and pandas objects into arrays, or say what is wrong with them."""

import re
from collections.abc import Sized
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

MAX_CLASSES = 1000


class InputError(ValueError):
    """Something is wrong with an argument. A notebook shows the message without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [f"ValueError: {self}"]


def spelt(value: float, precision: float) -> str:
    """Write a number in full, with the decimals that tell apart two that are `precision` apart."""
    decimals = max(0, -int(np.floor(np.log10(precision)))) if precision > 0 else 0
    text = f"{value:,.{decimals}f}" if abs(value) >= 10_000 else f"{value:.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def listing(values: Any, most: int = 10) -> str:
    """Quote the first few values, for an error message."""
    values = list(values)
    return ", ".join(map(repr, values[:most])) + (", …" if len(values) > most else "")


def _column(values: Any, name: str) -> pd.Series:
    if not isinstance(values, list | tuple | range) and not getattr(values, "shape", ()):
        raise InputError(f"{name} must be a list, array or Series, not {type(values).__name__}.")
    if not hasattr(values, "shape"):
        values = np.array(values, dtype=object)  # otherwise [1, "a"] would turn into text
    if len(values.shape) == 2 and values.shape[1] == 1:
        values = np.asarray(values)[:, 0]
    if len(values.shape) != 1:
        raise InputError(f"{name} must be a single column, but its shape is {values.shape}.")
    if len(values) == 0:
        raise InputError(f"{name} is empty.")
    return pd.Series(values)


def _refuse_missing(missing: np.ndarray, name: str) -> None:
    if missing.any():
        raise InputError(
            f"{name} has missing values ({missing.sum()}, the first at position "
            f"{np.argwhere(missing)[0, 0]}): drop those rows or fill them in."
        )


def labels(values: ArrayLike, name: str) -> tuple[np.ndarray, list[Any]]:
    """Return each label's position among the sorted classes, and those classes."""
    column = _column(values, name)
    try:
        codes, found = pd.factorize(column)
    except TypeError:
        raise InputError(f"{name} must hold one label per row, not lists.") from None
    _refuse_missing(codes < 0, name)
    seen = [value.item() if isinstance(value, np.generic) else value for value in found.tolist()]
    if fractions := [value for value in seen if isinstance(value, float) and value % 1]:
        raise InputError(
            f"{name} holds numbers such as {fractions[0]:.3g}, which look like probabilities or "
            "scores, not labels: apply a cutoff first."
        )
    if len(seen) > MAX_CLASSES:
        raise InputError(f"{name} has {len(seen)} different labels; the limit is {MAX_CLASSES}.")
    try:
        classes = sorted(seen)
    except TypeError:
        raise InputError(f"{name} mixes text and numbers as labels: {listing(seen)}.") from None
    return recode(codes, seen, classes, name), classes


def recode(codes: np.ndarray, old: list[Any], new: list[Any], name: str) -> np.ndarray:
    """Turn positions among the `old` classes into positions among the `new`."""
    if strangers := [label for label in old if label not in new]:
        raise InputError(f"{name} holds {listing(strangers)}, but the labels are {listing(new)}.")
    return np.array([new.index(label) for label in old])[codes]


def two_classes(values: ArrayLike, name: str) -> tuple[np.ndarray, list[Any]]:
    """Return labels as 0 and 1, with the two classes that these stand for."""
    codes, classes = labels(values, name)
    if len(classes) != 2:
        raise InputError(f"{name} must have two classes, but has {listing(classes)}.")
    return codes, classes


def positive_class(classes: list[Any], positive: Any) -> int:
    """Return the position of the positive class. Only 1 (or True) goes without saying."""
    if positive is None:
        if classes not in ([0, 1], [1]):
            raise InputError(f"Say which class is positive with positive=: {listing(classes)}.")
        positive = 1
    if not pd.api.types.is_scalar(positive) or positive not in classes:
        shown = f'"{positive}"' if isinstance(positive, str) else positive
        raise InputError(f"positive={shown} is not one of the labels: {listing(classes)}.")
    return classes.index(positive)


def _finite(values: Any, name: str) -> np.ndarray:
    try:
        array = np.asarray(values)
        missing = pd.isna(array)
        array = np.where(missing, 0, array).astype(float) if missing.any() else array.astype(float)
    except (TypeError, ValueError):
        raise InputError(f"{name} must hold only numbers, as many in every row.") from None
    _refuse_missing(np.atleast_1d(missing), name)
    if np.isinf(array).any():
        raise InputError(f"{name} has infinite values: drop those rows or replace them.")
    return array


def numbers(values: ArrayLike, name: str) -> np.ndarray:
    """Return one column of finite floats."""
    return _finite(_column(values, name), name)


def number(value: Any, name: str, low: float, high: float) -> float:
    """Return a single number that lies between `low` and `high`."""
    if not isinstance(value, Real) or not low <= float(value) <= high:
        raise InputError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}.")
    return float(value)


def _refuse_columns(table: pd.DataFrame, name: str) -> None:
    """Name the first column that is not all numbers."""
    for position, label in enumerate(table.columns):
        column, called = table.iloc[:, position], f"The column {label!r} of {name}"
        if not pd.api.types.is_numeric_dtype(column):
            others = column[pd.to_numeric(column.astype(object), errors="coerce").isna()].dropna()
            if len(others):
                raise InputError(
                    f"{called} must hold only numbers, but has {others.iloc[0]!r}: drop it, or "
                    "encode it with pd.get_dummies or a OneHotEncoder."
                )
        _refuse_missing(column.isna().to_numpy(), called)


def name_the_column(X: Any, complaint: str) -> None:
    """Say which column an estimator was complaining of, if its words point to one."""
    if not isinstance(X, pd.DataFrame):
        return
    if "contains NaN" in complaint:
        for label in X.columns[X.isna().any()]:
            _refuse_missing(X[label].isna().to_numpy(), f"The column {label!r} of X")
    if quoted := re.search("string to float: '(.*)'", complaint):
        _refuse_columns(X.loc[:, (X.astype(str) == quoted[1]).any()], "X")
    if "DType" in complaint or "Timestamp" in complaint:
        _refuse_columns(X.select_dtypes(["datetime", "datetimetz"]), "X")


def features(values: ArrayLike, name: str, columns: int | None = None) -> np.ndarray:
    """Return a table of finite floats, with exactly `columns` columns if that is given."""
    if isinstance(values, pd.DataFrame):
        _refuse_columns(values, name)
    table = _finite(values, name)
    if table.ndim != 2 or table.size == 0:
        raise InputError(
            f"{name} must be a table with a row per observation, but its shape is {table.shape}."
        )
    if columns is not None and table.shape[1] != columns:
        raise InputError(f"{name} must have {columns} features, but has {table.shape[1]}.")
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
        raise InputError(f"{name} must be 28×28 images, but its shape is {stack.shape}.")
    if not compact and (stack.min() < 0 or stack.max() > 255 or 0 < stack.max() <= 1):
        raise InputError(
            f"{name} must hold grey levels from 0 to 255, but runs from {stack.min():g} to "
            f"{stack.max():g}: rescale it."
        )
    return stack.reshape(-1, 28, 28)


def labelled_images(stack: Any, y: ArrayLike) -> tuple[np.ndarray, np.ndarray, list[Any]]:
    """Check images with labels: return the images, each label's position, and the classes."""
    checked = images(stack, "images")
    codes, classes = labels(y, "labels")
    same_length(images=checked, labels=codes)
    return checked, codes, classes


def same_length(**named: Sized) -> None:
    """Refuse arguments that do not have one entry for each observation."""
    (first, rows), *others = ((name, len(values)) for name, values in named.items())
    for name, length in others:
        if length != rows:
            raise InputError(f"{first} has {rows} rows but {name} has {length}: they must match.")


def at_most(limit: int, unit: str = "rows", **named: Sized) -> None:
    """Refuse arguments that are too large to work on quickly."""
    for name, values in named.items():
        if len(values) > limit:
            size = f"{len(values):,} {unit}"
            raise InputError(f"{name} has {size}; the limit is {limit:,}: take a sample.")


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
            raise InputError(f"X_test has columns {listing(given)}, not {listing(wanted)}.")
    test_codes = recode(*labels(y_test, "y_test"), classes, "y_test")
    same_length(X_test=test, y_test=test_codes)
    return train, train_codes, test, test_codes, classes
