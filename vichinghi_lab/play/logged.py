"""A game that tells a listener of each move, whoever makes it: a page, a bot, or a line of Python."""

from collections.abc import Callable, Iterable
from typing import Any

from ..engine import Game, Hand, IllegalMove, Reason, Viking
from ..engine.board import Board
from ..engine.chance import whole

Entry = dict[str, Any]


class LoggedGame(Game):
    """`listener(entry, packs, boards)` gets the move, and the packs and boards from just before it."""

    listener: Callable[[Entry, list[Hand], list[Board]], None]

    def go(self, seat: int) -> None:
        self._logged("go", seat, super().go)

    def board(self, seat: int, vikings: Iterable[Viking], row: int | None = None) -> None:
        packs, boards = list(self.packs), list(self.boards)
        super().board(seat, vikings, row)
        row = next(r for r, cards in enumerate(self.boards[seat]) if cards != boards[seat][r])
        ids = [card.id for card in self.boards[seat][row][len(boards[seat][row]) :]]
        self.listener({"move": "board", "seat": int(seat), "cards": ids, "row": row}, packs, boards)

    def take_down(self, seat: int, row: int) -> None:
        packs, boards = list(self.packs), list(self.boards)
        super().take_down(seat, row)
        self.listener({"move": "take_down", "seat": int(seat), "row": int(row)}, packs, boards)

    def stop(self, seat: int) -> None:
        self._logged("stop", seat, super().stop)

    def claim(self, seat: int) -> bool:
        return bool(self._logged("claim", seat, super().claim))

    def cards_named(self, ids: object) -> Hand:
        """The cards with these ids, which may come from a page or a file."""
        if not isinstance(ids, list) or not 1 <= len(ids) <= 3:
            raise IllegalMove(Reason.WRONG_NUMBER_OF_CARDS)
        if any(whole(card_id) not in range(len(self._cards)) for card_id in ids):
            raise IllegalMove(Reason.NOT_IN_PACK)
        return Hand(self._cards[card_id] for card_id in ids)

    def _logged(self, name: str, seat: int, move: Callable[[int], object]) -> object:
        packs, boards = list(self.packs), list(self.boards)
        result = move(seat)
        self.listener({"move": name, "seat": int(seat)}, packs, boards)
        return result
