"""The probability of twins against the size of the hand, or of shared birthdays against the party."""

from collections.abc import Mapping, Sequence
from typing import Any, SupportsFloat

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from ..locales import BadInput, numbers, text
from . import marks, style

Curve = Sequence[SupportsFloat] | Mapping[int, SupportsFloat]

CURVES = ("twins", "triplet", "mine")


def plot_twin_curves(
    curves: Mapping[str, Curve] | Sequence[SupportsFloat],
    *,
    hand: int | None = None,
    guess: Curve | None = None,
    birthdays: bool = False,
    ax: Axes | None = None,
    lang: str | None = None,
    theme: str = "light",
) -> Axes:
    """A list from `exact.twins_curve` or `exact.birthday_curve`, or several of them by name.

    The names are "twins", "triplet" and "mine" (a twin of my card). A curve is a list by size of hand, or
    {size: probability}. The values at `hand` are marked, and so is the size where a curve becomes certain.
    """
    named = curves if isinstance(curves, Mapping) else {"twins": curves}
    for name in named:
        if name not in CURVES:
            options = ", ".join(map(repr, CURVES))
            raise BadInput("explorer.error.choice", lang, name="curve", given=name, options=options)
    points = {name: _points(curve) for name, curve in named.items() if len(curve)}
    ax, ink = style.begin(ax, theme)
    words = f"twin_curve.{'birthdays' if birthdays else 'cards'}"
    last = max((max(curve) for curve in points.values()), default=hand or 1)
    looks = {"twins": (ink.exact, 0), "triplet": (ink.series[0], 3), "mine": (ink.series[2], 2)}
    key: list[tuple[Artist, str]] = []
    said, flags = [], []
    for name, curve in points.items():
        colour, dash = looks[name]
        how: dict[str, Any] = {"color": colour, "clip_on": False, "marker": style.MARKERS[CURVES.index(name)]}
        (line,) = ax.plot(
            list(curve), [float(p) for p in curve.values()], linewidth=3.5, linestyle=style.DASHES[dash],
            zorder=4, markevery=[list(curve).index(hand)] if hand in curve else [], markersize=12,
            markeredgecolor=ink.ground, markeredgewidth=1.5, **how,
        )  # fmt: skip
        key.append((line, text(lang, f"{words}.{name}")))
        if hand in curve:
            said.append(f"{key[-1][1]} {numbers.percent(curve[hand], lang)}")
        certain = next((size for size, p in curve.items() if p == 1), None)
        if certain is not None:
            flags.append((certain, colour, key[-1][1]))
    _flag(ax, flags, last, lang)
    if guess is not None:
        drawn = _points(guess)
        how = {"color": ink.guess, "linewidth": 3, "linestyle": marks.GUESS_DASH, "zorder": 3}
        (line,) = ax.plot(list(drawn), [float(p) for p in drawn.values()], **how)
        ax.fill_between(list(drawn), line.get_ydata(), color=ink.guess, alpha=0.1, linewidth=0, zorder=1)
        key.append((line, text(lang, "explorer.key.guess")))
    if hand is not None:
        ax.axvline(hand, ymax=0.87, color=ink.muted, linewidth=1.5, zorder=2)
    ax.set(xlim=(0, last), ylim=(0, 1.15))
    style.number_axis(ax.xaxis, lang, whole=True)
    style.percent_axis(ax.yaxis, lang)
    style.legend(ax, ink, key)
    sentences = [
        text(lang, f"{words}.at", n=hand, values="; ".join(said))
        if said
        else text(lang, f"{words}.shows" if points else "twin_curve.no_curve")
    ]
    if flags:
        each = (text(lang, f"{words}.certain_from", name=name, n=size) for size, _, name in flags)
        sentences.append(text(lang, "twin_curve.certain_list", list="; ".join(each)))
    return style.finish(ax, " ".join(sentences), x=text(lang, f"{words}.axis"), y=text(lang, "twin_curve.y"))


def _points(curve: Curve) -> dict[int, SupportsFloat]:
    return dict(sorted(curve.items())) if isinstance(curve, Mapping) else dict(enumerate(curve))


def _flag(ax: Axes, flags: list[tuple[int, str, str]], last: int, lang: str | None) -> None:
    """A pin where each curve reaches 100%. Its words go to the left of it where there is room for them."""
    taken = 0.0
    scale = (style.width(ax) - 100) / last
    for size, colour, _ in sorted(flags):
        ax.plot([size], [1.03], marker="v", markersize=11, color=colour, clip_on=False, zorder=5)
        for words in (text(lang, "twin_curve.certain", n=size), str(size)):
            long = style.text_width(words, style.FONT - 1) + 10
            if (left := size * scale - long >= taken) or (size * scale >= taken and len(flags) == 1):
                how = {"ha": "right" if left else "left", "offset": (-9 if left else 9, -2)}
                style.label(ax, size, 1.03, words, colour, **how)
                break
        taken = size * scale + 8
