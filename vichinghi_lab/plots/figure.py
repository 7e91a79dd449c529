"""The figure that a chart is painted on when the caller brings none. It is no business of pyplot's."""

import warnings
from base64 import b64encode
from functools import lru_cache
from html import escape
from io import BytesIO

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from ..charts.chart import WIDTH, Chart

_AROUND = 110  # points for the key and the lower axis
_EDGE = 8  # points round a chart of pictures
_SHARP = 144


@lru_cache(maxsize=2048)
def text_width(words: str, size: float) -> float:
    """The width of the longest line, in points."""
    font = FontProperties(size=size)
    with warnings.catch_warnings(action="ignore"):
        lines = [text_to_path.get_text_width_height_descent(line, font, False) for line in words.split("\n")]
    return max(line[0] for line in lines)


class PlotAxes(Axes):
    """Axes that show their picture and their sentence when they are the last thing in a cell."""

    def __repr__(self) -> str:
        return str(self.get_label()) or "<Axes>"

    def _repr_html_(self) -> str:
        figure, words, picture = self.get_figure(root=True), escape(str(self.get_label())), BytesIO()
        assert figure is not None
        with warnings.catch_warnings():
            # A name with an emoji gets a box for it, which is no reason for a red message.
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure.savefig(picture, format="png", dpi=_SHARP)
        return (
            '<figure class="tex2jax_ignore mathjax_ignore"'
            f' style="margin:0;max-width:{figure.bbox.width:.0f}px">'
            f'<img src="data:image/png;base64,{b64encode(picture.getvalue()).decode()}" alt="{words}"'
            f' style="width:100%"><figcaption aria-hidden="true"><code style="all:unset">{words}</code>'
            "</figcaption></figure>"
        )


def own_axes(chart: Chart, ground: str) -> Axes:
    if chart.bare:
        across, high = chart.x.high + 2 * _EDGE, chart.height + 2 * _EDGE
        figure = Figure(figsize=(across / 72, high / 72), dpi=72, facecolor=ground)
        inside = _EDGE / across, _EDGE / high, chart.x.high / across, chart.height / high
        return figure.add_axes(inside, axes_class=PlotAxes)
    size = WIDTH / 72, (chart.height + _AROUND) / 72
    return Figure(figsize=size, dpi=72, facecolor=ground, layout="constrained").add_subplot(
        axes_class=PlotAxes
    )
