"""Vikings and their traits inside a plot."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from ..art.names import drawn
from ..art.shapes import INK, curves

_CODES = {"M": Path.MOVETO, "L": Path.LINETO, "C": Path.CURVE4, "Z": Path.CLOSEPOLY}


@cache
def outline(path: str) -> Path:
    marks = [(point, _CODES[command]) for command, points in curves(path) for point in points or [(0, 0)]]
    return Path([point for point, _ in marks], [code for _, code in marks])


class Stamps(Artist):
    """Pictures by name, `width` points wide, centred on places of the data and upright whatever the axes."""

    def __init__(self, ax: Axes, names: Sequence[str], places: Sequence[Any], width: float) -> None:
        super().__init__()
        self._ax, self.names, self.places, self._width = ax, names, places, width

    def draw(self, renderer: RendererBase) -> None:
        point: Any = renderer.points_to_pixels(1.0)
        made: dict[str, tuple[PathCollection, Affine2D]] = {}
        for name, centre in zip(self.names, self._ax.transData.transform(self.places), strict=True):
            if name not in made:
                shapes, (across, high), _ = drawn(name)
                scale = self._width / across
                picture = PathCollection(
                    [outline(shape.path) for shape in shapes],
                    facecolors=[shape.fill or "none" for shape in shapes],
                    linewidths=[shape.line * scale for shape in shapes], alpha=self.get_alpha(),
                    edgecolors=INK, joinstyle="round", capstyle="round", snap=False, figure=self._ax.figure,
                )  # fmt: skip
                centred = Affine2D().translate(-across / 2, -high / 2)
                made[name] = picture, centred.scale(scale * point, -scale * point)
            picture, sized = made[name]
            picture.set_transform(sized + Affine2D().translate(*centre))
            picture.draw(renderer)
