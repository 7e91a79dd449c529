"""The Deck designer in a notebook, where its deck can be played at a table inside it."""

from typing import Any

from traitlets import Unicode

from ..engine import Deck
from . import explorers

_Made: Any = explorers.DeckDesigner


class DeckDesigner(_Made):
    __doc__ = _Made.__doc__

    _guest = Unicode().tag(sync=True)
    _game_table: Any = None

    @property
    def game_table(self) -> Any:
        """The table that plays the designed deck, or None."""
        return self._game_table

    def close(self) -> None:
        self._seat(None)
        super().close()

    def _play(self, deck: Deck, players: int, seed: int) -> None:
        from .table import Table  # only those who play wait for it

        self._seat(Table(deck=deck, players=players, seed=seed, lang=self.lang))

    def _seat(self, table: Any) -> None:
        old, self._game_table = self._game_table, table
        self._guest = "" if table is None else table.model_id
        if old is not None:
            old.close()

    def _on_new_pupil(self) -> None:
        self._seat(None)
        super()._on_new_pupil()

    def _on_table(self, change: object) -> None:
        """A table gives only the deck to start from, so a different deck there is no cause for a notice."""
