"""What the deck designer asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

from ..engine.board import ROWS, TRIPLET
from ..maths.twins import hands_without


@dataclass(frozen=True)
class Challenge:
    """Make the chance that some family shows `at_least` cards in a hand come `within` so much of `target`.

    With `players`, the deck must be fit for that game, and the hand is one of its packs.
    """

    target: Fraction
    within: Fraction
    hand: int = 0
    at_least: int = 2
    players: int = 0
    cards: int = 0  # the fewest that the deck may have

    def hand_from(self, sizes: Sequence[int]) -> int:
        return sum(sizes) // self.players if self.players else self.hand

    def lacks(self, sizes: Sequence[int]) -> str:
        """The catalogue's key for a condition that this deck does not meet, or ""."""
        if sum(size >= TRIPLET for size in sizes) < ROWS * self.players:
            return "lacks_families"
        return "lacks_cards" if sum(sizes) < self.cards else ""


CHALLENGES = {
    "coin": Challenge(Fraction(1, 2), Fraction(1, 100), hand=6),
    "rare": Challenge(Fraction(1, 10), Fraction(1, 400), hand=6),
    "die": Challenge(Fraction(1, 6), Fraction(0), hand=2),
    "sure": Challenge(Fraction(1), Fraction(0), hand=10, cards=50),
    "game": Challenge(Fraction(3, 4), Fraction(1, 100), at_least=3, players=4),
}


@lru_cache(maxsize=64)
def chances(sizes: tuple[int, ...], at_least: int, most: int) -> tuple[Fraction, ...]:
    """The start of `exact.twins_curve`, up to a hand of `most`: for a large deck, far less work."""
    without = hands_without(sizes, at_least, min(most, sum(sizes)))
    return tuple(1 - Fraction(ways, comb(sum(sizes), hand)) for hand, ways in enumerate(without))
