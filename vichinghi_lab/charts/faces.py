"""The 81 faces: as a tree, as a grid, and in piles by how much they are like one face."""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import product
from math import ceil
from typing import Any

from ..art.cards import describe
from ..art.names import name_of
from ..engine import ALL_FACES, TRAITS, Face, Viking
from ..locales import BadInput, lookup, resolve, text
from .chart import WIDTH, Chart, Mark
from .collages import TALL, Point, badges, box, labels, lit, pictures, veil

Given = Face | Viking | Iterable[int]

_ARTS = [[name_of(face)] for face in ALL_FACES]
_ROWS = range(len(ALL_FACES))
_LEVELS = (10, 72, 158, 236, 304)


def as_face(given: Any, lang: str | None = None) -> Face:
    """The face of a viking, or the one that four numbers name."""
    if isinstance(given, Viking):
        return given.face
    traits = tuple(given) if isinstance(given, tuple | list) else ()
    if traits not in ALL_FACES:
        raise BadInput("faces.error.face", lang, given=given)
    return ALL_FACES[ALL_FACES.index(traits)]


@cache
def alike(face: Face) -> list[list[Face]]:
    """The faces that share 0, 1, 2, 3 and 4 traits with this one."""
    return [[other for other in ALL_FACES if len(face.differences(other)) == 4 - n] for n in range(5)]


def tree(face: Given = ALL_FACES[0], *, lang: str | None = None, width: float = WIDTH) -> Chart:
    """The tree of four choices among three, with the path to one face lit."""
    face, wide = as_face(face, lang), width > 560
    margin, least = (146, 30) if wide else (108, 24)
    across = width - margin - 24

    def place(path: tuple[int, ...]) -> Point:
        share = sum(value / 3**depth for depth, value in enumerate(path, 1)) + 0.5 / 3 ** len(path)
        return margin + across * share, _LEVELS[len(path)]

    branches, nodes, chosen, names, counts = [], [], [], [], []
    for depth, trait in enumerate(TRAITS, 1):
        paths = list(product(range(3), repeat=depth))
        ends = [(*place(path[:-1]), *place(path)) for path in paths]
        branches.append(Mark("rules", f"to {trait}", ends, "muted", width=2.1 - 0.35 * depth, curved=True))
        # A touch on a fork finds the face that goes on from there as this one does.
        rows = [ALL_FACES.index((*path, *face[depth:])) for path in paths]
        tile, (x, y) = min(56 - 6 * depth, across / len(paths) - 1.5), place(face[:depth])
        if tile >= 14:
            nodes.append(pictures(trait, [(f"{trait}{p[-1]}", *place(p)) for p in paths], tile, rows=rows))
        else:
            nodes.append(Mark("dots", trait, [*map(place, paths)], "muted", size=min(6, tile + 1), rows=rows))
        chosen.append(lit(f"my {trait}", [box(x, y, *[max(tile, least) + 8] * 2)], 9))
        chosen.append(
            pictures(f"my {trait} picture", [(f"{trait}{face[depth - 1]}", x, y)], max(tile, least))
        )
        names.append((lookup(lang, f"art.trait.{trait}"), 0, y - 11))
        counts.append((f"{3 ** (depth - 1)} × 3 = {3**depth}" if depth > 1 else "3", 0, y + 11))
    stops = [*(place(face[:depth]) for depth in range(5)), (x, 340)]
    path = [(*stops[n], *stops[n + 1]) for n in range(5)]
    number = text(lang, "faces.tree.number", number=ALL_FACES.index(face) + 1)
    side, gap = ("right", 46) if x < width / 2 else ("left", -46)
    marks = [
        *branches,
        *nodes,
        Mark("rules", "path", path, "exact", width=5.5, curved=True),
        Mark("dots", "root", stops[:1], "exact", size=14),
        *chosen,
        pictures("mine", [(name_of(face), min(x, width - 32), 376)], 60),
        labels("traits", names, "muted", side="right", size=15 if wide else 12),
        labels("counts", counts, side="right", size=18 if wide else 13, bold=True),
        labels("number", [(number, x + gap, 376)] * wide, side=side),
    ]
    return _collage(width, 418, marks, text(lang, "faces.tree.sentence", face=describe(face, lang)), lang)


def grid(
    face: Given = ALL_FACES[0], shared: int | None = None, *, lang: str | None = None, width: float = WIDTH
) -> Chart:
    """All 81 faces in a grid, with one face lit, or those that share exactly `shared` traits with it."""
    face = as_face(face, lang)
    if shared not in (None, *range(5)):
        raise BadInput("explorer.error.whole", lang, name="shared", least=0, most=4, given=shared)
    heads, spot, card, height = _grid(width)
    bright = [face] if shared is None else alike(face)[shared]
    right, up = card * 0.38, card * 0.5
    marks = [*heads, lit(f"lit {shared}", [box(*spot[each], card + 6, card * TALL + 6) for each in bright])]
    marks.append(pictures("faces", [(name_of(each), *spot[each]) for each in ALL_FACES], card, rows=_ROWS))
    sentence = text(lang, "faces.grid.sentence", face=describe(face, lang))
    if shared is not None:
        dim = [box(*spot[each], card + 1, card * TALL + 1) for each in ALL_FACES if each not in bright]
        ticked = [("✓", spot[each][0] + right, spot[each][1] - up) for each in bright]
        marks += [veil(f"veil {shared}", dim, 0.62), badges(f"ticks {shared}", ticked, max(12, card * 0.36))]
        sentence = text(lang, "faces.grid.lit", n=len(bright), traits=lookup(lang, "faces.sharing")[shared])
    star = [(spot[face][0] - right, spot[face][1] - up)]
    marks.append(Mark("dots", "star", star, "mine", "dark", 1.2, size=max(18, card * 0.55), shape="star"))
    return _collage(width, height, marks, sentence, lang, None if shared is None else face)


def piles(face: Given = ALL_FACES[0], *, lang: str | None = None, width: float = WIDTH) -> Chart:
    """A bar chart made of the 81 faces, piled up by how many traits each shares with one face."""
    face, column = as_face(face, lang), width / 5
    abreast = 4 if width > 560 else 2
    step = min(48, column * 0.86 / abreast)
    rise, groups = step * TALL, alike(face)
    floor = 36 + 32 / abreast * rise
    spot, counts = {}, []
    for n, group in enumerate(groups):
        middle, first = (n + 0.5) * column, (min(abreast, len(group)) - 1) / 2
        for at, other in enumerate(group):
            spot[other] = middle + (at % abreast - first) * step, floor - (at // abreast + 0.5) * rise
        counts.append((str(len(group)), middle, floor - ceil(len(group) / abreast) * rise - 20))
    marks = [
        Mark("rules", "floor", [(0, floor + 5, width, floor + 5)], "muted", width=1.5),
        lit("mine", [box(*spot[face], step + 5, rise + 5)]),
        # Always in one order, so that each face flies to its new pile when the learner's changes.
        pictures("faces", [(name_of(each), *spot[each]) for each in ALL_FACES], step - 1.5, rows=_ROWS),
        labels("counts", counts, size=24, bold=True),
        labels("shared", [(str(n), (n + 0.5) * column, floor + 22) for n in range(5)], size=18),
        labels("axis", [(text(lang, "faces.piles.axis"), width / 2, floor + 48)]),
    ]
    sentence = text(lang, "faces.piles.sentence", **{f"n{n}": len(each) for n, each in enumerate(groups)})
    return _collage(width, floor + 60, marks, sentence, lang, face)


def found(faces: Collection[Face], *, of_all: bool, lang: str | None = None, width: float = WIDTH) -> Chart:
    """The faces that a class has built. Only `of_all` gives away how many there are, by leaving gaps."""
    columns = 14
    step = width / columns
    order = ALL_FACES if of_all else list(faces)
    spot = {
        each: ((at % columns + 0.5) * step, (at // columns + 0.5) * step * TALL)
        for at, each in enumerate(order)
    }
    gaps = [box(*spot[each], step - 5, step * TALL - 5) for each in order if each not in faces]
    placed = [(name_of(each), *spot[each]) for each in faces]
    marks = [
        Mark("boxes", "gaps", gaps, "", "muted", 1.2, (3, 3), size=4),
        pictures("faces", placed, step - 4, rows=range(len(faces))),
    ]
    sentence = text(lang, f"faces.class.{'of_all' if of_all else 'so_far'}", n=len(faces))
    table = [[text(lang, "faces.table.face")], *([describe(each, lang)] for each in faces)]
    height = ceil(len(order) / columns) * step * TALL
    return Chart.collage(width, height, marks, sentence, table, pictures=[[art] for art, _, _ in placed])


def _grid(width: float) -> tuple[list[Mark], dict[Face, Point], float, float]:
    """The heads of rows and columns, each face's place, a card's width, and the height of it all."""
    gap = 8 if width > 560 else 4
    step = min(54, (width - 2 * gap - 12) / 10.2)
    card, tile = step * 0.85, step * 0.6
    rise, head = card * TALL + step * 0.15, 2 * tile + 12
    left = (width - head - 9 * step - 2 * gap) / 2

    def x(eyes: int, shape: int) -> float:
        return left + head + (3 * eyes + shape + 0.5) * step + eyes * gap

    def y(mouth: int, nose: int) -> float:
        return head + (3 * mouth + nose + 0.5) * rise + mouth * gap

    first, second = tile / 2 + 1, 1.5 * tile + 5
    bands, heads = [], []
    for a in range(3):
        bands += [box(x(a, 1), first, 3 * step - 8, tile), box(left + first, y(a, 1), tile, 3 * rise - 8)]
        heads += [(f"eyes{a}", x(a, 1), first), (f"mouth{a}", left + first, y(a, 1))]
        for b in range(3):
            heads += [(f"shape{b}", x(a, b), second), (f"nose{b}", left + second, y(a, b))]
    spot = {face: (x(face.eyes, face.shape), y(face.mouth, face.nose)) for face in ALL_FACES}
    marks = [Mark("boxes", "bands", bands, "grid", size=6), pictures("heads", heads, tile)]
    return marks, spot, card, head + 9 * rise + 2 * gap + 2


def _collage(
    width: float, height: float, marks: list[Mark], sentence: str, lang: str | None, like: Face | None = None
) -> Chart:
    """A row for each face, which may say in what it is `like` another."""
    table = _table(resolve(lang), like)
    return Chart.collage(width, height, marks, sentence, table, pictures=_ARTS)


@cache
def _table(lang: str, like: Face | None) -> list[list[str]]:
    words = lookup(lang, "faces.table")
    if like is None:
        rows = [[str(n), describe(face, lang)] for n, face in enumerate(ALL_FACES, 1)]
        return [[words["number"], words["face"]], *rows]
    names = [lookup(lang, f"art.trait.{trait}") for trait in TRAITS]
    same = [[name for name, a, b in zip(names, face, like, strict=True) if a == b] for face in ALL_FACES]
    cells = [words["same"], *(", ".join(each) or words["nothing"] for each in same)]
    return [[row[1], cell] for row, cell in zip(_table(lang, None), cells, strict=True)]
