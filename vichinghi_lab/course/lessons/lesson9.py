"""Permutations, arrangements and combinations, with and without repetition."""

from math import comb, factorial, perm

from ...engine import Deck
from ...locales.numbers import decimal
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
        explanation=say("why", orders=decimal(orders, digits=0), days=orders // day),
    )


def four_cases(say: Say, n: int = 10, k: int = 3) -> str:
    ordered, ordered_again = perm(n, k), n**k
    crews, crews_again = comb(n, k), comb(n + k - 1, k)
    d, dr, c, cr = (decimal(count, digits=0) for count in (ordered, ordered_again, crews, crews_again))
    return say("counts", n=n, k=k, d=d, dr=dr, c=c, cr=cr)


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
    story("story", 3),
    game("game", 4, timed=False),
    guess(in_a_row, 3, "predict"),
    explorer("every_way", 9, "CountingLab", "experiment", vikings=5),
    explorer("folding", 12, "CountingLab", "count", view="fold"),
    explorer("anagrams", 0, "CountingLab", view="anagrams"),
    explain("dividing", 4, "explain"),
    explorer("packs", 6, "CountingLab", "count", view="packs"),
    code(four_cases, 0, n=range(1, 25), k=range(11)),
    exercises(9, 0),
    story("remember", 5, "remember"),
    exercise(delegates, 4, "beyond"),
    explorer("triangle", 0, "CountingLab", "open", view="triangle"),
)
