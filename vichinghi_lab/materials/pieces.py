"""What is cut out and played with: cards, boards and the ship."""

from itertools import product

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ..art.cards import drawing, trait_drawing
from ..art.outfits import BLUE, GOLD, GREEN, RED
from ..art.scenery import BACK, SHIP, SHIP_SIZE
from ..art.shapes import Shape, box, puffs
from ..engine import TRAITS, Deck
from ..locales import text
from .press import BOLD, RULE, Press

_MARGIN = 1.5 * mm  # between the cut and the picture, for unsteady scissors
_ROWS = 3
_BOARD_COLOURS = (RED, BLUE, GREEN, GOLD, "#8b5fbf", "#e98a2b")


def card_size(press: Press) -> tuple[float, float]:
    """The same on A4 and on Letter, so that pieces from either go together."""
    width = (58 if press.large else 46) * mm
    return width, (width - 2 * _MARGIN) * 5 / 4 + 2 * _MARGIN


def cards(press: Press, deck: Deck, *, backs: bool) -> bytes:
    """The grid is centred, so a sheet turned over its long edge has each column in its mirror's place."""
    canvas = press.canvas(press.say("what.cards"))
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge" if backs else "Simplex")
    side = 3 if press.large else 4
    width, height = card_size(press)
    xs = [press.page[0] / 2 + (i - side / 2) * width for i in range(side + 1)]
    ys = [press.page[1] / 2 - (i - side / 2) * height for i in range(side + 1)]
    scale = (width - 2 * _MARGIN) / 100
    vikings = deck.cards
    sheets = [vikings[start : start + side * side] for start in range(0, len(vikings), side * side)]
    for number, sheet in enumerate(sheets, 1):
        places = [divmod(place, side) for place in range(len(sheet))]
        for viking, (row, column) in zip(sheet, places, strict=True):
            press.draw(canvas, drawing(viking), xs[column] + _MARGIN, ys[row] - _MARGIN, scale)
        _cut_marks(canvas, xs, ys[: places[-1][0] + 2])
        press.foot(
            canvas,
            text(press.lang, "art.cards", n=len(vikings)),
            press.say("cards.sheet", number=number, sheets=len(sheets)),
            press.say("cards.duplex" if backs else "cards.actual_size"),
        )
        canvas.showPage()
        if backs:
            for row, column in places:
                press.draw(canvas, BACK[1:], xs[side - 1 - column] + _MARGIN, ys[row] - _MARGIN, scale)
            canvas.showPage()
    return canvas.getpdfdata()


def _cut_marks(canvas: Canvas, xs: list[float], ys: list[float]) -> None:
    """Ticks in the margins, and crosses inside for when the first cut has taken the ticks away."""
    canvas.setLineWidth(0.5)
    near, far, arm = 2 * mm, 7 * mm, 1.5 * mm
    for x in xs:
        canvas.lines([(x, ys[0] + near, x, ys[0] + far), (x, ys[-1] - near, x, ys[-1] - far)])
    for y in ys:
        canvas.lines([(xs[0] - near, y, xs[0] - far, y), (xs[-1] + near, y, xs[-1] + far, y)])
    for x, y in product(xs, ys):
        canvas.lines([(x - arm, y, x + arm, y), (x, y - arm, x, y + arm)])


def boards(press: Press, players: int) -> bytes:
    canvas = press.canvas(press.say("what.boards"))
    canvas.setViewerPreference("Duplex", "Simplex")
    for seat in range(players):
        _board(press, canvas, _BOARD_COLOURS[seat])
        press.foot(canvas, press.say("what.boards"), press.say("cards.actual_size"))
        canvas.showPage()
    return canvas.getpdfdata()


def _board(press: Press, canvas: Canvas, colour: str) -> None:
    """Drawn in millimetres. Large cards leave no room for a ship to each row, nor for the traits."""
    width, height = (length / mm + 1 for length in card_size(press))
    pitch, below = (height + 6, 0) if press.large else (height + 12, 23)
    middle = press.page[0] / 2
    top = press.page[1] / 2 + (_ROWS * pitch + below) / 2 * mm - 8 * mm
    press.write(canvas, press.say("board.title"), middle, top + 6 * mm, 20, 180 * mm, BOLD)
    half = 1.5 * width + 4
    for row in range(_ROWS):
        if press.large:
            hull = [Shape(box(-half, 0, 2 * half, height + 3, 3), colour, 0.5)]
        else:
            hull = _longship(half, height + 3, colour)
        slots = [
            Shape(box(-width / 2 + i * (width + 2), 1.5, width, height, 2), "#fffaf0", 0.4)
            for i in (-1, 0, 1)
        ]
        press.draw(canvas, [*hull, *slots], middle, top - row * pitch * mm, mm)
        for i in (-1, 0, 1):
            x, y = middle + i * (width + 2) * mm, top - (row * pitch + height / 2 + 3) * mm
            press.write(canvas, press.say("board.third" if i == 1 else "board.pair"), x, y, 13, 40 * mm)
    if below:
        y = top - _ROWS * pitch * mm
        for place, trait in enumerate(TRAITS):
            x = middle + (place - 1.5) * 45 * mm
            for value in range(3):
                press.draw(canvas, trait_drawing(trait, value), x + (value * 14 - 20.5) * mm, y, 0.13 * mm)
            press.write(canvas, text(press.lang, f"art.trait.{trait}"), x, y - 18 * mm, 11, 42 * mm, BOLD)


def _longship(half: float, deck: float, colour: str) -> list[Shape]:
    """A ship for one row, whose cards stand between its tail and its dragon's head."""
    x, y = half, deck
    return [
        Shape(box(-x, 0, 2 * x, y, 3), "#fff4d9", 0),
        Shape(f"M{x + 5} 9L{x} 5L{x + 2} 12L{x - 2} 14L{x + 3} 18L{x - 1} 23L{x + 5} 26Z", GREEN, 0.5),
        Shape(
            f"M{-x} {y - 2}L{x} {y - 2}Q{x + 9} 40 {x + 4} 22Q{x} 6 {x + 10} 7L{x + 19} 10"
            f"Q{x + 21} 13 {x + 19} 15L{x + 13} 15L{x + 18} 19Q{x + 16} 22 {x + 12} 20"
            f"C{x + 20} 45 {x + 16} {y + 6} {x - 6} {y + 6}L{6 - x} {y + 6}"
            f"C{-x - 14} {y + 6} {-x - 16} 45 {-x - 11} 30C{-x - 22} 26 {-x - 19} 12 {-x - 10} 13"
            f"C{-x - 3} 14 {-x - 3} 23 {-x - 9} 23Q{-x - 12} 22 {-x - 10} 19Q{-x - 14} 24 {-x - 6} 28"
            f"Q{-x - 7} 48 {-x} {y - 2}Z",
            colour,
            0.6,
        ),
        Shape("".join(f"O{15 * i} {y + 2} 3 3" for i in range(-4, 5)), "#fff6dc", 0.4),
        Shape("".join(f"O{15 * i} {y + 2} 0.8 0.8" for i in range(-4, 5)), "#000", 0),
        Shape(f"O{x + 10} 11.5 2.2 2.2", "#fff", 0.4),
        Shape(f"O{x + 10.6} 11.5 1 1", "#000", 0),
        Shape(
            puffs(" ".join(f"{10 * i} {y + 5}" for i in range(-9, 10)), 0.4) + f"L90 {y + 8}L-90 {y + 8}Z",
            "#9fd3f0",
            0.4,
        ),
    ]


def ship(press: Press) -> bytes:
    """A tent that stands on the desk, with the ship on both sides."""
    canvas = press.canvas(press.say("what.ship"))
    middle, fold = (length / 2 for length in press.page)
    half, side = 65 * mm, 112 * mm
    scale = 110 * mm / SHIP_SIZE[0]
    for angle in (0, 180):
        canvas.saveState()
        canvas.translate(middle, fold)
        canvas.rotate(angle)
        press.draw(canvas, SHIP, -55 * mm, -4 * mm, scale)
        press.write(canvas, press.say("ship.leader"), 0, -99 * mm, 18, 120 * mm, BOLD)
        press.write(canvas, press.say("ship.calls"), 0, -106 * mm, 11, 120 * mm)
        canvas.restoreState()
    canvas.setStrokeColor(press.ink(RULE))
    canvas.roundRect(middle - half, fold - side, 2 * half, 2 * side, 4 * mm)
    canvas.setDash(4, 4)
    canvas.line(middle - half, fold, middle + half, fold)
    press.write(canvas, press.say("ship.how"), middle, fold + side + 5 * mm, 11, 180 * mm)
    press.foot(canvas, press.say("what.ship"))
    canvas.showPage()
    return canvas.getpdfdata()
