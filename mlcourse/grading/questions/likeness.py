"""Recognise a result that is right but for its form, whatever the question."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from mlcourse.grading.questions.compare import Tolerance

Change = Callable[[np.ndarray], np.ndarray]


def _values(data: Any) -> Any:
    if isinstance(data, dict):
        return _values(data.get("values"))
    return [_values(item) for item in data] if isinstance(data, list) else data


def _numbers(data: Any) -> np.ndarray | None:
    try:
        array = np.array(_values(data))
    except ValueError:  # rows of different lengths
        return None
    return array.astype(float) if array.dtype.kind in "if" else None


def _rounded(places: int) -> Change:
    return lambda right: right.round(places)


def _changes() -> Iterator[tuple[Change, str]]:
    yield np.transpose, "Your result is transposed: swap its rows and columns."
    yield np.negative, "Your result has the opposite sign: is a subtraction the wrong way round?"
    yield lambda right: 100 * right, "Your result is 100 times too large: is it in percent?"
    yield lambda right: right / 100, "Your result is 100 times too small: is a percentage due?"
    for places in range(1, 6):
        yield _rounded(places), "Your result is rounded: give it in full, and round only to print."


def likeness(pairs: list[tuple[Any, Any]], tolerance: Tolerance) -> str:
    """Name the one change that turns every right result into the learner's, if there is one."""
    arrays = []
    for got, right in pairs:
        theirs, ours = _numbers(got), _numbers(right)
        if theirs is None or ours is None:
            return ""
        arrays.append((theirs, ours))

    def explains(change: Change) -> bool:
        return all(
            got.shape == change(right).shape
            and np.allclose(got, change(right), tolerance.rtol, tolerance.atol, equal_nan=True)
            for got, right in arrays
        )

    if explains(np.asarray):  # the numbers are right, and the fault is in the labels
        return ""
    return next((sentence for change, sentence in _changes() if explains(change)), "")
