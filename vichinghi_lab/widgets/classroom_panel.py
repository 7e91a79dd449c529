"""The room's panel in a notebook. Its messages travel on Jupyter's own channel, so it opens no port."""

from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from ..locales import text
from ..room import pages
from ..room.desk import Desk
from ..room.server import Server
from .assets import script, style
from .cell_bound import CellBound


class RoomPanel(CellBound, AnyWidget):
    """Closing it, as running its cell again does, leaves the room open."""

    _esm = script("room/widget.js")
    _css = style(*pages.PANEL_STYLES)
    _kit = Dict().tag(sync=True)

    def __init__(self, server: Server, lang: str) -> None:
        self.lang = lang
        self._desk = Desk(server, lang)
        super().__init__(_kit=pages.panel_kit(lang))
        self.on_msg(self.guard(self._on_message))

    def describe(self) -> str:
        # The join code stays out of it, because a notebook keeps this text when it is saved and shared.
        return text(self.lang, "room.described")

    def _on_message(self, _: object, message: dict[str, Any], buffers: object) -> None:
        reply: dict[str, Any] = {}
        try:
            reply = self._desk.handle(message)
        finally:
            self.send({"ticket": message.get("ticket"), "reply": reply})
