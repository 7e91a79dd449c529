"""Any activity in a notebook: one widget, which carries messages between the page and the model."""

from collections.abc import Mapping
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from ..activities import parts
from ..activities.feed import Activity, Feed
from ..engine import Deck
from .assets import ACTIVITY_STYLES, script, style
from .cell_bound import CellBound
from .still import Still


class ActivityWidget(CellBound, AnyWidget):
    """`_first` is the state to paint at once, while the kernel may still be busy with later cells."""

    _esm = script("activity/widget.js")
    _css = style("base.css", *ACTIVITY_STYLES)
    _first = Dict().tag(sync=True)

    def __init__(self, activity: Activity, **traits: Any) -> None:
        self._feed = Feed(activity)
        super().__init__(_first=self._feed.news(), **traits)
        self.on_msg(self.guard(self._on_message))

    @property
    def lang(self) -> str:
        return self._feed.activity.lang

    def _still(self) -> Still:
        deck = getattr(self, "deck", None) or Deck.standard()
        for part in parts.walk(self._feed.activity.state()["page"]):
            if part["part"] == "question":
                return Still.of_question(part["posed"], self.lang, deck)
        return Still.of_deck(self._in_words(), self.lang, deck)

    def _on_message(self, widget: object, message: Mapping[str, Any], buffers: object) -> None:
        news = {}
        try:
            news = self._feed.hear(message)
        finally:
            self.send({**news, "ticket": message.get("ticket")})
        self._follow()

    def _publish(self) -> None:
        """After a change that no page asked for."""
        if news := self._feed.news():
            self.send(news)
        self._follow()

    def _follow(self) -> None:
        """Bring any traits in line with the model."""
