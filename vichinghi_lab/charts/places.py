"""Where the third twin may be hiding."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any, SupportsFloat

from ..locales import numbers, text
from ..locales.places import place_names
from .chart import DOTTED, Axis, Chart, Mark, bars, percent_axis

_BAR = 0.62
_COUNTABLE = 40


def hiding_places(
    now: Mapping[Any, SupportsFloat],
    before: Mapping[Any, SupportsFloat] | None = None,
    *,
    lang: str | None = None,
) -> Chart:
    """The probabilities of `exact.third_twin` as bars, against those from `before` any card was turned."""
    chart = compared(
        now, before or {}, *(text(lang, f"third_twin.plot.{key}") for key in ("now", "before")), lang=lang
    )
    listed = "; ".join(f"{name} {share}" for name, share, *_ in chart.table[1:])
    chart.sentence = text(lang, "third_twin.plot.places", places=listed)
    chart.y.title = text(lang, "third_twin.plot.chance")
    return chart


def compared(
    shares: Mapping[Any, SupportsFloat], others: Mapping[Any, SupportsFloat], *keys: str, lang: str | None
) -> Chart:
    """A bar for each place, and a dotted line across it for each of the `others`. It has no sentence yet."""
    names, heights = place_names(list(shares), lang), [*map(float, shares.values())]
    lines = {at: float(others[place]) for at, place in enumerate(shares) if place in others}
    top = 0.58 if max([*heights, *lines.values()], default=0) <= 0.5 else 1.16
    written = [numbers.percent(p, lang) for p in shares.values()]
    # A number goes over the line where it would otherwise lie under it.
    over = [(at, lines[at] if 0 < lines.get(at, 0) - p < top / 8 else p) for at, p in enumerate(heights)]
    across = [(at - 0.42, p, at + 0.42, p) for at, p in lines.items()]
    marks = [
        Mark("boxes", "now", bars(enumerate(heights), _BAR), key=keys[0], rows=range(len(names))),
        Mark("rules", "before", across, "exact", width=3, dash=DOTTED, key=keys[1]),
        Mark("labels", "shares", over, "text", words=written, bold=True, plate=True, sparse=True),
    ]
    table = [["", *keys[: 1 + bool(lines)]]]
    for place, name, share in zip(shares, names, written, strict=True):
        other = numbers.percent(others[place], lang) if place in others else "–"
        table.append([name, share, *[other] * bool(lines)])
    x = Axis(-0.5, max(1, len(names)) - 0.5, names=[(at, name, 1) for at, name in enumerate(names)])
    return Chart(x, percent_axis(0, top, "", lang), marks, "", table, 210)


def cut_into_cards(chart: Chart, cards: list[tuple[int, int]], overlooked: float, lang: str) -> None:
    """Show each bar as the pile that it is: a slice for each card, thin or gone for one that was turned.

    `cards` has, for each place, its cards and how many of them were turned. One twin is missing.
    """
    whole = sum(size - seen * (1 - overlooked) for size, seen in cards)
    seams, glanced = [], []
    for at, (size, seen) in enumerate(cards):
        weights = [1.0] * (size - seen) + [overlooked] * seen
        levels = [weight / whole for weight in accumulate(weights, initial=0)]
        left, right = at - _BAR / 2, at + _BAR / 2
        glanced.append((left, right, levels[size - seen], levels[-1]))
        # A card that was turned keeps a seam of no length, so that the others glide to their new places.
        seams += [(left, y, right if n < size - seen else left, y) for n, y in enumerate(levels[:-1])][1:]
    if overlooked:
        key = text(lang, "third_twin.plot.glanced")
        chart.marks.insert(1, Mark("boxes", "glanced", glanced, "wash", key=key))
    if 1 < max(size for size, _ in cards) <= _COUNTABLE:
        chart.marks.insert(1, Mark("rules", "cards", seams, "ground", width=1))
        chart.marks[0].key = text(lang, "third_twin.plot.slices")
