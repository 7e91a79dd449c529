"""Boarding strategies side by side: in the lone player's model, and in the real game."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import cycle, groupby
from typing import Any, SupportsFloat

from .. import strategies as named
from ..engine import Deck
from ..locales import numbers, text
from ..maths import checks
from ..maths.lone_player import Chain, require_a_win
from ..maths.strategy import Strategy, choices, from_choices
from .chart import DASHES, GUESSED, SHAPES, Axis, Chart, Mark, number_axis, percent_axis
from .inks import SERIES

Row = Mapping[str, Any]
Estimate = Sequence[float] | None

# Down a chart of lanes, a unit is a pixel.
_BAR = 19
_LONG_NAME = 28  # letters that a phone has room for in one line

_chain = lru_cache(maxsize=64)(Chain)


def turns(data: Mapping[str, Any], *, lang: str | None = None) -> Chart:
    """The mean turns of each strategy in `StrategyLab.data`: exact, simulated, and in the real game."""
    rows = data["strategies"]
    tops, height, names = _lanes(rows, 2 * _BAR + 4)
    models = [(float(row["exact"]), top + _BAR / 2) for row, top in zip(rows, tops, strict=True)]
    games = [(_value(row["turns"]), top + 1.5 * _BAR + 4) for row, top in zip(rows, tops, strict=True)]
    simulated, real, lanes = (
        [row["simulated"] for row in rows],
        [row["turns"] for row in rows],
        range(len(rows)),
    )
    exactly = [numbers.decimal(row["exact"], lang) for row in rows]
    played = [numbers.decimal(each[0], lang, 1) if each else "" for each in real]

    def say(key: str, /, **values: object) -> str:
        return text(lang, f"race.plot.{key}", **values)

    marks = [
        Mark("boxes", "model", _bars(models), "wash", rows=lanes, key=say("in_model")),
        Mark("boxes", "game", _bars(games), rows=lanes, key=say("in_game") * any(real)),
        _whiskers("intervals", [*simulated, *real], [*models, *games], say("interval")),
        Mark("dots", "exact", models, "exact", "ground", 1, size=13, shape="diamond", key=say("exact")),
        _beside("model turns", simulated, models, exactly, "exact"),
        _beside("game turns", real, games, played, "text"),
        names,
    ]
    results = "; ".join(
        say("both" if game else "model_only", name=row["name"], model=model, game=game)
        for row, model, game in zip(rows, exactly, played, strict=True)
    )
    reach = max([1, *(x for x, _ in models), *(each[2] for each in (*simulated, *real) if each)])
    across = number_axis(0, _steady(1.2 * reach), say("turns_axis"), lang, 8, grid=True)
    sentence = say("turns", hand=data["hand"], results=results or "–")
    return Chart(across, Axis(height, 0), marks, sentence, _table(rows, lang), height)


def mark_guess(chart: Chart, lane: int, guess: SupportsFloat, lang: str) -> None:
    """Across that lane of `turns`, if the axis reaches so far."""
    x, y = float(guess), float(chart.marks[0].items[lane][2])
    ends, key = (x, y - 4, x, y + 2 * _BAR + 9), text(lang, "explorer.key.guess")
    if x <= chart.x.high:
        chart.marks.insert(2, Mark("rules", "guess", [ends], "guess", width=3.5, dash=GUESSED, key=key))


def wins(data: Mapping[str, Any], *, lang: str | None = None) -> Chart:
    """How often each strategy in `StrategyLab.data` beats rivals who board every pair."""
    rows, players = data["strategies"], data["players"]
    tops, height, names = _lanes(rows, _BAR + 8)
    rates = [row["win_rate"] for row in rows]
    ends = [(_value(rate), top + _BAR / 2 + 4) for rate, top in zip(rates, tops, strict=True)]
    shares = [
        numbers.percent(Fraction(row["wins"], row["games"]), lang) if row["games"] else "" for row in rows
    ]
    fair, key = (1 / players, 0, 1 / players, height), text(lang, "race.plot.fair", players=players)
    marks = [
        Mark("boxes", "wins", _bars(ends, _BAR + 8), rows=range(len(rows))),
        Mark("rules", "fair", [fair], "exact", width=2.5, key=key),
        _whiskers("win intervals", rates, ends, text(lang, "race.plot.interval")),
        _beside("shares", rates, ends, shares, "text"),
        names,
    ]
    results = "; ".join(f"{row['name']} {share}" for row, share in zip(rows, shares, strict=True) if share)
    sentence = text(
        lang, "race.plot.wins" if results else "race.plot.no_games", n=players - 1, results=results
    )
    reach = max([1.6 / players, *(1.25 * rate[2] for rate in rates if rate)])
    across = percent_axis(0, min(1.25, _steady(100 * reach) / 100), text(lang, "race.plot.wins_axis"), lang)
    table = [[row[0], *row[-2:]] for row in _table(rows, lang)]
    return Chart(across, Axis(height, 0), marks, sentence, table, height)


def turns_by_hand(
    deck: Deck | Sequence[int],
    hand: int,
    strategies: Mapping[str, Strategy] | Sequence[Strategy] = named.ALL,
    *,
    lang: str | None = None,
) -> Chart:
    """In the model, the turns that each strategy loses to the best of them, for hands around `hand`."""
    sizes, hand = checks.deck_and_hand(deck, hand)
    if not isinstance(strategies, Mapping):
        strategies = {named.name(strategy, lang): strategy for strategy in strategies}
    step = 1 + hand // 30
    # Each further size of family multiplies the boards of the chain, so a very mixed deck gets fewer points.
    below, above = (6, 10) if len({size for size in sizes if size >= 3}) <= 2 else (2, 2)
    around = range(hand - below * step, hand + (above + 1) * step, step)
    hands = [h for h in around if h == hand or 3 <= h <= sum(sizes)]
    curves = {
        name: [_turns(sizes, h, each if each in named.ALL else from_choices(choices(each, h))) for h in hands]
        for name, each in strategies.items()
    }
    columns = list(zip(*curves.values(), strict=True))
    lost = [[each / min(column) - 1 for each in column] for column in columns]
    top = min(0.5, max(0.02, 1.1 * max(map(max, lost), default=0)))
    here = (hand - step / 2, hand + step / 2, -top / 25, top)
    marks = [Mark("boxes", "here", [here], "wash", alpha=0.6, key=text(lang, "race.plot.here"))]
    # The built-in strategies keep their looks as others come and go.
    taken = {n for n, each in enumerate(named.ALL) if each in strategies.values()}
    own = cycle(n for n in (4, 5, 3, 2, 1, 0) if n not in taken)
    for place, (name, each) in enumerate(strategies.items()):
        n = named.ALL.index(each) if each in named.ALL else next(own)
        points, ink = [(h, column[place]) for h, column in zip(hands, lost, strict=True)], SERIES[n]
        seen = [row for row, (_, y) in enumerate(points) if y <= top]
        look: Row = {"size": 11, "shape": SHAPES[n], "rows": seen, "key": name}
        marks.append(Mark("line", f"line {name}", points, ink, width=2.5, dash=DASHES[n]))
        marks.append(Mark("dots", f"dots {name}", [points[row] for row in seen], ink, "ground", 1, **look))
        if not seen:
            marks[-2].key = name
    leaders = {h: list(curves)[column.index(min(column))] for h, column in zip(hands, columns, strict=False)}
    spells = [(name, list(spell)) for name, spell in groupby(leaders, leaders.get)]
    said = [
        text(lang, "race.plot.spell", n=len(at), first=at[0], last=at[-1], name=name) for name, at in spells
    ]
    title = text(lang, "explorer.control.hand")
    table = [[title, *(text(lang, "race.table.turns_of", name=name) for name in curves)]]
    for h, column in zip(hands, columns, strict=False):
        table.append([str(h), *(numbers.decimal(x, lang) for x in column)])
    across = number_axis(hands[0] - step / 2, hands[-1] + step / 2, title, lang, 20)
    up = percent_axis(-top / 25, top, text(lang, "race.plot.lost_axis"), lang)
    return Chart(across, up, marks, text(lang, "race.plot.by_hand", results=". ".join(said)), table, 300)


def _table(rows: Sequence[Row], lang: str | None) -> list[list[str]]:
    """Each estimate has its interval in a column of its own, so that a spreadsheet reads it as a number."""

    def cells(estimate: Estimate, written: Callable[[float], str]) -> list[str]:
        if not estimate:
            return ["–", ""]
        value, low, high = map(written, estimate)
        return [value, text(lang, "race.table.interval", low=low, high=high)]

    columns = ("name", "exact", "simulated", "range", "turns", "range", "win_rate", "range")
    rival = named.name(named.always, lang)
    return [[text(lang, f"race.table.{column}", rival=rival) for column in columns]] + [
        [
            row["name"],
            numbers.decimal(row["exact"], lang),
            *cells(row["simulated"], lambda turns: numbers.decimal(turns, lang)),
            *cells(row["turns"], lambda turns: numbers.decimal(turns, lang, 1)),
            *cells(row["win_rate"], lambda rate: numbers.percent(rate, lang)),
        ]
        for row in rows
    ]


@lru_cache(maxsize=1024)
def _turns(sizes: tuple[int, ...], hand: int, strategy: Strategy) -> float:
    require_a_win(sizes, hand, answers := choices(strategy, hand))
    return 1 + _chain(sizes, hand).rough_extra_turns(answers)


def _lanes(rows: Sequence[Row], bars: int) -> tuple[list[int], int, Mark]:
    """Where each lane's bars start, the height of all, and the names: above the bars, where there is room."""
    tops, height = [], 0
    for row in rows:
        tops.append(height + (46 if len(row["name"]) > _LONG_NAME else 27))
        height = tops[-1] + bars + 6
    look: Row = {"side": "right", "gap": 0, "bold": True, "plate": True}
    places = [
        (0, top - (22 if len(row["name"]) > _LONG_NAME else 13)) for row, top in zip(rows, tops, strict=True)
    ]
    return (
        tops,
        max(height, 60),
        Mark("labels", "names", places, "text", words=[row["name"] for row in rows], **look),
    )


def _steady(reach: float) -> float:
    """The next of a few round numbers, so that the scale holds still while the bars settle."""
    return min(
        n * 10**power for power in range(12) for n in (1, 1.5, 2, 3, 4, 5, 6, 8) if n * 10**power >= reach
    )


def _value(estimate: Estimate) -> float:
    return estimate[0] if estimate else 0


def _bars(ends: Sequence[tuple[float, float]], thick: int = _BAR) -> list[tuple[float, ...]]:
    return [(0, x, y - thick / 2, y + thick / 2) for x, y in ends]


def _whiskers(
    name: str, estimates: Sequence[Estimate], ends: Sequence[tuple[float, float]], key: str
) -> Mark:
    spans = [(each[1], each[2], y) for each, (_, y) in zip(estimates, ends, strict=True) if each]
    rules = [rule for a, b, y in spans for rule in ((a, y, b, y), (a, y - 6, a, y + 6), (b, y - 6, b, y + 6))]
    return Mark("rules", name, rules, "text", key=key)


def _beside(
    name: str, estimates: Sequence[Estimate], ends: Sequence[tuple[float, float]], words: list[str], ink: str
) -> Mark:
    places = [(max(x, each[2] if each else 0), y) for each, (x, y) in zip(estimates, ends, strict=True)]
    return Mark("labels", name, places, ink, words=words, side="right", gap=10, bold=True, plate=True)
