"""A viking's card inside a plot."""

from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PathCollection
from matplotlib.transforms import Affine2D

from ..art.cards import CARD_SIZE, drawing
from ..art.shapes import INK
from ..engine import Face, Viking
from .stamps import outline


class _Card(PathCollection):
    """Only its centre and width are data: it finds its size when drawn, and so is never squashed."""

    def __init__(self, ax: Axes, viking: Viking | Face, x: float, y: float, width: float) -> None:
        self._shapes = drawing(viking)
        self._place = ax, x, y, width
        super().__init__(
            [outline(shape.path) for shape in self._shapes],
            facecolors=[shape.fill or "none" for shape in self._shapes],
            edgecolors=INK,
            joinstyle="round",
            capstyle="round",
            snap=False,
            clip_on=False,
            in_layout=False,
            zorder=3,
        )

    def draw(self, renderer: RendererBase) -> None:
        ax, x, y, width = self._place
        left, centre, right = ax.transData.transform([(x - width / 2, y), (x, y), (x + width / 2, y)])
        scale = abs(right[0] - left[0]) / CARD_SIZE[0]
        centred = Affine2D().translate(-CARD_SIZE[0] / 2, -CARD_SIZE[1] / 2)
        self.set_transform(centred.scale(scale, -scale).translate(*centre))
        point = renderer.points_to_pixels(1.0)
        self.set_linewidth([shape.line * scale / point for shape in self._shapes])
        super().draw(renderer)


def draw_viking(ax: Axes, viking: Viking | Face, x: float, y: float, width: float) -> Axes:
    """Draw a card centred on (x, y), `width` wide in the units of x, and upright whatever the axes.

    On the screen its height is 5/4 of its width. The limits of the axes are left alone.
    """
    ax.add_collection(_Card(ax, viking, x, y, width), autolim=False)
    return ax
