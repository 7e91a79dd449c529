"""A typed number, and what it can be a rounding of."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from ...locales import BadInput

Form = Literal["number", "percent", "fraction", "one_in"]


def refusal(reason: str, **details: object) -> BadInput:
    return BadInput(f"exercises.refusal.{reason}", None, **details)


@dataclass(frozen=True)
class Answer:
    """A typed number, with the precision it was typed to.

    `step` is the worth of the last digit (1/100 for both 0,25 and 25%), or None for a fraction, which is
    exact. In "1 in 35.5" it is the last digit of 35.5. `below` is the 10 of "2/10" or "2 in 10". `also`
    holds the less likely readings of the same text: "0,16 periodico" may be 0,1616… as well as 0,1666….
    """

    value: Fraction
    step: Fraction | None = None
    form: Form = "fraction"
    below: Fraction | None = None
    also: tuple["Answer", ...] = ()

    @property
    def is_whole(self) -> bool:
        """Whether it was typed as a plain number with no decimals."""
        return self.form == "number" and self.step is not None and self.step >= 1

    def times(self, factor: Fraction | int, form: Form) -> "Answer":
        step = self.step and self.step * factor
        return Answer(self.value * factor, step, form, also=tuple(a.times(factor, form) for a in self.also))

    def __neg__(self) -> "Answer":
        return replace(self, value=-self.value, also=tuple(-way for way in self.also))

    def rounds(self, truth: Fraction) -> bool:
        """Whether this is `truth` itself, or `truth` rounded or cut short at the last digit typed."""
        return (short := self.shortfall(truth)) is not None and -Fraction(1, 2) <= short < 1

    def is_nearest(self, truth: Fraction) -> bool:
        """Whether it is `truth` rounded as at school, and not merely cut short."""
        return (short := self.shortfall(truth)) is not None and -Fraction(1, 2) <= short < Fraction(1, 2)

    def is_fair(self, truth: Fraction, *, chance: bool = False) -> bool:
        """Whether it `rounds` and still says enough: two significant digits, and no false certainty."""
        if self.value == truth:
            return True
        if self.step is None or not self.rounds(truth):
            return False
        if chance and abs(self.value - truth) > (1 - truth) / 2:
            return False
        return abs(1 / self.value if self.form == "one_in" else self.value) >= 10 * self.step

    def shortfall(self, truth: Fraction) -> Fraction | None:
        """By how many of its last digit it falls short of `truth`. None where it can be no rounding of it."""
        if self.value == truth:
            return Fraction(0)
        if self.step is None or truth == 0:
            return None
        typed, target = (1 / self.value, 1 / truth) if self.form == "one_in" else (self.value, truth)
        if typed * target < 0:
            return None
        step = self.step
        # Zeros added at the end, as in 7.8830, claim no more than the digits before them.
        while (typed / (10 * step)).denominator == 1 and step < 1 and abs(typed) >= 100 * step:
            step *= 10
        return (abs(target) - abs(typed)) / step
