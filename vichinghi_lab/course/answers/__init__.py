"""Read a number as people type it, in either language. The text is never run as code.

`sentence` takes the words away, `spelling` knows numbers in words, `figures` reads one number, and
`calculation` checks the sum that leads to it. `gloss` knows the words that follow a percentage.
"""

import re
from contextlib import suppress
from fractions import Fraction

from ...locales import BadInput, lookup
from . import calculation, figures, gloss, sentence
from .answer import Answer, refusal
from .sentence import says_about

__all__ = ["MAX_LENGTH", "Answer", "parse", "says_about"]

MAX_LENGTH = 100


def parse(text: str, lang: str | None = None, *, prompt: str = "") -> Answer:
    """The number in `text`. Otherwise `BadInput`, which says in `lang` what to type instead.

    The words of `prompt` may stand round the number.

    >>> {parse(typed).value for typed in ["0,5", ".5", "2/4", "50 %", "1 su 2", "one in two", "½"]}
    {Fraction(1, 2)}
    """
    text = str(text)
    try:
        if len(text) > MAX_LENGTH:
            raise refusal("long", most=MAX_LENGTH)
        if glossed := gloss.split(text):
            with suppress(BadInput):
                if gloss.fits(glossed[1], (answer := parse(glossed[0], lang, prompt=prompt)).value):
                    return answer
        return _chain(
            sentence.without_words(text, prompt), lookup(lang, "exercises.words.colon") == "divides"
        )
    except BadInput as refused:
        raise BadInput(refused.key, lang, **refused.details) from None


def _chain(text: str, colon_divides: bool) -> Answer:
    """One number, written in one way or several: "2/4 = 1/2", "2/71 (2,8%)", "12*11/2 = 66"."""
    text = re.sub(r"(?<=[\d%]) \(([^()]+)\)$", r"=\1", text)
    parts = [part.strip() for part in re.split("[=≈]", text) if part.strip()]
    results: list[Answer] = []
    sums: list[Fraction] = []
    for place, part in enumerate(parts):
        if place and _carries_on(parts[place - 1], part):
            _agreed(results, sums)
            results, sums = [], []
        try:
            results.append(figures.read(part, colon_divides=colon_divides or len(parts) > 1))
        except BadInput as refused:
            if not refused.key.endswith("unreadable") or not calculation.is_one(part):
                raise
            if len(parts) == 1:
                raise refusal("sum") from None
            sums.append(calculation.value(part))
    if not results:
        raise refusal("sum" if sums else "unreadable")
    return _agreed(results, sums)


def _carries_on(before: str, part: str) -> bool:
    """Children write "12*11 = 132:2 = 66", where 132 ends one calculation and starts the next."""
    start = re.match(r"([\d.,]+) ?[-+*/:]", part)
    try:
        return bool(
            start
            and calculation.is_one(before)
            and _agrees(figures.read(start[1]), calculation.value(before))
            and calculation.value(part) != calculation.value(before)
        )
    except BadInput:
        return False


def _agreed(results: list[Answer], sums: list[Fraction]) -> Answer:
    """The most exact of the results, if the others and the calculations come to the same."""
    if not results:
        return Answer(sums[-1])
    best = min(results, key=lambda answer: (answer.step is not None, answer.form == "one_in", answer.step))
    if not all(_agrees(answer, best.value) for answer in results):
        raise refusal("several")
    for total in sums:
        # "1/4 * 100 = 25%" leaves the sign out on the left.
        if not any(_agrees(a, total) or (a.form == "percent" and _agrees(a, total / 100)) for a in results):
            raise refusal("miscalculated")
    return best


def _agrees(answer: Answer, value: Fraction) -> bool:
    """Whether "value = answer" is true, as far as the answer's digits go."""
    if answer.is_whole and answer.value != value:
        return answer.is_fair(value) and answer.is_nearest(value)
    return any(
        way.is_fair(value) or (way.value != 0 and way.is_nearest(value)) for way in (answer, *answer.also)
    )
