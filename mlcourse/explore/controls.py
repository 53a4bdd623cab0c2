"""The sliders and menus of explorers."""

from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets
import numpy as np


class _None:
    """Stands for the option None, which ipywidgets would take for no option at all."""


def _look(description: str, width: str = "") -> dict[str, Any]:
    width = width or f"max(420px, 300px + {len(description)}ch)"
    return {
        "description": description,
        "style": {"description_width": "initial"},
        "layout": {"width": width, "max_width": "100%"},
    }


def slider(description: str, low: float, high: float, value: float, step: float = 1) -> Any:
    """Return a slider: of whole numbers if its limits and step are ints."""
    settings = {"min": low, "max": high, "step": step, "value": value} | _look(description)
    if all(isinstance(number, int) for number in (low, high, step)):
        return widgets.IntSlider(**settings)
    decimals = len(np.format_float_positional(step, 6, fractional=False).partition(".")[2])
    return widgets.FloatSlider(readout_format=f".{decimals}f", **settings)


def label_of(value: Any) -> str:
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def steps(description: str, values: Iterable[Any], value: Any) -> Any:
    """Return a slider over unevenly spaced values, or over any others."""
    values = list(values)
    options = [(label_of(option), _None if option is None else option) for option in values]
    index = values.index(value)
    return widgets.SelectionSlider(options=options, index=index, **_look(description))


def choice(description: str, values: Iterable[Any]) -> Any:
    """Return a menu, at its first option."""
    options = [(str(option), option) for option in values]
    return widgets.Dropdown(options=options, **_look(description, "auto"))


def positions(control: Any) -> list[Any]:
    """List the values that a control can take, in order; none if it is not a slider or menu."""
    if hasattr(control, "options"):
        return [value for _, value in control.options]
    if not hasattr(control, "step"):
        return []
    count = round((control.max - control.min) / control.step) + 1
    return [min(round(control.min + i * control.step, 12), control.max) for i in range(count)]


def setting_of(control: Any) -> Any:
    """Return what the browser knows a control's value by: for a list of options, its place."""
    return control.index if hasattr(control, "options") else control.value


def value_at(control: Any, setting: Any) -> Any:
    """The reverse of `setting_of`."""
    value = control.options[setting][1] if hasattr(control, "options") else setting
    return None if value is _None else value
