"""The two widgets inside a `ClassView`."""

from anywidget import AnyWidget
from traitlets import Dict

from .base import Panel, script
from .explorer_pane import PlotPane

# Drawn no wider than this and then enlarged, the plot's letters can be read from the back row.
_DRAWN_WIDTH, _DRAWN_HEIGHT = 720, 300


class Controls(AnyWidget):
    """Everything around the plot. It draws `state`, and sends what the teacher does as `{"do": …}`."""

    _esm = script("class_view.js")
    words = Dict().tag(sync=True)
    state = Dict().tag(sync=True)


class LargePane(PlotPane):
    def __init__(self, panel: Panel) -> None:
        super().__init__(panel, height=_DRAWN_HEIGHT, reuse=False)

    def _draw(self) -> None:
        self._width: int = min(self._width, _DRAWN_WIDTH)
        super()._draw()

    def fill(self, shape: float | None) -> None:
        """Take the shape (height over width) of the room that a full screen leaves; None for the usual."""
        self._height = round(min(900, max(260, shape * self._width))) if shape else _DRAWN_HEIGHT
        self._draw()
