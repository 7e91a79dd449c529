"""What a pupil can report about a hand, and which reports a deck allows."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from ..engine import ALL_FACES, Deck
from ..engine.chance import whole
from ..engine.deck import MAX_CARDS
from ..locales import BadInput
from . import codes

MAX_ROWS = 200_000
MAX_COUNT = 1_000_000
MAX_NAME = 80

STANDARD = (3,) * 24
JUNIOR = (3,) * 18


class Report(NamedTuple):
    """The answers to four questions, None where one was not asked. The last two are 1 for yes, 0 for no."""

    pairs: int | None = None
    triplets: int | None = None
    any_twins: int | None = None
    any_triplet: int | None = None

    @classmethod
    def full(cls, pairs: int, triplets: int) -> "Report":
        return cls(pairs, triplets, int(pairs + triplets > 0), int(triplets > 0))


QUESTIONS = Report._fields
YES_NO = ("any_twins", "any_triplet")


class Setting(NamedTuple):
    """A deck and a hand size. Only hands of one setting may share a plot."""

    deck: str
    hand: int

    @classmethod
    def of(cls, deck: Deck | Iterable[int] | str, hand: object) -> "Setting":
        name = deck_name(deck)
        cards, size = sum(deck_sizes(name)), whole(hand)
        if size is None or not 1 <= size <= cards:
            raise BadInput("classdata.bad.hand", hand=hand, cards=cards)
        return cls(name, size)

    @property
    def sizes(self) -> tuple[int, ...]:
        return deck_sizes(self.deck)


class Entry(NamedTuple):
    """`times` hands with the same report. `deal` and `id` serve to recognise it when it comes again."""

    setting: Setting
    report: Report
    times: int = 1
    name: str = ""
    code: str = ""
    deal: str = ""
    id: str = ""


def deck_name(deck: Deck | Iterable[int] | str) -> str:
    """The one spelling of a deck's family sizes.

    >>> deck_name([3, 3, 4, 2])
    '1x4+2x3+1x2'
    """
    if not isinstance(deck, str):
        deck = " ".join(str(size) for size in (deck.sizes if isinstance(deck, Deck) else deck))
    groups = sorted(Counter(deck_sizes(deck)).items(), reverse=True)
    return "+".join(f"{families}x{size}" for size, families in groups)


@lru_cache(maxsize=256)
def deck_sizes(name: str) -> tuple[int, ...]:
    """Read "24x3", "2×4 + 5×3", "3, 3, 4, 2", "standard" or "junior"."""
    plain = re.sub(r"\s*[x×*]\s*", "x", name.strip(" []()").lower())
    if plain in ("standard", "junior"):
        return STANDARD if plain == "standard" else JUNIOR
    parts = [re.fullmatch(r"(?:([0-9]{1,2})x)?([0-9]{1,4})", part) for part in re.split(r"[\s,;+]+", plain)]
    sizes = [int(part[2]) for part in parts if part for _ in range(int(part[1] or 1))]
    # A lone "72" is more likely a number of cards than one enormous family.
    lone = plain.isdigit() and sum(sizes) > 12
    if (
        not all(parts)
        or lone
        or not 1 <= len(sizes) <= len(ALL_FACES)
        or 0 in sizes
        or sum(sizes) > MAX_CARDS
    ):
        raise BadInput("classdata.bad.deck", given=name[:40], families=len(ALL_FACES), cards=MAX_CARDS)
    return tuple(sorted(sizes, reverse=True))


@lru_cache(maxsize=64)
def possible(setting: Setting) -> tuple[Report, ...]:
    """Every hand that can be dealt.

    With p pairs and t triplets a hand is smallest when it holds nothing else, and largest when the
    triplets are the t largest families, whole, and every other family shows one card. Cards can be
    added one at a time, so every size in between occurs.
    """
    sizes = setting.sizes
    twos, threes = (sum(size >= least for size in sizes) for least in (2, 3))
    return tuple(
        Report.full(p, t)
        for t in range(threes + 1)
        for p in range(twos - t + 1)
        if 2 * p + 3 * t <= setting.hand <= sum(sizes[:t]) + 2 * p + len(sizes) - p - t
    )


def known(question: str) -> str:
    if question not in QUESTIONS:
        raise BadInput("classdata.bad.question", given=question, known=", ".join(QUESTIONS))
    return question


def values(setting: Setting, question: str) -> list[int]:
    """The answers that a question can get, in order."""
    return sorted({getattr(hand, question) for hand in possible(setting)})


@lru_cache(maxsize=4096)
def check(setting: Setting, report: Report) -> None:
    """Raise `BadInput` with the cause unless some hand fits the report."""
    given = {name: value for name, value in report._asdict().items() if value is not None}
    if not given:
        raise BadInput("classdata.bad.nothing")
    if any(all(getattr(hand, name) == given[name] for name in given) for hand in possible(setting)):
        return
    needed = 2 * (report.pairs or 0) + 3 * (report.triplets or 0)
    if needed > setting.hand:
        raise BadInput("classdata.bad.too_many_cards", needed=needed, hand=setting.hand)
    for name, value in given.items():
        allowed = values(setting, name)
        if value not in allowed:
            cause = f"{name}_{'yes' if value else 'no'}" if name in YES_NO else name
            raise BadInput(
                f"classdata.bad.{cause}", value=value, hand=setting.hand, least=allowed[0], most=allowed[-1]
            )
    if report.any_twins is None and report.any_triplet is None:
        raise BadInput("classdata.bad.together", hand=setting.hand, **given)
    raise BadInput("classdata.bad.contradiction")


def answer(setting: Setting, report: Report, question: str) -> int | None:
    """What a report says to a question, or None if what was asked does not always settle it.

    "Always" matters. Three pairs mean twins, but no pairs may hide a triplet: to count the first hand
    and leave out the second would push the share of hands with twins up to 100%.
    """
    table = _answers(setting, tuple(value is not None for value in report), question)
    return table.get(report)


@lru_cache(maxsize=256)
def _answers(setting: Setting, asked: tuple[bool, ...], question: str) -> dict[Report, int]:
    table: dict[Report, int] = {}
    for hand in possible(setting):
        seen = Report(*(value if wanted else None for value, wanted in zip(hand, asked, strict=True)))
        if table.setdefault(seen, getattr(hand, question)) != getattr(hand, question):
            return {}
    return table


def report_of(given: dict[str, Any]) -> Report:
    """The report in a mapping of questions to whole numbers, or to True and False."""
    answers = []
    for question in QUESTIONS:
        value = given.get(question)
        number = int(value) if question in YES_NO and value in (0, 1) else whole(value)
        if value is not None and (number is None or number < 0):
            raise BadInput("classdata.bad.number", given=str(value)[:40])
        answers.append(number)
    return Report(*answers)


def from_code(code: str, decks: Iterable[str]) -> Entry:
    """The hand in a result code. A deck that it knows only by its mark must be among `decks`, or usual."""
    said = codes.decode(code)
    candidates = [said.sizes] if said.sizes else [*map(deck_sizes, decks), STANDARD, JUNIOR]
    sizes = next((sizes for sizes in candidates if codes.deck_mark(sizes) == said.mark), None)
    if sizes is None:
        raise BadInput("classdata.code.other_deck")
    return Entry(_setting(sizes, said.hand), Report(said.pairs, said.triplets), code=said.code)


_setting = lru_cache(maxsize=256)(Setting.of)


@lru_cache(maxsize=1024)
def tidy(name: str) -> str:
    """A name on one line, of a length that fits a page, in characters that any file can hold."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", str(name)).split())[:MAX_NAME].rstrip()
