"""The probability of twins against the size of the hand, or of shared birthdays against the party."""

from collections.abc import Collection, Mapping, Sequence
from statistics import median
from typing import Any, SupportsFloat

from ..locales import BadInput, resolve, text
from .chart import DASHES, GUESSED, SHAPES, Axis, Chart, Mark, number_axis, percent, percent_axis

Curve = Sequence[SupportsFloat] | Mapping[int, SupportsFloat]
Points = dict[int, Any]

CURVES = ("twins", "triplet", "mine")
INKS = {"twins": "exact", "triplet": "series0", "mine": "series2"}
_DASHES = {"twins": DASHES[0], "triplet": DASHES[3], "mine": DASHES[2]}


def twin_curves(
    curves: Mapping[str, Curve] | Sequence[SupportsFloat],
    *,
    hand: int | None = None,
    guess: Curve | None = None,
    birthdays: bool = False,
    pins: Collection[str] = CURVES,
    lang: str | None = None,
) -> Chart:
    """A list from `exact.twins_curve` or `exact.birthday_curve`, or several of them by name.

    The names are "twins", "triplet" and "mine" (a twin of my card). A curve is a list by size of hand, or
    {size: probability}. The values at `hand` are marked, and so is the size where each curve named in
    `pins` becomes certain.
    """
    lang, words = resolve(lang), words_for(birthdays)
    named = curves if isinstance(curves, Mapping) else {"twins": curves}
    for name in named:
        if name not in CURVES:
            options = ", ".join(map(repr, CURVES))
            raise BadInput("explorer.error.choice", lang, name="curve", given=name, options=options)
    exact = {name: _points(curve) for name, curve in named.items() if len(curve)}
    keys = {name: text(lang, f"{words}.{name}") for name in exact}
    drawn = _points(() if guess is None else guess)
    columns = {keys[name]: curve for name, curve in exact.items()}
    chart = _frame(columns | ({text(lang, "explorer.key.guess"): drawn} if drawn else {}), hand, words, lang)
    if drawn and len(exact) == 1:
        under = [point for curve in exact.values() for point in curve.items() if point[0] <= max(drawn)]
        gap = [*drawn.items(), *reversed(under)]
        chart.marks.append(Mark("area", "gap", gap, "guess", alpha=0.13, enter="draw"))
    if hand is not None:
        rows = [chart.values.index(hand)] if hand in chart.values else []
        chart.marks.append(Mark("rules", "hand", [(hand, 0, hand, 1)], "muted", width=1.5, rows=rows))
    if drawn:
        chart.marks.append(_guessed(drawn, chart, text(lang, "explorer.key.guess")))
    chart.marks += [_exact(name, curve, chart, words, lang) for name, curve in exact.items()]
    at = {name: curve[hand] for name, curve in exact.items() if hand is not None and hand in curve}
    for name, p in at.items():
        look: dict[str, Any] = {"size": 15, "shape": SHAPES[CURVES.index(name)], "enter": "draw"}
        chart.marks.append(Mark("dots", f"{name} at hand", [(hand or 0, p)], INKS[name], "ground", **look))
    values = "; ".join(f"{keys[name]} {percent(p, lang)}" for name, p in at.items())
    says = f"{words}.at" if at else f"{words}.shows" if exact else "twin_curve.no_curve"
    chart.sentence = text(lang, says, n=hand, values=values)
    sure = {name: [size for size, p in exact[name].items() if p == 1] for name in exact if name in pins}
    if certain := {name: sizes[0] for name, sizes in sure.items() if sizes}:
        chart.marks += _pins(certain, chart.x.high, lang)
        each = (text(lang, f"{words}.certain_from", name=keys[name], n=n) for name, n in certain.items())
        chart.sentence += " " + text(lang, "twin_curve.certain_list", list="; ".join(each))
    return chart


def sketches(
    knots: Sequence[int], drawn: Sequence[Sequence[float]], exact: Mapping[str, Points], words: str, lang: str
) -> Chart:
    """A class's guesses over each other, with their median. `exact` is empty until the teacher reveals it."""
    columns: dict[str, Points] = {
        text(lang, f"explorer.class.{name}"): dict(zip(knots, map(of, zip(*drawn, strict=True)), strict=True))
        for name, of in (("least", min), ("median", median), ("most", max))
        if drawn
    }
    chart = _frame(
        columns | {text(lang, f"{words}.{name}"): exact[name] for name in exact}, knots[-1], words, lang
    )
    chart.sentence = text(
        lang, "twin_curve.class.says" if drawn else "twin_curve.class.nothing", n=len(drawn)
    )
    for number, heights in enumerate(drawn):
        key = "" if number else text(lang, "twin_curve.class.sketches", n=len(drawn))
        points = [*zip(knots, heights, strict=True)]
        chart.marks.append(
            Mark("line", f"sketch {number}", points, "guess", alpha=0.35, key=key, enter="draw")
        )
    if drawn:
        middle = columns[text(lang, "explorer.class.median")]
        chart.marks.append(_guessed(middle, chart, text(lang, "twin_curve.class.median")))
        for curve in exact.values():
            chart.sentence += " " + _widest_gap(middle, curve, lang)
    chart.marks += [_exact(name, curve, chart, words, lang) for name, curve in exact.items()]
    return chart


def words_for(birthdays: bool) -> str:
    return f"twin_curve.{'birthdays' if birthdays else 'cards'}"


def sizes_axis(last: int, words: str, lang: str) -> Axis:
    return number_axis(0, last, text(lang, f"{words}.axis"), lang)


def _points(curve: Curve) -> Points:
    return dict(sorted(curve.items())) if isinstance(curve, Mapping) else dict(enumerate(curve))


def _frame(columns: Mapping[str, Points], hand: int | None, words: str, lang: str) -> Chart:
    """The axes and the table, with a row for each size, and no marks yet."""
    sizes = sorted(set().union(*columns.values())) or [hand or 0]
    across = sizes_axis(sizes[-1] or 1, words, lang)
    table = [[across.title, *columns]]
    table += [
        [str(n), *(percent(each[n], lang) if n in each else "" for each in columns.values())] for n in sizes
    ]
    return Chart(
        across, percent_axis(0, 1.16, text(lang, "twin_curve.y"), lang), [], "", table, 300, values=sizes
    )


def _line(name: str, points: Points, chart: Chart, **look: Any) -> Mark:
    rows = [row for row, size in enumerate(chart.values) if size in points]
    return Mark("line", name, [*points.items()], rows=rows, **look)


def _guessed(points: Points, chart: Chart, key: str) -> Mark:
    return _line("guess", points, chart, ink="guess", width=3.5, dash=GUESSED, key=key)


def _exact(name: str, points: Points, chart: Chart, words: str, lang: str) -> Mark:
    look: dict[str, Any] = {"ink": INKS[name], "dash": _DASHES[name], "key": text(lang, f"{words}.{name}")}
    return _line(f"{words} {name}", points, chart, width=4, enter="draw", **look)


def _widest_gap(drawn: Points, curve: Points, lang: str) -> str:
    n = max(drawn.keys() & curve.keys(), key=lambda size: abs(drawn[size] - float(curve[size])))
    drew, truth = (percent(p, lang) for p in (round(drawn[n], 2), curve[n]))
    return text(lang, "twin_curve.class.gap", n=n, drew=drew, truth=truth)


def _pins(certain: Mapping[str, int], last: float, lang: str) -> list[Mark]:
    """There is room for words beside one pin, and for numbers over several."""
    pins = [
        Mark("dots", f"{name} certain", [(size, 1.055)], INKS[name], size=13, shape="down", enter="drop")
        for name, size in certain.items()
    ]
    sizes = sorted(set(certain.values()))
    look: dict[str, Any] = {"words": [*map(str, sizes)], "gap": 7, "sparse": True}
    if len(sizes) == 1:
        words = [text(lang, "twin_curve.certain", n=sizes[0])]
        look = {"words": words, "gap": 12, "side": "left" if 2 * sizes[0] > last else "right"}
    return [*pins, Mark("labels", "certain", [(size, 1.065) for size in sizes], "text", bold=True, **look)]
