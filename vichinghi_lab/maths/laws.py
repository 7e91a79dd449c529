"""The law of anything that can be measured on some draws from a bag."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations, islice, permutations, product, repeat
from math import comb, perm, prod
from typing import Any

from . import checks
from .progress import tick, ticking, watched
from .refusals import BadType, BadValue

MAX_LISTED = 1_000_000
MAX_IN_BAG = 1_000_000_000
MAX_DRAWS = 1_000
MAX_DIFFERENT = 5_000_000
_MAX_HANDED = 100_000_000  # items, in all the different draws together

Bag = Iterable[Hashable] | Mapping[Any, int]
Measure = Callable[[Any], Hashable]
Weighted = Iterator[tuple[tuple[Any, ...], int]]


@dataclass(frozen=True)
class Drawing:
    """So many draws from a bag that holds `counts[i]` of `items[i]`. A draw is a tuple of the type `held`."""

    items: tuple[Any, ...]
    counts: tuple[int, ...]
    draws: int
    replace: bool
    ordered: bool
    held: Callable[[Any], Any] = tuple

    @classmethod
    def of(cls, bag: Bag, draws: int, replace: bool, ordered: bool) -> "Drawing":
        for name, switch in (("replace", replace), ("ordered", ordered)):
            if getattr(switch, "ndim", 0) or switch not in (True, False):
                raise BadType("law.switch", name=name, given=checks.shown(switch))
        counted = _counted(bag)
        size = sum(counted.values())
        if size > MAX_IN_BAG:
            raise BadValue("law.full", most=MAX_IN_BAG, listed=MAX_LISTED)
        draws = checks.whole("law_draws", draws, 0, MAX_DRAWS)
        if draws > size and not (replace and size):
            raise BadValue("law.too_few" if size else "law.empty", size=size, draws=draws)
        cards = getattr(bag, "cards", ())
        held = type(cards) if isinstance(cards, tuple) else tuple
        return cls(tuple(counted), tuple(counted.values()), draws, bool(replace), bool(ordered), held)

    @property
    def total(self) -> int:
        """The equally likely cases, which the weights add up to."""
        size = sum(self.counts)
        return size**self.draws if self.replace else (perm if self.ordered else comb)(size, self.draws)

    @property
    def limit(self) -> int:
        return min(MAX_DIFFERENT, _MAX_HANDED // max(1, self.draws))

    def within(self, most: int) -> bool:
        """Whether there are at most that many different draws. It stops counting at one more."""
        kinds, draws = len(self.items), self.draws
        if self.replace:
            return not draws or (kinds**draws if self.ordered else comb(kinds + draws - 1, draws)) <= most
        if not self.ordered:
            draws = min(draws, sum(self.counts) - draws)  # what is left behind tells what was drawn
        # ways[n] counts the draws of n from the kinds so far. None is greater than the number sought.
        ways = [1]
        for count in sorted(self.counts, reverse=True) if draws else ():
            before, ways = ways, []
            for n in range(min(draws, len(before) - 1 + count) + 1):
                earlier = range(max(0, n - count), min(n, len(before) - 1) + 1)
                ways.append(sum(before[k] * (comb(n, k) if self.ordered else 1) for k in earlier))
                if ways[-1] > most:
                    return False
        return True

    def weighted(self) -> Weighted:
        """Each different draw once, with the number of equally likely cases that give it."""
        if self.replace and self.ordered:
            weights = map(prod, product(self.counts, repeat=self.draws))
            return zip(product(self.items, repeat=self.draws), weights, strict=True)
        if not self.draws or not (self.replace or max(self.counts) > 1):
            return zip((permutations if self.ordered else combinations)(self.items, self.draws), repeat(1))
        return self._sequences() if self.ordered else self._selections()

    def _sequences(self) -> Weighted:
        begun: list[tuple[tuple[Any, ...], tuple[int, ...], int]] = [((), (), 1)]
        while begun:
            draw, places, ways = begun.pop()
            for at, item in enumerate(self.items):
                if left := self.counts[at] - places.count(at):
                    if len(draw) + 1 == self.draws:
                        yield (*draw, item), ways * left
                    else:
                        begun.append(((*draw, item), (*places, at), ways * left))

    def _selections(self) -> Weighted:
        items, counts, replace, choose = self.items, self.counts, self.replace, cache(comb)
        most = [self.draws] * len(counts) if replace else counts
        after = [*accumulate(reversed(most), initial=0)][-2::-1]
        begun: list[tuple[tuple[Any, ...], int, int]] = [((), 0, 1)]
        while begun:
            draw, start, ways = begun.pop()
            left = self.draws - len(draw)
            for at in range(start, len(items)):
                for n in range(max(1, left - after[at]), min(left, most[at]) + 1):
                    more = choose(left, n) * counts[at] ** n if replace else choose(counts[at], n)
                    if n == left:
                        yield draw + (items[at],) * n, ways * more
                    else:
                        begun.append((draw + (items[at],) * n, at + 1, ways * more))
                if after[at] < left:
                    break

    def measured(self, measure: Measure, draw: Iterable[Any]) -> Hashable:
        value: Hashable = checks.call("measure", measure, self.held(draw))
        try:
            hash(value)
        except TypeError:
            raise BadType("measure.answer", name=checks.name_of(measure), given=checks.shown(value)) from None
        return value


@watched
def law(
    bag: Bag, draws: int, measure: Measure, *, replace: bool = False, ordered: bool = False
) -> dict[Any, Fraction]:
    """The probability of each value that `measure` can give to so many draws from a bag.

    The bag is a Deck, any iterable of hashable items, or {item: how many}. `measure` gets the drawn items as
    a tuple: as they came if `ordered`, else in the bag's order. Equal draws are measured once. One with k
    of an item that the bag holds c times stands for ∏ C(c, k) cases, or with replacement n! ∏ cᵏ/k!.

    >>> law(range(1, 7), 2, sum, replace=True)[7]
    Fraction(1, 6)
    >>> law({"mine": 2, "other": 88}, 5, lambda draw: draw.count("mine"))[2]
    Fraction(2, 801)
    """
    drawing = Drawing.of(bag, draws, replace, ordered)
    if not drawing.within(drawing.limit):
        raise BadValue("too_long.law", most=drawing.limit)
    tally: dict[Any, int] = {}
    for draw, ways in drawing.weighted():
        tick()
        value = drawing.measured(measure, draw)
        tally[value] = tally.get(value, 0) + ways
    values, total = list(tally), drawing.total
    with suppress(TypeError, ValueError):
        values = sorted(values)
    return {value: Fraction(tally[value], total) for value in ticking(values)}


def _counted(bag: Any) -> dict[Any, int]:
    """Equal items stand together, where the first of them was."""
    try:
        listed = list(islice(bag, MAX_LISTED + 1))
        counted = Counter(listed)
    except TypeError:
        raise BadType("law.bag", given=checks.shown(bag)) from None
    if len(listed) > MAX_LISTED:
        raise BadValue("law.full", most=MAX_IN_BAG, listed=MAX_LISTED)
    if not isinstance(bag, Mapping):
        return counted
    return {item: n for item in listed if (n := checks.whole("in_bag", bag[item], 0, MAX_IN_BAG))}
