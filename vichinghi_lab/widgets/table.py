"""The table in a notebook: it carries messages between the page and `play.screen.Screen`."""

import copy
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from weakref import WeakSet

from anywidget import AnyWidget
from traitlets import Dict

from ..course import store
from ..engine import Deck, Game, Phase
from ..locales import BadInput, chosen_language, of_locale, resolve, speaking, text
from ..locales.arguments import explaining
from ..play import record
from ..play.players import Bot, Nobody
from ..play.screen import Screen
from ..play.seat import name_of
from ..play.setup import Setup, seated
from ..play.shelf import Shelf
from . import lifetime
from .assets import TABLE_STYLES, script, style
from .cell_bound import CellBound

_tables: "WeakSet[Table]" = WeakSet()


def _whereabouts() -> tuple[str, str, str]:
    """The notebook, the cell that is running and the page that asked for it. Each is "" if unknown."""
    request = lifetime.request()
    cell, page = request.get("metadata", {}).get("cellId"), request.get("header", {}).get("session")
    return Path(os.environ.get("JPY_SESSION_NAME", "")).name, str(cell or ""), str(page or "")


class Table(CellBound, AnyWidget):
    """The game, to play in a notebook. The arguments are what the opening screen starts from.

    players: a number of seats (you, and bots of that `level`), or a list of names and `Bot`s.
        Several names take turns at this screen, and 1 plays alone. By default you and three bots.
    seed: the same seed deals the same cards.
    first_leader: the seat that starts with the ship.
    timed: False takes the clock away, so that no turn ends before you are done.
    assisted: False lets a wrong set board, to be found at the check.
    lang: "it" or "en". By default Italian if the computer or the browser is set to it.

    A game that was left unfinished here is offered on the opening screen.
    """

    _esm = script("table/widget.js")
    _css = style("base.css", *TABLE_STYLES)
    _kit = Dict().tag(sync=True)
    _state = Dict().tag(sync=True)

    def __init__(
        self,
        *,
        lang: str | None = None,
        seed: int | str | None = None,
        players: int | Sequence[str | Bot] | None = None,
        deck: Deck | None = None,
        first_leader: int = 0,
        level: str = "medium",
        timed: bool = True,
        assisted: bool = True,
    ) -> None:
        self._follows_browser = lang is None and chosen_language() is None
        lang = resolve(lang)
        with speaking(lang):
            for name, value in (("timed", timed), ("assisted", assisted)):
                if not isinstance(value, bool):
                    raise BadInput("table.error.switch", name=name, value=value)
            deck = Deck.standard() if deck is None else deck
            setup = Setup(seated(players, deck, level), deck, seed, first_leader, timed, assisted)
            notebook, cell, self._page = _whereabouts()
            # A table from before a reload is still in the kernel, but may be on no page.
            beside = [t for t in _tables if self._page and t._page == self._page and not t.closed]
            self._shelf: Shelf = Shelf(store, setup, notebook, cell, {table._shelf.key for table in beside})
            self._screen = Screen(setup, lang, shelf=self._shelf)
        self._shown = self._screen.revision
        super().__init__(_kit=self._screen.kit(), _state=self._view())
        self.on_msg(self.guard(self._on_message))
        _tables.add(self)
        store.watch(self._on_new_pupil)

    @classmethod
    @explaining
    def load(cls, path: str | os.PathLike[str], *, replay: bool = False, lang: str | None = None) -> "Table":
        """A table with a saved game: paused where it was, or with `replay` at its start, to watch."""
        with speaking(resolve(lang)):
            content = record.read_file(Path(path))
            record.from_record(record.loads(content))  # a damaged file leaves no widget behind
            table = cls(lang=lang)
            table._screen.open(content, replay=replay)
        table._publish()
        return table

    @explaining
    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a file. It replaces an earlier saved game there, but no other file."""
        with speaking(self.lang):
            record.write_file(Path(path), self._screen.saved())

    @property
    def game(self) -> Game:
        """The game on the table. "Play again" puts a new one here."""
        return self._screen.referee.game

    @property
    def deck(self) -> Deck:
        return self.game.deck

    @property
    def hands(self) -> list[dict[str, Any]]:
        """The first-deal hand of each person in each game, as plain data, oldest first."""
        with self._screen.lock:
            return copy.deepcopy(self._screen.hands)

    @property
    def lang(self) -> str:
        return self._screen.lang

    def describe(self) -> str:
        referee, game, lang = self._screen.referee, self.game, self.lang
        names = [name_of(referee, seat, lang) for seat in range(len(game.players))]
        playing = (name for name, p in zip(names, referee.players, strict=True) if not isinstance(p, Nobody))
        if game.phase != Phase.OVER:
            now = text(lang, "table.text.turn", turn=game.turn, leader=names[game.leader])
        elif game.winner is None:
            now = text(lang, "table.text.nobody_won")
        else:
            now = text(lang, "table.text.won", name=names[game.winner])
        table = text(lang, "table.text.table", players=", ".join(playing), cards=len(game.deck))
        return "\n".join([table, now, text(lang, "table.text.live")])

    def _on_message(self, _: object, message: dict[str, Any], buffers: object) -> None:
        ticks = message.get("move") == "tick"
        reply = None
        with self._screen.lock:
            try:
                if self._follows_browser and (ticks or message.get("move") == "language"):
                    self._follows_browser = False
                    # Many a browser says English only because nobody has set it.
                    if (lang := of_locale(str(message.get("locale")))) not in (None, "en"):
                        self._screen.handle({"move": "language", "lang": lang})
                reply = self._screen.handle(message)
            finally:
                self._publish()
                if ticks or reply:
                    self.send({"view": message.get("view"), "tick": ticks, "reply": reply})

    def _on_new_pupil(self) -> None:
        if not self.closed:
            with self._screen.lock:
                self._screen.start_over()
                self._publish()

    def _publish(self) -> None:
        if self._shown != self._screen.revision:
            self._shown = self._screen.revision
            with self.hold_sync():
                self._kit, self._state = self._screen.kit(), self._view()

    def _view(self) -> dict[str, Any]:
        return {**self._screen.state(), "kit": self._screen.kit()["key"]}
