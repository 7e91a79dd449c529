"""I hold a pair. Where is the third twin, and how long until it turns up?

After a fair shuffle it is equally likely to be any card that I have not seen. A family of more than
three has several twins `missing`.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import comb
from numbers import Real
from typing import Any, TypeVar

from . import checks
from .checks import MAX_CARDS, Sizes
from .progress import ticking, watched
from .refusals import BadType, BadValue

Place = TypeVar("Place")
MAX_PLACES = 100


def hiding_places(sizes: Sizes, players: int) -> dict[str, int]:
    """The cards in each place after the first deal, leaving out a pair that I have found in my pack.

    Each pack has N // players cards and the remainder waits aside. "pack1" is on my left.

    >>> hiding_places([3] * 24, 5)
    {'mine': 12, 'pack1': 14, 'pack2': 14, 'pack3': 14, 'pack4': 14, 'aside': 2}
    """
    deck, players = checks.family_sizes(sizes), checks.whole("players", players, 2, 6)
    pack, aside = divmod(sum(deck), players)
    if pack < 2 or max(deck) < 2:
        raise BadValue("no_pair", players=players)
    return {"mine": pack - 2, **{f"pack{seat}": pack for seat in range(1, players)}, "aside": aside}


@watched
def third_twin(
    places: Mapping[Place, int],
    seen: Mapping[Place, int] | None = None,
    *,
    missing: int = 1,
    notice: Fraction | float = 1,
) -> dict[Place, Fraction]:
    """{place: the probability that it hides a missing twin}, after a search that has found none.

    `places` gives the cards in each place, and `seen` how many of them have been looked at. A twin
    that is looked at is spotted with probability `notice`.

    By Bayes' rule an unseen card has weight 1 and a seen card 1 − notice, the probability that a twin
    there would have been overlooked. A place gets its share of the total weight. With several twins
    missing, a set of positions weighs the product of its cards, and the answer is 1 less the share of
    the sets that avoid the place. Those answers add up to more than 1.

    >>> third_twin({"mine": 16, "others": 54}, {"mine": 10})
    {'mine': Fraction(1, 10), 'others': Fraction(9, 10)}
    """
    cards, looked = search(places, seen)
    every, turned = sum(cards.values()), sum(looked.values())
    every, missing = checks.hidden_twins(every, missing, fewest=0)
    overlooked, scale = (1 - noticing(notice)).as_integer_ratio()

    def weight(size: int, seen: int) -> int:
        return sum(
            comb(seen, k) * overlooked**k * comb(size - seen, missing - k) * scale ** (missing - k)
            for k in ticking(range(missing + 1 if overlooked else 1))
        )

    checks.affordable(len(cards) * missing**2.6 * scale.bit_length() * 4e-10 * bool(overlooked), "search")
    total = weight(every, turned)
    if not total:
        raise BadValue("nowhere_to_hide", unseen=every - turned, missing=missing)
    return {at: 1 - Fraction(weight(every - cards[at], turned - looked[at]), total) for at in cards}


def p_third_twin(hidden: int, draws: int, *, missing: int = 1) -> Fraction:
    """The probability that a missing twin is among the next `draws` of the `hidden` cards.

    The draws avoid them all in C(hidden − missing, draws) of C(hidden, draws) ways. With one twin
    missing the answer comes to draws/hidden.

    >>> p_third_twin(70, 18)
    Fraction(9, 35)
    """
    hidden, missing = checks.hidden_twins(hidden, missing, fewest=0)
    draws = checks.whole("draws", draws, 0, hidden)
    return 1 - Fraction(comb(hidden - missing, draws), comb(hidden, draws))


@watched
def third_twin_wait(hidden: int, *, missing: int = 1) -> dict[int, Fraction]:
    """{k: the probability that card k of the `hidden` cards is the first missing twin}, with no zeros.

    The twins take one of C(hidden, missing) sets of positions. The first is at k when the others all
    come later, in C(hidden − k, missing − 1) ways. With one twin every k is equally likely.

    >>> third_twin_wait(3, missing=2)
    {1: Fraction(2, 3), 2: Fraction(1, 3)}
    """
    hidden, missing = checks.hidden_twins(hidden, missing)
    sets = comb(hidden, missing)
    return {k: Fraction(comb(hidden - k, missing - 1), sets) for k in ticking(range(1, hidden - missing + 2))}


def expected_wait(hidden: int, *, missing: int = 1) -> Fraction:
    """The mean number of `hidden` cards turned until a missing twin shows: (hidden + 1)/(missing + 1).

    The twins cut the other cards into missing + 1 gaps, which by symmetry are equally long on
    average. The wait is the first gap and then one twin.

    >>> expected_wait(70)
    Fraction(71, 2)
    """
    hidden, missing = checks.hidden_twins(hidden, missing)
    return Fraction(hidden + 1, missing + 1)


def search(places: Any, seen: Any) -> tuple[dict[Any, int], dict[Any, int]]:
    """The cards, and the cards seen, in every place."""
    seen = {} if seen is None else seen
    for given in (places, seen):
        if not isinstance(given, Mapping) or len(given) > MAX_PLACES:
            raise BadType("places", given=checks.shown(given), most=MAX_PLACES)
    for place in seen:
        if place not in places:
            raise BadValue("no_such_place", given=checks.shown(place), places=checks.shown(list(places)))
    cards = {place: checks.whole("place", count, 0, MAX_CARDS) for place, count in places.items()}
    return cards, {place: checks.whole("seen", seen.get(place, 0), 0, cards[place]) for place in cards}


def noticing(notice: Any) -> Fraction:
    if isinstance(notice, bool) or not isinstance(notice, Real):
        raise BadType("notice", given=checks.shown(notice))
    if notice < 0 or not notice <= 1:
        raise BadValue("notice", given=checks.shown(notice))
    return notice if isinstance(notice, Fraction) else Fraction(repr(float(notice)))
