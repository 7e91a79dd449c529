"""Shapes as SVG. It has no ids and no styles, so any number of pictures can share a page."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape

from ..engine import Face, Viking
from ..locales import lookup, text
from .cards import CARD_SIZE, TILE_SIZE, describe, drawing, trait_drawing
from .scenery import BACK, SHIP, SHIP_SIZE
from .shapes import INK, LINE, Look, Shape, paint, steps

_CARD = (0, 0, *CARD_SIZE)


def _numbers(*numbers: float) -> str:
    return re.sub(r" (?=-)|\b0(?=\.)", "", " ".join(f"{round(number, 2) + 0:g}" for number in numbers))


@cache
def _data(path: str) -> str:
    """Relative commands, because they make a card a third smaller."""
    parts, (x, y), last = [], (0.0, 0.0), ""
    for command, points in steps(path):
        if command == "O":
            (cx, cy), (rx, ry) = points
            out, back = (_numbers(rx, ry, 0, 0, 0, across, 0) for across in (2 * rx, -2 * rx))
            parts.append(f"M{_numbers(cx - rx, cy)}a{out} {back}")
        elif command == "M":
            parts.append("M" + _numbers(*points[0]))
        else:
            numbers = _numbers(*(d for u, v in points for d in (u - x, v - y)))
            parts.append((command.lower() if command != last else "" if numbers[0] == "-" else " ") + numbers)
        (x, y), last = points[-1] if points else (x, y), command
    return "".join(parts)


@cache
def _element(shape: Shape, look: Look) -> str:
    fill = f' fill="{paint(shape.fill, look)}"' if shape.fill else ""
    line = "" if shape.line == LINE else f' stroke-width="{shape.line:g}"'
    return f'<path d="{_data(shape.path)}"{fill}{line}/>'


def picture(
    shapes: Iterable[Shape],
    view: tuple[float, float, float, float],
    label: str,
    width: float | None = None,
    look: Look = "colour",
) -> str:
    size = "" if width is None else f' width="{width:g}" height="{width * view[3] / view[2]:g}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(str, view))}"{size} role="img"'
        f' aria-label="{escape(label)}"><g fill="none" stroke="{paint(INK, look)}" stroke-width="{LINE}"'
        f' stroke-linejoin="round" stroke-linecap="round">'
        f"{''.join(_element(shape, look) for shape in shapes)}</g></svg>"
    )


def card_svg(
    viking: Viking, *, lang: str | None = None, width: float | None = None, grey: bool = False
) -> str:
    """A card, 4 wide to 5 high. With no width it fills what holds it."""
    return picture(drawing(viking), _CARD, describe(viking.face, lang), width, "grey" if grey else "colour")


def face_svg(face: Face, *, lang: str | None = None, width: float | None = None, grey: bool = False) -> str:
    """A card that shows a face under a plain helmet."""
    return picture(drawing(face), _CARD, describe(face, lang), width, "grey" if grey else "colour")


def trait_svg(
    trait: str, value: int, *, lang: str | None = None, width: float | None = None, grey: bool = False
) -> str:
    """One value of one trait, alone on a square tile."""
    label = lookup(lang, f"art.value.{trait}")[value]
    return picture(
        trait_drawing(trait, value), (0, 0, *TILE_SIZE), label, width, "grey" if grey else "colour"
    )


def back_svg(*, lang: str | None = None, width: float | None = None, grey: bool = False) -> str:
    """A card face down."""
    return picture(BACK, _CARD, text(lang, "art.back"), width, "grey" if grey else "colour")


def ship_svg(*, lang: str | None = None, width: float | None = None, grey: bool = False) -> str:
    """The leader's longship, 160 wide to 125 high, on no ground."""
    return picture(SHIP, (0, 0, *SHIP_SIZE), text(lang, "art.ship"), width, "grey" if grey else "colour")
