"""Union, independence, total probability and repeated trials."""

from fractions import Fraction
from math import comb

from ..draft import Dice, Draft
from . import varied


@varied(range(22, 31), range(9, 16), range(6, 13), range(2, 6))
def sport_or_music(dice: Dice, pupils: int, sport: int, music: int, both: int) -> Draft | None:
    if sport + music >= pupils:
        return None
    good = sport + music - both
    return Draft(
        Fraction(good, pupils),
        {"overlap": Fraction(good + both, pupils), "cases_missed": Fraction(good - both, pupils)}
        | {"wrong_thing": Fraction(both, pupils)},
        {"pupils": pupils, "sport": sport, "music": music, "both": both, "good": good},
        chance=True,
    )


@varied(range(15, 65, 5), range(15, 65, 5))
def two_archers(dice: Dice, first: int, second: int) -> Draft | None:
    if first + second >= 100:
        return None
    a, b = Fraction(first, 100), Fraction(second, 100)
    return Draft(
        a + b - a * b,
        {"exclusive": a + b, "wrong_thing": a * b, "at_least": a + b - 2 * a * b},
        {"a": a, "b": b, "both": a * b},
        chance=True,
    )


@varied(range(2, 7), range(2, 7), range(2, 7), range(2, 7), (2, 4, 5))
def die_picks_the_urn(dice: Dice, red_a: int, blue_a: int, red_b: int, blue_b: int, faces: int) -> Draft:
    first, a, b = Fraction(faces, 6), Fraction(red_a, red_a + blue_a), Fraction(red_b, red_b + blue_b)
    return Draft(
        first * a + (1 - first) * b,
        {"unweighted": (a + b) / 2, "cases_missed": first * a},
        {"red_a": red_a, "blue_a": blue_a, "red_b": red_b, "blue_b": blue_b, "faces": faces, "a": a, "b": b}
        | {"first": first, "second": 1 - first, "by_a": first * a, "by_b": (1 - first) * b},
        chance=True,
    )


@varied(range(3, 8), range(3, 7), range(2, 6))
def guessed_quiz(dice: Dice, questions: int, answers: int, right: int) -> Draft | None:
    p, orders = Fraction(1, answers), comb(questions, right)
    path = p**right * (1 - p) ** (questions - right)
    if right >= questions or orders * path < Fraction(1, 100):
        return None
    return Draft(
        orders * path,
        {"order_ignored": path, "stopped_early": p**right},
        {
            "questions": questions,
            "answers": answers,
            "right": right,
            "orders": orders,
            "path": path,
            "miss": 1 - p,
        },
        chance=True,
    )


EXERCISES = [sport_or_music, two_archers, die_picks_the_urn, guessed_quiz]
