"""Who sits in a seat: a person, a bot, or nobody."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ..engine import Deck
from ..engine.board import ROWS, TRIPLET
from ..locales import BadInput, explain

LEVELS = ("easy", "medium", "hard")
MAX_NAME = 40

Strategy = Callable[[int, int, int], bool]


@dataclass(frozen=True)
class Person:
    """An empty name is worded at the edge, as "You" or "Player 2"."""

    name: str = ""


@dataclass(frozen=True)
class Bot:
    """A computer player: "easy", "medium" or "hard".

    `strategy(pairs, triplets, hand)` says whether to put one more pair in a free row, given what is
    on the bot's board and how many cards its pack had. Without one the bot always does.
    """

    level: str = "medium"
    _: KW_ONLY
    strategy: Strategy | None = None
    name: str = ""

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise BadInput("table.error.level", level=self.level)
        if self.strategy is not None:
            if not callable(self.strategy):
                raise BadInput("table.error.strategy")
            self.boards_a_pair(0, 0, 18)  # most faults show at once, and not in the middle of a game
        if not isinstance(self.name, str) or len(self.name) > MAX_NAME:
            raise BadInput("table.error.name", most=MAX_NAME)

    def boards_a_pair(self, pairs: int, triplets: int, hand: int) -> bool:
        try:
            answer = True if self.strategy is None else self.strategy(pairs, triplets, hand)
        except Exception as error:
            case = {"pairs": pairs, "triplets": triplets, "hand": hand}
            raise BadInput("table.error.strategy_failed", None, **case, why=explain(error)) from error
        if answer is None:
            raise BadInput("table.error.strategy")
        return bool(answer)


@dataclass(frozen=True)
class Nobody:
    """An empty chair. It is dealt a pack and passes it on, so that a person can play alone."""

    name: str = ""


Player = Person | Bot | Nobody


@dataclass(frozen=True)
class Declining:
    """A strategy as a file holds it: no code, only the cases in which it says no."""

    cases: frozenset[tuple[int, ...]]

    def __call__(self, *case: int) -> bool:
        return case not in self.cases


def player_data(player: Player, deck: Deck) -> dict[str, Any]:
    data: dict[str, Any] = {"kind": type(player).__name__.lower(), "name": player.name}
    if isinstance(player, Bot):
        data["level"] = player.level
        if isinstance(player.strategy, Declining):
            data["declines"] = sorted(map(list, player.strategy.cases))
        elif player.strategy:
            data["declines"] = _declines(player.boards_a_pair, deck)
    return data


def _declines(strategy: Strategy, deck: Deck) -> list[list[int]]:
    hands = range(len(deck) // 2 + ROWS * TRIPLET + 1)
    cases = ([p, t, hand] for p in range(ROWS) for t in range(ROWS - p) for hand in hands[2:])
    return [case for case in cases if not strategy(*case)]
