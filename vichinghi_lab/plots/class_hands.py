"""The class's hands, a simulation and the exact law on one plot. Nothing hints at a hidden layer."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, exp, floor, lgamma, log, log1p, sqrt
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..classdata.entries import known
from ..locales import numbers, text
from . import style
from .sheet import FONT, text_width

_TAIL = 0.025
# Up to this height a bar is a stack of tiles, one for each hand, which a child can count.
_TILES = 20
_HEADROOM = 1.19


def usual_range(hands: int, p: float) -> tuple[int, int]:
    """The counts that at most 2.5% of classes fall below, and at most 2.5% above, for independent hands.

    These are quantiles of the binomial law. Where its variance passes a million they are the normal law's.

    >>> usual_range(100, 0.5)
    (40, 60)
    """
    mean, spread = hands * p, sqrt(hands * p * (1 - p))
    if spread == 0:
        return round(mean), round(mean)
    if spread > 1000:
        return floor(mean - 1.96 * spread), ceil(mean + 1.96 * spread)
    low, below = 0, 0.0
    for k in range(max(0, floor(mean - 8 * spread - 8)), hands + 1):
        if below <= _TAIL:
            low = k
        ways = lgamma(hands + 1) - lgamma(k + 1) - lgamma(hands - k + 1)
        below += exp(ways + k * log(p) + (hands - k) * log1p(-p))
        if below >= 1 - _TAIL:
            break
    return low, k


@dataclass
class _Layers:
    ax: Axes
    ink: style.Palette
    lang: str | None
    counts: Mapping[int, int]
    simulated: Mapping[int, int]
    exact: Mapping[int, Fraction]
    guesses: Sequence[float]
    spread: bool

    @property
    def hands(self) -> int:
        return sum(self.counts.values())

    def word(self, key: str, **values: object) -> str:
        return text(self.lang, f"classdata.plot.{key}", **values)

    def range_of(self, value: int) -> tuple[float, float]:
        low, high = usual_range(self.hands, float(self.exact.get(value, 0)))
        return low / self.hands, high / self.hands


def plot_class_hands(
    question: str,
    values: Sequence[int],
    counts: Mapping[int, int] | None = None,
    *,
    simulated: Mapping[int, int] | None = None,
    exact: Mapping[int, Fraction] | None = None,
    guesses: Sequence[float] = (),
    spread: bool = False,
    ax: Axes | None = None,
    lang: str | None = None,
    theme: str = "light",
) -> Axes:
    """Hands by their answer to "pairs", "triplets", "any_twins" or "any_triplet" (1 for yes).

    `values` are the possible answers. `spread` adds, around the exact law, the range in which a class with
    as many hands usually lands.
    """
    question = known(question)
    ax, ink = style.begin(ax, theme)
    spread = bool(spread and exact and counts)
    layers = _Layers(ax, ink, lang, counts or {}, simulated or {}, exact or {}, guesses, spread)
    across = layers.word(f"x.{question}")
    if question.startswith("any_"):
        said, up = _shares(layers), ""
    else:
        said, up = _histogram(layers, values)
        if counts == {} and not (simulated or exact):
            middle = (values[0] + values[-1]) / 2
            style.label(ax, middle, 2.5, layers.word("waiting"), ink.muted, fontsize=FONT + 3, va="center")
    if spread:
        said.append(layers.word("approximate"))
    return style.finish(ax, " ".join(said) or layers.word("nothing"), x=across, y=up)


def _share(counts: Mapping[int, Any]) -> dict[int, Fraction]:
    total = sum(counts.values())
    return {value: Fraction(count) / total for value, count in counts.items() if count}


def _boxes(ax: Axes, boxes: Sequence[tuple[float, float, float, float]], **how: Any) -> None:
    """Rectangles as (left, right, bottom, top), in one artist."""
    corners = [[(a, c), (b, c), (b, d), (a, d)] for a, b, c, d in boxes]
    ax.add_collection(PolyCollection(corners, **how), autolim=False)


def _histogram(layers: _Layers, values: Sequence[int]) -> tuple[list[str], str]:
    ax, ink, lang = layers.ax, layers.ink, layers.lang
    compared = bool(layers.simulated or layers.exact)
    unit = 1 / layers.hands if compared and layers.hands else 1
    tops = {value: count * unit for value, count in layers.counts.items() if count}
    key: list[tuple[Any, str]] = []
    if layers.hands:
        tiled = max(layers.counts.values()) <= _TILES
        half = 0.3 if layers.simulated else 0.4
        _boxes(ax, [(v - half, v + half, 0, top) for v, top in tops.items()], fc=ink.sample, lw=0, zorder=3)
        if tiled:
            seams = [
                [(v - half, k * unit), (v + half, k * unit)] for v in tops for k in range(1, layers.counts[v])
            ]
            ax.add_collection(LineCollection(seams, colors=ink.ground, lw=1.2, zorder=3.1), autolim=False)
        key.append((Patch(color=ink.sample), layers.word("class")))
    bars = dict(tops)
    if layers.simulated:
        shares = {v: float(share) for v, share in _share(layers.simulated).items()}
        look: dict[str, Any] = {"fc": ink.grid, "ec": ink.muted, "lw": 1.5}
        _boxes(ax, [(v - 0.45, v + 0.45, 0, share) for v, share in shares.items()], zorder=2, **look)
        lids = [[(v - 0.45, share), (v + 0.45, share)] for v, share in shares.items()]
        ax.add_collection(LineCollection(lids, colors=ink.muted, lw=1.5, zorder=4), autolim=False)
        tops.update({v: max(tops.get(v, 0), share) for v, share in shares.items()})
        key.append((Patch(**look), layers.word("simulation")))
    if layers.exact:
        law = [float(layers.exact.get(v, 0)) for v in values]
        dots: dict[str, Any] = {"marker": "o", "ms": 11 if len(values) < 25 else 6, "mec": ink.ground}
        (line,) = ax.plot(values, law, color=ink.exact, lw=2.5, zorder=6, clip_on=False, **dots)
        tops.update({v: max(tops.get(v, 0), p) for v, p in zip(values, law, strict=True)})
        key.append((line, layers.word("exact")))
    if layers.spread:
        ranges = {v: layers.range_of(v) for v in values}
        strokes: list[list[tuple[float, float]]] = [
            [(v, low), (v, high)] for v, (low, high) in ranges.items()
        ]
        strokes += [[(v - 0.12, y), (v + 0.12, y)] for v, ends in ranges.items() for y in ends if ends[1]]
        ax.add_collection(LineCollection(strokes, colors=ink.exact, lw=2, zorder=5), autolim=False)
        tops.update({v: max(tops[v], high) for v, (_, high) in ranges.items()})
    top = (
        max(tops.values(), default=0) * _HEADROOM
        if compared
        else max(5, max(tops.values(), default=0) * _HEADROOM)
    )
    room = (style.width(ax) - 100) / (values[-1] - values[0] + 1.2)
    _label_bars(layers, bars, tops, top, room)
    floor_ = _guess_strip(layers, values, top, key)
    ax.set(xlim=(values[0] - 0.6, values[-1] + 0.6), ylim=(floor_, top))
    style.number_axis(ax.xaxis, lang, whole=True, ticks=int(style.width(ax) / 30))
    if compared:
        style.percent_axis(ax.yaxis, lang)
    else:
        style.number_axis(ax.yaxis, lang, whole=True, ticks=5)
    ax.set_yticks([y for y in ax.get_yticks() if 0 <= y <= (min(top, 1) if compared else top)])
    ax.tick_params(axis="x", labelsize=FONT + 3 if room > 40 else FONT - 1, labelcolor=ink.text)
    style.legend(ax, ink, key)
    sources: dict[str, Mapping[int, Any]]
    sources = {"class": layers.counts, "simulation": layers.simulated, "exact": layers.exact}
    said = [
        layers.word(
            f"mean.{name}",
            mean=numbers.decimal(sum(v * share for v, share in _share(counts).items()), lang),
            n=numbers.integer(int(sum(counts.values())), lang),
        )
        for name, counts in sources.items()
        if counts
    ]
    return said, layers.word("share" if compared else "hands")


def _label_bars(
    layers: _Layers, bars: dict[int, float], tops: dict[int, float], top: float, room: float
) -> None:
    """One number over each column: the exact chance once that is shown, and the class's count until then."""
    ax, ink = layers.ax, layers.ink
    if layers.exact:
        labels = {
            v: numbers.percent(p, layers.lang, 0) for v, p in layers.exact.items() if p >= Fraction(1, 200)
        }
        size, colour = FONT + 1.0, ink.exact
    else:
        labels = {v: numbers.integer(layers.counts[v], layers.lang) for v in bars}
        size, colour = FONT + 3, ink.text
    widest = max((text_width(words, 1.3 * size) for words in labels.values()), default=1)
    if (size := min(size, size * room / widest)) >= 11:
        # Chances stand in a row of their own: on top of a bar they would be taken for its height.
        row = top / _HEADROOM * 1.04
        for v, words in labels.items():
            height = row if layers.exact else tops[v]
            style.label(ax, v, height, words, colour, fontsize=size, weight="bold", offset=(0, 1))
        if layers.exact:
            threads = [[(v, float(layers.exact[v])), (v, row)] for v in labels]
            ax.add_collection(
                LineCollection(threads, colors=ink.exact, lw=1, ls=":", zorder=4), autolim=False
            )


def _guess_strip(layers: _Layers, values: Sequence[int], top: float, key: list[tuple[Any, str]]) -> float:
    """Guesses stand in a strip under the bars. Returns the height at which the plot then begins."""
    if not layers.guesses:
        return 0
    ax, ink = layers.ax, layers.ink
    votes = Counter(min(max(floor(guess + 0.5), values[0]), values[-1]) for guess in layers.guesses)
    for value, count in votes.items():
        style.label(ax, value, -0.09 * top, f"▲{count}", ink.guess, va="center", offset=(0, 0), weight="bold")
    ax.axhline(0, color=ink.muted, lw=1.2)
    key.append((Line2D([], [], color=ink.guess, marker="^", ms=11, ls=""), layers.word("guesses")))
    return -0.18 * top


def _shares(layers: _Layers) -> list[str]:
    """A yes-or-no question: a bar from 0 to 100% for each layer, and a question mark for a hidden one."""
    ax, ink, lang = layers.ax, layers.ink, layers.lang
    rows: list[tuple[str, Mapping[int, Any], str]] = [
        ("class", layers.counts, ink.sample),
        ("simulation", layers.simulated, ink.muted),
        ("exact", layers.exact, ink.exact),
    ]
    said = []
    for row, (name, counts, colour) in enumerate(rows):
        _boxes(ax, [(0, 1, row, row + 0.42)], fc=ink.grid, ec=ink.muted, lw=1, clip_on=False)
        style.label(ax, 0, row, layers.word(name), ink.text, ha="left", fontsize=FONT + 1, offset=(0, 2))
        result = "?"
        if counts:
            share = _share(counts).get(1, Fraction(0))
            _boxes(ax, [(0, float(share), row, row + 0.42)], fc=colour, lw=0, zorder=3)
            result = numbers.percent(share, lang)
            facts = {"yes": counts.get(1, 0), "n": sum(counts.values())}
            told = {fact: numbers.integer(int(number), lang) for fact, number in facts.items()}
            said.append(layers.word(f"part.{name}", share=result, chance=numbers.chance(share, lang), **told))
            if name == "class":
                result = f"{layers.word('out_of', **told)} · {result}"
        size = FONT + 4 if style.width(ax) > 500 else FONT
        tint = ink.exact if name == "exact" and counts else ink.text
        style.label(ax, 1, row, result, tint, ha="right", fontsize=size, weight="bold", offset=(0, 1))
    if layers.spread:
        ax.plot(
            layers.range_of(1), (0.21, 0.21), color=ink.text, lw=2.5, marker="|", ms=16, mew=2.5, zorder=5
        )
    if layers.exact:
        ax.plot(
            [float(layers.exact.get(1, 0))] * 2, (-0.04, 0.5), color=ink.exact, lw=3, zorder=6, clip_on=False
        )
    if layers.guesses:
        style.label(ax, 0, -1, layers.word("guesses"), ink.text, ha="left", fontsize=FONT + 1, offset=(0, 2))
        ax.plot((0, 1), (-0.79, -0.79), color=ink.guess, lw=1, ls=style.DASHES[1])
        votes = Counter(min(guess, 1) for guess in layers.guesses)
        areas = [110 * sqrt(count) for count in votes.values()]
        ax.scatter(list(votes), [-0.79] * len(votes), areas, ink.guess, marker="^", alpha=0.75, clip_on=False)
    ax.set(xlim=(-0.005, 1.005), ylim=(2.55, -1.45 if layers.guesses else -0.45), yticks=[])
    style.percent_axis(ax.xaxis, lang)
    return said
