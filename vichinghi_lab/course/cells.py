"""What a step shows, as the call that makes it. A notebook prints it, and other hosts make its model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ..engine import Deck

# "standard", "junior", or the families' sizes and the seed of their faces.
DeckName = str | tuple[tuple[int, ...], int]


@dataclass(frozen=True, repr=False)
class Cell:
    """`shows` is a public name, and the arguments are that widget's."""

    shows: str
    args: tuple[Any, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)

    def __repr__(self) -> str:
        named = (f"{name}={value!r}" for name, value in self.options.items())
        return f"{self.shows}({', '.join([*map(repr, self.args), *named])})"


@dataclass(frozen=True, repr=False)
class Code:
    """An argument that a notebook writes as `source`."""

    source: str
    value: Any = None

    def __repr__(self) -> str:
        return self.source


def _call(shows: str) -> Callable[..., Cell]:
    return lambda *args, **options: Cell(shows, args, options)


# A lesson's functions call these as a notebook calls the widgets.
Guess, Exercise = _call("Guess"), _call("Exercise")
SampleSpace, StrategyLab = _call("SampleSpace"), _call("StrategyLab")


@lru_cache(maxsize=64)
def deck_named(name: DeckName) -> Code:
    """
    >>> deck_named("junior"), deck_named(((3, 3, 3, 3), 82))
    (Deck.junior(), Deck.build([3] * 4, seed=82))
    """
    if isinstance(name, str):
        return Code(f"Deck.{name}()", {"standard": Deck.standard, "junior": Deck.junior}[name]())
    sizes, seed = name
    listed = f"[{sizes[0]}] * {len(sizes)}" if len(set(sizes)) == 1 else str(list(sizes))
    return Code(f"Deck.build({listed}, seed={seed})", Deck.build(sizes, seed=seed))
