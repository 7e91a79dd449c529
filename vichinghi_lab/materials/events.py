"""Lesson 10 on paper: a two-way table of two traits, and a tree to fill in."""

from collections import Counter
from fractions import Fraction
from itertools import product

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Spacer

from .. import exact
from ..art.shapes import INK, WHITE
from ..engine import Deck
from ..locales.numbers import chance
from ..maths.usual import usual_range
from .page import PrintedPage, Sketch
from .press import FONT

TRIALS = 20
_CARDS = Counter((viking.face.mouth == 1, viking.face.eyes == 2) for viking in Deck.standard())
_PILE = {True: 3, False: 2}  # by whether the tongue is out
_PATHS = exact.law(_PILE, 2, tuple, ordered=True)
_SIDES = (True, False)


def facts(lang: str) -> dict[str, object]:
    either = _CARDS.total() - _CARDS[False, False]
    p, each = Fraction(either, _CARDS.total()), _CARDS[True, True] + _CARDS[True, False]
    low, high = usual_range(TRIALS, p)
    counts = {"trials": TRIALS, "each": each, "both": _CARDS[True, True], "either": either}
    return counts | {"p": chance(p, lang), "low": low, "high": high}


def two_way(page: PrintedPage, *, solved: bool = False) -> None:
    """For the pupil's marks, or else with the whole deck's cards."""

    def cell(rows: tuple[bool, ...], columns: tuple[bool, ...]) -> str:
        return str(sum(_CARDS[each] for each in product(rows, columns))) * solved

    parts = [(True,), (False,), _SIDES]
    head = ["", *(page.say(f"events.{word}") for word in ("b", "not_b", "total"))]
    rows = [
        [page.say(f"events.{word}"), *(cell(row, column) for column in parts)]
        for word, row in zip(("a", "not_a", "total"), parts, strict=True)
    ]
    page.table([head, *rows], height=0 if solved else 11 * mm)


def tree(page: PrintedPage, *, solved: bool = False) -> None:
    down, step = (10 if solved else 14) * mm, page.width * 0.3
    node = 3.6 * page.size

    def paint(canvas: Canvas) -> None:
        canvas.setFont(FONT, page.size)
        canvas.setLineWidth(0.7)
        canvas.setFillColor(page.press.ink(INK))
        canvas.setStrokeColor(page.press.ink(INK))

        def branch(level: int, start: float, end: float, out: bool, odds: str) -> None:
            left, right = level * step, (level + 1) * step - node
            canvas.line(left, start, right, end)
            canvas.drawCentredString(right + node / 2, end - 3, "A" if out else page.say("events.not_a"))
            x, y = 0.25 * left + 0.75 * right, 0.25 * start + 0.75 * end
            canvas.setFillColor(page.press.ink(WHITE))
            canvas.roundRect(x - node / 2, y - 0.33 * down, node, 0.66 * down, 3, fill=1)
            canvas.setFillColor(page.press.ink(INK))
            canvas.drawCentredString(x, y - 3, odds * solved)

        cards = sum(_PILE.values())
        for row, (first, second) in enumerate(product(_SIDES, _SIDES)):
            fork, end = (3.2 if first else 1.2) * down, (3.7 - row) * down
            if second:
                branch(0, 2.2 * down, fork, first, f"{_PILE[first]}/{cards}")
            branch(1, fork, end, second, f"{_PILE[second] - (first == second)}/{cards - 1}")
            canvas.drawString(2 * step + 8, end - 3, f"P = {_PATHS[first, second] if solved else '…' * 10}")

    page.text(page.say("events.tree", out=_PILE[True], others=_PILE[False]))
    page.add(Sketch(page.width, 4.2 * down, paint))
    second = sum(p for path, p in _PATHS.items() if path[1])
    asked = page.say("events.second")
    page.add(page.words(f"{asked} {second}") if solved else page.blanks(asked), Spacer(0, 4))


def solutions(page: PrintedPage) -> None:
    two_way(page, solved=True)
    tree(page, solved=True)
