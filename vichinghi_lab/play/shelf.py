"""Where a table leaves its unfinished game and its hands, for the next table that stands in its place."""

import hashlib
import json
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Protocol

from ..classdata.codes import encode
from ..engine import Phase
from ..locales import BadInput
from . import record
from .referee import Referee
from .setup import Setup

VERSION = 1
MAX_TABLES = 20
MAX_GAME_BYTES = 100_000
MAX_HANDS_BYTES = 20_000

_INDEX = "tables"
_HAND_NUMBERS = ("hand", "pairs", "triplets", "seat")


class Store(Protocol):
    def recall(self, key: str, default: Any = None) -> Any: ...
    def remember(self, key: str, value: Any) -> None: ...
    def forget(self, key: str) -> None: ...


@dataclass(frozen=True)
class Unfinished:
    """A game, and which one it is of the series that `seed` deals."""

    referee: Referee
    seed: int | str | None
    number: int


@dataclass
class Left:
    """What a table left. `key` says which table."""

    key: str
    hands: list[dict[str, Any]] = field(default_factory=list)
    game: Unfinished | None = None


class Shelf:
    """One table's place in a store. A table is known by its notebook, its cell and its arguments.

    A host that cannot name the notebook or the cell gives "". `taken` holds the keys of the other tables
    on show, whose games are their own.
    """

    def __init__(
        self, store: Store, setup: Setup, notebook: str = "", cell: str = "", taken: Collection[str] = ()
    ) -> None:
        players = [(type(p).__name__, p.name, getattr(p, "level", "")) for p in setup.players]
        rules = [setup.seed, setup.first_leader, setup.timed, setup.assisted]
        self._store, self._taken = store, taken
        self._place = [notebook, cell, _digest([players, record.deck_data(setup.deck), rules])]
        keys = (f"table {_digest([*self._place, n])}" for n in count())
        self.key = next(key for key in keys if key not in taken)
        self._head: tuple[Referee, record.Record | None] | None = None

    def look(self, clock: Callable[[], float]) -> Left:
        """What was left here. Failing that, the game of a cell that has since been edited or typed again."""
        if (own := self._read(self.key, clock)) is not None:
            return own
        notebook, cell, arguments = self._place
        for key, (its_notebook, its_cell, its_arguments) in reversed(self._index().items()):
            alike = its_arguments == arguments or (its_cell == cell and bool(notebook or cell))
            if its_notebook == notebook and alike and key not in self._taken:
                left = self._read(key, clock)
                if left and left.game:
                    return left
        return Left(self.key)

    def put(self, hands: list[dict[str, Any]], game: Unfinished | None) -> None:
        """Keep the latest hands that fit, and the game. One that outgrows its room stays as it last was."""
        while len(_packed(hands)) > MAX_HANDS_BYTES:
            hands = hands[1:]
        value: dict[str, Any] = {"version": VERSION, "hands": _packed(hands)}
        if game and (text := self._text_of(game.referee)):
            if len(text) > MAX_GAME_BYTES:
                return
            value |= {"game": text, "seed": game.seed, "number": game.number}
        self._store.remember(self.key, value)
        index = self._index()
        if list(index)[-1:] != [self.key]:
            keys = [*(key for key in index if key != self.key), self.key]
            for key in keys[:-MAX_TABLES]:
                self._store.forget(key)
            self._store.remember(_INDEX, {key: index.get(key, self._place) for key in keys[-MAX_TABLES:]})

    def take(self, left: Left) -> None:
        """Another cell's game has moved here, and is not to be offered twice."""
        if left.key != self.key:
            self._store.forget(left.key)

    def _text_of(self, referee: Referee) -> str:
        # Writing a bot down runs its strategy hundreds of times, so that is done once for a game.
        if not self._head or self._head[0] is not referee:
            self._head = referee, None
            with suppress(BadInput):  # the table reports a faulty strategy when its bot comes to use it
                self._head = referee, record.to_record(referee)
        return _packed({**self._head[1], "log": referee.log}) if self._head[1] else ""

    def _index(self) -> dict[str, list[str]]:
        """Each table's place, the one that was last played at coming last."""
        index = self._store.recall(_INDEX)
        places = index.items() if isinstance(index, dict) else ()
        return {k: p for k, p in places if k.startswith("table ") and isinstance(p, list) and len(p) == 3}

    def _read(self, key: str, clock: Callable[[], float]) -> Left | None:
        """A part that is damaged is left out: a table must always open."""
        value = self._store.recall(key)
        if not isinstance(value, dict) or value.get("version") != VERSION:
            return None
        left = Left(key)
        with suppress(*record.MALFORMED):
            left.hands = [_checked(hand) for hand in json.loads(value["hands"])]
        with suppress(*record.MALFORMED):
            referee = record.from_record(json.loads(value["game"]), clock=clock)
            if referee.people and referee.game.phase != Phase.OVER:
                left.game = Unfinished(referee, record.seed_from(value["seed"]), int(value["number"]))
        return left


def _checked(hand: dict[str, Any]) -> dict[str, Any]:
    numbers = [*hand["sizes"], *hand["cards"], *(hand[name] for name in _HAND_NUMBERS)]
    if not all(type(n) is int and n >= 0 for n in numbers) or not isinstance(hand["deal"], str):
        raise ValueError
    if len(hand["cards"]) != hand["hand"] or max(hand["cards"]) >= sum(hand["sizes"]):
        raise ValueError
    encode(hand)  # it refuses counts that no hand can hold
    return hand


def _packed(value: object) -> str:
    """As one string, because the store would give each card a line of its own."""
    return json.dumps(value, separators=(",", ":"))


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:12]
