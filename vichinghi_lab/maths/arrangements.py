"""The ways to fill k places from n things, listed and counted. Things are the numbers from 0."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, permutations, product
from math import comb, factorial, perm, prod
from typing import NamedTuple

Way = tuple[int, ...]


class Case(NamedTuple):
    n: int
    k: int
    ordered: bool = True
    repetition: bool = False

    @property
    def name(self) -> str:
        if self.ordered and not self.repetition and self.k == self.n:
            return "permutations"
        return ("dispositions" if self.ordered else "combinations") + "_repeated" * self.repetition

    @property
    def total(self) -> int:
        """In order, each place has n choices, or without repetition one fewer than the place before.

        Without order, each k! ways of different things are one. With repetition the piles are unequal, so
        nothing can be divided: a way is k tallies and the n − 1 bars that share them out, in a row.

        >>> [Case(4, 3, ordered, again).total for ordered in (True, False) for again in (False, True)]
        [24, 64, 4, 20]
        """
        n, k = self.n, self.k
        if self.ordered:
            return int(n**k) if self.repetition else perm(n, k)
        return comb(n + k - 1, k) if self.repetition else comb(n, k)

    def way_of(self, seated: Iterable[int]) -> Way:
        return tuple(seated if self.ordered else sorted(seated))


@lru_cache(maxsize=128)
def ways(case: Case) -> tuple[Way, ...]:
    """In alphabetical order."""
    things, k = range(case.n), case.k
    if case.ordered:
        return tuple(product(things, repeat=k) if case.repetition else permutations(things, k))
    return tuple((combinations_with_replacement if case.repetition else combinations)(things, k))


def anagrams(word: Iterable[Hashable]) -> int:
    """All the orders of its letters, divided by the orders in which equal letters can swap unseen.

    >>> anagrams("MAMMA")
    10
    """
    repeats = Counter(word).values()
    return factorial(sum(repeats)) // prod(map(factorial, repeats))


def tallies(way: Way, n: int) -> str:
    """How many of each thing, between bars.

    >>> tallies((0, 0, 2), 4)
    '●●||●|'
    """
    return "|".join("●" * way.count(thing) for thing in range(n))
