"""Where the third twin may be hiding."""

from collections.abc import Mapping
from typing import Any, SupportsFloat

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from ..locales import numbers, text
from ..locales.places import place_names
from . import marks, style


def plot_hiding_places(
    now: Mapping[Any, SupportsFloat],
    before: Mapping[Any, SupportsFloat] | None = None,
    *,
    ax: Axes | None = None,
    lang: str | None = None,
    theme: str = "light",
) -> Axes:
    """The probabilities of `exact.third_twin` as bars, against those from `before` any card was turned."""
    ax, ink = style.begin(ax, theme)
    names = place_names(list(now), lang)
    heights = dict(enumerate(map(float, now.values())))
    earlier = {at: float(before[place]) for at, place in enumerate(now) if place in before} if before else {}
    key: list[tuple[Artist, str]] = [
        (marks.bars(ax, heights, ink.sample, width=0.6), text(lang, "third_twin.plot.now"))
    ]
    if earlier:
        ends = [at - 0.4 for at in earlier], [at + 0.4 for at in earlier]
        line = ax.hlines(list(earlier.values()), *ends, color=ink.exact, linewidth=3, linestyle=":", zorder=4)
        key.append((line, text(lang, "third_twin.plot.before")))
    shares = [numbers.percent(p, lang) for p in now.values()]
    for at, height in heights.items():
        under_line = 0 < earlier.get(at, 0) - height < 0.14
        style.label(ax, at, earlier[at] if under_line else height, shares[at], ink.text, fontweight="bold")
    room = (style.width(ax) - 100) / max(len(names), 1)
    wrapped = [
        "\n".join(name.rsplit(" ", 1)) if style.text_width(name, style.FONT) > room else name
        for name in names
    ]
    ax.set_xticks(range(len(names)), wrapped)
    highest = max([*heights.values(), *earlier.values()], default=0)
    ax.set(xlim=(-0.6, len(names) - 0.4), ylim=(0, 0.6 if highest <= 0.5 else 1.16))
    style.percent_axis(ax.yaxis, lang, ticks=3)
    style.legend(ax, ink, key)
    listed = "; ".join(f"{name} {share}" for name, share in zip(names, shares, strict=True))
    return style.finish(ax, text(lang, "third_twin.plot.places", places=listed), y=text(lang, "twin_curve.y"))
