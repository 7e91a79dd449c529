"""One question, and what it says to an answer.

Digits that also fit a known mistake are right only if they are the answer's true rounding, and the learner is
then told of both: 2.8% is 2/71, but 2/72 too. Otherwise more digits are asked for.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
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
    """A wrong answer that people give, and what to tell them. `bank.mistakes` has the names."""

    value: Fraction
    feedback: str
    name: str = ""


@dataclass(frozen=True)
class Verdict:
    """True when right. A "close" or "unreadable" answer is asked for again and does not count as a try."""

    outcome: Literal["right", "close", "mistake", "wrong", "unreadable"]
    message: str
    mistake: str = ""  # its name, if it has one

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
    asks "how many out of 10?" has that 10 as `out_of`; if it is a "chance", its
    answer is still the probability. Where a teacher wrote the answer as a decimal,
    `key_step` is the worth of its last digit, and `key_is_rounded` says that the true answer lies near it.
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
    key_step: Fraction | None = None
    key_is_rounded: bool = False

    def read(self, typed: str) -> Answer:
        """The value that a text gives as an answer to this question. Otherwise `BadInput`."""
        if self.kind == "choice":
            return Answer(Fraction(self.chosen(typed)))
        if self.kind == "chance" and self.out_of:
            return self._times(typed, self.out_of)
        given = parse(typed, self.lang, prompt=self.prompt)
        if self.kind != "number":
            return given
        if self.out_of:
            return self._count(given, self.out_of)
        # "25 cards out of 72" is 25, where the answer is a count and the 72 is the question's own.
        is_count = self.answer >= 1 and self.answer.denominator == 1
        is_stated = re.search(rf"(?<!/)\b{given.below}\b", self.prompt)
        is_mistake = any(given.value == mistake.value for mistake in self.mistakes)
        if is_count and given.below and 0 <= given.value < 1 and is_stated and not is_mistake:
            return Answer(given.value * given.below, form="number")
        return given

    def _times(self, typed: str, out_of: int) -> Answer:
        """Out of 10, "3" is the probability 3/10. It is for children, so no refusal speaks of fractions."""
        with suppress(BadInput):
            given = parse(typed, self.lang, prompt=self.prompt)
            if given.form == "number" and not 0 < given.value < 1:
                given = Answer(given.value / out_of)
            if 0 <= given.value <= 1:
                return given
        raise BadInput("guess.range_count", self.lang, least=0, most=out_of)

    def _count(self, given: Answer, out_of: int) -> Answer:
        """Out of 10, "2 su 10", "1/5" and "20%" are all 2."""
        again = BadInput("exercises.refusal.out_of", self.lang, most=out_of)
        as_asked = given.below == out_of or (given.form == "percent" and out_of == 100)
        if as_asked or given.form == "percent" or (given.form != "number" and given.value <= 1):
            count = given.value * out_of
            # To copy the question's own probability is not yet to say how many.
            stated = re.findall(r"\b(\d{1,9})/([1-9]\d{0,8})\b", self.prompt)
            copied = any(given.value == Fraction(int(top), int(bottom)) for top, bottom in stated)
            if not as_asked and (count.denominator != 1 or copied):
                raise again
            given = given.times(out_of, "number") if given.form == "percent" else Answer(count, form="number")
        if not 0 <= given.value <= out_of:
            raise again
        return given

    def check(self, typed: str) -> Verdict:
        """Judge what was typed. Nothing that can be typed raises an error."""
        try:
            given = self.read(typed)
        except BadInput as refusal:
            # A known mistake may lie beyond the total, and its own feedback helps more.
            if self.out_of and (plain := replace(self, out_of=None).check(typed)).outcome == "mistake":
                return plain
            return Verdict("unreadable", str(refusal))
        verdict = self._judge(given)
        if verdict.outcome in ("right", "mistake"):
            return verdict
        verdicts = [verdict, *map(self._judge, given.also)]
        return min(verdicts, key=lambda each: (not each, each.outcome != "close"))

    def _judge(self, given: Answer) -> Verdict:
        if given.value == self.answer:
            return self._says("right", "right")
        # 130 is not a rounding of 132: a count is right or it is not.
        rounded = self.answer.denominator != 1 and given.rounds(self.answer)
        enough = rounded and self._says_enough(given)
        mistake = self._mistake_behind(given)
        if mistake is None:
            if self._rounds_to_key(given):
                return self._says("right", "right")
            if enough:
                return self._says("right", "rounded", answer=self.answer_text)
        elif not rounded or (given.is_whole and given.value == mistake.value):
            return Verdict("mistake", mistake.feedback, mistake.name)
        elif enough and given.is_nearest(self.answer) and given.value != mistake.value:
            # 2,8% is just how a book rounds 2/71, so it cannot be refused for being 2/72 rounded too.
            other = shown(mistake.value, self.lang, chance=self.kind == "chance")
            return self._says("right", "alike", answer=self.answer_text, other=other)
        if self.kind == "chance":
            as_percent = given.times(Fraction(1, 100), "percent")
            fits = as_percent.rounds(self.answer) or self._rounds_to_key(as_percent)
            if given.form == "number" and given.value > 1 and fits:
                return self._says("close", "percent_sign")
            if not 0 <= given.value <= 1:
                return self._says("unreadable", "range")
            if given.value in (0, 1) and 0 < self.answer < 1:
                return self._says("wrong", "not_certain" if given.value else "not_impossible")
        if rounded:
            return self._says("close", "digits")
        if given.step and self.answer.denominator != 1 and abs(given.value / self.answer - 1) * 100 < 1:
            return self._says("close", "drift")
        return self._says("wrong", "wrong")

    def _mistake_behind(self, given: Answer) -> Mistake | None:
        """The known mistake that this is: exactly, or else rounded, or else cut short."""
        fitting = [
            mistake
            for mistake in self.mistakes
            if given.value == mistake.value
            or (mistake.value.denominator != 1 and given.is_fair(mistake.value))
        ]
        return min(
            fitting, key=lambda m: (m.value != given.value, not given.is_nearest(m.value)), default=None
        )

    def _says_enough(self, given: Answer) -> bool:
        """Whether a rounding of the answer keeps enough of it."""
        if given.is_whole and ((100 * self.answer).denominator == 1 or not given.is_nearest(self.answer)):
            return False
        # Whoever writes the key 12,5% means the half: 12% and 13% are equally far from it.
        if self.key_step and given.step and abs(given.value - self.answer) == given.step / 2:
            return abs(given.value) >= 100 * given.step and given.is_nearest(self.answer)
        return given.is_fair(self.answer, chance=self.kind == "chance")

    def _rounds_to_key(self, given: Answer) -> bool:
        """Whether the key is a rounding of this answer, as 16,7% is of 1/6."""
        if not (self.key_is_rounded and self.key_step):
            return False
        if self.kind == "chance" and not 0 < given.value < 1:
            return False
        # 66% and 16,6% are thirds and sixths cut short. 16% is more likely 4/25.
        uncut = self.answer + self.key_step * 2 / 3
        most = 12 if self.answer >= 100 * self.key_step else 3 if self.answer >= 10 * self.key_step else 0
        if uncut.denominator <= most and given.is_fair(uncut) and not given.is_whole:
            return True
        return abs(given.value - self.answer) <= self.key_step / 2

    def chosen(self, typed: str) -> int:
        """The place of the choice that a letter or a text names. Otherwise `BadInput`."""

        def plain(words: str) -> str:
            return " ".join(words.casefold().replace("’", "'").split()).strip(".() ")

        letters = ascii_uppercase[: len(self.choices)]
        both = [f"{letter}) {choice}" for letter, choice in zip(letters, self.choices, strict=True)]
        # "A)" is the first choice even where another choice reads "A".
        for forms in (
            (letters,) if re.fullmatch(r"\s*[A-Za-z]\)\s*", str(typed)) else (both, self.choices, letters)
        ):
            for place, form in enumerate(forms):
                if plain(str(typed)) == plain(form):
                    return place
        raise BadInput("exercises.refusal.choice", self.lang, letters=", ".join(letters))

    def _says(
        self, outcome: Literal["right", "close", "wrong", "unreadable"], key: str, **values: object
    ) -> Verdict:
        return Verdict(outcome, text(self.lang, f"exercises.verdict.{key}", **values))
