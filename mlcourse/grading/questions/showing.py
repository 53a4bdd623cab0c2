"""Write plain data for a learner to read."""

from typing import Any

_SHOWN = 600  # characters of a value in feedback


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
        case {"type": "set"}:
            return "{" + _text(data["values"])[1:-1] + "}"
        case {"type": "time"}:
            return str(data["text"]).removesuffix("T00:00:00")
        case {"type": "other"}:
            return f"<{data['name']}>"
    return repr(data)


def show(data: Any) -> str:
    """Write plain data for a learner to read, cut short if it is long."""
    text = _text(data)
    most = _SHOWN * (3 if "\n" in text else 1)
    return text if len(text) <= most else text[:most] + " …"
