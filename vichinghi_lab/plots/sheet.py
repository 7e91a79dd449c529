"""The figure that a plot is drawn on when the caller brings none. It is no business of pyplot's."""

import warnings
from base64 import b64encode
from functools import lru_cache
from html import escape
from io import StringIO
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

FONT = 16


_measured = lru_cache(maxsize=2048)(text_to_path.get_text_width_height_descent)


@lru_cache(maxsize=2048)
def text_width(words: str, size: float) -> float:
    """The width of the longest line, in points."""
    font = FontProperties(size=size)
    with warnings.catch_warnings(action="ignore"):
        lines = [text_to_path.get_text_width_height_descent(line, font, False) for line in words.split("\n")]
    return max(line[0] for line in lines)


class _Renderer(RendererSVG):
    """matplotlib remembers the size of a text only for as long as one renderer, and so one picture, lasts."""

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        return _measured(s, prop.copy(), ismath)


class PlotAxes(Axes):
    """Axes that show their picture and their sentence when they are the last thing in a cell."""

    dressed: str | None = None

    def __repr__(self) -> str:
        return str(self.get_label()) or "<Axes>"

    def _repr_html_(self) -> str:
        sheet, words = self.figure, escape(str(self.get_label()))
        assert isinstance(sheet, Sheet)
        picture = b64encode(sheet.svg().encode()).decode()
        across = round(sheet.get_figwidth() * 72)
        return (
            f'<figure class="tex2jax_ignore mathjax_ignore" style="margin:0;max-width:{across}px">'
            f'<img src="data:image/svg+xml;base64,{picture}" alt="{words}" style="width:100%">'
            f'<figcaption aria-hidden="true"><code style="all:unset">{words}</code></figcaption></figure>'
        )


class Sheet(Figure):
    """A figure of one plot, sized in points. Its margins come from the length of the labels.

    matplotlib's own layout engines find the margins by drawing everything once more, which a slider feels.
    """

    def __init__(self, width: float, height: float, *, facecolor: str = "none") -> None:
        super().__init__(figsize=(width / 72, height / 72), dpi=72, facecolor=facecolor)
        self.set_layout_engine("none")

    def fresh_axes(self) -> PlotAxes:
        for old in self.axes:
            old.remove()
        ax = PlotAxes(self, (0.1, 0.15, 0.87, 0.75))
        self.add_axes(ax)
        return ax

    def wiped_axes(self) -> Axes:
        """The same Axes without their contents. Making ticks anew is most of the cost of `clear`."""
        ax = self.axes[0]
        for artist in (*ax.lines, *ax.patches, *ax.collections, *ax.texts, *ax.images, *ax.artists):
            artist.remove()
        for inset in list(ax.child_axes):
            inset.remove()
        if key := ax.get_legend():
            key.remove()
        ax.containers.clear()
        ax.relim()
        ax.set_autoscale_on(True)
        return ax

    def draw(self, renderer: RendererBase) -> None:
        if len(self.axes) == 1:
            self._fit(self.axes[0])
        super().draw(renderer)

    def svg(self) -> str:
        """The picture, with letters as outlines, so that it needs no font and is sharp at any size."""
        out, dpi = StringIO(), self.dpi
        self.dpi = 72
        try:
            blank: Any = dict.fromkeys(("Creator", "Date", "Format", "Type"))
            renderer = _Renderer(self.bbox.width, self.bbox.height, out, image_dpi=144, metadata=blank)
            with warnings.catch_warnings():
                # A name with an emoji gets a box for it, which is no reason for a red message.
                warnings.filterwarnings("ignore", "Glyph .* missing")
                self.draw(renderer)
            renderer.finalize()
        finally:
            self.dpi = dpi
        return out.getvalue()

    def _fit(self, ax: Axes) -> None:
        across, high = self.get_size_inches() * 72
        left, right, bottom, top = 4.0, 4.0, 4.0, 4.0
        if ax.axison:
            beside, below = _tick_texts(ax, "y"), _tick_texts(ax, "x")
            # Room for "100%" at least, so that the plot stays put while a slider changes its scale.
            widest = max((text_width(words, FONT - 1) for words in [*beside, "100%"]), default=0)
            left = (widest if beside else 8) + 10 + 26 * _lines(ax.get_ylabel())
            right = max(14, text_width(below[-1], FONT - 1) / 2 + 2 if below else 0)
            bottom = 10 + 18 * max(map(_lines, below), default=0) + 23 * _lines(ax.get_xlabel())
            top = 14
        if key := ax.get_legend():
            rows = -(-len(key.get_texts()) // getattr(key, "_ncols", 1))
            top = 14 + 21 * rows
        top += 24 * _lines(ax.get_title())
        left = min(left, across / 2)
        box = (left / across, bottom / high, 1 - (left + right) / across, max(0.2, 1 - (bottom + top) / high))
        ax.set_position(box)
        # Left to itself, an axis measures all its ticks once more to place its name.
        down = (3 + 21 * _lines(ax.get_xlabel()) - bottom) / (box[3] * high)
        inward = (2 + 20 * _lines(ax.get_ylabel()) - left) / (box[2] * across)
        ax.xaxis.set_label_coords(0.5, down)
        ax.yaxis.set_label_coords(inward, 0.5)


def _tick_texts(ax: Axes, which: str) -> list[str]:
    axis = ax.xaxis if which == "x" else ax.yaxis
    if not axis.get_visible():
        return []
    low, high = sorted(axis.get_view_interval())
    places = list(axis.get_majorticklocs())
    texts = axis.get_major_formatter().format_ticks(places)
    return [words for place, words in zip(places, texts, strict=True) if low <= place <= high and words]


def _lines(words: str) -> int:
    return len(words.splitlines())
