"""One search for the third twin, on really shuffled cards."""

from collections.abc import Collection
from fractions import Fraction
from functools import partial
from random import Random

from .. import exact
from ..engine import Deck, Hand, Viking
from ..engine.chance import shuffled


def seats(deck: Deck) -> range:
    """Everyone needs a pack that could hold a pair. With under four cards there is only my own."""
    most = max(1, min(6, len(deck) // 2))
    return range(min(2, most), most + 1)


def pair_to_hold(deck: Deck, held: Collection[int]) -> Hand:
    """One among the cards with those ids if there is one, and from a family of just three if there is one."""
    size = {family[0].face: len(family) for family in deck.families}
    own = Hand(card for card in deck.cards if card.id in held).families()
    pairs: list[Hand] = [family for family in own if len(family) == 2 and size[family[0].face] > 2]
    pairs = pairs or [Hand(family[:2]) for family in deck.families if len(family) > 1]
    return min(pairs, key=lambda pair: (size[pair[0].face] < 3, size[pair[0].face]), default=Hand())


def is_twin(pair: Hand, card: Viking) -> bool:
    """Whether that card would make the pair a triplet."""
    return bool(pair) and card.face == pair[0].face and card not in pair


class Search:
    """The first two cards of my pack are the `pair`. All the others lie face down in their `piles`.

    A twin that is turned is spotted with probability `notice`.
    """

    def __init__(self, deck: Deck, pair: Hand, players: int, notice: Fraction, seed: int) -> None:
        self.pair, self.notice = pair, notice
        self.is_twin = partial(is_twin, pair)
        self._rng = Random(seed)
        self._rest = [card for card in deck.cards if card not in pair]
        self.missing = sum(map(self.is_twin, self._rest))
        places = exact.hiding_places(deck, players) if pair and players > 1 else {"mine": len(self._rest)}
        self.places = {place: cards for place, cards in places.items() if cards or place == "mine"}
        self.found: str | None = None
        self._deal({})

    @property
    def turned(self) -> int:
        return sum(self.seen.values())

    @property
    def over(self) -> bool:
        return self.found is not None or self.turned == len(self._rest)

    def last_turned(self, place: str) -> Viking | None:
        return self.piles[place][self.seen[place] - 1] if self.seen[place] else None

    def can_turn(self, place: str) -> bool:
        return not self.over and self.seen[place] < self.places[place]

    def turn(self, place: str) -> None:
        if not self.can_turn(place):
            return
        self.turns.append(place)
        self.seen[place] += 1
        if self.is_twin(self.piles[place][self.seen[place] - 1]) and self._rng.random() < self.notice:
            self.found = place

    def hiding_after(self, seen: dict[str, int]) -> list[str]:
        """Turn so many cards. If no twin was spotted, the places that hide one."""
        for place, cards in seen.items():
            for _ in range(cards):
                self.turn(place)
        return [
            place for place, pile in self.piles.items() if not self.found and any(map(self.is_twin, pile))
        ]

    def chances(self, seen: dict[str, int] | None = None) -> dict[str, Fraction]:
        """For each place, after a fruitless look at `seen`. By default, as things stand."""
        if seen is None and self.found:
            return {place: Fraction(place == self.found) for place in self.places}
        if not self.missing:
            return dict.fromkeys(self.places, Fraction(0))
        looked = self.seen if seen is None else seen
        return exact.third_twin(self.places, looked, missing=self.missing, notice=self.notice)

    def stage(self, seen: dict[str, int]) -> None:
        """Deal again, so that these cards have been turned and none of them was a twin."""
        self._deal(seen)
        self.staged = True

    def _deal(self, seen: dict[str, int]) -> None:
        strangers = shuffled((card for card in self._rest if not self.is_twin(card)), self._rng)
        looked = sum(seen.values())
        shown = iter(strangers[:looked])
        hidden = iter(shuffled([*strangers[looked:], *filter(self.is_twin, self._rest)], self._rng))
        self.seen = {place: seen.get(place, 0) for place in self.places}
        self.piles = {
            place: [next(shown if at < self.seen[place] else hidden) for at in range(size)]
            for place, size in self.places.items()
        }
        self.found = None
        self.turns: list[str] = []
        self.staged = False
