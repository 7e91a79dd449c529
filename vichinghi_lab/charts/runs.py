"""The law of large numbers, and what it does not say."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, SupportsFloat

from ..locales import BadInput, numbers, resolve, text
from ..maths.estimates import frequency
from ..maths.frequencies import Run, Runs, after_droughts, droughts, funnel, is_run, so_far
from .chart import GUESSED, SHAPES, Axis, Chart, Mark, bars, number_axis, percent, percent_axis, round_places

_INKS = ("series0", "series2", "series3", "series4", "series5")  # series1 is too like the exact value's
_HEIGHT = 290
_POINTS, _ROWS = 700, 60  # shared out among the runs, so that a chart of many is no larger
_FEWEST_CASES = 30
_BEAD = 30  # pixels


def convergence(
    runs: Runs,
    p: SupportsFloat | None,
    *,
    hands: int | None = None,
    guess: SupportsFloat | None = None,
    mine: Sequence[bool] = (),
    lang: str | None = None,
) -> Chart:
    """The frequency so far in each run of successes and failures, in the funnel around the exact `p`.

    `hands` is the length of the axis, if the runs are to stop short of its end. `mine` is one more run,
    of the learner's own hands.
    """
    runs, lang = _checked(runs, lang), resolve(lang)
    hands, dealt = max(hands or 0, *map(len, runs), 2), min(map(len, runs))
    head = [text(lang, f"convergence.plot.{column}") for column in ("run", "x", "y")]
    table = [head + [text(lang, "convergence.plot.band")] * (p is not None)]
    stops = round_places(1, hands, max(1, min(20, _ROWS // len(runs))), whole=True)
    bands: dict[int, list[str]] = {}

    def line(name: str, run: Run, **look: Any) -> Mark:
        listed, rows = [*(int(n) for n in stops if n < len(run)), len(run)], {}
        at = sorted({*_spread(len(run), max(60, min(200, _POINTS // len(runs)))), *listed})
        shares = dict(zip(at, so_far(run, at), strict=True))
        for n in listed:
            if p is not None and n not in bands:
                bands[n] = [" – ".join(_roughly(edge, lang) for edge in funnel(float(p), n))]
            rows[n] = len(table) - 1
            table.append([name, str(n), _roughly(shares[n], lang), *bands.get(n, ())])
        points = [(n, round(share, 3)) for n, share in shares.items()]
        return Mark("line", f"run {name}", points, rows=[*map(rows.get, at)], enter="draw", **look)

    lines, ends, few = [], [], len(runs) <= 10
    for number, run in enumerate(runs):
        ink, key = _INKS[number % 5], "" if number else text(lang, "convergence.plot.runs", n=len(runs))
        lines.append(line(str(number + 1), run, ink=ink, width=2 if few else 1.3, key=key))
        look: dict[str, Any] = {"size": 10 if few else 7, "shape": SHAPES[number % 5], "enter": "draw"}
        ends.append(Mark("dots", f"end {number + 1}", lines[-1].items[-1:], ink, "ground", 1, **look))
    if own := list(mine)[:hands]:
        key = text(lang, "hand_lab.plot.mine", n=len(own))
        lines.append(line(key, own, ink="text", width=2.5))
        ends.append(
            Mark("dots", "mine", lines[-1].items[-1:], "mine", "dark", 1, size=22, shape="star", key=key)
        )
    marks = [*lines, *_levels(0, hands, p, guess, lang), *ends]
    now = [so_far(run, [dealt])[0] for run in runs]
    low, high = (numbers.percent(end(now), lang) for end in (min, max))
    said = text(
        lang, "convergence.plot.says", n=len(now), hands=numbers.integer(dealt, lang), low=low, high=high
    )
    if p is not None:
        key = text(lang, "convergence.plot.funnel")
        marks.insert(0, Mark("area", "funnel", _outline(float(p), hands), "wash", alpha=0.75, key=key))
        said += " " + text(lang, "convergence.plot.moral", exact=numbers.percent(p, lang))
    across, up = number_axis(0, hands, head[1], lang, 10), percent_axis(0, 1, head[2], lang)
    return Chart(across, up, marks, said, table, _HEIGHT)


def dry_spells(
    runs: Runs,
    p: SupportsFloat | None,
    *,
    misses: int = 3,
    longest: int = 6,
    guess: SupportsFloat | None = None,
    lang: str | None = None,
) -> Chart:
    """How often the next hand succeeded after 0, 1, 2… misses in a row, beside the exact `p`.

    The bar for `misses` stands out, and `guess` is drawn across it. Whiskers are 95% intervals.
    """
    found = after_droughts(_checked(runs, lang), max(longest, misses))
    shares = {k: frequency(hits, cases) for k, (hits, cases) in enumerate(found) if cases}
    heights = [(k, shares[k].value if k in shares else 0) for k in range(len(found))]
    whiskers = [(k, low, k, high) for k, (_, low, high) in shares.items()]
    names = [text(lang, "convergence.plot.due.any"), *(f"{k}+" for k in range(1, len(found)))]
    head = [text(lang, f"convergence.plot.due.{column}") for column in ("x", "cases", "y", "whisker")]
    table = [head]
    for k, (_, cases) in enumerate(found):
        value, *ends = (numbers.percent(each, lang) for each in shares[k]) if cases else ("–",)
        table.append([names[k], numbers.integer(cases, lang), value, " – ".join(ends)])
    marks = [
        Mark("boxes", "spells", bars(heights, 0.66), "wash", "sample", 1.2, rows=range(len(found))),
        Mark("boxes", "chosen", bars([heights[misses]], 0.66)),
        Mark("rules", "whiskers", whiskers, "text", key=head[3]),
        *_levels(-0.55, len(found) - 0.45, p, None, lang),
        *_levels(misses - 0.45, misses + 0.45, None, guess, lang),
    ]
    hits, cases = found[misses]
    said = text(
        lang,
        f"convergence.plot.due.{'never' if not cases else 'few' if cases < _FEWEST_CASES else 'many'}",
        spell=text(lang, "convergence.spell", n=misses),
        hits=numbers.integer(hits, lang),
        cases=table[misses + 1][1],
        share=table[misses + 1][2],
    )
    if p is not None:
        said += " " + text(lang, "convergence.plot.due.moral", exact=numbers.percent(p, lang))
    across = Axis(-0.55, len(found) - 0.45, head[0], names=[(k, name, 1) for k, name in enumerate(names)])
    return Chart(across, percent_axis(0, 1, head[2], lang), marks, said, table, values=range(len(found)))


def add_guesses(chart: Chart, guesses: Sequence[SupportsFloat], key: str) -> None:
    """In a margin at the right, each at its own height. Those that would hide each other stand in a row."""
    span, edge = chart.x.high - chart.x.low, chart.x.high
    bins = [round(25 * float(guess)) for guess in guesses]
    longest = max(map(bins.count, bins), default=1)
    step = span * min(0.018, 0.2 / longest)
    points = [(edge + span / 30 + step * bins[:n].count(bins[n]), guess) for n, guess in enumerate(guesses)]
    chart.x.high += span / 20 + step * (longest - 1)
    if points:
        chart.marks.append(
            Mark("dots", "guesses", points, "guess", "ground", 1, size=13, shape="triangle", key=key)
        )


def beads(run: Sequence[bool], misses: int, event: str, width: int, lang: str) -> Chart:
    """A bead for each hand, with a ring round those that came after the dry spell."""
    across, before = next((n for n in (30, 20, 15, 12) if n * _BEAD <= width), 10), droughts(run)
    places = [
        (width * (n % across + 0.5) / across, (n // across + 0.5) * (_BEAD + 2)) for n in range(len(run))
    ]
    ringed = [at for at, spell in zip(places, before, strict=True) if spell >= misses]
    marks = [Mark("dots", "rings", ringed, "", "exact", 3, size=_BEAD - 2)]
    for hit, sign, ink, edge in ((True, "✓", "series0", "ground"), (False, "×", "grid", "muted")):
        rows = [n for n, outcome in enumerate(run) if outcome == hit]
        look: dict[str, Any] = {"size": 22, "words": [sign] * len(rows), "rows": rows}
        marks.append(Mark("dots", sign, [places[n] for n in rows], ink, edge, 0, **look))
    table = [[text(lang, f"convergence.beads.{column}") for column in ("hand", "before", "outcome")]]
    outcomes = [text(lang, f"convergence.{event}.{outcome}") for outcome in ("miss", "hit")]
    table += [[str(n + 1), str(before[n]), outcomes[hit]] for n, hit in enumerate(run)]
    spell = text(lang, "convergence.spell", n=misses)
    said = text(lang, "convergence.beads.says", miss=outcomes[0], hit=outcomes[1], spell=spell)
    return Chart.collage(width, places[-1][1] + _BEAD / 2 + 1, marks, said, table)


def _checked(runs: Runs, lang: str | None) -> list[Any]:
    if not (checked := list(runs)) or not all(map(is_run, checked)):
        raise BadInput("convergence.plot.no_runs", lang)
    return checked


def _roughly(share: float, lang: str) -> str:
    """To a tenth of a point, so that the same few texts serve again; but never rounded to 0% or 100%."""
    return percent(round(share, 3) if 0.001 < share < 0.999 else share, lang)


def _levels(left: float, right: float, p: Any, guess: Any, lang: str | None) -> list[Mark]:
    return [
        Mark(
            "rules",
            ink,
            [(left, y, right, y)],
            ink,
            width=3,
            dash=dash,
            key=text(lang, f"explorer.key.{ink}"),
        )
        for y, ink, dash in ((p, "exact", ()), (guess, "guess", GUESSED))
        if y is not None
    ]


@lru_cache(maxsize=64)
def _spread(hands: int, most: int) -> Sequence[int]:
    """Hand numbers from 1 to the last, closest together at the start, where a frequency jumps about."""
    if hands <= most:
        return range(1, hands + 1)
    return sorted({round(1 + (hands - 1) * (k / most) ** 2) for k in range(most + 1)})


@lru_cache(maxsize=128)
def _outline(p: float, hands: int) -> Sequence[tuple[float, float]]:
    edges = [(n, *funnel(p, n)) for n in sorted({round(1 + (hands - 1) * (k / 36) ** 3) for k in range(37)})]
    return [(n, low) for n, low, _ in edges] + [(n, high) for n, _, high in reversed(edges)]
