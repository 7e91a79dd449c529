"""A question from what a teacher writes in a cell."""

import math
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

from ..engine import Deck, Hand, Viking
from ..engine.chance import whole
from ..locales import LANGUAGES, BadInput, lookup, numbers
from .answers import Answer, says_about
from .question import Mistake, Question, shown

__all__ = ["asked_out_of", "card_groups", "own_question"]

MAX_CHOICES = 12
MAX_CARDS = 243
_PROMPT_READ = 1000


def own_question(
    prompt: str,
    answer: object,
    *,
    lang: str,
    kind: str | None = None,
    choices: Iterable[object] | None = None,
    cards: object = None,
    mistakes: Mapping[Any, str] | None = None,
    hints: str | Iterable[str] = (),
    working: str = "",
    out_of: int | None = None,
) -> Question:
    """Without a `kind`, an answer strictly between 0 and 1 is a probability.

    `out_of` is the 10 of "how many out of 10?". Without it, a prompt that plainly says so gives it.
    An answer in decimals is taken as rounded, unless it is a round one such as 12,5 or 35%.
    """

    def refusal(reason: str, given: object = None) -> BadInput:
        return BadInput(f"exercises.setup.{reason}", lang, given=f"{given!r:.40}", most=MAX_CHOICES)

    if not isinstance(prompt, str) or not prompt.strip():
        raise refusal("prompt")
    if kind not in (None, "number", "chance"):
        raise refusal("kind", kind)
    if not isinstance(mistakes or {}, Mapping):
        raise refusal("mistakes")
    options = (
        tuple(map(str, choices)) if isinstance(choices, Iterable) and not isinstance(choices, str) else ()
    )
    if choices is not None and not 2 <= len(set(options)) == len(options) <= MAX_CHOICES:
        raise refusal("choices")

    if out_of is not None and (options or kind == "chance" or (whole(out_of) or 0) < 1):
        raise refusal("out_of", out_of)
    blank = Question(
        prompt=prompt.strip(),
        kind="choice" if options else "chance" if kind == "chance" else "number",
        answer=Fraction(0),
        answer_text="",
        lang=lang,
        choices=options,
        cards=() if cards is None else card_groups(cards, lang),
        hints=tuple(map(str, [hints] if isinstance(hints, str) else hints)),
        working=working,
        out_of=whole(out_of),
    )

    def read(given: object, question: Question) -> Answer:
        if (found := _key(given, question)) is None:
            raise refusal("not_a_choice" if options else "answer", given)
        return found

    key = read(answer, blank)
    if kind is None and blank.kind == "number" and not out_of and 0 < key.value < 1:
        blank = replace(blank, kind="chance")
    if blank.kind == "number" and not out_of and (asked := asked_out_of(prompt)):
        # An answer that does not fit shows that the prompt means something else.
        with suppress(BadInput):
            counted = replace(blank, out_of=asked)
            counts = [read(given, counted) for given in (answer, *(mistakes or {}))]
            if all(0 <= count.value <= asked for count in counts) and not 0 < counts[0].value < 1:
                blank, key = counted, counts[0]
    if blank.kind == "chance" and not 0 <= key.value <= 1:
        raise refusal("not_a_chance", answer)
    if out_of and not 0 <= key.value <= out_of:
        raise refusal("out_of", out_of)
    for wrong in mistakes or {}:
        if read(wrong, blank).value == key.value:
            raise refusal("collision", wrong)
    step = None if key.form == "one_in" else key.step
    rounded = step is not None and (
        not _is_round(key.value) or (isinstance(answer, str) and says_about(answer))
    )
    question = replace(blank, answer=key.value, key_step=step, key_is_rounded=rounded)
    return replace(
        question,
        answer_text=_written(question),
        mistakes=tuple(
            Mistake(read(wrong, blank).value, str(said)) for wrong, said in (mistakes or {}).items()
        ),
    )


def asked_out_of(prompt: str) -> int | None:
    """The 10 of a prompt that asks "how many out of 10?", in any language. None unless that is sure."""
    words = " ".join(prompt[-_PROMPT_READ:].lower().split())
    total = r"(?<![\d.,/])(?<!\d )(?P<total>[1-9]\d{0,2}(?:[., ]\d{3}){1,2}|[1-9]\d{0,8})(?![.,/]?\d| ?%)"
    totals = {
        int(re.sub(r"\D", "", found["total"]))
        for lang in LANGUAGES
        for pattern in lookup(lang, "exercises.words.asks_out_of")
        for found in re.finditer(pattern.replace("TOTAL", total), words)
    }
    return totals.pop() if len(totals) == 1 else None


def card_groups(cards: object, lang: str) -> tuple[Hand, ...]:
    """A viking or a hand as one group, and a deck or a list of hands as several."""
    listed = cards.families if isinstance(cards, Deck) else cards
    things: list[Any] = list(listed) if isinstance(listed, Iterable) else [listed]
    groups = [things] if all(isinstance(thing, Viking) for thing in things) else things
    hands = tuple(Hand(group if isinstance(group, Iterable) else [group]) for group in groups)
    every = [card for hand in hands for card in hand]
    if len(every) > MAX_CARDS or not all(isinstance(card, Viking) for card in every):
        raise BadInput("exercises.setup.cards", lang, most=MAX_CARDS)
    return hands


def _key(given: object, question: Question) -> Answer | None:
    """A teacher's answer, or one of the mistakes. None if it is neither a number nor a choice."""
    if question.choices:
        if str(given) in question.choices and not re.fullmatch(r"[A-Z]\)", str(given)):
            return Answer(Fraction(question.choices.index(str(given))))
        with suppress(BadInput):
            return question.read(str(given))
        return None
    if isinstance(given, str):
        key = question.read(given)
        bare_percent = question.kind == "chance" and key.form == "number" and key.value > 1
        return key.times(Fraction(1, 100), "percent") if bare_percent else key
    if isinstance(given, bool) or not isinstance(given, Real | Decimal):
        return None
    if isinstance(given, Rational):
        return Answer(Fraction(int(given.numerator), int(given.denominator)))
    if not math.isfinite(given):
        return None
    # Twelve digits hide a float's own error, as in 16.7 / 100.
    written = Decimal(f"{float(given):.12g}")
    # 2/71 or 1 - 69/71 written in a cell arrives as a float, and is meant as the fraction.
    simple = Fraction(float(given)).limit_denominator(100_000)
    is_simple = math.isclose(simple, given, rel_tol=1e-13)
    if is_simple and simple != written:
        return Answer(simple)
    is_short = is_simple or float(written) == given
    step = Fraction(10) ** min(0, int(written.as_tuple().exponent) if is_short else written.adjusted() - 11)
    return Answer(simple if is_simple else Fraction(repr(float(given))), step, "number")


def _is_round(key: Fraction) -> bool:
    """Whether a key in decimals is exact. 12.5, 13.75, 0.3, 35% and 2% are; 16.7%, 33% and 3.3 are not."""
    if key.denominator.bit_count() == 1:
        return True
    return abs(key) < 1 and (40 % key.denominator == 0 or (key.numerator == 1 and key.denominator <= 100))


def _written(question: Question) -> str:
    if question.choices:
        return question.choices[int(question.answer)]
    is_chance = question.kind == "chance"
    if is_chance and question.key_is_rounded:
        # A rounded 56.9% is not 569/1000.
        for digits in range(5):
            if (question.answer * 10 ** (digits + 2)).denominator == 1:
                return f"{numbers.decimal(100 * question.answer, question.lang, digits)}%"
    return shown(question.answer, question.lang, chance=is_chance)
