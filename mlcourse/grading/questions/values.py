"""Values as plain JSON data, which is all that passes to and from a learner's code.

None, booleans, numbers, text and lists stand for themselves. Anything else is a dict with its
"type" and, if it is a container, its "values" (a DataFrame's by row) and any "labels".
"""

from collections.abc import KeysView, Mapping, Sequence, ValuesView
from datetime import date, datetime, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

_SCALARS = {type(None), bool, int, float, str}
_INFERRED = {"int64", "float64", "bool", "object", "str"}
_WIDEST_ITEM = 40_000  # bytes; a forged type must not fill the grader's memory


def _each(values: Any) -> list[Any]:
    return [value if type(value) in _SCALARS else plain(value) for value in values]


def _dtype(dtype: Any) -> Any:
    """Describe a column's type, or return None if pandas would work it out from the values."""
    if isinstance(dtype, pd.CategoricalDtype):
        return {"categories": _each(dtype.categories), "ordered": bool(dtype.ordered)}
    return None if str(dtype) in _INFERRED else str(dtype)


def _typed(data: dict[str, Any], **types: Any) -> dict[str, Any]:
    """Add those of a table's types that need saying."""
    return data | {
        name: said for name, said in types.items() if said and said != [None] * len(said)
    }


def _time(value: Any) -> dict[str, Any]:
    if isinstance(value, timedelta | np.timedelta64):
        return {"type": "time", "class": "Timedelta", "text": pd.Timedelta(value).isoformat()}
    moment = pd.Timestamp(value)
    kind = type(value).__name__ if type(value) in (date, datetime) else "Timestamp"
    return {"type": "time", "class": kind, "text": moment.isoformat()}


def plain(value: Any) -> Any:
    """Turn a value into plain data."""
    if value is pd.NA or value is pd.NaT:
        return np.nan
    if isinstance(value, np.datetime64 | np.timedelta64) and np.isnat(value):
        return np.nan
    if isinstance(value, date | timedelta | np.datetime64 | np.timedelta64):
        return _time(value)
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    if type(value) in _SCALARS or isinstance(value, str):
        return value
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, np.ndarray):
        if value.dtype.kind in "biufU":
            rows = value.tolist()
        else:  # tolist would turn some dates into whole numbers
            rows = _each(value if value.dtype.kind in "mM" else value.tolist())
        return {"type": "array", "dtype": value.dtype.str, "values": rows}
    if isinstance(value, pd.Series):
        index, name = _each(value.index), plain(value.name)
        data = {"type": "Series", "name": name, "labels": index, "values": _each(value)}
        return _typed(data, dtype=_dtype(value.dtype), index=_each(value.index.names))
    if isinstance(value, pd.DataFrame):
        data = {
            "type": "DataFrame",
            "columns": _each(value.columns),
            "labels": _each(value.index),
            "values": list(map(_each, value.to_numpy(dtype=object).tolist())),
        }
        return _typed(data, dtypes=list(map(_dtype, value.dtypes)), index=_each(value.index.names))
    if isinstance(value, Mapping):
        return {"type": "dict", "labels": _each(value), "values": _each(value.values())}
    if isinstance(value, set | frozenset):
        return {"type": "set", "values": sorted(_each(value), key=repr)}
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
        return data["type"] != "other" and is_data(data.get("values"))
    return not isinstance(data, list) or all(map(is_data, data))


def _as_type(column: pd.Series, dtype: Any) -> pd.Series:
    if isinstance(dtype, dict):
        return column.astype(pd.CategoricalDtype(restore(dtype["categories"]), dtype["ordered"]))
    return column.astype(_checked(pd.api.types.pandas_dtype(dtype))) if dtype else column


def _checked(dtype: Any) -> Any:
    if isinstance(dtype, np.dtype) and dtype.itemsize > _WIDEST_ITEM:
        raise TypeError(f"{dtype} is too wide a type")
    return dtype


def _array(data: dict[str, Any]) -> np.ndarray:
    dtype = _checked(np.dtype(data["dtype"]))
    if dtype.kind not in "mM":
        return np.array(restore(data["values"]) if dtype.kind == "O" else data["values"], dtype)
    cells = np.array(restore(data["values"]), object)
    return pd.Series(cells.ravel()).infer_objects().to_numpy().astype(dtype).reshape(cells.shape)


def _table(data: dict[str, Any]) -> pd.Series | pd.DataFrame:
    values, labels = restore(data["values"]), restore(data["labels"])
    if "index" in data:
        labels = pd.Index(labels).set_names(data["index"])
    if data["type"] == "Series":
        return _as_type(pd.Series(values, labels, name=restore(data["name"])), data.get("dtype"))
    table = pd.DataFrame(values, labels, restore(data["columns"]))
    for position, dtype in enumerate(data.get("dtypes", [])):
        if dtype:
            table.isetitem(position, _as_type(table.iloc[:, position], dtype))
    return table


def _moment(data: dict[str, Any]) -> Any:
    if data["class"] == "Timedelta":
        return pd.Timedelta(data["text"])
    moment = pd.Timestamp(data["text"])
    if data["class"] == "Timestamp":
        return moment
    return moment.date() if data["class"] == "date" else moment.to_pydatetime()


def restore(data: Any) -> Any:
    """Make a fresh value from plain data."""
    if isinstance(data, list):
        return [item if type(item) in _SCALARS else restore(item) for item in data]
    match data:
        case {"type": "array"}:
            return _array(data)
        case {"type": "Series" | "DataFrame"}:
            return _table(data)
        case {"type": "time"}:
            return _moment(data)
        case {"type": "set"}:
            return set(restore(data["values"]))
        case {"type": "dict"}:
            return dict(zip(restore(data["labels"]), restore(data["values"]), strict=True))
        case {"type": "tuple"}:
            return tuple(restore(data["values"]))
        case {"type": "other"}:
            raise TypeError(f"a {data['name']} is not plain data")
    return data
