"""A whole card, as shapes and as words."""

from ..engine import TRAITS, Face, Viking
from ..locales import lookup, text
from .faces import SKIN, TRAIT_SHAPES, face_shapes
from .outfits import GROUNDS, PLAIN, outfit_shapes
from .shapes import Shape, box, curves, placed

CARD_SIZE = (100, 125)
TILE_SIZE = (100, 100)
_SKY = "#d3eaf6"
_ZOOM = {"mouth": 2.4, "nose": 2.8, "eyes": 1.7, "shape": 1.1}
_EDGE = box(1, 1, 98, 123, 8)


def drawing(viking: Viking | Face) -> list[Shape]:
    """A card from back to front, beginning with its ground. A bare face gets a plain helmet."""
    if isinstance(viking, Viking):
        ground = Shape(_EDGE, GROUNDS[viking.outfit.tunic])
        return [ground, *outfit_shapes(viking.outfit), *face_shapes(viking.face)]
    return [Shape(_EDGE, _SKY), *PLAIN, *face_shapes(Face(*viking))]


def trait_drawing(trait: str, value: int) -> list[Shape]:
    """One value of one trait, in the middle of a square tile."""
    shapes, zoom = TRAIT_SHAPES[trait][value], _ZOOM[trait]
    corners = [points[-1] for shape in shapes for _, points in curves(shape.path) if points]
    dx, dy = (50 - zoom * (min(along) + max(along)) / 2 for along in zip(*corners, strict=True))
    tile = Shape(box(0, 0, *TILE_SIZE, 14), _SKY if trait == "shape" else SKIN, 0)
    return [tile, *placed(shapes, dx, dy, zoom)]


def describe(face: Face, lang: str | None = None) -> str:
    """The four traits in words. The outfit is left out, so twins sound the same.

    >>> describe(Face(mouth=1, nose=0, eyes=2, shape=1), "en")
    'square face, angry eyes, ball nose, tongue out'
    """
    words = {trait: lookup(lang, f"art.value.{trait}")[v] for trait, v in zip(TRAITS, face, strict=True)}
    return text(lang, "art.face", **words)
