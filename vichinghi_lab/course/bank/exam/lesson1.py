"""Twins, tallies and the words of chance."""

from ..draft import Dice, Draft, Word
from . import varied


@varied((3, 4, 5), range(2, 7), range(2, 5), range(2, 7))
def rolls_at_least(dice: Dice, least: int, below: int, exactly: int, above: int) -> Draft:
    low, high = dice.shuffled([*range(1, least)] * below), dice.shuffled([*range(least + 1, 7)] * above)
    rolls = dice.shuffled(low[:below] + [least] * exactly + high[:above])
    return Draft(
        exactly + above,
        {"at_least": exactly, "at_least__above": above, "opposite": below},
        {"rolls": len(rolls), "tally": rolls, "least": least, "good": [n for n in rolls if n >= least]},
        out_of=len(rolls),
    )


@varied(range(1, 5), range(3), range(1, 7))
def without_a_twin(dice: Dice, pairs: int, triplets: int, alone: int) -> Draft | None:
    sizes = [2] * pairs + [3] * triplets + [1] * alone
    if not 6 <= sum(sizes) <= 14 or len(sizes) > 8:
        return None
    cards = dice.shuffled(card for family in dice.families(sizes) for card in family)
    faces = [card.face for card in cards]
    return Draft(
        alone,
        {"opposite": len(cards) - alone, "traits": len(cards), "traits__missed": alone + 2},
        {"cards": len(cards), "twins": len(cards) - alone}
        | {"places": [n for n, face in enumerate(faces, 1) if faces.count(face) == 1]},
        out_of=len(cards),
        cards=[cards],
    )


@varied(range(2, 7), range(2, 6), range(3, 8), range(2, 6))
def reds_for_sure(dice: Dice, red: int, blue: int, drawn: int, wanted: int) -> Draft | None:
    if not wanted <= drawn < red + blue:
        return None
    word = "impossible" if wanted > red else "certain" if drawn - blue >= wanted else "possible"
    # Most sets of numbers give "possible", which would then be a safe guess.
    if word == "possible" and (red + blue + drawn) % 3:
        return None
    return Draft(
        f"certainty__{word}",
        values={"red": red, "blue": blue, "drawn": drawn, "wanted": wanted}
        | {"most": min(red, drawn), "least": max(0, drawn - blue)}
        | {"why": Word(f"test1.reds_for_sure.why.{word}")},
        choices=[f"certainty__{each}" for each in ("impossible", "possible", "certain")],
    )


@varied(range(2, 8), range(2, 10), range(2, 10))
def socks_in_the_dark(dice: Dice, red: int, blue: int, green: int) -> Draft:
    others = blue + green
    return Draft(
        others + 1,
        {"one_off": others, "certainty": 1, "more_than_needed": others + red},
        {"red": red, "blue": blue, "green": green, "others": others},
    )


EXERCISES = [rolls_at_least, without_a_twin, reds_for_sure, socks_in_the_dark]
