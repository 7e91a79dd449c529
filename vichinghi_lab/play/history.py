"""What a game leaves behind for its players: public events, missed twins and first-deal hands."""

import hashlib
from collections import deque
from typing import Any

from ..engine import Game, Hand
from ..engine.board import Board
from .advice import Find, differing_traits, finds, odd_ones
from .logged import Entry

_EVENTS_KEPT = 12


class History:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._first_hands = [self._plain(seat, pack) for seat, pack in enumerate(game.packs)]
        self.count = 0
        self.calls: deque[Entry] = deque(maxlen=_EVENTS_KEPT)
        self.missed: list[list[Find]] = [[] for _ in game.players]

    def note(self, entry: Entry, packs: list[Hand], boards: list[Board]) -> None:
        """Take note of a move, given the packs and boards from before it."""
        name, seat = entry["move"], entry["seat"]
        self.count += 1
        call: Entry = {"n": self.count, "move": name, "seat": seat}
        if name == "stop":
            self.missed = [finds(pack, board) for pack, board in zip(packs, boards, strict=True)]
            call["new_deal"] = (self._game.turn - 1) % len(packs) == 0
        elif name == "claim":
            call["won"] = self._game.winner == seat
            call["rows"] = [_checked(row) for row in boards[seat]]
        elif name != "go":
            return  # cards that board or come down show on the boards themselves
        self.calls.append(call)

    def first_hand(self, seat: int) -> dict[str, Any] | None:
        """A seat's pack of the first deal as plain data, or None before the first GO.

        Only that pack is a uniformly random hand: later ones have been picked over.
        """
        if not self.count:
            return None
        return self._first_hands[seat]

    def _plain(self, seat: int, pack: Hand) -> dict[str, Any]:
        return {
            "sizes": list(self._game.deck.sizes),
            "hand": len(pack),
            "cards": [card.id for card in pack],
            "pairs": pack.pairs,
            "triplets": pack.triplets,
            "deal": hashlib.sha256(repr(self._game.deals[0]).encode()).hexdigest()[:8],
            "seat": seat,
        }


def _checked(row: Hand) -> dict[str, Any]:
    return {
        "cards": [card.id for card in row],
        "odd": [card.id for card in odd_ones(row)],
        "traits": differing_traits(row),
    }
