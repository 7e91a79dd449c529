"""Each lesson's experiment with real cards: the tables to fill in, and what the teacher should expect.

The words are in the catalogue. Every number in them comes from `facts`.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import comb

from reportlab.lib.units import mm
from reportlab.platypus import Spacer

from .. import exact, strategies
from ..art.cards import drawing
from ..art.outfits import PLAIN
from ..art.shapes import WHITE, Shape, box
from ..engine import ALL_FACES, Deck, Hand
from ..locales.numbers import chance, decimal, integer, percent
from ..maths.arrangements import Case, ways
from ..maths.usual import usual_range
from . import events
from .page import Cell, PrintedPage
from .sheets import PACK, trait_key

_DECK = Deck.standard()
_TINY = _DECK.families[:2]
_SMALL_HAND, _EVEN_HAND = 6, 7
_TRIALS = {1: 10, 2: 4, 3: 10, 4: 20, 5: 10, 6: 5, 7: 10}
_PLAYERS = 4
_SHIP, _INITIALS = Case(4, 3), "ABCD"
_SIGNS = "●■▲◆"
_STRATEGIES = (strategies.always, strategies.keep_last_row, strategies.triplets_only)


def facts(lesson: int, lang: str) -> dict[str, object]:
    """The values for a lesson's sentences."""
    trials = _TRIALS.get(lesson, 1)
    found: dict[str, object] = {"cards": len(_DECK), "trials": trials, "hand": PACK}

    def repeated(p: Fraction) -> None:
        low, high = usual_range(trials, p)
        found.update(p=percent(p, lang), mean=integer(trials * p, lang), low=low, high=high)

    if lesson in (1, 4):
        hand = _SMALL_HAND if lesson == 1 else _EVEN_HAND
        p = exact.p_twins(_DECK, hand)
        repeated(p)
        few, many = usual_range(5, p), usual_range(10 * trials, p)
        found.update(hand=hand, few_low=few[0], few_high=few[1], many=10 * trials)
        found.update(many_low=percent(Fraction(many[0], 10 * trials), lang))
        found.update(many_high=percent(Fraction(many[1], 10 * trials), lang))
    elif lesson == 2:
        found.update(faces=len(ALL_FACES), p=chance(exact.shared_traits()[4], lang))
    elif lesson == 3:
        sizes = [len(family) for family in _TINY]
        repeated(exact.p_twins(sizes, 2))
        couples, twins = comb(sum(sizes), 2), sum(comb(size, 2) for size in sizes)
        found.update(families=len(sizes), cards=sum(sizes), couples=couples, twins=twins)
        found.update(ordered=2 * couples, ordered_twins=2 * twins)
    elif lesson == 5:
        curve = exact.twins_curve(_DECK)
        half = next(hand for hand, p in enumerate(curve) if p > Fraction(1, 2))
        found.update(mean=decimal(exact.expected_draws(_DECK), lang), half=half, p=percent(curve[half], lang))
        found.update(certain=exact.certain_at(_DECK), families=len(_DECK.families), links=comb(half, 2))
    elif lesson == 6:
        law = _pairs_law()
        mode = max(law, key=law.__getitem__)
        found.update(mean=decimal(exact.expected_pairs(_DECK, PACK), lang), mode=mode)
        found.update(p=percent(law[mode], lang), triplet=percent(exact.p_twins(_DECK, PACK, 3), lang))
    elif lesson == 7:
        places = exact.hiding_places(_DECK, _PLAYERS)
        hidden, mine = sum(places.values()), places["mine"]
        found.update(hidden=hidden, mine=mine, rest=hidden - mine)
        found.update(before=chance(exact.third_twin(places)["pack1"], lang))
        found.update(after=chance(exact.third_twin(places, {"mine": mine})["pack1"], lang))
    elif lesson == 9:
        crews, again = _SHIP._replace(ordered=False), _SHIP._replace(repetition=True)
        found.update(ways=_SHIP.total, crews=crews.total, pile=_SHIP.total // crews.total)
        found.update(ways_again=again.total, crews_again=again._replace(ordered=False).total)
    elif lesson == 10:
        found.update(events.facts(lang))
    else:
        for letter, strategy in zip("abc", _STRATEGIES, strict=True):
            found[letter] = strategies.name(strategy, lang)
            found[f"turns_{letter}"] = decimal(exact.expected_turns(_DECK, PACK, strategy), lang)
    return found


def _pairs_law() -> dict[int, Fraction]:
    law = dict.fromkeys(range(PACK // 2 + 1), Fraction(0))
    for (pairs, _), p in exact.hand_distribution(_DECK, PACK).items():
        law[pairs] += p
    return law


def _trials(page: PrintedPage, lesson: int, *rows: str) -> None:
    """A column for each trial, ten to a table."""
    for start in range(0, _TRIALS[lesson], 10):
        numbers = [str(n + 1) for n in range(start, min(start + 10, _TRIALS[lesson]))]
        body = [[page.say(f"word.{row}"), *[""] * len(numbers)] for row in rows]
        page.table([[page.say("word.trial"), *numbers], *body], first=(52 if page.press.large else 42) * mm)


def _counts(page: PrintedPage, head: str, values: list[str]) -> None:
    rows = [[page.say(f"word.{row}"), *[""] * len(values)] for row in ("marks", "total")]
    page.table([[page.say(f"word.{head}"), *values], *rows], first=42 * mm, height=16 * mm * page.squeeze**2)


def _ticks(top: int, every: int) -> list[str]:
    return [str(n) if n % every == 0 else "" for n in range(top + 1)]


def _draw_twins(page: PrintedPage) -> None:
    _trials(page, 1, "twins")


def _roll_faces(page: PrintedPage) -> None:
    trait_key(page, ["1–2", "3–4", "5–6"])
    width = page.width / (_TRIALS[2] + 1)
    face = (width - 2 * mm) * page.squeeze
    empty = [Shape(box(1, 1, 98, 123, 8), WHITE, 1), *PLAIN]
    cells: list[Cell] = [
        [
            page.picture(drawing(ALL_FACES[5]), face),
            page.words(page.say("word.captain"), centre=True),
        ]
    ]
    cells += [[page.picture(empty, face), page.words("… / 4", centre=True)] for _ in range(_TRIALS[2])]
    page.add(page.columns(cells, [width] * len(cells), align="CENTER"), Spacer(0, 7))
    _counts(page, "shared", [str(n) for n in exact.shared_traits()])


def _sample_space(page: PrintedPage, *, solved: bool = False) -> None:
    words = page.say("lesson.3.count")
    vikings = Hand(viking for family in _TINY for viking in family)
    side = (18 if page.press.large else 15 * page.squeeze) * mm

    def heads() -> list[Cell]:
        return [page.picture(drawing(viking), side - 2 * mm) for viking in vikings]

    rows: list[list[Cell]] = [["", *heads()], *([head] for head in heads())]
    for (r, a), b in product(enumerate(vikings, 1), vikings):
        rows[r].append("—" if a == b else "✔" if solved and a.face == b.face else "")
    grid, width = page.grid(rows, width=side * len(rows), height=0), side * len(rows) + 5 * mm
    share = 1 if page.press.large else 1 - width / page.width
    asks = (
        []
        if solved
        else [page.blanks(page.say(f"word.{w}"), shares=[share]) for w in ("squares", "ticked", "chance_is")]
    )
    if page.press.large or solved:
        page.add(*([] if solved else [page.words(words)]), grid, *asks, Spacer(0, 7))
    else:
        page.add(page.columns([grid, [page.words(words), *asks]], [width, page.width - width]))


def _draw_two(page: PrintedPage) -> None:
    _trials(page, 3, "twins")


def _settle_down(page: PrintedPage) -> None:
    _trials(page, 4, "twins", "so_far")
    marks = [str(n) for n in range(5, _TRIALS[4] + 1, 5)]
    rows = [[page.say("word.after"), *marks], [page.say("word.frequency"), *[""] * len(marks)]]
    page.table(rows, first=(52 if page.press.large else 42) * mm)
    ys = [percent(Fraction(n, 10), page.press.lang) if n % 2 == 0 else "" for n in range(11)]
    x, y = page.say("word.after"), page.say("word.frequency")
    page.chart(_ticks(_TRIALS[4], 5), ys, x, y, bars=False, height=40 * mm)


def _wait_for_twins(page: PrintedPage) -> None:
    _trials(page, 5, "turned")
    xs = [str(n) for n in exact.waiting_time(_DECK)]
    page.chart(xs, _ticks(15, 5), page.say("word.turned"), page.say("word.trials"), bars=True, height=60 * mm)


def _count_packs(page: PrintedPage) -> None:
    _trials(page, 6, "pairs", "triplets")
    xs = [str(n) for n in _pairs_law()]
    page.chart(xs, _ticks(20, 5), page.say("word.pairs"), page.say("word.packs"), bars=True, height=60 * mm)


def _hunt_the_third(page: PrintedPage) -> None:
    _trials(page, 7, "in_mine", "on_left", "elsewhere")


def _race_strategies(page: PrintedPage) -> None:
    head = ["strategy", "turn_marks", "turns", "class_mean"]
    rows = [[strategies.name(strategy, page.press.lang), "", "", ""] for strategy in _STRATEGIES]
    page.table([[page.say(f"word.{word}") for word in head], *rows], height=15 * mm)


def _seatings(page: PrintedPage, *, solved: bool = False) -> None:
    """Unsolved, it has rows to spare, so as not to give the count away."""
    crews = ways(_SHIP._replace(ordered=False))
    written = [
        f"{''.join(_INITIALS[each] for each in way)} {_SIGNS[crews.index(tuple(sorted(way)))]}"
        for way in ways(_SHIP)
    ]
    columns = [[each for each in written if each[0] == initial] for initial in _INITIALS]
    rows = [*zip(*columns, strict=True)] if solved else [[""] * _SHIP.n] * (len(columns[0]) + 2)
    head = [page.say("word.first_bench", viking=initial) for initial in _INITIALS]
    page.table([head, *rows], height=0 if solved else 7 * mm)


def _law(page: PrintedPage, head: str, law: dict[int, Fraction]) -> None:
    items = list(law.items())
    for start in range(0, len(items), 5):
        part = items[start : start + 5]
        chances = [percent(p, page.press.lang) for _, p in part]
        rows = [[page.say(f"word.{head}"), *(str(n) for n, _ in part)], [page.say("word.chance"), *chances]]
        page.table(rows, first=42 * mm, height=0)


Part = Callable[[PrintedPage], None]

TABLES: dict[int, Part] = {
    1: _draw_twins,
    2: _roll_faces,
    3: _draw_two,
    4: _settle_down,
    5: _wait_for_twins,
    6: _count_packs,
    7: _hunt_the_third,
    8: _race_strategies,
    9: _seatings,
    10: events.two_way,
}
COUNTING: dict[int, Part] = {3: _sample_space, 10: events.tree}
SOLUTIONS: dict[int, Part] = {
    2: lambda page: _law(page, "shared", exact.shared_traits()),
    3: lambda page: _sample_space(page, solved=True),
    5: lambda page: _law(page, "turned_by", dict(list(enumerate(exact.twins_curve(_DECK)))[2:17])),
    6: lambda page: _law(page, "pairs", _pairs_law()),
    9: lambda page: _seatings(page, solved=True),
    10: events.solutions,
}
