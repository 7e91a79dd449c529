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


AGE = 11
STEPS = (
    story("story", 1),
    game("game", 7),
    guess(hundred, 3, "predict"),
    explorer("hands", 11, "HandLab", "experiment", event="triplet"),
    exercise(ticks, 5, "count"),
    explorer("funnel", 8, "Convergence", deck="standard", hand=7),
    guess(bad_luck, 4, "explain"),
    explain("trust", 4),
    exercises(4, 7),
)
