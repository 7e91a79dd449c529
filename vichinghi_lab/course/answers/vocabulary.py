"""The catalogues' words that an answer box understands. Those of every language work in every box."""

import re
import unicodedata
from functools import cache

from ...locales import LANGUAGES, lookup


def plain(text: str) -> str:
    """In small letters, with no accents, and with words parted by single spaces only."""
    text = re.sub("[\u0300\u0301]", "", unicodedata.normalize("NFKD", text)).lower()
    return " ".join(re.sub(r"(?<=[a-z])(?:['’]|-(?=[a-z]))", " ", text).split())


def listed(lang: str, kind: str) -> list[str]:
    return [word for entry in lookup(lang, f"exercises.words.{kind}").split(",") if (word := plain(entry))]


@cache
def every(kind: str) -> frozenset[str]:
    return frozenset(word for lang in LANGUAGES for word in listed(lang, kind))


@cache
def pattern(kind: str) -> str:
    words = sorted(every(kind), key=lambda word: (-len(word), word))
    return f"(?<![a-z])(?:{'|'.join(map(re.escape, words))})(?![a-z])"
