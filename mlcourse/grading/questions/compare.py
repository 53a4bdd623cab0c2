"""The one comparison of an answer with the right one, for self-checks and grading alike."""

import math
from typing import Any, Self

from msgspec import Struct

from mlcourse.grading.questions.outcomes import Outcome

_OTHER_KINDS = {"dict": "a dict", "set": "a set", "time": "a date or time"}
_FAMILIES = [
    {"a truth value", "a single number"},
    {"a sequence", "a Series", "a DataFrame", "a set"},
    {"a dict", "a Series", "a DataFrame"},
]
_EASING = 100  # times the author's tolerance, on unseen inputs
_EASED_AT_MOST = 1e-3  # unless the author allowed more


def _items(data: Any) -> list[Any] | None:
    """The values of a list, tuple, array, Series or DataFrame, in order."""
    if isinstance(data, dict) and data["type"] in ("array", "tuple", "Series", "DataFrame"):
        return data["values"]
    return data if isinstance(data, list) else None


def _hashable(label: Any) -> Any:
    if time := _time(label):
        return "time", time
    return label if (parts := _items(label)) is None else tuple(map(_hashable, parts))


def _by_label(data: Any) -> dict[Any, Any] | None:
    """The values of a dict or Series, or a DataFrame's columns, if their labels are unique."""
    if not isinstance(data, dict) or "labels" not in data:
        return None
    labels, values = data["labels"], data["values"]
    if data["type"] == "DataFrame":
        columns = [[row[j] for row in values] for j in range(len(data["columns"]))]
        values = [{"type": "Series", "labels": labels, "values": column} for column in columns]
        labels = data["columns"]
    found = dict(zip(map(_hashable, labels), values, strict=True))
    return found if len(found) == len(labels) else None


def kind_of(data: Any) -> str:
    """Say in words what sort of thing some plain data is."""
    if data is None:
        return "None"
    if isinstance(data, int | float):
        return "a truth value" if isinstance(data, bool) else "a single number"
    if isinstance(data, str):
        return "text"
    if _items(data) is not None:
        return (
            "a sequence" if isinstance(data, list) or "labels" not in data else f"a {data['type']}"
        )
    return _OTHER_KINDS.get(data["type"], "another type of object")


def same_kind(one: str, other: str) -> bool:
    """Say whether data of these two kinds could agree."""
    return one == other or any({one, other} <= family for family in _FAMILIES)


def _members(data: Any) -> list[Any] | None:
    """The values of a set, or of anything that `_items` takes."""
    return data["values"] if isinstance(data, dict) and data["type"] == "set" else _items(data)


def _time(data: Any) -> str | None:
    return data["text"] if isinstance(data, dict) and data["type"] == "time" else None


class Tolerance(Struct, frozen=True, omit_defaults=True):
    """How near to the solution's a result must be. Numbers are compared as by `numpy.isclose`."""

    rtol: float
    atol: float
    ordered: bool | None = None  # by default, order counts only where there are no labels

    def eased(self) -> Self:
        """Return a wider tolerance, which whatever scrapes past this one will clear."""
        rtol, atol = (max(t, min(_EASING * t, _EASED_AT_MOST)) for t in (self.rtol, self.atol))
        return type(self)(rtol, atol, self.ordered)

    def agree(self, outcome: Outcome, other: Outcome) -> bool:
        """Say whether two calls returned the same value, or raised the same kind of error."""
        if outcome.error or other.error:
            return outcome.error == other.error
        return self.difference(outcome.value, other.value) is None

    def difference(self, got: Any, expected: Any) -> str | None:
        """Say how one piece of plain data departs from the right one, or None if it does not.

        Containers match whatever their type. They align by label when both have labels, and
        otherwise by position, except that a dict has no positions.
        """
        if got == expected:
            return None
        if isinstance(got, int | float) and isinstance(expected, int | float):
            return self._numbers(got, expected)
        if isinstance(got, str) and isinstance(expected, str):
            return "A value differs."
        if _time(got) and _time(expected):
            return None if _time(got) == _time(expected) else "A value differs."
        is_free = kind_of(expected) == "a set" or (
            self.ordered is False and not _by_label(expected)
        )
        if is_free and _members(got) is not None and _members(expected) is not None:
            return self._in_any_order(_members(got) or [], _members(expected) or [])

        if (wanted := _by_label(expected)) is not None and (given := _by_label(got)) is not None:
            if wanted.keys() != given.keys():
                return "The labels differ."
            if self.ordered and list(map(_hashable, got["labels"])) != list(
                map(_hashable, expected["labels"])
            ):
                return "The order differs."
            pairs = [(given[label], value) for label, value in wanted.items()]
        elif (right := _items(expected)) is not None and (theirs := _items(got)) is not None:
            if len(theirs) != len(right):
                return f"The shape differs: a length of {len(theirs)} where {len(right)} is due."
            pairs = list(zip(theirs, right, strict=True))
        else:
            return f"There is {kind_of(got)} where {kind_of(expected)} is due."
        for part, right_part in pairs:
            if found := self.difference(part, right_part):
                return found
        return None

    def _in_any_order(self, got: list[Any], expected: list[Any]) -> str | None:
        if len(got) != len(expected):
            return f"There are {len(got)} items where {len(expected)} are due."
        left, within = list(expected), Tolerance(self.rtol, self.atol)
        for item in got:
            match = next(
                (i for i, right in enumerate(left) if not within.difference(item, right)), None
            )
            if match is None:
                return "An item differs."
            del left[match]
        return None

    def _numbers(self, got: float, expected: float) -> str | None:
        if math.isnan(got):
            return None if math.isnan(expected) else "There is NaN where a number is due."
        if math.isfinite(expected) and abs(got - expected) <= self.atol + self.rtol * abs(expected):
            return None
        return "A value differs."
