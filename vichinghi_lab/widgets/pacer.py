"""A long job in short pieces, so that a Stop button is heard between them. It needs no thread."""

from collections.abc import Callable
from itertools import count

from anywidget import AnyWidget
from traitlets import Int

from .base import Panel, script


class Pacer(AnyWidget):
    """While it is started and in the page, it calls `piece` until that returns False or fails."""

    _esm = script("pacer.js")
    # The piece that is due, or 0. A second view, or a request from before a stop, names an old one.
    beat = Int().tag(sync=True)

    def __init__(self, panel: Panel, piece: Callable[[], bool]) -> None:
        super().__init__()
        self._piece, self._beats = panel.guard(piece), count(1)
        self.on_msg(self._on_request)

    @property
    def running(self) -> bool:
        return bool(self.beat)

    def start(self) -> None:
        self.beat = next(self._beats)

    def stop(self) -> None:
        self.beat = 0

    def _on_request(self, pacer: object, beat: object, buffers: object) -> None:
        if self.running and beat == self.beat:
            more = False
            try:
                more = bool(self._piece())
            finally:
                self.beat = next(self._beats) if more else 0
