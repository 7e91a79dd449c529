"""The cells of an ODS file. One element there may stand for a million rows, so repeats are counted first."""

from collections.abc import Callable
from xml.parsers import expat

_TABLE = "urn:oasis:names:tc:opendocument:xmlns:table:1.0 "
_OFFICE = "urn:oasis:names:tc:opendocument:xmlns:office:1.0 "
_TEXT = "urn:oasis:names:tc:opendocument:xmlns:text:1.0 "
_STYLE = "urn:oasis:names:tc:opendocument:xmlns:style:1.0 "
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_SPACES = (f"{_TEXT}p", f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break")


class OdsReader:
    """`spend(rows, cells)` hears of filled rows before they are made, and may refuse them."""

    def __init__(
        self, columns: int, shown: Callable[[object], str], spend: Callable[[int, int], None]
    ) -> None:
        self.sheets: dict[str, list[tuple[int, list[str]]]] = {}
        self._columns, self._shown, self._spend = columns, shown, spend
        self._hidden: set[str] = set()
        self._style = ""
        self._rows: list[tuple[int, list[str]]] | None = None
        self._row: list[str] = []
        self._number = self._row_repeats = self._column = self._aside = 0
        self._cell: dict[str, str] | None = None
        self._text: list[str] = []

    def read(self, content: bytes) -> None:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.StartDoctypeDeclHandler = self._doctype
        parser.Parse(content, True)

    def _doctype(self, *_: object) -> None:
        raise ValueError("a spreadsheet declares no entities")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._cell is not None:
            # A comment or a drawing in a cell has paragraphs of its own.
            if self._aside or not tag.startswith(_TEXT):
                self._aside += 1
            elif tag in _SPACES:
                self._text.append(" ")
        elif tag in _CELLS:
            self._cell, self._text = attributes, []
        elif tag == f"{_TABLE}table-row":
            self._row, self._column = [], 0
            self._row_repeats = _repeats(attributes, "rows")
        elif tag == f"{_TABLE}table":
            self._number, self._rows = 0, None
            if attributes.get(f"{_TABLE}style-name") not in self._hidden:
                self._rows = self.sheets.setdefault(attributes.get(f"{_TABLE}name", ""), [])
        elif tag == f"{_STYLE}style":
            self._style = attributes.get(f"{_STYLE}name", "")
        elif tag == f"{_STYLE}table-properties" and attributes.get(f"{_TABLE}display") == "false":
            self._hidden.add(self._style)

    def _characters(self, text: str) -> None:
        if self._cell is not None and not self._aside:
            self._text.append(text)

    def _end(self, tag: str) -> None:
        if self._aside:
            self._aside -= 1
        elif self._cell is not None:
            if tag in _CELLS:
                self._put(self._value(self._cell), _repeats(self._cell, "columns"))
                self._cell = None
        elif tag == f"{_TABLE}table-row":
            if self._row and self._rows is not None:
                self._spend(self._row_repeats, self._row_repeats * len(self._row))
                self._rows += [(self._number + n + 1, self._row) for n in range(self._row_repeats)]
            self._number += self._row_repeats

    def _value(self, cell: dict[str, str]) -> str:
        text, kind = "".join(self._text).strip(), cell.get(f"{_OFFICE}value-type")
        if kind == "boolean":
            return cell.get(f"{_OFFICE}boolean-value", text)
        if kind in ("float", "percentage", "currency") and not text.startswith(("#", "Err:")):
            return self._shown(float(cell[f"{_OFFICE}value"]))
        if not kind and not text:
            return cell.get(f"{_TABLE}formula", "").removeprefix("of:")
        return text or cell.get(f"{_OFFICE}string-value", "")

    def _put(self, value: str, repeats: int) -> None:
        if value and self._column < self._columns:
            self._row += [""] * (self._column - len(self._row))
            self._row += [value] * min(repeats, self._columns - self._column)
        self._column += repeats


def _repeats(attributes: dict[str, str], what: str) -> int:
    return max(1, int(attributes.get(f"{_TABLE}number-{what}-repeated", "1")[:12]))
