"""The islands of the course's map, each with a pair of twins on it."""

from collections.abc import Sequence

from ..engine import Viking
from .cards import drawing
from .outfits import BLUE, BONE, GOLD, GREEN, RED, STEEL, WOOD
from .shapes import INK, WHITE, Shape, box, placed, puffs

ISLAND_SIZE = (200, 140)

_SHORE = [
    Shape("O100 116 98 22", "#ffffff55", 0),
    Shape(
        "M10 113Q18 94 60 92L146 92Q186 96 190 113Q188 127 150 128Q100 136 48 128Q12 126 10 113Z", "#f6d98f"
    ),
]
_GROUND = puffs("24 106 50 113 82 116 118 116 152 113 177 106", 0.2) + "Q174 84 136 80L70 80Q26 82 24 106Z"
_PINE = [
    Shape(box(-3, -10, 6, 12, 1), WOOD),
    Shape("M0 -60L13 -39L7 -39L18 -22L11 -22L22 -7L-22 -7L-11 -22L-18 -22L-7 -39L-13 -39Z", "#2f7d4a"),
]
_HOUSE = [
    Shape(box(-24, -26, 48, 28, 1), WOOD),
    Shape("M-9 -68L9 -46M9 -68L-9 -46", None, 3),
    Shape("M0 -58Q22 -44 31 -19L20 -21L0 -42L-20 -21L-31 -19Q-22 -44 0 -58Z", RED),
    Shape("M-20 -21L0 -42L20 -21Z", BONE),
    Shape("M-7 2L-7 -10Q0 -21 7 -10L7 2Z", INK),
    Shape("O0 -29 3.5 3.5", GOLD, 1),
]
_PEAK = [
    Shape("M-34 0L-3 -76L12 -46L17 -54L32 0Q0 7 -34 0Z", "#8f9db3"),
    Shape("M-3 -76L9 -52L3 -55L-2 -46L-7 -55L-14 -49Z", WHITE),
]
_STONE = [
    Shape("M-20 0Q-25 -56 -2 -60Q22 -58 20 0Q0 5 -20 0Z", STEEL),
    Shape("M-6 -12L-6 -46L8 -37L-6 -29L8 -13", None, 2.6),
]
_BEACON = [
    Shape("M-10 -50Q-18 -64 -7 -72Q-6 -66 -2 -66Q-4 -78 5 -84Q5 -74 12 -68Q16 -58 10 -50Z", "#f0782a"),
    Shape("M-4 -50Q-8 -59 1 -65Q9 -56 4 -50Z", GOLD, 0),
    Shape("M-17 0L-12 -44L12 -44L17 0Q0 5 -17 0Z", BONE),
    Shape("M-15 -16L-13.5 -30L13.5 -30L15 -16Z", BLUE),
    Shape(box(-16, -51, 32, 8, 2), WOOD),
]
_SIGHTS = (_HOUSE, _PINE, _PEAK, _BEACON, _STONE)
_GRASSES = ("#8ccb62", "#a5d46a", "#79c27c")


def island(number: int, twins: Sequence[Viking]) -> list[Shape]:
    """Its look follows from the number."""
    shapes = [*_SHORE, Shape(_GROUND, _GRASSES[number % len(_GRASSES)])]
    shapes += placed(_PINE, 170, 100, 0.6) + placed(_SIGHTS[(number - 1) % len(_SIGHTS)], 46, 98)
    shapes.append(Shape("O113 108 46 5", GREEN, 0))
    for twin, x, y in zip(twins, (66, 112), (45, 48), strict=False):
        shapes += placed(drawing(twin), x, y, 0.5)
    return shapes
