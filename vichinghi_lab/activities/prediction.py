"""A question to guess at: how a guess is asked for, read, written and compared with the truth."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..course.answers import parse
from ..course.question import Kind, Question
from ..engine import Hand
from ..locales import BadInput, lookup, numbers, text
from .posing import Message, as_typed, posed

Truth = Fraction | float | Callable[[], Fraction | float]

_MOST_BUTTONS = 13


@dataclass(frozen=True)
class Prediction:
    """`between` bounds a number, which is a count if `whole`. Without a `truth` nothing is right or wrong."""

    question: Question
    truth: Truth | None = None
    between: tuple[int, int] | None = None
    whole: bool = False

    @classmethod
    def of(
        cls,
        prompt: str,
        lang: str,
        truth: Truth | None = None,
        *,
        between: tuple[int, int] | None = None,
        whole: bool = False,
        cards: tuple[Hand, ...] = (),
        out_of: int | None = None,
    ) -> "Prediction":
        """Of a number `between` two others, or else of a probability, perhaps as times `out_of` 10."""
        kind: Kind = "number" if between else "chance"
        question = Question(
            prompt=prompt,
            kind=kind,
            answer=Fraction(0),
            answer_text="",
            lang=lang,
            cards=cards,
            out_of=out_of,
        )
        return cls(question, truth, between, whole)

    @property
    def prompt(self) -> str:
        return self.question.prompt

    @property
    def lang(self) -> str:
        return self.question.lang

    @property
    def answer(self) -> Fraction | None:
        return None if self.truth is None else Fraction(self.truth() if callable(self.truth) else self.truth)

    @property
    def _span(self) -> tuple[int, int] | None:
        return self.between or (None if self.question.out_of is None else (0, self.question.out_of))

    @property
    def _times(self) -> int | None:
        return self.question.out_of if self.question.kind == "chance" else None

    def posed(self, key: str = "") -> Message:
        words, asked = lookup(self.lang, "guess"), posed(self.question, key)
        form = asked["form"] | {"field": words["field"], "submit": words["lock"]}
        form.setdefault("whole", self.whole)
        if self.question.kind == "chance":
            form.setdefault("slider", {"least": 0, "most": 100, "unit": "%", "marks": words["scale"]})
        elif self.question.kind == "number" and self._span:
            least, most = self._span
            if (self.whole or self.question.out_of) and most - least < _MOST_BUTTONS:
                form["values"] = list(range(least, most + 1))
            else:
                marks = [numbers.integer(end, self.lang) for end in self._span]
                form["slider"] = {"least": least, "most": most, "unit": "", "marks": marks}
        return asked | {"heading": words["title"], "form": form}

    def take(self, message: Mapping[str, Any]) -> tuple[Fraction, str]:
        """The guess in a page's message, and its text. Otherwise `BadInput`."""
        typed = as_typed(message)
        return self.read(typed), typed

    def read(self, typed: str) -> Fraction:
        if not typed.strip():
            raise BadInput("guess.empty", self.lang)
        if self.whole and self._span:
            return self._count(typed, *self._span)
        given = self.question.read(typed)
        value = given.value
        if self.question.kind == "chance" and not self._times:
            # Nobody who types 30 for a probability means anything but 30%. A bare 1 may mean either.
            if typed.strip() == "1":
                raise BadInput("guess.bare_one", self.lang)
            value /= 100 if given.form == "number" and value > 1 else 1
            if not 0 <= value <= 1:
                raise BadInput("guess.range_chance", self.lang)
        elif self.question.kind == "number" and self._span:
            least, most = self._span
            if not least <= value <= most:
                raise BadInput("guess.range_number", self.lang, least=least, most=most)
        return value

    def _count(self, typed: str, least: int, most: int) -> Fraction:
        """Young children count too, so no refusal speaks of fractions. "32 out of 81" is 32."""
        with suppress(BadInput):
            given = self.question.read(typed)
            value = given.value * most if given.below == most else given.value
            if least <= value <= most and value.denominator == 1:
                return value
        raise BadInput("guess.range_count", self.lang, least=least, most=most)

    def stored(self, value: Fraction) -> str:
        return str(value)

    def restored(self, stored: object, typed: str) -> Fraction | None:
        """A guess that was once taken stands. The first release kept either its value or its text."""
        with suppress(BadInput):
            if stored is None and self.question.kind == "choice":
                return self.read(typed)
            if stored is None:
                with suppress(BadInput):
                    return self.read(typed)
                return parse(typed, self.lang).value
            if isinstance(stored, str) and re.fullmatch(r"-?\d{1,300}(/[1-9]\d{0,300})?", stored):
                value, kind = Fraction(stored), self.question.kind
                if kind == "choice":
                    return value if value in range(len(self.question.choices)) else None
                if self._span and (self.whole or value < 0):
                    return value if self._span[0] <= value <= self._span[1] else None
                return value if kind == "number" or 0 <= value <= 1 else None
        return None

    def written(self, value: Fraction, typed: str = "") -> str:
        if self.question.choices:
            return self.question.choices[int(value)].rstrip(".")
        if times := self._times:
            how = "exactly" if (value * times).denominator == 1 else "about"
            if how == "exactly" or 0 < round(value * times) < times:
                return text(self.lang, f"guess.times.{how}", n=round(value * times), total=times)
        if self.question.kind == "chance":
            percent = numbers.percent(value, self.lang)
            return f"{fraction} ({percent})" if (fraction := as_fraction(typed)) else percent
        return numbers.decimal(value, self.lang, 0 if value.denominator == 1 else 2)

    def remarks(self, value: Fraction | None, typed: str = "", *, revealed: bool) -> list[str]:
        said = [] if value is None else [text(self.lang, "guess.locked", guess=self.written(value, typed))]
        if revealed and (truth := self.answer) is not None:
            answer = self.question.answer_text.rstrip(".") or self.written(truth)
            said.append(text(self.lang, "guess.answer", answer=answer))
            said += [] if value is None else [self.verdict(value, truth)]
        return said

    def verdict(self, value: Fraction, truth: Fraction) -> str:
        if (times := self._times) and 0 < round(value * times) == round(truth * times) < times:
            value = truth  # no whole number comes nearer
        return text(self.lang, f"guess.{closeness(value, truth, self.question.kind)}")


def as_fraction(typed: str) -> str:
    """A short fraction as it was typed, or "": 3/72 shows how a pupil reasoned, and 4.17% does not."""
    found = re.fullmatch(r"\s*([0-9]{1,5}) ?/ ?([0-9]{1,6})\s*", typed)
    return f"{found[1]}/{found[2]}" if found else ""


def closeness(guess: Fraction, truth: Fraction, kind: Kind) -> str:
    """The catalogue's key for how near a guess came. A number is judged in proportion to the truth.

    >>> [closeness(Fraction(guess, 100), Fraction(297, 1000), "chance") for guess in (30, 25, 42, 5)]
    ['spot_on', 'close', 'lower', 'much_higher']
    """
    gap = abs(guess - truth)
    if kind == "choice":
        return "other" if gap else "right"
    if kind == "chance":
        # Five points matter more beside 3% than beside 50%.
        gap /= Fraction(min(1, 0.25 + 3 * float(truth), 0.25 + 3 * float(1 - truth)))
    else:
        gap /= 2 * max(abs(truth), Fraction(1))
    # A count, a certainty or an impossibility is hit or missed: 80 is not spot on for 81.
    if gap <= (0 if truth.denominator == 1 else Fraction(15, 1000)):
        return "spot_on"
    if gap <= Fraction(7, 100):
        return "close"
    return ("much_" if gap > Fraction(18, 100) else "") + ("higher" if truth > guess else "lower")
