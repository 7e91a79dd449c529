"""The class's guesses and hands, a simulation and the exact law. Nothing hints at a hidden layer."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import median
from typing import Any

from ..classdata.entries import YES_NO, known
from ..locales import numbers, text
from ..maths.usual import usual_range
from .chart import DOTTED, FONT, Axis, Chart, Mark, bars, number_axis, percent_axis, round_places
from .histograms import COUNTABLE

_INKS = {"class": "sample", "simulation": "muted", "exact": "exact"}
_LARGE = FONT + 3
_TILES = 20  # up to this height a bar is a stack of tiles, one for each hand, which a child can count
_HEIGHT, _LANE, _GUESS = 250, 74, 16  # pixels
_BINS = 40
_ROW: dict[str, Any] = {"bold": True, "plate": True, "sparse": True}  # of numbers over columns


def class_hands(
    question: str,
    values: Sequence[int],
    counts: Mapping[int, int] | None = None,
    *,
    simulated: Mapping[int, int] | None = None,
    exact: Mapping[int, Fraction] | None = None,
    guesses: Sequence[float] = (),
    spread: bool = False,
    lang: str | None = None,
) -> Chart:
    """Hands by their answer to "pairs", "triplets", "any_twins" or "any_triplet" (1 for yes).

    `values` are the possible answers. `spread` adds, around the exact law, the range in which a class with
    as many hands lands at least 9 times in 10.
    """
    return Layers(known(question), values, counts, simulated, exact, guesses, spread, lang).chart()


@dataclass
class Layers:
    """One that is None is hidden. `fresh` counts the hands that have just come, which drop in."""

    question: str
    values: Sequence[int]
    counts: Mapping[int, int] | None
    simulated: Mapping[int, int] | None
    exact: Mapping[int, Fraction] | None
    guesses: Sequence[float]
    spread: bool
    lang: str | None
    fresh: Mapping[int, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        given: Any = zip(_INKS, (self.counts, self.simulated, self.exact), strict=True)
        self._weights = {name: each for name, each in given if each and any(each.values())}
        self._totals = {name: sum(each.values()) for name, each in self._weights.items()}
        self._hands = int(self._totals.get("class", 0))
        self.spread = bool(self.spread and self._hands and "exact" in self._weights)
        low, high = (0, 1) if self.question in YES_NO else (self.values[0], self.values[-1])
        self.guesses = sorted(min(max(float(guess), low), high) for guess in self.guesses)

    def chart(self) -> Chart:
        chart = self._shares() if self.question in YES_NO else self._histogram()
        said = [self._guessed(), chart.sentence, self._say("approximate") * self.spread]
        chart.sentence = " ".join(filter(None, said)) or self._say("nothing")
        return chart

    def _say(self, key: str, **values: object) -> str:
        return text(self.lang, f"classdata.plot.{key}", **values)

    def _share(self, name: str, value: int) -> Fraction:
        if name not in self._weights:
            return Fraction(0)
        return Fraction(self._weights[name].get(value, 0)) / Fraction(self._totals[name])

    def _cell(self, name: str, value: int) -> str:
        share = numbers.percent(self._share(name, value), self.lang)
        return share if name == "exact" else f"{self._whole(self._weights[name].get(value, 0))} ({share})"

    def _whole(self, number: float) -> str:
        return numbers.integer(number, self.lang)

    def _range(self, value: int) -> tuple[int, int]:
        return usual_range(self._hands, self._share("exact", value))

    def _range_words(self, ends: tuple[int, int]) -> str:
        return self._say("range", low=self._whole(ends[0]), high=self._whole(ends[1]))

    def _guessed(self) -> str:
        if not self.guesses:
            return ""
        middle, lang = median(self.guesses), self.lang
        written = (
            numbers.percent(middle, lang) if self.question in YES_NO else numbers.trimmed(middle, lang, 2)
        )
        return self._say("guessed", n=len(self.guesses), median=written)

    def _guess_marks(self, across: Axis, floor: float, high: float, pixel: float) -> list[Mark]:
        """A triangle for each pupil, piled in a lane `high` pixels tall. `pixel` is in the axis' units."""
        if not self.guesses:
            return []
        width = 1 / _BINS if self.question in YES_NO else 0.5
        piles: dict[int, list[float]] = {}
        for guess in self.guesses:
            piles.setdefault(round(guess / width), []).append(guess)
        size = _GUESS if high == _LANE else 2 * _GUESS
        rise = pixel * min(size, (high - size - 20) / max(map(len, piles.values())))
        foot = floor + pixel * size / 2
        points = [(guess, foot + rise * n) for pile in piles.values() for n, guess in enumerate(pile)]
        tall = [pile for pile in piles.values() if len(pile) > 1]
        tops = [(pile[-1], foot + rise * (len(pile) - 1)) for pile in tall]
        votes: dict[str, Any] = {"words": [str(len(pile)) for pile in tall], "gap": 0.6 * size, **_ROW}
        key = self._say("guesses")
        return [
            Mark("rules", "guess floor", [(across.low, floor, across.high, floor)], "guess", width=1),
            Mark("dots", "guesses", points, "guess", "ground", 1, size=size, shape="triangle", key=key),
            Mark("labels", "votes", tops, "guess", **votes),
        ]

    # How many pairs, or triplets.

    def _histogram(self) -> Chart:
        values, shown, lang = list(self.values), self._weights, self.lang
        compared = bool(shown.keys() - {"class"})
        one = 1 / self._hands if compared and self._hands else 1  # the height of a hand
        tops = {name: [float(self._share(name, value)) for value in values] for name in shown}
        tops["class"] = [one * (self.counts or {}).get(value, 0) for value in values]
        ranges = [self._range(value) for value in values] if self.spread else []
        highest = max(*(max(each) for each in tops.values()), *(one * high for _, high in ranges), 0)
        # The scale rises by steps, so that it holds still for most new hands.
        step = 0.05 if compared else max(2, round_places(0, max(highest, 4), 5, whole=True)[1])
        ceiling = max(step * -(-highest // step), step if compared else 4)
        top = ceiling * (1.24 if self.guesses and "exact" in shown else 1.17)

        across = number_axis(values[0] - 0.6, values[-1] + 0.6, self._say(f"x.{self.question}"), lang, 20)
        if compared:
            up = percent_axis(0, ceiling, self._say("share"), lang)
        else:
            up = number_axis(0, ceiling, self._say("hands"), lang, 5, grid=True)
        lane = _LANE if shown or self.counts is not None else _HEIGHT
        if self.guesses and lane == _HEIGHT:
            up, floor = Axis(0, top), 0.0
        else:
            up.high, floor = top * _HEIGHT / (_HEIGHT - lane * bool(self.guesses)), top
        across.grid = bool(self.guesses)

        marks = self._columns(values, tops, one)
        if "exact" in shown:
            marks += self._law(values, tops["exact"], ceiling * 1.03)
        elif self._hands:
            words = [self._whole(n) if (n := shown["class"].get(value)) else "" for value in values]
            places = list(zip(values, tops["class"], strict=True))
            marks.append(Mark("labels", "counts", places, "text", words=words, size=_LARGE, gap=2, **_ROW))
        elif self.counts is not None and not compared:
            middle = [((values[0] + values[-1]) / 2, ceiling * 0.625)]
            marks.append(
                Mark("labels", "waiting", middle, "muted", words=[self._say("waiting")], side="centre")
            )
        ends = [(x, one * low, one * high) for x, (low, high) in zip(values, ranges, strict=False) if high]
        strokes: list[Any] = [(x, low, x, high) for x, low, high in ends]
        strokes += [(x - 0.12, y, x + 0.12, y) for x, *both in ends for y in both]
        marks.append(Mark("rules", "spread", strokes, "text", key=self._say("spread")))
        marks += self._guess_marks(across, floor, lane, up.high / _HEIGHT)

        columns = {self._say(name): [self._cell(name, value) for value in values] for name in shown}
        if ranges:
            columns[self._say("spread")] = [*map(self._range_words, ranges)]
        if votes := Counter(int(guess + 0.5) for guess in self.guesses):
            columns[self._say("guesses")] = [str(votes[value]) for value in values]
        table = [[across.title, *columns], *map(list, zip(map(str, values), *columns.values(), strict=True))]
        return Chart(across, up, marks, " ".join(map(self._mean, shown)), table, _HEIGHT)

    def _columns(self, values: list[int], tops: Mapping[str, list[float]], one: float) -> list[Mark]:
        half = 0.29 if "simulation" in tops else 0.4
        behind = bars(zip(values, tops.get("simulation", ()), strict=False), 0.88)
        front = bars(zip(values, tops["class"], strict=True), 2 * half)
        counts, key = self._weights.get("class", {}), self._say("class") * bool(self._hands)
        tiled = counts if max(counts.values(), default=0) <= _TILES else {}
        seams = [(x - half, n * one, x + half, n * one) for x in tiled for n in range(1, int(tiled[x]))]
        fresh = [
            (x - half, x + half, (counts[x] - n) * one, counts[x] * one)
            for x, new in self.fresh.items()
            for n in (range(new, 0, -1) if x in counts else ())
        ]
        lids = [(left, top, right, top) for left, right, _, top in behind]
        return [
            Mark("boxes", "simulation", behind, "grid", "muted", 1.2, key=self._say("simulation")),
            Mark("boxes", "class", front, key=key, rows=range(len(values))),
            Mark("rules", f"seams {self._hands} {one} {half}", seams, "ground", width=1.5),
            Mark("boxes", f"fresh {self._hands}", fresh, "series0", "ground", 1, enter="drop"),
            Mark("rules", "simulation tops", lids, "muted", width=1.5),
        ]

    def _law(self, values: list[int], chances: list[float], row: float) -> list[Mark]:
        """Chances stand in a row of their own: on top of a bar they would be taken for its height."""
        points = list(zip(values, chances, strict=True))
        named = [(x, p) for x, p in points if p >= 0.005]
        words = [numbers.percent(self._share("exact", x), self.lang, 0) for x, _ in named]
        return [
            Mark("rules", "threads", [(x, p, x, row) for x, p in named], "exact", width=1, dash=DOTTED),
            Mark("line", "exact", points, "exact", width=3, key=self._say("exact")),
            Mark("dots", "exact dots", points, "exact", "ground", 1, size=12 if len(values) < 25 else 6),
            Mark("labels", "chances", [(x, row) for x, _ in named], "exact", words=words, gap=1, **_ROW),
        ]

    def _mean(self, name: str) -> str:
        mean = sum(value * self._share(name, value) for value in self._weights[name])
        return self._say(
            f"mean.{name}", mean=numbers.decimal(mean, self.lang), n=self._whole(self._totals[name])
        )

    # Yes or no.

    def _shares(self) -> Chart:
        """A bar from 0 to 100% for each layer, and a question mark for a hidden one."""
        across = percent_axis(-0.015, 1.015, self._say(f"x.{self.question}"), self.lang, 10)
        across.grid = False
        tracks = {name: (_LANE * (2 - row) + 8, _LANE * (2 - row) + 40) for row, name in enumerate(_INKS)}
        marks = [mark for row, name in enumerate(tracks) for mark in self._track(row, name, *tracks[name])]
        table = [["", across.title]]
        table += [[self._say(name), self._cell(name, 1) if name in self._weights else "?"] for name in tracks]
        bottom, top = tracks["class"]
        if self._hands <= COUNTABLE:
            seams = [(n / self._hands, bottom, n / self._hands, bottom + 6) for n in range(1, self._hands)]
            marks.append(Mark("rules", f"seams {self._hands}", seams, "ground"))
        if self.spread:
            table.append([self._say("spread"), self._range_words(ends := self._range(1))])
            low, high, y = ends[0] / self._hands, ends[1] / self._hands, (bottom + top) / 2
            strokes = [(low, y, high, y), (low, y - 9, low, y + 9), (high, y - 9, high, y + 9)]
            marks.append(Mark("rules", "spread", strokes, "text", width=2.5, key=self._say("spread")))
        height = 3 * _LANE
        marks += self._guess_marks(across, height, _LANE, 1)
        crossed = list(tracks.values())
        if votes := Counter(numbers.percent(guess, self.lang) for guess in self.guesses):
            table.append([self._say("guesses"), "; ".join(f"{n} × {guess}" for guess, n in votes.items())])
            crossed.append((height + 4, height + _LANE))
            height += _LANE + 4
        p = self._share("exact", 1)
        line = [(p, low - 4, p, high + 3) for low, high in crossed if "exact" in self._weights]
        marks.append(Mark("rules", "exact line", line, "exact", width=3))
        return Chart(across, Axis(0, height), marks, " ".join(map(self._part, self._weights)), table, height)

    def _track(self, row: int, name: str, bottom: int, top: int) -> list[Mark]:
        share, title, shown = self._share(name, 1), self._say(name), name in self._weights
        if shown and name == "class" and self._hands < 1000:  # more would not fit on a phone
            title += f": {self._say('out_of', **self._told(name))}"
        result = numbers.percent(share, self.lang) if shown else "?"
        look: dict[str, Any] = {"words": [result], "side": "left", "gap": 0, "size": _LARGE + 2, "bold": True}
        return [
            Mark("boxes", f"{name} track", [(0, 1, bottom, top)], "grid", rows=[row]),
            Mark("boxes", name, [(0, share, bottom, top)], _INKS[name]),
            Mark("labels", f"{name} name", [(0, top + 15)], "text", words=[title], side="right", gap=0),
            Mark(
                "labels", f"{name} {shown}", [(1, top + 17)], "exact" if name == "exact" else "text", **look
            ),
        ]

    def _told(self, name: str) -> dict[str, str]:
        return {"yes": self._whole(self._weights[name].get(1, 0)), "n": self._whole(self._totals[name])}

    def _part(self, name: str) -> str:
        share = self._share(name, 1)
        written = {"share": numbers.percent(share, self.lang), "chance": numbers.chance(share, self.lang)}
        return self._say(f"part.{name}", **written, **self._told(name))
