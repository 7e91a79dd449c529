"""What a column's heading means, in either language and however it is spelled."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from ..locales import LANGUAGES, lookup
from .entries import QUESTIONS

HEAD_ROWS = 60
ANSWERS = (*QUESTIONS, "code")


def plain(cell: str) -> str:
    """Lower-case words without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|[°º]", " ", cell[:200]))
    return " ".join(re.findall(r"[a-z]+|[0-9]+|%", re.sub("[\u0300-\u036f]", "", letters.casefold())))


@cache
def words(kind: str) -> frozenset[str]:
    """A list of the catalogues, in all languages at once: a file need not be in the teacher's own."""
    return frozenset(plain(word) for lang in LANGUAGES for word in lookup(lang, f"classdata.words.{kind}"))


@lru_cache(maxsize=1024)
def role(heading: str) -> str | None:
    """One of `ANSWERS`, "times", "share", "hand", "deck", "name", "id", "index", a "maybe_…", or None."""
    whole = plain(heading)
    said = whole.split()
    core = " ".join(word for word in said if word not in words("filler"))
    for spelling in (whole, core):
        for kind in (*ANSWERS, "times", "hand", "deck", "name", "id", "index", "maybe_times", "maybe_hand"):
            if spelling in words(kind):
                return kind
    yes_no = len(said) > 2 and said[-2] in words("yes") and said[-1] in words("no")
    if subject := (" ".join(said[:-2]) if yes_no else "") or successes_of(heading):
        if subject in words("triplets") | words("any_triplet"):
            return "any_triplet"
        if subject in words("any_twins"):
            return "any_twins"
    if words("share").intersection(said):
        return "share"
    # A form's question, such as "How many pairs did you find?"
    kinds = [kind for kind in ("pairs", "triplets", "code", "name") if words(kind).intersection(said)]
    return kinds[0] if len(kinds) == 1 and not words("derived").intersection(said) else None


def successes_of(heading: str) -> str:
    """What a heading such as "Hands with a triplet" counts, or ""."""
    whole = plain(heading)
    rests = [whole[len(start) + 1 :] for start in words("among") if whole.startswith(f"{start} ")]
    return min(rests, key=len, default="")


def header_score(cells: Sequence[str]) -> int:
    """0 unless the row could be the header; more for each column that it names."""
    roles = {role(cell) for cell in cells if cell} - {None}
    return len(roles) if roles.intersection(ANSWERS) else 0
