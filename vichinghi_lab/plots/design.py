"""A deck in the making: its families, and how near it comes to a target probability."""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..art import drawing
from ..art.shapes import INK
from ..engine import Deck
from ..locales import numbers, text
from . import style
from .collage import TALL, Collage

_MOST_EDGES = 6


def plot_deck(
    deck: Deck | Iterable[int], *, ax: Axes | None = None, lang: str | None = None, theme: str = "light"
) -> Axes:
    """A pile of cards for each family, with its size on it. `deck` may be just the sizes."""
    deck = deck if isinstance(deck, Deck) else Deck.build(deck, seed=0)
    page = Collage(ax, theme)
    families = sorted(deck.families, key=len)
    edges = min(_MOST_EDGES, len(families[-1])) - 1
    # The height stays the same while the deck grows, so that nothing moves under the learner's finger.
    height = 170 if page.width > 560 else 220
    page.height(height)
    for card in range(72, 9, -1):
        shift = card / 13
        step, rise = card + edges * shift + 6, card * TALL + edges * shift + 7
        columns = int(page.width // step)
        if ceil(len(families) / columns) * rise <= height:
            break
    top = (height - ceil(len(families) / columns) * rise) / 2
    marks, tops = [], []
    layers: list[list[Any]] = [[] for _ in range(edges + 1)]
    for at, family in enumerate(families):
        x, y = at % columns * step + card / 2 + 2, top + at // columns * rise + rise - card * TALL / 2 - 4
        tops.append((family[0].face, x, y))
        marks.append((str(len(family)), x + card * 0.42, y + card * 0.48))
        for under in range(1, min(_MOST_EDGES, len(family))):
            layers[under].append((x + under * shift, y - under * shift, card - 1, card * TALL - 1))
    for under, boxes in enumerate(layers):
        page.plates(
            boxes, z=2 - under / 10, corner=card / 12, facecolor=drawing(tops[0][0])[0].fill, edgecolor=INK
        )
    page.pictures(tops, card)
    page.badges(marks, max(14, card * 0.42))
    return page.finish(describe_sizes(deck.sizes, lang))


def describe_sizes(sizes: tuple[int, ...], lang: str | None) -> str:
    kinds = [text(lang, "design.kind", n=sizes.count(size), size=size) for size in sorted(set(sizes))]
    return text(lang, "design.deck", cards=text(lang, "art.cards", n=sum(sizes)), kinds=", ".join(kinds))


def plot_deck_target(
    data: Mapping[str, Any], *, ax: Axes | None = None, lang: str | None = None, theme: str = "light"
) -> Axes:
    """From `DeckDesigner.data`: the probability for each size of hand, and the target that it must hit."""
    ax, ink = style.begin(ax, theme, size=(760, 300))
    hand, target, p = data["hand"], float(data["target"]), data["probability"]
    last = max(2 * hand, hand + 4)
    curve = [float(each) for each in data["curve"][: last + 1]]
    dots: Any = {"marker": "o", "markersize": 5} if last <= 30 else {}
    [line] = ax.plot(curve, color=ink.exact, linewidth=2.5, clip_on=False, zorder=3, **dots)
    ax.plot([0, hand], [target, target], color=ink.text, linewidth=1.2, linestyle=style.DASHES[2])
    ax.plot(
        [hand, hand], [0, max(target, float(p))], color=ink.text, linewidth=1.2, linestyle=style.DASHES[2]
    )
    ring: Any = {"marker": "o", "linestyle": "", "markeredgecolor": ink.text, "markeredgewidth": 2}
    fill = ink.mine if data["hit"] else "none"
    ax.plot([hand], [target], markersize=26, markerfacecolor=fill, clip_on=False, zorder=4, **ring)
    ax.plot([hand], [float(p)], "o", markersize=13, color=ink.exact, clip_on=False, zorder=5)
    chance, wanted = numbers.percent(p, lang), numbers.percent(data["target"], lang)
    offset = (18, -16) if p > 0.12 else (18, 14)
    how = {"ha": "left", "va": "center", "offset": offset, "fontweight": "bold", "on": ink.ground}
    style.label(ax, hand, float(p), chance, ink.exact, **how)
    ax.set(xlim=(0, last), ylim=(0, 1))
    style.number_axis(ax.xaxis, lang, whole=True)
    style.percent_axis(ax.yaxis, lang, ticks=4)
    goal = Line2D([], [], markersize=15, markerfacecolor="none", **ring)
    event = "twins" if data["at_least"] == 2 else "triplet"
    keys = [
        (line, text(lang, f"design.chance.{event}")),
        (goal, text(lang, "design.plot.target", target=wanted)),
    ]
    style.legend(ax, ink, keys)
    sentence = text(lang, f"design.plot.{event}", hand=hand, chance=chance, target=wanted)
    return style.finish(ax, sentence, x=text(lang, "explorer.control.hand"))
