"""A chart on matplotlib's Axes, where a pixel is a point. web/chart/ is the other painter."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.lines import Line2D
from matplotlib.patches import BoxStyle, Patch, Polygon
from matplotlib.path import Path

from ..charts.chart import FONT, Axis, Chart, Mark
from ..charts.inks import palette
from .figure import own_axes, text_width
from .stamps import Stamps

_MARKERS = {"circle": "o", "square": "s", "triangle": "^", "diamond": "D", "down": "v", "star": "*"}
_SIDES = {
    "above": ("center", "bottom", 0, 1),
    "below": ("center", "top", 0, -1),
    "left": ("right", "center", -1, 0),
    "right": ("left", "center", 1, 0),
    "centre": ("center", "center", 0, 0),
}


def paint(chart: Chart, ax: Axes | None = None, theme: str = "light") -> Axes:
    """Each mark's artists have its name as their `gid`, and the Axes have the sentence as their label."""
    inks = {"": "none", **palette(theme)}
    ax = own_axes(chart, inks["ground"]) if ax is None else ax
    ax.set(xlim=(chart.x.low, chart.x.high), ylim=(chart.y.low, chart.y.high), label=chart.sentence)
    across, high = (length * 72 / ax.figure.dpi for length in (ax.bbox.width, ax.bbox.height))
    # A chart of pictures shrinks to fit, lettering too.
    zoom = min(across / chart.x.high, high / chart.height) if chart.bare else 1
    for layer, mark in enumerate(chart.marks):
        for artist in _artists(ax, mark, inks, zoom, across / abs(chart.x.high - chart.x.low)):
            artist.set(gid=mark.name, zorder=2 + layer / 1000, alpha=None if mark.alpha == 1 else mark.alpha)
            artist.set(clip_on=mark.kind in ("line", "area") and not chart.bare, in_layout=False)
    if chart.bare:
        ax.set_axis_off()
        ax.set_aspect("equal")
    else:
        _dress(ax, chart, inks, across, high)
    return ax


def _artists(ax: Axes, mark: Mark, inks: dict[str, str], zoom: float, scale: float) -> Sequence[Artist]:
    items: list[Any] = [[*map(float, item)] for item in mark.items]
    ink, edge, width, size = inks[mark.ink], inks[mark.edge], mark.width * zoom, mark.size * zoom
    stroke: dict[str, Any] = {"linewidth": width, "linestyle": (0, mark.dash) if mark.dash else "-"}
    match mark.kind:
        case "line":
            return ax.plot(*zip(*items, strict=True), color=ink, scalex=False, scaley=False, **stroke)
        case "area":
            return [ax.add_artist(Polygon(items, facecolor=ink, edgecolor=edge, **stroke))]
        case "boxes" | "rules":
            paths = [
                _box(item, mark.size) if mark.kind == "boxes" else _rule(item, mark.curved) for item in items
            ]
            colours = (ink, edge) if mark.kind == "boxes" else ("none", ink)
            shapes = PathCollection(paths, facecolors=colours[0], edgecolors=colours[1], **stroke)
            return [ax.add_collection(shapes, autolim=False)]
        case "pictures":
            return [ax.add_artist(Stamps(ax, mark.words, items, size))]
        case "dots":
            dots = Line2D(*zip(*items, strict=True), linestyle="none", **_marker(mark, inks, zoom))
            ax.add_artist(dots)  # before their letters, which would else lie under them
            letters: dict[str, Any] = {
                "ha": "center",
                "va": "center_baseline",
                "weight": "bold",
                "color": edge,
            }
            badges = [
                ax.text(
                    x, y, words, size=size * (0.7 if len(words) == 1 else 0.55), parse_math=False, **letters
                )
                for (x, y), words in zip(items, mark.words, strict=False)
            ]
            return [dots, *badges]
    return _labels(ax, mark, items, inks, zoom, scale)


def _labels(
    ax: Axes, mark: Mark, items: list[Any], inks: dict[str, str], zoom: float, scale: float
) -> list[Any]:
    ha, va, right, up = _SIDES[mark.side]
    size, gap = (mark.size or FONT) * zoom, mark.gap * zoom
    how: dict[str, Any] = {"ha": ha, "va": va, "size": size, "color": inks[mark.ink], "parse_math": False}
    how |= {
        "weight": "bold" if mark.bold else "normal",
        "rotation": 90 * mark.turned,
        "annotation_clip": False,
    }
    if mark.plate:
        how["bbox"] = {"boxstyle": "round,pad=0.15", "fc": inks["ground"], "ec": "none", "alpha": 0.88}
    spans = [
        (x * scale, text_width(words, size) / 2) for (x, _), words in zip(items, mark.words, strict=True)
    ]
    if mark.sparse and any(b - a < one + other + 3 for (a, one), (b, other) in pairwise(spans)):
        return []
    return [
        ax.annotate(words, (x, y), (right * gap, up * gap), textcoords="offset points", **how)
        for (x, y), words in zip(items, mark.words, strict=True)
        if words
    ]


def _box(item: Sequence[float], corner: float) -> Path:
    left, right, bottom, top = item
    style = BoxStyle.Round(pad=0, rounding_size=corner) if corner else BoxStyle.Square(pad=0)
    return style(min(left, right), min(bottom, top), abs(right - left), abs(top - bottom), 1)


def _rule(item: Sequence[float], curved: bool) -> Path:
    x, y, u, v = item
    if not curved:
        return Path([(x, y), (u, v)])
    return Path([(x, y), (x, (y + v) / 2), (u, (y + v) / 2), (u, v)], [Path.MOVETO, *[Path.CURVE4] * 3])


def _marker(mark: Mark, inks: dict[str, str], zoom: float = 1) -> dict[str, Any]:
    size = mark.size * zoom * (0.75 if mark.shape == "diamond" else 1)
    look = {"mfc": inks[mark.ink], "mec": inks[mark.edge], "mew": mark.width * zoom * bool(mark.edge)}
    return {"marker": _MARKERS[mark.shape], "markersize": size, **look}


def _dress(ax: Axes, chart: Chart, inks: dict[str, str], across: float, high: float) -> None:
    ax.set(facecolor=inks["ground"], axisbelow=True)
    for side, spine in ax.spines.items():
        spine.set(visible=side == "bottom", color=inks["muted"], linewidth=1.2)
    ax.tick_params(length=0, pad=7, labelsize=FONT, labelcolor=inks["muted"])
    for drawn, axis, room in ((ax.xaxis, chart.x, across), (ax.yaxis, chart.y, high)):
        ticks = _ticks(axis, room / abs(axis.high - axis.low), upright=axis is chart.y)
        drawn.set_ticks([at for at, _ in ticks], [words for _, words in ticks], parse_math=False)
        drawn.set_label_text(_wrapped(axis.title, room + 60), color=inks["text"], size=FONT, parse_math=False)
        drawn.set_tick_params(gridOn=axis.grid, grid_color=inks["grid"], grid_linewidth=1)
    keyed = [mark for mark in chart.marks if mark.key]
    if keyed:
        widest = max(text_width(mark.key, FONT) for mark in keyed) + 55
        key = ax.legend(
            [_swatch(mark, inks) for mark in keyed], [_wrapped(mark.key, across - 40) for mark in keyed],
            ncols=max(1, int(across // widest)), loc="lower left", bbox_to_anchor=(0, 1), frameon=False,
            fontsize=FONT, labelcolor=inks["text"], borderpad=0, labelspacing=0.35, columnspacing=1.2,
        )  # fmt: skip
        for words in key.get_texts():
            words.set_parse_math(False)


def _ticks(axis: Axis, scale: float, *, upright: bool) -> list[tuple[float, str]]:
    def crowded(ticks: Sequence[tuple[float, str]]) -> bool:
        need = FONT + 4 if upright else max((text_width(words, FONT) for _, words in ticks), default=0) + 10
        return any(abs(b - a) * scale < need for (a, _), (b, _) in pairwise(ticks))

    fewer = (axis.ticks[::stride] for stride in (1, 2, 5, 10, 20, 50))
    names = [(at, _wrapped(words, room * scale)) for at, words, room in axis.names]
    return [*next((ticks for ticks in fewer if not crowded(ticks)), axis.ticks[:1]), *names]


def _wrapped(words: str, room: float) -> str:
    letters = max(4, int(len(words) * room / max(1, text_width(words, FONT))))
    return "\n".join(textwrap.fill(line, letters, break_long_words=False) for line in words.splitlines())


def _swatch(mark: Mark, inks: dict[str, str]) -> Artist:
    if mark.kind in ("boxes", "area"):
        return Patch(facecolor=inks[mark.ink], edgecolor=inks[mark.edge])
    if mark.kind == "dots":
        return Line2D([], [], linestyle="none", **_marker(mark, inks, min(1, 16 / mark.size)))
    dash: Any = (0, mark.dash) if mark.dash else "-"
    return Line2D([], [], color=inks[mark.ink], linewidth=min(mark.width, 3.5), linestyle=dash)
