"""The law of large numbers, and what it does not say."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, SupportsFloat

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import NDArray

from ..locales import BadInput, numbers, text
from ..maths.estimates import frequency
from ..maths.frequencies import after_droughts, funnel
from . import marks, style

Runs = Sequence[Sequence[bool]] | NDArray[np.bool_]

_POINTS = 240  # more to a line than a screen could tell apart
_FEWEST_CASES = 30


def plot_convergence(
    runs: Runs,
    p: SupportsFloat,
    *,
    hands: int | None = None,
    guess: SupportsFloat | None = None,
    mine: Sequence[bool] = (),
    ax: Axes | None = None,
    lang: str | None = None,
    theme: str = "light",
) -> Axes:
    """The frequency so far in each run of successes and failures, in the funnel around the exact `p`.

    `hands` is the length of the axis, if the runs are to stop short of its end. `mine` is one more run,
    of the learner's own hands.
    """
    shares = [np.cumsum(run) / np.arange(1, len(run) + 1) for run in _checked(runs, lang)]
    ax, ink = style.begin(ax, theme)
    dealt = min(map(len, shares))
    hands = max(hands or 0, *map(len, shares), 2)
    band = Polygon(_funnel_outline(float(p), hands), facecolor=ink.wash, linewidth=0, zorder=1)
    ax.add_artist(band)
    for number, share in enumerate(shares):
        at = _spread(len(share))
        ax.plot(
            at, share[at - 1], color=ink.series[(0, 2, 3, 4, 5)[number % 5]], linewidth=1.8, zorder=3,
            marker=style.MARKERS[number % 6], markersize=7, markevery=[-1], clip_on=False,
        )  # fmt: skip
    key: list[tuple[Artist, str]] = [
        (Line2D([], [], color=ink.series[0], marker="o"), text(lang, "convergence.plot.runs", n=len(shares))),
        _level(ax, ink, p, lang),
        (band, text(lang, "convergence.plot.funnel")),
        *_guessed(ax, ink, guess, lang),
    ]
    if own := list(mine)[:hands]:
        at = np.arange(1, len(own) + 1)
        how: dict[str, Any] = {"markevery": [-1], "clip_on": False, "zorder": 7, **marks.star_style(ink)}
        (line,) = ax.plot(at, np.cumsum(own) / at, color=ink.text, linewidth=2.5, **how)
        key.append((line, text(lang, "hand_lab.plot.mine", n=len(own))))
    ax.set(xlim=(0, hands), ylim=(-0.02, 1.02))
    style.number_axis(ax.xaxis, lang, whole=True, ticks=5)
    style.percent_axis(ax.yaxis, lang)
    style.legend(ax, ink, key)
    now = [float(share[dealt - 1]) for share in shares]
    words = text(
        lang, "convergence.plot.says", n=len(now), hands=numbers.integer(dealt, lang),
        exact=numbers.percent(p, lang), low=numbers.percent(min(now), lang),
        high=numbers.percent(max(now), lang),
    )  # fmt: skip
    return style.finish(ax, words, x=text(lang, "convergence.plot.x"), y=text(lang, "convergence.plot.y"))


def plot_droughts(
    runs: Runs,
    p: SupportsFloat,
    *,
    misses: int = 3,
    longest: int = 6,
    guess: SupportsFloat | None = None,
    ax: Axes | None = None,
    lang: str | None = None,
    theme: str = "light",
) -> Axes:
    """How often the next hand succeeded after 0, 1, 2… misses in a row, beside the exact `p`.

    The bar for `misses` stands out, and `guess` is drawn across it. Whiskers are 95% intervals.
    """
    longest = max(longest, misses)
    found = after_droughts(_checked(runs, lang), longest)
    ax, ink = style.begin(ax, theme)
    shares = {k: frequency(hits, cases) for k, (hits, cases) in enumerate(found) if cases}
    colours = [ink.sample if k == misses else ink.wash for k in shares]
    heights = {k: share.value for k, share in shares.items()}
    marks.bars(ax, heights, colours, width=0.66, edgecolors=ink.sample, linewidths=1.2)
    _, lows, highs = zip(*shares.values(), strict=True)
    ax.vlines(list(shares), lows, highs, color=ink.text, linewidth=2, zorder=4)
    whisker = Line2D([], [], color=ink.text, linestyle="none", marker="|", markersize=15, markeredgewidth=2)
    key = [_level(ax, ink, p, lang), (whisker, text(lang, "convergence.plot.whisker"))]
    key += _guessed(ax, ink, guess, lang, across=(misses - 0.45, misses + 0.45))
    ax.set(xlim=(-0.55, longest + 0.55), ylim=(0, 1.02))
    ax.set_xticks(
        range(longest + 1), [f"{k}\n({numbers.integer(n, lang)})" for k, (_, n) in enumerate(found)]
    )
    style.percent_axis(ax.yaxis, lang)
    style.legend(ax, ink, key)
    hits, cases = found[misses]
    says = "never" if not cases else "few" if cases < _FEWEST_CASES else "many"
    words = text(
        lang, f"convergence.plot.due.{says}", spell=text(lang, "convergence.spell", n=misses),
        hits=numbers.integer(hits, lang), cases=numbers.integer(cases, lang),
        share=numbers.percent(hits / max(cases, 1), lang),
    )  # fmt: skip
    words += " " + text(lang, "convergence.plot.due.moral", exact=numbers.percent(p, lang))
    return style.finish(
        ax, words, x=text(lang, "convergence.plot.due.x"), y=text(lang, "convergence.plot.due.y")
    )


def _checked(runs: Runs, lang: str | None) -> list[Any]:
    checked = [np.asarray(run, bool) for run in runs]
    if not checked or any(run.ndim != 1 or not run.size for run in checked):
        raise BadInput("convergence.plot.no_runs", lang)
    return checked


def _level(ax: Axes, ink: style.Palette, p: SupportsFloat, lang: str | None) -> tuple[Artist, str]:
    return ax.axhline(float(p), color=ink.exact, linewidth=3, zorder=2.5), text(lang, "explorer.key.exact")


def _guessed(
    ax: Axes,
    ink: style.Palette,
    guess: SupportsFloat | None,
    lang: str | None,
    across: tuple[float, float] | None = None,
) -> list[tuple[Artist, str]]:
    if guess is None:
        return []
    how: dict[str, Any] = {"color": ink.guess, "linewidth": 3, "linestyle": marks.GUESS_DASH, "zorder": 6}
    line = ax.plot(across, [float(guess)] * 2, **how)[0] if across else ax.axhline(float(guess), **how)
    return [(line, text(lang, "explorer.key.guess"))]


def _spread(hands: int) -> NDArray[np.intp]:
    """Hand numbers from 1 to the last, closest together at the start, where a frequency jumps about."""
    if hands <= _POINTS:
        return np.arange(1, hands + 1)
    return np.unique(np.round(1 + (hands - 1) * np.linspace(0, 1, _POINTS) ** 2).astype(np.intp))


@lru_cache(maxsize=32)
def _funnel_outline(p: float, hands: int) -> Sequence[tuple[float, float]]:
    at = sorted({round(1 + (hands - 1) * (k / 60) ** 3) for k in range(61)})
    edges = [(n, *funnel(p, n)) for n in at]
    return [(n, low) for n, low, _ in edges] + [(n, high) for n, _, high in reversed(edges)]
