"""The class's answers as a histogram, and what is laid over it at the reveal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..locales import numbers, text
from ..plots import marks, style
from ..plots.class_hands import plot_class_hands
from ..plots.sheet import FONT

_BINS = 10


def plot_chances(
    guesses: Sequence[Fraction],
    lines: Mapping[str, tuple[Fraction, str]],
    *,
    ax: Axes | None = None,
    lang: str,
    theme: str = "light",
) -> Axes:
    """Guessed chances in tenths, under a line for each of "class", "simulation" and "exact"."""
    ax, ink = style.begin(ax, theme)
    bins = Counter(min(int(guess * _BINS), _BINS - 1) for guess in guesses)
    heights = {(place + 0.5) / _BINS: count for place, count in bins.items()}
    marks.bars(ax, heights, ink.guess, width=0.94 / _BINS, alpha=0.6 if lines else 1)
    for x, count in heights.items():
        style.label(ax, x, count, str(count), ink.guess, **_BOLD)
    top = _pupils_axis(ax, max(bins.values(), default=0), 1.2 + 0.25 * len(lines), lang)
    looks = {"class": (ink.series[0], style.DASHES[1]), "simulation": (ink.muted, style.DASHES[2])}
    said = [text(lang, "room.plot.guessed", n=len(guesses))] if guesses else []
    for row, (name, (p, detail)) in enumerate(lines.items()):
        colour, dash = looks.get(name, (ink.exact, "-"))
        height = top * (0.99 - 0.125 * row)
        ax.plot([float(p)] * 2, [0, height], color=colour, lw=4, ls=dash, zorder=5, clip_on=False)
        said.append(f"{text(lang, f'room.panel.layer.{name}')}: {detail}{numbers.percent(p, lang)}")
        side: dict[str, Any] = {"ha": "right" if p > 0.5 else "left", "offset": (-9 if p > 0.5 else 9, 0)}
        style.label(ax, float(p), height, said[-1], colour, va="top", on=ink.ground, weight="bold", **side)
    ax.set(xlim=(-0.01, 1.01))
    style.percent_axis(ax.xaxis, lang, ticks=_BINS if style.width(ax) > 600 else 5)
    return style.finish(
        ax, ". ".join(said), x=text(lang, "room.plot.chance"), y=text(lang, "room.plot.pupils")
    )


def plot_counts(
    subject: str,
    values: Sequence[int],
    guesses: Sequence[int],
    layers: Mapping[str, Any],
    *,
    ax: Axes | None = None,
    lang: str,
    theme: str = "light",
) -> Axes:
    """The class plot, with the histogram of the guesses kept on it as an outline."""
    ax = plot_class_hands(subject, values, ax=ax, lang=lang, theme=theme, **layers)
    if not guesses:
        return ax
    ink, votes = style.palette(theme), Counter(guesses)
    shares = bool(layers.get("simulated") or layers.get("exact"))
    heights = [votes[value] / (len(guesses) if shares else 1) for value in values]
    look: dict[str, Any] = {"color": ink.guess, "lw": 3, "ls": marks.GUESS_DASH}
    edges = [value - 0.5 for value in (*values, values[-1] + 1)]
    ax.stairs(heights, edges, fill=True, color=ink.guess, alpha=0.16, zorder=1)
    ax.stairs(heights, edges, zorder=5, **look)
    if max(heights) * 1.08 > ax.get_ylim()[1]:
        ax.set_ylim(0, max(heights) * 1.08)
        if shares:
            style.percent_axis(ax.yaxis, lang)
        else:
            style.number_axis(ax.yaxis, lang, whole=True, ticks=5)
    key: list[tuple[Line2D | Patch | Any, str]] = [
        (Line2D([], [], **look), text(lang, "room.panel.layer.answers"))
    ]
    if legend := ax.get_legend():
        key += zip(legend.legend_handles, (each.get_text() for each in legend.get_texts()), strict=True)
    style.legend(ax, ink, key)
    return ax


_BOLD: dict[str, Any] = {"fontsize": FONT + 3, "weight": "bold"}


def _pupils_axis(ax: Axes, most: int, headroom: float, lang: str) -> float:
    top = max(most, 4) * headroom
    ax.set_ylim(0, top)
    style.number_axis(ax.yaxis, lang, whole=True, ticks=5)
    return top
