"""Draws from a bag: as they happen, as they pile up, and all that could happen."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, log10, prod
from typing import Any, NamedTuple, SupportsFloat

from ..art.names import drawn
from ..locales import numbers, text
from .chart import GUESSED, Axis, Chart, Mark, bars, number_axis, percent, percent_axis
from .collages import TALL, box, labels, lit, pictures

_MOST_SHOWN = 120
_WIDE = 620


class Verdict(NamedTuple):
    """What a draw comes to. `sign` is a tick, or a quantity's value."""

    kept: bool
    good: bool
    sign: str
    words: str


class Branch(NamedTuple):
    art: str
    name: str
    some: int
    among: int


def _tall(arts: Sequence[str]) -> float:
    return TALL if any(art.startswith(("card", "face")) for art in arts) else 1


def _named(arts: Sequence[str], lang: str) -> str:
    return " · ".join(drawn(art)[2](lang) for art in arts)


def _rows(
    count: int, left: float, top: float, room: float, across: float, down: float
) -> list[tuple[float, float]]:
    """The middles of so many cells, in even rows in the middle of the room."""
    most = max(1, int(room // across))
    columns = 10 if count == 40 and 10 <= most < 20 else ceil(count / ceil(count / most))
    left += (room - columns * across) / 2
    return [(left + across * (n % columns + 0.5), top + down * (n // columns + 0.5)) for n in range(count)]


def stage(
    bag: Sequence[str],
    draws: int,
    hand: Sequence[int],
    out: int,
    marked: Sequence[int],
    replace: bool,
    verdict: str,
    width: int,
    lang: str,
) -> Chart:
    """The bag and a place for each draw. Of the `hand`, places in the bag, `out` have come out so far.

    The `marked` draws are those that the question is about.
    """
    tall, wide, shown = _tall(bag), width >= _WIDE, min(len(bag), _MOST_SHOWN)
    room = width * (0.4 if shown <= 12 else 0.56) if wide else width
    small = 42 if shown <= 12 else 27 if shown <= 40 else 21
    homes = _rows(shown, 8, 10, room - 16, small + 2, small * tall + 2)
    floor, large = homes[-1][1] + small * tall / 2 + 11, 58 if draws <= 5 else 40 if draws <= 12 else 28
    left, top = (room + 16, 2) if wide else (0, floor + 8)
    slots = _rows(draws, left, top, width - left, large + 8, large * tall + 8)
    under = slots[-1][1] + large * tall / 2 + 20
    home = [homes[at * shown // len(bag)] for at in hand]
    inside = [(bag[ceil(n * len(bag) / shown)], *at) for n, at in enumerate(homes)]
    marks = [
        Mark("boxes", "bag", [(1, room - 1, floor, 1)], "grid", "muted", 1.5, size=18),
        pictures("inside", inside, small),
        Mark(
            "boxes",
            "gone",
            [box(*at, small + 1, small * tall + 1) for at in home[: out * (not replace)]],
            "grid",
            alpha=0.85,
        ),
        Mark(
            "boxes",
            "slots",
            [box(*at, large, large * tall) for at in slots[out:]],
            "",
            "muted",
            1.5,
            GUESSED,
            size=8,
        ),
        Mark(
            "boxes",
            "touch",
            [box(*at, large, large * tall) for at in slots],
            "ground",
            alpha=0,
            rows=range(draws),
        ),
        lit("marked", [box(*slots[n], large + 5, large * tall + 5) for n in marked]),
        # Each waits on top of its like in the bag, so that it glides out when its turn comes.
        *(
            pictures(f"drawn {n}", [(bag[at], *(slots if n < out else home)[n])], large if n < out else small)
            for n, at in enumerate(hand)
        ),
        labels("verdict", [(verdict, (left + width) / 2, under)], bold=True, size=17),
    ]
    names = [_named([bag[at]], lang) for at in hand[:out]]
    table = [
        [text(lang, "open_lab.chart.draw"), ""],
        *([str(n + 1), name] for n, name in enumerate((names + ["?"] * draws)[:draws])),
    ]
    return Chart.collage(width, max(floor + 1, under + 14), marks, " · ".join([*names, verdict]), table)


def frequencies(
    trail: Sequence[Sequence[int]], p: Fraction | None, guess: Fraction | None, lang: str
) -> Chart:
    """The share of successes so far, from (trials, successes). Each tick is ten times the last."""
    points = [(log10(trials), hits / trials) for trials, hits in trail]
    end = max(2, ceil(points[-1][0]) if points else 0)
    highest = max(float(p or 0), float(guess or 0), *(share for _, share in points), 0)
    head = [text(lang, f"open_lab.chart.{column}") for column in ("trials", "hits", "share")]
    rows = [
        [numbers.integer(n, lang), numbers.integer(hits, lang), percent(Fraction(hits, n), lang)]
        for n, hits in trail
    ]
    marks = [
        Mark("rules", "floor", [(0, 0, end, 0)] * (not trail), "muted", width=1, rows=[0]),
        *(
            Mark(
                "rules", ink, [(0, y, end, y)], ink, width=3, dash=dash, key=text(lang, f"explorer.key.{ink}")
            )
            for y, ink, dash in ((p, "exact", ()), (guess, "guess", GUESSED))
            if y is not None
        ),
        Mark("line", "run", points, "series0", width=2.5, rows=range(len(points)), key=head[2].lower()),
        Mark("dots", "now", points[-1:], "series0", "ground", 1.5, size=13),
    ]
    said = text(lang, "open_lab.chart.none")
    if rows:
        said = text(lang, "open_lab.chart.so_far", trials=rows[-1][0], hits=rows[-1][1], share=rows[-1][2])
    across = Axis(
        -0.04, end + 0.06, head[0], [(n, numbers.integer(10**n, lang)) for n in range(end + 1)], grid=True
    )
    top = min(1, 1.25 * highest) or 1
    up = percent_axis(-0.02 * top, 1.02 * top, head[2], lang)
    return Chart(across, up, marks, said, [head, *(rows or [["0", "0", "–"]])], 220)


def histogram(
    tally: Mapping[int, int],
    law: Mapping[int, Fraction],
    span: range,
    guess: SupportsFloat | None,
    title: str,
    lang: str,
) -> Chart:
    """How often each value came, and dots for its exact probability."""
    trials = sum(tally.values())
    shares = {value: Fraction(tally.get(value, 0), trials or 1) for value in span}
    top = 1.15 * max(map(float, [*shares.values(), *law.values()])) or 1
    head = [
        title,
        *(text(lang, f"open_lab.chart.{column}") for column in ("trials", "share")),
        text(lang, "explorer.exact_chance"),
    ]
    table = [head] + [
        [
            str(n),
            numbers.integer(tally.get(n, 0), lang),
            percent(share, lang) if trials else "–",
            percent(law.get(n, 0), lang) if law else "?",
        ]
        for n, share in shares.items()
    ]
    guessed = [] if guess is None else [(guess, 0, guess, top)]
    marks = [
        Mark("boxes", "counted", bars(shares.items()), rows=range(len(span)), key=head[2].lower()),
        Mark(
            "dots",
            "exact",
            [*law.items()],
            "exact",
            "ground",
            1,
            size=11 if len(span) < 40 else 6,
            key=text(lang, "explorer.key.exact"),
        ),
        Mark("rules", "guess", guessed, "guess", width=3, dash=GUESSED, key=text(lang, "explorer.key.guess")),
    ]
    said = text(lang, "open_lab.chart.none")
    if trials:
        mean = numbers.decimal(sum(value * share for value, share in shares.items()), lang)
        said = text(lang, "open_lab.chart.mean", trials=numbers.integer(trials, lang), mean=mean)
    across = number_axis(span[0] - 0.6, span[-1] + 0.6, title, lang)
    return Chart(across, percent_axis(0, top, head[2], lang), marks, said, table, 220)


def _judged(cells: Sequence[Any], verdicts: Sequence[Verdict]) -> tuple[list[Mark], Mark]:
    """What lies under the draws' cells, and what lies over them."""
    both = [*zip(cells, verdicts, strict=True)]
    under = [
        Mark("boxes", "cells", cells, "grid", size=6, rows=range(len(cells))),
        lit("good", [cell for cell, verdict in both if verdict.kept and verdict.good]),
    ]
    aside = [cell for cell, verdict in both if not verdict.kept]
    return under, Mark("boxes", "aside", aside, "ground", "text", 1.2, GUESSED, alpha=0.75, size=6)


def _signs(placed: Sequence[tuple[Verdict, float, float]], **more: Any) -> list[Mark]:
    return [
        labels(
            f"signs {ink}",
            [(v.sign, x, y) for v, x, y in placed if v.kept and v.good == good],
            ink,
            bold=True,
            **more,
        )
        for good, ink in ((True, "dark"), (False, "text"))
    ]


def space(
    bag: Sequence[str],
    every: Sequence[tuple[Sequence[int], Verdict]],
    grid: bool,
    said: str,
    width: int,
    lang: str,
) -> Chart:
    """Each equally likely draw, as places in the bag: two draws on a `grid`, or else one beside the other."""
    tall, draws, verdicts = _tall(bag), len(every[0][0]), [verdict for _, verdict in every]
    if grid:
        step = min(54, width / (len(bag) + 1))
        size, left = (step - 5) / tall, (width - step * (len(bag) + 1)) / 2
        along = [step * (n + 1.5) for n in range(len(bag))]
        middles = [(left + along[second], along[first]) for (first, second), _ in every]
        cells = [box(*at, step - 3, step - 3) for at in middles]
        placed = [
            (art, *at)
            for art, far in zip(bag, along, strict=True)
            for at in ((left + far, step / 2), (left + step / 2, far))
        ]
        signs = [(verdict, *at) for verdict, at in zip(verdicts, middles, strict=True)]
    else:
        size = (26 if width < _WIDE else 32) if draws > 1 or width < _WIDE else 44
        across, down = size * draws + 7, size * tall + 25
        middles = _rows(len(every), 0, 0, width, across + 1 if draws == 1 else across + 6, down + 5)
        cells = [box(*at, across - 2, down) for at in middles]
        placed = [
            (bag[at], x + size * (n - (draws - 1) / 2), y - 9)
            for (draw, _), (x, y) in zip(every, middles, strict=True)
            for n, at in enumerate(draw)
        ]
        signs = [(verdict, x, y + down / 2 - 11) for verdict, (x, y) in zip(verdicts, middles, strict=True)]
    under, over = _judged(cells, verdicts)
    table = [
        [text(lang, "open_lab.chart.draw"), ""],
        *([_named([bag[at] for at in draw], lang), verdict.words] for draw, verdict in every),
    ]
    marks = [*under, pictures("items", placed, size), *_signs(signs), over]
    return Chart.collage(width, max(cell[2] for cell in cells) + 3, marks, said, table)


def tree(paths: Sequence[tuple[Sequence[Branch], Verdict]], said: str, width: int, lang: str) -> Chart:
    """From left to right, with a probability on each branch and their product at the end of each path."""
    levels, branches = len(paths[0][0]), [branch for path, _ in paths for branch in path]
    node = max(30 if each.art else 9 * max(map(len, each.name.split(" + "))) + 16 for each in branches)
    chances = [
        Fraction(prod(each.some for each in path), prod(each.among for each in path)) for path, _ in paths
    ]
    # Over one denominator, the paths can be added by eye.
    cases = prod(each.among for each in paths[0][0])
    ends = [
        (f"{p * cases}/{cases}" if cases < 10_000 else percent(p, lang))
        + (f" → {verdict.sign}" if verdict.sign.isdigit() else f" {verdict.sign}") * verdict.kept
        for p, (_, verdict) in zip(chances, paths, strict=True)
    ]
    last = 9.6 * max(map(len, ends)) + 16
    step = max(node + (46 if paths[0][0][0].among < 10 else 64), min(210, (width - last - 14) / levels))
    width = max(width, ceil(step * levels + last + 14))
    left, down = (width - step * levels - last) / 2, 46 if len(paths) <= 9 else 38
    through: dict[tuple[Branch, ...], list[int]] = {}
    for row, (path, _) in enumerate(paths):
        for level in range(levels + 1):
            through.setdefault(tuple(path[:level]), []).append(row)
    y = {begun: down * ((rows[0] + rows[-1]) / 2 + 0.5) for begun, rows in through.items()}
    lines: dict[bool, list[tuple[float, ...]]] = {True: [], False: []}
    odds: list[tuple[str, float, float]] = []
    arts, names = odds.copy(), odds.copy()
    for begun, rows in [*through.items()][1:]:
        branch, x = begun[-1], left + step * len(begun)
        line = x - step, y[begun[:-1]], x - node, y[begun]
        lines[any(paths[row][1].kept and paths[row][1].good for row in rows)].append(line)
        odds.append(
            (
                f"{branch.some}/{branch.among}",
                0.38 * line[0] + 0.62 * line[2],
                0.38 * line[1] + 0.62 * line[3],
            )
        )
        shown = [branch.art] if branch.art else branch.name.replace(" + ", "\n+ ", 1).split("\n")
        for n, each in enumerate(shown):
            (arts if branch.art else names).append(
                (each, x - node / 2, y[begun] + 15 * n - 7.5 * (len(shown) - 1))
            )
    middles = [(left + step * levels + last / 2 + 3, down * (row + 0.5)) for row in range(len(paths))]
    verdicts = [verdict for _, verdict in paths]
    under, over = _judged([box(*at, last - 6, 28) for at in middles], verdicts)
    marks = [
        Mark("rules", "others", lines[False], "muted", width=1.2),
        Mark("rules", "good paths", lines[True], "series0", width=3.5),
        Mark("dots", "root", [(left, y[()])], "text", size=9),
        labels("odds", odds, plate=True),
        pictures("nodes", arts, 26),
        labels("names", names, bold=True, size=14),
        *under,
        *_signs(
            [
                (v._replace(sign=end, kept=True, good=v.kept and v.good), *at)
                for v, end, at in zip(verdicts, ends, middles, strict=True)
            ]
        ),
        over,
    ]
    table = [[text(lang, "open_lab.chart.draw"), text(lang, "explorer.exact_chance"), ""]]
    for (path, verdict), p in zip(paths, chances, strict=True):
        product = " × ".join(f"{each.some}/{each.among}" for each in path)
        table.append([" → ".join(each.name for each in path), f"{product} = {p}", verdict.words])
    return Chart.collage(width, down * len(paths), marks, said, table)
