"""A dot for each pupil."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median
from typing import SupportsFloat

from ..locales import numbers, text
from .chart import Axis, Chart, Mark, number_axis, percent_axis

_LANE = 100  # pixels
_DOT = 15
_BINS = 50


def dot_plot(
    lanes: Mapping[str, Sequence[float]],
    *,
    guesses: Sequence[float] = (),
    truth: SupportsFloat | None = None,
    between: tuple[int, int] | None = None,
    title: str = "",
    lang: str | None = None,
) -> Chart:
    """A lane of dots for each name, under one for the guesses: of numbers `between` two, or of shares."""
    low, high = between or (0, 1)

    def written(value: SupportsFloat) -> str:
        return numbers.trimmed(value, lang, 2) if between else numbers.percent(value, lang)

    named = [(text(lang, "explorer.class.guesses"), guesses)] * bool(guesses) + list(lanes.items())
    words = [text(lang, f"explorer.class.{column}") for column in ("pupils", "least", "median", "most")]
    marks, table, said = [], [["", *words]], []
    for lane, (name, values) in enumerate(named):
        floor, is_guess = (len(named) - 1 - lane) * _LANE, values is guesses
        # Dots that would lie over each other are piled up, each still at its own value.
        bins = [round(_BINS * (value - low) / (high - low)) for value in values]
        rise = min(_DOT, (_LANE - 40) / max(Counter(bins).values(), default=1))
        points = [(value, floor + 10 + rise * bins[:n].count(bins[n])) for n, value in enumerate(values)]
        ink, shape = ("guess", "triangle") if is_guess else ("sample", "circle")
        rows = [lane] * len(points)
        marks.append(Mark("rules", f"floor {lane}", [(low, floor, high, floor)], "muted", width=1))
        marks.append(Mark("dots", name, points, ink, "ground", 1, size=_DOT, shape=shape, rows=rows))
        spread = [written(each(values)) for each in (min, median, max)] if values else ["–"] * 3
        table.append([name, str(len(values)), *spread])
        if values:
            least, _, most = spread
            said.append(
                text(lang, "explorer.class.spread", name=name, n=len({least, most}), low=least, high=most)
            )
    top = max(1, len(named)) * _LANE
    if truth is not None:
        key = text(lang, "guess.answer", answer=written(truth))
        marks.append(Mark("rules", "exact", [(truth, 0, truth, top)], "exact", width=3, key=key.rstrip(".")))
        said.append(key)
    # The names lie on plates over the answer's line, which may run through them.
    places, names = [(low, top - lane * _LANE - 14) for lane in range(len(named))], [n for n, _ in named]
    marks.append(
        Mark("labels", "lanes", places, "text", words=names, side="right", gap=0, bold=True, plate=True)
    )
    margin = (high - low) / 50
    ends = low - margin, high + margin
    across = number_axis(*ends, title, lang, grid=True) if between else percent_axis(*ends, title, lang, 10)
    return Chart(
        across, Axis(0, top), marks, " ".join(said) or text(lang, "explorer.class.nothing"), table, top
    )
