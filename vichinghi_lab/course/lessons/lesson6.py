"""Distributions, counting with binomial coefficients, and the expected value."""

from collections.abc import Callable
from fractions import Fraction

from ... import exact
from ...engine import Deck, Hand
from ...locales.numbers import chance, decimal
from ...workings.working import working
from ..cells import Cell, Exercise, Guess
from ..step import Say, code, exercise, exercises, explain, explorer, game, guess, story


def commonest(say: Say) -> Cell:
    return Guess(say("prompt"), kind="chance")


def two_pairs(say: Say) -> Cell:
    tiny = Deck.build([3] * 4, seed=82)
    return Guess(
        say("prompt", cards=len(tiny)),
        exact.hand_distribution(tiny, 5)[2, 0],
        cards=tiny.families,
        explanation=working(exact.hand_distribution, tiny.sizes, 5, outcome=(2, 0)),
    )


def mean(say: Say) -> Cell:
    sizes = Deck.standard().sizes
    return Guess(
        say("prompt"),
        exact.expected_pairs(sizes, 12),
        between=(0, 6),
        explanation=working(exact.expected_pairs, sizes, 12),
    )


def cook(say: Say) -> Cell:
    law = exact.hand_distribution(Deck.standard(), 18)
    by_pairs = [sum(p for (pairs, _), p in law.items() if pairs == n) for n in range(10)]
    peak = max(by_pairs)
    answers = [say("always"), say("half"), say("never")]
    return Guess(
        say("prompt"),
        answers[2],
        choices=answers,
        explanation=[say("mode", mode=by_pairs.index(peak), peak=chance(peak)), say("why")],
    )


def three_rows(hand: Hand) -> bool:
    return hand.pairs + hand.triplets >= 3


def more_pairs(hand: Hand) -> bool:
    return hand.pairs > hand.triplets


def one_pair(hand: Hand) -> bool:
    return hand.pairs == 1


def five_pairs(hand: Hand) -> bool:
    return hand.pairs >= 5


def two_triplets(hand: Hand) -> bool:
    return hand.triplets >= 2


def own_event(say: Say, my_event: Callable[[Hand], bool] = three_rows) -> Cell:
    from ... import simulate

    trials = 10_000
    hits = simulate.event(Deck.standard(), 18, my_event, trials, seed=1)[True]
    return Guess(say("prompt"), hits / trials, kind="chance", saved_as="6.own_event")


def lottery(say: Say) -> Cell:
    total = 100 + 5 * 20 + 10 * 5
    mean = Fraction(total, 200)
    return Exercise(
        say("prompt"),
        mean,
        mistakes={0: say("commonest"), Fraction(total, 1 + 5 + 10): say("winners")},
        hints=say("hint"),
        working=say("working", total=total, mean=decimal(mean)),
    )


def most_pairs(say: Say, hand: int = 10, family: int = 3) -> str:
    from vichinghi_lab.locales.numbers import decimal  # a released copy takes this cell, and lacks it

    sizes = [family] * (72 // family)
    mean = exact.expected_pairs(sizes, hand)
    return say("mean", hand=hand, mean=decimal(mean, digits=3))


AGE = 14
STEPS = (
    story("story", 1),
    game("game", 4, timed=False),
    guess(commonest, 2, "predict"),
    explorer("hands", 7, "HandLab", "experiment", event="pairs"),
    guess(two_pairs, 7, "count"),
    guess(mean, 5),
    guess(cook, 3, "explain"),
    explain("one_number", 3),
    code(own_event, 5, my_event=(three_rows, more_pairs, one_pair, five_pairs, two_triplets)),
    exercises(6, 6),
    story("remember", 3, "remember"),
    exercise(lottery, 4, "beyond"),
    code(most_pairs, 0, "open", hand=range(2, 73), family=(2, 3, 4, 6)),
)
