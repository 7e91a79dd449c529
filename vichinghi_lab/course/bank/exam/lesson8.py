"""Waiting, deciding, and what a model is worth."""

from fractions import Fraction

from ..draft import Dice, Draft, Word
from . import varied


@varied(range(8, 31), (2, 3, 4, 5))
def spins_to_win(dice: Dice, sectors: int, prizes: int) -> Draft | None:
    mean = Fraction(sectors, prizes)
    if mean <= 2:
        return None
    return Draft(
        mean,
        {"chance_for_mean": 1 / mean, "one_off": mean - 1, "not_put_back": Fraction(sectors + 1, prizes + 1)},
        {"sectors": sectors, "prizes": prizes},
    )


@varied(range(3, 11), (3, 4, 5), range(6, 31, 3))
def keep_or_roll(dice: Dice, sure: int, least: int, prize: int) -> Draft | None:
    mean = Fraction(7 - least, 6) * prize
    if prize <= sure or not 0 < abs(mean - sure) <= 2:
        return None
    best = "roll" if mean > sure else "keep"
    return Draft(
        f"not_compared__{best}",
        values={"sure": sure, "least": least, "prize": prize, "faces": 7 - least, "mean": mean}
        | {"why": Word(f"test8.keep_or_roll.why.{best}")},
        choices=[f"not_compared__{each}" for each in ("keep", "roll", "same")],
    )


@varied((6, 8, 10, 12), (3, 4, 5, 2000, 3000, 5000), (-2, 2))
def model_and_die(dice: Dice, faces: int, games: int, gap: int) -> Draft:
    cause = "chance" if games < 10 else "unfair"
    wrong = ["model_for_game__slip", "model_for_game__useless"]
    return Draft(
        f"sample_size__{cause}",
        values={"faces": faces, "games": games, "found": faces + gap}
        | {"why": Word(f"test8.model_and_die.why.{cause}")},
        choices=dice.shuffled(["sample_size__chance", "sample_size__unfair", *wrong]),
    )


@varied(range(2, 6), range(3, 7), range(2, 11))
def both_colours(dice: Dice, red: int, blue: int, white: int) -> Draft | None:
    if red >= blue:
        return None
    marbles, coloured = red + blue + white, red + blue
    first, for_red, for_blue = (Fraction(marbles, count) for count in (coloured, red, blue))
    return Draft(
        first + Fraction(red, coloured) * for_blue + Fraction(blue, coloured) * for_red,
        {"overlap": for_red + for_blue, "stopped_early": first, "cases_missed": for_red},
        {"red": red, "blue": blue, "white": white, "marbles": marbles, "coloured": coloured},
    )


EXERCISES = [spins_to_win, keep_or_roll, model_and_die, both_colours]
