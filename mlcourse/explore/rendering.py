"""Paint an explorer's figure, redrawing only what moves."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.ticker import AutoLocator, MaxNLocator
from PIL import Image

from mlcourse.plots.style import STYLE

DPI = 100
_LABEL_LINE = 36  # characters that fit beside a panel

#: Decorates an explorer's function, so that it looks the same whatever the learner's style.
styled = matplotlib.style.context(["default", STYLE])


def panels(*widths: float, height: float = 3.7, width: float = 9.0) -> tuple[Figure, list[Axes]]:
    """Return a figure that pyplot does not know of, and a row of axes of these relative widths."""
    figure = Figure(figsize=(width, height))
    return figure, list(figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0])


def _has_crowded_ticks(ax: Axes) -> bool:
    boxes = [label.get_window_extent().padded(3) for label in ax.get_xticklabels()]
    return any(one.overlaps(other) for one, other in pairwise(boxes))


def _lay_out(figure: Figure) -> None:
    """Place everything for good, with fewer ticks where long numbers would overprint."""
    for ax in figure.axes:
        if "$" not in ax.get_ylabel().replace(r"\$", ""):  # a formula cannot be broken
            ax.set_ylabel("\n".join(textwrap.wrap(ax.get_ylabel(), _LABEL_LINE)))
    figure.draw_without_rendering()
    for ax in figure.axes:
        for most in (4, 3, 2) if isinstance(ax.xaxis.get_major_locator(), AutoLocator) else ():
            if _has_crowded_ticks(ax):
                ax.xaxis.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10]))
    figure.set_layout_engine("none")


@dataclass(frozen=True)
class _Sheet:
    """Still artists, painted once on a clear sheet."""

    left: int
    bottom: int
    pixels: np.ndarray

    def draw(self, renderer: RendererAgg) -> None:
        renderer.draw_image(renderer.new_gc(), self.left, self.bottom, self.pixels)


class _Layers:
    """A figure at one scale: a background, the moving artists, and what lies over them.

    Still artists above a moving one (points, spines) are painted once on clear sheets, so a move
    neither covers them nor pays to draw them again.
    """

    def __init__(self, figure: Figure, moving: set[Artist]) -> None:
        stack: list[Artist] = []
        for ax in (ax for ax in figure.axes if ax not in moving):
            undrawn = [ax.patch] + ([] if ax.axison else [ax.xaxis, ax.yaxis, *ax.spines.values()])
            children = [child for child in ax.get_children() if child not in undrawn]
            children.sort(key=Artist.get_zorder)
            first = next((i for i, child in enumerate(children) if child in moving), len(children))
            stack += children[first:]
        stack += [artist for artist in figure.get_children() if artist in moving]

        width, height = map(round, figure.bbox.size)
        self._renderer = renderer = RendererAgg(width, height, figure.dpi)
        self._layers: list[Artist | _Sheet] = []
        for moves, artists in groupby(stack, moving.__contains__):
            if moves:
                self._layers += artists
                continue
            renderer.clear()
            for artist in artists:
                artist.draw(renderer)
            sheet = Image.fromarray(np.asarray(renderer.buffer_rgba())[::-1])
            if box := sheet.getbbox():
                self._layers.append(_Sheet(box[0], box[1], np.array(sheet.crop(box))))

        hidden = [artist for artist in stack if artist.get_visible()]
        for artist in hidden:
            artist.set_visible(False)
        renderer.clear()
        figure.draw(renderer)
        self._background = renderer.copy_from_bbox(figure.bbox)
        for artist in hidden:
            artist.set_visible(True)

    def paint(self) -> Image.Image:
        self._renderer.restore_region(self._background)
        for layer in self._layers:
            layer.draw(self._renderer)
        return Image.fromarray(np.asarray(self._renderer.buffer_rgba())).convert("RGB")


class Painter:
    """Paints a figure whose axis limits no longer change, unless the whole axes are moving."""

    def __init__(self, figure: Figure, moving: Sequence[Artist]) -> None:
        self._figure, self._moving = figure, set(moving)
        self._layers: dict[int, _Layers] = {}
        FigureCanvasAgg(figure)
        _lay_out(figure)

    def paint(self, scale: int = 1) -> Image.Image:
        """Return the picture, with `scale` pixels for each of an ordinary screen's."""
        self._figure.set_dpi(DPI * scale)
        try:
            if scale not in self._layers:
                self._layers[scale] = _Layers(self._figure, self._moving)
            return self._layers[scale].paint()
        finally:
            self._figure.set_dpi(DPI)
