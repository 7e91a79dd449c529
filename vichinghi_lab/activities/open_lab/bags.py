"""What can be drawn from, and what an event can say of its items."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ...art.names import name_of
from ...art.tokens import BALLS, SUITS
from ...engine import TRAITS, Deck

BAGS = ("dice", "coins", "urn", "cards", "lotto", "vikings")
COLOURS = tuple(BALLS)
PLAYED = (7, 23, 42, 58, 90, 13, 34, 65, 71, 86)  # a ticket holds the first few
_FACES = ("one", "two", "three", "four", "five", "six")
_RANKS = {"ace": 1, "seven": 7, "knave": 8, "knight": 9, "king": 10}
_PRIMES = (2, 3, 5)


class Item(NamedTuple):
    """One thing in a bag, or all those that a question cannot tell apart."""

    art: str
    kinds: frozenset[str]
    number: int = 0
    like: Hashable = None  # what equal ones share


@dataclass(frozen=True)
class Bag:
    """`source` is the bag in Python, and `names` what a loop calls an item's parts. `kinds`, `number` and
    `like` are expressions in those names."""

    items: tuple[Item, ...]
    source: str
    names: str
    kinds: Mapping[str, str] = field(hash=False)
    number: str = ""
    like: str = ""
    replace: bool | None = None  # None if the learner chooses


@lru_cache(maxsize=64)
def bag_of(name: str, urn: tuple[int, ...], played: int, deck: Deck | None) -> Bag:
    if name == "dice":
        kinds = {face: f"die == {n}" for n, face in reversed([*enumerate(_FACES, 1)])}
        kinds |= {"even": "die % 2 == 0", "odd": "die % 2 == 1", "prime": f"die in {_PRIMES}"}
        items = [
            Item(f"die{n}", _kinds(face, "odd" if n % 2 else "even", *["prime"] * (n in _PRIMES)), n, n)
            for n, face in enumerate(_FACES, 1)
        ]
        return Bag(tuple(items), "range(1, 7)", "die", kinds, "die", "die", replace=True)
    if name == "coins":
        sides = ("heads", "tails")
        items = [Item(side, _kinds(side), like=side) for side in sides]
        return Bag(tuple(items), repr([*sides]), "coin", _equal("coin", *sides), like="coin", replace=True)
    if name == "urn":
        held = {colour: n for colour, n in zip(COLOURS, urn, strict=True) if n}
        items = [
            Item(f"ball_{colour}", _kinds(colour), like=colour)
            for colour in held
            for _ in range(held[colour])
        ]
        return Bag(tuple(items), repr(held), "ball", _equal("ball", *COLOURS), like="ball")
    if name == "lotto":
        mine = PLAYED[:played]
        items = [
            Item(f"mine{n}", _kinds("mine"), n) if n in mine else Item(f"lotto{n}", _kinds(), n)
            for n in range(1, 91)
        ]
        kinds = {"mine": f"number in {sorted(mine)}"}
        return Bag(tuple(items), "range(1, 91)", "number", kinds, "number", replace=False)
    return _vikings(deck) if deck else _cards()


def _cards() -> Bag:
    def card(rank: int, suit: str) -> Item:
        named = [name for name in _RANKS if _RANKS[name] == rank]
        return Item(f"card_{suit}{rank}", _kinds(suit, *named, *["figure"] * (rank > 7)), rank, rank)

    kinds = {name: f"rank == {rank}" for name, rank in _RANKS.items()} | {"figure": "rank >= 8"}
    source = f"[(rank, suit) for suit in {[*SUITS]} for rank in range(1, 11)]"
    items = tuple(card(rank, suit) for suit in SUITS for rank in range(1, 11))
    return Bag(items, source, "rank, suit", kinds | _equal("suit", *SUITS), "rank", "rank")


def _vikings(deck: Deck) -> Bag:
    kinds = {f"{trait}{n}": f"viking.face.{trait} == {n}" for trait in TRAITS for n in range(3)}
    items = [
        Item(
            name_of(card),
            _kinds(*(f"{t}{n}" for t, n in card.face._asdict().items())),
            like=name_of(card.face),
        )
        for family in deck.families
        for card in family
    ]
    source = next(
        (f"Deck.{name}()" for name in ("standard", "junior") if getattr(Deck, name)() == deck), "deck"
    )
    return Bag(tuple(items), source, "viking", kinds, like="viking.face")


def _kinds(*names: str) -> frozenset[str]:
    return frozenset(names)


def _equal(name: str, *values: str) -> dict[str, str]:
    return {value: f"{name} == {value!r}" for value in values}
