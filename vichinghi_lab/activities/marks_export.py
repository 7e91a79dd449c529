"""A lesson's results as a spreadsheet: a row for each pupil. What a pupil typed stays text."""

import io
from collections.abc import Sequence

from ..classdata.entries import tidy
from ..classdata.export import protect, spreadsheet
from ..course.bank import mistakes
from ..locales import lookup
from .marks import MARKS, Marks, mark_of, mistakes_in


def rows_of(marks: Marks) -> list[list[str | int]]:
    words = lookup(marks.lang, "classes.grid")
    about = [f"{heading}: {each}" for heading in marks.columns.values() for each in words["columns"]]
    rows: list[list[str | int]] = [[words["pupil"], *(words["mark"][mark] for mark in MARKS), *about]]
    for who, row in marks.rows.items():
        cells = [row.get(name, []) for name in marks.columns]
        given = [*map(mark_of, cells)]
        rows.append([who if isinstance(who, int) else tidy(marks.name(who)), *map(given.count, MARKS)])
        for mark, goes in zip(given, cells, strict=True):
            typed = " | ".join(_plain(each) for go in goes for each in go.tries.typed)
            made = ", ".join(mistakes.label(name, marks.lang) for name in mistakes_in(goes))
            rows[-1] += [words["mark"][mark], typed, sum(go.tries.hints for go in goes), made]
    return rows


def to_csv(marks: Marks) -> bytes:
    """In the dialect of the class's hands."""
    rows = ([protect(c) if isinstance(c, str) else c for c in row] for row in rows_of(marks))
    return spreadsheet(rows, marks.lang)


def to_xlsx(lessons: Sequence[Marks]) -> bytes:
    """A sheet for each lesson."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook()
    book.remove(book.active)
    for marks in lessons:
        title = f"{marks.lesson.number or ''} {marks.lesson.title(marks.lang)}"
        sheet = book.create_sheet("".join(c for c in title if c.isalnum() or c == " ")[:28].strip() or None)
        for row in rows_of(marks):
            sheet.append(row)
        for cell in (cell for row in sheet for cell in row if isinstance(cell.value, str)):
            cell.data_type, cell.number_format = "s", "@"
        for cell in sheet[1]:
            cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True)
            sheet.column_dimensions[cell.column_letter].width = 18
        sheet.freeze_panes = "B2"
    book.save(out := io.BytesIO())
    return out.getvalue()


def _plain(typed: str) -> str:
    """A workbook cannot hold a control character."""
    return "".join(c for c in " ".join(typed.split()) if c.isprintable())
