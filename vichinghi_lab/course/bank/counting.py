"""Lessons 3 and 4: counting the hands of two cards, and what many hands show."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, comb

from ... import exact
from .draft import FAMILIES, Dice, Draft


def list_the_hands(dice: Dice) -> Draft:
    cards = dice.pick(4, 5, 6)
    return Draft(
        comb(cards, 2),
        {"order": cards * (cards - 1), "square": cards**2, "split": cards // 2},
        {"cards": cards, "others": cards - 1, "sum": " + ".join(map(str, range(cards - 1, 0, -1)))},
        cards=[[family[0] for family in dice.families([1] * cards)]],
    )


def second_card(dice: Dice) -> Draft:
    families = dice.pick(FAMILIES, 6, 8, 9, 10, 12, 15, 18)
    cards = 3 * families
    return Draft(
        exact.p_twins([3] * families, 2),
        {
            "replacement": Fraction(3, cards),
            "deck": Fraction(2, cards),
            "family": Fraction(3, cards - 1),
            "half": Fraction(1, 2),
            "named": Fraction(3, comb(cards, 2)),
        },
        {"cards": cards, "families": families, "left": cards - 1},
        chance=True,
    )


def count_the_hands(dice: Dice) -> Draft:
    cards = dice.pick(12, 8, 9, 10, 14, 15, 18, 20)
    ordered = cards * (cards - 1)
    return Draft(
        comb(cards, 2),
        {"order": ordered, "square": cards**2, "itself": cards**2 // 2, "double": 2 * cards},
        {"cards": cards, "others": cards - 1, "ordered": ordered},
    )


def hands_of_twins(dice: Dice) -> Draft:
    # A family of three has as many pairs as cards, so counting the cards would pass for the right method.
    families = dice.pick(3, 2, 4)
    sizes = [4] * families
    twins = int(exact.p_twins(sizes, 2) * comb(sum(sizes), 2))
    return Draft(
        twins,
        {"order": 2 * twins, "one_each": families, "all": comb(sum(sizes), 2)}
        | {"cards": sum(sizes), "split": 2 * families},
        {"families": families},
        out_of=comb(sum(sizes), 2),
        cards=dice.families(sizes),
    )


def uneven_deck(dice: Dice) -> Draft:
    sizes = dice.pick((3, 2, 2, 1), (3, 3, 2, 1), (3, 2, 1, 1), (3, 3, 1, 1), (3, 2, 2, 2), (3, 3, 2, 2))
    cards, each = sum(sizes), [comb(size, 2) for size in sizes]
    p, hands = exact.p_twins(sizes, 2), comb(cards, 2)
    return Draft(
        p,
        {"mixed": p / 2, "mixed_above": 2 * p, "half": Fraction(1, 2), "odds": p / (1 - p)},
        {"cards": cards, "others": cards - 1, "hands": hands, "good": sum(each)}
        | {"sum": " + ".join(map(str, each))},
        chance=True,
        cards=dice.families(sizes),
    )


def three_in_a_row(dice: Dice) -> Draft:
    families = dice.pick(FAMILIES, 4, 5, 6, 8, 10, 12)
    cards = 3 * families
    second = exact.p_twins([3] * families, 2)
    return Draft(
        exact.p_twins([3] * families, 3, at_least=3),
        {
            "replacement": Fraction(3, cards) ** 2,
            "same_again": second**2,
            "named": Fraction(1, comb(cards, 3)),
            "sum": second + Fraction(1, cards - 2),
        },
        {"cards": cards, "families": families, "left": cards - 1, "then": cards - 2},
        chance=True,
    )


def matches(dice: Dice) -> Draft:
    teams = dice.pick(8, 7, 9, 10, 14, 20)
    ordered = teams * (teams - 1)
    return Draft(
        comb(teams, 2),
        {"ordered": ordered, "itself": teams**2, "one_team": teams - 1},
        {"teams": teams, "rivals": teams - 1, "ordered": ordered},
    )


def frequency(dice: Dice) -> Draft:
    hands, hits = dice.pick((20, 7), (25, 9), (20, 9), (50, 17), (40, 14), (25, 11), (50, 21))
    return Draft(
        Fraction(hits, hands),
        {"odds": Fraction(hits, hands - hits), "misses": Fraction(hands - hits, hands)},
        {"hands": hands, "hits": hits},
        chance=True,
    )


def how_many_to_expect(dice: Dice) -> Draft:
    p = exact.p_twins([3] * FAMILIES, 2)
    times = dice.pick(10, 4, 6, 8, 12, 20, 30)
    hands = p.denominator * times
    return Draft(
        hands * p,
        {"groups": times, "half": hands // 2, "numerator": p.numerator},
        {"p": p, "hands": hands, "times": times, "top": p.numerator, "bottom": p.denominator},
        out_of=hands,
    )


def overdue(dice: Dice) -> Draft:
    misses, families = dice.pick(8, 6, 7, 9, 10, 12), dice.pick(3, 2, 4)
    return Draft(
        "same",
        values={"misses": misses, "p": exact.p_twins([2] * families, 2)},
        choices=["higher", "same", "lower"],
        cards=dice.families([2] * families),
    )


def pooling(dice: Dice) -> Draft:
    few, a, many, b = dice.pick(
        (10, 8, 40, 18), (10, 2, 40, 22), (5, 4, 45, 20), (20, 6, 80, 42), (10, 7, 90, 39)
    )
    first, second = Fraction(a, few), Fraction(b, many)
    return Draft(
        Fraction(a + b, few + many),
        {"mean": (first + second) / 2, "sum": first + second, "larger": second},
        {"few": few, "a": a, "many": many, "b": b, "hits": a + b, "hands": few + many},
        chance=True,
    )


def small_samples(dice: Dice) -> Draft:
    few, many = dice.pick((10, 100), (10, 50), (20, 100), (5, 50), (20, 80))
    share = Fraction(dice.pick(7, 8), 10)
    hand = 7
    p = exact.p_twins([3] * FAMILIES, hand)

    def tail(hands: int) -> Fraction:
        hits = range(ceil(share * hands), hands + 1)
        return sum((comb(hands, k) * p**k * (1 - p) ** (hands - k) for k in hits), Fraction(0))

    return Draft(
        "few",
        values={"few": few, "many": many, "share": share, "hand": hand, "p": p}
        | {"p_few": tail(few), "p_many": tail(many)},
        choices=["few", "many", "same"],
    )


def no_catching_up(dice: Dice) -> Draft:
    hits, hands = dice.pick((8, 100), (7, 50), (6, 60), (7, 110), (6, 200), (8, 80))
    first, p = 10, exact.p_twins([2, 2, 2], 2)
    rest = hands - first
    return Draft(
        hits + rest * p,
        {"catch_up": hands * p, "streak": Fraction(hits, first) * hands, "rest": rest * p},
        {"p": p, "first": first, "hits": hits, "hands": hands, "rest": rest, "more": rest * p}
        | {"early": Fraction(hits, first), "late": (hits + rest * p) / hands},
        out_of=hands,
    )


LESSONS: dict[int, list[Callable[[Dice], Draft]]] = {
    3: [list_the_hands, second_card, count_the_hands, hands_of_twins, uneven_deck, three_in_a_row, matches],
    4: [frequency, how_many_to_expect, overdue, pooling, small_samples, no_catching_up],
}
