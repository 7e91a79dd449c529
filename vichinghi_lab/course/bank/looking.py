"""Lessons 1 and 2: twins, the words of chance, and how many faces there are."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import comb, prod

from ... import exact
from ...engine import ALL_FACES, OUTFIT_CHOICES, TRAITS, Hand, Viking
from .draft import FAMILIES, STANDARD, Dice, Draft, Word


def _altered(viking: Viking, traits: list[str]) -> Viking:
    return replace(
        viking, face=viking.face._replace(**{t: (getattr(viking.face, t) + 1) % 3 for t in traits})
    )


def find_the_twin(dice: Dice) -> Draft:
    trait = dice.pick("nose", "mouth", "eyes")
    olaf, twin, third = dice.families([3])[0]
    suspects = {
        "twin": twin,
        "outfit": _altered(olaf, [other for other in TRAITS if other not in (trait, "shape")]),
        "look_alike": _altered(third, [trait]),
    }
    order = dice.shuffled(suspects)
    cards = [[olaf], *([suspects[name]] for name in order)]
    return Draft("twin", choices=order, cards=cards, values={"trait": Word(f"art.trait.{trait}")})


def count_the_pairs(dice: Dice) -> Draft:
    pairs, alone = dice.pick((2, 3), (3, 2), (2, 4), (3, 1), (3, 3))
    hand = Hand(dice.shuffled(card for family in dice.families([2] * pairs + [1] * alone) for card in family))
    places = [
        "–".join(str(hand.index(card) + 1) for card in twins) for twins in hand.families() if len(twins) > 1
    ]
    return Draft(
        hand.pairs,
        {"cards": 2 * pairs, "missed": pairs - 1},
        {"alone": alone, "places": places},
        cards=[hand],
    )


def certain_or_not(dice: Dice) -> Draft:
    size, families, drawn = dice.pick((2, 3, 3), (3, 2, 3), (2, 2, 3), (3, 2, 5), (3, 3, 4), (2, 4, 4))
    p = exact.p_twins([size] * families, drawn, at_least=3)
    answer = "certain" if p == 1 else "possible" if p else "impossible"
    return Draft(
        answer,
        values={"drawn": drawn, "size": size, "why": Word(f"exercises1.certain_or_not.why.{answer}")},
        choices=["impossible", "possible", "certain"],
        cards=dice.families([size] * families),
    )


def read_the_tally(dice: Dice) -> Draft:
    none, one, two = dice.pick((3, 5, 2), (2, 5, 3), (5, 4, 3), (2, 6, 2), (4, 5, 3), (3, 6, 3))
    return Draft(
        one + two,
        {"exactly": one, "pairs": one + 2 * two, "none": none},
        {"hands": none + one + two, "one": one, "two": two}
        | {"tally": dice.shuffled([0] * none + [1] * one + [2] * two)},
        out_of=none + one + two,
    )


def one_draw(dice: Dice) -> Draft:
    twins = dice.pick(5, 4, 6, 7)
    family, stranger = dice.families([1, 1])
    outfits = list(dict.fromkeys(card.outfit for card in dice.shuffled(STANDARD.cards)))
    brothers = [replace(family[0], id=100 + n, outfit=outfit) for n, outfit in enumerate(outfits[:twins])]
    return Draft(
        "twin",
        values={"twins": twins, "cards": twins + 1},
        choices=dice.shuffled(["twin", "stranger", "same"]),
        cards=[brothers, stranger],
    )


def enough_to_be_sure(dice: Dice) -> Draft:
    families = dice.pick(4, 3, 5)
    return Draft(
        exact.certain_at([2] * families) or 0,
        {"lucky": 2, "one_short": families, "all": 2 * families},
        {"families": families},
        cards=dice.families([2] * families),
    )


def outfits(dice: Dice) -> Draft:
    helmets, tunics = dice.pick((3, 2), (4, 2), (3, 3), (4, 3), (5, 2), (3, 4), (5, 3))
    olaf = dice.families([1])[0][0]

    def wearing(part: str, count: int) -> list[Viking]:
        choices = dice.shuffled(range(OUTFIT_CHOICES))[:count]
        return [replace(olaf, outfit=olaf.outfit._replace(**{part: choice})) for choice in choices]

    return Draft(
        helmets * tunics,
        {"sum": helmets + tunics},
        {"helmets": helmets, "tunics": tunics},
        cards=[wearing("helmet", helmets), wearing("tunic", tunics)],
    )


def shared_traits(dice: Dice) -> Draft:
    differing = dice.shuffled(TRAITS)[: dice.pick(1, 3)]
    olaf, twin = dice.families([2])[0]
    verdicts = {
        t: Word(f"exercises2.shared_traits.{'other' if t in differing else 'same'}_one") for t in TRAITS
    }
    return Draft(
        len(TRAITS) - len(differing),
        {"differing": len(differing), "all": len(TRAITS)},
        dict(verdicts),
        out_of=len(TRAITS),
        cards=[[olaf], [_altered(twin, differing)]],
    )


def all_faces(dice: Dice) -> Draft:
    counts = dice.pick((3, 3, 3, 3), (4, 3, 3, 3), (2, 3, 3, 3), (5, 2, 3, 3), (5, 2, 2, 2), (3, 4, 5, 2))
    mouths, noses, eyes, shapes = counts
    two, three = mouths * noses, mouths * noses * eyes
    return Draft(
        prod(counts),
        {"sum": sum(counts), "stopped": three, "deck": FAMILIES},
        {"mouths": mouths, "noses": noses, "eyes": eyes, "shapes": shapes, "two": two, "three": three},
    )


def look_alikes(dice: Dice) -> Draft:
    kinds = dice.pick(3, 4, 6, 7)
    olaf = dice.families([1])[0][0]
    return Draft(
        len(TRAITS) * (kinds - 1),
        {"one_each": len(TRAITS), "own": len(TRAITS) * kinds, "all_change": (kinds - 1) ** len(TRAITS)},
        {"kinds": kinds, "others": kinds - 1},
        cards=[[olaf], [_altered(olaf, ["nose"])]],
    )


def _sharing() -> dict[str, object]:
    return {f"n{k}": int(exact.shared_traits()[k] * len(ALL_FACES)) for k in range(len(TRAITS) + 1)}


def likeliest(dice: Dice) -> Draft:
    first, second = dice.pick((4, 0), (0, 1), (3, 2), (1, 4), (2, 4), (3, 0))
    law = exact.shared_traits()
    return Draft(
        "likelier",
        values=_sharing()
        | {"faces": len(ALL_FACES), "first": first, "second": second}
        | dict(zip(["rare", "common"], sorted([first, second], key=law.__getitem__), strict=True)),
        choices=[*(["likelier", "rarer"] if law[first] > law[second] else ["rarer", "likelier"]), "same"],
    )


def chance_of_sharing(dice: Dice) -> Draft:
    shared = dice.pick(2, 1, 3)
    ways, each = comb(len(TRAITS), shared), 2 ** (len(TRAITS) - shared)
    faces = len(ALL_FACES)
    return Draft(
        exact.shared_traits()[shared],
        {"equal": Fraction(1, 5), "one_way": Fraction(each, faces), "one_other": Fraction(ways, faces)},
        {"shared": shared, "ways": ways, "each": each, "good": ways * each, "faces": faces},
        chance=True,
        out_of=faces,
    )


def padlock(dice: Dice) -> Draft:
    signs = dice.pick(5, 4, 6, 8, 10)
    return Draft(
        signs**3,
        {"sum": 3 * signs, "stopped": signs**2, "no_repeats": signs * (signs - 1) * (signs - 2)},
        {"signs": signs, "two": signs**2},
    )


LESSONS: dict[int, list[Callable[[Dice], Draft]]] = {
    1: [find_the_twin, count_the_pairs, certain_or_not, read_the_tally, one_draw, enough_to_be_sure],
    2: [outfits, shared_traits, all_faces, look_alikes, likeliest, chance_of_sharing, padlock],
}
