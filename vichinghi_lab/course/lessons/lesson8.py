"""Decisions, a Markov chain, and a model beside the real game."""

from fractions import Fraction

from ... import exact, strategies
from ...engine import Deck
from ...locales.numbers import decimal
from ...strategies import Strategy
from ...workings.working import working
from ..cells import Cell, Exercise, Guess, StrategyLab
from ..step import Say, code, exercise, exercises, explain, explorer, game, guess, story


def best_plan(say: Say) -> Cell:
    plans = [strategies.always, strategies.keep_last_row, strategies.triplets_only]
    return Guess(say("prompt"), choices=[strategies.name(plan) for plan in plans])


def last_step(say: Say) -> Cell:
    deck = Deck.standard()
    p = exact.p_twins(deck.sizes[2:], 18, at_least=3)
    whole = working(exact.expected_turns, deck.sizes, 18, strategies.keep_last_row)
    return Guess(
        say("prompt", p=decimal(p, digits=3)),
        1 / p,
        between=(1, 10),
        cards=deck.families[:2],
        explanation=[say("equation"), say("whole"), whole],
    )


def assumption(say: Say) -> Cell:
    answers = [say("cards"), say("rows"), say("fresh")]
    return Guess(say("prompt"), answers[2], choices=answers, explanation=[say("table"), say("why")])


def two_waiting(pairs: int, triplets: int, hand: int) -> bool:
    return pairs < 2


def one_waiting(pairs: int, triplets: int, hand: int) -> bool:
    return pairs < 1


def empty_board(pairs: int, triplets: int, hand: int) -> bool:
    return pairs + triplets == 0


def before_triplets(pairs: int, triplets: int, hand: int) -> bool:
    return triplets == 0


def after_triplets(pairs: int, triplets: int, hand: int) -> bool:
    return triplets > 0


def own_plan(say: Say, my_plan: Strategy = two_waiting) -> Cell:
    deck = Deck.standard()
    return Guess(
        say("prompt"),
        exact.expected_turns(deck, 18, my_plan),
        between=(1, 20),
        explanation=lambda: StrategyLab(deck, mine={say("name"): my_plan}, games=20, guess=False),
    )


def two_heads(say: Say) -> Cell:
    p = Fraction(1, 2)
    mean = (1 / p + 1) / p
    return Exercise(
        say("prompt"),
        mean,
        mistakes={2 / p: say("any_two"), 1 / p: say("first")},
        hints=say("hint"),
        working=say("working", mean=mean),
    )


AGE = 16
STEPS = (
    story("story", 1),
    game("game", 7, level="hard", plans=("always", "keep_last_row", "triplets_only"), timed=False),
    guess(best_plan, 3, "predict"),
    # Few games at a press, since in a room one computer races for the whole class.
    explorer("races", 9, "StrategyLab", "experiment", games=20),
    guess(last_step, 8, "count"),
    guess(assumption, 4, "explain"),
    explain("advice", 3),
    code(own_plan, 4, my_plan=(two_waiting, one_waiting, empty_board, before_triplets, after_triplets)),
    exercises(8, 3),
    story("remember", 3, "remember"),
    exercise(two_heads, 5, "beyond"),
    story("better_model", 0, "open"),
)
