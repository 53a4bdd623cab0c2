"""The base of every explorer: controls, one figure, and a redraw of only what moves."""

import io
import struct
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from html import escape
from itertools import groupby
from typing import Any

import ipywidgets as widgets
import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import putchunk

from mlcourse.plots.style import STYLE

#: What an update returns: the line above the picture, and the numbers behind the picture.
View = tuple[str, dict[str, Any]]

#: Decorates an explorer's function, so that it looks the same whatever the learner's style.
styled = mpl.rc_context(STYLE)

_FONT = ImageFont.truetype(findfont("DejaVu Sans"), 16, layout_engine=ImageFont.Layout.BASIC)


def panels(*widths: float, height: float = 3.7, width: float = 9.0) -> tuple[Figure, list[Axes]]:
    """Return a figure that pyplot does not know of, and a row of axes of these relative widths."""
    figure = Figure(figsize=(width, height))
    return figure, list(figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0])


def _look(description: str, width: str = "420px") -> dict[str, Any]:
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


def steps(description: str, values: Iterable[Any], value: Any) -> Any:
    """Return a slider over unevenly spaced values."""
    return widgets.SelectionSlider(options=list(values), value=value, **_look(description))


def choice(description: str, options: Iterable[Any], value: Any = None) -> Any:
    """Return a menu, by default at its first option."""
    options = list(options)
    value = options[0] if value is None else value
    return widgets.Dropdown(options=options, value=value, **_look(description, "auto"))


def positions(control: Any) -> list[Any]:
    """List the values that a control can take, in order; none if it is not a slider or menu."""
    if hasattr(control, "options"):
        return list(control.options)
    if not hasattr(control, "step"):
        return []
    count = round((control.max - control.min) / control.step) + 1
    return [min(round(control.min + i * control.step, 12), control.max) for i in range(count)]


def _png(picture: Image.Image) -> bytes:
    """Encode RGB with no row filters. Pillow insists on trying them, and takes twice as long."""
    rgb = np.asarray(picture).reshape(picture.height, -1)
    rows = np.pad(rgb, [(0, 0), (1, 0)])  # a leading 0 means "no filter"
    encoded = io.BytesIO(b"\x89PNG\r\n\x1a\n")
    encoded.seek(0, io.SEEK_END)
    putchunk(encoded, b"IHDR", struct.pack(">2I5B", *picture.size, 8, 2, 0, 0, 0))
    putchunk(encoded, b"IDAT", zlib.compress(rows.data, 1))
    putchunk(encoded, b"IEND")
    return encoded.getvalue()


class Explorer:
    """A picture that follows its controls.

    Parameters
    ----------
    figure : Figure
        With everything drawn that does not move. Axis limits must not change afterwards.
    controls : dict
        Widgets with a ``value``, by name. The first is the main one.
    update : callable
        Takes each control's value by name, changes the moving artists, and returns a `View`.
    moving : sequence of Artist
        Every artist that `update` changes.
    alt : str
        What the picture shows, for those who cannot see it.
    extras : sequence of Widget
        Further widgets to show beside the controls, such as a play button.

    Attributes
    ----------
    controls : dict
        The controls. Setting one's ``value`` redraws the picture.
    png : bytes
        The picture now showing.
    headline : str
        The line at its top.
    numbers : dict
        The numbers behind that picture.
    """

    def __init__(
        self,
        figure: Figure,
        controls: dict[str, Any],
        update: Callable[..., View],
        moving: Sequence[Artist],
        *,
        alt: str,
        extras: Sequence[Any] = (),
    ) -> None:
        self.figure, self.controls, self.alt = figure, controls, alt
        self._update = update
        self._canvas = FigureCanvasAgg(figure)
        figure.suptitle(" ")  # keeps room for the headline
        self._recompute()
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        self._prepare_layers(set(moving))
        self._image = widgets.Image(
            value=self._render(), format="png", layout={"max_width": "100%"}
        )
        row = widgets.Box(
            [*controls.values(), *extras], layout={"flex_flow": "row wrap", "grid_gap": "0 24px"}
        )
        # ipywidgets' Image takes no alt text, so screen readers get it from an empty element.
        label = widgets.HTML(f'<div role="img" aria-label="{escape(alt)}"></div>')
        self.widget = widgets.VBox([row, label, self._image], layout={"align_items": "flex-start"})
        for control in controls.values():
            control.observe(self._move, "value")

    @property
    def png(self) -> bytes:
        return bytes(self._image.value)

    def _recompute(self) -> None:
        values = {name: control.value for name, control in self.controls.items()}
        headline, self.numbers = self._update(**values)
        self.headline = headline.replace(r"\$", "$")  # as `literal` left it, for Matplotlib

    def _prepare_layers(self, moving: set[Artist]) -> None:
        """Split the picture into a background, the moving artists, and what lies over them.

        Still artists above a moving one (points, spines, legends) are painted once on clear
        sheets, so a move neither covers them nor pays to draw them again.
        """
        stack: list[Artist] = []
        for ax in self.figure.axes:
            undrawn = [ax.patch] + ([] if ax.axison else [ax.xaxis, ax.yaxis, *ax.spines.values()])
            children = [child for child in ax.get_children() if child not in undrawn]
            children.sort(key=Artist.get_zorder)
            first = next((i for i, child in enumerate(children) if child in moving), len(children))
            stack += children[first:]
        stack += [artist for artist in self.figure.get_children() if artist in moving]

        renderer = self._canvas.get_renderer()
        self._layers: list[Artist | tuple[int, int, np.ndarray]] = []
        for moves, artists in groupby(stack, moving.__contains__):
            if moves:
                self._layers += artists
                continue
            renderer.clear()
            for artist in artists:
                artist.draw(renderer)
            sheet = Image.fromarray(np.asarray(renderer.buffer_rgba())[::-1])
            if box := sheet.getbbox():
                self._layers.append((box[0], box[1], np.array(sheet.crop(box))))

        hidden = [artist for artist in stack if artist.get_visible()]
        for artist in hidden:
            artist.set_visible(False)
        self._canvas.draw()
        self._background = self._canvas.copy_from_bbox(self.figure.bbox)
        for artist in hidden:
            artist.set_visible(True)

    def _render(self) -> bytes:
        renderer = self._canvas.get_renderer()
        self._canvas.restore_region(self._background)
        for layer in self._layers:
            if isinstance(layer, Artist):
                layer.draw(renderer)
            else:
                renderer.draw_image(renderer.new_gc(), *layer)
        picture = Image.fromarray(np.asarray(renderer.buffer_rgba())).convert("RGB")
        # Matplotlib would spend longer on this line of text than on all the rest.
        ImageDraw.Draw(picture).text((picture.width / 2, 3), self.headline, "black", _FONT, "ma")
        return _png(picture)

    def _move(self, _change: Any) -> None:
        self._recompute()
        self._image.value = self._render()

    def __repr__(self) -> str:
        return f"Explorer of {', '.join(self.controls)}: run this cell to move its controls."

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still = {"image/png": b64encode(self.png).decode(), "text/plain": repr(self)}
        return self.widget._repr_mimebundle_() | still, {"image/png": {"alt": self.alt}}
