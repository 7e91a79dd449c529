"""What was dealt, as bars, under what the mathematics says, as dots."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import SupportsFloat

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..locales import BadInput, numbers, text
from . import marks, style

Outcome = tuple[int, int]
Key = list[tuple[Artist, str]]

EVENTS = ("twins", "triplet", "pairs")
_FAINT = 0.0005  # the axis is not stretched for exact values below this
_COUNTABLE = 40  # up to this many hands, each is a block of its own


def counted(event: str, outcome: Outcome) -> int:
    """What the histogram of that event counts in a hand of (pairs, triplets).

    >>> [counted(event, (4, 1)) for event in EVENTS]
    [5, 1, 4]
    """
    pairs, triplets = outcome
    return {"twins": pairs + triplets, "triplet": triplets, "pairs": pairs}[event]


def marginal(event: str, weights: Mapping[Outcome, SupportsFloat]) -> dict[int, float]:
    totals: dict[int, float] = {}
    for outcome, weight in weights.items():
        totals[counted(event, outcome)] = totals.get(counted(event, outcome), 0) + float(weight)
    return dict(sorted(totals.items()))


def plot_hands(
    dealt: Mapping[Outcome, int] | None = None,
    exact: Mapping[Outcome, SupportsFloat] | None = None,
    *,
    event: str = "pairs",
    guess: SupportsFloat | None = None,
    mine: Iterable[Outcome] = (),
    ax: Axes | None = None,
    lang: str | None = None,
    theme: str = "light",
) -> Axes:
    """The hands of `simulate.hands` under the law of `exact.hand_distribution`. Either may be left out.

    With `event="pairs"` it counts pairs and marks their mean. With "twins" or "triplet" a last column
    adds up the hands that have any. `guess` is of that mean or of that probability, and `mine` lists the
    (pairs, triplets) of the learner's own hands.
    """
    if event not in EVENTS:
        options = ", ".join(map(repr, EVENTS))
        raise BadInput("explorer.error.choice", lang, name="event", given=event, options=options)
    _require_counts(dealt, lang)
    ax, ink = style.begin(ax, theme)
    dealt, exact = dealt or {}, exact or {}
    counts, law = marginal(event, dealt), marginal(event, exact)
    hands, own = sum(dealt.values()), [counted(event, outcome) for outcome in mine]
    guessed = None if guess is None else float(guess)
    wanted = [*own, round(guessed)] if event == "pairs" and guessed is not None else own
    places = _span(counts, law, wanted)
    key, top = _histogram(ax, ink, places, counts, law, own, lang, "hand_lab", pale_zero=event != "pairs")
    ticks = _whole_ticks(ax, places)
    names = [numbers.trimmed(tick, lang) for tick in ticks]
    right = places[-1] + 0.6
    if event == "pairs":
        key += _means(ax, ink, law, guessed, lang)
        found = [numbers.decimal(_mean(each), lang) if each else "" for each in (counts, law)]
    else:
        unit = max(1.0, len(places) / 7)
        column = places[-1] + 0.5 + 1.3 * unit
        right = column + 0.9 * unit
        share, truth = _any(event, dealt), _any(event, exact)
        key += _total(ax, ink, column, unit, share, truth, guessed, lang)
        top = max(top, float(share or 0), float(truth or 0), guessed or 0)
        ticks, names = [*ticks, column], [*names, text(lang, "hand_lab.plot.any")]
        found = ["" if p is None else numbers.percent(p, lang) for p in (share, truth)]
    ax.set_xticks(ticks, names)
    ax.set(xlim=(places[0] - 0.6, right))
    _shares_axis(ax, top if hands or law else 1, lang)
    style.legend(ax, ink, key)
    part = f"hand_lab.event.{event}"
    said = [
        text(lang, f"{part}.dealt", n=hands, hands=numbers.integer(hands, lang), value=found[0])
        if hands
        else text(lang, "hand_lab.plot.none") * (not law),
        text(lang, f"{part}.exact", value=found[1]) if law else "",
        text(lang, "hand_lab.plot.stars", n=len(own), values=_listed(own)) if own else "",
    ]
    labels = {"x": text(lang, f"{part}.axis"), "y": text(lang, "hand_lab.plot.share")}
    return style.finish(ax, " ".join(filter(None, said)), **labels)


def plot_waits(
    waited: Mapping[int, int] | None = None,
    exact: Mapping[int, SupportsFloat] | None = None,
    *,
    guess: SupportsFloat | None = None,
    mine: Iterable[int] = (),
    ax: Axes | None = None,
    lang: str | None = None,
    theme: str = "light",
) -> Axes:
    """The waits of `simulate.waiting_times` under the law of `exact.waiting_time`, with their mean.

    It takes those for the third twin too. `guess` is of the mean, and `mine` lists the learner's own waits.
    """
    _require_counts(waited, lang)
    ax, ink = style.begin(ax, theme)
    counts = {cards: float(times) for cards, times in (waited or {}).items() if times}
    law = {cards: float(p) for cards, p in (exact or {}).items()}
    own, guessed = list(mine), None if guess is None else float(guess)
    places = _span(counts, law, own if guessed is None else [*own, round(guessed)], least=1)
    key, top = _histogram(ax, ink, places, counts, law, own, lang, "third_twin", pale_zero=False)
    key += _means(ax, ink, law, guessed, lang)
    ticks = _whole_ticks(ax, places)
    ax.set_xticks(ticks, [numbers.trimmed(tick, lang) for tick in ticks])
    ax.set(xlim=(places[0] - 0.6, places[-1] + 0.6))
    _shares_axis(ax, top, lang)
    style.legend(ax, ink, key)
    trials = round(sum(counts.values()))
    said = [] if counts or law else [text(lang, "third_twin.plot.none")]
    if counts:
        values = {"searches": numbers.integer(trials, lang), "mean": numbers.decimal(_mean(counts), lang)}
        said.append(text(lang, "third_twin.plot.waited", n=trials, **values))
    if law:
        flat = len(law) > 1 and len(set(law.values())) == 1
        values = {"mean": numbers.decimal(_mean(law), lang), "mode": str(max(law, key=law.__getitem__))}
        said.append(text(lang, f"third_twin.plot.{'flat' if flat else 'peaked'}", **values))
    labels = {"x": text(lang, "third_twin.plot.turned"), "y": text(lang, "third_twin.plot.share")}
    return style.finish(ax, " ".join(said), **labels)


def _require_counts(tally: object, lang: str | None) -> None:
    """An exact law in this place adds up to 1, and would be drawn as one trial."""
    if tally is not None and not (isinstance(tally, Mapping) and all(n % 1 == 0 for n in tally.values())):
        raise BadInput("explorer.error.counts", lang)


def _span(counts: Mapping[int, float], law: Mapping[int, float], wanted: list[int], least: int = 0) -> range:
    """The values on the axis. It starts from `least`, unless that would leave most of it empty."""
    faint = min(_FAINT, max(law.values(), default=0) / 50)
    seen = [*counts, *(value for value, p in law.items() if p >= faint), *wanted] or [least]
    first = least if min(seen) - least <= max(8, (max(seen) - min(seen))) else min(seen) - 2
    return range(first, max(*seen, first + 3) + 1)


def _whole_ticks(ax: Axes, places: range) -> list[float]:
    room = max(4, int(style.width(ax) / 55))
    if len(places) <= room:
        return list(places)
    ticks = MaxNLocator(room, steps=[1, 2, 5, 10], integer=True).tick_values(places[0], places[-1])
    return [tick for tick in ticks if places[0] <= tick <= places[-1]]


def _histogram(
    ax: Axes,
    ink: style.Palette,
    places: range,
    counts: Mapping[int, float],
    law: Mapping[int, float],
    own: list[int],
    lang: str | None,
    part: str,
    *,
    pale_zero: bool,
) -> tuple[Key, float]:
    """Draws bars, dots and stars. Gives their key, and the height of the highest."""
    key: Key = []
    total = round(sum(counts.values()))
    shares = {value: times / total for value, times in counts.items() if times}
    if total:
        width = 0.8 if len(places) < 100 else 1
        solid = {value: share for value, share in shares.items() if value or not pale_zero}
        name = text(lang, f"{part}.plot.sample", n=total, count=numbers.integer(total, lang))
        key.append((marks.bars(ax, solid, ink.sample, width=width), name))
        if pale_zero and 0 in shares:
            marks.bars(ax, {0: shares[0]}, ink.wash, edgecolors=ink.sample, linewidths=1.2)
    if 1 < total <= _COUNTABLE:
        joints = [(x, level / total) for x in shares for level in range(1, round(counts[x]))]
        if joints:
            middles, levels = zip(*joints, strict=True)
            ends = [x - 0.4 for x in middles], [x + 0.4 for x in middles]
            ax.hlines(levels, *ends, color=ink.ground, linewidth=2, zorder=3)
    heights = {value: law.get(value, 0.0) for value in places}
    if law:
        key.append((marks.exact_dots(ax, ink, heights), text(lang, "explorer.key.exact")))
    if 0 < total < 10_000 and len(places) <= style.width(ax) / 50:
        for value, share in shares.items():
            near = law and -0.02 < heights[value] - share < 0.06
            words = numbers.integer(counts[value], lang)
            style.label(
                ax,
                value,
                max(share, heights[value]) if near else share,
                words,
                ink.text,
                offset=(0, 8),
                on=ink.ground,
            )
    if own:
        key.append((marks.stars(ax, ink, own), text(lang, f"{part}.plot.mine", n=len(own))))
    return key, max([*shares.values(), *heights.values()])


def _means(
    ax: Axes, ink: style.Palette, law: Mapping[int, float], guess: float | None, lang: str | None
) -> Key:
    key: Key = []
    if law:
        line = ax.axvline(_mean(law), color=ink.text, linewidth=2, linestyle=(0, (1, 1.5)), zorder=4)
        key.append((line, text(lang, "explorer.key.mean")))
    if guess is not None:
        line = ax.axvline(guess, color=ink.guess, linewidth=3.5, linestyle=marks.GUESS_DASH, zorder=6)
        key.append((line, text(lang, "explorer.key.guess")))
    return key


def _total(
    ax: Axes,
    ink: style.Palette,
    x: float,
    unit: float,
    share: SupportsFloat | None,
    truth: SupportsFloat | None,
    guess: float | None,
    lang: str | None,
) -> Key:
    """The column of the hands that have at least one, crossed by the exact value and by the guess."""
    ax.axvline(x - 0.95 * unit, color=ink.muted, linewidth=1)
    across = (x - 0.65 * unit, x + 0.65 * unit)
    if share is not None:
        marks.bars(ax, {x: float(share)}, ink.sample, width=0.9 * unit)
    if truth is not None:
        ax.plot(across, [float(truth)] * 2, color=ink.exact, linewidth=3, zorder=5, clip_on=False)
        marks.exact_dots(ax, ink, {x: float(truth)})
    if guess is None:
        return []
    how = {"color": ink.guess, "linewidth": 3.5, "linestyle": marks.GUESS_DASH, "clip_on": False}
    (line,) = ax.plot(across, [guess] * 2, zorder=6, **how)  # type: ignore[arg-type]
    return [(line, text(lang, "explorer.key.guess"))]


def _shares_axis(ax: Axes, highest: float, lang: str | None) -> None:
    # A few fixed heights, so that the scale holds still while the bars settle.
    tops = (0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8)
    top = next((top for top in tops if 0 < highest * 1.06 <= top), 1)
    ax.set_ylim(0, top * 1.1)
    style.percent_axis(ax.yaxis, lang)


def _any(event: str, weights: Mapping[Outcome, SupportsFloat]) -> SupportsFloat | None:
    """Added up as they come: a sum of Fractions stays exact, and so is never rounded to 100%."""
    sums: Counter[bool] = Counter()
    for outcome, weight in weights.items():
        sums[counted(event, outcome) > 0] += weight  # type: ignore[operator]
    return sums[True] / sums.total() if sums.total() else None


def _mean(weights: Mapping[int, float]) -> float:
    return sum(value * weight for value, weight in weights.items()) / (sum(weights.values()) or 1)


def _listed(values: list[int]) -> str:
    return ("…, " if len(values) > 8 else "") + ", ".join(map(str, values[-8:]))
