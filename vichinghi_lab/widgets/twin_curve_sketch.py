"""A guess that is a whole curve, drawn with a finger, a mouse or the arrow keys."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ..locales import BadInput, lookup, numbers, text
from .base import Panel, script
from .explorer_guess import Lock

# A finger seldom stops exactly at the edge.
_FAR_ENOUGH = 0.85


class Sketch(Lock):
    """Its `value` has a probability for each of the `knots`. Straight lines bridge gaps in the drawing."""

    _esm = script("twin_curve_sketch.js")

    def __init__(
        self,
        panel: Panel,
        about: object,
        on_change: Callable[[], None],
        *,
        question: str,
        words: str,
        knots: Sequence[int],
        truth: Sequence[Fraction],
    ) -> None:
        """`words` is the catalogue's table for cards or for birthdays."""
        self._words, self._knots, self._truth = words, list(knots), truth
        form = {**lookup(panel.lang, "twin_curve.sketch"), "axis": text(panel.lang, f"{words}.axis")}
        super().__init__(panel, about, on_change, question=question, knots=self._knots, **form)

    def _read(self, given: Any) -> list[float]:
        heights = given if isinstance(given, list) and len(given) == len(self._knots) else []
        drawn = {
            knot: float(height)
            for knot, height in zip(self._knots, heights, strict=False)
            if isinstance(height, int | float) and 0 <= height <= 1
        }
        if max(drawn, default=0) < _FAR_ENOUGH * self._knots[-1]:
            raise BadInput("twin_curve.unfinished", self._lang)
        return [
            round(float(height), 3) for height in np.interp(self._knots, list(drawn), list(drawn.values()))
        ]

    def _remarks(self) -> list[str]:
        gaps = [float(truth) - height for truth, height in zip(self._truth, self.value, strict=True)]
        mean = sum(map(abs, gaps)) / len(gaps)
        worst = max(range(len(gaps)), key=lambda index: abs(gaps[index]))
        way = "higher" if sum(gaps) > 0 else "lower"
        verdict = "spot_on" if mean < 0.035 else "close" if mean < 0.09 else way
        remarks = [text(self._lang, f"twin_curve.verdict.{verdict}")]
        if abs(gaps[worst]) >= 0.05:
            drew, truth = (
                numbers.percent(p, self._lang) for p in (round(self.value[worst], 2), self._truth[worst])
            )
            remarks.append(
                text(self._lang, f"{self._words}.gap", n=self._knots[worst], drew=drew, truth=truth)
            )
        return remarks
