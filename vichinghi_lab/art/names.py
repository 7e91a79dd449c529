"""A short name for each picture, so that a chart or a page can speak of one without carrying it."""

import re
from collections.abc import Callable
from functools import lru_cache

from ..engine import TRAITS, Face, Viking
from ..engine.cards import Outfit
from ..locales import lookup, text
from .cards import CARD_SIZE, TILE_SIZE, describe, drawing, trait_drawing
from .scenery import BACK
from .shapes import Shape
from .svg import picture

Drawn = tuple[list[Shape], tuple[int, int], Callable[[str], str]]


def name_of(viking: Viking | Face) -> str:
    """The other names are "back", and a trait with its value, such as "nose2".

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
    if (trait := name[:-1]) in TRAITS and name[-1] in "012":
        value = int(name[-1])
        return trait_drawing(trait, value), TILE_SIZE, lambda lang: lookup(lang, f"art.value.{trait}")[value]
    raise KeyError(name)


@lru_cache(maxsize=1024)
def svg_of(name: str, lang: str) -> str:
    shapes, size, words = drawn(name)
    return picture(shapes, (0, 0, *size), words(lang))
