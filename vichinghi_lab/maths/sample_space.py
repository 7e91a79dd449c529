"""Every hand of a tiny deck, listed one by one."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import perm
from typing import NamedTuple

EVENTS: dict[str, Callable[[int], bool]] = {
    "twins": lambda most_alike: most_alike >= 2,
    "no_twins": lambda most_alike: most_alike < 2,
    "triplet": lambda most_alike: most_alike >= 3,
}


class SamplePoint(NamedTuple):
    cards: tuple[int, ...]  # places in the deck
    ways: int  # how many equally likely draws give this hand
    favourable: bool


@lru_cache(maxsize=32)
def outcomes(
    families: Sequence[Hashable], hand: int, *, ordered: bool, replacement: bool, event: str
) -> tuple[SamplePoint, ...]:
    """The sample space of a deck in which card i belongs to `families[i]`.

    Whatever the switches say, it is the draws in order that are equally likely. To forget the order
    is to merge some of them, and `ways` keeps count.

    >>> [(o.cards, o.ways) for o in outcomes("ab", 2, ordered=False, replacement=True, event="twins")]
    [((0, 0), 1), ((0, 1), 2), ((1, 1), 1)]
    """
    draws = product(range(len(families)), repeat=hand)
    possible = (draw for draw in draws if replacement or len(set(draw)) == hand)
    merged = Counter(draw if ordered else tuple(sorted(draw)) for draw in possible)
    held = ([families[card] for card in cards] for cards in merged)
    favourable = (EVENTS[event](max(map(kinds.count, kinds))) for kinds in held)
    return tuple(map(SamplePoint, merged, merged.values(), favourable))


def probability(space: Sequence[SamplePoint]) -> Fraction:
    """Favourable draws over all draws. Counting hands gives the same only if all have as many ways."""
    return Fraction(sum(o.ways for o in space if o.favourable), sum(o.ways for o in space))


def whole_deck_probability(sizes: Sequence[int], hand: int, *, replacement: bool, event: str) -> Fraction:
    """The same for a deck too large to list, and a hand of 2 or 3.

    Among N cards, Σ s(s−1)…(s−k+1) draws of k cards in order are all of one family (Σ sᵏ with
    replacement); call their share p(k). Three cards make three couples, and if two of those are twins
    then so is the third, so by inclusion and exclusion twins have probability 3 p(2) − 2 p(3).

    >>> whole_deck_probability([3] * 24, 2, replacement=False, event="twins")
    Fraction(2, 71)
    """

    def draws(cards: int, k: int) -> int:
        return cards**k if replacement else perm(cards, k)

    def all_alike(k: int) -> Fraction:
        return Fraction(sum(draws(size, k) for size in sizes), draws(sum(sizes), k))

    triplet = all_alike(3) if hand == 3 else Fraction(0)
    twins = 3 * all_alike(2) - 2 * triplet if hand == 3 else all_alike(2)
    return {"twins": twins, "no_twins": 1 - twins, "triplet": triplet}[event]
