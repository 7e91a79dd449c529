"""What a chart is: marks on two axes, a sentence that says what they show, and a table of their values.

Places are in the axes' units and sizes in pixels. Colours are the names in `inks`, and never work alone:
whatever differs in ink also differs in shape, dash or label.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil, floor, log10
from typing import Any, Literal, SupportsFloat

from ..locales import numbers

FONT = 15
WIDTH = 760  # of a chart of pictures, where nobody has said how much room there is
DRAW_MS = 1800  # how long web/chart/ takes over a mark that enters by "draw"

Kind = Literal["boxes", "line", "area", "rules", "dots", "labels", "pictures"]
# A dash is lengths of line and of gap, in widths of the line.
DASHES: tuple[tuple[float, ...], ...] = ((), (5, 2), (1, 1.4), (6, 2, 1, 2), (3, 1.6), (8, 2, 1, 2, 1, 2))
DOTTED, GUESSED = DASHES[2], DASHES[4]
SHAPES = ("circle", "square", "triangle", "diamond", "down", "star")

# For long tables, which each step of a slider writes again. `lang` must not be None.
percent = lru_cache(maxsize=8192)(numbers.percent)


@dataclass
class Mark:
    """Many things with one look, painted in order.

    | kind | an item is | `size` is |
    | --- | --- | --- |
    | boxes | left, right, bottom, top | the corners' radius |
    | line, area | x, y: a point of it | |
    | rules | x, y, x, y: the ends. A `curved` one leaves and arrives upright. | |
    | dots | x, y. With `words` a dot is a badge, lettered in the `edge` ink. | its width |
    | labels | x, y, with its text in `words` | the font's, `FONT` by default |
    | pictures | x, y, with its name from `art.names` in `words` | its width |

    From one chart to the next, a mark with the same `name` and as many items glides to its new place.
    """

    kind: Kind
    name: str
    items: Sequence[Sequence[SupportsFloat]]
    ink: str = "sample"  # or "" for no fill
    edge: str = ""
    width: float = 2  # of a line, a rule or an edge
    dash: tuple[float, ...] = ()
    alpha: float = 1
    size: float = 0
    shape: str = "circle"
    words: Sequence[str] = ()
    key: str = ""  # what the key calls it
    rows: Sequence[int | None] = ()  # for each item, the row of the table that a touch shows
    enter: Literal["fade", "drop", "draw"] = "fade"  # how it first appears
    curved: bool = False
    # For labels: the side of the place on which they stand, a gap in pixels, a plate behind them, a
    # quarter turn, and whether a row of them is left out where neighbours would touch.
    side: Literal["above", "below", "left", "right", "centre"] = "above"
    gap: float = 4
    bold: bool = False
    plate: bool = False
    turned: bool = False
    sparse: bool = False


@dataclass
class Axis:
    """From `low`, at the left or the bottom, to `high`.

    A painter drops `ticks` evenly where they would crowd. `names` all stay, and each wraps to its room:
    (place, words, room in the axis' units).
    """

    low: float
    high: float
    title: str = ""
    ticks: Sequence[tuple[float, str]] = ()
    names: Sequence[tuple[float, str, float]] = ()
    grid: bool = False

    @property
    def digits(self) -> int:
        """The decimals that place a mark to a thousandth of the axis, which is less than a pixel."""
        return max(0, ceil(3 - log10(abs(self.high - self.low) or 1)))


@dataclass
class Chart:
    """`height` is that of the area between the axes. The `table`'s first row is its head.

    A touch shows a row, with its `pictures` enlarged. Where the chart has a `pick`, it also asks the
    activity to do that with the row's entry in `values`.
    """

    x: Axis
    y: Axis
    marks: list[Mark]
    sentence: str
    table: Sequence[Sequence[str]]
    height: float = 250
    bare: bool = False
    pictures: Sequence[Sequence[str]] = ()
    pick: str = ""
    values: Sequence[Any] = field(default=())
    glide_ms: int = 0  # for marks whose moving is the thing to watch

    def __post_init__(self) -> None:
        self.marks = [mark for mark in self.marks if len(mark.items)]

    @classmethod
    def collage(
        cls, width: float, height: float, marks: list[Mark], sentence: str, table: Any, **more: Any
    ) -> "Chart":
        """With no axes: places are pixels from the top left corner, and the whole shrinks or grows to fit."""
        return cls(Axis(0, width), Axis(height, 0), marks, sentence, table, height, bare=True, **more)

    def to_data(self) -> dict[str, Any]:
        """For a page, which knows the defaults."""
        x, y = (1, 1) if self.bare else (self.x.digits, self.y.digits)
        marks = [
            {name: _plain(value) for name, value in vars(mark).items() if value != _DEFAULTS.get(name)}
            | {"items": _rounded(mark.items, (x, x, y, y) if mark.kind == "boxes" else (x, y, x, y))}
            for mark in self.marks
        ]
        axes = {name: {key: _plain(value) for key, value in vars(vars(self)[name]).items()} for name in "xy"}
        return {name: _plain(value) for name, value in vars(self).items()} | axes | {"marks": marks}


_DEFAULTS = vars(Mark("dots", "", ())) | {"kind": None}


def _plain(value: Any) -> Any:
    return list(value) if isinstance(value, range | tuple) else value


def _rounded(items: Iterable[Sequence[SupportsFloat]], digits: Sequence[int]) -> list[list[float]]:
    """Whole numbers lose their ".0" too: most of what a slider's step sends is these."""
    return [[int(n) if n.is_integer() else n for n in map(round, map(float, item), digits)] for item in items]


def round_places(low: float, high: float, most: int, *, whole: bool = False) -> list[float]:
    """At most about that many round numbers from `low` to `high`.

    >>> round_places(0, 0.33, 5), round_places(-0.6, 3.6, 20, whole=True)
    ([0.0, 0.1, 0.2, 0.3], [0, 1, 2, 3])
    """
    rough = max((high - low) / most, 1 if whole else 1e-12)
    power = 10 ** floor(log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough * 0.999)
    return [round(n * step, 12) for n in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]


def number_axis(low: float, high: float, title: str, lang: str | None, most: int = 12, **more: Any) -> Axis:
    """With whole numbers for ticks."""
    ticks = [(at, numbers.integer(at, lang)) for at in round_places(low, high, most, whole=True)]
    return Axis(low, high, title, ticks, **more)


def percent_axis(low: float, high: float, title: str, lang: str | None, most: int = 5) -> Axis:
    """Shares from 0 to 1, written as percentages."""
    ticks = [(at, numbers.hundredths(at, lang)) for at in round_places(max(low, 0), min(high, 1), most)]
    return Axis(low, high, title, ticks, grid=True)


def bars(heights: Iterable[tuple[float, SupportsFloat]], width: float = 0.8) -> list[tuple[Any, ...]]:
    """The items of "boxes" that stand on the axis, from (place, height)."""
    return [(x - width / 2, x + width / 2, 0, height) for x, height in heights]
