"""Lesson 9: in how many ways?"""

from collections.abc import Callable
from fractions import Fraction
from math import comb, factorial, perm, prod

from .draft import Dice, Draft


def falling(n: int, k: int) -> str:
    """
    >>> falling(7, 3)
    '7 × 6 × 5'
    """
    return " × ".join(map(str, range(n, n - k, -1)))


def line_up(dice: Dice) -> Draft:
    n = dice.pick(5, 4, 6, 7)
    return Draft(
        factorial(n),
        {"added_not_multiplied": n * (n + 1) // 2, "put_back": n**n, "stopped_early": n * (n - 1)},
        {"n": n, "product": falling(n, n)},
        cards=[[family[0] for family in dice.families([1] * n)]],
    )


def officers(dice: Dice) -> Draft:
    n = dice.pick(8, 6, 7, 9, 10, 11, 12)
    return Draft(
        perm(n, 3),
        {"order_ignored": comb(n, 3), "put_back": n**3, "added_not_multiplied": 3 * (n - 1)},
        {"n": n, "product": falling(n, 3)},
    )


def shield_signs(dice: Dice) -> Draft:
    n, k = dice.pick((5, 3), (6, 3), (5, 4), (7, 3), (6, 4), (8, 3))
    return Draft(
        n**k,
        {"not_put_back": perm(n, k), "wrong_thing": k**n, "added_not_multiplied": n * k},
        {"n": n, "k": k, "product": " × ".join([str(n)] * k)},
    )


def landing_party(dice: Dice) -> Draft:
    n, k = dice.pick((9, 4), (7, 3), (8, 3), (10, 4), (9, 3), (8, 4), (10, 3))
    ordered = perm(n, k)
    return Draft(
        comb(n, k),
        {"order_counted": ordered, "order_counted__some": ordered // k, "put_back": n**k},
        {"n": n, "k": k, "product": falling(n, k), "ordered": ordered, "orders": factorial(k)},
    )


def row_of_faces(dice: Dice) -> Draft:
    sizes = dice.pick((3, 2, 1), (3, 3), (3, 2, 2), (3, 3, 1), (3, 2), (3, 3, 2))
    n, swaps = sum(sizes), prod(map(factorial, sizes))
    return Draft(
        factorial(n) // swaps,
        {"twins_told_apart": factorial(n), "twins_told_apart__some": factorial(n) // prod(sizes)}
        | {"cases_missed": factorial(len(sizes))},
        {"n": n, "orders": factorial(n), "swaps": swaps, "each": " × ".join(f"{size}!" for size in sizes)},
        cards=dice.families(sizes),
    )


def crews_of_faces(dice: Dice) -> Draft:
    n = dice.pick(6, 5, 7, 8, 9, 10, 12)
    return Draft(
        comb(n + 2, 3),
        {"unequal_piles": Fraction(n**3, 6), "not_put_back": comb(n, 3), "order_counted": n**3},
        {"n": n, "unlike": comb(n, 3), "others": n - 1, "pairs": n * (n - 1), "places": n + 2},
    )


LESSONS: dict[int, list[Callable[[Dice], Draft]]] = {
    9: [line_up, officers, shield_signs, landing_party, row_of_faces, crews_of_faces],
}
