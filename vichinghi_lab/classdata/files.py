"""From a file's bytes, or pasted text, to sheets of cells. Nothing here knows what the cells mean."""

import csv
import io
import os
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from math import isfinite
from typing import Any
from xml.parsers.expat import ExpatError

from ..locales import BadInput
from . import accents
from .columns import HEAD_ROWS, header_score
from .entries import MAX_ROWS
from .ods import OdsReader
from .questions import Questions

MAX_BYTES = 32_000_000
MAX_UNPACKED = 150_000_000
MAX_COLUMNS = 200
MAX_CELLS = 5_000_000

Row = tuple[int, list[str]]
Sheets = dict[str, list[Row]]

_MOST_ROWS = MAX_ROWS + HEAD_ROWS
_MOST_PARTS = 2000
_MOST_TEXTS = 50
_MOST_TAGS = 12_000_000
_LAST_SHEET_ROW = 1_048_576
_NO_RESULT = re.compile(rb"(?:</f>|<f [^<>]*/>)(?:<v ?/>|<v></v>|</c>)")


class Book:
    """The sheets of a file. Slow work is done once, however often the teacher changes the reading."""

    def __init__(self, data: bytes | str | os.PathLike[str]) -> None:
        if isinstance(data, os.PathLike):
            with open(data, "rb") as file:
                data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise too_large()
        self._texts: dict[str, bytes] = {}
        self._read: dict[str, Sheets] = {}
        if isinstance(data, str):
            self._read[""] = {"": _table(data, _Budget())}
        elif data.startswith(b"\xd0\xcf\x11\xe0"):
            raise BadInput("classdata.file.xls")
        elif data.startswith(b"PK\x03\x04"):
            self._open(_unpacked(data))
        else:
            self._texts = {"": bytes(data)}
        legacy = [raw for raw in self._texts.values() if accents.as_unicode(raw) is None]
        self._spellings = accents.spellings(b" ".join(legacy)) if legacy else {}

    def sheets(self, questions: Questions) -> Sheets:
        """The rows that hold something, with the numbers that a spreadsheet shows beside them."""
        spellings = self._spellings
        encoding = questions.ask("accents", list(spellings), sure=True, labels=spellings) if spellings else ""
        if encoding not in self._read:
            budget = _Budget()
            self._read[encoding] = {
                name: _table(_decoded(raw, encoding), budget) for name, raw in self._texts.items()
            }
        return self._read[encoding]

    def _open(self, parts: dict[str, bytes]) -> None:
        if "xl/workbook.bin" in parts:
            raise BadInput("classdata.file.xls")
        if any(name.startswith("Index/") for name in parts):
            raise BadInput("classdata.file.numbers")
        if "content.xml" in parts:
            self._read[""] = _open_document(parts["content.xml"])
        elif any(name.startswith("xl/") for name in parts):
            self._read[""] = _workbook(parts)
        else:
            # A Mac adds a hidden twin of each file that it zips.
            names = [name for name in parts if re.search(r"(?i)(^|/)[^./][^/]*\.(csv|tsv|txt)$", name[-300:])]
            self._texts = {name: parts[name] for name in names[:_MOST_TEXTS]}
            if not names or len(names) > _MOST_TEXTS:
                raise BadInput("classdata.file.not_a_table")
            if sum(map(len, self._texts.values())) > MAX_BYTES:
                raise BadInput("classdata.file.unpacked", most=MAX_BYTES // 1_000_000)


class _Budget:
    """The limits hold for all the sheets of a file together."""

    def __init__(self) -> None:
        self._rows = self._cells = 0

    def spend(self, rows: int, cells: int) -> None:
        self._rows += rows
        self._cells += cells
        if self._rows > _MOST_ROWS:
            raise too_long()
        if self._cells > MAX_CELLS:
            raise too_wide()

    def take(self, rows: Iterable[Row]) -> list[Row]:
        taken = []
        for row in rows:
            self.spend(1, len(row[1]))
            taken.append(row)
        return taken


def too_large() -> BadInput:
    return BadInput("classdata.file.too_large", most=MAX_BYTES // 1_000_000)


def too_long() -> BadInput:
    return BadInput("classdata.file.too_long", most=MAX_ROWS)


def too_wide() -> BadInput:
    return BadInput("classdata.file.too_wide", most=MAX_CELLS // 1_000_000)


def _decoded(data: bytes, encoding: str) -> str:
    text = accents.as_unicode(data)
    text = (data.decode(encoding, errors="replace") if text is None else text).rstrip("\x00\x1a")
    if re.search(r"[\x00-\x08]", text[:10_000]) or re.match(r"\s*(%PDF|<[?!a-zA-Z]|\{)", text):
        raise BadInput("classdata.file.not_a_table")
    return text


def _table(text: str, budget: _Budget) -> list[Row]:
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    filled = re.finditer(r"^[^\w\n]*\w", text, re.MULTILINE)
    if text.count("\n") > _MOST_ROWS and next(islice(filled, _MOST_ROWS, None), None):
        raise too_long()
    if hint := re.match(r'"?sep=([^"\n])"?.*\n', text, re.IGNORECASE):
        return budget.take(_split(text[hint.end() :], hint[1]))
    lines = (line[:4000] for line in text[:4_000_000].split("\n", 20_000) if re.search(r"\w", line))
    sample = "\n".join(islice(lines, HEAD_ROWS))
    return budget.take(_split(text, max("\t;,| ", key=lambda separator: _fit(sample, separator))))


def _fit(sample: str, separator: str) -> tuple[int, bool]:
    """How well a separator explains the first lines. Ties go to the earlier one, so "4,0" stays whole."""
    try:
        rows = [cells for _, cells in _split(sample, separator, strict=False)]
    except BadInput:
        return -1, False
    wide = sum(len(cells) > 1 for cells in rows) * 2 > len(rows)
    if separator == " ":
        # Spaces part cells only in what somebody typed by hand; they also part words and a code's groups.
        typed = wide and not re.search(r"[\t;,|]|\d{3} \d{3}", sample) and len(set(map(len, rows))) == 1
        if not typed:
            return -1, False
    if (
        separator == ","
        and not re.search(r",(?!0+\s*$)", sample, re.MULTILINE)
        and re.search("[^\\W\\d]", sample)
    ):
        # Under a header with no comma, "4,0" is a number.
        wide = False
    parted = [cells for cells in rows if len(cells) > 1 or separator == "\t"]
    return max(map(header_score, parted), default=0), wide


def _split(text: str, separator: str, strict: bool = True) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = line = 0
    try:
        for number, cells in enumerate(reader, 1):
            # A quotation mark left open swallows the rows below it, which would be lost in silence.
            if strict and reader.line_num > line + 1 and any(_swallowed(cell, separator) for cell in cells):
                raise BadInput("classdata.file.quote", row=number)
            line = reader.line_num
            if any(cells) and any(cells := [cell.strip() for cell in cells[:MAX_COLUMNS]]):
                yield number, _trimmed(cells) if strict else cells
    except csv.Error:
        raise BadInput("classdata.file.quote", row=number + 1) from None


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _swallowed(cell: str, separator: str) -> bool:
    cell = re.sub(" +", " ", cell)
    return bool(re.search(rf"\n(?:[^\n]*{re.escape(separator)})? *\d+ *(?:{re.escape(separator)}|\n)", cell))


def _unpacked(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > MAX_UNPACKED or len(members) > _MOST_PARTS:
                raise BadInput("classdata.file.unpacked", most=MAX_UNPACKED // 1_000_000)
            parts = {}
            for member in members:
                # Only these two methods stop at the size that is asked for, whatever the entry holds.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise BadInput("classdata.file.damaged")
                with archive.open(member) as part:
                    parts[member.filename] = part.read(member.file_size)
    except BadInput:
        raise
    except Exception as error:  # zipfile has half a dozen ways to say so.
        raise BadInput("classdata.file.damaged") from error
    return parts


def _open_document(content: bytes) -> Sheets:
    if content.count(b"<") > _MOST_TAGS:
        raise too_wide()
    reader = OdsReader(MAX_COLUMNS, _text, _Budget().spend)
    try:
        reader.read(content)
    except BadInput:
        raise
    except (ExpatError, LookupError, ValueError) as error:
        raise BadInput("classdata.file.ods") from error
    return reader.sheets


def _workbook(parts: dict[str, bytes]) -> Sheets:
    budget, unfinished, far = _Budget(), False, False
    for name in parts:
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            xml = parts[name] = _without_empty_ends(parts[name], budget)
            unfinished = unfinished or bool(_NO_RESULT.search(xml))
            far = far or bool(re.search(rb' r="[A-Z]{3}', xml))
    if sum(xml.count(b"<") for name, xml in parts.items() if name.endswith(".xml")) > _MOST_TAGS:
        raise too_wide()
    try:
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        found = _cells(packed, results=True, far=far)
        if unfinished:
            # A formula that was never calculated reads as an empty cell. Show it for what it is.
            for name, formulas in _cells(packed, results=False, far=far).items():
                results = dict(found[name])
                for number, cells in formulas:
                    known = results.get(number, [])
                    cells[: len(known)] = [result or cell for result, cell in zip(known, cells, strict=False)]
                found[name] = formulas
    except BadInput:
        raise
    except Exception as error:  # openpyxl passes on whatever its XML reader raises.
        raise BadInput("classdata.file.damaged") from error
    return found


def _without_empty_ends(xml: bytes, budget: _Budget) -> bytes:
    """A coloured row has a cell in each of 16,384 columns, and openpyxl would make an object of each."""
    *rows, end = xml.split(b"</row>", _LAST_SHEET_ROW)
    for at, row in enumerate(rows):
        start = max(0, row.rfind(b"<row"))
        last = max(row.rfind(tag, start) for tag in (b"</v>", b"</is>", b"</f>", b"<f "))
        if last >= 0:
            budget.spend(1, 0)
            cut = row.find(b"</c>", last)
            rows[at] = row[: cut + len(b"</c>")] if cut >= 0 else row
        elif (cut := row.find(b"<c", start)) >= 0:
            rows[at] = row[:cut]
    return b"</row>".join([*rows, end])


def _cells(packed: io.BytesIO, *, results: bool, far: bool) -> Sheets:
    from openpyxl import load_workbook

    with warnings.catch_warnings():
        # They are about styles and extensions, which do not matter here.
        warnings.simplefilter("ignore")
        book = load_workbook(packed, read_only=True, data_only=results, keep_links=False)
        try:
            budget, lines = _Budget(), iter(range(3 * _LAST_SHEET_ROW))
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            return {sheet.title: budget.take(_rows(sheet, lines, far)) for sheet in visible}
        finally:
            book.close()


def _rows(sheet: Any, allowed: Iterator[int], far: bool) -> Iterator[Row]:
    """`allowed` runs out when the sheets have too many rows, even empty ones."""
    # Some programs declare a wrong extent, and openpyxl would stop there.
    sheet.reset_dimensions()
    lines = sheet.iter_rows(values_only=True, max_col=MAX_COLUMNS if far else None)
    for number, line in enumerate(islice(lines, _LAST_SHEET_ROW), 1):
        if next(allowed, None) is None:
            raise too_long()
        if line.count(None) < len(line) and (cells := _trimmed(list(map(_text, line[:MAX_COLUMNS])))):
            yield number, cells


def _text(value: object) -> str:
    if isinstance(value, float) and isfinite(value):
        # Four decimals cannot be mistaken for thousands, and a formula's 3.0000000001 is 3.
        return str(round(value)) if abs(value - round(value)) < 1e-9 else f"{value:.4f}"
    return "" if value is None else str(value).strip()


def texts_in(data: bytes, *, inside: bool = False) -> Iterator[str]:
    """For finding codes: a spreadsheet's cells, the texts of each file in an archive, or the file itself."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput("classdata.file.xls")
    if not data.startswith(b"PK\x03\x04"):
        yield accents.as_unicode(data) or data.decode("cp1252", errors="replace")
        return
    parts = _unpacked(data)
    if any(name == "content.xml" or name.startswith(("xl/", "Index/")) for name in parts):
        sheets = Book(data).sheets(Questions({})).values()
        yield "\n".join(cell for rows in sheets for _, cells in rows for cell in cells)
    elif not inside:
        packed = sum(content.startswith(b"PK") for content in parts.values())
        if sum(map(len, parts.values())) > MAX_BYTES or packed > _MOST_TEXTS:
            raise BadInput("classdata.file.unpacked", most=MAX_BYTES // 1_000_000)
        for content in parts.values():
            yield from texts_in(content, inside=True)
