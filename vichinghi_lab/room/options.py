"""How the teacher wants the next games dealt."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from ..engine import BadSetup, Deck
from ..engine.chance import settle, whole
from ..locales import BadInput
from ..play.players import Bot
from ..play.record import deck_data, deck_from
from ..play.referee import Settings

# In a race no table waits longer than this for a pupil who is there but does nothing.
GO_WITHIN = 20.0
TURN_LIMIT = 90.0


@dataclass(frozen=True)
class Options:
    """Every table has the same number of seats, so that all first hands have one size and share a plot."""

    deck: Deck = field(default_factory=Deck.standard)
    seats: int = 4
    timed: bool = True
    assisted: bool = True
    level: str = "medium"
    same_deal: bool = False
    seed: int | str = field(default_factory=lambda: settle(None))

    @property
    def hand(self) -> int:
        return len(self.deck) // self.seats

    @property
    def settings(self) -> Settings:
        return Settings(self.timed, self.assisted, go_within=GO_WITHIN, turn_limit=TURN_LIMIT)

    def changed(self, changes: Mapping[str, Any]) -> "Options":
        """These options with those changes. A smaller deck takes away the seats that it cannot serve."""
        new = replace(self, **changes)
        if not isinstance(new.deck, Deck):
            raise BadSetup("deck")
        if (most := new.deck.max_players) < 2:
            raise BadSetup("deck_too_small", players=2, needs=6, has=sum(s >= 3 for s in new.deck.sizes))
        seats = whole(new.seats) if "seats" in changes else min(new.seats, most)
        if seats is None or not 2 <= seats <= most:
            raise BadInput("room.bad.seats", given=new.seats, most=most)
        for name in ("timed", "assisted", "same_deal"):
            if not isinstance(getattr(new, name), bool):
                raise BadInput("table.error.switch", name=name, value=getattr(new, name))
        return replace(new, seats=seats, level=Bot(new.level).level, seed=settle(new.seed))

    def to_data(self) -> dict[str, Any]:
        return {
            **{part.name: getattr(self, part.name) for part in fields(self)},
            "deck": deck_data(self.deck),
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Options":
        str(data["seed"]).encode()  # half a character could seed no shuffle
        return cls().changed({**data, "deck": shared(deck_from(data["deck"]))})


def shared(deck: Deck) -> Deck:
    """The built-in deck itself, where this one equals it."""
    return next((known for known in (Deck.standard(), Deck.junior()) if known == deck), deck)
