"""From bytes to text. Old Windows, Mac and DOS files do not say how they spell an accent."""

import codecs
import re

LEGACY = ("cp1252", "mac_roman", "cp850")

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What is likely to stand in a name or a heading, and how likely.
_USUAL = (
    (re.compile(r"(?<=[a-zA-Z])[àèéìòù](?![a-z])|(?<![a-zA-Z])è(?![a-z])|(?<=[a-zA-Z])’(?=[a-zA-Z])"), 3),
    (re.compile(r"(?<=[a-zA-Z])[áàâãäçéèêëíîïñóôõöúüšžß]|(?<![a-zA-Z])[ÁÀÇÉÈÓÖÜŠŽ](?=[a-z ])"), 2),
    (re.compile(r"(?<=[A-Z])[ÀÈÉÌÒÙÑÖÜÄ](?![a-z])|(?<=[nN\d])[°ºª]"), 3),
    (re.compile(r"(?<!\w)[«“‘–—€×]|[»”’…](?!\w)"), 2),
)


def as_unicode(data: bytes) -> str | None:
    """The text of a file in UTF-8, UTF-16 or UTF-32; None for any other."""
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), None)
    head = data[:2000]
    if encoding is None and head.count(0) > len(head) / 3:
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode(encoding, errors="replace") if encoding else None


def spellings(data: bytes) -> dict[str, str]:
    """The first accented words as each of `LEGACY` spells them, the likeliest first.

    >>> spellings("Niccolò;3".encode("cp850"))
    {'cp850': 'Niccolò', 'mac_roman': 'Niccolï', 'cp1252': 'Niccol•'}
    """
    first = re.search(rb"[\x80-\xff]", data)
    start = max(0, first.start() - 40) if first else 0
    pieces = re.findall(rb"[^\x00-\x20,;|\"]+", data[start : start + 100_000])
    accented = list(dict.fromkeys(piece for piece in pieces if not piece.isascii()))
    read = {name: [piece.decode(name, errors="replace") for piece in accented] for name in LEGACY}
    ranked = sorted(LEGACY, key=lambda name: -_likelihood(" ".join(read[name])))
    return {name: ", ".join(read[name][:2])[:40] for name in ranked}


def _likelihood(text: str) -> int:
    return sum(weight * len(pattern.findall(text)) for pattern, weight in _USUAL)
