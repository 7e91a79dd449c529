"""The class's hands as a CSV file that opens with a double click."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from ..locales import lookup
from .entries import QUESTIONS, YES_NO, Entry

NOT_ASKED = "?"

# What a spreadsheet would take for a formula, a number or a date, and our own mark.
_UNSAFE = re.compile(r"[=+\-@'＝＋－＠]|[\d\W]+$")


def protect(name: str) -> str:
    return f"'{name}" if _UNSAFE.match(name) else name


def unprotect(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _UNSAFE.match(cell[1:]) else cell


def spreadsheet(rows: Iterable[Iterable[object]], lang: str | None) -> bytes:
    """UTF-8 with a BOM, and the separator that the language's spreadsheets expect."""
    out, separator = io.StringIO(), lookup(lang, "language.separator")
    csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return out.getvalue().encode("utf-8-sig", errors="replace")


def to_csv(entries: Sequence[Entry], lang: str | None) -> bytes:
    """It has whole numbers only."""
    words = lookup(lang, "classdata.export")
    asked = [
        q for q in QUESTIONS if q not in YES_NO or any(getattr(e.report, q) is not None for e in entries)
    ]
    # With all text quoted and the name first, a name stays in one cell under the other separator too.
    rows = [[words[role] for role in ("name", *asked, "times", "hand", "deck", "code", "id")]]
    for entry in entries:
        answers = (NOT_ASKED if (value := getattr(entry.report, q)) is None else value for q in asked)
        deck, hand = entry.setting
        rows.append([protect(entry.name), *answers, entry.times, hand, deck, entry.code, entry.id])
    return spreadsheet(rows, lang)
