"""Bots search as people do: they keep one face in mind and run their eyes along the pack."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from ..engine import Deck, View, Viking
from ..engine.board import TRIPLET, Board, is_full, is_triplet, is_wrong, loose_faces
from ..engine.chance import shuffled
from .players import Strategy

Move = dict[str, Any]
Step = tuple[float, Move | None]  # seconds that pass, then the move that is made


@dataclass(frozen=True)
class Pace:
    glance: float  # seconds to compare one card with the face in mind
    miss: float  # chance of passing over a twin
    slip: float  # chance of taking a look-alike for a twin
    handling: float  # seconds to move cards, or to make a call
    courtesy: float  # it calls no STOP before this many seconds of a turn
    patience: float  # and by this many it has searched enough


# Tuned with benchmarks/bots.py.
PACES = {
    "easy": Pace(glance=3.2, miss=0.60, slip=0.03, handling=7.0, courtesy=100, patience=110),
    "medium": Pace(glance=1.4, miss=0.35, slip=0.02, handling=4.5, courtesy=65, patience=85),
    "hard": Pace(glance=0.55, miss=0.10, slip=0.01, handling=2.0, courtesy=25, patience=50),
}
_NOTICES_A_WRONG_ROW = 0.6


class Searcher:
    """One seat's eyes and hands for one turn. `look` gives that seat's view, and it has no other."""

    def __init__(
        self, look: Callable[[], View], deck: Deck, pace: Pace, strategy: Strategy, rng: Random
    ) -> None:
        self._look = look
        self._deck = deck
        self._pace = pace
        self._strategy = strategy
        self._rng = rng
        self._hand = len(look().pack)

    def sweep(self) -> Iterator[Step]:
        """Once through the pack: first for the thirds of its pairs, then for new twins."""
        yield self._pace.handling, None
        yield from self._claim_if_full()
        for row, cards in enumerate(self._board()):
            if is_wrong(cards) and self._rng.random() < _NOTICES_A_WRONG_ROW:
                yield self._pace.handling, {"move": "take_down", "row": row}
        for row, cards in enumerate(self._board()):
            if len(cards) == 2 and (third := (yield from self._scan(cards[0], self._pack(), 1))):
                yield from self._place(third, row)
        unseen = self._pack()
        while unseen and not all(self._board()):
            target = unseen.pop()
            twins = yield from self._scan(target, unseen, 2)
            unseen = [card for card in unseen if card not in twins]
            if len(twins) == 2 or (twins and self._wants_pair_of(target)):
                yield from self._place([target, *twins], None)

    def _scan(
        self, target: Viking, cards: Sequence[Viking], wanted: int
    ) -> Generator[Step, None, list[Viking]]:
        found: list[Viking] = []
        for card in cards:
            differences = len(target.face.differences(card.face))
            second_look = 2 if differences <= 1 else 1
            yield self._pace.glance * second_look * self._rng.uniform(0.5, 1.3), None
            chance = {0: 1 - self._pace.miss, 1: self._pace.slip}.get(differences, 0)
            if self._rng.random() < chance:
                found.append(card)
                if len(found) == wanted:
                    break
        return found

    def _place(self, cards: Sequence[Viking], row: int | None) -> Iterator[Step]:
        yield self._pace.handling, {"move": "board", "cards": [card.id for card in cards], "row": row}
        yield from self._claim_if_full()

    def _claim_if_full(self) -> Iterator[Step]:
        if is_full(self._board()):
            yield self._pace.handling, {"move": "claim"}

    def _wants_pair_of(self, card: Viking) -> bool:
        if loose_faces(self._look().boards, self._deck.cards)[card.face] < TRIPLET:
            return False  # everybody can see that this pair would never be completed
        rows = self._board()
        triplets = sum(map(is_triplet, rows))
        pairs = sum(map(bool, rows)) - triplets
        return self._strategy(pairs, triplets, self._hand)

    def _board(self) -> Board:
        view = self._look()
        return view.boards[view.seat]

    def _pack(self) -> list[Viking]:
        return shuffled(self._look().pack, self._rng)


class Search:
    """A searcher on the turn's clock. While the turn lasts it goes through the pack again."""

    def __init__(self, searcher: Searcher, pace: Pace, start: float = 0.0) -> None:
        self.pace = pace
        self.due = start
        self._searcher = searcher
        self._steps = searcher.sweep()
        self._move: Move | None = None
        self._swept = False

    def step(self, make: Callable[[Move], object]) -> None:
        """Make the move that is due, and think of the next."""
        move, self._move = self._move, None
        if move:
            make(move)
        step = next(self._steps, None)
        if step is None:
            self._swept = True
            self._steps = self._searcher.sweep()
            step = (self.pace.courtesy / 4, None)
        self.due += step[0]
        self._move = step[1]

    def has_had_enough(self, now: float) -> bool:
        return self._move is None and (self._swept or now >= self.pace.patience)
