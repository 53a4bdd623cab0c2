"""Values as plain JSON data, which is all that passes to and from a learner's code.

None, booleans, numbers, text and lists stand for themselves. Anything else is a dict with its
"type" and, if it is a container, its "values" (a DataFrame's by row) and any "labels".
"""

from collections.abc import KeysView, Mapping, Sequence, ValuesView
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

_SCALARS = {type(None), bool, int, float, str}
_SHOWN = 600  # characters of a value in feedback


def _each(values: Any) -> list[Any]:
    return [value if type(value) in _SCALARS else plain(value) for value in values]


def plain(value: Any) -> Any:
    """Turn a value into plain data."""
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    if type(value) in _SCALARS or isinstance(value, str):
        return value
    if isinstance(value, Real | Decimal):
        return float(value)
    if value is pd.NA:
        return np.nan
    if isinstance(value, np.ndarray):
        rows = value.tolist() if value.dtype.kind in "biufU" else _each(value.tolist())
        return {"type": "array", "dtype": value.dtype.str, "values": rows}
    if isinstance(value, pd.Series):
        index, name = _each(value.index), plain(value.name)
        return {"type": "Series", "name": name, "labels": index, "values": _each(value)}
    if isinstance(value, pd.DataFrame):
        return {
            "type": "DataFrame",
            "columns": _each(value.columns),
            "labels": _each(value.index),
            "values": [_each(row) for row in value.itertuples(index=False, name=None)],
        }
    if isinstance(value, Mapping):
        return {"type": "dict", "labels": _each(value), "values": _each(value.values())}
    if isinstance(value, tuple):
        return {"type": "tuple", "values": _each(value)}
    if isinstance(
        value, Sequence | KeysView | ValuesView | pd.Index | pd.api.extensions.ExtensionArray
    ):
        return _each(value)
    return {"type": "other", "name": type(value).__name__}


def is_data(data: Any) -> bool:
    """Say whether `plain` could keep the whole of a value."""
    if isinstance(data, dict):
        return data["type"] != "other" and is_data(data["values"])
    return not isinstance(data, list) or all(map(is_data, data))


def restore(data: Any) -> Any:
    """Make a fresh value from plain data. Only the course's own data is ever restored."""
    if isinstance(data, list):
        return [restore(item) if isinstance(item, list | dict) else item for item in data]
    match data:
        case {"type": "array"}:
            return np.array(data["values"], data["dtype"])
        case {"type": "Series"}:
            return pd.Series(data["values"], restore(data["labels"]), name=data["name"])
        case {"type": "DataFrame"}:
            return pd.DataFrame(data["values"], restore(data["labels"]), restore(data["columns"]))
        case {"type": "dict"}:
            return dict(zip(restore(data["labels"]), restore(data["values"]), strict=True))
        case {"type": "tuple"}:
            return tuple(restore(data["values"]))
        case {"type": "other"}:
            raise TypeError(f"a {data['name']} is not plain data")
    return data


def _pairs(labels: list[Any], values: list[Any]) -> str:
    pairs = zip(labels[:_SHOWN], values, strict=False)
    return "{" + ", ".join(f"{_text(label)}: {_text(value)}" for label, value in pairs) + "}"


def _text(data: Any) -> str:
    match data:
        case float():
            return repr(float(f"{data:.7g}"))
        case list():
            return "[" + ", ".join(map(_text, data[:_SHOWN])) + "]"
        case {"type": "array"}:
            return f"array({_text(data['values'])})"
        case {"type": "tuple"}:
            return f"({_text(data['values'])[1:-1]})"
        case {"type": "dict"}:
            return _pairs(data["labels"], data["values"])
        case {"type": "Series"}:
            return f"Series({_pairs(data['labels'], data['values'])})"
        case {"type": "DataFrame"}:
            rows = zip(data["labels"][:12], data["values"], strict=False)
            table = [["", *data["columns"][:12]], *([label, *row[:12]] for label, row in rows)]
            cells = [[c if isinstance(c, str) else _text(c) for c in row] for row in table]
            widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
            lines = ["  ".join(map(str.rjust, row, widths)) for row in cells]
            size = f"DataFrame of {len(data['labels'])} rows and {len(data['columns'])} columns"
            return "\n".join([size, *lines])
        case {"type": "other"}:
            return f"<{data['name']}>"
    return repr(data)


def show(data: Any) -> str:
    """Write plain data for a learner to read, cut short if it is long."""
    text = _text(data)
    most = _SHOWN * (3 if "\n" in text else 1)
    return text if len(text) <= most else text[:most] + " …"
