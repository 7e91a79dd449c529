"""The wardrobe: six of each part. It is there to make children laugh and to lead them astray."""

from ..engine import Outfit
from .shapes import INK, WHITE, Shape, both, mirror, puffs, whole

STEEL = "#a9b8c4"
GOLD = "#f5bd30"
BONE = "#fff6dc"
WOOD = "#a9693a"
RED = "#d9402f"
BLUE = "#2f7fc1"
GREEN = "#4c9a45"
_SOOT = "#33384a"
_FINE = 1.0

_DYES = ("#e8691f", "#eab225", "#84502c", "#555163", "#c4c7d1", "#b8322b")
GROUNDS = ("#cfeaf5", "#fdeeb5", "#fbd9d9", "#d7edc6", "#cdf0e6", "#e6dcf5")  # one for each tunic

_RIM = whole("M50 37Q33 37 18 42Q14 38 18 33Q33 28 50 28")
_STUDS = both("O23 36 1.3 1.3O36 33 1.3 1.3") + "O50 32 1.3 1.3"
_DOME = "M22 34C21 3 79 3 78 34Z"
_SHINE = Shape("M31 25Q33 17 41 15Q36 20 35 25Z", WHITE, 0)

_HELMETS = (
    [  # horns
        Shape(both("M25 31C7 32 0 17 9 4C11 15 18 18 30 18Z"), BONE),
        Shape(_DOME, STEEL),
        _SHINE,
        Shape("M46 30L46 11L50 5L54 11L54 30Z" + _RIM, GOLD),
        Shape(_STUDS, INK, 0),
        Shape(both("M18 18Q14 22 14 27"), None, _FINE),
    ],
    [  # wings
        Shape(both(puffs("5 5 8 16 13 25 25 31", 0.5) + "L33 21Q24 8 5 5Z"), WHITE),
        Shape(whole("M50 5Q25 15 23 34"), GOLD),
        Shape(_RIM, BLUE),
        Shape("M50 15L55 21L50 27L45 21Z", RED),
        Shape(_STUDS, WHITE, 0),
        Shape(both("M8 16L20 19M13 25L23 24"), None, _FINE),
    ],
    [  # a cooking pot, with an arrow through it
        Shape("M10 23L88 9", None, 2),
        Shape("M97 7L88 15L86 4ZM17 22L10 16L4 18L9 23L6 29L13 28Z", RED),
        Shape(both("M23 26Q15 28 19 34"), None, 2.4),
        Shape("M22 34L25 13Q26 8 32 8L55 8L59 12L63 8L68 8Q74 8 75 13L78 34Z", "#d9824a"),
        Shape("M30 26L31 13L35 13L34 25Z", WHITE, 0),
        Shape(_RIM + "M57 17L68 16L69 24L58 25Z", STEEL),
    ],
    [  # antlers and fur
        Shape(
            both(
                "M29 26Q2 27 4 10Q7 6 9 11Q9 16 13 17L13 6Q16 2 18 6L19 17Q23 15 22 8Q26 4 28 9L27 17L34 19Z"
            ),
            "#e3bd84",
        ),
        Shape("M24 34C23 5 77 5 76 34Z", GREEN),
        Shape("M50 13L50 28M47 17L53 17M47 22L53 22", None, _FINE),
        Shape(whole(puffs("50 28 39 28 28 30 18 33 19 43", 0.55) + "L50 40"), BONE),
    ],
    [  # knitted by granny
        Shape(both("M25 28Q10 28 11 14Q17 21 29 19Z"), BONE),
        Shape("M22 34C22 6 78 6 78 34Z", RED),
        Shape("M27 26L34 19L42 23L50 17L58 23L66 19L73 26L66 23L58 27L50 21L42 27L34 23Z", WHITE, 0),
        Shape(puffs("50 4 44 7 45 13 50 15 55 13 56 7 50 4") + "Z" + _RIM, WHITE),
        Shape(both("M23 32L24 39M30 30L31 38M38 29L38 36M46 28L46 36"), None, _FINE),
    ],
    [  # ram's horns, and a lodger
        Shape("M23 34C22 11 78 11 77 34Z", "#7d8fa6"),
        Shape(_RIM, WOOD),
        Shape(both("M31 22C24 7 3 12 4 27C5 40 23 39 22 28Q26 28 31 22Z"), "#efd9a7"),
        Shape(both("M22 28C20 19 10 22 12 29Q15 32 17 28"), None, 1.3),
        Shape("M56 7L63 9L56 12Z", "#f07f24", _FINE),
        Shape("M43 19Q37 15 38 9L45 11C43 1 58 1 57 10Q59 17 54 19Z", "#ffe14d"),
        Shape("M35 17Q50 21 65 17Q63 27 50 26Q37 27 35 17Z", "#c99450"),
        Shape("O52.5 8 1.2 1.2", INK, 0),
        Shape("M39 21L47 24M48 21L56 24M56 21L61 21", None, _FINE),
    ],
)

# Each is an outline to dye, its strands, and its ribbons.
_HAIR = (
    (  # plaits
        whole(
            "M50 34L19 36Q7 42 8 56"
            + "L"
            + puffs("8 56 6 66 6 76 8 86", 0.35)[1:]
            + "L4 97L11 94L17 97L15 86Q20 81 18 72L30 66"
        ),
        both("M8 56L16 62M6 66L16 71M6 76L15 80"),
        both("M6 84L17 84L17 88L6 88Z"),
    ),
    (  # a haystack
        whole("M50 34L20 35L6 37L13 43L3 50L12 53L3 63L13 63L7 76L18 71L19 80L34 68"),
        "",
        "",
    ),
    (  # curls
        whole(puffs("22 34 10 42 7 55 8 68 16 78 30 74", 0.55)),
        both("M14 48Q8 51 13 55M14 62Q9 66 15 69"),
        "",
    ),
    (  # bunches
        whole("M22 35Q14 42 15 52C8 52 5 47 5 41C0 54 3 70 16 61Q17 71 30 72"),
        both("M6 55Q9 58 14 57"),
        both("O16 56 2.5 5"),
    ),
    (  # long, with a flick
        whole("M21 35C5 45 14 62 10 74Q8 80 3 79C4 92 20 93 34 84"),
        both("M15 52Q17 72 13 83"),
        "",
    ),
    (  # coils
        whole("M22 35Q15 40 15 46C0 44 0 68 16 66Q20 72 30 70"),
        both("M16 51C7 49 7 62 14 60"),
        "",
    ),
)

_BEARDS = (
    (  # a bush
        whole(puffs("17 62 13 76 15 90 22 103 34 113 50 117", 0.45)),
        both("M27 99Q28 105 34 104M39 107Q42 113 47 110"),
        "",
    ),
    (  # two plaits
        whole("M18 62C10 84 18 99 33 104Q30 110 35 114L32 122L39 120L45 122L43 114Q48 111 46 107L50 107"),
        both("M33 104L42 108"),
        both("M34 112L44 112L44 116L34 116Z"),
    ),
    (  # a thicket
        whole("M18 62L10 79L16 79L11 94L20 92L19 106L28 102L31 115L38 109L43 120L50 113"),
        both("M31 99L33 105M41 104L42 110"),
        "",
    ),
    (  # a fork with curled tips
        whole("M18 62C9 86 20 100 33 105Q35 112 27 112C30 124 48 122 50 109"),
        both("M40 102Q43 112 36 117"),
        "",
    ),
)

_NECKWEAR = (
    [  # beads
        Shape(both("O28 97 3 3O39 108 3 3"), GOLD, 1.2),
        Shape(both("O33 103 3 3") + "O50 113 5 5", "#5fd0d6", 1.2),
        Shape(both("O44 111 2 2"), WHITE, _FINE),
    ],
    [  # a scarf
        Shape("M53 104L55 121L67 119L64 100Z", "#f58fb0"),
        Shape("M27 84Q20 92 27 101Q50 116 73 101Q80 92 73 84Z", "#f58fb0"),
        Shape("M55 114L66 112M59 120L59 117M63 119L63 116M31 98Q38 103 44 103", None, _FINE),
    ],
)

_SHOULDERS = whole("M50 84L33 86Q8 92 7 124")
_TUNICS = (
    [Shape(_SHOULDERS, RED), Shape("M12 104L88 104L90 109L10 109ZM9 114L91 114L92 119L8 119Z", WHITE, 0)],
    [Shape(_SHOULDERS, BLUE), Shape("M9 114L20 108L30 116L40 108L50 116L60 108L70 116L80 108L91 114")],
    [Shape(_SHOULDERS, GREEN), Shape(both("O22 107 5 5"), GOLD), Shape(both("O22 107 1.5 1.5"), INK, 0)],
    [
        Shape(_SHOULDERS, "#8b5fbf"),
        Shape(whole(puffs("33 86 20 91 11 101 14 112 26 111 36 104", 0.45)), BONE),
    ],
    [Shape(_SHOULDERS, "#e98a2b"), Shape("M17 96L24 90L84 124L66 124ZM83 96L76 90L16 124L34 124Z", WOOD)],
    [
        Shape(_SHOULDERS, "#8394a5"),
        Shape(
            puffs("14 102 26 102 38 102 50 102 62 102 74 102 86 102")
            + puffs("8 113 20 113 32 113 44 113 56 113 68 113 80 113 92 113"),
            None,
            _FINE,
        ),
    ],
)

_MITTEN = "#c98a55"


def _on_the_right(shapes: list[Shape]) -> list[Shape]:
    return [shape._replace(path=mirror(shape.path)) for shape in shapes]


_PROPS = (
    [  # a raven
        Shape("M21 98L33 102L21 106Z", GOLD, 1.2),
        Shape("M3 121L7 109Q5 97 11 94L9 89L14 92L16 88L17 93Q23 95 22 104Q28 118 13 119Z", _SOOT),
        Shape("O16 100 3.6 3.6", WHITE, 0),
        Shape("O17 100 1.5 1.5", INK, 0),
        Shape("M10 108Q13 116 19 109Q14 120 10 108Z", WHITE, 0),
        Shape("M15 119L15 123M20 118L21 123"),
    ],
    _on_the_right(
        [  # a fish
            Shape("M19 102L27 104L20 111ZM15 113L25 121L15 120L8 123Z", "#f07f24", 1.2),
            Shape("M6 86L10 91L13 85C24 94 23 108 15 116C3 110 1 96 6 86Z", "#62c6d9"),
            Shape("O13 96 3 3", WHITE, _FINE),
            Shape("O13 96 1.2 1.2", INK, 0),
            Shape("M5 101Q13 105 20 99M9 107Q11 110 13 107Q15 110 17 106", None, _FINE),
        ]
    ),
    _on_the_right(
        [  # an axe
            Shape("M13 94L17 93L24 123L19 123Z", WOOD),
            Shape(
                "M14 100Q10 98 8 92Q0 103 7 116Q10 109 16 107Q22 107 27 112Q32 103 25 96Q21 101 14 100Z",
                "#e3ebf0",
            ),
            Shape("M14 100L19 99L21 107L16 108Z", GOLD, _FINE),
        ]
    ),
    [  # a sheep
        Shape("M11 118L11 122M22 118L22 122", None, 3),
        Shape(puffs("16 97 8 100 5 108 8 116 17 119 26 116 29 108 25 100 16 97") + "Z", WHITE),
        Shape("M13 103L6 106Q9 109 12 107Q12 117 17 117Q22 117 22 107Q25 109 28 106L21 103Z", _SOOT, _FINE),
        Shape("O14.5 107 2.2 2.2O19.5 107 2.2 2.2", WHITE, 0),
        Shape("O15 107.5 1 1O19 106.5 1 1", INK, 0),
    ],
    [  # a shield
        Shape("O17 109 13 13", BONE, 2),
        Shape("M17 109L17 97Q28 98 29 109L5 109Q6 120 17 121Z", RED, _FINE),
        Shape("O17 109 4 4", STEEL),
    ],
    _on_the_right(
        [  # a drumstick
            Shape("M16 110L21 117C17 123 26 125 26 120C32 120 29 112 25 115L20 107Z", WHITE),
            Shape("M21 110C22 100 19 92 12 92Q12 97 8 96Q8 100 4 99C2 108 10 112 17 113Z", "#c9732e"),
            Shape("M11 104L13 106M15 100L17 103", None, _FINE),
        ]
    ),
)


def _dyed(locks: tuple[str, str, str], dye: str, ribbon: str) -> list[Shape]:
    outline, strands, ribbons = locks
    shapes = Shape(outline, dye), Shape(strands, None, _FINE), Shape(ribbons, ribbon, 1.2)
    return [shape for shape in shapes if shape.path]


def outfit_shapes(outfit: Outfit) -> list[Shape]:
    dye = _DYES[outfit.dye]
    beardless = outfit.beard - len(_BEARDS)
    return [
        *_TUNICS[outfit.tunic],
        *_dyed(_HAIR[outfit.hair], dye, BLUE),
        *(_NECKWEAR[beardless] if beardless >= 0 else _dyed(_BEARDS[outfit.beard], dye, GOLD)),
        *_HELMETS[outfit.helmet],
        *_PROPS[outfit.prop],
    ]


# For a face that is shown for its own sake: one helmet and nothing to mislead.
PLAIN = _HELMETS[0]
