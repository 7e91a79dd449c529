"""Permutations, arrangements and combinations, with and without repetition."""

from math import comb, factorial, perm

from ...engine import Deck
from ..cells import Cell, Exercise, Guess
from ..step import Say, code, exercise, exercises, explain, explorer, game, guess, story


def in_a_row(say: Say) -> Cell:
    answers = [say("minutes"), say("hours"), say("days"), say("month")]
    orders, day = factorial(10), 24 * 60 * 60
    return Guess(
        say("prompt"),
        answers[3],
        choices=answers,
        cards=[family[0] for family in Deck.standard().families[:10]],
        explanation=say("why", orders=orders, days=orders // day),
    )


def four_cases(say: Say, n: int = 10, k: int = 3) -> str:
    ordered, ordered_again = perm(n, k), n**k
    crews, crews_again = comb(n, k), comb(n + k - 1, k)
    return say("counts", n=n, k=k, d=ordered, dr=ordered_again, c=crews, cr=crews_again)


def delegates(say: Say) -> Cell:
    pairs, teachers = comb(20, 2), 6
    return Exercise(
        say("prompt"),
        pairs * teachers,
        mistakes={
            perm(20, 2) * teachers: say("order"),
            pairs + teachers: say("added"),
            comb(20 + teachers, 3): say("mixed"),
        },
        hints=say("hint"),
        working=say("working", pairs=pairs, answer=pairs * teachers),
    )


AGE = 14
STEPS = (
    story("story", 1),
    game("game", 5, timed=False),
    guess(in_a_row, 3, "predict"),
    explorer("every_way", 8, "CountingLab", "experiment", vikings=5),
    explorer("folding", 8, "CountingLab", "count", view="fold"),
    explorer("anagrams", 4, "CountingLab", view="anagrams"),
    explain("dividing", 3, "explain"),
    explorer("packs", 4, "CountingLab", view="packs"),
    code(four_cases, 3, n=range(1, 25), k=range(11)),
    exercises(9, 4),
    story("remember", 3, "remember"),
    exercise(delegates, 4, "beyond"),
    explorer("triangle", 0, "CountingLab", "open", view="triangle"),
)
