"""Plain paths: the one form of a picture, from which SVG, matplotlib and PDF all draw.

A path is written as in SVG, with the absolute commands M, L, Q, C and Z, and one more:
`O x y rx ry` is a whole oval. The y axis points down.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

Point = tuple[float, float]
Step = tuple[str, tuple[Point, ...]]
Look = Literal["colour", "grey", "line"]

INK = "#2a1a14"
WHITE = "#fff"
LINE = 1.5
_QUARTER = 0.5523  # how far a cubic's handles reach, to draw a quarter of a unit circle


class Shape(NamedTuple):
    """A path, its fill (None for none), and the width of its outline, which is always ink."""

    path: str
    fill: str | None = None
    line: float = LINE


@cache
def steps(path: str) -> tuple[Step, ...]:
    found = []
    for command, rest in re.findall(r"([A-Z])([^A-Z]*)", path):
        numbers = [float(number) for number in rest.split()]
        points = tuple(zip(numbers[::2], numbers[1::2], strict=True))
        size = {"M": 1, "L": 1, "Q": 2, "C": 3, "O": 2, "Z": 0}[command]
        if size == 0:
            found.append((command, points))
        else:  # as in SVG, more numbers repeat the command
            found += [(command, points[i : i + size]) for i in range(0, len(points), size)]
    return tuple(found)


def curves(path: str) -> Iterator[Step]:
    """The path in M, L, C and Z alone, which every drawing library has."""
    here = (0.0, 0.0)
    for command, points in steps(path):
        if command == "O":
            (x, y), (rx, ry) = points
            yield "M", ((x + rx, y),)
            for (a, b), (c, d) in pairwise([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)]):
                unit = ((a + c * _QUARTER, b + d * _QUARTER), (c + a * _QUARTER, d + b * _QUARTER), (c, d))
                yield "C", tuple((x + u * rx, y + v * ry) for u, v in unit)
            yield "Z", ()
        elif command == "Q":
            (x, y), end = points
            yield "C", (*(((u + 2 * x) / 3, (v + 2 * y) / 3) for u, v in (here, end)), end)
        else:
            yield command, points
        here = points[-1] if points else here


def _written(path: Iterable[Step]) -> str:
    return "".join(
        command + " ".join(f"{round(x, 1):g} {round(y, 1):g}" for x, y in points) for command, points in path
    )


def moved(path: str, dx: float = 0, dy: float = 0, sx: float = 1, sy: float = 1) -> str:
    """The path stretched about the origin, and then shifted."""

    def move(command: str, points: tuple[Point, ...]) -> Step:
        new = tuple((x * sx + dx, y * sy + dy) for x, y in points)
        if command == "O":
            new = (new[0], (abs(points[1][0] * sx), abs(points[1][1] * sy)))
        return command, new

    return _written(move(*step) for step in steps(path))


def placed(shapes: Iterable[Shape], dx: float, dy: float, scale: float = 1) -> list[Shape]:
    return [
        Shape(moved(path, dx, dy, scale, scale), fill, round(line * scale, 2)) for path, fill, line in shapes
    ]


def mirror(path: str) -> str:
    """The path on the other side of the card."""
    return moved(path, dx=100, sx=-1)


def both(path: str) -> str:
    """The path on both sides of the card."""
    return path + mirror(path)


def whole(half: str) -> str:
    """The closed, symmetric figure of which this is one half."""
    other = steps(mirror(half))
    back = [(command, (*points[-2::-1], before[-1])) for (_, before), (command, points) in pairwise(other)]
    return half + _written([("L", other[-1][1][-1:]), *reversed(back)]) + "Z"


def puffs(corners: str, bulge: float = 0.6) -> str:
    """A line through the corners that swells to its right between each two: wool, curls, waves."""
    points = [points[0] for _, points in steps("L" + corners)]
    path: list[Step] = [("M", (points[0],))]
    for (x, y), (u, v) in pairwise(points):
        handle = round((x + u) / 2 - (v - y) * bulge), round((y + v) / 2 + (u - x) * bulge)
        path.append(("Q", (handle, (u, v))))
    return _written(path)


def box(x: float, y: float, width: float, height: float, radius: float) -> str:
    u, v, r = x + width, y + height, radius
    return (
        f"M{x + r} {y}L{u - r} {y}Q{u} {y} {u} {y + r}L{u} {v - r}Q{u} {v} {u - r} {v}"
        f"L{x + r} {v}Q{x} {v} {x} {v - r}L{x} {y + r}Q{x} {y} {x + r} {y}Z"
    )


@cache
def paint(colour: str, look: Look) -> str:
    """A colour in that look, as #rrggbb. Line art is black and white: a photocopier has nothing to lose."""
    digits = colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:])
    if look == "colour":
        return f"#{digits}"
    red, green, blue = bytes.fromhex(digits)
    light = round(0.299 * red + 0.587 * green + 0.114 * blue)
    if look == "line":
        light = 0 if light < 60 else 255
    return "#" + f"{light:02x}" * 3
