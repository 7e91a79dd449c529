"""Twins in a hand. Every hand is equally likely, so a probability is a count divided by C(cards, hand)."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import comb

from . import checks
from .checks import Sizes
from .counting import binomials, power, product
from .progress import ticking, watched


def hands_without(deck: tuple[int, ...], at_least: int, most: int) -> list[int]:
    """For each size of hand up to `most`, the hands in which no family shows `at_least` cards."""
    ways = binomials(sum(size for size in deck if size < at_least), most)
    for size, families in Counter(deck).items():
        if size >= at_least:
            ways = product(ways, power(binomials(size, at_least - 1), families, most), most)
    return ways + [0] * (most + 1 - len(ways))


@watched
def p_twins(sizes: Sizes, hand: int, at_least: int = 2) -> Fraction:
    """The probability that some family shows `at_least` cards in the hand.

    Count the opposite. A family of s gives j cards in C(s, j) ways, so the hands in which every
    family stays below `at_least` are the coefficient of x^hand in the product, over the families, of
    C(s, 0) + C(s, 1)·x + … + C(s, at_least − 1)·x^(at_least − 1).

    >>> p_twins([3] * 24, 2)
    Fraction(2, 71)
    """
    deck, hand = checks.deck_and_hand(sizes, hand)
    return 1 - Fraction(hands_without(deck, checks.at_least(at_least), hand)[hand], comb(sum(deck), hand))


@watched
def twins_curve(sizes: Sizes, at_least: int = 2) -> list[Fraction]:
    """`p_twins` for every hand from 0 to the whole deck: its one product holds all the coefficients.

    >>> [str(p) for p in twins_curve([2, 2])]
    ['0', '0', '1/3', '1', '1']
    """
    deck = checks.family_sizes(sizes)
    cards = sum(deck)
    without = hands_without(deck, checks.at_least(at_least), cards)
    return [Fraction(every - bad, every) for bad, every in zip(without, binomials(cards, cards), strict=True)]


def certain_at(sizes: Sizes, at_least: int = 2) -> int | None:
    """The smallest hand that must show `at_least` twins, or None if no family is that large.

    The pigeonhole principle: the unluckiest hand takes min(s, at_least − 1) cards of each family, and
    one card more cannot be avoided.

    >>> certain_at([3] * 24), certain_at([3] * 24, 3), certain_at([3] * 24, 4)
    (25, 49, None)
    """
    deck, at_least = checks.family_sizes(sizes), checks.at_least(at_least)
    unluckiest = sum(min(size, at_least - 1) for size in deck)
    return unluckiest + 1 if unluckiest < sum(deck) else None


def p_twin_of_mine(sizes: Sizes, hand: int) -> Fraction:
    """The probability that my card, the first of the hand, has a twin among the other hand − 1.

    If its family has s of the N cards, the others miss its twins in C(N − s, hand − 1) of
    C(N − 1, hand − 1) ways. Each family is mine with probability s/N.

    >>> p_twin_of_mine([3] * 24, 18)
    Fraction(1054, 2485)
    """
    deck, hand = checks.deck_and_hand(sizes, hand)
    if hand == 0:
        return Fraction(0)
    cards = sum(deck)
    misses = sum(families * size * comb(cards - size, hand - 1) for size, families in Counter(deck).items())
    return 1 - Fraction(misses, cards * comb(cards - 1, hand - 1))


def expected_showing(deck: tuple[int, ...], hand: int, shown: int) -> Fraction:
    """The mean number of families that show exactly that many cards."""
    if shown > hand:
        return Fraction(0)
    cards = sum(deck)
    ways = sum(n * comb(size, shown) * comb(cards - size, hand - shown) for size, n in Counter(deck).items())
    return Fraction(ways, comb(cards, hand))


def expected_pairs(sizes: Sizes, hand: int) -> Fraction:
    """The mean number of families that show exactly two cards.

    A family of s does so with probability C(s, 2)·C(N − s, hand − 2) / C(N, hand). Means add up
    even when the families depend on each other, so the answer is the sum of these probabilities.

    >>> expected_pairs([3, 3], 3)
    Fraction(9, 10)
    """
    return expected_showing(*checks.deck_and_hand(sizes, hand), 2)


def expected_triplets(sizes: Sizes, hand: int) -> Fraction:
    """The mean number of families that show three cards or more.

    Every family shows 0, 1, 2 or more cards, so this is the number of families less the means for 0,
    1 and 2, each found as in `expected_pairs`.

    >>> expected_triplets([3, 3], 3)
    Fraction(1, 10)
    """
    deck, hand = checks.deck_and_hand(sizes, hand)
    return Fraction(len(deck)) - sum(expected_showing(deck, hand, shown) for shown in range(3))


@watched
def waiting_time(sizes: Sizes, at_least: int = 2) -> dict[int, Fraction]:
    """{k: the probability that card k is the one that first makes `at_least` twins}, with no zeros.

    The wait is over by card k exactly when the first k cards hold twins, so the probability for k is
    p_twins(k) − p_twins(k − 1).

    >>> waiting_time([2, 2])
    {2: Fraction(1, 3), 3: Fraction(2, 3)}
    """
    steps = enumerate(pairwise(twins_curve(*checks.reachable(sizes, at_least))), start=1)
    return {draws: after - before for draws, (before, after) in steps if after != before}


@watched
def expected_draws(sizes: Sizes, at_least: int = 2) -> Fraction:
    """The mean number of cards turned until some family shows `at_least`.

    Card k + 1 is turned exactly when the first k hold no such twins, so the mean is the sum of
    1 − p_twins(k) over k = 0, 1, 2…

    >>> expected_draws([2, 2])
    Fraction(8, 3)
    """
    return sum((1 - p for p in ticking(twins_curve(*checks.reachable(sizes, at_least)))), Fraction(0))


def shared_traits(traits: int = 4, values: int = 3) -> dict[int, Fraction]:
    """{k: the probability that two faces share exactly k traits}, each face being any of all the faces.

    Choose the k shared traits in C(traits, k) ways. Each of the others differs in values − 1 ways.
    There are values^traits faces in all.

    >>> [int(81 * p) for p in shared_traits().values()]
    [16, 32, 24, 8, 1]
    """
    traits, values = checks.whole("traits", traits, 1, 100), checks.whole("values", values, 1, 100)
    ways = {k: comb(traits, k) * (values - 1) ** (traits - k) for k in range(traits + 1)}
    return {k: Fraction(faces, values**traits) for k, faces in ways.items() if faces}
