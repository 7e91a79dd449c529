"""A prediction that is a whole curve, drawn with a finger, a mouse or the arrow keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..locales import BadInput, lookup, numbers, text
from .posing import Message
from .prediction import Prediction

# A finger seldom stops exactly at the edge.
_FAR_ENOUGH = 0.85


@dataclass(frozen=True)
class Sketch:
    """A guess has a probability for each of the `knots`. Straight lines bridge gaps in the drawing.

    `words` is the catalogue's table for cards or for birthdays.
    """

    prompt: str
    lang: str
    words: str
    knots: Sequence[int]
    truth: Sequence[Fraction]

    def posed(self, key: str = "") -> Message:
        asked = Prediction.of(self.prompt, self.lang).posed(key)
        paper = {"axis": text(self.lang, f"{self.words}.axis"), "knots": list(self.knots)}
        asked["form"] |= {
            "kind": "curve",
            "slider": None,
            "paper": lookup(self.lang, "twin_curve.sketch") | paper,
        }
        return asked

    def take(self, message: Mapping[str, Any]) -> tuple[list[float], str]:
        if (curve := self.restored(message.get("heights"), "")) is None:
            raise BadInput("twin_curve.unfinished", self.lang)
        return curve, ""

    def stored(self, value: list[float]) -> list[float]:
        return value

    def restored(self, stored: object, typed: str) -> list[float] | None:
        heights = stored if isinstance(stored, list) and len(stored) == len(self.knots) else []
        drawn = {
            knot: float(height)
            for knot, height in zip(self.knots, heights, strict=False)
            if isinstance(height, int | float) and 0 <= height <= 1
        }
        if not drawn or max(drawn) < _FAR_ENOUGH * self.knots[-1]:
            return None
        return [round(_bridged(drawn, knot), 3) for knot in self.knots]

    def remarks(self, value: list[float] | None, typed: str = "", *, revealed: bool) -> list[str]:
        if value is None:
            return []
        gaps = [float(truth) - height for truth, height in zip(self.truth, value, strict=True)]
        mean = sum(map(abs, gaps)) / len(gaps)
        worst = max(range(len(gaps)), key=lambda index: abs(gaps[index]))
        way = "higher" if sum(gaps) > 0 else "lower"
        verdict = "spot_on" if mean < 0.035 else "close" if mean < 0.09 else way
        said = [text(self.lang, f"twin_curve.verdict.{verdict}")]
        if abs(gaps[worst]) >= 0.05:
            drew, truth = (numbers.percent(p, self.lang) for p in (round(value[worst], 2), self.truth[worst]))
            said.append(text(self.lang, f"{self.words}.gap", n=self.knots[worst], drew=drew, truth=truth))
        return said if revealed else [text(self.lang, "guess.drawn")]


def _bridged(drawn: Mapping[int, float], at: int) -> float:
    before = max((knot for knot in drawn if knot <= at), default=min(drawn))
    after = min((knot for knot in drawn if knot >= at), default=max(drawn))
    share = (at - before) / (after - before) if after > before else 0
    return drawn[before] + share * (drawn[after] - drawn[before])
