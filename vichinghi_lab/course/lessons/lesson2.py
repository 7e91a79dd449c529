"""The product rule, and results that are not equally likely."""

from ... import exact
from ...engine import Deck
from ..cells import Cell, Exercise, Guess
from ..step import Say, exercise, exercises, explain, explorer, game, guess, story


def two_traits(say: Say) -> Cell:
    everybody = sorted(Deck.build([1] * 81, seed=1).cards, key=lambda viking: viking.face)
    first = [viking for viking in everybody if viking.face.eyes == viking.face.shape == 0]
    by_mouth = [[viking for viking in first if viking.face.mouth == mouth] for mouth in range(3)]
    return Guess(
        say("prompt"),
        len(first),
        between=(1, 20),
        cards=first[::4],
        explanation=[say("rows"), *by_mouth, say("product", faces=len(first))],
    )


def new_mouth(say: Say) -> Cell:
    each = 3 * 3 * 3
    return Exercise(
        say("prompt"),
        4 * each,
        mistakes={3 * each + 1: say("one_more"), 4 + 3 + 3 + 3: say("added")},
        hints=say("hint"),
        working=say("working", each=each, faces=4 * each),
    )


def olaf(say: Say) -> Cell:
    faces = {shared: p * 3**4 for shared, p in exact.shared_traits().items()}
    answers = [say("yes"), say("no")]
    return Guess(
        say("prompt"),
        answers[1],
        choices=answers,
        explanation=[say("counts", one=faces[1], four=faces[4]), say("why")],
    )


def coin_and_die(say: Say) -> Cell:
    return Exercise(
        say("prompt"),
        2 * 6,
        mistakes={2 + 6: say("added"), 6: say("heads_only")},
        hints=say("hint"),
        working=say("working", results=2 * 6),
    )


AGE = 8
STEPS = (
    story("story", 1),
    game("game", 6, "junior", level="easy", timed=False),
    guess(two_traits, 6, "predict"),
    explorer("faces", 11, "FaceBuilder", "experiment"),
    exercise(new_mouth, 5, "count"),
    guess(olaf, 4, "explain"),
    explain("multiply", 4),
    exercises(2, 6),
    story("remember", 4, "remember"),
    exercise(coin_and_die, 3, "beyond"),
)
