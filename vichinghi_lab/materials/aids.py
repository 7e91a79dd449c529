"""Aids for a pupil who needs them: a formula sheet, products with blanks, and a picture glossary.

Each holds what the course has taught by the lesson `reached`.
"""

from typing import Any

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Spacer

from ..art.cards import TILE_SIZE, drawing, trait_drawing
from ..engine import TRAITS, Deck
from ..locales import lookup, text
from .page import Cell, PrintedPage, fitted
from .press import Press
from .sheets import examples, name_line

_BLANK = "…………"


def aid(press: Press, which: str, reached: int) -> bytes:
    canvas = press.canvas(press.say(f"what.{which}"))
    add_aid(press, canvas, which, reached)
    return canvas.getpdfdata()


def add_aid(press: Press, canvas: Canvas, which: str, reached: int) -> None:
    words, title = lookup(press.lang, f"aids.{which}"), press.say(f"what.{which}")
    reached = max(reached, min(entry["lesson"] for entry in words.values()))
    taught = [entry | {"name": name} for name, entry in words.items() if entry["lesson"] <= reached]

    def fill(page: PrintedPage) -> None:
        page.title(title, text(press.lang, "aids.reached", n=reached))
        {"formulas": _formulas, "products": _products, "glossary": _glossary}[which](taught, page)

    fitted(press, canvas, fill, most=2, size=11.5).print(canvas, title)


def _formulas(taught: list[Any], page: PrintedPage) -> None:
    for entry in taught:
        rule = [page.words(entry["rule"]), Spacer(0, 2), page.words(entry["example"], scale=0.85)]
        cells: list[Cell] = [[page.words(entry["title"], bold=True, scale=0.95)], rule]
        page.add(page.grid([cells], first=page.width * 0.28, head=False, padding=5))


def _products(taught: list[Any], page: PrintedPage) -> None:
    name_line(page)
    for entry in taught:
        with page.together():
            page.heading(entry["title"])
            page.text(entry["how"])
            page.table([[cell.replace("_", _BLANK) for cell in row] for row in entry["rows"]])
            for line in entry["lines"]:
                page.add(Spacer(0, 10), page.words(line.replace("_", _BLANK)))
            page.add(Spacer(0, 6))


def _glossary(taught: list[Any], page: PrintedPage) -> None:
    page.text(text(page.press.lang, "aids.own_language"))
    widths = [page.width * share for share in (0.27, 0.45, 0.28)]
    for entry in taught:
        meaning = [page.words(entry["word"], bold=True), page.words(entry["meaning"], scale=0.85)]
        row: list[Cell] = [_picture(page, entry["name"], widths[0] - 4 * mm), meaning, ""]
        page.add(page.grid([row], widths=widths, head=False, height=17 * mm * page.squeeze, padding=4))


_SIGNS = {
    "certain": "● ● ● ●",
    "possible": "● ○ ● ○",
    "impossible": "○ ○ ○ ○",
    "at_least": "⚃ ⚄ ⚅",
    "possible_cases": "⚀⚁⚂⚃⚄⚅",
    "favourable_cases": "⚁ ⚃ ⚅",
    "probability": "● ○ ○ ○\n1/4",
    "order": "●○ ⇄ ○●",
    "put_back": "○ ○ ↶ ●",
    "frequency": "✔ ✘ ✔ ✘ ✘\n2/5",
    "opposite": "⚅\n⚀⚁⚂⚃⚄",
    "mean": "▂ ▆ → ▄ ▄",
    "given": "⚁ ⚃ ⚅ → ⚅\n1/3",
    "independent": "⚂ ⚄",
}


def _picture(page: PrintedPage, word: str, room: float) -> Flowable:
    if word in _SIGNS:
        return page.words(_SIGNS[word], scale=21 / page.size, centre=True)
    twins, strangers = examples()[0], [family[0] for family in Deck.standard().families]
    if word == "trait":
        tiles = [page.picture(trait_drawing(trait, 0), room / 4.2, TILE_SIZE) for trait in TRAITS]
        return page.columns(tiles, [room / 4] * 4)
    cards = {"card": strangers[:1], "deck": strangers[:12], "hand": strangers[3:7], "pair": twins[:2]}
    shown, width = cards.get(word, twins), 14 * mm * page.squeeze
    step = min(width + mm, (room - width) / max(1, len(shown) - 1))
    pictures = [page.picture(drawing(viking), width) for viking in shown]
    row = page.columns(pictures, [*[step] * (len(shown) - 1), width])
    row.hAlign = "CENTER"
    return row
