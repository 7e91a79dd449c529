"""Numbers in words: whole ones below a million, fractions and decimals."""

import re
from functools import cache

from ...locales import LANGUAGES
from .vocabulary import every, listed, pattern

_MOST_WORDS = 12


def in_figures(text: str) -> str:
    """The text with its number words in figures.

    >>> in_figures("centotrentadue mani"), in_figures("two seventy firsts"), in_figures("dodici e mezzo")
    ('132 mani', '2/71', '12 1/2')
    """
    # A word, or a whole number that may count the parts in "2 terzi".
    pieces = re.split(r"((?:(?<![\d.,/])\d+ ?)?[a-z]+(?: [a-z]+)*)", text)
    pieces[1::2] = map(_run, pieces[1::2])
    text = "".join(pieces)
    text = re.sub(rf"(?<![\d.,/])(\d+)_? {pattern('and')} _(\d+/\d+)_", r"\1 \2", text)
    text = re.sub(
        rf"(?<=\d)_? {pattern('point')}((?: _\d+_)+| \d+)", lambda m: "," + re.sub(r"\D", "", m[1]), text
    )
    # A mark stays between two numbers, so that "two 556" is not read as 2556.
    return re.sub(r"(?<=\d)[_ ]*_[_ ]*(?=\d)", " # ", text).replace("_", "")


def _run(run: str) -> str:
    words = re.findall(r"\d+|[a-z]+", run)
    written, start = [], 0
    while start < len(words):
        for end in range(min(len(words), start + _MOST_WORDS), start, -1):
            if number := _number(words[start:end]):
                written.append(f"_{number}_")
                break
        else:
            end = start + 1
            written.append(words[start])
        start = end
    return run if written == words else " ".join(written)


def _number(words: list[str]) -> str:
    if (whole := _whole(words)) is not None:
        return str(whole)
    if words[-1] in every("half") and len(words) == 1:
        return "1/2"
    # The longest count comes first: "twenty one hundredths" is 21/100.
    for cut in range(len(words) - 1, 0, -1):
        if parts := _parts(words[cut:]):
            count = " ".join(words[:cut])
            above = int(count) if count.isdigit() else 1 if count in every("article") else _whole(words[:cut])
            if above is not None:
                return f"{above}/{parts}"
    return ""


def _parts(words: list[str]) -> int | None:
    """Into how many parts "terzi" or "seventy firsts" divides."""
    if words[-1] in every("half"):
        return 2 if len(words) == 1 else None
    if not (cardinal := _cardinal(words[-1])):
        return None
    parts = _whole([*words[:-1], cardinal])
    return parts if parts and parts > 2 else None


def _whole(words: list[str]) -> int | None:
    if words[0] in every("and") or words[-1] in every("and"):
        return None
    # "And" joins only what follows a hundred or a thousand: "twenty and one" is two numbers.
    joined = re.sub(rf"({pattern('hundred')}|{pattern('thousand')}) {pattern('and')}", r"\1", " ".join(words))
    joined = re.sub(rf"^a (?={pattern('hundred')}|{pattern('thousand')})", "", joined).replace(" ", "")
    small = _below_a_thousand()
    for word in every("thousand"):
        many, found, rest = joined.partition(word)
        if found and (not many or small.get(many)) and (not rest or small.get(rest)):
            return 1000 * small.get(many, 1) + small.get(rest, 0)
    return small.get(joined)


@cache
def _below_a_thousand() -> dict[str, int]:
    """By their letters, without spaces. Italian drops a vowel in "ottantuno" and "centottanta"."""
    numbers: dict[str, int] = {}
    for lang in LANGUAGES:
        small = listed(lang, "small")
        own = {word: n for n, word in enumerate(small)}
        for tens, word in enumerate(listed(lang, "tens"), start=2):
            own[word] = 10 * tens
            own |= {way: 10 * tens + unit for unit in range(1, 10) for way in _joined(word, small[unit])}
        numbers |= own
        hundred = listed(lang, "hundred")[0]
        for count, word in [(1, hundred), *((n, small[n] + hundred) for n in range(1, 10))]:
            numbers[word] = 100 * count
            numbers |= {way: 100 * count + n for rest, n in own.items() if n for way in _joined(word, rest)}
    return numbers


def _joined(first: str, second: str) -> list[str]:
    meet = first[-1] in "aio" and second[0] in "ou"
    return [first + second, first[:-1] + second] if meet else [first + second]


def _cardinal(ordinal: str) -> str | None:
    """What an ordinal is made from: "fifths" gives "five", and "ventesimi" gives "venti"."""
    if ordinal in _irregular():
        return _irregular()[ordinal]
    stems = [ordinal.removesuffix(ending) for ending in every("ordinal_endings") if ordinal.endswith(ending)]
    words = (stem + lost for stem in sorted(stems) for lost in ("", *"aeioy"))
    return next((word for word in words if word and _whole([word])), None)


@cache
def _irregular() -> dict[str, str]:
    return {
        ordinal: cardinal
        for lang in LANGUAGES
        for kind in ("ordinal", "ordinals")
        for ordinal, cardinal in zip(listed(lang, kind), listed(lang, "small")[1:], strict=False)
    }
