"""What was dealt, as bars, under what the mathematics says, as dots."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, SupportsFloat

from ..locales import BadInput, numbers, text
from .chart import DOTTED, GUESSED, Chart, Mark, bars, number_axis, percent_axis

Outcome = tuple[int, int]

EVENTS = ("twins", "triplet", "pairs")
COUNTABLE = 40  # up to this many trials, each is a block of its own
_FAINT = 0.0005  # the axis is not stretched for exact values below this
# A few fixed heights, so that the scale holds still while the bars settle.
_TOPS = (0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8)


def counted(event: str, outcome: Outcome) -> int:
    """What the histogram of that event counts in a hand of (pairs, triplets).

    >>> [counted(event, (4, 1)) for event in EVENTS]
    [5, 1, 4]
    """
    pairs, triplets = outcome
    return {"twins": pairs + triplets, "triplet": triplets, "pairs": pairs}[event]


def marginal(event: str, weights: Mapping[Outcome, Any]) -> dict[int, Any]:
    """Added up as they come: a sum of Fractions stays exact, and so is never rounded to 100%."""
    totals: Counter[int] = Counter()
    for outcome, weight in weights.items():
        totals[counted(event, outcome)] += weight
    return dict(sorted(totals.items()))


def hands(
    dealt: Mapping[Outcome, int] | None = None,
    exact: Mapping[Outcome, SupportsFloat] | None = None,
    *,
    event: str = "pairs",
    guess: SupportsFloat | None = None,
    mine: Iterable[Outcome] = (),
    latest: Outcome | None = None,
    lang: str | None = None,
) -> Chart:
    """The hands of `simulate.hands` under the law of `exact.hand_distribution`. Either may be left out.

    With `event="pairs"` it counts pairs and marks their mean. With "twins" or "triplet" a last column
    adds up the hands that have any. `guess` is of that mean or of that probability, `mine` lists the
    (pairs, triplets) of the learner's own hands, and `latest` is the hand that has just been dealt.
    """
    if event not in EVENTS:
        options = ", ".join(map(repr, EVENTS))
        raise BadInput("explorer.error.choice", lang, name="event", given=event, options=options)
    _require_counts(dealt, lang)
    counts, law = marginal(event, dealt or {}), marginal(event, exact or {})
    own, part, total = (
        [counted(event, each) for each in mine],
        f"hand_lab.event.{event}",
        sum(counts.values()),
    )
    titles = text(lang, f"{part}.axis"), "hand_lab"
    last = latest and counted(event, latest)
    if event == "pairs":
        chart = _histogram(counts, law, own, guess, last, *titles, lang)
        found = [numbers.decimal(_mean(each), lang) if each else "" for each in (counts, law)]
    else:
        share, truth = (_any(each) for each in (counts, law))
        highest = max(float(p or 0) for p in (share, truth, guess))
        chart = _histogram(counts, law, own, None, last, *titles, lang, any_up_to=highest)
        _add_total(chart, total - counts.get(0, 0), share, truth, guess, lang)
        found = ["" if p is None else numbers.percent(p, lang) for p in (share, truth)]
    said = [
        text(lang, f"{part}.dealt", n=total, hands=numbers.integer(total, lang), value=found[0])
        if total
        else text(lang, "hand_lab.plot.none") * (not law),
        text(lang, f"{part}.exact", value=found[1]) if law else "",
        text(lang, "hand_lab.plot.stars", n=len(own), values=_listed(own)) if own else "",
    ]
    chart.sentence = " ".join(filter(None, said))
    return chart


def waits(
    waited: Mapping[int, int] | None = None,
    exact: Mapping[int, SupportsFloat] | None = None,
    *,
    guess: SupportsFloat | None = None,
    mine: Iterable[int] = (),
    latest: int | None = None,
    lang: str | None = None,
) -> Chart:
    """The waits of `simulate.waiting_times` under the law of `exact.waiting_time`, with their mean.

    It takes those for the third twin too. `guess` is of the mean, `mine` lists the learner's own waits,
    and `latest` is the wait that has just been counted.
    """
    _require_counts(waited, lang)
    counts, law = {cards: times for cards, times in (waited or {}).items() if times}, dict(exact or {})
    title = text(lang, "third_twin.plot.turned")
    chart = _histogram(counts, law, list(mine), guess, latest, title, "third_twin", lang, least=1)
    trials = sum(counts.values())
    said = [] if counts or law else [text(lang, "third_twin.plot.none")]
    if counts:
        mean = numbers.decimal(_mean(counts), lang) if trials > 1 else str(min(counts))
        said.append(
            text(lang, "third_twin.plot.waited", n=trials, searches=numbers.integer(trials, lang), mean=mean)
        )
    if law:
        flat = len(law) > 1 and len(set(law.values())) == 1
        mode = max(law, key=lambda cards: float(law[cards]))
        mean = numbers.decimal(_mean(law), lang)
        said.append(text(lang, f"third_twin.plot.{'flat' if flat else 'peaked'}", mean=mean, mode=mode))
    chart.sentence = " ".join(said)
    return chart


def stars(places: Iterable[int], top: float, key: str) -> Mark:
    """A star on the axis for each of the learner's own results, piled up where they are equal."""
    piles = Counter(places)
    step = 0.085 * min(1, 5 / max(piles.values(), default=1))
    points = [(x, top * (0.06 + step * level)) for x, count in piles.items() for level in range(count)]
    return Mark("dots", "mine", points, "mine", "dark", 1, size=22, shape="star", key=key)


def _histogram(
    counts: Mapping[int, int],
    law: Mapping[int, Any],
    own: list[int],
    guess: SupportsFloat | None,
    latest: int | None,
    title: str,
    part: str,
    lang: str | None,
    *,
    least: int = 0,
    any_up_to: float | None = None,
) -> Chart:
    """With `any_up_to`, the height of a column still to come, zero is pale and no mean is marked."""
    places = _span(counts, law, own if guess is None else [*own, round(float(guess))], least)
    total, rows = round(sum(counts.values())), range(len(places))
    shares = {x: counts.get(x, 0) / (total or 1) for x in places}
    heights = [(x, float(law.get(x, 0))) for x in places]
    highest = max(*shares.values(), *(p for _, p in heights), any_up_to or 0) if total or law else 1
    top = 1.1 * next((top for top in _TOPS if 0 < highest * 1.06 <= top), 1)
    named = text(lang, f"{part}.plot.sample", n=total, count=numbers.integer(total, lang)) if total else ""
    marks = [
        Mark("boxes", "dealt", bars(shares.items(), 0.8 if len(places) < 100 else 1), key=named, rows=rows)
    ]
    if any_up_to is not None and 0 in shares:
        marks.append(Mark("boxes", "none", bars([(0, shares[0])]), "wash", "sample" * bool(shares[0]), 1.2))
    if total <= COUNTABLE:
        seams = [(x - 0.4, n / total, x + 0.4, n / total) for x in counts for n in range(1, round(counts[x]))]
        marks.append(Mark("rules", f"seams {total}", seams, "ground"))
        if latest is not None:
            block = (latest - 0.4, latest + 0.4, shares[latest] - 1 / total, shares[latest])
            marks.append(Mark("boxes", f"latest {total}", [block], "series0", "ground", 1, enter="drop"))
    if law:
        size, key = 11 if len(places) <= 20 else 7, text(lang, "explorer.key.exact")
        marks.append(Mark("line", "exact", heights, "exact", width=2.5, key=key))
        marks.append(
            Mark("dots", "exact dots", heights * (len(places) <= 45), "exact", "ground", 1, size=size)
        )
    if law and any_up_to is None:
        mean, key = _mean(law), text(lang, "explorer.key.mean")
        marks.append(Mark("rules", "mean", [(mean, 0, mean, top)], "text", dash=DOTTED, key=key))
    if guess is not None:
        marks.append(_guessed((guess, 0, guess, top), lang))
    if 0 < total < 10_000 and len(places) <= 20:
        # A number goes over the exact law's dot where it would otherwise lie under it.
        over = [(x, p if 0 < p - shares[x] < 0.13 * top else shares[x]) for x, p in heights]
        words = [numbers.integer(counts[x], lang) if shares[x] else "" for x in places]
        marks.append(Mark("labels", "counts", over, "text", words=words, gap=8, plate=True, sparse=True))
    marks.append(stars(own, top, text(lang, f"{part}.plot.mine", n=len(own))))
    heads = [f"{part}.plot.counted", f"{part}.plot.share", *["explorer.exact_chance"] * bool(law)]
    table = [[title, *(text(lang, head) for head in heads)]]
    for x in places:
        exactly = law.get(x, 0) if law else None
        table.append(_row(str(x), counts.get(x, 0), shares[x] if total else None, exactly, lang))
    across = number_axis(places[0] - 0.6, places[-1] + 0.6, title, lang, 20)
    up = percent_axis(0, top, text(lang, f"{part}.plot.share"), lang)
    return Chart(across, up, marks, "", table, values=places)


def _add_total(chart: Chart, hits: int, share: Any, truth: Any, guess: Any, lang: str | None) -> None:
    """The column of the hands that have at least one, crossed by the exact value and by the guess."""
    unit, name = max(1.0, len(chart.values) / 6), text(lang, "hand_lab.plot.any")
    x = chart.x.high + 1.2 * unit
    left, right, fence = x - 0.65 * unit, x + 0.65 * unit, x - 0.95 * unit
    chart.x.high, chart.x.names = x + 0.9 * unit, [(x, name, 1.9 * unit)]
    chart.marks.append(Mark("rules", "fence", [(fence, 0, fence, chart.y.high)], "muted", width=1))
    chart.marks.append(Mark("boxes", "any", bars([(x, share or 0)], 0.9 * unit), rows=[len(chart.values)]))
    if truth is not None:
        chart.marks.append(Mark("rules", "exact any", [(left, truth, right, truth)], "exact", width=3))
        chart.marks.append(Mark("dots", "exact any dot", [(x, truth)], "exact", "ground", 1, size=11))
    if guess is not None:
        chart.marks.append(_guessed((left, guess, right, guess), lang))
    chart.table = [*chart.table, _row(name, hits, share, truth, lang)]


def _row(name: str, count: int, share: Any, exact: Any, lang: str | None) -> list[str]:
    dealt = numbers.integer(count, lang), "–" if share is None else numbers.percent(share, lang)
    return [name, *dealt, *([] if exact is None else [numbers.percent(min(exact, 1), lang)])]


def _guessed(ends: tuple[Any, ...], lang: str | None) -> Mark:
    return Mark(
        "rules", "guess", [ends], "guess", width=3.5, dash=GUESSED, key=text(lang, "explorer.key.guess")
    )


def _require_counts(tally: object, lang: str | None) -> None:
    """An exact law in this place adds up to 1, and would be drawn as one trial."""
    if tally is not None and not (isinstance(tally, Mapping) and all(n % 1 == 0 for n in tally.values())):
        raise BadInput("explorer.error.counts", lang)


def _span(counts: Mapping[int, int], law: Mapping[int, Any], wanted: list[int], least: int) -> range:
    """The values on the axis. It starts from `least`, unless that would leave most of it empty."""
    faint = min(_FAINT, max(map(float, law.values()), default=0) / 50)
    seen = [*counts, *(value for value, p in law.items() if float(p) >= faint), *wanted] or [least]
    first = min(least, *seen) if min(seen) - least <= max(8, (max(seen) - min(seen))) else min(seen) - 2
    return range(first, max(*seen, first + 3) + 1)


def _any(weights: Mapping[int, Any]) -> Any:
    total = sum(weights.values())
    return sum(weight for value, weight in weights.items() if value) / total if total else None


def _mean(weights: Mapping[int, Any]) -> float:
    return sum(value * float(weight) for value, weight in weights.items()) / (sum(weights.values()) or 1)


def _listed(values: list[int]) -> str:
    return ("…, " if len(values) > 8 else "") + ", ".join(map(str, values[-8:]))
