"""Certain, possible and impossible, and why one try settles little."""

from ...engine import Deck
from ..cells import Cell, Exercise, Guess
from ..step import Say, exercise, exercises, explain, explorer, game, guess, story


def one_family(say: Say) -> Cell:
    words = [say("certain"), say("possible"), say("impossible")]
    bag = Deck.standard().families[0]
    return Guess(say("prompt"), words[0], choices=words, cards=bag, explanation=say("why"))


def strangers(say: Say) -> Cell:
    words = [say("certain"), say("possible"), say("impossible")]
    bag = [family[0] for family in Deck.standard().families[:4]]
    return Guess(say("prompt"), words[2], choices=words, cards=bag, explanation=say("why"))


def captains_hands(say: Say) -> Cell:
    small = Deck.build([3] * 4, seed=82)
    hands = [small.deal(3, seed=seed) for seed in range(5)]
    lucky = [str(n) for n, hand in enumerate(hands, start=1) if hand.pairs or hand.triplets]
    which = ", ".join(lucky)
    return Exercise(
        say("prompt"), len(lucky), cards=hands, hints=say("hint"), working=say("working", which=which)
    )


def olaf(say: Say) -> Cell:
    words = [say("certain"), say("possible"), say("impossible")]
    tries = [Deck.standard().deal(6, seed=seed) for seed in range(20)]
    without = next(hand for hand in tries if len(hand.families()) == len(hand))
    twins = next(hand for hand in tries if hand.pairs)
    return Guess(
        say("prompt"), words[1], choices=words, cards=without, explanation=[say("look"), twins, say("why")]
    )


def die(say: Say) -> Cell:
    certain, possible, impossible = words = [say("certain"), say("possible"), say("impossible")]
    return Exercise(
        say("prompt"),
        possible,
        choices=words,
        mistakes={certain: say("due"), impossible: say("never")},
        hints=say("hint"),
        working=say("working"),
    )


AGE = 8
STEPS = (
    story("story", 2),
    game("game", 12, level="easy"),
    guess(one_family, 2, "predict"),
    guess(strangers, 2),
    explorer("hands", 12, "HandLab", "experiment", deck="standard", hand=6, out_of=10),
    exercise(captains_hands, 3, "count"),
    guess(olaf, 3, "explain"),
    explain("advice", 3),
    exercises(1, 5),
    story("remember", 4, "remember"),
    exercise(die, 2, "beyond"),
)
