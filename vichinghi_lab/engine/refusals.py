"""Why the engine says no: a code, and the numbers that a sentence about it needs."""

from enum import StrEnum, auto

from ..locales import Refusal


class Reason(StrEnum):
    NO_SUCH_SEAT = auto()
    GAME_OVER = auto()
    NOT_SEARCHING = auto()
    ALREADY_SEARCHING = auto()
    NOT_LEADER = auto()
    NO_TRIPLET_YET = auto()
    WRONG_NUMBER_OF_CARDS = auto()
    CARD_TWICE = auto()
    NOT_IN_PACK = auto()
    NO_SUCH_ROW = auto()
    NO_FREE_ROW = auto()
    ROW_TAKEN = auto()
    ROW_FULL = auto()
    ROW_EMPTY = auto()
    LONE_VIKING = auto()
    TWINS_STAY = auto()
    ROWS_NOT_FULL = auto()


class _Reasoned(Refusal, ValueError):
    area = "engine"

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(f"{self.area}.{reason}", None, **details)
        self.args = (reason,)
        self.reason = reason


class IllegalMove(_Reasoned):
    """A refused move. It has changed nothing, and `reason` says why."""

    area = "engine.move"


class BadSetup(_Reasoned):
    """A deck or a game that cannot be made."""

    area = "engine.setup"
