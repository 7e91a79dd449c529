"""The four cases, anagrams, and hands with no twins."""

from fractions import Fraction
from math import comb, factorial, perm, prod

from ..arranging import falling
from ..draft import Dice, Draft
from . import varied


@varied(range(6, 22), (3, 4))
def prizes(dice: Dice, rowers: int, places: int) -> Draft:
    return Draft(
        perm(rowers, places),
        {"order_ignored": comb(rowers, places), "put_back": rowers**places}
        | {"added_not_multiplied": sum(range(rowers, rowers - places, -1))},
        {"rowers": rowers, "places": places, "product": falling(rowers, places)},
    )


@varied(range(7, 23), (3, 4))
def holiday_books(dice: Dice, books: int, taken: int) -> Draft:
    ordered = perm(books, taken)
    return Draft(
        comb(books, taken),
        {"order_counted": ordered, "order_counted__some": ordered // taken, "put_back": books**taken},
        {"books": books, "taken": taken, "ordered": ordered, "orders": factorial(taken)}
        | {"product": falling(books, taken)},
    )


@varied(range(2, 7), range(2, 7), range(2, 7))
def flags(dice: Dice, red: int, blue: int, white: int) -> Draft | None:
    counts, n = (red, blue, white), red + blue + white
    swaps = prod(map(factorial, counts))
    if n > 10:
        return None
    return Draft(
        factorial(n) // swaps,
        {"twins_told_apart": factorial(n), "twins_told_apart__some": factorial(n) // prod(counts)}
        | {"extra_cases": 3**n},
        {"red": red, "blue": blue, "white": white, "n": n, "orders": factorial(n), "swaps": swaps},
    )


@varied(range(5, 22), (3, 4))
def ice_cream(dice: Dice, flavours: int, scoops: int) -> Draft:
    return Draft(
        comb(flavours + scoops - 1, scoops),
        {"unequal_piles": Fraction(flavours**scoops, factorial(scoops))}
        | {"not_put_back": comb(flavours, scoops), "order_counted": flavours**scoops},
        {"flavours": flavours, "scoops": scoops, "bars": flavours - 1, "places": flavours + scoops - 1},
    )


@varied(range(5, 14), (2, 3), (3, 4))
def no_two_alike(dice: Dice, families: int, size: int, hand: int) -> Draft:
    chosen, each = comb(families, hand), size**hand
    return Draft(
        chosen * each,
        {"stopped_early": chosen, "order_counted": perm(families, hand) * each}
        | {"extra_cases": comb(families * size, hand), "added_not_multiplied": chosen * size * hand},
        {"families": families, "size": size, "hand": hand, "chosen": chosen, "each": each},
    )


EXERCISES = [prizes, holiday_books, flags, ice_cream, no_two_alike]
