"""Frequencies, and what many trials show."""

from fractions import Fraction

from ..draft import Dice, Draft, Word
from . import varied


@varied((20, 25, 40, 50, 200), range(30, 71))
def drawing_pin(dice: Dice, throws: int, percent: int) -> Draft | None:
    up, rest = divmod(throws * percent, 100)
    if rest:
        return None
    return Draft(
        Fraction(up, throws),
        {"wrong_total": Fraction(up, throws - up), "opposite": 1 - Fraction(up, throws)}
        | {"equally_likely": Fraction(1, 2)},
        {"up": up, "down": throws - up, "throws": throws},
        chance=True,
    )


@varied(range(2, 8), range(3, 9), range(4, 8))
def run_of_blues(dice: Dice, red: int, blue: int, run: int) -> Draft:
    return Draft(
        "same",
        values={"red": red, "blue": blue, "run": run, "marbles": red + blue},
        choices=dice.shuffled(["due", "same", "streak"]),
    )


@varied((10, 20, 30, 40), (100, 150, 200, 300, 400), ("near", "far"))
def few_or_many(dice: Dice, few: int, many: int, event: str) -> Draft:
    return Draft(
        "sample_size__many" if event == "near" else "sample_size__few",
        values={"few": few, "many": many}
        | {part: Word(f"test4.few_or_many.{part}.{event}") for part in ("event", "why")},
        choices=["sample_size__few", "sample_size__many", "sample_size__same"],
    )


@varied((20, 40, 50), range(20, 81, 10), (60, 80, 150, 160, 180, 200), (30, 40, 50, 60))
def two_classes(dice: Dice, few: int, first: int, many: int, second: int) -> Draft | None:
    a, b, p, q = few * first // 100, many * second // 100, Fraction(first, 100), Fraction(second, 100)
    if (few + many) % 50 or abs(first - second) > 30:
        return None
    return Draft(
        Fraction(a + b, few + many),
        {"unweighted": (p + q) / 2, "unweighted__sum": p + q, "cases_missed": q},
        {"few": few, "p": p, "a": a, "many": many, "q": q, "b": b, "hits": a + b, "hands": few + many},
        chance=True,
    )


@varied((12, 18, 24, 30), range(1, 4), range(60, 301, 30))
def lucky_start(dice: Dice, first: int, extra: int, rolls: int) -> Draft | None:
    sixes, rest = first // 6 + extra + 1, rolls - first
    if sixes * rolls % first:
        return None
    return Draft(
        sixes + rest // 6,
        {"due": rolls // 6, "streak": sixes * rolls // first, "stopped_early": rest // 6},
        {"first": first, "sixes": sixes, "rolls": rolls, "rest": rest, "more": rest // 6},
        out_of=rolls,
    )


EXERCISES = [drawing_pin, run_of_blues, few_or_many, two_classes, lucky_start]
