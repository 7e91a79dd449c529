"""Conditional probability, waiting, and Bayes."""

from fractions import Fraction

from .... import exact
from ..draft import Dice, Draft
from . import varied

_TOMBOLA = 90


@varied(range(20, 71, 5), range(2, 7))
def tombola(dice: Dice, out: int, missing: int) -> Draft:
    left = _TOMBOLA - out
    return Draft(
        Fraction(missing, left),
        {"seen_ignored": Fraction(missing, _TOMBOLA), "cases_missed": Fraction(1, left)}
        | {"wrong_total": Fraction(missing, out)},
        {"numbers": _TOMBOLA, "out": out, "missing": missing, "left": left},
        chance=True,
    )


@varied(range(3, 13), range(2, 11), range(2, 11), (4, 6, 9))
def beards_and_helmets(dice: Dice, both: int, helmet: int, beard: int, neither: int) -> Draft:
    crew = both + helmet + beard + neither
    return Draft(
        Fraction(both, both + beard),
        {"inverse": Fraction(both, both + helmet), "wrong_total": Fraction(both, crew)}
        | {"seen_ignored": Fraction(both + helmet, crew)},
        {"both": both, "helmet": helmet, "beard": beard, "neither": neither, "bearded": both + beard},
        chance=True,
    )


@varied(range(7, 21), range(2, 5))
def bunch_of_keys(dice: Dice, keys: int, good: int) -> Draft:
    mean = exact.expected_wait(keys, missing=good)
    return Draft(
        mean,
        {"put_back": Fraction(keys, good), "one_off": mean - 1, "mine_or_any": Fraction(keys + 1, 2)},
        {"keys": keys, "good": good, "bad": keys - good, "gaps": good + 1},
    )


@varied(range(2, 7), range(2, 6), range(2, 7), range(2, 9))
def which_urn(dice: Dice, red: int, blue: int, other_red: int, other_blue: int) -> Draft | None:
    first, second = Fraction(red, red + blue), Fraction(other_red, other_red + other_blue)
    p = first / (first + second)
    if p.denominator > 30:
        return None
    return Draft(
        p,
        {"inverse": first, "seen_ignored": Fraction(1, 2), "wrong_total": first / 2}
        | {"equally_likely": Fraction(red, red + other_red)},
        {"red": red, "blue": blue, "other_red": other_red, "other_blue": other_blue}
        | {"first": first, "second": second, "a": first / 2, "b": second / 2, "any": (first + second) / 2},
        chance=True,
    )


EXERCISES = [tombola, beards_and_helmets, bunch_of_keys, which_urn]
