"""Marks that mean the same in every plot: bars for a sample, dots for the exact law, stars for one's own."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D

from .style import Palette

GUESS_DASH = (0, (3, 1.6))
_MOST_STARS = 5


def bars(
    ax: Axes, heights: Mapping[Any, float], colour: Any, *, width: float = 0.8, **how: Any
) -> PolyCollection:
    """One collection, because `Axes.bar` makes an artist of each bar and takes ten times as long."""
    boxes = [
        [(x - width / 2, 0), (x - width / 2, y), (x + width / 2, y), (x + width / 2, 0)]
        for x, y in heights.items()
    ]
    collection = PolyCollection(boxes, facecolors=colour, zorder=2, **{"linewidths": 0, **how})
    ax.add_collection(collection, autolim=False)
    return collection


def exact_dots(ax: Axes, ink: Palette, heights: Mapping[Any, float]) -> Line2D:
    """Joined dots, or the line alone where dots would run together."""
    size = 10 if len(heights) <= 20 else 6 if len(heights) <= 45 else 0
    (line,) = ax.plot(
        list(heights), list(heights.values()), color=ink.exact, linewidth=2 if size else 3, marker="o",
        markersize=size, markeredgecolor=ink.ground, zorder=5, clip_on=False,
    )  # fmt: skip
    return line


def star_style(ink: Palette) -> dict[str, Any]:
    return {"marker": "*", "markersize": 21, "markerfacecolor": ink.mine, "markeredgecolor": "#1c2733"}


def stars(ax: Axes, ink: Palette, places: Iterable[int]) -> Line2D:
    """A star on the axis for each of the learner's own results, piled up where they are equal."""
    piles = Counter(places)
    step = min(0.085, 0.085 * _MOST_STARS / max(piles.values()))
    points = [(x, 0.06 + step * level) for x, count in piles.items() for level in range(count)]
    (line,) = ax.plot(
        *zip(*points, strict=True), linestyle="none", transform=ax.get_xaxis_transform(), zorder=7,
        **star_style(ink),
    )  # fmt: skip
    return line
