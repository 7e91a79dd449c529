"""What a bag may hold besides vikings: dice, coins, balls, lottery numbers and the forty Italian cards.

Whatever differs in colour also differs in its mark.
"""

from .cards import CARD_SIZE, TILE_SIZE
from .shapes import INK, WHITE, Shape, box, moved, placed, whole

SUITS = ("coins", "cups", "swords", "clubs")
_GOLD, _CREAM = "#ffd23f", "#fffaf0"
_DISC = "O50 50 45 45"
_STAR = whole("M50 24L57 42L76 43L61 55L66 74L50 63")
BALLS = {
    "red": ("#e0533d", "O50 50 14 14"),
    "blue": ("#3f8fd2", box(34, 34, 32, 32, 3)),
    "green": ("#3aa876", "M50 27L73 67L27 67Z"),
    "yellow": (_GOLD, _STAR),
}
_PIPS = ("4", "26", "246", "0268", "02468", "023568")  # places in a square of nine
# Strokes in a box 20 wide and 36 high.
_DIGITS = (
    "O10 18 9 18",
    "M3 8L12 0L12 36",
    "M1 8C2 -3 19 -3 19 9C19 18 4 26 1 36L20 36",
    "M2 4C10 -5 28 8 8 17C28 20 18 44 1 32",
    "M15 36L15 0L0 25L21 25",
    "M18 0L4 0L2 16C26 7 24 46 1 33",
    "M16 1C4 -2 1 12 1 25O10 25 9 11",
    "M0 0L20 0L7 36",
    "O10 8 8 8O10 26 9 10",
    "M4 35C16 38 19 24 19 11O10 11 9 11",
)
_EMBLEMS = {
    "coins": [Shape("O50 84 29 29", "#f5b400", 2.5), Shape(moved(_STAR, 7.5, 41, 0.85, 0.85), "#fff0c7", 2)],
    "cups": [Shape(whole("M50 56L76 56Q76 86 55 90L55 103L68 108L68 114L50 114"), "#e0533d", 2.5)],
    "swords": [
        Shape(whole("M50 46L58 57L57 95L50 95"), "#8fc3ec", 2.5),
        Shape(whole("M50 93L70 93L70 101L54 101L55 117L50 117"), "#27629c", 2.5),
    ],
    "clubs": [
        Shape("M52 92Q60 72 82 78Q74 98 52 92Z", "#3aa876", 2.5),
        Shape(whole("M50 49Q65 49 63 66Q58 90 55 110Q58 117 50 117"), "#a9713a", 2.5),
        Shape("O46 63 2 3O53 78 2 3", INK, 0),
    ],
}
# A feathered cap, a horseshoe and a crown.
_FIGURES = {
    8: "M58 38Q60 20 76 21Q80 10 91 9Q90 20 84 25Q90 30 90 38Z",
    9: "M62 40C48 2 100 2 86 40L78 38C88 14 60 14 70 38Z",
    10: "M60 38L57 13L67 24L74 10L81 24L91 13L88 38Z",
}

Token = tuple[list[Shape], tuple[int, int]]


def die(pips: int) -> Token:
    dots = "".join(f"O{28 + 22 * (int(at) % 3)} {28 + 22 * (int(at) // 3)} 8 8" for at in _PIPS[pips - 1])
    return [Shape(box(6, 6, 88, 88, 16), WHITE, 4), Shape(dots, INK, 0)], TILE_SIZE


def coin(heads: bool) -> Token:
    head = [Shape("O50 50 20 23", "#fff0c7", 3), Shape("O43 45 1.5 2O57 45 1.5 2M41 58Q50 66 59 58", None, 3)]
    cross = [Shape(whole("M50 24L57 24L57 43L76 43L76 57L57 57L57 76L50 76"), WHITE, 3)]
    return [Shape(_DISC, _GOLD if heads else "#b9c3cc", 4), *(head if heads else cross)], TILE_SIZE


def ball(colour: str) -> Token:
    fill, mark = BALLS[colour]
    return [Shape(_DISC, fill, 4), Shape(mark, WHITE, 2)], TILE_SIZE


def lottery_ball(number: int, played: bool) -> Token:
    ground = Shape(box(5, 5, 90, 90, 22), _GOLD, 7) if played else Shape(_DISC, WHITE, 3)
    return [ground, *placed(_written(number), 56 - 17.5 * len(str(number)) - 1, 27, 1.25)], TILE_SIZE


def italian_card(rank: int, suit: str) -> Token:
    ground = Shape(box(1, 1, 98, 123, 8), "#ffe9b8" if rank in _FIGURES else _CREAM, 2.5)
    figure = [Shape(_FIGURES[rank], _GOLD, 2.5)] if rank in _FIGURES else []
    return [ground, *placed(_written(rank), 7, 10, 0.9), *figure, *_EMBLEMS[suit]], CARD_SIZE


def _written(number: int) -> list[Shape]:
    return [Shape(moved(_DIGITS[int(digit)], 27 * at), None, 5.5) for at, digit in enumerate(str(number))]
