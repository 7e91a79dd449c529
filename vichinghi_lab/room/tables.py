"""Pupils, the tables that they sit at, and who goes where."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import ceil
from random import SystemRandom
from typing import Any, Protocol

from ..engine import Phase
from ..locales import lookup
from ..play.players import MAX_NAME, Bot, Person
from ..play.referee import Referee
from ..storage import Event


class Link(Protocol):
    """The way to one open page."""

    def send(self, message: dict[str, Any]) -> None: ...

    def dismiss(self, reason: str) -> None: ...


@dataclass(eq=False, slots=True)
class Pupil:
    """The nickname is unique in the room, and is the name of the `Person` in the pupil's seat."""

    name: str
    number: int
    lang: str
    link: Link | None = None
    looking: bool = True
    missing: float = 0.0  # seconds for which the table has gone on without this pupil
    table: "RoomTable | None" = None
    seat: int = 0
    told: dict[str, Any] | None = None
    aids: frozenset[str] = frozenset()
    register: int | None = None  # as it was typed at the door: the class's results have the mended one

    @property
    def viking(self) -> int:
        """Which portrait."""
        return self.number if self.register is None else self.register - 1

    @property
    def is_here(self) -> bool:
        return self.link is not None and self.looking


@dataclass(eq=False, slots=True)
class RoomTable:
    number: int
    referee: Referee
    serial: int  # of this game among all the room's games
    games: int  # played before this one at this table, since the teacher dealt
    pupils: list[Pupil] = field(default_factory=list)
    shown: int = -1
    first_holders: dict[int, str] = field(default_factory=dict)  # who sat in each seat at the first GO
    begun: bool = False
    pooled: bool = False
    has_own_deck: bool = False  # the junior one, while the class has another
    newly_taken: set[int] = field(default_factory=set)  # seats that have changed hands since the last STOP
    again: set[str] = field(default_factory=set)
    again_at: float | None = None

    @property
    def is_over(self) -> bool:
        return self.referee.game.phase == Phase.OVER

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.referee.players) if isinstance(player, Bot)]

    def __post_init__(self) -> None:
        first = enumerate(self.referee.first_players)
        self.first_holders = {seat: player.name for seat, player in first if isinstance(player, Person)}
        for entry in self.referee.log:
            self.note(entry)

    def note(self, entry: Event) -> None:
        """Follow the game's log. A pack that is taken over after GO may have been picked over already."""
        if entry["move"] == "go":
            self.begun = True
        elif entry["move"] == "stop":
            self.newly_taken.clear()
        elif entry["move"] == "seat":
            self.newly_taken.add(entry["seat"])
            if not self.begun:
                self.first_holders.pop(entry["seat"], None)
                if entry["player"]["kind"] == "person":
                    self.first_holders[entry["seat"]] = entry["player"]["name"]


def grouped(pupils: Sequence[Pupil], seats: int) -> list[list[Pupil]]:
    """As few tables as will do, evenly filled. Tables that still fit stay as the teacher arranged them."""
    tables = ceil(len(pupils) / seats)
    before: dict[int, list[Pupil]] = {}
    for pupil in pupils:
        if pupil.table:
            before.setdefault(pupil.table.number, []).append(pupil)
    groups = [before[number] for number in sorted(before)]
    unseated = [pupil for pupil in pupils if not pupil.table]
    if len(groups) == tables and all(
        min(2, len(pupils) // tables) <= len(group) <= seats for group in groups
    ):
        for pupil in unseated:
            min(groups, key=len).append(pupil)
        return groups
    queue = [pupil for group in groups for pupil in group] + unseated
    ends = [ceil(len(queue) * table / tables) for table in range(1, tables + 1)]
    return [queue[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def table_for_latecomer(tables: Iterable[RoomTable]) -> RoomTable | None:
    """Never chosen by the cards: a first hand that was picked for what it holds would bend the class plot."""
    possible = (table for table in tables if table.free_seats and not table.is_over)
    return min(possible, key=lambda table: (len(table.pupils), table.number), default=None)


def numbered_nickname(register: int, taken: Collection[str], lang: str) -> str:
    """Always the same for one number. A second tablet with that number gets a 2 after it."""
    firsts, bynames = lookup(lang, "room.names.first"), lookup(lang, "room.names.by")
    laps, first = divmod(register - 1, len(firsts))
    name = f"{firsts[first]} {bynames[(first + laps) % len(bynames)]}"
    names = (name if n == 1 else f"{name[: MAX_NAME - 4]} {n}" for n in count(1))
    return next(each for each in names if each not in taken)


def nickname(taken: Collection[str], lang: str) -> str:
    """A first name that nobody has, for as long as there is one."""
    firsts, bynames = lookup(lang, "room.names.first"), lookup(lang, "room.names.by")
    used = {name.split()[0] for name in taken}
    wanted = [first for first in firsts if first not in used] or firsts
    names = (f"{first} {byname}" for first in wanted for byname in bynames)
    return SystemRandom().choice([name for name in names if name not in taken] or [f"Viking {len(taken)}"])
