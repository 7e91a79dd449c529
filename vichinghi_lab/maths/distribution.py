"""How many pairs and triplets a hand holds."""

from collections import Counter, deque
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import comb

from . import checks
from .checks import Sizes
from .counting import binomials, coefficient, product, unpacked
from .progress import tick, ticking, watched

Counts = Iterator[tuple[int, int, int]]
# One term of a family's polynomial: cards, ways, and what it adds to the pairs and to the triplets.
Term = tuple[int, int, int, int]
# The hands of one size, by their triplets. Each int holds the counts for 0, 1, 2… pairs side by side.
Plane = dict[int, int]


@watched
def hand_distribution(sizes: Sizes, hand: int) -> dict[tuple[int, int], Fraction]:
    """{(families with exactly 2 cards, families with 3 or more): probability}, in order and with no zeros.

    A family of s gives j cards in C(s, j) ways. Mark a pair with u and three or more with v: the
    hands with p pairs and t triplets are the coefficient of u^p·v^t·x^hand in the product, over the
    families, of 1 + s·x + u·C(s, 2)·x² + v·(C(s, 3)·x³ + … + x^s).

    For n families of 3 that is C(n, t) · C(n − t, p)·3^p · C(n − t − p, m)·3^m: choose the triplets,
    the pairs, and the m = hand − 2p − 3t cards that are left alone.

    >>> hand_distribution([3, 3], 3)
    {(0, 1): Fraction(1, 10), (1, 0): Fraction(9, 10)}
    """
    deck, hand = checks.deck_and_hand(sizes, hand)
    hands = comb(sum(deck), hand)
    if deck.count(3) == len(deck):
        return _threes(len(deck), hand, hands)
    kinds = Counter(deck)
    counts = _one_size(deck[0], len(deck), hand) if len(kinds) == 1 else _mixed(kinds, hand)
    cells = ticking(sorted(counts))
    return {(pairs, triplets): Fraction(ways, hands) for pairs, triplets, ways in cells if ways}


def _threes(families: int, hand: int, hands: int) -> dict[tuple[int, int], Fraction]:
    """The closed form. One more triplet takes the place of three singles, which gives each next count."""
    law = {}
    for pairs in range(min(families, hand // 2) + 1):
        tick()
        over = hand - pairs - families
        triplets = (over + 1) // 2 if over > 0 else 0
        singles = hand - 2 * pairs - 3 * triplets
        if singles < 0:
            continue
        unseen = families - pairs - triplets - singles
        ways = comb(families, pairs) * comb(unseen + singles, singles) * 3 ** (pairs + singles)
        if triplets:
            ways *= comb(families - pairs, triplets)
        while True:
            law[pairs, triplets] = Fraction(ways, hands)
            if singles < 3:
                break
            triplets, unseen = triplets + 1, unseen + 2
            ways = ways * (singles * (singles - 1) * (singles - 2)) // (27 * triplets * unseen * (unseen - 1))
            singles -= 3
    return law


def _one_size(size: int, families: int, hand: int) -> Counts:
    """Choose the families that show three or more, and those that show two. Singles make up the rest."""
    beyond_three = binomials(size, hand)[3:]
    singles = cache(lambda unused: [ways * size**k for k, ways in enumerate(binomials(unused, hand))])
    extra = [1]  # the ways in which the triplets so far show 0, 1, 2… cards beyond three each
    for triplets in range(min(families, hand // 3) + 1 if size >= 3 else 1):
        others, left = families - triplets, hand - 3 * triplets
        ways = comb(families, triplets)
        for pairs in range(min(others, left // 2) + 1):
            yield pairs, triplets, ways * coefficient(singles(others - pairs), extra, left - 2 * pairs)
            ways = ways * (others - pairs) * comb(size, 2) // (pairs + 1)
        extra = product(extra, beyond_three, left - 3)


def _mixed(kinds: Counter[int], hand: int) -> Counts:
    """Grow the hands one card at a time, or shrink them from the whole deck if that is quicker.

    Let F be the whole product, f the polynomial of a size that n families have, and G = F/f. Then
    F′ = Σ n·f′·G and f·G = F give each power of x from those before it, so the work goes by the
    number of different sizes and not by the number of families.
    """
    cards = sum(size * families for size, families in kinds.items())
    width = comb(cards, hand).bit_length() // 8 + 1
    seconds, shrink = min((_seconds(kinds, hand, width, shrink), shrink) for shrink in (False, True))
    checks.affordable(seconds, "distribution")
    steps = cards - hand if shrink else hand
    terms = {size: _terms(size, 8 * width, shrink) for size in kinds}
    start = [(terms[size][0], families) for size, families in kinds.items()]
    whole: Plane = {sum(term[3] * n for term, n in start): 1 << sum(term[2] * n for term, n in start)}
    earlier: dict[int, deque[Plane]] = {size: deque(maxlen=size) for size in kinds}
    for step in range(1, steps + 1):
        grown: Plane = {}
        for size, families in kinds.items():
            (_, _, first_shift, first_triplets), *others = terms[size]
            rest = dict(whole)
            for (_, ways, shift, triplets), plane in zip(others, earlier[size], strict=False):
                _add(rest, plane, -ways, shift, triplets)
            earlier[size].appendleft(
                {t - first_triplets: row >> first_shift for t, row in rest.items() if row}
            )
            for (taken, ways, shift, triplets), plane in zip(others, earlier[size], strict=False):
                _add(grown, plane, families * taken * ways, shift, triplets)
        whole = {triplets: row // step for triplets, row in grown.items()}
    for triplets, row in whole.items():
        for pairs, ways in enumerate(unpacked(row, width)):
            yield pairs, triplets, ways


def _terms(size: int, bits: int, shrink: bool) -> list[Term]:
    shown = range(size, -1, -1) if shrink else range(size + 1)
    return [(k, comb(size, k), bits * (cards == 2), int(cards >= 3)) for k, cards in enumerate(shown)]


def _add(total: Plane, plane: Plane, factor: int, shift: int, triplets: int) -> None:
    tick()
    for t, row in plane.items():
        total[t + triplets] = total.get(t + triplets, 0) + (row * factor << shift if shift else row * factor)


def _seconds(kinds: Counter[int], hand: int, width: int, shrink: bool) -> float:
    """The time that `_mixed` needs, from the rows of each plane and their length."""
    cards = sum(size * families for size, families in kinds.items())
    twos, large = kinds[2], sum(families for size, families in kinds.items() if size >= 3)
    steps = cards - hand if shrink else hand
    stride = steps // 16 + 1
    total = 0.0
    for step in range(0, steps, stride):
        taken = cards - step if shrink else step
        most = min(large, taken // 3)
        fewest = min(most, _fewest_triplets(kinds, taken))
        entries = sum(min(twos + large - t, (taken - 3 * t) // 2) + 1 for t in range(fewest, most + 1))
        for size in kinds:
            passes = 2 * min(size, step) + 1
            total += passes * (
                (most - fewest + 1) * 2e-7 + entries * width * (1 + min(size, step) / 60) * 6e-10
            )
    return total * stride


def _fewest_triplets(kinds: Counter[int], hand: int) -> int:
    over = hand - sum(min(size, 2) * families for size, families in kinds.items())
    triplets = 0
    for size in sorted(kinds, reverse=True):
        if over > 0 and size >= 3:
            used = min(kinds[size], -(-over // (size - 2)))
            triplets, over = triplets + used, over - used * (size - 2)
    return triplets
