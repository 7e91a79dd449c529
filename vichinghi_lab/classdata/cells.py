"""What one cell of a spreadsheet says."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from ..locales import BadInput
from .columns import plain, words
from .entries import YES_NO
from .export import NOT_ASKED

BLANK = frozenset(("", "-", "–", "—", "/"))
CODE = re.compile(r"\d{3}(?:[\s.,'-]?\d{3}){2,4}")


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
def marks(cell: str) -> int:
    """How many crosses, ticks or strokes a cell holds, if it holds nothing else."""
    signs = re.sub("[ \ufe0f]", "", cell)
    return len(signs) if re.fullmatch(r"[xX×✗✘✓✔☑✅|]+", signs) else 0


@lru_cache(maxsize=4096)
def yes_or_no(cell: str) -> int | None:
    """1 for a word or a mark that means yes, 0 for a word that means no."""
    said = plain(cell)
    return 1 if said in words("yes") or marks(cell) == 1 else 0 if said in words("no") else None


@lru_cache(maxsize=4096)
def says_total(cell: str) -> bool:
    """Whether a label has a word such as "total" or "median". So has «1 media», a class."""
    said = plain(cell).split()
    return not (words("total").isdisjoint(said[:2]) and words("statistic").isdisjoint(said[:3]))


@lru_cache(maxsize=4096)
def says_only_total(cell: str) -> bool:
    known = words("total", "statistic", "of_total", "filler", "pairs", "triplets", "times")
    return says_total(cell) and known.issuperset(plain(cell).split())


@lru_cache(maxsize=4096)
def says_absent(cell: str) -> bool:
    return plain(cell) in words("absent")


def is_remark(cells: list[str]) -> bool:
    """A sentence with a row to itself."""
    first, *others = filter(None, cells)
    wordy = not others and not first[0].isdigit() and len(first.split()) > 2 and not CODE.search(first)
    return wordy or first.startswith("# ")


@lru_cache(maxsize=4096)
def says_unknown(cell: str) -> bool:
    return cell == NOT_ASKED or (plain(cell) in words("unknown") and not cell.startswith("#"))


def as_whole(cell: str) -> int:
    if (number := as_number(cell)) is None:
        raise BadInput(f"classdata.bad.{'formula' if cell.startswith('=') else 'number'}", given=cell[:40])
    return number


@lru_cache(maxsize=4096)
def as_answer(question: str, cell: str) -> int:
    said = yes_or_no(cell)
    if said == 0:
        return 0
    if question not in YES_NO:
        return as_whole(cell)
    if said or as_number(cell) in (0, 1):
        return int(as_number(cell) != 0)
    raise BadInput("classdata.bad.yes_no", given=cell[:40])
