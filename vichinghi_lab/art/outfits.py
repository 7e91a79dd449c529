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

_DYES = ("#e8691f", "#e8a617", "#84502c", "#5d586e", "#b1b6c4", "#b8322b")
GROUNDS = ("#b3def2", "#fbe59b", "#f9c4c8", "#c2e3a4", "#a9e2d4", "#d6c8f0")  # one for each tunic

_RIM = whole("M50 37Q33 37 18 42Q14 38 18 33Q33 28 50 28")
_STUDS = both("O23 36 1.3 1.3O36 33 1.3 1.3") + "O50 32 1.3 1.3"
_DOME = "M22 34C21 3 79 3 78 34Z"
_SHINE = Shape("M31 25Q33 17 41 15Q36 20 35 25Z", WHITE, 0)

_HELMETS = (
    [  # horns
        Shape(both("M25 31C7 32 0 17 9 4C11 15 18 18 30 18Z"), BONE),
        Shape(_DOME, STEEL),
        _SHINE,
        Shape("M46 28L46 11L50 5L54 11L54 28Z" + _RIM, GOLD),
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
        Shape(both("M23 27C12 24 11 33 21 32"), None, 2.4),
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
        Shape("M27 26L34 19L42 23L50 17L58 23L66 19L73 26L66 23L58 27L50 21L42 27L34 23Z", WHITE, 0.6),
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
        whole(puffs("20 36 8 52 6 62 6 72 8 82", 0.35) + "L4 94L9 91L12 95L17 91L15 82Q20 78 18 70L30 66"),
        both("M8 52L14 57M6 62L12 67L16 63M6 72L12 77L17 73"),
        both("M6 81L17 81L17 85L6 85Z"),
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
        whole("M22 35Q14 42 16 50C2 44 1 60 4 73L7 68L10 75L12 68L16 71Q14 63 17 58Q18 71 30 72"),
        both("M14 53Q6 55 7 68M14 56Q11 61 12 68"),
        both("O16 53 3 4.5"),
    ),
    (  # long, with a flick
        whole("M21 35C5 45 14 62 10 74Q8 80 3 79C4 92 20 93 34 84"),
        both("M15 52Q17 72 13 83"),
        "",
    ),
    (  # a pudding-bowl cut
        whole("M22 35Q5 42 5 68L9 66L11 70L15 67L18 71L30 68"),
        both("M14 50Q10 57 9 66"),
        "",
    ),
)

_BEARDS = (
    (  # a bush
        whole(puffs("17 62 13 76 15 90 22 103 34 113 50 117", 0.45)),
        both("M19 85Q18 90 22 93M29 97Q27 102 31 106M42 104Q40 109 43 113"),
        "",
    ),
    (  # tied with a bow
        whole("M18 62C8 88 20 106 46 113L41 122L47 120L50 123"),
        both("M27 96Q32 104 42 108"),
        whole("M50 110Q48 110 47 111L39 108Q36 113 39 118L47 115Q48 116 50 116"),
    ),
    (  # a thicket
        whole("M18 62L10 79L16 79L11 94L20 92L19 106L28 102L31 115L38 109L43 120L50 113"),
        both("M31 99L33 105M41 104L42 110"),
        "",
    ),
    (  # a fork
        whole("M18 62C6 88 20 112 40 122Q42 112 50 109"),
        both("M23 94Q27 106 35 113M34 100Q35 106 39 109"),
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
    [
        Shape(_SHOULDERS, RED),
        Shape("M12 104L88 104L90 109L10 109ZM8 114L92 114L93 119L7 119Z", WHITE, _FINE),
    ],
    [Shape(_SHOULDERS, BLUE), Shape("M9 114L20 108L30 116L40 108L50 116L60 108L70 116L80 108L91 114")],
    [Shape(_SHOULDERS, GREEN), Shape(both("M21 101L26 107L21 113L16 107Z"), GOLD)],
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


def _on_the_right(shapes: list[Shape]) -> list[Shape]:
    return [shape._replace(path=mirror(shape.path)) for shape in shapes]


_PROPS = (
    [  # a raven
        Shape("M22 97Q31 97 35 103L22 105Z", GOLD, 1.2),
        Shape("M3 120L8 109Q7 98 12 94L9 89L14 91L16 87L18 92Q24 94 23 104Q28 118 15 119L10 117Z", _SOOT),
        Shape("O17 99 3.8 3.8", WHITE, 0),
        Shape("O18 99 1.6 1.6", INK, 0),
        Shape("M13 106Q21 105 19 112Q16 116 8 116Z", "#7b86a8", 0),
        Shape("M15 119L15 123M20 118L21 123M24 101L32 102"),
    ],
    _on_the_right(
        [  # a fish
            Shape("M14 102L23 96L24 106ZM26 112L36 106L33 114L35 122ZM13 116L17 122L21 115Z", "#f07f24", 1.2),
            Shape("M3 104C11 96 23 102 29 113C19 120 8 119 3 111L8 109Z", "#62c6d9"),
            Shape("O11 105 3 3", WHITE, _FINE),
            Shape("O10.5 105 1.2 1.2", INK, 0),
            Shape("M16 103Q18 110 13 116M20 108Q22 110 20 112O6 96 1.5 1.5O10 90 2.2 2.2", None, _FINE),
        ]
    ),
    _on_the_right(
        [  # an axe
            Shape("M16 96L20 95L28 122L23 123Z", WOOD),
            Shape("M22 99Q12 102 7 94C0 101 3 116 13 119Q13 110 24 107Z", "#e3ebf0"),
            Shape("M10 98Q6 107 13 114", None, _FINE),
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
        Shape("O17 108 13.5 13.5", WOOD),
        Shape("O17 108 11 11", GOLD, _FINE),
        Shape(
            "M17 108Q11 102 17 97Q24 97 27 103Q23 103 17 108Q26 106 27 113Q23 119 17 119"
            "Q20 115 17 108Q15 117 7 113Q5 108 7 103Q10 108 17 108Z",
            BLUE,
            _FINE,
        ),
        Shape("O17 108 3.5 3.5", "#e3ebf0", 1.2),
    ],
    _on_the_right(
        [  # a drumstick
            Shape("M18 113L23 118C21 123 29 124 28 119C33 119 31 111 26 114L21 109Z", WHITE),
            Shape("M23 110C21 105 22 96 13 95C3 94 0 108 9 112Q14 113 19 115Z", "#c9732e"),
            Shape("M7 104Q7 98 13 98Q9 100 7 104Z", WHITE, 0),
            Shape("M12 108L15 105M16 110L18 108", None, _FINE),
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
        *(_NECKWEAR[beardless] if beardless >= 0 else _dyed(_BEARDS[outfit.beard], dye, "#5fd0d6")),
        *_HELMETS[outfit.helmet],
        *_PROPS[outfit.prop],
    ]


# For a face that is shown for its own sake: one helmet and nothing to mislead.
PLAIN = _HELMETS[0]
