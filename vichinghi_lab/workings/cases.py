"""The kinds of hand that a count adds up, such as "two pairs and five single cards"."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from ..maths.progress import tick
from .formula import Term
from .slate import Slate

MOST_LINES = 7


class Group(NamedTuple):
    """Of the `among` families of this size still unused, that many `families` give `shown` cards each."""

    size: int
    among: int
    families: int
    shown: int


Case = tuple[Group, ...]
# Can the case so far be finished with that many cards, from families that may give up to these numbers?
Possible = Callable[[Case, int, list[int]], bool]


def cases(deck: tuple[int, ...], hand: int, most_shown: int, possible: Possible) -> Iterator[Case]:
    """Every case in turn. `possible` prunes all dead ends, so the first few come quickly in any deck."""
    kinds = Counter(sorted(deck, reverse=True))
    slots = [(size, shown) for size in kinds for shown in range(min(size, most_shown, hand), 0, -1)]
    smaller = {size: [min(other, most_shown) for other in deck if other < size] for size in kinds}

    def extend(case: Case, start: int, left: int) -> Iterator[Case]:
        if left == 0:
            yield case
            return
        for at, (size, shown) in enumerate(slots[start:], start):
            among = kinds[size] - sum(group.families for group in case if group.size == size)
            for families in range(1, min(among, left // shown) + 1):
                tick()
                longer, rest = (*case, Group(size, among, families, shown)), left - families * shown
                if possible(longer, rest, [shown - 1] * (among - families) + smaller[size]):
                    yield from extend(longer, at + 1, rest)

    return extend((), 0, hand)


def ways(slate: Slate, case: Case) -> Term:
    factors = []
    for size, among, families, shown in case:
        if among > 1 or shown == size:
            factors.append(slate.choose(among, families))
        if shown < size:
            factors.append(slate.power(size if shown == 1 else slate.choose(size, shown), families))
    return slate.times(*factors)


def add_up(slate: Slate, deck: tuple[int, ...], found: Iterator[Case], total: int) -> None:
    """Write a line for each case, or for the first few, and their sum."""
    first = list(islice(found, MOST_LINES + 1))
    listed = first if len(first) <= MOST_LINES else first[:3]
    counts = []
    for case in listed:
        term = ways(slate, case)
        counts.append(int(term.value))
        label = ", ".join(_label(slate, group, mixed=len(set(deck)) > 1) for group in case)
        slate.line(label, term, counts[-1])
    if len(listed) < len(first):
        counts.append(total - sum(counts))
        slate.line(slate.words("cases.others"), counts[-1])
    if len(counts) > 1:
        slate.line(slate.words("cases.total"), slate.plus(*counts), total)


def _label(slate: Slate, group: Group, mixed: bool) -> str:
    kind = {1: "singles", 2: "pairs", 3: "triplets"}.get(group.shown, "groups")
    label = slate.words(f"count.{kind}", n=group.families, shown=group.shown)
    return slate.words("cases.of_size", group=label, size=group.size) if mixed else label
