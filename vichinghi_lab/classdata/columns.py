"""The roles that a column can have, and what a heading suggests, in either language."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ..locales import LANGUAGES, lookup
from .entries import QUESTIONS

HEAD_ROWS = 60
# What one hand holds.
ANSWERS = (*QUESTIONS, "code")
# How many hands gave one answer: this one, or the number in the heading.
SIDES = {
    "with_twins": ("any_twins", 1),
    "without_twins": ("any_twins", 0),
    "with_triplet": ("any_triplet", 1),
    "without_triplet": ("any_triplet", 0),
}
BY_HEADING = {"pairs_count": "pairs", "triplets_count": "triplets"}
RESULTS = (*ANSWERS, *SIDES, *BY_HEADING)
ROLES = (*ANSWERS, "times", *SIDES, *BY_HEADING, "hand", "deck", "name", "index", "id", "ignore")

# How far a heading can be trusted: it has a word that turns its sense, a word that we do not know,
# only everyday words around its subject, or it is one of our own.
SUSPECT, UNSURE, CLEAR, EXACT = range(4)

_NAMED = (*ANSWERS, "times", "hand", "deck", "name", "id", "index", "maybe_times", "maybe_hand")


class Meaning(NamedTuple):
    """`role` is one of `ROLES`, "share", "maybe_times", "maybe_hand", or ""."""

    role: str = ""
    trust: int = SUSPECT


def plain(cell: str) -> str:
    """Lower-case words without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|[°º]", " ", cell[:200]))
    return " ".join(re.findall(r"[a-z]+|[0-9]+|%", re.sub("[\u0300-\u036f]", "", letters.casefold())))


@cache
def words(*kinds: str) -> frozenset[str]:
    """Lists of the catalogues, in all languages at once: a file need not be in the teacher's own."""
    lists = (lookup(lang, f"classdata.words.{kind}") for lang in LANGUAGES for kind in kinds)
    return frozenset(plain(word) for each in lists for word in each)


def letter(at: int) -> str:
    """A column's name in a spreadsheet.

    >>> letter(0), letter(27)
    ('A', 'AB')
    """
    return (letter(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


@lru_cache(maxsize=1024)
def meaning(heading: str) -> Meaning:
    whole = plain(heading)
    said = whole.split()
    if denied := _denied(heading):
        return denied
    for spelling in (whole, " ".join(word for word in said if word not in words("filler"))):
        for kind in _NAMED:
            if spelling in words(kind):
                return Meaning(kind, EXACT)
    yes_no = len(said) > 2 and said[-2] in words("yes") and said[-1] in words("no")
    if subject := (" ".join(said[:-2]) if yes_no else "") or successes_of(heading):
        if subject in words("triplets", "any_triplet"):
            return Meaning("any_triplet", EXACT)
        if subject in words("any_twins"):
            return Meaning("any_twins", EXACT)
    if words("share").intersection(said):
        return Meaning("share", EXACT)
    for phrase in words("phrases"):
        whole = f" {whole} ".replace(f" {phrase} ", " ").strip()
    return _in_a_sentence(whole.split())


def _denied(heading: str) -> Meaning | None:
    """ "No twins", which "No. twins" is not."""
    said = [word for word in plain(re.sub(r"(?i)\bno[.°]", "", heading[:200])).split() if not _article(word)]
    if len(said) < 2 or said[-2] not in words("without"):
        return None
    trust = CLEAR if words("everyday", "times", "filler").issuperset(said[:-2]) else SUSPECT
    if said[-1] in words("twins") and words("pairs").isdisjoint(said):
        return Meaning("without_twins", trust)
    if said[-1] in words("triplets") and words("pairs").isdisjoint(said):
        return Meaning("without_triplet", trust)
    return Meaning("pairs", SUSPECT) if said[-1] in words("pairs") and said[-2] != "no" else None


def _article(word: str) -> bool:
    return word in words("articles")


def _in_a_sentence(said: list[str]) -> Meaning:
    """A form's question, such as "How many pairs did you find?"."""
    kinds = [kind for kind in ("pairs", "triplets", "code") if words(kind).intersection(said)]
    kinds = kinds or [kind for kind in ("twins", "cards", "name") if words(kind).intersection(said)]
    if not kinds:
        return Meaning()
    kind = min(kinds, key=lambda kind: [word in words(kind) for word in said].index(True))
    rest = {word for word in said if word not in words(kind) and not word.isdigit()}
    if len(kinds) > 1 or rest & words("derived", "guess"):
        trust = SUSPECT
    elif rest <= words("everyday", "filler", "articles", "yes", "cards", "twins"):
        trust = CLEAR
    else:
        trust = UNSURE
    return Meaning({"twins": "any_twins", "cards": "hand"}.get(kind, kind), trust)


def successes_of(heading: str) -> str:
    """What a heading such as "Hands with a triplet" counts, or ""."""
    return _after("among", heading)


def counted_in(heading: str) -> str:
    """What a pivot table's heading, such as "Count of name", counts, or ""."""
    return _after("pivot", heading)


def _after(kind: str, heading: str) -> str:
    whole = plain(heading)
    rests = [whole[len(start) + 1 :] for start in words(kind) if whole.startswith(f"{start} ")]
    return min(rests, key=len, default="")


def number_in(heading: str) -> int | None:
    """The number in "3" or "3 pairs". "3 or more" is no one number."""
    said = [word for word in plain(heading).split() if word not in words("pairs", "triplets")]
    alone = len(said) == 1 and said[0].isdigit() and not re.search(r"[+<>≤≥]|-\d", heading)
    return int(said[0]) if alone else None


def names_an_answer(heading: str) -> bool:
    role, trust = meaning(heading)
    return role in ANSWERS and (trust > SUSPECT if role != "any_twins" else trust == EXACT)


def header_score(cells: Sequence[str]) -> int:
    """0 unless the row names an answer; more for each column that it names."""
    filled = set(filter(None, cells))
    roles = {role for role, trust in map(meaning, filled) if trust > SUSPECT}
    return len(roles) if any(map(names_an_answer, filled)) else 0
