"""What one cell of a spreadsheet says."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from ..locales import BadInput
from .columns import plain, words
from .entries import YES_NO
from .export import NOT_ASKED


@lru_cache(maxsize=4096)
def as_number(cell: str) -> int | None:
    """A whole number, perhaps with a decimal comma or point and zeros after it."""
    cell = unicodedata.normalize("NFKC", cell).strip("'\u200b\u200e\u200f ")
    if re.fullmatch(r"[0-9]([.,][0-9]{1,20})?[eE]\+?0?[0-6]", cell):
        value = Fraction(cell.replace(",", "."))
        return int(value) if value.denominator == 1 else None
    match = re.fullmatch(r'(?:=")?\+?([0-9]{1,15})(?:[.,]0*)?"?', cell)
    return int(match[1]) if match else None


@lru_cache(maxsize=4096)
def says_total(cell: str) -> bool:
    return not cell.isdigit() and not words("total").isdisjoint(plain(cell).split()[:2])


@lru_cache(maxsize=4096)
def says_unknown(cell: str) -> bool:
    return cell == NOT_ASKED or (plain(cell) in words("unknown") and not cell.startswith("#"))


def as_whole(cell: str) -> int:
    if (number := as_number(cell)) is None:
        raise BadInput(f"classdata.bad.{'formula' if cell.startswith('=') else 'number'}", given=cell[:40])
    return number


@lru_cache(maxsize=4096)
def as_answer(question: str, cell: str) -> int:
    said = plain(cell)
    if said in words("no"):
        return 0
    if question not in YES_NO:
        return as_whole(cell)
    if said in words("yes") or as_number(cell) in (0, 1):
        return int(as_number(cell) != 0)
    raise BadInput("classdata.bad.yes_no", given=cell[:40])
