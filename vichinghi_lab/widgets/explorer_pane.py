"""The place where a panel shows a plot."""

from collections.abc import Callable
from functools import partial
from typing import Any

from anywidget import AnyWidget
from matplotlib.axes import Axes
from traitlets import Dict

from ..plots.sheet import Sheet
from ..plots.style import sentence
from .base import Panel, script, style

# A plot is drawn as wide as its pane, so its letters keep their size on a tablet. Past the widest it is
# enlarged instead, letters and all, for a projector.
_NARROWEST, _WIDEST, _STEP = 340, 900, 20


class PlotPane(AnyWidget):
    """One figure, drawn again for each plot and sent as SVG. It follows its panel's theme and language.

    When the same function draws twice running it gets the same Axes back, emptied but with their ticks,
    scales and limits as it left them. A function that sets those only sometimes needs `reuse=False`.
    """

    _esm = script("explorer_pane.js")
    _css = style("explorer.css")
    picture = Dict().tag(sync=True)
    pause = Dict().tag(sync=True)

    def __init__(self, panel: Panel, *, height: int = 320, caption: bool = True, reuse: bool = True) -> None:
        super().__init__()
        self._panel, self._height, self._caption, self._reuse = panel, height, caption, reuse
        self._width = _fitted(panel.width - 32)
        self._sheet = Sheet(self._width, height)
        self._plot: partial[Axes] | None = None
        self._drawn_by: object = None
        panel.observe(panel.guard(lambda _: self._draw()), "theme")
        self._next: Callable[[bool], None] | None = None
        self.on_msg(panel.guard(self._on_message))

    @property
    def sentence(self) -> str:
        """What the plot shows, in words, or "" if there is none."""
        return str(self.picture.get("alt", ""))

    def show(self, plot: Callable[..., Axes], /, *data: Any, **options: Any) -> None:
        """Show `plot(*data, **options, ax=..., lang=..., theme=...)`."""
        self._plot = partial(plot, *data, **options)
        self._draw()

    def clear(self) -> None:
        self._plot, self.picture = None, {}

    def after(self, milliseconds: int, callback: Callable[[bool], None]) -> None:
        """Call back once, by the browser's clock, with whether its user prefers no animation."""
        self._next = callback
        self.pause = {"number": self.pause.get("number", 0) + 1, "ms": milliseconds}

    def _on_message(self, pane: object, message: dict[str, Any], buffers: object) -> None:
        if self._next and message.get("paused") == self.pause["number"]:
            callback, self._next = self._next, None
            callback(bool(message["skip"]))
        elif "width" in message and _fitted(message["width"]) != self._width:
            self._width = _fitted(message["width"])
            self._draw()

    def _draw(self) -> None:
        if self._plot is None:
            return
        sheet, panel = self._sheet, self._panel
        # On a narrow plot the key takes more rows.
        height = self._height + (40 if self._width < 640 else 0)
        sheet.set_size_inches(self._width / 72, height / 72, forward=False)
        drawer = (self._plot.func, panel.theme)
        ax = sheet.wiped_axes() if self._reuse and drawer == self._drawn_by else sheet.fresh_axes()
        self._drawn_by = drawer
        words = sentence(self._plot(ax=ax, lang=panel.lang, theme=panel.theme))
        self.picture = {"svg": sheet.svg(), "alt": words, "caption": self._caption}


def _fitted(width: int) -> int:
    return max(_NARROWEST, min(_WIDEST, int(width) // _STEP * _STEP))
