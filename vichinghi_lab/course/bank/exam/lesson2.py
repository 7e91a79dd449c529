"""The product rule."""

from fractions import Fraction

from ..draft import Dice, Draft
from . import varied


@varied(range(3, 10), range(2, 8))
def ice_creams(dice: Dice, flavours: int, toppings: int) -> Draft:
    return Draft(
        flavours * toppings,
        {"added_not_multiplied": flavours + toppings, "cases_missed": flavours},
        {"flavours": flavours, "toppings": toppings},
    )


@varied(range(2, 7), range(2, 7), range(2, 6))
def shields(dice: Dice, colours: int, animals: int, rims: int) -> Draft:
    two = colours * animals
    return Draft(
        two * rims,
        {"added_not_multiplied": colours + animals + rims, "stopped_early": two}
        | {"added_not_multiplied__last": two + rims},
        {"colours": colours, "animals": animals, "rims": rims, "two": two},
    )


@varied(range(3, 11), range(2, 8))
def sails(dice: Dice, colours: int, emblems: int) -> Draft:
    two = colours * (colours - 1)
    return Draft(
        two * emblems,
        {"put_back": colours**2 * emblems, "order_ignored": two // 2 * emblems, "stopped_early": two}
        | {"added_not_multiplied": 2 * colours - 1 + emblems},
        {"colours": colours, "others": colours - 1, "emblems": emblems},
    )


@varied(range(3, 7), range(4, 9), range(4, 13))
def two_wheels(dice: Dice, first: int, second: int, total: int) -> Draft | None:
    good = [(a, total - a) for a in range(1, first + 1) if 1 <= total - a <= second]
    if first > second or len(good) < 3:
        return None
    cases = first * second
    return Draft(
        Fraction(len(good), cases),
        {"equally_likely": Fraction(1, first + second - 1), "cases_missed": Fraction(1, cases)}
        | {"added_not_multiplied": Fraction(len(good), first + second)},
        {"first": first, "second": second, "total": total, "cases": cases, "good": len(good)}
        | {"sums": [f"{a} + {b}" for a, b in good], "results": first + second - 1},
        chance=True,
    )


EXERCISES = [ice_creams, shields, sails, two_wheels]
