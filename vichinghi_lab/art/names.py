"""A short name for each picture, so that a chart or a page can speak of one without carrying it."""

import re
from collections.abc import Callable
from functools import lru_cache

from ..engine import TRAITS, Face, Viking
from ..engine.cards import Outfit
from ..locales import lookup, text
from . import tokens
from .cards import CARD_SIZE, TILE_SIZE, describe, drawing, trait_drawing
from .scenery import BACK
from .shapes import Shape, box
from .svg import picture

Drawn = tuple[list[Shape], tuple[int, int], Callable[[str], str]]


def name_of(viking: Viking | Face) -> str:
    """The other names are "back", a trait with its value ("nose2"), and "board" with pairs and triplets.

    >>> name_of(Face(0, 1, 2, 0))
    'face0120'
    """
    if isinstance(viking, Viking):
        return "card" + "".join(map(str, (*viking.face, *viking.outfit)))
    return "face" + "".join(map(str, viking))


def drawn(name: str) -> Drawn:
    """Its shapes, their width and height, and its words in a language. Otherwise `KeyError`."""
    if name == "back":
        return list(BACK), CARD_SIZE, lambda lang: text(lang, "art.back")
    if re.fullmatch(r"face[0-2]{4}|card[0-2]{4}[0-5]{6}", name):
        digits = [*map(int, name[4:])]
        face = Face(*digits[:4])
        subject = Viking(0, face, Outfit(*digits[4:])) if digits[4:] else face
        return drawing(subject), CARD_SIZE, lambda lang: describe(face, lang)
    if re.fullmatch(r"board[0-3]{2}", name):
        return _board(int(name[5]), int(name[6])), (50, 59), lambda lang: ""
    if (trait := name[:-1]) in TRAITS and name[-1] in "012":
        value = int(name[-1])
        return trait_drawing(trait, value), TILE_SIZE, lambda lang: lookup(lang, f"art.value.{trait}")[value]
    return _token(name)


def _token(name: str) -> Drawn:
    """Such as "die6", "heads", "ball_red", "card_cups10", "lotto90", or "mine90" if it was played."""
    found = re.fullmatch(r"([a-z]+)_?([a-z]*)([1-9][0-9]?)?", name)
    match found and (found[1], found[2], int(found[3] or 0)):
        case ("die", "", pips) if 1 <= pips <= 6:
            return *tokens.die(pips), lambda lang: str(pips)
        case ("heads" | "tails", "", 0):
            return *tokens.coin(name == "heads"), lambda lang: text(lang, f"art.token.{name}")
        case ("ball", colour, 0) if colour in tokens.BALLS:
            return *tokens.ball(colour), lambda lang: text(lang, f"art.token.{colour}")
        case ("lotto" | "mine" as kind, "", number) if number:
            return *tokens.lottery_ball(number, kind == "mine"), lambda lang: str(number)
        case ("card", suit, rank) if suit in tokens.SUITS and 1 <= rank <= 10:

            def words(lang: str) -> str:
                named = lookup(lang, "art.token")
                return text(lang, "art.token.card", rank=named["ranks"][rank - 1], suit=named["suits"][suit])

            return *tokens.italian_card(rank, suit), words
    raise KeyError(name)


def _board(pairs: int, triplets: int) -> list[Shape]:
    rows = [*[3] * triplets, *[2] * pairs, 0, 0, 0][:3]
    places = [
        (box(4 + 15 * at, 4 + 18 * row, 12, 15, 2), at < rows[row]) for row in range(3) for at in range(3)
    ]
    cards = [Shape(place, "#ffd23f", 1) if filled else Shape(place, "#6e4522", 0) for place, filled in places]
    return [Shape(box(1, 1, 48, 57, 5), "#9a6635", 1), *cards]


@lru_cache(maxsize=1024)
def svg_of(name: str, lang: str) -> str:
    shapes, size, words = drawn(name)
    return picture(shapes, (0, 0, *size), words(lang))
