"""A test on paper: the pupils' versions, the short one, the key and the marking grid."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import ceil
from string import ascii_uppercase

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Spacer

from ..course.exam import SHORT, Version, share_an_answer
from ..locales import lookup, numbers, text
from .aids import add_aid
from .page import Cell, PrintedPage, Sketch, fitted
from .press import RULE, Press
from .sheets import name_line
from .worksheets import mistakes, room_to_answer

_SQUARE = 5 * mm
_ON_A_SHEET = 10  # questions
_PUPILS, _GRID_COLUMNS, _KEY_COLUMNS, _KEY_ROWS = 30, 14, 4, 20


def sheets(press: Press, about: str, versions: Sequence[Version], reached: int | None = None) -> bytes:
    """Each version begins on a fresh sheet. With the lesson `reached`, the formula sheet follows it."""
    canvas = press.canvas(press.say("what.test"))
    for version in versions:
        most = 2 * ceil(len(version.asked) / _ON_A_SHEET)
        page = fitted(press, canvas, partial(_sheet, version, about), most=most, size=11, least=11)
        if page.print(canvas, *_notes(page, version)) % 2 and (reached or version is not versions[-1]):
            canvas.showPage()
    if reached:
        add_aid(press, canvas, "formulas", reached)
    return canvas.getpdfdata()


def key(press: Press, about: str, versions: Sequence[Version]) -> bytes:
    """All the answers at a glance, and then each version with its working and mistakes."""
    canvas = press.canvas(press.say("what.test_key"))
    _at_a_glance(versions, about, page := PrintedPage(press, size=10))
    page.print(canvas, press.say("what.test_key"))
    for version in versions:
        most = 2 * ceil(len(version.asked) / _ON_A_SHEET)
        page = fitted(press, canvas, partial(_solutions, version, about), most=most, size=9.5)
        page.print(canvas, press.say("what.test_key"), *_notes(page, version))
    return canvas.getpdfdata()


def grid(press: Press, about: str, versions: Sequence[Version]) -> bytes:
    """A row for each number on the register."""
    canvas = press.canvas(press.say("what.grid"))
    places = [*versions[0].asked]
    each = ceil(len(places) / ceil(len(places) / _GRID_COLUMNS))
    for start in range(0, len(places), each):
        fill = partial(_marks, versions, places[start : start + each], about)
        fitted(press, canvas, fill, most=1, size=9.5).print(canvas, press.say("what.grid"))
    return canvas.getpdfdata()


def _say(page: PrintedPage, key: str, **values: object) -> str:
    return text(page.press.lang, f"test.{key}", **values)


def _figure(page: PrintedPage, points: Fraction) -> str:
    return numbers.trimmed(points, page.press.lang)


def _worth(page: PrintedPage, points: Fraction) -> str:
    return _say(page, "points", n=points, points=_figure(page, points))


def _notes(page: PrintedPage, version: Version) -> list[str]:
    return [_say(page, "version", letter=version.letter), _say(page, "code", code=version.code)]


def _sheet(version: Version, about: str, page: PrintedPage) -> None:
    page.title(f"{_say(page, 'title')} · {_notes(page, version)[0]}", about)
    name_line(page)
    total = _say(page, "total", total=_figure(page, version.total))
    how = ["how", *["forms"] * any(question.kind == "chance" for question, _ in version.asked.values())]
    marks = [page.words(words, bold=True) for words in (total, _say(page, "mark"))]
    advice = page.words(" ".join(_say(page, each) for each in how))
    page.box(advice, Spacer(0, 9), page.columns(marks, [page.width * 0.45] * 2))
    for number, (question, points) in enumerate(version.asked.values(), 1):
        with page.together():
            page.add(Spacer(0, 16 if page.press.large else 10 * page.squeeze**2))
            page.text(question.prompt, lead=f"{number}. ({_worth(page, points)})")
            page.add(*page.cards(question.cards, question.labels, 22 * mm, shrink=False)[0])
            if question.choices:
                page.add(*room_to_answer(page, question, page.width), page.blanks(_say(page, "why")))
                page.ruled(1)
            else:
                rows = round((3 + 2 * question.level) * page.squeeze**2)
                page.add(_squared(page, rows), page.blanks(page.say("answer"), shares=[0.6]))


def _squared(page: PrintedPage, rows: int) -> Flowable:
    """Dots, since a copier turns pale lines black or loses them."""
    across = page.width // _SQUARE

    def paint(canvas: Canvas) -> None:
        canvas.setStrokeColor(page.press.ink(RULE))
        canvas.setLineWidth(0.7)
        canvas.setLineCap(1)
        canvas.setDash([0.01, _SQUARE - 0.01])
        canvas.lines([(0, row * _SQUARE, across * _SQUARE + 1, row * _SQUARE) for row in range(rows + 1)])

    return Sketch(page.width, rows * _SQUARE + 2, paint)


def _number_in(version: Version, place: int) -> int:
    return [*version.asked].index(place) + 1


def _at_a_glance(versions: Sequence[Version], about: str, page: PrintedPage) -> None:
    page.title(page.say("what.test_key"), about)
    page.text(page.say("teacher_only"))
    page.text(_say(page, "short", letter=SHORT))
    *full, _ = versions

    def answer(version: Version, place: int) -> str:
        if place not in version.asked:
            return "–"
        question = version.asked[place][0]
        said = ascii_uppercase[int(question.answer)] if question.choices else question.answer_text
        return _say(page, "as", n=_number_in(version, place), said=said) if version.letter == SHORT else said

    for start in range(0, len(versions), _KEY_COLUMNS):
        some = versions[start : start + _KEY_COLUMNS]
        head = [_say(page, "question"), *("\n".join(_notes(page, version)) for version in some)]
        rows = [
            [f"{place + 1} ({question.name})", *(answer(version, place) for version in some)]
            for place, (question, _) in full[0].asked.items()
        ]
        for first in range(0, len(rows), _KEY_ROWS):
            page.table([head, *rows[first : first + _KEY_ROWS]], first=28 * mm, height=7 * mm)
    fixed = [
        str(place + 1)
        for place, (question, _) in full[0].asked.items()
        if not question.choices
        and any(share_an_answer(a.asked[place][0], b.asked[place][0]) for a, b in pairwise(full))
    ]
    if fixed:
        page.text(_say(page, "fixed", n=len(fixed), which=", ".join(fixed)))
    with page.together():
        page.heading(_say(page, "marking"))
        page.table(lookup(page.press.lang, "test.criteria"), first=page.width * 0.75, height=7 * mm)


def _solutions(version: Version, about: str, page: PrintedPage) -> None:
    name, code = _notes(page, version)
    page.title(f"{page.say('what.key')} · {name}", f"{about} · {code} · {_worth(page, version.total)}")
    for number, (question, points) in enumerate(version.asked.values(), 1):
        with page.together():
            page.add(Spacer(0, 10 * page.squeeze**2))
            page.text(question.prompt, lead=f"{number}. ({_worth(page, points)})")
            page.add(*page.cards(question.cards, question.labels, 14 * mm)[0])
            page.add(page.words(question.answer_text, lead=page.say("answer"), bold=True))
            page.add(page.words(question.working), Spacer(0, 3))
            mistakes(page, question)


def _marks(versions: Sequence[Version], places: Sequence[int], about: str, page: PrintedPage) -> None:
    full, short = versions[0], versions[-1]
    page.title(page.say("what.grid"), about)
    page.add(page.blanks(*lookup(page.press.lang, "materials.pupil")[1:], shares=(0.3, 0.3)), Spacer(0, 6))
    number, name, letter, *ends = lookup(page.press.lang, "test.columns")

    def row(label: str, cell: Callable[[int], str], total: str = "") -> list[Cell]:
        return ["", label, "", *map(cell, places), total, ""]

    rows: list[Sequence[Cell]] = [
        [number, name, letter, *(str(place + 1) for place in places), *ends],
        row(_say(page, "most"), lambda place: _figure(page, full.asked[place][1]), _figure(page, full.total)),
        row(
            _say(page, "in_short", letter=SHORT),
            lambda place: f"({_number_in(short, place)})" if place in short.asked else "–",
            _figure(page, short.total),
        ),
        *([str(pupil), *[""] * (len(places) + 4)] for pupil in range(1, _PUPILS + 1)),
    ]
    widths = [9 * mm, 0, 13 * mm, *[min(12 * mm, 96 * mm / len(places))] * len(places), 14 * mm, 13 * mm]
    widths[1] = page.width - sum(widths)
    page.add(page.grid(rows, widths=widths, height=6.8 * mm * page.squeeze))
