"""Union, intersection, independence, trees, total probability and repeated trials."""

from fractions import Fraction

from ... import exact
from ...engine import Deck
from ...locales.numbers import chance
from ..cells import Cell, Exercise, Guess
from ..step import Say, code, exercise, exercises, explain, explorer, game, guess, story


def either(say: Say) -> Cell:
    deck = Deck.standard()
    tongues = sum(viking.face.mouth == 1 for viking in deck)
    angry = sum(viking.face.eyes == 2 for viking in deck)
    added = tongues + angry
    return Guess(
        say("prompt", tongues=tongues, angry=angry),
        choices=[say("fewer", added=added), say("added", added=added), say("more", added=added)],
    )


def cups_or_figure(say: Say) -> Cell:
    cards, cups, figures, both = 40, 10, 12, 3
    good = cups + figures - both
    return Exercise(
        say("prompt", cards=cards, cups=cups, figures=figures, both=both),
        Fraction(good, cards),
        mistakes={
            Fraction(cups + figures, cards): say("twice"),
            Fraction(good - both, cards): say("only_one"),
            Fraction(both, cards): say("and"),
        },
        hints=say("hint"),
        working=say("working", cards=cards, cups=cups, figures=figures, both=both, good=good),
    )


def apart(say: Say) -> Cell:
    answers = [say("yes"), say("no")]
    return Guess(say("prompt"), answers[1], choices=answers, explanation=say("why"))


def sixes(say: Say, throws: int = 4, wanted: int = 1) -> str:
    die = {"six": 1, "other": 5}
    law = exact.law(die, throws, lambda draw: draw.count("six"), replace=True)
    exactly = chance(law.get(wanted, 0))
    at_least = chance(sum(p for count, p in law.items() if count >= wanted))
    return say("result", throws=throws, wanted=wanted, exactly=exactly, at_least=at_least)


def late_bus(say: Say) -> Cell:
    rain, if_rain, if_dry = Fraction(1, 4), Fraction(3, 5), Fraction(1, 15)
    wet, dry = rain * if_rain, (1 - rain) * if_dry
    return Exercise(
        say("prompt"),
        wet + dry,
        mistakes={if_rain + if_dry: say("added"), (if_rain + if_dry) / 2: say("mean"), wet: say("one_path")},
        hints=say("hint"),
        working=say("working", wet=wet, dry=dry, answer=wet + dry),
    )


_EITHER = {"bag": "vikings", "event": [{"of": "mouth1"}, {"of": "eyes2"}], "join": "or"}
_KING = {"bag": "cards", "event": [{"of": "king"}], "given": [{"of": "figure"}]}

AGE = 14
STEPS = (
    story("story", 3),
    game("game", 4, timed=False),
    guess(either, 3, "predict"),
    explorer("faces", 10, "OpenLab", "experiment", "standard", problem=_EITHER),
    exercise(cups_or_figure, 6, "count"),
    explorer("tree", 12, "OpenLab", problem="second_red", view="tree"),
    explorer("given", 0, "OpenLab", "explain", problem=_KING),
    guess(apart, 0),
    explain("apart_or_independent", 0),
    code(sixes, 0, throws=range(2, 21), wanted=range(7)),
    exercises(10, 0),
    story("remember", 5, "remember"),
    exercise(late_bus, 7, "beyond"),
    explorer("own", 0, "OpenLab", "open"),
)
