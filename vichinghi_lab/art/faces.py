"""The four traits. A face is drawn last, over the whole outfit, so nothing can hide any of it.

Values differ by shape, never by colour. All have one skin, since a second tone would look like a fifth trait.
"""

from ..engine import Face
from .shapes import INK, WHITE, Shape, both, whole

SKIN = "#ffe6c9"
_NOSE = "#f58d78"
_THROAT = "#4a1017"
_TONGUE = "#f2607a"
_BOLD = 2.0
_OUTLINE = 2.8  # heavier than any line of an outfit, so that a beard is never taken for a chin

# All three meet the helmet along the same arch.
_SHAPES = (
    [Shape(whole("M50 36Q39 36 30 38C21 44 16 53 16 64C16 83 31 96 50 96"), SKIN, _OUTLINE)],
    [Shape(whole("M50 36Q36 36 24 39Q21 40 21 43L21 89Q21 95 27 95"), SKIN, _OUTLINE)],
    [Shape(whole("M50 36Q33 36 17 41Q13 42 14 46Q23 78 46 103Q48 105 50 105"), SKIN, _OUTLINE)],
)

_EYES = (
    [
        Shape(both("O38 51 9.5 10"), WHITE, _BOLD),
        Shape("O40 52 4 4.5O60 52 4 4.5", INK, 0),
        Shape("O41.5 50 1.3 1.3O61.5 50 1.3 1.3", WHITE, 0),
    ],
    [
        Shape(both("M28 49Q36 58 45 50"), None, 3),
        Shape(both("M30 52L27 55M35 54L34 58M40 54L41 57"), None, 1.6),
    ],
    [
        Shape(both("M29 47C27 60 42 62 46 53Z"), WHITE, _BOLD),
        Shape(both("O39 53.5 2.8 3"), INK, 0),
        Shape(both("M26 46L29 42L48 50L47 54Z"), INK, 1),
    ],
)

_NOSES = (
    [Shape("O50 65 8 8", _NOSE, _BOLD), Shape("O47.5 62 2.4 1.8", WHITE, 0)],
    [Shape("M48 58L71 67Q72 69 69 69L47 72Q40 66 48 58Z", _NOSE, _BOLD)],
    [
        Shape(whole("M50 60C43 60 38 62 38 68Q38 73 50 72"), _NOSE, _BOLD),
        Shape(both("O45 66.5 2.3 3"), INK, 0),
    ],
)

_MOUTHS = (
    [
        Shape(whole("M50 77Q42 77 35 74C36 85 43 90 50 90"), _THROAT, _BOLD),
        Shape("M43 87Q50 82 57 87Q50 90 43 87Z", "#8f2030", 0),
        Shape("M44 78L44 81Q46.5 84 49 81L49 78Z", WHITE, 0),
    ],
    [
        Shape("M43 78L43 84C43 94 57 94 57 84L57 78Q50 80 43 78Z", _TONGUE, _BOLD),
        Shape("M50 80L50 86", None, 1.3),
        Shape("M36 76Q50 82 64 76", None, 2.8),
    ],
    [
        Shape(whole("M50 77L41 77C34 77 35 88 42 87Q46 86 50 86"), WHITE, _BOLD),
        Shape("M37 82L63 82M43 77L43 86M50 77L50 86M57 77L57 86", None, 1.3),
    ],
)

TRAIT_SHAPES = {"mouth": _MOUTHS, "nose": _NOSES, "eyes": _EYES, "shape": _SHAPES}

# Where each trait lies on a card, whatever its value: x, y, width, height.
TRAIT_SPOTS = {
    "mouth": (33, 72, 34, 21),
    "nose": (36, 56, 37, 19),
    "eyes": (24, 39, 52, 24),
    "shape": (12, 34, 76, 74),
}

_CHEEKS = Shape(both("O32 66 4 3"), "#fdcbb0", 0)


def face_shapes(face: Face) -> list[Shape]:
    return [*_SHAPES[face.shape], _CHEEKS, *_EYES[face.eyes], *_MOUTHS[face.mouth], *_NOSES[face.nose]]
