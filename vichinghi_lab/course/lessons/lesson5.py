"""The complement, the pigeonhole principle and the birthday problem."""

from fractions import Fraction
from math import comb

from ... import exact
from ...engine import Deck
from ...locales.numbers import chance
from ...workings.working import working
from ..cells import Cell, Exercise, Guess
from ..step import Say, code, exercise, exercises, explain, explorer, game, guess, story


def even_chance(say: Say) -> Cell:
    return Guess(say("prompt"), between=(1, len(Deck.standard())))


def three_cards(say: Say) -> Cell:
    deck = Deck.standard()
    p = exact.p_twins(deck, 3)
    return Exercise(
        say("prompt"),
        p,
        cards=[family[0] for family in deck.families[6:8]],
        mistakes={3 * exact.p_twins(deck, 2): say("added"), 1 - p: say("opposite")},
        hints=say("hint"),
        working=working(exact.p_twins, deck.sizes, 3),
    )


def comparisons(say: Say) -> Cell:
    deck = Deck.standard()
    anyone, mine = exact.p_twins(deck, 12), exact.p_twin_of_mine(deck, 12)
    return Guess(
        say("prompt"),
        comb(12, 2),
        between=(1, 200),
        explanation=[
            say("half", few=comb(6, 2)),
            say("mine", others=12 - 1, mine=chance(mine)),
            say("anyone", anyone=chance(anyone)),
        ],
    )


def birthdays(say: Say, people: int = 25, days: int = 365, together: int = 2) -> Cell:
    return Guess(
        say("prompt", people=people, days=days, together=together),
        exact.p_birthday(days, people, together),
        kind="chance",
        explanation=working(exact.p_birthday, days, people, together),
    )


def a_six(say: Say) -> Cell:
    none = Fraction(5, 6) ** 4
    return Exercise(
        say("prompt"),
        1 - none,
        mistakes={Fraction(4, 6): say("added"), none: say("opposite")},
        hints=say("hint"),
        working=say("working", none=none, p=chance(1 - none)),
    )


AGE = 14
STEPS = (
    story("story", 1),
    game("game", 5, players=6),
    guess(even_chance, 2, "predict"),
    explorer("hands", 5, "HandLab", "experiment", hand=4),
    exercise(three_cards, 7, "count"),
    explorer("curve", 5, "TwinCurve"),
    guess(comparisons, 4, "explain"),
    explain("lucky", 3),
    code(birthdays, 6, people=range(2, 61), days=(7, 12, 30, 52, 365), together=(2, 3)),
    exercises(5, 5),
    story("remember", 3, "remember"),
    exercise(a_six, 4, "beyond"),
    explorer("design", 0, "DeckDesigner", "open", deck="standard", challenge="coin"),
)
