"""An event: a piece that measures a draw, or a group of events with its own "and", "or" and "not"."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import Any

from .bags import Item

Draw = Sequence[Item]

TESTS: dict[str, Callable[[int, int], bool]] = {
    "at_least": operator.ge,
    "exactly": operator.eq,
    "at_most": operator.le,
    "multiple": lambda amount, n: amount % n == 0,
}
JOINS: dict[str, Callable[[list[bool]], bool]] = {"and": all, "or": any, "one": lambda each: sum(each) == 1}
OF_NUMBERS: dict[str, Callable[[list[int]], int]] = {
    "sum": sum,
    "product": prod,
    "highest": max,
    "lowest": min,
    "difference": lambda numbers: max(numbers) - min(numbers),
}
OF_LIKES: dict[str, Callable[[list[Any]], int]] = {
    "alike": lambda likes: max(Counter(likes).values()),
    "different": lambda likes: len(set(likes)),
}

MOST_JOINED, MOST_PIECES = 6, 12
_LETTERS = {"E": "ABCDFG", "H": "RSTVWZ"}
_INDICES = "₁₂₃₄₅₆"


@dataclass(frozen=True)
class Piece:
    """`what` is measured and compared with `n`. For a "draw", the `n`th item is of that kind."""

    what: str = "count"
    of: str = ""
    test: str = "at_least"
    n: int = 1
    negated: bool = False

    def amount(self, draw: Draw) -> int:
        if self.what == "count":
            return sum([self.of in item.kinds for item in draw])
        if self.what in OF_LIKES:
            return OF_LIKES[self.what]([item.like for item in draw])
        return OF_NUMBERS[self.what]([item.number for item in draw])

    def holds(self, draw: Draw) -> bool:
        if self.what == "draw":
            return (self.of in draw[self.n - 1].kinds) != self.negated
        return TESTS[self.test](self.amount(draw), self.n) != self.negated

    @property
    def has_kind(self) -> bool:
        return self.what in ("count", "draw")

    def to_data(self, measure_only: bool = False) -> dict[str, Any]:
        data = {"what": self.what} | ({"of": self.of} if self.has_kind else {})
        return data if measure_only else data | {"is": self.test, "n": self.n, "not": self.negated}


@dataclass(frozen=True)
class Group:
    """Two or more events. A group inside another holds only pieces."""

    members: tuple["Event", ...]
    join: str = "and"
    negated: bool = False

    @property
    def is_flat(self) -> bool:
        return all(isinstance(member, Piece) for member in self.members)

    def to_data(self) -> dict[str, Any]:
        return {"pieces": [each.to_data() for each in self.members], "join": self.join, "not": self.negated}


Event = Piece | Group


def joined(members: Sequence[Event], join: str, negated: bool = False) -> Event:
    """A group of one is that one."""
    if len(members) == 1:
        return replace(members[0], negated=members[0].negated != negated)
    return Group(tuple(members), join, negated)


def pieces_of(event: Event | None) -> list[Piece]:
    if isinstance(event, Group):
        return [piece for member in event.members for piece in pieces_of(member)]
    return [event] if event else []


def members_of(name: str, event: Event) -> dict[str, Event]:
    """By their names. The event E is made of A, B…, and A of A₁, A₂…; the condition H is made of R, S…"""
    names = _LETTERS.get(name) or [name + index for index in _INDICES]
    return dict(zip(names, event.members, strict=False)) if isinstance(event, Group) else {}


def named(name: str, event: Event) -> Iterator[tuple[str, Event]]:
    """The event and all that it is made of, each group after its members."""
    for each in members_of(name, event).items():
        yield from named(*each)
    yield name, event


def tests_of(what: str) -> list[str]:
    if what == "draw":
        return ["at_least"]
    return [test for test in TESTS if test != "multiple" or what in ("sum", "product")]
