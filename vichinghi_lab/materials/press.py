"""How a PDF is printed: its language, paper, ink and type, and how a picture gets onto it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path

from reportlab.lib import pagesizes
from reportlab.lib.colors import Color, HexColor
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import registerFont, registerFontFamily, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from ..art.shapes import INK, Shape, curves, paint
from ..locales import text

PAPERS = {"A4": pagesizes.A4, "Letter": pagesizes.letter}
FONT, BOLD = "Vichinghi", "Vichinghi-Bold"
ACCENT, WASH, RULE = "#14405a", "#fff4d9", "#3a3a3a"  # dark enough, or light enough, for line art
_THINNEST = 0.3  # points; a copier drops finer lines


@cache
def _register_fonts() -> None:
    """DejaVu has the accents and the mathematical signs, and comes with matplotlib."""
    from matplotlib import get_data_path

    folder = Path(get_data_path(), "fonts", "ttf")
    registerFont(TTFont(FONT, str(folder / "DejaVuSans.ttf")))
    registerFont(TTFont(BOLD, str(folder / "DejaVuSans-Bold.ttf")))
    registerFontFamily(FONT, normal=FONT, bold=BOLD, italic=FONT, boldItalic=BOLD)


@cache
def _path(path: str) -> PDFPathObject:
    made = PDFPathObject()
    verbs = {"M": made.moveTo, "L": made.lineTo, "C": made.curveTo, "Z": made.close}
    for command, points in curves(path):
        verbs[command](*(round(number, 2) for point in points for number in point))
    return made


@dataclass(frozen=True)
class Press:
    lang: str
    paper: str = "A4"
    colour: bool = True
    large: bool = False

    def __post_init__(self) -> None:
        _register_fonts()

    @property
    def page(self) -> tuple[float, float]:
        return PAPERS[self.paper]

    def say(self, key: str, /, **values: object) -> str:
        return text(self.lang, f"materials.{key}", **values)

    def ink(self, colour: str) -> Color:
        return HexColor(paint(colour, "colour" if self.colour else "line"))

    def canvas(self, title: str) -> Canvas:
        """The same request gives the same bytes: no date is written."""
        canvas = Canvas(BytesIO(), self.page, invariant=True, initialFontName=FONT, lang=self.lang)
        canvas.setTitle(title)
        canvas.setAuthor("vichinghi-lab")
        # Shrinking to fit would keep a card from its row, and its back from its front.
        canvas.setViewerPreference("PrintScaling", "None")
        return canvas

    def draw(self, canvas: Canvas, shapes: Iterable[Shape], left: float, top: float, scale: float) -> None:
        """A picture, at `scale` points for each of its units."""
        canvas.saveState()
        canvas.transform(scale, 0, 0, -scale, left, top)
        canvas.setLineJoin(1)
        canvas.setLineCap(1)
        canvas.setStrokeColor(self.ink(INK))
        for shape in shapes:
            if shape.fill:
                canvas.setFillColor(self.ink(shape.fill))
            # With no colour to set a face apart from its outfit, the weight of the lines has to.
            line = shape.line if self.colour or shape.line >= 2 else shape.line * 0.7
            canvas.setLineWidth(max(line, _THINNEST / scale))
            canvas.drawPath(
                _path(shape.path), stroke=shape.line > 0, fill=bool(shape.fill), fillMode=FILL_NON_ZERO
            )
        canvas.restoreState()

    def write(
        self, canvas: Canvas, words: str, x: float, y: float, size: float, room: float, font: str = FONT
    ) -> None:
        """One line centred on x, made smaller if it needs more than `room`."""
        canvas.setFillColor(self.ink(ACCENT if font == BOLD else INK))
        canvas.setFont(font, min(size, room / max(stringWidth(words, font, 1), 0.001)))
        canvas.drawCentredString(x, y, words)

    def foot(self, canvas: Canvas, *notes: str) -> None:
        width = self.page[0]
        self.write(canvas, "  ·  ".join(["vichinghi-lab", *notes]), width / 2, 9 * mm, 8, width - 26 * mm)
