"""Pages of text, tables and pictures, which flow onto as many sheets as they need."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from math import ceil
from typing import TypeAlias

from reportlab.lib.enums import TA_CENTER, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, Paragraph, Spacer, Table

from ..art.cards import drawing
from ..art.scenery import SHIP, SHIP_SIZE
from ..art.shapes import INK, Shape
from ..engine import Hand
from .press import ACCENT, BOLD, FONT, RULE, WASH, Press

Cell: TypeAlias = str | Flowable | list[Flowable]
_SIDE, _TOP, _BOTTOM = 16 * mm, 13 * mm, 15 * mm
_LEAST_CARD, _INSET = 12 * mm, 8


class Sketch(Flowable):
    """A block of fixed size that a function draws."""

    def __init__(self, width: float, height: float, painter: Callable[[Canvas], None]) -> None:
        super().__init__()
        self.width, self.height, self._painter = width, height, painter

    def draw(self) -> None:
        self._painter(self.canv)


class PrintedPage:
    """Collects blocks. Every string is plain text, never markup.

    A `squeeze` below 1 takes from pictures, gaps and room to write, and only a little from the type.
    With a `least` size of type it stops there, and leaves lines far enough apart to write on.
    """

    def __init__(self, press: Press, *, size: float = 10.5, squeeze: float = 1, least: float = 0) -> None:
        self.press = press
        self.say = press.say
        self.squeeze = squeeze
        self.size = 14 if press.large else max(least, size * squeeze**0.5)
        self.width = press.page[0] - 2 * _SIDE
        self.height = press.page[1] - _TOP - _BOTTOM
        line = (10 if size > 12 else 9) * max(squeeze, 0.9 if least else 0)
        self.line = (11 if press.large else line) * mm  # for handwriting
        self._groups: list[list[Flowable]] = []
        self._open = False
        self._first_page_ends: int | None = None

    def add(self, *blocks: Flowable) -> None:
        if not self._open:
            self._groups.append([])
        self._groups[-1] += blocks

    def turn_over(self) -> None:
        """What follows may not be on the first page."""
        self._first_page_ends = self._first_page_ends or len(self._groups)

    @contextmanager
    def together(self) -> Iterator[None]:
        """What is added meanwhile stays on one page, if one page can hold it."""
        self._groups.append([])
        self._open = True
        yield
        self._open = False

    def words(
        self,
        words: str,
        *,
        lead: str = "",
        scale: float = 1,
        bold: bool = False,
        centre: bool = False,
        marked: bool = False,
    ) -> Paragraph:
        """If it is `marked`, what is between ** and ** is bold."""
        size = self.size * scale
        style = ParagraphStyle(
            "words",
            fontName=BOLD if bold else FONT,
            fontSize=size,
            leading=size * (1.5 if self.press.large and scale == 1 and not centre else 1.3),
            textColor=self.press.ink(ACCENT if bold else INK),
            alignment=TA_CENTER if centre else TA_LEFT,
        )
        start = f"<b>{escape(lead)}</b> " if lead else ""
        body = escape(words).replace("\n", "<br/>")
        return Paragraph(start + (re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", body) if marked else body), style)

    def text(self, words: str, *, lead: str = "") -> None:
        self.add(self.words(words, lead=lead), Spacer(0, self.size * 0.45))

    def heading(self, words: str) -> None:
        self.add(
            Spacer(0, self.size * self.squeeze**2), self.words(words, scale=1.2, bold=True), Spacer(0, 4)
        )

    def title(self, words: str, above: str) -> None:
        ship = self.picture(SHIP, 24 * mm, SHIP_SIZE)
        block = [self.words(above), self.words(words, scale=19 / self.size, bold=True)]
        self.add(self.columns([block, ship], [self.width - 24 * mm, 24 * mm], valign="MIDDLE"), Spacer(0, 4))

    def blanks(self, *labels: str, shares: Sequence[float] = ()) -> Flowable:
        """A line to write on after each label."""
        widths = [self.width * share for share in shares] or [self.width / len(labels)] * len(labels)

        def paint(canvas: Canvas) -> None:
            canvas.setFont(FONT, self.size)
            canvas.setFillColor(self.press.ink(INK))
            canvas.setStrokeColor(self.press.ink(RULE))
            canvas.setLineWidth(0.6)
            canvas.setDash(1, 2)
            for i, label in enumerate(labels):
                x, last = sum(widths[:i]), i == len(labels) - 1
                canvas.drawString(x, 2, label)
                start = x + (canvas.stringWidth(label) + 4 if label else 0)
                canvas.line(start, 1, x + widths[i] - (0 if last else 8), 1)

        return Sketch(sum(widths), self.line, paint)

    def ruled(self, lines: int) -> None:
        self.add(*(self.blanks("") for _ in range(lines)))

    def picture(self, shapes: list[Shape], width: float, size: tuple[int, int] = (100, 125)) -> Sketch:
        scale = width / size[0]
        height = size[1] * scale
        return Sketch(width, height, lambda canvas: self.press.draw(canvas, shapes, 0, height, scale))

    def cards(
        self,
        groups: Sequence[Hand],
        labels: Sequence[str] = (),
        width: float = 20 * mm,
        *,
        shrink: bool = True,
    ) -> tuple[list[Flowable], float]:
        """Rows of cards in labelled groups, and their width. Only a group longer than a row is broken."""
        width *= 1.2 if self.press.large else self.squeeze
        gap = 4 * mm
        in_one_row = (self.width - gap * len(groups)) / max(1, sum(map(len, groups))) - mm
        if shrink and _LEAST_CARD <= in_one_row < width and not self.press.large:
            width = in_one_row
        step = width + mm
        fit = int(self.width // step)
        rows: list[list[tuple[Cell, float]]] = [[]]
        for group, label in zip(groups, labels or [""] * len(groups), strict=True):
            each = ceil(len(group) / ceil(len(group) / fit))
            for start in range(0, len(group), each):
                part = [self.picture(drawing(viking), width) for viking in group[start : start + each]]
                cell = [self.columns(part, [step] * len(part))]
                if label and start + each >= len(group):
                    caption = [Spacer(0, 2), self.words(label, scale=0.85, centre=True)]
                    cell.append(self.columns([caption], [step * len(part)]))
                if sum(room for _, room in rows[-1]) + step * len(part) > self.width or start:
                    rows.append([])
                rows[-1].append((cell, step * len(part) + (gap if len(group) > 1 else mm)))
        blocks: list[Flowable] = []
        for row in filter(None, rows):
            blocks += [self.columns([cell for cell, _ in row], [room for _, room in row]), Spacer(0, 4)]
        return blocks, max(sum(room for _, room in row) for row in rows)

    def columns(
        self, cells: Sequence[Cell], widths: Sequence[float], valign: str = "TOP", align: str = "LEFT"
    ) -> Table:
        style = [("VALIGN", (0, 0), (-1, -1), valign), ("ALIGN", (0, 0), (-1, -1), align)]
        return _table([cells], widths, None, style, padding=0)

    def box(self, *blocks: Flowable) -> None:
        style = [
            ("BOX", (0, 0), (-1, -1), 1.6, self.press.ink(ACCENT)),
            ("BACKGROUND", (0, 0), (-1, -1), self.press.ink(WASH)),
            ("ROUNDEDCORNERS", [6] * 4),
        ]
        self.add(_table([[list(blocks)]], [self.width], None, style, padding=_INSET), Spacer(0, 3))

    def long_box(self, lines: Sequence[Flowable]) -> None:
        """A teacher's lines may be too many for a page, and a box cannot be split: they then go without."""
        self.add(Spacer(0, self.size * self.squeeze**2))
        spaced = [block for line in lines for block in (Spacer(0, 3), line)][1:]
        if sum(block.wrap(self.width - 2 * _INSET, self.height)[1] for block in spaced) < 0.9 * self.height:
            self.box(*spaced)
        else:
            self.add(*spaced)

    def grid(
        self,
        rows: Sequence[Sequence[Cell]],
        *,
        first: float | None = None,
        width: float | None = None,
        height: float | None = None,
        head: bool = True,
        widths: Sequence[float] = (),
        padding: float = 2,
    ) -> Table:
        """A ruled table. `first` is the width of a column of labels; `height` the least of a body row."""
        count, width = len(rows[0]), width or self.width
        even = [first, *[(width - first) / (count - 1)] * (count - 1)] if first else [width / count] * count
        cells = [
            [
                self.words(cell, scale=0.9, bold=head and r == 0, centre=True)
                if isinstance(cell, str)
                else cell
                for cell in row
            ]
            for r, row in enumerate(rows)
        ]
        style = [
            ("GRID", (0, 0), (-1, -1), 0.6, self.press.ink(RULE)),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            ("ALIGN", (0, 0), (-1, -1), "CENTER"),
        ]
        if head:
            style.append(("BACKGROUND", (0, 0), (-1, 0), self.press.ink(WASH)))
        body = self.line if height is None else height
        return _table(
            cells, widths or even, [0 if head and r == 0 else body for r in range(len(rows))], style, padding
        )

    def table(
        self, rows: Sequence[Sequence[Cell]], first: float | None = None, height: float | None = None
    ) -> None:
        self.add(self.grid(rows, first=first, height=height), Spacer(0, 7))

    def chart(
        self, xs: Sequence[str], ys: Sequence[str], x: str, y: str, *, bars: bool, height: float
    ) -> None:
        """Squared paper with its axes. For bars a label names a column, otherwise a line."""
        height *= self.squeeze
        left, foot, head = 16 * mm, 12 * mm, 8 * mm
        across = len(xs) - (not bars)
        dx, dy = (self.width - left - 3 * mm) / across, height / (len(ys) - 1)
        size = min(self.size * 0.85, 10.5)

        def paint(canvas: Canvas) -> None:
            canvas.setStrokeColor(self.press.ink(RULE))
            canvas.setFillColor(self.press.ink(INK))
            canvas.setLineWidth(0.35)
            canvas.grid([left + i * dx for i in range(across + 1)], [foot + i * dy for i in range(len(ys))])
            canvas.setLineWidth(1.2)
            canvas.lines([(left, foot, left + across * dx, foot), (left, foot, left, foot + height)])
            canvas.setFont(FONT, size)
            for i, label in enumerate(xs):
                canvas.drawCentredString(left + (i + bars / 2) * dx, foot - size - 2, label)
            for i, label in enumerate(ys):
                canvas.drawRightString(left - 4, foot + i * dy - size / 3, label)
            canvas.setFont(BOLD, size)
            canvas.drawCentredString(left + across * dx / 2, 6, x)
            canvas.drawString(0, foot + height + 9, y)

        self.add(Sketch(self.width, foot + height + head, paint))

    def pages(self, canvas: Canvas) -> list[list[Flowable]]:
        room = self.height
        pages: list[list[Flowable]] = [[]]
        left = room
        for place, group in enumerate(self._groups):
            group = [piece for block in group for piece in self._pieces(block, canvas)]
            heights = [block.wrapOn(canvas, self.width, room)[1] for block in group]
            if left < sum(heights) <= room or (place == self._first_page_ends and len(pages) == 1):
                left = 0
            for block, height in zip(group, heights, strict=True):
                if height > left:
                    if isinstance(block, Spacer) and left:
                        continue
                    pages.append([])
                    left = room
                pages[-1].append(block)
                left -= height
        return pages

    def _pieces(self, block: Flowable, canvas: Canvas) -> list[Flowable]:
        """A teacher's text may be taller than a page."""
        if (
            isinstance(block, Paragraph)
            and block.wrapOn(canvas, self.width, self.height)[1] > self.height / 2
        ):
            first, *rest = block.splitOn(canvas, self.width, self.height / 4)
            return [first, *(piece for each in rest for piece in self._pieces(each, canvas))]
        return [block]

    def print(self, canvas: Canvas, *notes: str) -> int:
        """Lay everything out, beginning on a fresh page. Returns the number of pages."""
        pages = self.pages(canvas)
        for number, blocks in enumerate(pages, 1):
            Frame(_SIDE, _BOTTOM - 1, self.width, self.height + 1, 0, 0, 0, 0).addFromList(blocks, canvas)
            if blocks:
                raise OverflowError(f"{blocks[0].identity()} is too tall for a page")
            self.press.foot(canvas, *notes, self.say("page", number=number, pages=len(pages)))
            canvas.showPage()
        return len(pages)


def fitted(
    press: Press,
    canvas: Canvas,
    fill: Callable[[PrintedPage], None],
    most: int,
    size: float,
    least: float = 0,
) -> PrintedPage:
    """The roomiest layout that takes `most` pages, or else as few as can be. Large print is not squeezed."""
    roomiest: dict[int, PrintedPage] = {}
    for squeeze in (1,) if press.large else (1, 0.95, 0.9, 0.85, 0.8, 0.76, 0.72):
        fill(page := PrintedPage(press, size=size, squeeze=squeeze, least=least))
        roomiest.setdefault(len(page.pages(canvas)), page)
        if min(roomiest) <= most:
            break
    return roomiest[min(roomiest)]


def _table(
    rows: Sequence[Sequence[Cell]],
    widths: Sequence[float],
    heights: Sequence[float] | None,
    style: Iterable[object],
    padding: float,
) -> Table:
    pads = [(f"{side}PADDING", (0, 0), (-1, -1), padding) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    font = ("FONTNAME", (0, 0), (-1, -1), FONT)
    return Table(rows, widths, minRowHeights=heights, style=[font, *pads, *style], hAlign="LEFT")
