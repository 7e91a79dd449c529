"""From a file's bytes, or pasted text, to sheets of cells. Nothing here knows what the cells mean."""

import codecs
import csv
import io
import os
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from ..locales import BadInput
from .columns import HEAD_ROWS, header_score
from .entries import MAX_ROWS

MAX_BYTES = 32_000_000
MAX_UNPACKED = 150_000_000
MAX_COLUMNS = 200

Row = tuple[int, list[str]]
Sheets = dict[str, list[Row]]

_MOST_ROWS = MAX_ROWS + HEAD_ROWS
_LAST_SHEET_ROW = 1_048_576
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NO_RESULT = re.compile(rb"(?:</f>|<f [^<>]*/>)(?:<v ?/>|<v></v>|</c>)")


def sheets(data: bytes | str | os.PathLike[str]) -> Sheets:
    """The rows that hold something, with the numbers that a spreadsheet shows beside them."""
    if isinstance(data, os.PathLike):
        with open(data, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise too_large()
    if isinstance(data, str):
        return {"": _table(data)}
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput("classdata.file.xls")
    return {"": _table(_decode(data))}


def too_large() -> BadInput:
    return BadInput("classdata.file.too_large", most=MAX_BYTES // 1_000_000)


def _too_long() -> BadInput:
    return BadInput("classdata.file.too_long", most=MAX_ROWS)


def _decode(data: bytes) -> str:
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), None)
    head = data[:2000]
    if encoding is None and head.count(0) > len(head) / 3:
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode(encoding or "cp1252", errors="replace")
    text = text.rstrip("\x00\x1a")
    if re.search(r"[\x00-\x08]", text[:10_000]) or re.match(r"\s*(%PDF|<[?!a-zA-Z]|\{)", text):
        raise BadInput("classdata.file.not_a_table")
    return text


def _table(text: str) -> list[Row]:
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    filled = re.finditer(r"^[^\w\n]*\w", text, re.MULTILINE)
    if text.count("\n") > _MOST_ROWS and next(islice(filled, _MOST_ROWS, None), None):
        raise _too_long()
    if hint := re.match(r'"?sep=(.)"?.*\n', text, re.IGNORECASE):
        return list(_split(text[hint.end() :], hint[1]))
    sample = "\n".join(line[0] for line in islice(re.finditer(r"[^\n]*\w[^\n]*", text[:200_000]), HEAD_ROWS))
    return list(_split(text, max("\t;,| ", key=lambda separator: _fit(sample, separator))))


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
            if any(cells := [cell.strip() for cell in cells[:MAX_COLUMNS]]):
                yield number, cells
    except csv.Error:
        raise BadInput("classdata.file.quote", row=number + 1) from None


def _swallowed(cell: str, separator: str) -> bool:
    return bool(re.search(rf"\n(?:[^\n]*{re.escape(separator)})? *\d+ *(?:{re.escape(separator)}|\n)", cell))


def _workbook(data: bytes) -> Sheets:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unfinished = _inspect(archive)
        found = _cells(data, results=True)
        if unfinished:
            # A formula that was never calculated reads as an empty cell. Show it for what it is.
            for name, formulas in _cells(data, results=False).items():
                results = dict(found[name])
                for number, cells in formulas:
                    known = results.get(number, [])
                    cells[: len(known)] = [result or cell for result, cell in zip(known, cells, strict=False)]
                found[name] = formulas
    except BadInput:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise BadInput("classdata.file.damaged") from error
    return found


def _inspect(archive: zipfile.ZipFile) -> bool:
    """Refuse what is too big before the slow reading starts. True if some formula has no saved result."""
    names = archive.namelist()
    if "content.xml" in names or any(name.startswith("Index/") for name in names):
        raise BadInput("classdata.file.ods")
    if "xl/workbook.bin" in names:
        raise BadInput("classdata.file.xls")
    if not any(name.startswith("xl/") for name in names):
        raise BadInput("classdata.file.not_a_table")
    # zipfile never unpacks more than an entry declares, so the declared sizes can be trusted.
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED or len(names) > 2000:
        raise BadInput("classdata.file.unpacked", most=MAX_UNPACKED // 1_000_000)
    rows, unfinished = 0, False
    for name in names:
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            xml = archive.read(name)
            rows += sum(b"</v>" in row or b"</is>" in row for row in xml.split(b"</row>", _LAST_SHEET_ROW))
            if rows > _MOST_ROWS:
                raise _too_long()
            unfinished = unfinished or bool(_NO_RESULT.search(xml))
    return unfinished


def _cells(data: bytes, *, results: bool) -> Sheets:
    from openpyxl import load_workbook

    with warnings.catch_warnings():
        # They are about styles and extensions, which do not matter here.
        warnings.simplefilter("ignore")
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
        try:
            return {sheet.title: _rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}
        finally:
            book.close()


def _rows(sheet: Any) -> list[Row]:
    # Some programs declare a wrong extent, and openpyxl would stop there.
    sheet.reset_dimensions()
    lines: Iterable[tuple[Any, ...]] = islice(sheet.iter_rows(values_only=True), _LAST_SHEET_ROW)
    rows = ((number, [_text(value) for value in line[:MAX_COLUMNS]]) for number, line in enumerate(lines, 1))
    found = list(islice((row for row in rows if any(row[1])), _MOST_ROWS + 1))
    if len(found) > _MOST_ROWS:
        raise _too_long()
    return found


def _text(value: object) -> str:
    if isinstance(value, float):
        # Four decimals cannot be mistaken for thousands, and a formula's 3.0000000001 is 3.
        return str(round(value)) if abs(value - round(value)) < 1e-9 else f"{value:.4f}"
    return "" if value is None else str(value).strip()
