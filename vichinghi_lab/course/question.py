"""One question, and what it says to an answer."""

import re
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase
from typing import Literal

from ..engine import Hand
from ..locales import BadInput, numbers, text
from .answers import Answer, parse

__all__ = ["Kind", "Mistake", "Question", "Verdict", "shown"]

Kind = Literal["number", "chance", "choice"]


def shown(value: Fraction, lang: str, *, chance: bool = False) -> str:
    """An answer as the key gives it, in a form that an answer box accepts."""
    if value.denominator == 1:
        return str(value)
    if chance and not (percent := numbers.percent(value, lang)).startswith(("<", ">")):
        sign = "=" if parse(percent).value == value else "≈"
        short = numbers.fraction(value)
        return f"{short} {sign} {percent}" if short else text(lang, "exercises.verdict.about", value=percent)
    # Never three decimals: 2.556 could be read in two ways.
    for digits in (1, 2, 4):
        if not chance and (value * 10**digits).denominator == 1:
            return numbers.decimal(value, lang, digits)
    if chance or abs(value) < Fraction(1, 100):
        return str(value)
    short, decimal = numbers.fraction(value), numbers.decimal(value, lang, 2 if abs(value) >= 0.1 else 4)
    return f"{short} ≈ {decimal}" if short else text(lang, "exercises.verdict.about", value=decimal)


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that people give, and what to tell them."""

    value: Fraction
    feedback: str


@dataclass(frozen=True)
class Verdict:
    """True when right. A "close" or "unreadable" answer is asked for again and does not count as a try."""

    outcome: Literal["right", "close", "mistake", "wrong", "unreadable"]
    message: str

    def __bool__(self) -> bool:
        return self.outcome == "right"

    @property
    def is_try(self) -> bool:
        return self.outcome not in ("close", "unreadable")


@dataclass(frozen=True, kw_only=True)
class Question:
    """All its text is plain, and `working` has one step on each line.

    For a "choice", `answer` and the mistakes' values are places in `choices`, from 0, and the learner
    gives the letter or the text. `cards` holds groups of vikings to draw under the prompt, and `labels`
    a caption for each group, if they need any. `level` runs from 1, easy, to 3. A question that
    asks "how many out of 10?" has that 10 as `out_of`.
    """

    prompt: str
    kind: Kind
    answer: Fraction
    answer_text: str
    lang: str
    name: str = ""
    level: int = 0
    choices: tuple[str, ...] = ()
    cards: tuple[Hand, ...] = ()
    labels: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    hints: tuple[str, ...] = ()
    working: str = ""
    out_of: int | None = None

    def read(self, typed: str) -> Answer:
        """The value that a text gives as an answer to this question. Otherwise `BadInput`."""
        if self.kind == "choice":
            return Answer(Fraction(self.chosen(typed)))
        given = parse(typed, self.lang)
        return self._count(given, self.out_of) if self.out_of and self.kind == "number" else given

    def _count(self, given: Answer, out_of: int) -> Answer:
        """Out of 10, "2 su 10", "1/5" and "20%" are all 2."""
        again = BadInput("exercises.refusal.out_of", self.lang, most=out_of)
        as_asked = given.below == out_of or (given.form == "percent" and out_of == 100)
        if as_asked or given.form == "percent" or (given.form != "number" and given.value < 1):
            count = given.value * out_of
            # To copy the question's own probability is not yet to say how many.
            stated = re.findall(r"\b(\d{1,9})/([1-9]\d{0,8})\b", self.prompt)
            copied = any(given.value == Fraction(int(top), int(bottom)) for top, bottom in stated)
            if not as_asked and (count.denominator != 1 or copied):
                raise again
            step = given.step * out_of if given.step and given.form == "percent" else None
            given = Answer(count, step, "number")
        if not 0 <= given.value <= out_of:
            raise again
        return given

    def check(self, typed: str) -> Verdict:
        """Judge what was typed. Nothing that can be typed raises an error."""
        try:
            given = self.read(typed)
        except BadInput as refusal:
            return Verdict("unreadable", str(refusal))
        if given.value == self.answer:
            return self._says("right", "right")
        # 130 is not a rounding of 132: a count is right or it is not.
        rounded = self.answer.denominator != 1 and given.rounds(self.answer)
        for mistake in self.mistakes:
            if given.value == mistake.value:
                # "1 in 36" is both 2/72 exactly and 2/71 rounded.
                either = rounded and given.form == "one_in"
                return self._says("close", "digits") if either else Verdict("mistake", mistake.feedback)
        if rounded and given.is_fair(self.answer, chance=self.kind == "chance"):
            return self._says("right", "rounded", answer=self.answer_text)
        for mistake in self.mistakes:
            if not rounded and mistake.value.denominator != 1 and given.is_fair(mistake.value):
                return Verdict("mistake", mistake.feedback)
        if self.kind == "chance":
            if given.form == "number" and given.value > 1 and self._fits_as_percent(given):
                return self._says("close", "percent_sign")
            if not 0 <= given.value <= 1:
                return self._says("unreadable", "range")
            if given.value in (0, 1) and 0 < self.answer < 1:
                return self._says("wrong", "not_certain" if given.value else "not_impossible")
        if rounded:
            return self._says("close", "digits")
        if given.step and self.answer.denominator != 1 and abs(given.value / self.answer - 1) < 0.01:
            return self._says("close", "drift")
        return self._says("wrong", "wrong")

    def _fits_as_percent(self, given: Answer) -> bool:
        return Answer(given.value / 100, given.step and given.step / 100, "percent").rounds(self.answer)

    def chosen(self, typed: str) -> int:
        """The place of the choice that a letter or a text names. Otherwise `BadInput`."""

        def plain(words: str) -> str:
            return " ".join(words.casefold().replace("’", "'").split()).strip(".() ")

        letters = ascii_uppercase[: len(self.choices)]
        both = [f"{letter}) {choice}" for letter, choice in zip(letters, self.choices, strict=True)]
        # "A)" is the first choice even where another choice reads "A".
        for forms in (letters,) if str(typed)[1:] == ")" else (both, self.choices, letters):
            for place, form in enumerate(forms):
                if plain(str(typed)) == plain(form):
                    return place
        raise BadInput("exercises.refusal.choice", self.lang, letters=", ".join(letters))

    def _says(
        self, outcome: Literal["right", "close", "wrong", "unreadable"], key: str, **values: object
    ) -> Verdict:
        return Verdict(outcome, text(self.lang, f"exercises.verdict.{key}", **values))
