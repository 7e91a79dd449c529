"""Conditional probability, Bayes' theorem and waiting times."""

from fractions import Fraction

from ... import exact
from ...engine import Deck
from ...locales.numbers import chance
from ...workings.working import working
from ..cells import Cell, Exercise, Guess
from ..step import Say, code, exercise, exercises, explain, explorer, game, guess, story


def half_a_pack(say: Say) -> Cell:
    pair = Deck.standard().families[2][:2]
    return Guess(say("prompt"), cards=pair, choices=[say("up"), say("same"), say("down")])


def opposite(say: Say) -> Cell:
    places = exact.hiding_places(Deck.standard(), 4)
    seen = {"mine": places["mine"], "pack1": 12}
    return Guess(
        say("prompt"),
        exact.third_twin(places, seen)["pack2"],
        explanation=working(exact.third_twin, places, seen, outcome="pack2"),
    )


def hurried(say: Say) -> Cell:
    packs = {"pack1": 18, "pack2": 18, "pack3": 18}
    glanced, half = {"pack1": 18}, Fraction(1, 2)
    return Exercise(
        say("prompt"),
        exact.third_twin(packs, glanced, notice=half)["pack1"],
        mistakes={half / len(packs): say("joint"), half: say("reversed")},
        hints=say("hint"),
        working=working(exact.third_twin, packs, glanced, notice=half, outcome="pack1"),
    )


def shuffled(say: Say) -> Cell:
    answers = [say("no"), say("yes")]
    return Guess(say("prompt"), answers[0], choices=answers, explanation=say("why"))


def wait(say: Say, hidden: int = 36, missing: int = 2) -> Cell:
    return Guess(
        say("prompt", missing=missing, hidden=hidden),
        exact.expected_wait(hidden, missing=missing),
        between=(0, hidden),
        explanation=working(exact.expected_wait, hidden, missing=missing),
    )


def urns(say: Say) -> Cell:
    half, red_in_a, red_in_b = Fraction(1, 2), Fraction(4, 5), Fraction(2, 5)
    from_a, from_b = half * red_in_a, half * red_in_b
    red = from_a + from_b
    return Exercise(
        say("prompt"),
        from_a / red,
        mistakes={red_in_a: say("reversed"), from_a: say("joint"), half: say("before")},
        hints=say("hint"),
        working=say("working", from_a=from_a, from_b=from_b, red=red, answer=from_a / red),
    )


def where_next(say: Say, looks_at_a: int = 1, looks_at_b: int = 0, looks_at_c: int = 0) -> str:
    a, b, c = 30, 15, 9
    miss = Fraction(3, 4)
    weights = [a * miss**looks_at_a, b * miss**looks_at_b, c * miss**looks_at_c]
    in_a, in_b, in_c = (chance(weight / sum(weights)) for weight in weights)
    return say("after", a=a, b=b, c=c, in_a=in_a, in_b=in_b, in_c=in_c)


AGE = 16
STEPS = (
    story("story", 1),
    game("game", 6, timed=False),
    guess(half_a_pack, 3, "predict"),
    explorer("search", 8, "ThirdTwin", "experiment"),
    guess(opposite, 5, "count"),
    exercise(hurried, 7, "explain"),
    guess(shuffled, 2),
    explain("no_card_moved", 3),
    code(wait, 4, hidden=range(6, 55), missing=range(2, 7)),
    exercises(7, 4),
    story("remember", 3, "remember"),
    exercise(urns, 4, "beyond"),
    code(where_next, 0, "open", looks_at_a=range(5), looks_at_b=range(5), looks_at_c=range(5)),
)
