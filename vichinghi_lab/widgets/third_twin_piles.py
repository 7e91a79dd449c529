"""The packs on the table, each a button that turns its next card."""

from collections.abc import Callable

from anywidget import AnyWidget
from traitlets import Dict, List

from .. import art
from ..locales import lookup, numbers, text
from ..locales.places import place_names
from .base import Panel, script
from .third_twin_search import Search


class Piles(AnyWidget):
    _esm = script("third_twin_piles.js")
    form = Dict().tag(sync=True)
    piles = List[dict[str, object]]().tag(sync=True)

    def __init__(self, panel: Panel, on_turn: Callable[[str, bool], None]) -> None:
        """`on_turn` is given a place, and whether all its cards are to be turned."""
        self._lang = panel.lang
        super().__init__(
            form={"back": art.back_svg(lang=panel.lang), **lookup(panel.lang, "third_twin.pile")}
        )
        self.on_msg(panel.guard(lambda _, message, buffers: on_turn(message["place"], message["all"])))

    def show(self, search: Search) -> None:
        lang, chances, piles = self._lang, search.chances(), []
        for (place, cards), name in zip(
            search.places.items(), place_names(list(search.places), lang), strict=True
        ):
            left, card, p = cards - search.seen[place], search.last_turned(place), chances[place]
            # In a hurried search the cards are a blur, or the learner would spot what the searcher missed.
            blurred = search.notice < 1 and search.found != place
            piles.append(
                {
                    "place": place,
                    "name": name,
                    "chance": numbers.percent(p, lang),
                    "fraction": numbers.fraction(p) if 0 < p < 1 else "",
                    "left": text(lang, "third_twin.face_down", n=left),
                    "empty": not left,
                    "open": bool(left) and not search.over,
                    "card": art.card_svg(card, lang=lang) if card else "",
                    "blurred": blurred,
                    "found": search.found == place,
                }
            )
        self.piles = piles
