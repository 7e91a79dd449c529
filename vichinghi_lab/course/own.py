"""A question from what a teacher writes in a cell."""

import math
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from string import ascii_uppercase
from typing import Any

from ..engine import Deck, Hand, Viking
from ..engine.chance import whole
from ..locales import LANGUAGES, BadInput, lookup
from .answers import parse
from .question import Kind, Mistake, Question, shown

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

    def value_of(given: object) -> Fraction:
        if not options:
            if (number := _number(given, lang)) is None:
                raise refusal("answer", given)
            return number
        for names in (options, tuple(ascii_uppercase[: len(options)])):
            if str(given) in names:
                return Fraction(names.index(str(given)))
        raise refusal("not_a_choice", given)

    value = value_of(answer)
    is_chance = kind == "chance" or (kind is None and out_of is None and 0 < value < 1)
    settled: Kind = "choice" if options else "chance" if is_chance else "number"
    if settled == "chance" and not 0 <= value <= 1:
        raise refusal("not_a_chance", answer)
    for wrong in mistakes or {}:
        if value_of(wrong) == value:
            raise refusal("collision", wrong)
    counts = [value, *map(value_of, mistakes or {})]
    if out_of is None and settled == "number" and not 0 < value < 1:
        asked = asked_out_of(prompt)
        out_of = asked if asked and all(0 <= count <= asked for count in counts) else None
    elif out_of is not None and (settled != "number" or not 0 <= value <= (whole(out_of) or -1)):
        raise refusal("out_of", out_of)
    return Question(
        prompt=prompt.strip(),
        kind=settled,
        answer=value,
        answer_text=options[int(value)] if options else shown(value, lang, chance=is_chance),
        lang=lang,
        choices=options,
        cards=() if cards is None else card_groups(cards, lang),
        mistakes=tuple(Mistake(value_of(wrong), str(said)) for wrong, said in (mistakes or {}).items()),
        hints=tuple(map(str, [hints] if isinstance(hints, str) else hints)),
        working=working,
        out_of=out_of and int(out_of),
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


def _number(given: object, lang: str) -> Fraction | None:
    if isinstance(given, str):
        return parse(given, lang).value
    if isinstance(given, bool) or not isinstance(given, Real | Decimal):
        return None
    if isinstance(given, Rational):
        return Fraction(int(given.numerator), int(given.denominator))
    if not math.isfinite(given):
        return None
    # 2/71 or 1 - 69/71 written in a cell arrives as a float, and is meant as the fraction.
    simple = Fraction(float(given)).limit_denominator(100_000)
    return simple if math.isclose(simple, given, rel_tol=1e-13) else Fraction(repr(float(given)))
