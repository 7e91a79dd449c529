"""Distributions and their means."""

from fractions import Fraction
from math import comb, perm

from .... import exact
from ..draft import Dice, Draft
from . import varied


@varied((50, 100, 200), range(2, 5), (20, 30, 50), (10, 15, 20), (2, 4, 5))
def raffle(dice: Dice, tickets: int, few: int, large: int, many: int, small: int) -> Draft | None:
    total = few * large + many * small
    if 100 * total % tickets:
        return None
    return Draft(
        Fraction(total, tickets),
        {"unweighted": Fraction(large + small, 3), "wrong_total": Fraction(total, few + many)}
        | {"chance_for_mean": Fraction(few + many, tickets)},
        {"tickets": tickets, "few": few, "large": large, "many": many, "small": small, "total": total},
    )


@varied(range(13, 30), (60, 120, 300))
def handful_of_dice(dice: Dice, handful: int, throws: int) -> Draft | None:
    mean = Fraction(handful, 6)
    if mean.denominator <= 2:
        return None
    return Draft(
        "total",
        values={"handful": handful, "mean": mean, "throws": throws, "total": throws * mean}
        | {"near": round(mean), "least": int(mean)},
        choices=dice.shuffled(["total", *(f"mean_as_promise__{each}" for each in ("next", "least", "most"))]),
    )


@varied(range(4, 9), range(4, 10), (3, 4))
def exactly_two_reds(dice: Dice, red: int, blue: int, drawn: int) -> Draft:
    marbles, share = red + blue, Fraction(red, red + blue)
    cases, reds, blues = comb(marbles, drawn), comb(red, 2), comb(blue, drawn - 2)
    p = Fraction(reds * blues, cases)
    return Draft(
        p,
        {"put_back": comb(drawn, 2) * share**2 * (1 - share) ** (drawn - 2)}
        | {"order_ignored": Fraction(perm(red, 2) * perm(blue, drawn - 2), perm(marbles, drawn))}
        | {
            "at_least": Fraction(
                sum(comb(red, k) * comb(blue, drawn - k) for k in range(2, drawn + 1)), cases
            )
        }
        | {"extra_cases": Fraction(reds * comb(marbles - 2, drawn - 2), cases)},
        {"red": red, "blue": blue, "drawn": drawn, "marbles": marbles, "others": drawn - 2}
        | {"cases": cases, "reds": reds, "blues": blues, "good": reds * blues},
        chance=True,
    )


@varied(range(4, 16), range(4, 10))
def mean_pairs(dice: Dice, families: int, hand: int) -> Draft | None:
    sizes, cards = [2] * families, 2 * families
    if hand > families + 1 or comb(cards, hand) > 200_000:
        return None
    mean = exact.expected_pairs(sizes, hand)
    return Draft(
        mean,
        {"stopped_early": mean / families, "chance_for_mean": exact.p_twins(sizes, hand)}
        | {"put_back": families * Fraction(hand, cards) ** 2},
        {"families": families, "cards": cards, "hand": hand, "one": mean / families}
        | {"product": f"{hand}/{cards} × {hand - 1}/{cards - 1}"},
    )


EXERCISES = [raffle, handful_of_dice, exactly_two_reds, mean_pairs]
