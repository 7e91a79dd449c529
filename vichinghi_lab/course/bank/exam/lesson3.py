"""Favourable cases over possible ones, and draws of two."""

from fractions import Fraction
from math import comb

from ..draft import Dice, Draft
from . import varied


@varied(range(2, 10), range(2, 10), range(2, 8))
def one_marble(dice: Dice, red: int, blue: int, green: int) -> Draft:
    marbles = red + blue + green
    p = Fraction(red, marbles)
    return Draft(
        p,
        {"wrong_total": Fraction(red, blue + green), "equally_likely": Fraction(1, 3), "opposite": 1 - p},
        {"red": red, "blue": blue, "green": green, "marbles": marbles},
        chance=True,
    )


@varied(range(6, 37))
def handshakes(dice: Dice, people: int) -> Draft:
    ordered = people * (people - 1)
    return Draft(
        comb(people, 2),
        {"order_counted": ordered, "put_back": people**2, "wrong_thing": people // 2}
        | {"stopped_early": people - 1},
        {"people": people, "others": people - 1, "ordered": ordered},
    )


@varied(range(3, 10), range(2, 10))
def two_reds(dice: Dice, red: int, blue: int) -> Draft:
    marbles = red + blue
    first, second = Fraction(red, marbles), Fraction(red - 1, marbles - 1)
    return Draft(
        first * second,
        {"put_back": first**2, "put_back__total": first * Fraction(red - 1, marbles)}
        | {"added_not_multiplied": first + second, "stopped_early": first},
        {"red": red, "blue": blue, "marbles": marbles, "reds_left": red - 1, "left": marbles - 1}
        | {"good": red * (red - 1), "cases": marbles * (marbles - 1)},
        chance=True,
    )


@varied(range(2, 7), range(2, 9))
def fours_and_twos(dice: Dice, fours: int, twos: int) -> Draft:
    cards, good = 4 * fours + 2 * twos, 6 * fours + twos
    hands = comb(cards, 2)
    p = Fraction(good, hands)
    return Draft(
        p,
        {"order_counted": p / 2, "order_counted__above": 2 * p, "equally_likely": Fraction(1, 2)}
        | {"wrong_thing": Fraction(fours + twos, hands)},
        {"fours": fours, "twos": twos, "cards": cards, "others": cards - 1, "hands": hands, "good": good},
        chance=True,
    )


EXERCISES = [one_marble, handshakes, two_reds, fours_and_twos]
