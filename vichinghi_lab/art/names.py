"""A short name for each picture, so that a chart or a page can speak of one without carrying it."""

import re
from collections.abc import Callable
from functools import lru_cache

from ..engine import TRAITS, Face, Viking
from ..engine.cards import Outfit
from ..locales import lookup, text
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
