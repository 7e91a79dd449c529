"""A problem's exact answer, counted a slice at a time."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import islice, pairwise, permutations, product
from math import perm

from ... import exact
from ...maths.laws import Drawing, Weighted
from .bags import Item
from .events import OF_LIKES, OF_NUMBERS
from .problem import Outcome, Problem

MOST_COUNTED = 60_000
_SLICE, _FEW_PIECES = 500, 5  # draws, and fewer where there are more pieces than this
_MOST_LISTED, _WIDEST_GRID = 100, 12
_MOST_LEAVES, _MOST_LEVELS = 27, 4

Case = tuple[tuple[Item, ...], int, Outcome]


class Reckoning:
    """The bag's items are grouped by what the problem can tell apart. `tally` holds equally likely cases."""

    def __init__(self, problem: Problem) -> None:
        self.problem, pieces = problem, problem.pieces
        self.kinds = [*dict.fromkeys(piece.of for piece in pieces if piece.has_kind)]
        self.numbered = any(piece.what in OF_NUMBERS for piece in pieces)
        self.matched = any(piece.what in OF_LIKES for piece in pieces)
        members: dict[Item, list[str]] = {}
        for item in problem.bag.items:
            seen = Item(
                "",
                item.kinds & {*self.kinds},
                item.number * self.numbered,
                item.like if self.matched else None,
            )
            members.setdefault(seen, []).append(item.art)
        named_first = sorted(members, key=lambda group: (group.number, not group.kinds))
        self.groups = {
            each._replace(art=_art(each, members[each])): len(members[each]) for each in named_first
        }
        size, draws = len(problem.bag.items), problem.draws
        cases = size**draws if problem.replace else perm(size, draws)
        self.has_grid = draws == 2 and size <= _WIDEST_GRID
        self.has_space = self.has_grid or cases <= _MOST_LISTED
        # A sample space is drawn in order, and the table and the working must count what it shows.
        self.drawing = Drawing.of(self.groups, draws, problem.replace, problem.needs_order or self.has_space)
        in_order = replace(self.drawing, ordered=True)
        self.has_tree = draws <= _MOST_LEVELS and in_order.within(_MOST_LEAVES)
        self.tally: Counter[Outcome] = Counter()
        self._kept: Counter[int] = Counter()  # those that the condition leaves, by their value
        self.cases: list[Case] = []  # all of them, if one slice holds them
        self._left = (
            self.drawing.weighted() if self.drawing.within(MOST_COUNTED) else self._by_the_most_alike()
        )
        self.too_large = self.done = self._left is None

    def advance(self) -> None:
        size = _SLICE * _FEW_PIECES // max(_FEW_PIECES, len(self.problem.pieces))
        cases = [(draw, n, self.problem.outcome(draw)) for draw, n in islice(self._left or (), size)]
        self.done = len(cases) < size
        if self.done and not self.tally and self.drawing.within(size):
            self.cases = cases
        for _, ways, outcome in cases:
            self.tally[outcome] += ways
            if outcome.given:
                self._kept[outcome.value] += ways

    def finish(self) -> "Reckoning":
        while not self.done:
            self.advance()
        return self

    def ways(self, test: Callable[[Outcome], object]) -> int:
        return sum(ways for outcome, ways in self.tally.items() if test(outcome))

    @property
    def impossible(self) -> bool:
        return self.done and not self.too_large and not self._kept

    @property
    def law(self) -> dict[int, Fraction]:
        """Of the quantity or the event, under the condition. Empty while it is not known."""
        kept = self._kept.total()
        return {value: Fraction(ways, kept) for value, ways in sorted(self._kept.items()) if self.done}

    @property
    def answer(self) -> Fraction | None:
        """The event's probability, or the quantity's mean."""
        return sum((value * p for value, p in law.items()), Fraction(0)) if (law := self.law) else None

    @cached_property
    def space(self) -> list[tuple[tuple[int, ...], Outcome]]:
        """Each equally likely draw, as places in the bag. Only if it `has_space`."""
        items, draws = self.problem.bag.items, self.problem.draws
        places = range(len(items))
        every = product(places, repeat=draws) if self.problem.replace else permutations(places, draws)
        return [(draw, self.problem.outcome([items[at] for at in draw])) for draw in every]

    @cached_property
    def paths(self) -> list[Case]:
        """The tree's, from the top, with their cases in order. Only if it `has_tree`."""
        groups, found = [*self.groups], replace(self.drawing, ordered=True).weighted()
        paths = [(path, ways, self.problem.outcome(path)) for path, ways in found]
        return sorted(paths, key=lambda each: [*map(groups.index, each[0])])

    def branches(self, path: tuple[Item, ...]) -> Iterator[tuple[int, int]]:
        """For each draw in turn: how many such items the bag then holds, and how many in all."""
        size, taken = len(self.problem.bag.items), not self.problem.replace
        for at, group in enumerate(path):
            yield self.groups[group] - taken * path[:at].count(group), size - taken * at

    def _by_the_most_alike(self) -> Weighted | None:
        """Twins need no list of hands. A draw of so many equal items stands for all with as many at most."""
        drawing, sizes = self.drawing, self.drawing.counts
        if {piece.what for piece in self.problem.pieces} != {"alike"} or (
            drawing.replace and len(set(sizes)) > 1
        ):
            return None

        def at_least(n: int) -> Fraction:
            draws = drawing.draws
            return (
                exact.p_birthday(len(sizes), draws, n) if drawing.replace else exact.p_twins(sizes, draws, n)
            )

        steps = enumerate(pairwise(map(at_least, range(1, drawing.draws + 2))), 1)
        return (
            (drawing.items[:1] * n, int((p - more) * drawing.total)) for n, (p, more) in steps if p > more
        )


def _art(group: Item, arts: list[str]) -> str:
    """The picture that all of a group's items share, if there is one."""
    if str(group.like).startswith("face"):
        return str(group.like)
    # One card or number that stands for a kind is better known by the kind's name.
    return arts[0] if len(set(arts)) == 1 and not arts[0].startswith(("card", "mine")) else ""
