"""A whole card, as shapes and as words."""

from ..engine import TRAITS, Face, Viking
from ..locales import lookup, text
from .faces import face_shapes
from .outfits import GROUNDS, PLAIN, outfit_shapes
from .shapes import Shape, box

CARD_SIZE = (100, 125)
_EDGE = box(1, 1, 98, 123, 8)


def drawing(viking: Viking | Face) -> list[Shape]:
    """A card from back to front, beginning with its ground. A bare face gets a plain helmet."""
    if isinstance(viking, Viking):
        ground = Shape(_EDGE, GROUNDS[viking.outfit.tunic])
        return [ground, *outfit_shapes(viking.outfit), *face_shapes(viking.face)]
    return [Shape(_EDGE, "#e4f1f7"), *PLAIN, *face_shapes(Face(*viking))]


def describe(face: Face, lang: str | None = None) -> str:
    """The four traits in words. The outfit is left out, so twins sound the same.

    >>> describe(Face(mouth=1, nose=0, eyes=2, shape=1), "en")
    'square face, angry eyes, ball nose, tongue out'
    """
    words = {trait: lookup(lang, f"art.value.{trait}")[v] for trait, v in zip(TRAITS, face, strict=True)}
    return text(lang, "art.face", **words)
