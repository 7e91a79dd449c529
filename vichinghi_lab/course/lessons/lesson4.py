"""Frequency, and the law of large numbers."""

from fractions import Fraction

from ...engine import Deck
from ...locales.numbers import chance
from ..cells import Cell, Exercise, Guess
from ..step import Say, exercise, exercises, explain, explorer, game, guess, story


def hundred(say: Say) -> Cell:
    return Guess(say("prompt"), between=(0, 100))


def ticks(say: Say) -> Cell:
    deck = Deck.standard()
    found = [deck.deal(18, seed=seed).triplets > 0 for seed in range(20)]
    marks = " ".join("✓" if yes else "✗" for yes in found)
    frequency = Fraction(sum(found), len(found))
    return Exercise(
        say("prompt", hands=len(found), marks=marks),
        frequency,
        kind="chance",
        hints=say("hint"),
        working=say("working", ticks=sum(found), hands=len(found), frequency=chance(frequency)),
    )


def bad_luck(say: Say) -> Cell:
    answers = [say("paid_back"), say("watered_down"), say("learns")]
    return Guess(say("prompt"), answers[1], choices=answers, explanation=[say("no_memory"), say("law")])


def late_number(say: Say) -> Cell:
    numbers, late, draws = 90, 72, 180
    p = Fraction(5, numbers)
    return Exercise(
        say("prompt", numbers=numbers, late=late, draws=draws),
        draws * p,
        mistakes={(late + draws) * p: say("due"), Fraction(draws, numbers): say("one_ball")},
        hints=say("hint"),
        working=say("working", numbers=numbers, p=p, draws=draws, times=draws * p),
    )


AGE = 11
STEPS = (
    story("story", 1),
    game("game", 6),
    guess(hundred, 3, "predict"),
    explorer("hands", 10, "HandLab", "experiment", event="triplet"),
    exercise(ticks, 4, "count"),
    explorer("funnel", 7, "Convergence", deck="standard", hand=7),
    guess(bad_luck, 3, "explain"),
    explain("trust", 3),
    exercises(4, 6),
    story("remember", 3, "remember"),
    exercise(late_number, 4, "beyond"),
)
