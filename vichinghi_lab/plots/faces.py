"""The 81 faces: as a tree, as a grid, and in piles by how much they are like one face."""

from collections.abc import Iterable
from itertools import product
from typing import Any

from matplotlib.axes import Axes

from ..art import describe
from ..engine import ALL_FACES, TRAITS, Face, Viking
from ..locales import BadInput, lookup, text
from . import style
from .collage import TALL, Collage, Point, Trait


def as_face(given: Any, lang: str | None = None) -> Face:
    """The face of a viking, or the one that four numbers name."""
    if isinstance(given, Viking):
        return given.face
    traits = tuple(given) if isinstance(given, tuple | list) else ()
    if traits not in ALL_FACES:
        raise BadInput("faces.error.face", lang, given=given)
    return ALL_FACES[ALL_FACES.index(traits)]


def piles(face: Face) -> list[list[Face]]:
    """The faces that share 0, 1, 2, 3 and 4 traits with this one."""
    return [[other for other in ALL_FACES if _shared(face, other) == count] for count in range(5)]


def _shared(face: Face, other: Face) -> int:
    return len(TRAITS) - len(face.differences(other))


def plot_face_tree(
    face: Face | Viking | Iterable[int] = ALL_FACES[0],
    *,
    ax: Axes | None = None,
    lang: str | None = None,
    theme: str = "light",
) -> Axes:
    """The tree of four choices among three, with the path to one face lit."""
    face, page = as_face(face, lang), Collage(ax, theme)
    margin = 150 if page.width > 560 else 106
    across, levels = page.width - margin - 26, (10, 76, 166, 246, 316)
    page.height(412)

    def place(path: tuple[int, ...]) -> Point:
        share = sum(value / 3 ** (depth + 1) for depth, value in enumerate(path)) + 0.5 / 3 ** len(path)
        return margin + across * share, levels[len(path)]

    for depth, trait in enumerate(TRAITS, 1):
        paths = list(product(range(3), repeat=depth))
        branches = [(place(path[:-1]), place(path)) for path in paths]
        page.curves(branches, edgecolor=page.ink.muted, linewidth=2.1 - 0.35 * depth, alpha=0.7)
        x, y = place(face[:depth])
        page.curves([(place(face[: depth - 1]), (x, y))], edgecolor=page.ink.exact, linewidth=5.5, z=1.5)
        tile = min(58 - 8 * depth, across / len(paths) - 1.5)
        if tile >= 13:
            page.pictures([(Trait(trait, path[-1]), *place(path)) for path in paths], tile)
        else:
            page.dots([place(path) for path in paths], min(6, tile + 0.5), page.ink.muted, z=1.2)
        if tile >= 13:
            page.plates([(x, y, tile + 8, tile + 8)], z=4, corner=tile / 4, **page.lit)
            page.pictures([(Trait(trait, face[depth - 1]), x, y)], tile, z=5)
        else:
            page.dots([(x, y)], 13, page.ink.mine, z=5, markeredgecolor=page.ink.text, markeredgewidth=2)
        name = lookup(lang, f"art.trait.{trait}")
        page.words(0, y - 11, name, style.SMALL if margin > 106 else 12, ha="left", color=page.ink.muted)
        count = f"{3 ** (depth - 1)} × 3 = {3**depth}" if depth > 1 else "3"
        page.words(0, y + 11, count, 18 if margin > 106 else 13, ha="left", fontweight="bold")
    page.dots([place(())], 14, page.ink.exact)
    x, _ = place(face)
    page.curves([((x, levels[-1]), (x, 350))], edgecolor=page.ink.exact, linewidth=5.5, z=1.5)
    page.pictures([(face, x, 376)], 52)
    words = text(lang, "faces.tree.number", number=ALL_FACES.index(face) + 1)
    side = 1 if x < page.width / 2 else -1
    page.words(x + 36 * side, 376, words, ha="left" if side > 0 else "right")
    return page.finish(text(lang, "faces.tree.sentence", face=describe(face, lang)))


def plot_all_faces(
    face: Face | Viking | Iterable[int] = ALL_FACES[0],
    shared: int | None = None,
    *,
    ax: Axes | None = None,
    lang: str | None = None,
    theme: str = "light",
) -> Axes:
    """All 81 faces in a grid, with one face lit, or those that share exactly `shared` traits with it."""
    face, page = as_face(face, lang), Collage(ax, theme)
    if shared not in (None, *range(5)):
        raise BadInput("explorer.error.whole", lang, name="shared", least=0, most=4, given=shared)
    step = min(60, (page.width - 20) / 10.4)
    card, tile, gap = step - 10, step * 0.6, 8
    rise, head = card * TALL + 9, 2 * tile + 12
    left = (page.width - head - 9 * step - 2 * gap) / 2
    page.height(head + 9 * rise + 2 * gap + 4)

    def x(eyes: int, shape: int) -> float:
        return left + head + (3 * eyes + shape + 0.5) * step + eyes * gap

    def y(mouth: int, nose: int) -> float:
        return head + (3 * mouth + nose + 0.5) * rise + mouth * gap

    first, second = tile / 2 + 2, 1.5 * tile + 6
    bands = [(x(a, 1), first, 3 * step - 8, tile) for a in range(3)]
    bands += [(left + first, y(a, 1), tile, 3 * rise - 8) for a in range(3)]
    page.plates(bands, facecolor=page.ink.grid)
    heads = [(Trait("eyes", a), x(a, 1), first) for a in range(3)]
    heads += [(Trait("mouth", a), left + first, y(a, 1)) for a in range(3)]
    for a, b in product(range(3), repeat=2):
        heads += [(Trait("shape", b), x(a, b), second), (Trait("nose", b), left + second, y(a, b))]
    page.pictures(heads, tile)

    spot = {other: (x(other.eyes, other.shape), y(other.mouth, other.nose)) for other in ALL_FACES}
    page.pictures([(other, *spot[other]) for other in ALL_FACES], card)
    lit = [face] if shared is None else piles(face)[shared]
    page.light([(*spot[other], step - 3, rise - 3) for other in lit])
    corner = card * 0.38, -card * 0.5
    marks = [("★", spot[face][0] - corner[0], spot[face][1] + corner[1])]
    if shared is None:
        sentence = text(lang, "faces.grid.sentence", face=describe(face, lang))
    else:
        page.fade([(*spot[other], card + 1, card * TALL + 1) for other in ALL_FACES if other not in lit])
        marks += [("✓", spot[other][0] + corner[0], spot[other][1] + corner[1]) for other in lit]
        sentence = text(lang, "faces.grid.lit", n=len(lit), traits=lookup(lang, "faces.sharing")[shared])
    page.badges(marks, max(13, card * 0.36))
    return page.finish(sentence)


def plot_shared_traits(
    face: Face | Viking | Iterable[int] = ALL_FACES[0],
    *,
    ax: Axes | None = None,
    lang: str | None = None,
    theme: str = "light",
) -> Axes:
    """A bar chart made of the 81 faces, piled up by how many traits each shares with one face."""
    face, page = as_face(face, lang), Collage(ax, theme)
    groups, column = piles(face), page.width / 5
    step = min(48, (column - 14) / 4)
    rise = step * TALL
    floor = 34 + 8 * rise
    page.height(floor + 60)
    placed = []
    for count, group in enumerate(groups):
        middle, wide = (count + 0.5) * column, min(4, len(group))
        for at, other in enumerate(group):
            placed.append((other, middle + (at % 4 - (wide - 1) / 2) * step, floor - (at // 4 + 0.5) * rise))
        top = floor - -(-len(group) // 4) * rise
        page.words(middle, top - 18, str(len(group)), 24, fontweight="bold")
        page.words(middle, floor + 22, str(count), 18)
    page.pictures(placed, step - 1.5)
    page.light([(*placed[-1][1:], step + 5, rise + 5)])
    page.plates([(page.width / 2, floor + 5, page.width, 1.5)], corner=0, facecolor=page.ink.muted)
    page.words(page.width / 2, floor + 48, text(lang, "faces.piles.axis"))
    counts = {f"n{count}": len(group) for count, group in enumerate(groups)}
    return page.finish(text(lang, "faces.piles.sentence", **counts))
