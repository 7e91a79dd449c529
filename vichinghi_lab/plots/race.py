"""Boarding strategies side by side: in the lone player's model, and in the real game."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from .. import strategies as named
from ..engine import Deck
from ..locales import numbers, text
from ..maths.lone_player import expected_turns
from ..maths.strategy import Strategy, choices, from_choices
from . import style
from .sheet import Sheet

Row = Mapping[str, Any]


def plot_race_turns(
    data: Mapping[str, Any], *, ax: Axes | None = None, lang: str | None = None, theme: str = "light"
) -> Axes:
    """The mean turns of each strategy in `StrategyLab.data`: exact, simulated, and in the real game."""
    rows = data["strategies"]
    ax, ink = _lanes(ax, theme, rows, 78)
    exact: Any = {"marker": "D", "markersize": 9, "color": ink.exact, "linestyle": ""}
    alone: Any = {"color": ink.text, "linewidth": 2}
    reach = max(
        [1.0] + [max(row["exact"], *(_top(row[key]) for key in ("simulated", "turns"))) for row in rows]
    )
    bars: Any = {"height": 0.27, "zorder": 2}
    for lane, row in enumerate(rows):
        model, real = lane + 0.47, lane + 0.78
        ax.barh(model, float(row["exact"]), color=ink.wash, **bars)
        ax.plot([float(row["exact"])], [model], zorder=4, **exact)
        _whiskers(ax, row["simulated"], model, ink)
        words = text(lang, "race.plot.model", turns=numbers.decimal(row["exact"], lang))
        _beside(ax, max(float(row["exact"]), _top(row["simulated"])), model, words, ink.exact)
        if row["turns"]:
            ax.barh(real, row["turns"][0], color=ink.sample, **bars)
            _whiskers(ax, row["turns"], real, ink)
            words = text(lang, "race.plot.game", turns=numbers.decimal(row["turns"][0], lang, 1))
            _beside(ax, _top(row["turns"]), real, words, ink.text)
    ax.set_xlim(0, float(reach) * (1 + 190 / style.width(ax)))
    style.number_axis(ax.xaxis, lang, whole=True)
    keys = [(Line2D([], [], **exact), text(lang, "race.plot.exact"))]
    if any(row["simulated"] for row in rows):
        keys.append((Line2D([], [], **alone), text(lang, "race.plot.simulated")))
    style.legend(ax, ink, keys)
    parts = [
        text(
            lang,
            "race.plot.both" if row["turns"] else "race.plot.model_only",
            name=row["name"],
            model=numbers.decimal(row["exact"], lang),
            game=row["turns"] and numbers.decimal(row["turns"][0], lang, 1),
        )
        for row in rows
    ]
    sentence = text(lang, "race.plot.turns", hand=data["hand"], results="; ".join(parts))
    return style.finish(ax, sentence, x=text(lang, "race.plot.turns_axis"))


def plot_race_wins(
    data: Mapping[str, Any], *, ax: Axes | None = None, lang: str | None = None, theme: str = "light"
) -> Axes:
    """How often each strategy in `StrategyLab.data` beats rivals who board every pair."""
    rows, players = data["strategies"], data["players"]
    ax, ink = _lanes(ax, theme, rows, 66)
    fair = ax.axvline(1 / players, color=ink.exact, linewidth=2.5, zorder=2.5)
    parts = []
    for lane, row in enumerate(rows):
        if rate := row["win_rate"]:
            ax.barh(lane + 0.66, rate[0], height=0.42, color=ink.sample, zorder=2)
            _whiskers(ax, rate, lane + 0.66, ink)
            words = numbers.percent(Fraction(row["wins"], row["games"]), lang)
            _beside(ax, rate[2], lane + 0.66, words, ink.text, on=ink.ground)
            parts.append(f"{row['name']} {words}")
    ax.set_xlim(0, min(1.12, max([1.5 / players] + [1.22 * _top(row["win_rate"]) for row in rows])))
    style.percent_axis(ax.xaxis, lang)
    style.legend(ax, ink, [(fair, text(lang, "race.plot.fair", players=players))])
    key = "race.plot.wins" if parts else "race.plot.no_games"
    sentence = text(lang, key, n=players - 1, results="; ".join(parts))
    return style.finish(ax, sentence, x=text(lang, "race.plot.wins_axis"))


def plot_turns_by_hand(
    deck: Deck | Sequence[int],
    hand: int,
    strategies: Mapping[str, Strategy] | Sequence[Strategy] = named.ALL,
    *,
    ax: Axes | None = None,
    lang: str | None = None,
    theme: str = "light",
) -> Axes:
    """In the model, the turns that each strategy loses to the best of them, for hands around `hand`."""
    sizes = deck.sizes if isinstance(deck, Deck) else tuple(deck)
    if not isinstance(strategies, Mapping):
        strategies = {named.name(strategy, lang): strategy for strategy in strategies}
    step = 1 + hand // 30
    # Each further size of family multiplies the boards of the chain, so a very mixed deck gets fewer points.
    below, above = (6, 10) if len({size for size in sizes if size >= 3}) <= 2 else (2, 2)
    around = range(hand - below * step, hand + (above + 1) * step, step)
    hands = [h for h in around if h == hand or 3 <= h <= sum(sizes)]
    curves = {
        name: [_turns(sizes, h, from_choices(choices(each, h))) for h in hands]
        for name, each in strategies.items()
    }
    best = [min(turns) for turns in zip(*curves.values(), strict=True)]
    ax, ink = style.begin(ax, theme, size=(760, 420))
    highest = 0.0
    for at, (name, curve) in enumerate(curves.items()):
        lost = [turns / least - 1 for turns, least in zip(curve, best, strict=True)]
        highest = max(highest, *lost)
        ax.plot(
            hands, lost, label=name, color=ink.series[at % 6], linestyle=style.DASHES[at % 6],
            marker=style.MARKERS[at % 6], markersize=7, linewidth=2.4, zorder=3,
        )  # fmt: skip
    top = min(0.5, max(0.02, highest * 1.1))
    ax.axvline(hand, color=ink.wash, linewidth=20, zorder=1)
    ax.set(xlim=(hands[0] - step / 2, hands[-1] + step / 2), ylim=(-top / 25, top))
    style.number_axis(ax.xaxis, lang, whole=True)
    style.percent_axis(ax.yaxis, lang)
    style.legend(ax, ink)
    spells: dict[int, tuple[str, int]] = {}
    for at, h in enumerate(hands if curves else ()):
        leader = min(curves, key=lambda name: curves[name][at])
        last = max(spells, default=None)
        spells[last if last is not None and spells[last][0] == leader else h] = leader, h
    parts = [
        text(lang, "race.plot.spell", n=last - first + 1, first=first, last=last, name=name)
        for first, (name, last) in spells.items()
    ]
    sentence = text(lang, "race.plot.by_hand", results=". ".join(parts))
    return style.finish(
        ax, sentence, x=text(lang, "explorer.control.hand"), y=text(lang, "race.plot.lost_axis")
    )


@lru_cache(maxsize=1024)
def _turns(sizes: tuple[int, ...], hand: int, strategy: Strategy) -> float:
    return float(expected_turns(sizes, hand, strategy))


def _lanes(ax: Axes | None, theme: str, rows: Sequence[Row], high: int) -> tuple[Axes, style.Palette]:
    """A lane for each strategy, with its name above its bars, where a long one has room."""
    ax, ink = style.begin(ax, theme)
    if isinstance(ax.figure, Sheet):
        ax.figure.set_figheight((90 + high * max(1, len(rows))) / 72)
    ax.set(ylim=(max(1, len(rows)), 0), yticks=[])
    ax.grid(True, axis="x", color=ink.grid, linewidth=1)
    for lane, row in enumerate(rows):
        how: Any = {"ha": "left", "va": "top", "offset": (2, -5), "fontweight": "bold", "on": ink.ground}
        style.label(ax, 0, lane, row["name"], ink.text, **how)
    return ax, ink


def _top(estimate: Sequence[float] | None) -> float:
    return estimate[2] if estimate else 0.0


def _whiskers(ax: Axes, estimate: Sequence[float] | None, y: float, ink: style.Palette) -> None:
    if estimate:
        how: Any = {"marker": "|", "markersize": 15, "markeredgewidth": 2, "linewidth": 2, "zorder": 3}
        ax.plot(estimate[1:], [y, y], color=ink.text, **how)


def _beside(ax: Axes, x: float, y: float, words: str, colour: str, **how: Any) -> None:
    style.label(ax, x, y, words, colour, ha="left", va="center", offset=(10, 0), **how)
