"""A pupil's homework as a code: `VK1-7-…-VK`, with the format's version and the number on the register.

Between them is base 32, which no chat or form restyles, of deflated JSON and a checksum. The checksum finds
a code that was cut or mistyped. It is no signature: this is practice, and not proof.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ..locales import LANGUAGES, BadInput
from .tries import Tries

VERSION = 1
MOST_NUMBER = 9999
MOST_EXERCISES = 300
MOST_BYTES = 200_000  # of one code's JSON
MOST_TEXT = 5_000_000  # letters of a text that holds codes
_MOST_SENTENCE = 300

_START = re.compile(r"VK(\d{1,3})[-–](\d{1,4})[-–]", re.IGNORECASE)
# A mail program may break the line, and quote it.
_BODY = re.compile(r"([A-Z2-7\s>\u200b]*)[-–]\s*VK(?!\d{1,3}[-–])", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class HandIn:
    """Of one pupil's hand-ins for the same `homework`, the one with the latest `when` stands."""

    number: int
    homework: str
    lang: str
    when: int  # seconds since 1970, by the pupil's device
    tries: tuple[Tries, ...]
    sentences: Mapping[str, str] = field(default_factory=dict)  # by the names of their steps

    @property
    def code(self) -> str:
        fields = [self.homework, self.lang, self.when, self.tries, self.sentences]
        plain = json.dumps(fields, separators=(",", ":")).encode()
        if len(plain) > MOST_BYTES or len(self.tries) > MOST_EXERCISES:
            raise BadInput("homework.bad.too_much", most=MOST_EXERCISES)
        head, packed = f"VK{VERSION}-{self.number}-", zlib.compress(plain, 9, wbits=-15)
        return head + base64.b32encode(packed + _checksum(head, packed)).decode().rstrip("=") + "-VK"


def hand_ins(text: str) -> Iterator[HandIn | BadInput]:
    """Every code in a text, in order. One that cannot be read is a refusal that names its pupil."""
    if len(text) > MOST_TEXT:
        raise BadInput("homework.bad.too_long", most=MOST_TEXT)
    starts = list(_START.finditer(text))
    for start, end in zip(starts, [*(each.start() for each in starts[1:]), len(text)], strict=False):
        version, number = int(start[1]), int(start[2])
        if version > VERSION:
            yield BadInput("homework.bad.newer", number=number)
        elif not (body := _BODY.match(text, start.end(), end)):
            yield BadInput("homework.bad.cut", number=number)
        else:
            try:
                yield _opened(f"VK{version}-{number}-", number, re.sub(r"[^A-Z2-7]", "", body[1].upper()))
            except (ValueError, TypeError, AttributeError, RecursionError, zlib.error):
                yield BadInput("homework.bad.altered", number=number)


def _opened(head: str, number: int, letters: str) -> HandIn:
    content = base64.b32decode(letters + "=" * (-len(letters) % 8))
    if content[-4:] != _checksum(head, content[:-4]):
        raise ValueError(number)
    plain = zlib.decompressobj(wbits=-15).decompress(content[:-4], MOST_BYTES)
    homework, lang, when, tries, sentences = json.loads(plain)
    texts = [homework, *sentences.keys(), *sentences.values()]
    fits = all(type(each) is str and len(each.encode().decode()) <= _MOST_SENTENCE for each in texts)
    is_sane = number and lang in LANGUAGES and type(when) is int and 0 <= when < 2**36
    if not (fits and is_sane and max(len(tries), len(sentences)) <= MOST_EXERCISES):
        raise ValueError(number)
    return HandIn(number, homework, lang, when, tuple(map(Tries.checked, tries)), sentences)


def _checksum(head: str, packed: bytes) -> bytes:
    return zlib.crc32(head.encode() + packed).to_bytes(4)
