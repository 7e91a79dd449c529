"""Lesson 10: events joined by "and", "or" and "given"."""

from collections.abc import Callable
from fractions import Fraction
from math import comb

from .draft import Dice, Draft, Word


def helmet_or_beard(dice: Dice) -> Draft:
    crew, helmets, beards, both = dice.pick(
        (30, 14, 12, 5), (24, 11, 9, 4), (40, 18, 15, 6), (36, 20, 11, 7), (25, 12, 9, 3), (32, 13, 15, 5)
    )
    good = helmets + beards - both
    return Draft(
        Fraction(good, crew),
        {"overlap": Fraction(good + both, crew), "cases_missed": Fraction(good - both, crew)}
        | {"wrong_thing": Fraction(both, crew)},
        {"crew": crew, "helmets": helmets, "beards": beards, "both": both, "good": good},
        chance=True,
    )


def two_piles(dice: Dice) -> Draft:
    some, among, others, out_of = dice.pick(
        (2, 5, 3, 8), (2, 9, 2, 7), (3, 7, 2, 5), (2, 9, 3, 5), (3, 10, 2, 7), (4, 7, 2, 9)
    )
    first, second = Fraction(some, among), Fraction(others, out_of)
    return Draft(
        first * second,
        {"added_not_multiplied": first + second, "wrong_total": Fraction(some + others, among + out_of)},
        {"some": some, "among": among, "others": others, "out_of": out_of}
        | {"pairs": among * out_of, "good": some * others},
        chance=True,
    )


def apart_or_independent(dice: Dice) -> Draft:
    cards, most, step = dice.pick((12, 6, 3), (12, 3, 4), (10, 5, 2), (20, 8, 4), (15, 4, 5), (12, 7, 4))
    a, b, both = Fraction(most, cards), Fraction(cards // step, cards), Fraction(most // step, cards)
    kind = "apart" if not both else "independent" if both == a * b else "neither"
    return Draft(
        f"exclusive__{kind}",
        values={"cards": cards, "most": most, "step": step, "a": a, "b": b, "both": both, "product": a * b}
        | {"why": Word(f"exercises10.apart_or_independent.why.{kind}")},
        choices=[f"exclusive__{each}" for each in ("apart", "independent", "both", "neither")],
    )


def one_of_each(dice: Dice) -> Draft:
    angry, calm = dice.pick((3, 5), (2, 5), (3, 4), (2, 7), (4, 5), (2, 4))
    cards = angry + calm
    path = Fraction(angry * calm, cards * (cards - 1))
    return Draft(
        2 * path,
        {"order_ignored": path, "put_back": Fraction(2 * angry * calm, cards**2), "opposite": 1 - 2 * path},
        {"angry": angry, "calm": calm, "cards": cards, "left": cards - 1, "path": path},
        chance=True,
    )


def tongues_out(dice: Dice) -> Draft:
    draws, wanted = dice.pick((4, 2), (5, 2), (5, 3), (6, 2), (4, 3), (6, 4))
    p, orders = Fraction(1, 3), comb(draws, wanted)
    path = p**wanted * (1 - p) ** (draws - wanted)
    return Draft(
        orders * path,
        {"order_ignored": path, "stopped_early": p**wanted},
        {"draws": draws, "wanted": wanted, "others": draws - wanted, "orders": orders, "path": path},
        chance=True,
    )


def seasick(dice: Dice) -> Draft:
    new, if_new, if_old = (
        Fraction(percent, 100)
        for percent in dice.pick(
            (20, 60, 20), (10, 70, 20), (25, 75, 20), (30, 50, 5), (40, 50, 10), (20, 90, 15)
        )
    )
    joint, other = new * if_new, (1 - new) * if_old
    return Draft(
        joint / (joint + other),
        {"inverse": if_new, "wrong_total": joint, "seen_ignored": new},
        {"new": new, "old": 1 - new, "if_new": if_new, "if_old": if_old}
        | {"joint": joint, "other": other, "sick": joint + other},
        chance=True,
    )


LESSONS: dict[int, list[Callable[[Dice], Draft]]] = {
    10: [helmet_or_beard, two_piles, apart_or_independent, one_of_each, tongues_out, seasick]
}
