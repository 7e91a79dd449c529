"""Ways to seat vikings: on a ship, in groups, and in piles.

Every card keeps its place in its mark from one chart to the next, so that ways glide together as they fold.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil, comb, cos, pi, sin
from typing import NamedTuple

from ..art.names import name_of
from ..engine import Face, Viking
from ..engine.cards import Outfit
from ..maths.arrangements import Way
from .chart import GUESSED, Mark
from .collages import TALL, Box, Point, box, labels, lit, pictures
from .inks import SERIES

LETTERS = "ABCDEFGH"
_ROWS = len(LETTERS) + 1  # of Pascal's triangle
CELLS = [(n, k) for n in range(_ROWS) for k in range(n + 1)]

_FACES = [(0, 0, 0, 0), (1, 1, 2, 1), (2, 2, 1, 2), (0, 1, 1, 2)]
_FACES += [(1, 2, 0, 0), (2, 0, 2, 1), (0, 2, 2, 1), (1, 0, 1, 2)]
_INKS = (*SERIES, "guess", "text")
_TUNICS = (0, 1, 3, 2, 5, 4, 2, 4)  # each as near as can be to its ink
_MOST_CARDS = 100  # beyond these, letters stand for the vikings
_GAP, _THICKEST, _CAPTION = 8, 14, 24


class Sailor(NamedTuple):
    """Those of one `family` are twins, and share a face and a colour."""

    label: str
    family: int
    twin: int = 0

    @property
    def art(self) -> str:
        family, own = self.family, (self.family + 2 * self.twin) % 6
        outfit = Outfit(own, (own + 1 + family // 6) % 6, family % 6, own, _TUNICS[family], own)
        return name_of(Viking(0, Face(*_FACES[family]), outfit))


CREW = tuple(Sailor(letter, family) for family, letter in enumerate(LETTERS))
Row = Sequence[Sailor]


def crew_of(way: Way) -> Row:
    return [CREW[each] for each in way]


def spelt(row: Row) -> str:
    return "".join(sailor.label for sailor in row)


class Group(NamedTuple):
    """`members` are places in the list of ways. A gap, for a way that is still missing, is None."""

    members: Sequence[int | None]
    caption: str = ""


@dataclass
class Wall:
    """Groups of ways side by side, from `top` down. Cards are sized for as many ways as `among`."""

    rows: Sequence[Row]
    groups: Sequence[Group]
    seats: int
    among: int
    width: float
    top: float = 0
    piled: bool = False
    framed: bool = True
    places: dict[int, Point] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        seats, self.drawn = max(1, self.seats), self.among * self.seats <= _MOST_CARDS
        roomy = min(46, (self.width * 330 / (self.among * seats * 2.1)) ** 0.5) if self.drawn else 0
        self.card = max(34, roomy) if self.drawn else max(20, min(28, self.width / 26))
        abreast = 2 if seats <= (4 if self.drawn else 5) else 1  # on a phone, while they stay legible
        self.card = min(self.card, (self.width / abreast - 34) / seats - 2)
        self.cell = seats * (self.card + 2) + 6, (self.card * TALL + 15 if self.drawn else self.card + 7)
        self._depths: dict[int, float] = {}
        self._gaps: list[Point] = []
        self._frames: list[Box] = []
        self.bottom = self.top
        if self.groups:
            self._lay_out()

    def _lay_out(self) -> None:
        across, down = (side + (4 if self.framed else 12) for side in self.cell)
        most = 1 if self.piled else max(len(group.members) for group in self.groups)
        foot = _CAPTION * any(group.caption for group in self.groups) + _THICKEST * self.piled

        def shape(columns: int) -> tuple[float, int, int]:
            beside = max(1, int((self.width + _GAP - 2) // (columns * across + 2 * _GAP)))
            tiers = ceil(len(self.groups) / beside)
            return tiers * (ceil(most / columns) * down + foot + 2 * _GAP), columns, tiers

        fitting = range(1, max(1, min(most, int((self.width - _GAP - 2) // across))) + 1)
        _, columns, tiers = min(map(shape, fitting)) if self.framed else shape(fitting[-1])
        beside, wide = ceil(len(self.groups) / tiers), columns * across + _GAP
        for tier in range(tiers):
            groups = self.groups[tier * beside : (tier + 1) * beside]
            left = (self.width - len(groups) * (wide + _GAP) + _GAP) / 2
            deepest = 1 if self.piled else max(ceil(len(group.members) / columns) for group in groups)
            top, high = self.bottom + 2, deepest * down + foot + _GAP
            for n, group in enumerate(groups):
                x = left + n * (wide + _GAP)
                self._frames.append((x, x + wide, top + high, top))
                for at, member in enumerate(group.members):
                    line, column = (0, 0) if self.piled else divmod(at, columns)
                    place = x + _GAP / 2 + (column + 0.5) * across, top + _GAP / 2 + (line + 0.5) * down
                    if member is None:
                        self._gaps.append(place)
                        continue
                    self.places[member] = place
                    under = len(group.members) - 1 - at
                    self._depths[member] = self.piled * under * min(3, _THICKEST / len(group.members))
            self.bottom = top + high + _GAP - 2

    def marks(self, *, sort: bool = False, shining: int | None = None, first_row: int = 0) -> list[Mark]:
        """With `sort` the cards of a way change places into alphabetical order. A touch gives its group."""
        step, card = self.card + 2, self.card
        seated = []
        for number, row in enumerate(self.rows):
            x, y = self.places[number]
            order = sorted(range(len(row)), key=row.__getitem__) if sort else range(len(row))
            seated += [
                (one, x + (order.index(at) - (len(row) - 1) / 2) * step, y) for at, one in enumerate(row)
            ]
        spots = [(*self.places[number], self._depths[number]) for number in range(len(self.rows))]
        stage = f"{self.piled} {[len(group.members) for group in self.groups[:2]]}"
        captions = [
            (group.caption, (left + right) / 2, bottom - _CAPTION / 2 - 2)
            for group, (left, right, bottom, _) in zip(self.groups, self._frames, strict=True)
        ]
        touched = range(first_row, first_row + len(self.groups))
        cards = [(one.art, x, y - 4) for one, x, y in seated if self.drawn]
        below, size = (card * TALL / 2 - 5, 21) if self.drawn else (0, card)
        return [
            Mark(
                "boxes",
                f"groups {stage}",
                self._frames,
                "grid",
                alpha=0.6 * self.framed,
                size=10,
                rows=touched,
            ),
            labels(f"captions {stage}", captions, bold=True),
            Mark(
                "boxes",
                "gaps",
                [box(*at, *self.cell) for at in self._gaps],
                "",
                "muted",
                1.5,
                GUESSED,
                size=8,
            ),
            labels("unknown", [("?", *at) for at in self._gaps], "muted", bold=True),
            Mark(
                "boxes",
                "ways",
                [box(x, y + z, *self.cell) for x, y, z in spots],
                "ground",
                "muted",
                1,
                size=8,
            ),
            lit("latest", [] if shining is None else [box(*self.places[shining], *self.cell)], 8),
            pictures("cards", cards, card),
            *_tokens("letter", [(one, x, y + below) for one, x, y in seated], size),
        ]


def _tokens(name: str, placed: Sequence[tuple[Sailor, float, float]], size: float) -> list[Mark]:
    marks = []
    for family, ink in enumerate(_INKS):
        own = [each for each in placed if each[0].family == family]
        places, words = [(x, y) for _, x, y in own], [sailor.label for sailor, _, _ in own]
        marks.append(Mark("dots", f"{name} {family}", places, ink, "ground", 0.8, size=size, words=words))
    return marks


def ship(seated: Row, benches: int, width: float, *, numbered: bool) -> tuple[list[Mark], float]:
    """A longship, and its height. A viking who has just sat down drops on to the bench."""
    card = min(68, (width - 130) / benches - 8)
    middle, half, rail = width / 2, benches * (card + 8) / 2 + 20, max(card * TALL + 14, 78)
    seats = [middle + (at - (benches - 1) / 2) * (card + 8) for at in range(benches)]
    turns = [pi / 2 * n / 8 for n in range(9)]
    keel = [(half - 30 + 56 * sin(turn), rail - 16 + 62 * cos(turn)) for turn in turns]
    deck = [(half - 12 + 26 * sin(turn), rail - 28 + 28 * cos(turn)) for turn in reversed(turns)]
    head = [(24, -48), (38, -46), (42, -54), (32, -56), (42, -62), (24, -68), (14, -76), (14, -64), (10, -56)]
    tail = [(26, -44), (20, -60), (8, -68), (-2, -62), (0, -52), (6, -58), (12, -52)]
    prow, stern = ([*keel, *((half + x, rail + y) for x, y in end), *deck] for end in (head, tail))
    hull = [*((middle + x, y) for x, y in prow), *((middle - x, y) for x, y in reversed(stern))]
    sea = min(middle, half + 110)
    waves = [(middle + sea * n / 40, rail + 41 + 3 * sin(n * sea / 320)) for n in range(-40, 41)]
    shore = [(middle + sea - 16, rail + 58), (middle - sea + 16, rail + 58)]
    y = rail - card * TALL / 2 + 2
    shields = [(x, rail + 17) for x in seats]
    empty = [box(x, y, card, card * TALL) for x in seats]
    numbers = [str(n + 1) for n in range(benches) if numbered]
    marks = [
        Mark("boxes", "benches", empty, "", "muted", 1.5, GUESSED, size=6, rows=[0] * benches),
        *(
            pictures(f"bench {at} {one.label}", [(one.art, seats[at], y)], card, enter="drop")
            for at, one in enumerate(seated)
        ),
        Mark("area", "hull", hull, "exact", "text", 1.5),
        Mark("area", "sea", [*waves, *shore], "sample"),
        Mark("dots", "shields", shields, "light", "dark", 0.8, size=26, words=numbers),
        *(
            mark
            for at, one in enumerate(seated)
            for mark in _tokens(f"shield {at}", [(one, *shields[at])], 28)
        ),
    ]
    return marks, rail + 66


def triangle(n: int, k: int, width: float) -> tuple[list[Mark], float]:
    """Pascal's, with one cell lit and the two above it ringed. Also its height."""
    step, down = min(56, (width - 4) / _ROWS), 40
    place = {(row, at): (width / 2 + (at - row / 2) * step, 22 + row * down) for row, at in CELLS}
    above = [(n - 1, k - 1), (n - 1, k)] if 0 < k < n else []

    def tiles(some: Sequence[tuple[int, int]]) -> list[Box]:
        return [box(*place[cell], step - 4, down - 4) for cell in some]

    numbers = [("" if cell == (n, k) else str(comb(*cell)), *place[cell]) for cell in CELLS]
    marks = [
        Mark("boxes", "cells", tiles(CELLS), "wash", size=12, rows=range(len(CELLS))),
        Mark("boxes", "above", tiles(above), "", "exact", 3, size=12),
        lit("cell", tiles([(n, k)]), 12),
        labels("numbers", numbers, size=17, bold=True),
        labels("chosen", [(str(comb(n, k)), *place[n, k])], "dark", size=17, bold=True),
    ]
    return marks, _ROWS * down + 10
