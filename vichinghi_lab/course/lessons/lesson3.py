"""Favourable and possible cases, with and without order and repetition."""

from fractions import Fraction
from math import comb, perm

from ... import exact
from ...engine import Deck
from ...locales.numbers import chance
from ..cells import Cell, Exercise, Guess, SampleSpace
from ..step import Say, exercise, exercises, explain, explorer, game, guess, story


def ten_draws(say: Say) -> Cell:
    return Guess(say("prompt"), between=(0, 10), cards=Deck.build([3] * 4, seed=82).families)


def all_hands(say: Say) -> Cell:
    tiny = Deck.build([3] * 4, seed=82)
    ordered, hands = perm(len(tiny), 2), comb(len(tiny), 2)
    return Guess(
        say("prompt", cards=len(tiny)),
        hands,
        between=(1, 200),
        cards=tiny.families,
        explanation=[
            say("order", ordered=ordered, hands=hands),
            lambda: SampleSpace(tiny, guess=False),
            say("ratio"),
            say("names"),
        ],
    )


def big_deck(say: Say) -> Cell:
    deck = Deck.standard()
    cases = [(3, len(deck)), (2, len(deck)), (2, len(deck) - 1), (1, 2)]
    answers = [say("case", favourable=favourable, possible=possible) for favourable, possible in cases]
    p = chance(exact.p_twins(deck, 2))
    return Guess(
        say("prompt", cards=len(deck)),
        answers[2],
        choices=answers,
        cards=deck.families[4][:1],
        explanation=[
            say("left", left=len(deck) - 1),
            deck.families[4][1:],
            say("result", p=p, cards=len(deck)),
        ],
    )


def urn(say: Say) -> Cell:
    favourable, possible = comb(4, 2), comb(10, 2)
    p, red = Fraction(favourable, possible), Fraction(4, 10)
    return Exercise(
        say("prompt"),
        p,
        mistakes={red: say("one_ball"), red * red: say("put_back"), 2 * p: say("mixed"), p / 2: say("mixed")},
        hints=say("hint"),
        working=say("working", possible=possible, favourable=favourable, p=chance(p)),
    )


AGE = 11
STEPS = (
    story("story", 1),
    game("game", 6, ((3,) * 6, 3), players=2),
    guess(ten_draws, 3, "predict"),
    explorer("hands", 6, "HandLab", "experiment", deck=((3,) * 4, 82), hand=2),
    guess(all_hands, 12, "count"),
    guess(big_deck, 5, "explain"),
    explain("half", 3),
    exercises(3, 6),
    story("remember", 4, "remember"),
    exercise(urn, 4, "beyond"),
)
