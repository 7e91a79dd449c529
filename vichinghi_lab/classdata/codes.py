"""Result codes: one hand as a few digits that a pupil can read across a room.

A code is one number and a Damm check digit, which catches every wrong digit and every swap of two
neighbours. The number packs what the hand holds with a *tag* drawn from its deal and seat, so a pack
read out twice gives the same code, and two honest packs hardly ever do.

     9 digits   the standard or junior deck, dealt among 2 to 6 players
    12 digits   any other deck or deal, with hands up to 48; the deck is known by a mark
    15 digits   larger hands

This is version 1, whose codes start with 1 to 8. A leading 9 is kept for later versions, and a leading
0 is never used because spreadsheets drop it. Codes are saved in files: no constant here may change.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

from ..locales import BadInput

__all__ = ["Decoded", "deck_mark", "decode", "encode"]

_USUAL_DECKS = ((3,) * 24, (3,) * 18)
_MARKS = 211
_MEDIUM_HAND = 48
_LARGEST_HAND = 2000
_COUNTS = 82
_DAMM = (
    "0317598642",
    "7092154863",
    "4206871359",
    "1750983426",
    "6123045978",
    "3674209581",
    "5869720134",
    "8945362017",
    "9438617205",
    "2581436790",
)


class Decoded(NamedTuple):
    """What a code says. `sizes` is None when the deck is known only by its `mark`."""

    code: str
    sizes: tuple[int, ...] | None
    mark: int
    hand: int
    pairs: int
    triplets: int


def deck_mark(sizes: Iterable[int]) -> int:
    """A number for a deck that changes whenever one family is added, dropped or resized a little."""
    # 17 is a primitive root of the prime 211, so sizes up to 210 all weigh differently.
    return sum(pow(17, size, _MARKS) for size in sizes) % _MARKS


def encode(hand: Mapping[str, Any]) -> str:
    """The code of one entry of `table.hands`.

    >>> encode({"sizes": [3] * 24, "hand": 18, "pairs": 4, "triplets": 1, "deal": "00c0ffee", "seat": 0})
    '444 210 991'
    """
    sizes = tuple(hand["sizes"])
    held = size, pairs, triplets = hand["hand"], hand["pairs"], hand["triplets"]
    if not (0 <= pairs < _COUNTS and 0 <= triplets < _COUNTS and 2 * pairs + 3 * triplets <= size):
        raise ValueError(f"no hand of {size} holds {pairs} pairs and {triplets} triplets")
    if size > _LARGEST_HAND:
        raise ValueError(f"no deck has {size} cards")
    if sizes in _USUAL_DECKS and (sizes, *held) in _short_places():
        digits, index = 9, _short_places()[(sizes, *held)]
    elif size <= _MEDIUM_HAND:
        digits, index = 12, _medium().index(held) * _MARKS + deck_mark(sizes)
    else:
        digits, index = 15, ((size * _COUNTS + pairs) * _COUNTS + triplets) * _MARKS + deck_mark(sizes)
    first, kinds = 10 ** (digits - 2), _kinds(digits)
    # Adding the seat, and not hashing it, keeps the packs of one deal apart for certain.
    tag = int.from_bytes(sha256(str(hand["deal"]).encode()).digest()) + hand["seat"]
    number = str(first + tag % (8 * first // kinds) * kinds + index)
    return _grouped(number + _check(number))


def decode(code: str) -> Decoded:
    """Read a code however it is spaced. Raises `BadInput` with the cause."""
    number = re.sub(r"[\s.,'’_\-\u2010-\u2015\u200b-\u200f]", "", unicodedata.normalize("NFKC", code[:100]))
    if not re.fullmatch("[0-9]+", number):
        raise BadInput("classdata.code.digits")
    if len(number) not in (9, 12, 15):
        raise BadInput("classdata.code.length", n=len(number))
    if _check(number) != "0" or number[0] == "0":
        raise BadInput("classdata.code.slip")
    if number[0] == "9":
        raise BadInput("classdata.code.newer")
    index = (int(number[:-1]) - 10 ** (len(number) - 2)) % _kinds(len(number))
    if len(number) == 9:
        sizes, size, pairs, triplets = _short()[index]
        return Decoded(_grouped(number), sizes, deck_mark(sizes), size, pairs, triplets)
    index, mark = divmod(index, _MARKS)
    if len(number) == 12:
        size, pairs, triplets = _medium()[index]
    else:
        index, triplets = divmod(index, _COUNTS)
        size, pairs = divmod(index, _COUNTS)
    return Decoded(_grouped(number), None, mark, size, pairs, triplets)


def _holdings(hand: int) -> list[tuple[int, int, int]]:
    return [(hand, p, t) for t in range(hand // 3 + 1) for p in range((hand - 3 * t) // 2 + 1)]


@cache
def _short() -> list[tuple[tuple[int, ...], int, int, int]]:
    deals = [(sizes, sum(sizes) // players) for sizes in _USUAL_DECKS for players in range(2, 7)]
    return [(sizes, *held) for sizes, hand in deals for held in _holdings(hand)]


@cache
def _short_places() -> dict[tuple[tuple[int, ...], int, int, int], int]:
    """A room asks for a code with every view that it sends."""
    return {kind: place for place, kind in enumerate(_short())}


@cache
def _medium() -> list[tuple[int, int, int]]:
    return [held for hand in range(_MEDIUM_HAND + 1) for held in _holdings(hand)]


def _kinds(digits: int) -> int:
    """How many different things a code of this length can say, the tag apart."""
    if digits == 9:
        return len(_short())
    return (len(_medium()) if digits == 12 else (_LARGEST_HAND + 1) * _COUNTS**2) * _MARKS


def _check(number: str) -> str:
    digit = "0"
    for each in number:
        digit = _DAMM[int(digit)][int(each)]
    return digit


def _grouped(number: str) -> str:
    return " ".join(number[start : start + 3] for start in range(0, len(number), 3))
