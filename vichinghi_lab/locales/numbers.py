"""Numbers as a school book writes them.

All the arithmetic is exact, so a probability that is not 0 or 1 never reads as if it were, however
close it comes, and no number is too long to be written.
"""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import SupportsFloat

from . import BadInput, lookup, text

__all__ = ["chance", "decimal", "fraction", "hundredths", "integer", "one_in", "percent", "trimmed"]

_SHORT = 10_000
_RARE = 10**12
_LONG = 10**20
_PERCENT_DECIMALS = 6
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def chance(p: SupportsFloat, lang: str | None = None) -> str:
    """A probability as a fraction (if it is short), a percentage and "1 in N".

    >>> chance(Fraction(2, 71), "en")
    '2/71 ≈ 2.82% (1 in 35.5)'
    >>> chance(0.998741, "it")
    '99,87% (sempre, tranne circa 1 su 794)'
    """
    value = _probability(p, lang)
    if value in (0, 1):
        return f"{value} = {percent(value, lang)} ({text(lang, f'numbers.sure.{value}')})"
    short = fraction(p)
    sign = "=" if _rounded(100 * value, _percent_decimals(value)) == 100 * value else "≈"
    return f"{f'{short} {sign} ' if short else ''}{percent(value, lang)} ({one_in(value, lang)})"


def fraction(p: SupportsFloat) -> str:
    """The fraction in lowest terms, or "" if it is too long to read. A float must be a very simple one.

    >>> fraction(Fraction(6, 213)), fraction(0.25), fraction(0.2967)
    ('2/71', '1/4', '')
    """
    value = _exact(p, None)
    if not isinstance(p, Rational):
        simple = value.limit_denominator(100)
        if float(simple) != float(value) or (simple in (0, 1) and simple != value):
            return ""
        value = simple
    return str(value) if max(abs(value.numerator), value.denominator) < _SHORT else ""


def percent(p: SupportsFloat, lang: str | None = None, digits: int | None = None) -> str:
    """Three figures, and near 100% as many as show two figures of what is missing.

    With `digits` it has that many decimals at most, unless that would make it 0% or 100%.

    >>> percent(Fraction(1, 3), "it"), percent(0.99996, "en"), percent(1e-30, "en")
    ('33,3%', '99.996%', '< 0.000001%')
    >>> percent(Fraction(1, 3), "it", 0), percent(0.9987, "it", 0)
    ('33%', '99,87%')
    """
    value = _probability(p, lang)
    if digits is not None and 0 < _rounded(100 * value, digits) < 100:
        return hundredths(value, lang, digits)
    least = Fraction(1, 10**_PERCENT_DECIMALS)
    shown, sign = 100 * value, ""
    if 0 < shown < least:
        shown, sign = least, "< "
    elif 100 - least < shown < 100:
        shown, sign = 100 - least, "> "
    return sign + hundredths(shown / 100, lang, _percent_decimals(value))


def hundredths(x: SupportsFloat, lang: str | None = None, digits: int = 9) -> str:
    """Any number as a percentage, such as a mark on an axis. A probability goes to `percent`.

    >>> hundredths(0.025, "it"), hundredths(1.2, "en")
    ('2,5%', '120%')
    """
    return f"{trimmed(100 * _exact(x, lang), lang, digits)}%"


def one_in(p: SupportsFloat, lang: str | None = None) -> str:
    """How often it happens, in whole numbers. Above 90% it tells how rare the opposite is.

    >>> one_in(Fraction(1, 81), "it"), one_in(0.297, "en"), one_in(0.999, "en")
    ('1 su 81', 'about 3 in 10', 'all but 1 in 1,000')
    """
    value = _probability(p, lang)
    if value in (0, 1):
        return text(lang, f"numbers.often.{value}")
    if Fraction(1, 10) < value <= Fraction(9, 10):
        return _few_in(value, lang)
    kind, every = ("all_but", 1 / (1 - value)) if value > Fraction(9, 10) else ("one_in", 1 / value)
    if every >= _RARE:
        return text(lang, f"numbers.{kind}.about", n=scientific(every, lang))
    if _rounded(every, 1 if every < 100 else 0) == every:
        return text(lang, f"numbers.{kind}.exactly", n=trimmed(every, lang))
    return text(lang, f"numbers.{kind}.about", n=integer(_rounded(every, min(0, 2 - magnitude(every))), lang))


def _few_in(p: Fraction, lang: str | None) -> str:
    """The nearer of "1 in N" and "so many in 10", unless the fraction itself is as short."""
    forms = [(1, int(_rounded(1 / p, 0))), (int(_rounded(10 * p, 0)), 10)]
    if p.denominator < 10:
        forms.append((p.numerator, p.denominator))
    few, many = min(forms, key=lambda form: abs(Fraction(*form) - p))
    return text(lang, f"numbers.few_in.{'exactly' if Fraction(few, many) == p else 'about'}", few=few, n=many)


def decimal(x: SupportsFloat, lang: str | None = None, digits: int = 2) -> str:
    """A number with that many decimals. Halves round away from zero, as they do at school.

    >>> decimal(Fraction(12345, 8), "it"), decimal(-2.5, "en", 0)
    ('1543,13', '−3')
    """
    value = _exact(x, lang)
    if type(digits) is not int or not 0 <= digits <= 100:
        raise BadInput("numbers.digits", lang)
    if abs(value.numerator) >= _LONG * value.denominator:
        return scientific(value, lang)
    marks = lookup(lang, "numbers.marks")
    units, rest = divmod(_nearest(abs(value.numerator) * 10**digits, value.denominator), 10**digits)
    written = f"{units:,}".replace(",", marks["group"]) if units >= marks["group_from"] else str(units)
    sign = "−" if value.numerator < 0 and (units or rest) else ""
    return sign + written + (f"{marks['decimal']}{rest:0{digits}}" if digits else "")


def trimmed(x: SupportsFloat, lang: str | None = None, digits: int = 9) -> str:
    """A number with that many decimals at most, and no zeros at their end.

    >>> trimmed(12500.5, "en"), trimmed(0.1 + 0.2, "it"), trimmed(1000, "it")
    ('12,500.5', '0,3', '1000')
    """
    written = decimal(x, lang, digits)
    return written.rstrip("0").rstrip(".,") if digits else written


def integer(n: SupportsFloat, lang: str | None = None) -> str:
    """A whole number in groups of three digits. From 21 digits on, three figures and a power of ten.

    >>> integer(59640, "en"), integer(3**100, "it")
    ('59,640', '5,15 × 10⁴⁷')
    """
    return decimal(n, lang, 0)


def _exact(x: object, lang: str | None) -> Fraction:
    if isinstance(x, Rational):
        return Fraction(x) if isinstance(x, Fraction) else Fraction(int(x.numerator), int(x.denominator))
    if isinstance(x, Decimal) and x.is_finite() and abs(x.adjusted()) < 100_000:
        return Fraction(x)
    if isinstance(x, SupportsFloat) and not isinstance(x, Decimal | str) and not getattr(x, "ndim", 0):
        number = float(x)
        if math.isfinite(number):
            return Fraction(repr(number))  # the 0.1 that was typed, not the binary number next to it
    raise BadInput("numbers.not_a_number", lang, given=f"{x!r:.40}")


def _probability(p: object, lang: str | None) -> Fraction:
    value = _exact(p, lang)
    if not isinstance(p, Rational) and 0 < value - 1 < 1e-12:
        return Fraction(1)  # a sum of floats that should make 1
    if not 0 <= value <= 1:
        raise BadInput("numbers.not_a_probability", lang, given=decimal(value, lang, 3))
    return value


def magnitude(x: Fraction) -> int:
    """The power of ten of the first digit of a positive number."""
    power = math.floor(math.log10(x.numerator) - math.log10(x.denominator)) + 1
    while x.denominator * 10 ** max(power, 0) > x.numerator * 10 ** max(-power, 0):
        power -= 1
    return power


def _nearest(top: int, bottom: int) -> int:
    """In whole numbers, because a chart's table writes hundreds of values for each frame."""
    return (2 * top + bottom) // (2 * bottom)


def _rounded(x: Fraction, decimals: int) -> Fraction:
    scale = Fraction(10) ** decimals
    return math.floor(x * scale + Fraction(1, 2)) / scale


def _percent_decimals(p: Fraction) -> int:
    if p in (0, 1):
        return 0
    return min(_PERCENT_DECIMALS, max(2 - magnitude(100 * p), 1 - magnitude(100 - 100 * p)))


def scientific(x: Fraction, lang: str | None) -> str:
    """Three figures and a power of ten, for a number that is not 0."""
    size = _rounded(abs(x), 2 - magnitude(abs(x)))
    power = magnitude(size)
    figures = trimmed(size / Fraction(10) ** power, lang, 2)
    return f"{'−' if x < 0 else ''}{figures} × 10{str(power).translate(_RAISED)}"
