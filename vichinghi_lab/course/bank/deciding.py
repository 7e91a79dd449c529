"""Lessons 7 and 8: what has been seen, and what to do about it."""

from collections.abc import Callable
from fractions import Fraction

from ... import exact, strategies
from .draft import FAMILIES, PACK, Dice, Draft

CARDS = 3 * FAMILIES


def _table(dice: Dice) -> tuple[int, int]:
    """Players and the size of a pack, for a deck that deals out evenly."""
    return dice.pick((4, PACK), (6, 12), (5, 12), (4, 15), (5, 15), (6, 15))


def next_card(dice: Dice) -> Draft:
    hand = dice.pick(PACK, 12, 24, 36, 9, 30)
    return Draft(
        exact.p_third_twin(CARDS - hand, 1),
        {"deck": Fraction(1, CARDS), "pair": Fraction(1, CARDS - 2), "family": Fraction(3, CARDS - hand)}
        | {"nothing": Fraction(3, CARDS)},
        {"hand": hand, "cards": CARDS, "unseen": CARDS - hand},
        chance=True,
        cards=dice.families([2]),
    )


def neighbour(dice: Dice) -> Draft:
    players, hand = _table(dice)
    cards = players * hand
    return Draft(
        exact.p_third_twin(cards - hand, hand),
        {"mine_too": Fraction(1, players), "half": Fraction(1, 2), "one_card": Fraction(1, cards - hand)},
        {"players": players, "hand": hand, "cards": cards, "unseen": cards - hand},
        chance=True,
    )


def one_pack_fewer(dice: Dice) -> Draft:
    players, hand = _table(dice)
    return Draft(
        exact.p_third_twin((players - 2) * hand, hand),
        {"before": Fraction(1, players - 1), "nothing": Fraction(1, players)},
        {"players": players, "hand": hand, "rivals": players - 1, "left": players - 2},
        chance=True,
    )


def mean_wait(dice: Dice) -> Draft:
    hand = dice.pick(PACK, 12, 24, 36, 30, 20)
    unseen = CARDS - hand
    return Draft(
        exact.expected_wait(unseen),
        {"half": unseen // 2, "replacement": unseen, "deck": Fraction(CARDS + 1, 2)},
        {"hand": hand, "cards": CARDS, "unseen": unseen},
    )


def overlooked(dice: Dice) -> Draft:
    spotted = dice.pick(*(Fraction(percent, 100) for percent in (75, 85, 60, 90, 70)))
    players = dice.pick(4, 6)
    prior = Fraction(1, players - 1)
    missed = prior * (1 - spotted)
    return Draft(
        missed / (missed + 1 - prior),
        {"prior": prior, "inverse": 1 - spotted, "joint": missed, "zero": 0},
        {"rivals": players - 1, "prior": prior, "spotted": spotted, "miss": 1 - spotted, "missed": missed}
        | {"absent": 1 - prior, "unfound": missed + 1 - prior},
        chance=True,
    )


def first_of_several(dice: Dice) -> Draft:
    pairs, hand = dice.pick((3, PACK), (2, PACK), (3, 12), (2, 24), (3, 24), (2, 12))
    unseen = CARDS - hand
    return Draft(
        exact.expected_wait(unseen, missing=pairs),
        {"replacement": Fraction(unseen, pairs), "one": Fraction(unseen + 1, 2)}
        | {"before": Fraction(unseen - pairs, pairs + 1)},
        {"pairs": pairs, "hand": hand, "unseen": unseen, "gaps": pairs + 1, "others": unseen - pairs},
    )


def third_arrives(dice: Dice) -> Draft:
    hand, left = dice.pick(PACK, 12, 15, 20, 24, 30), CARDS - 8
    return Draft(
        exact.p_third_twin(left, hand),
        {"deck": Fraction(hand, CARDS), "one_card": Fraction(1, left), "half": Fraction(1, 2)},
        {"hand": hand, "cards": CARDS, "left": left},
        chance=True,
        cards=dice.families([3, 3, 2]),
    )


def turns_to_wait(dice: Dice) -> Draft:
    hand, left = dice.pick(PACK, 12, 15, 20, 24, 10), CARDS - 8
    p = Fraction(hand, left)
    return Draft(
        1 / p,
        {"chance": p, "failures": 1 / p - 1, "deck": Fraction(CARDS, hand)},
        {"hand": hand, "left": left, "miss": left - hand},
    )


def _fresh_triplet(families: int, hand: int) -> Fraction:
    """With two triplets aboard and the last row free, the chance that a hand fills it."""
    return exact.p_twins([3] * (families - 2), hand, at_least=3)


def board_or_wait(dice: Dice) -> Draft:
    hand, left = dice.pick(PACK, 12, 24, 10, 20, 14), CARDS - 8
    third, fresh = Fraction(hand, left), _fresh_triplet(FAMILIES, hand)
    return Draft(
        "board" if third > fresh else "wait",
        values={"hand": hand, "left": left, "third": third, "fresh": fresh}
        | {"turns_third": 1 / third, "turns_fresh": 1 / fresh},
        choices=["board", "wait", "same"],
    )


def tipping_point(dice: Dice) -> Draft:
    families = dice.deck_families()
    left = 3 * families - 8
    hand = next(h for h in range(3, left) if _fresh_triplet(families, h) > Fraction(h, left))
    start = hand - dice.pick(3, 2, 4)
    values: dict[str, object] = {"cards": 3 * families, "left": left, "before": hand - 1}
    for k in range(6):
        values |= {f"h{k}": start + k, f"p{k}": _fresh_triplet(families, start + k)}
    for name, size in (("before", hand - 1), ("after", hand)):
        values |= {f"third_{name}": Fraction(size, left), f"fresh_{name}": _fresh_triplet(families, size)}
    return Draft(hand, {"one_short": hand - 1, "largest": start + 5}, values)


def two_pairs_waiting(dice: Dice) -> Draft:
    hand, left = dice.pick(PACK, 12, 15, 20, 24), CARDS - 7
    both = Fraction(hand * (hand - 1), left * (left - 1))
    none = Fraction((left - hand) * (left - hand - 1), left * (left - 1))
    one, last = 1 - both - none, Fraction(left - 1, hand)
    return Draft(
        (1 + one * last) / (1 - none),
        {"twice": 2 * last, "no_loop": 1 + one * last, "first": 1 / (1 - none), "last": last},
        {"hand": hand, "left": left, "both": both, "one": one, "none": none, "last": last},
        cards=dice.families([3, 2, 2]),
    )


def model_and_game(dice: Dice) -> Draft:
    hand, sizes = dice.pick(PACK, 12, 15), [3] * FAMILIES
    turns = {
        "always": exact.expected_turns(sizes, hand, strategies.always),
        "triplets": exact.expected_turns(sizes, hand, strategies.triplets_only),
    }
    return Draft(
        "assumption",
        values={"hand": hand, **turns},
        choices=dice.shuffled(["assumption", "arithmetic", "luck", "useless"]),
    )


LESSONS: dict[int, list[Callable[[Dice], Draft]]] = {
    7: [next_card, neighbour, one_pack_fewer, mean_wait, overlooked, first_of_several],
    8: [third_arrives, turns_to_wait, board_or_wait, tipping_point, two_pairs_waiting, model_and_game],
}
