"""Pigeonholes, the opposite event and the birthday problem."""

from fractions import Fraction
from math import comb

from .... import exact
from ..draft import Dice, Draft
from . import varied


@varied(range(4, 15), range(3, 6))
def sweets(dice: Dice, flavours: int, same: int) -> Draft:
    worst = flavours * (same - 1)
    return Draft(
        worst + 1,
        {"one_off": worst, "certainty": same, "more_than_needed": flavours * same},
        {"flavours": flavours, "same": same, "each": same - 1, "worst": worst},
    )


@varied(range(5, 13), range(2, 5), range(2, 5))
def at_least_one_prize(dice: Dice, sectors: int, prizes: int, spins: int) -> Draft | None:
    if 2 * prizes >= sectors:
        return None
    p = Fraction(prizes, sectors)
    none = (1 - p) ** spins
    return Draft(
        1 - none,
        {"opposite": none, "linear": spins * p, "at_least": spins * p * (1 - p) ** (spins - 1)},
        {"sectors": sectors, "prizes": prizes, "spins": spins, "none": none}
        | {"blanks": sectors - prizes, "product": " × ".join([f"{sectors - prizes}/{sectors}"] * spins)},
        chance=True,
    )


@varied(range(3, 6), range(6, 21))
def secret_numbers(dice: Dice, people: int, numbers: int) -> Draft | None:
    if numbers**people > 10**6:
        return None
    p = exact.p_birthday(numbers, people)
    return Draft(
        p,
        {"opposite": 1 - p, "mine_or_any": exact.p_my_birthday(numbers, people)}
        | {"overlap": Fraction(comb(people, 2), numbers)},
        {"people": people, "numbers": numbers, "none": 1 - p, "couples": comb(people, 2)}
        | {"product": " × ".join(f"{numbers - k}/{numbers}" for k in range(1, people))},
        chance=True,
    )


@varied(range(5, 15), (2, 4), range(3, 6))
def twins_in_another_deck(dice: Dice, families: int, size: int, hand: int) -> Draft | None:
    sizes, cards = [size] * families, size * families
    if comb(cards, hand) > 10**5:
        return None
    p = exact.p_twins(sizes, hand)
    return Draft(
        p,
        {"opposite": 1 - p, "mine_or_any": exact.p_twin_of_mine(sizes, hand)}
        | {"put_back": exact.p_birthday(families, hand)},
        {"families": families, "size": size, "cards": cards, "hand": hand, "none": 1 - p}
        | {"product": " × ".join(f"{cards - size * k}/{cards - k}" for k in range(1, hand))}
        | {"second": f"{cards - size}/{cards - 1}"},
        chance=True,
    )


EXERCISES = [sweets, at_least_one_prize, secret_numbers, twins_in_another_deck]
