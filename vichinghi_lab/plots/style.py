"""The one look of every plot.

A plot function starts with `ax, ink = begin(ax, theme)`, draws, and ends with
`return finish(ax, sentence, ...)`. Sizes are in points, and a point is shown as about one pixel.
Colour never works alone: whatever differs in colour also differs in shape, dash or label.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from ..locales import BadInput, numbers
from .sheet import FONT, Sheet, text_width

SMALL = FONT - 2
DASHES = ("-", (0, (5, 2)), (0, (1, 1.4)), (0, (6, 2, 1, 2)), (0, (3, 1.5)), (0, (8, 2, 1, 2, 1, 2)))
MARKERS = ("o", "s", "^", "D", "v", "P")
HATCHES = ("", "//", "..", "xx", "\\\\", "--")


@dataclass(frozen=True)
class Palette:
    """Colours by the part that they play, after Okabe and Ito's set for colour-blind readers."""

    ground: str
    text: str
    muted: str
    grid: str
    sample: str  # what was dealt or counted: bars
    wash: str  # bands, and bars outside the event
    exact: str  # the mathematics: a solid line or dots
    guess: str  # the learner's guess: always dashed
    mine: str  # the learner's own hands: always a star with a dark edge
    series: tuple[str, ...]  # rivals of equal rank, each with its own of DASHES, MARKERS or HATCHES


PALETTES = {
    "light": Palette(
        ground="#ffffff", text="#1c2733", muted="#55626f", grid="#e6e1d6",
        sample="#4a9bd4", wash="#c9deee", exact="#b23a00", guess="#7a3e9d", mine="#f5b400",
        series=("#0067a5", "#c85200", "#00805e", "#a84d86", "#8a6a00", "#46525e"),
    ),
    "dark": Palette(
        ground="#24211d", text="#eef2f6", muted="#aab6c2", grid="#403b34",
        sample="#3585bf", wash="#34495a", exact="#ffab70", guess="#d6a8f2", mine="#ffd23f",
        series=("#62b8f0", "#ff9a57", "#3fd0a4", "#eb9fcb", "#eadc5a", "#c3ccd5"),
    ),
}  # fmt: skip


def palette(theme: str = "light") -> Palette:
    if theme not in PALETTES:
        raise BadInput("explorer.error.theme", given=theme)
    return PALETTES[theme]


def begin(
    ax: Axes | None, theme: str = "light", *, size: tuple[float, float] = (760, 360)
) -> tuple[Axes, Palette]:
    """The Axes to draw on, dressed in the look, and its colours. `size` is that of a new figure."""
    ink = palette(theme)
    if ax is None:
        ax = Sheet(*size, facecolor=ink.ground).fresh_axes()
    if getattr(ax, "dressed", None) != theme:
        _dress(ax, ink)
        if isinstance(ax.figure, Sheet):
            ax.dressed = theme  # type: ignore[attr-defined]
    return ax, ink


def _dress(ax: Axes, ink: Palette) -> None:
    ax.set_facecolor("none" if isinstance(ax.figure, Sheet) else ink.ground)
    for side, spine in ax.spines.items():
        spine.set(visible=side == "bottom", color=ink.muted, linewidth=1.2)
    ax.tick_params(which="both", length=0, pad=7, labelsize=FONT - 1, labelcolor=ink.muted, left=False)
    ax.tick_params(axis="x", which="both", bottom=False)
    ax.grid(True, axis="y", color=ink.grid, linewidth=1)
    ax.set_axisbelow(True)
    for axis in (ax.xaxis, ax.yaxis):
        axis.label.set(color=ink.text, fontsize=FONT)


def finish(ax: Axes, sentence: str, *, x: str = "", y: str = "") -> Axes:
    """Name the axes and attach the sentence that says what the plot shows. No text is read as a formula."""
    ax.xaxis.label.set_text(x)
    ax.yaxis.label.set_text(y)
    ax.set_label(sentence)
    texts: list[Text] = [ax.title, ax.xaxis.label, ax.yaxis.label, *ax.texts]
    texts += [tick.label1 for axis in (ax.xaxis, ax.yaxis) for tick in axis.get_major_ticks()]
    if key := ax.get_legend():
        texts += key.get_texts()
    for each in texts:
        each.set_parse_math(False)
    return ax


def sentence(ax: Axes) -> str:
    """What a plot shows, in words: its caption and its text alternative."""
    return str(ax.get_label())


def width(ax: Axes) -> float:
    """About how many points there are across this plot, its margins included."""
    figure = ax.figure
    box = figure.bbox if isinstance(figure, Sheet) else ax.bbox
    return float(box.width * 72 / figure.dpi)


def legend(ax: Axes, ink: Palette, entries: Sequence[tuple[Artist, str]] | None = None) -> None:
    """A key above the plot, in as few rows as fit. Without `entries`, of the artists that have a label."""
    if entries is None:
        entries = list(zip(*ax.get_legend_handles_labels(), strict=True))
    if not entries:
        return
    widths = [text_width(name, FONT - 1) + 52 for _, name in entries]
    for rows in range(1, len(entries) + 1):
        if sum(max(widths[at : at + rows]) for at in range(0, len(widths), rows)) <= width(ax) - 60:
            break
    ax.legend(
        [handle for handle, _ in entries], [name for _, name in entries],
        ncols=ceil(len(entries) / rows), loc="lower left", bbox_to_anchor=(0, 1), frameon=False,
        fontsize=FONT - 1, labelcolor=ink.text, borderpad=0, borderaxespad=0.7, labelspacing=0.35,
        handlelength=1.8, handletextpad=0.5, columnspacing=1.3,
    )  # fmt: skip


def label(ax: Axes, x: float, y: float, words: str, colour: str, **how: Any) -> Text:
    """Words at a point of the data, moved by `offset` points. `on` is the colour of a plate behind them."""
    if plate := how.pop("on", None):
        how["bbox"] = {"boxstyle": "round,pad=0.2", "facecolor": plate, "edgecolor": "none", "alpha": 0.88}
    how = {"fontsize": FONT - 1, "ha": "center", "va": "bottom", "zorder": 8, **how}
    offset = how.pop("offset", (0, 4))
    return ax.annotate(
        words, (x, y), offset, textcoords="offset points", color=colour, parse_math=False, **how
    )


def percent_axis(axis: Axis, lang: str | None, *, ticks: int = 5) -> None:
    """Show values from 0 to 1 as percentages."""
    _ticks(axis, MaxNLocator(ticks, steps=[1, 2, 2.5, 5, 10]), lambda v, _: numbers.hundredths(v, lang))


def number_axis(axis: Axis, lang: str | None, *, whole: bool = False, ticks: int = 8) -> None:
    """Show plain numbers; with `whole`, whole ones only."""
    locator = MaxNLocator(ticks, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1)
    _ticks(axis, locator, lambda v, _: numbers.trimmed(v, lang))


def _ticks(axis: Axis, locator: MaxNLocator, words: Any) -> None:
    axis.set_major_locator(locator)
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(words))
