"""Plots that are made of pictures: no axes, places counted in points from the top left corner."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary
from xml.etree import ElementTree
from zlib import crc32

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.collections import PathCollection
from matplotlib.patches import BoxStyle, PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from ..art import Shape, drawing
from ..art.cards import CARD_SIZE, TILE_SIZE, trait_drawing
from ..art.shapes import INK
from ..art.svg import picture
from ..engine import Face, Viking
from . import style
from .sheet import FONT, Sheet
from .viking import _path

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # centre x, centre y, width, height
TALL = CARD_SIZE[1] / CARD_SIZE[0]
_EDGE = 8  # what a Sheet keeps free around a plot without axes
_defined: WeakKeyDictionary[RendererBase, set[str]] = WeakKeyDictionary()  # the pictures in each SVG so far


class Trait(NamedTuple):
    name: str
    value: int


Subject = Viking | Face | Trait


class Collage:
    """Ask for `width`, lay the picture out, then give its `height` before drawing."""

    def __init__(self, ax: Axes | None, theme: str) -> None:
        self.ax, self.ink = style.begin(ax, theme, size=(860, 400))
        self._own = isinstance(self.ax.figure, Sheet)
        self.width = style.width(self.ax) - _EDGE if self._own else 760.0
        self._zoom = 1.0
        # Gold behind, and a heavy frame that still shows in grey.
        self.lit: dict[str, Any] = {"facecolor": self.ink.mine, "edgecolor": self.ink.text, "linewidth": 2}

    def height(self, height: float) -> None:
        """A figure of ours grows to fit. In somebody else's Axes the picture shrinks, lettering too."""
        ax, figure = self.ax, self.ax.figure
        ax.set_axis_off()
        ax.set(xlim=(0, self.width), ylim=(height, 0))
        if isinstance(figure, Sheet):
            figure.set_figheight((height + _EDGE) / 72)
        else:
            self._zoom = min(ax.bbox.width / self.width, ax.bbox.height / height) * 72 / figure.dpi
            ax.set_aspect("equal")

    def pictures(self, placed: Iterable[tuple[Subject, float, float]], width: float, z: float = 3) -> None:
        """Cards, faces or trait tiles, each centred on its place."""
        self.ax.add_artist(_Stamps(self.ax, placed, width)).set_zorder(z)

    def plates(self, boxes: Iterable[Box], *, z: float = 1, corner: float = 6, **look: Any) -> None:
        """Rounded boxes, all with one look."""
        rounded = BoxStyle.Round(pad=0, rounding_size=corner)
        self._patch([rounded(x - w / 2, y - h / 2, w, h, 1) for x, y, w, h in boxes], z, look)

    def light(self, boxes: Sequence[Box]) -> None:
        self.plates(boxes, z=2, **self.lit)

    def fade(self, boxes: Sequence[Box], by: float = 0.6) -> None:
        self.plates(boxes, facecolor=self.ink.ground, alpha=by, corner=2, z=4)

    def curves(self, ends: Iterable[tuple[Point, Point]], *, z: float = 1, **look: Any) -> None:
        """Branches that leave and arrive upright."""
        codes = [Path.MOVETO, Path.CURVE4, Path.CURVE4, Path.CURVE4]
        paths = [Path([(x, y), (x, (y + v) / 2), (u, (y + v) / 2), (u, v)], codes) for (x, y), (u, v) in ends]
        self._patch(paths, z, {"capstyle": "round", **look})

    def dots(self, places: Sequence[Point], size: float, colour: str, *, z: float = 3, **look: Any) -> None:
        if places:
            look = {"marker": "o", "markeredgewidth": 0, "linestyle": "", "clip_on": False, **look}
            xs, ys = zip(*places, strict=True)
            self.ax.plot(xs, ys, markersize=size * self._zoom, color=colour, zorder=z, **look)

    def badges(self, marks: Iterable[tuple[str, float, float]], size: float, *, strong: bool = True) -> None:
        """Short words on discs. They are markers, because hundreds of Texts would take a second."""
        by_word: dict[str, list[Point]] = defaultdict(list)
        for word, x, y in marks:
            by_word[word].append((x, y))
        # They lie on cards, which are light in every theme.
        disc, letters = (INK, "white") if strong else ("white", INK)
        for word, places in by_word.items():
            self.dots(places, size, disc, z=5, markeredgecolor=letters, markeredgewidth=0.8)
            self.dots(places, size * (0.56 if len(word) == 1 else 0.8), letters, z=6, marker=_letters(word))

    def words(self, x: float, y: float, words: str, size: float = FONT, **look: Any) -> None:
        look = {"color": self.ink.text, "ha": "center", "va": "center", "zorder": 7, **look}
        self.ax.text(x, y, words, fontsize=size * self._zoom, parse_math=False, **look)

    def finish(self, sentence: str) -> Axes:
        return style.finish(self.ax, sentence)

    def _patch(self, paths: Sequence[Path], z: float, look: dict[str, Any]) -> None:
        if paths:
            look = {"facecolor": "none", "edgecolor": "none", "clip_on": False, **look}
            look["linewidth"] = look.get("linewidth", 1) * self._zoom
            # add_patch would measure every curve to update limits that are already set.
            self.ax.add_artist(PathPatch(Path.make_compound_path(*paths), zorder=z, **look))


@lru_cache(maxsize=64)
def _letters(word: str) -> Path:
    path = TextPath((0, 0), word, size=20, prop="DejaVu Sans:bold")  # type: ignore[arg-type]
    middle = path.get_extents().get_points().mean(axis=0)
    return path.transformed(Affine2D().translate(*-middle))


def _drawing(subject: Subject) -> tuple[list[Shape], tuple[float, float]]:
    if isinstance(subject, Trait):
        return trait_drawing(*subject), TILE_SIZE
    return drawing(subject), CARD_SIZE


@lru_cache(maxsize=512)
def _definition(subject: Subject) -> tuple[str, ElementTree.Element, tuple[float, float]]:
    shapes, size = _drawing(subject)
    svg = picture(shapes, (0, 0, *size), "")
    return f"v{crc32(svg.encode()):x}", ElementTree.fromstring(svg)[0], size


class _Stamps(Artist):
    """Many copies of a few pictures. In SVG each picture is written once, and the copies refer to it."""

    def __init__(self, ax: Axes, placed: Iterable[tuple[Subject, float, float]], width: float) -> None:
        super().__init__()
        self._ax, self._width = ax, width
        self.places: dict[Subject, list[Point]] = defaultdict(list)
        for subject, x, y in placed:
            self.places[subject].append((x, y))
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        to_screen = self._ax.transData.transform
        width = abs(to_screen((self._width, 0))[0] - to_screen((0, 0))[0])
        for subject, places in self.places.items():
            if isinstance(renderer, RendererSVG):
                self._refer(renderer, subject, to_screen(places), width)
            else:
                self._paint(renderer, subject, to_screen(places), width)

    def _refer(self, renderer: Any, subject: Subject, centres: Any, width: float) -> None:
        name, group, (across, high) = _definition(subject)
        name, writer = f"{name}-{width * 100:.0f}", renderer.writer
        if name not in _defined.setdefault(renderer, set()):
            _defined[renderer].add(name)
            place = f"scale({width / across:.4f}) translate({-across / 2:g} {-high / 2:g})"
            writer.start("defs")
            writer.start("g", {**group.attrib, "id": name, "transform": place})
            for part in group:
                writer.element(part.tag.rpartition("}")[2], attrib=part.attrib)
            writer.end("g")
            writer.end("defs")
        for x, y in centres:
            copy = {"xlink:href": f"#{name}", "x": f"{x:.1f}", "y": f"{renderer.height - y:.1f}"}
            writer.element("use", attrib=copy)

    def _paint(self, renderer: RendererBase, subject: Subject, centres: Any, width: float) -> None:
        shapes, (across, high) = _drawing(subject)
        scale = width / across
        point: Any = renderer.points_to_pixels(1.0)
        card = PathCollection(
            [_path(shape.path) for shape in shapes],
            facecolors=[shape.fill or "none" for shape in shapes],
            linewidths=[shape.line * scale / point for shape in shapes],
            edgecolors=INK, joinstyle="round", capstyle="round", snap=False, figure=self._ax.figure,
        )  # fmt: skip
        for centre in centres:
            centred = Affine2D().translate(-across / 2, -high / 2)
            card.set_transform(centred.scale(scale, -scale).translate(*centre))
            card.draw(renderer)
