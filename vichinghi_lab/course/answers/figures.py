"""One number in figures: a decimal, a fraction, a percentage, or so many in so many.

The text has no words left. "|" stands for "out of", and "R" for "recurring".
"""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from .answer import Answer, refusal

_GROUPED = re.compile(r"[1-9]\d{0,2}([., '])\d{3}(?:\1\d{3})*")
_EITHER_WAY = re.compile(r"([1-9]\d{0,2})([.,])(\d{3})")


def read(text: str, *, colon_divides: bool = False) -> Answer:
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1].strip()
    if ratio := re.fullmatch(r"(\d+) ?: ?(\d+)", text):
        if not colon_divides:
            raise refusal("colon", top=ratio[1], bottom=ratio[2])
        text = text.replace(":", "/")
    answer = _unsigned(re.sub(r"^[-+] ?", "", text))
    return -answer if text.startswith("-") else answer


def _unsigned(text: str) -> Answer:
    if percent := re.fullmatch(r"([^%]+?) ?%|% ?([^%]+)", text):
        number = percent[1] or percent[2]
        inner = _unsigned(number) if "/" in number else _number(number, either_way="decimal")
        return inner.times(Fraction(1, 100), "percent")
    # "1 000/3" is not a mixed number, nor is "2 556/59640".
    if (mixed := re.fullmatch(r"(\d+) (\d{1,2}) ?/ ?(\d+)", text)) and int(mixed[2]) < int(mixed[3]):
        return Answer(int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3])))
    if ratio := re.fullmatch(r"([^/|]+?) ?([/|]) ?([^/|]+)", text):
        above = _number(ratio[1], either_way="whole")
        one_in = ratio[2] == "|" and above.value == 1
        below = _number(ratio[3], either_way="refuse" if one_in else "whole")
        if below.value == 0:
            raise refusal("zero")
        answer = Answer(above.value / below.value, below=below.value)
        if one_in:
            return replace(answer, step=below.step, form="one_in")
        # "3 in 10" is also how people round a chance.
        if ratio[2] == "|" and below.value == 10 and above.is_whole and above.value < 10:
            return replace(answer, also=(Answer(answer.value, Fraction(1, 10), "number"),))
        return answer
    return _number(text, either_way="refuse")


def _number(text: str, *, either_way: Literal["refuse", "whole", "decimal"]) -> Answer:
    """Digits with their separators. `either_way` settles 1.000 where its place allows just one reading."""
    text = re.sub(r" ?([.,]) ?", r"\1", text)
    if periodic := re.fullmatch(r"(\d*)[.,](\d*)\((\d+)\)", text):
        return Answer(_recurring(*periodic.groups()), form="number")
    if endless := re.fullmatch(r"(\d*)[.,](\d+) ?([…R])", text):
        return _endless(endless[1], endless[2], said_to_recur=endless[3] == "R")
    if doubt := _EITHER_WAY.fullmatch(text):
        if either_way == "refuse":
            decimal = text.rstrip("0").rstrip(".,") if text.endswith("0") else f"{text}0"
            raise refusal("ambiguous", typed=text, whole=doubt[1] + doubt[3], decimal=decimal)
        if either_way == "decimal":
            return Answer(Fraction(int(doubt[1] + doubt[3]), 1000), Fraction(1, 1000), "number")
    if _GROUPED.fullmatch(text):
        return Answer(Fraction(int(re.sub(r"\D", "", text))), Fraction(1), "number")
    parts = re.fullmatch(r"(?=[.,]?\d)([\d., ']*?)(?:([.,])(\d+))?(?:E([-+]?\d{1,2}))?", text)
    if parts and (
        re.fullmatch(r"\d*", parts[1]) or ((groups := _GROUPED.fullmatch(parts[1])) and groups[1] != parts[2])
    ):
        step = Fraction(10) ** (int(parts[4] or 0) - len(parts[3] or ""))
        return Answer(int(re.sub(r"\D", "", parts[1]) + (parts[3] or "")) * step, step, "number")
    raise refusal("unreadable")


def _recurring(units: str, fixed: str, period: str) -> Fraction:
    shifted = int(units + fixed or 0) + Fraction(int(period), 10 ** len(period) - 1)
    return Fraction(shifted, 10 ** len(fixed))


def _endless(units: str, decimals: str, *, said_to_recur: bool) -> Answer:
    """A decimal that goes on, with no sign of which digits recur. The simplest fraction is the likeliest."""
    values = {
        _recurring(units, decimals[:start], decimals[start:])
        for start in range(len(decimals))
        if decimals[start:].strip("9") or start == 0
    }
    ways = [Answer(value, form="number") for value in sorted(values, key=lambda v: (v.denominator, v))]
    if not said_to_recur:
        step = Fraction(1, 10 ** len(decimals))
        cut = Answer(int(units + decimals) * step, step, "number")
        # The dots of 0,333… and 66,6… say that it recurs, and those of 2,81… only that it goes on.
        seen_twice = re.search(r"(\d+)\1$", units.lstrip("0") + decimals) and decimals.strip("09")
        simple = ways[0].value.denominator == 3 or (seen_twice and ways[0].value.denominator < 100)
        ways.insert(len(ways) if simple else 0, cut)
    return replace(ways[0], also=tuple(ways[1:]))
