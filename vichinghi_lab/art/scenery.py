"""The longship and the back of a card."""

from .faces import SKIN
from .outfits import BLUE, BONE, GOLD, GREEN, PLAIN, RED, STEEL, WOOD
from .shapes import INK, WHITE, Shape, box, moved, placed, puffs

SHIP_SIZE = (160, 125)
_DARK_WOOD = "#7b4526"


def _stripe(i: int) -> Shape:
    """One of the five cloths of a sail that is full of wind."""
    top, foot = (44 + 13 * i, 57 + 13 * i), (43 + 14 * i, 57 + 14 * i)
    rise = [0, 3, 4.5, 4.5, 3, 0]
    return Shape(
        f"M{top[0]} 20L{top[1]} 20Q{top[1] + 15} 42 {foot[1]} {68 - rise[i + 1]}"
        f"L{foot[0]} {68 - rise[i]}Q{top[0] + 15} 42 {top[0]} 20Z",
        BONE if i % 2 else RED,
    )


def _sailor(x: int, beard: str) -> list[Shape]:
    return placed(
        [
            Shape("M-4 -4Q-10 -4 -9 -11Q-7 -7 -3 -7ZM4 -4Q10 -4 9 -11Q7 -7 3 -7Z", BONE, 1),
            Shape("O0 4 7 6", beard, 1),
            Shape("O0 0 5.5 5", SKIN, 1),
            Shape("M-6 -2C-6 -11 6 -11 6 -2Z", STEEL, 1),
            Shape("O-1.5 0.7 0.9 0.9O3 0.7 0.9 0.9", INK, 0),
        ],
        x,
        79,
    )


SHIP = [
    Shape("M77 5Q86 2 92 6Q97 8 103 6Q97 14 89 12Q83 10 77 13Z", GOLD),
    Shape("M43 68L28 84M113 68L124 84", None, 1),
    Shape(box(75, 4, 4, 86, 1), _DARK_WOOD),
    *map(_stripe, range(5)),
    Shape(box(39, 17, 75, 4, 2), _DARK_WOOD),
    *_sailor(50, "#e8691f"),
    *_sailor(68, "#eab225"),
    *_sailor(88, "#c4c7d1"),
    *_sailor(106, "#b8322b"),
    Shape("M133 33L126 24L126 35L119 35L124 44L118 48L125 53L120 59L128 62L123 69L131 71Z", GREEN),
    Shape("M143 48Q151 50 152 56L154 52L158 53Q154 45 144 45Z", RED, 1),
    Shape(
        "M30 85Q75 92 120 85C135 80 132 66 127 53C122 38 130 30 139 32Q143 33 145 36L153 36Q158 38 155 44"
        "L141 46L150 51Q147 56 139 52C150 76 146 108 116 113L42 113C18 109 8 88 12 68"
        "C2 62 4 45 16 45C27 45 28 59 19 60Q15 59 16 55Q13 60 20 66Q19 82 30 85Z",
        WOOD,
        2,
    ),
    Shape("M16 86Q24 99 44 100L114 100Q134 98 141 80M30 106L127 106M133 60L138 58M135 68L140 66", None, 1),
    Shape("M145 45.5L147 49L149 45ZO137 39 3.6 3.6", WHITE, 1),
    Shape("O138 39 1.6 1.6O152 39 1 1", INK, 0),
    Shape(
        "".join(moved("M0 0L2 1L-3 10L-3 13L-8 20L-11 18L-7 11L-5 9Z", 49 + 18 * i, 97) for i in range(4)),
        BONE,
        1,
    ),
    *(Shape(f"O{41 + 18 * i} 93 8 8", fill) for i, fill in enumerate((GOLD, BLUE, BONE, GREEN, GOLD))),
    Shape("".join(f"O{41 + 18 * i} 93 2.4 2.4" for i in range(5)), STEEL, 1),
    Shape(
        puffs(" ".join(f"{x} 108" for x in range(4, 157, 19)), 0.5) + "Q158 122 146 122L14 122Q2 122 4 108Z",
        "#4aa8dd",
    ),
    Shape("".join(moved("M0 0Q5 3 10 0Q5 5 0 0Z", x, 116) for x in range(18, 140, 19)), WHITE, 0),
]

_WAVES = "".join(puffs(" ".join(f"{x} {y}" for x in range(14, 87, 12)), 0.5) for y in (13, 20, 102, 109))

# The first shape is the card's edge. Paper leaves it out, so that a printer's slip does not show.
BACK = [
    Shape(box(1, 1, 98, 123, 8), BONE),
    Shape(box(6, 6, 88, 113, 5), "#2a72ab"),
    Shape(_WAVES, None, 1.2),
    Shape("O50 62.5 37 37", GOLD, 2),
    Shape("O50 62.5 32 32", RED, 1.2),
    Shape(
        "M40 70C39 58 61 58 60 69Q60 73 55 76Q53 77 53 80L47 80Q46 74 51 72C57 68 46 63 46 70ZO50 86 3.5 3.5",
        WHITE,
        1.2,
    ),
    *placed(PLAIN, 20, 36, 0.6),
]
