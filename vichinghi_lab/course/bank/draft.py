"""The numbers of an exercise, before the catalogue puts words around them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import Any, TypeAlias, TypeVar

from ...engine import Deck, Hand, Viking
from ...engine.chance import shuffled

T = TypeVar("T")

STANDARD = Deck.standard()
FAMILIES = len(STANDARD.sizes)
PACK = len(STANDARD) // 4
_SHUFFLES = 100  # an unlucky one leaves room for fewer than eight families


@dataclass(frozen=True)
class Word:
    """A value that is looked up in the catalogue."""

    key: str


@dataclass(frozen=True)
class Draft:
    """`mistakes` and `choices` hold the names of sentences in the exercise's catalogue table.

    A choice's answer is one of those names, and every other choice is a mistake with its own feedback.
    """

    answer: int | Fraction | str
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    values: Mapping[str, Any] = field(default_factory=dict)
    chance: bool = False
    about: bool = False  # the question's own figures are rounded
    out_of: int | None = None
    choices: Sequence[str] = ()
    cards: Sequence[Iterable[Viking]] = ()


class Dice:
    """The choices that vary an exercise. With no seed, `pick` gives its first option."""

    def __init__(self, name: str, seed: int | str | None) -> None:
        self._seed = seed
        self._rng = Random(f"exercise {name} {seed}")
        self._turn = seed if isinstance(seed, int) else None

    def pick(self, standard: T, *others: T) -> T:
        options = (standard, *others)
        if self._seed is None:
            return standard
        # Seeds take the first choice in turn, so that neighbours on the register never share it.
        place = self._turn if self._turn is not None else int(self._rng.random() * len(options))
        self._turn = None
        return options[place % len(options)]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        return shuffled(list(things), self._rng)

    def families(self, sizes: Sequence[int]) -> list[Hand]:
        """Families of these sizes, with no look-alikes to make the counting hard on the eyes."""
        deck = STANDARD if max(sizes) <= max(STANDARD.sizes) else Deck.build([max(sizes)] * FAMILIES, seed=0)
        chosen: list[Hand] = []
        for _ in range(_SHUFFLES):
            chosen = []
            for family in self.shuffled(deck.families):
                if all(len(family[0].face.differences(other[0].face)) > 1 for other in chosen):
                    chosen.append(family)
            if len(chosen) >= len(sizes):
                break
        return [Hand(family[:size]) for family, size in zip(chosen[: len(sizes)], sizes, strict=True)]

    def deck_families(self) -> int:
        """How many families of three the deck has."""
        return self.pick(FAMILIES, 18, 20, 22, 26, 28, 30)


Maker: TypeAlias = Callable[[Dice], Draft]
