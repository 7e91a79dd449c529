"""The birthday problem: twins when every card goes back into the deck before the next is drawn."""

from fractions import Fraction
from math import log2

from . import checks
from .counting import printable
from .progress import tick, watched


@watched
def p_birthday(days: int, people: int, at_least: int = 2) -> Fraction:
    """The probability that `at_least` people share a birthday, all days being equally likely.

    Count the opposite among the days^people lists of birthdays. For two people to a day, all must
    differ: days·(days − 1)·(days − 2)… In general the lists with fewer than `at_least` on every day
    are people! times the coefficient of x^people in (1 + x + x²/2! + …)^days, the sum stopping at the
    power at_least − 1. The factorials count who gets which day.

    >>> round(float(p_birthday(365, 23)), 4)
    0.5073
    """
    days, people = checks.party(days, people)
    return _shared(days, people, lists_without(days, people, checks.at_least(at_least))[-1])


@watched
def birthday_curve(days: int, people: int, at_least: int = 2) -> list[Fraction]:
    """`p_birthday` for 0, 1, 2… up to that many people: its one power holds all the coefficients.

    >>> [str(p) for p in birthday_curve(2, 3)]
    ['0', '0', '1/2', '1']
    """
    days, people = checks.party(days, people)
    at_least = checks.at_least(at_least)
    unsure = min(people, days * (at_least - 1))
    checks.affordable(unsure * (unsure * log2(days)) ** 2 * 8e-13, "birthday")
    return [_shared(days, n, without) for n, without in enumerate(lists_without(days, people, at_least))]


def p_my_birthday(days: int, people: int) -> Fraction:
    """The probability that somebody shares my birthday. I am one of the people.

    Each of the people − 1 others misses my day with probability (days − 1)/days, independently, so
    the answer is 1 − ((days − 1)/days)^(people − 1).

    >>> p_my_birthday(7, 3)
    Fraction(13, 49)
    """
    days, people = checks.party(days, people)
    return printable(1 - Fraction(days - 1, days) ** max(people - 1, 0))


def lists_without(days: int, people: int, at_least: int) -> list[int]:
    """For 0, 1, 2… people, the lists of birthdays with fewer than `at_least` on every day.

    The recurrence is that of `counting.power`, with the factorials multiplied out.
    """
    unsure = min(people, days * (at_least - 1))
    crowd = min(at_least - 1, unsure)
    digits = unsure * log2(days) / 60 + 1
    checks.affordable((unsure - crowd) * crowd * (4e-7 + digits * (3 + crowd / 15) * 1e-9), "birthday")
    lists = [1]
    for _ in range(crowd):
        lists.append(lists[-1] * days)
    for n in range(crowd + 1, unsure + 1):
        tick()
        total, choices = 0, 1
        for j in range(1, at_least):
            choices = choices * (n - j + 1) // j
            total += ((days + 1) * j - n) * choices * lists[n - j]
        lists.append(total // n)
    return lists + [0] * (people - unsure)


def _shared(days: int, people: int, without: int) -> Fraction:
    tick()
    return printable(1 - Fraction(without, days**people)) if without else Fraction(1)
