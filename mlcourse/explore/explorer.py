"""What every explorer is: controls, one figure, and the words that go with it."""

import io
import textwrap
import threading
import weakref
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from mlcourse.explore import view
from mlcourse.explore.controls import setting_of, value_at
from mlcourse.explore.rendering import Painter

Numbers = dict[str, Any]

#: What an update returns: the line above the picture, and the numbers behind the picture.
View = tuple[str, Numbers]

_FONT = ImageFont.truetype(findfont("DejaVu Sans"), 16, layout_engine=ImageFont.Layout.BASIC)
_LINE = 24  # pixels for a line of a still picture's headline


@dataclass(frozen=True)
class Frame:
    """An explorer at one setting of its controls."""

    headline: str
    details: str
    picture: Image.Image

    @property
    def webp(self) -> bytes:
        self.picture.save(file := io.BytesIO(), "webp", method=0, quality=85)
        return file.getvalue()


def _as_text(label: str) -> str:
    return label.replace(r"\$", "$")  # as `literal` left it, for Matplotlib


def _close(widgets: Sequence[Any]) -> None:
    for widget in widgets:
        for part in (widget, widget.layout, getattr(widget, "style", widget)):
            part.close()


class Explorer:
    """A picture that follows its controls. End a cell with one to show it.

    Parameters
    ----------
    figure : Figure
        With everything drawn that does not move.
    controls : dict
        Widgets with a ``value``, by name. The first is the main one.
    update : callable
        Takes each control's value by name, changes the moving artists, and returns a `View`. It
        is also called for values that the controls may have next, so it must change nothing else.
    moving : sequence of Artist
        Every artist that `update` changes.
    alt : str
        What the picture shows, for those who cannot see it.
    details : callable, optional
        Puts the numbers that the picture holds into words.
    note : str
        What a reader should know about how the data was used.
    extras : sequence of Widget
        Further widgets to show beside the controls, such as a play button.
    costly : sequence of str
        The controls whose moves are too slow to prepare unasked.

    Attributes
    ----------
    controls : dict
        The controls. Setting one's ``value`` redraws the picture.
    """

    def __init__(
        self,
        figure: Figure,
        controls: dict[str, Any],
        update: Callable[..., View],
        moving: Sequence[Artist],
        *,
        alt: str,
        details: Callable[[Numbers], str] = lambda _: "",
        note: str = "",
        extras: Sequence[Any] = (),
        costly: Sequence[str] = (),
    ) -> None:
        self.controls, self.alt, self.note = controls, alt, _as_text(note)
        self.extras, self.costly = extras, costly
        self._figure, self._update, self._details = figure, update, details
        self._lock = threading.RLock()  # a kernel may answer the browser on a thread of its own
        self._drawn: list[Any] | None = None
        self._move_to(self.settings)
        self._painter = Painter(figure, moving)

        # ipywidgets keeps every open widget alive, so none may hold the explorer strongly.
        follow = weakref.WeakMethod(self._follow)
        for control in controls.values():
            control.observe(lambda _: (method := follow()) and method(), "value")
        weakref.finalize(self, _close, [*controls.values(), *extras]).atexit = False

    @property
    def settings(self) -> list[Any]:
        return [setting_of(control) for control in self.controls.values()]

    @property
    def headline(self) -> str:
        """The line above the picture."""
        return _as_text(self._follow()[0])

    @property
    def numbers(self) -> Numbers:
        """The numbers behind the picture."""
        return self._follow()[1]

    @property
    def figure(self) -> Figure:
        self._follow()
        return self._figure

    @property
    def png(self) -> bytes:
        """The picture now showing, under its headline."""
        frame = self.frame(self.settings)
        width, height = frame.picture.size
        lines = textwrap.wrap(frame.headline, width // 9)
        sheet = Image.new("RGB", (width, height + _LINE * len(lines)), "white")
        sheet.paste(frame.picture, (0, _LINE * len(lines)))
        for number, line in enumerate(lines):
            ImageDraw.Draw(sheet).text((width / 2, 3 + _LINE * number), line, "black", _FONT, "ma")
        sheet.save(file := io.BytesIO(), "png", compress_level=3)
        return file.getvalue()

    def frame(self, settings: list[Any], scale: int = 1) -> Frame:
        """Return the explorer as it is at these settings, without moving its controls."""
        with self._lock:
            headline, numbers = self._move_to(settings)
            details = _as_text(self._details(numbers))
            return Frame(_as_text(headline), details, self._painter.paint(scale))

    def _follow(self) -> View:
        return self._move_to(self.settings)

    def _move_to(self, settings: list[Any]) -> View:
        with self._lock:
            if settings != self._drawn:
                self._drawn = None  # if the update fails halfway
                pairs = zip(self.controls.items(), settings, strict=True)
                self._view = self._update(**{n: value_at(c, at) for (n, c), at in pairs})
                self._drawn = settings
            return self._view

    def __repr__(self) -> str:
        return f"Explorer of {', '.join(self.controls)}: run this cell to move its controls."

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still = {"image/png": b64encode(self.png).decode(), "text/plain": repr(self)}
        return still, {"image/png": {"alt": f"{self.headline}. {self.alt}"}}

    def _ipython_display_(self) -> None:
        view.show(self)
