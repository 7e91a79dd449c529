"""Lessons 5 and 6: why twins are common, and how many a hand holds."""

from collections.abc import Callable
from fractions import Fraction
from math import comb

from ... import exact
from .draft import FAMILIES, PACK, Dice, Draft


def _strangers(cards: int, hand: int) -> str:
    """The factors of "no twins": each new card avoids the families already seen."""
    return " × ".join(f"{cards - 3 * k}/{cards - k}" for k in range(1, hand))


def complement(dice: Dice) -> Draft:
    hand = dice.pick(10, 5, 6, 8, 9, 11, 12)
    none = round(1 - exact.p_twins([3] * FAMILIES, hand), 2)
    mistakes = {"same": none, "half": Fraction(1, 2)}
    return Draft(1 - none, mistakes, {"hand": hand, "none": none}, chance=True, about=True)


def pigeonhole(dice: Dice) -> Draft:
    families = dice.deck_families()
    cards = 3 * families
    return Draft(
        exact.certain_at([3] * families) or 0,
        {"one_short": families, "half": cards // 2 + 1, "triplet": 2 * families + 1, "lucky": 2},
        {"families": families, "cards": cards},
    )


def any_twins(dice: Dice) -> Draft:
    families, hand = dice.pick((FAMILIES, 5), (10, 4), (12, 5), (8, 4), (18, 5), (15, 4), (20, 5))
    sizes, cards = [3] * families, 3 * families
    p, two = exact.p_twins(sizes, hand), exact.p_twins(sizes, 2)
    return Draft(
        p,
        {"none": 1 - p, "sum": comb(hand, 2) * two, "mine": exact.p_twin_of_mine(sizes, hand)},
        {"families": families, "cards": cards, "hand": hand, "couples": comb(hand, 2), "none": 1 - p}
        | {"product": _strangers(cards, hand), "second": f"{cards - 3}/{cards - 1}"},
        chance=True,
    )


def twin_of_mine(dice: Dice) -> Draft:
    hand = dice.pick(PACK, 12, 14, 16, 20, 24)
    sizes, cards = [3] * FAMILIES, 3 * FAMILIES
    p, anyone = exact.p_twin_of_mine(sizes, hand), exact.p_twins(sizes, hand)
    return Draft(
        p,
        {"any": anyone, "linear": (hand - 1) * exact.p_twins(sizes, 2), "none": 1 - p},
        {"hand": hand, "others": hand - 1, "cards": cards, "left": cards - 1, "then": cards - 2}
        | {"out": cards - hand, "out_then": cards - hand - 1, "none": 1 - p, "anyone": anyone},
        chance=True,
    )


def birth_months(dice: Dice) -> Draft:
    people, months = dice.pick(5, 4, 6, 7), 12
    p = exact.p_birthday(months, people)
    return Draft(
        p,
        {"none": 1 - p, "mine": exact.p_my_birthday(months, people), "linear": Fraction(people, months)},
        {"people": people, "none": 1 - p, "year": exact.p_birthday(365, 23)}
        | {"product": " × ".join(f"{months - k}/{months}" for k in range(1, people))},
        chance=True,
    )


def even_odds(dice: Dice) -> Draft:
    families = dice.pick(FAMILIES, 18, 30, 36, 40, 50)
    cards, curve = 3 * families, exact.twins_curve([3] * families)
    hand = next(hand for hand in range(cards) if curve[hand] > Fraction(1, 2))
    return Draft(
        hand,
        {"one_short": hand - 1, "families": families // 2, "families_more": families // 2 + 1}
        | {"cards": cards // 2, "certain": families + 1},
        {"families": families, "cards": cards, "before": hand - 1, "product": _strangers(cards, 4)}
        | {"p_before": curve[hand - 1], "p": curve[hand], "couples": comb(hand, 2)},
    )


def socks(dice: Dice) -> Draft:
    colours = dice.pick(4, 5, 6, 7, 8)
    return Draft(
        2 * colours + 1,
        {"two": colours + 1, "one_short": 2 * colours, "three_each": 3 * colours},
        {"colours": colours, "most": 2 * colours},
    )


def same_number(dice: Dice) -> Draft:
    top = dice.pick(30, 20, 40, 50, 90)
    curve = exact.birthday_curve(top, top)
    people = next(n for n, p in enumerate(curve) if p > Fraction(1, 2))
    return Draft(
        people,
        {"one_short": people - 1, "half": top // 2 + 1, "certain": top + 1},
        {"top": top, "before": people - 1, "p_before": curve[people - 1], "p": curve[people]}
        | {"product": " × ".join(f"{top - k}/{top}" for k in range(1, 4))},
    )


def _pairs_in_four(dice: Dice) -> tuple[list[Fraction], dict[str, object]]:
    families = dice.pick(4, 3, 5, 6, 7)
    hands, law = comb(3 * families, 4), exact.hand_distribution([3] * families, 4)
    chances = [sum((p for (pairs, _), p in law.items() if pairs == k), Fraction(0)) for k in range(3)]
    counts = {f"n{k}": p * hands for k, p in enumerate(chances)}
    return chances, {"families": families, "cards": 3 * families, "hands": hands, **counts}


def missing_bar(dice: Dice) -> Draft:
    (none, one, two), values = _pairs_in_four(dice)
    return Draft(two, {"equal": Fraction(1, 3), "others": none + one, "some": one + two}, values, chance=True)


def mean_is_no_promise(dice: Dice) -> Draft:
    hand = dice.pick(PACK, 12, 14, 16, 20, 24)
    sizes = [3] * FAMILIES
    mean = exact.expected_pairs(sizes, hand)
    near = round(mean)
    p_near = sum(p for (pairs, _), p in exact.hand_distribution(sizes, hand).items() if pairs == near)
    return Draft(
        "total",
        values={"hand": hand, "mean": mean, "near": near, "p_near": p_near, "total": round(100 * mean)}
        | {"least": int(mean)},
        choices=dice.shuffled(["total", "always", "least", "mostly"]),
    )


def mean_of_a_law(dice: Dice) -> Draft:
    (_, one, two), values = _pairs_in_four(dice)
    return Draft(one + 2 * two, {"unweighted": 1, "some": one + two}, values)


def one_family(dice: Dice) -> Draft:
    families, hand = dice.pick((4, 6), (4, 8), (5, 9), (3, 5), (5, 10), (3, 6))
    cards = 3 * families
    hands, rest = comb(cards, hand), comb(cards - 3, hand - 2)
    p, share = exact.expected_pairs([3] * families, hand) / families, Fraction(hand, cards)
    return Draft(
        p,
        {"which_two": p / 3, "third_too": Fraction(3 * comb(cards - 2, hand - 2), hands)}
        | {"at_least": p + Fraction(comb(cards - 3, hand - 3), hands), "equal": Fraction(1, 4)}
        | {"replacement": 3 * share**2 * (1 - share)},
        {"families": families, "cards": cards, "hand": hand, "hands": hands, "rest": rest, "good": 3 * rest}
        | {"strangers": cards - 3, "others": hand - 2},
        chance=True,
    )


def mean_triplets(dice: Dice) -> Draft:
    hand = dice.pick(PACK, 20, 22, 24, 30, 36)
    sizes, cards = [3] * FAMILIES, 3 * FAMILIES
    mean, some = exact.expected_triplets(sizes, hand), exact.p_twins(sizes, hand, at_least=3)
    return Draft(
        mean,
        {"one": mean / FAMILIES, "some": some, "replacement": FAMILIES * Fraction(hand, cards) ** 3},
        {"hand": hand, "cards": cards, "families": FAMILIES, "one": mean / FAMILIES}
        | {"product": " × ".join(f"{hand - k}/{cards - k}" for k in range(3))},
    )


def exactly_one_pair(dice: Dice) -> Draft:
    families = dice.pick(FAMILIES, 6, 8, 10, 12, 15)
    cards, couples = 3 * families, comb(families - 1, 2)
    hands = exact.hand_distribution([3] * families, 4)[1, 0] * comb(cards, 4)
    return Draft(
        hands,
        {"order": 2 * hands, "which_card": hands / 9, "which_pair": hands / 3}
        | {"second_pair": cards * comb(cards - 3, 2), "anything": cards * comb(cards - 2, 2)},
        {"families": families, "cards": cards, "others": families - 1, "couples": couples},
    )


LESSONS: dict[int, list[Callable[[Dice], Draft]]] = {
    5: [complement, pigeonhole, any_twins, twin_of_mine, birth_months, even_odds, socks, same_number],
    6: [missing_bar, mean_is_no_promise, mean_of_a_law, one_family, mean_triplets, exactly_one_pair],
}
