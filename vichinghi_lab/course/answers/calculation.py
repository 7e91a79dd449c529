"""The value of a calculation, to check the result that was typed beside it."""

import math
import re
from fractions import Fraction

from . import figures
from .answer import refusal

_TOKEN = re.compile(r"C\(\d+;\d+\)|\d*(?:[.,']?\d)+|\S")
# Above 365! and 365^365, which the birthday problem can ask for.
_MOST = 400
_MOST_BITS = 20_000


def is_one(text: str) -> bool:
    return bool(
        re.fullmatch(r"(?:[\d.,' ()%*/:|^+!-]|C\(\d+;\d+\))+", text)
        and re.search(r"C|[\d)%] ?(?:!|[*/:^+-] ?[-\d(.,])|[\d)]\(", text)
    )


def value(text: str) -> Fraction:
    """What cannot be worked out quickly and surely is refused as a calculation."""
    tokens = ["", *reversed(_TOKEN.findall(text))]
    try:
        total = _sum(tokens)
    except ZeroDivisionError:
        raise refusal("zero") from None
    if tokens != [""]:
        raise refusal("sum")
    return total


def _took(tokens: list[str], *signs: str) -> str:
    return tokens.pop() if tokens[-1] in signs else ""


def _sum(tokens: list[str]) -> Fraction:
    total = _product(tokens)
    while sign := _took(tokens, "+", "-"):
        total += _product(tokens) * (1 if sign == "+" else -1)
    return total


def _product(tokens: list[str]) -> Fraction:
    """A fraction binds more tightly than a colon, as in 1/2 : 3/4. The sign may be left out, as in 2!10!."""
    total = _fraction(tokens)
    while (sign := _took(tokens, "*", ":")) or re.match(r"[\d(C]", tokens[-1]):
        total = total / _fraction(tokens) if sign == ":" else total * _fraction(tokens)
    return total


def _fraction(tokens: list[str]) -> Fraction:
    total = _power(tokens)
    while _took(tokens, "/", "|"):
        total /= _power(tokens)
    return total


def _power(tokens: list[str]) -> Fraction:
    if _took(tokens, "-"):
        return -_power(tokens)
    base = _atom(tokens)
    while sign := _took(tokens, "!", "%"):
        base = base / 100 if sign == "%" else Fraction(math.factorial(_small(base)))
    if not _took(tokens, "^"):
        return base
    exponent = _power(tokens)
    if _small(abs(exponent)) * max(abs(base.numerator), base.denominator).bit_length() > _MOST_BITS:
        raise refusal("sum")
    return base ** int(exponent)


def _atom(tokens: list[str]) -> Fraction:
    if _took(tokens, "("):
        inner = _sum(tokens)
        if _took(tokens, ")"):
            return inner
    elif choose := re.fullmatch(r"C\((\d+);(\d+)\)", tokens[-1]):
        tokens.pop()
        return Fraction(math.comb(*(_small(Fraction(n)) for n in choose.groups())))
    elif tokens[-1][-1:].isdigit():
        return figures.read(tokens.pop()).value
    raise refusal("sum")


def _small(number: Fraction) -> int:
    if number.denominator != 1 or not 0 <= number <= _MOST:
        raise refusal("sum")
    return int(number)
