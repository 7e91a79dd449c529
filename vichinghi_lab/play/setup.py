"""What a table is set to, from a program's arguments or from the choices on the opening screen."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from ..engine import BadSetup, Deck
from ..engine.chance import whole
from ..locales import BadInput
from .players import MAX_NAME, Bot, Nobody, Person, Player
from .referee import Referee, Settings

SANDGLASS = 60.0
_USUAL_SEATS = 4


@dataclass(frozen=True)
class Setup:
    players: tuple[Person | Bot, ...]
    deck: Deck
    seed: int | str | None
    first_leader: int
    timed: bool
    assisted: bool

    @classmethod
    def of(cls, referee: Referee) -> "Setup":
        """The setup for another game like this one."""
        players = tuple(player for player in referee.players if not isinstance(player, Nobody))
        settings = referee.settings
        timed = settings.timed or settings.sandglass is not None
        leader = min(referee.first_leader, len(players) - 1)
        return cls(players, referee.game.deck, None, leader, timed, settings.assisted)

    def referee(self, games_before: int = 0, clock: Callable[[], float] = time.monotonic) -> Referee:
        """A new game. One seed gives one series of games, the same on every computer."""
        seats: list[Player] = list(self.players)
        if whole(self.first_leader) not in range(len(seats)):
            raise BadSetup("leader", leader=self.first_leader, last=len(seats) - 1)
        if len(seats) == 1:
            seats += [Nobody()] * (max(2, min(_USUAL_SEATS, self.deck.max_players)) - 1)
        seed = f"{self.seed} {games_before}" if games_before and self.seed is not None else self.seed
        if len(self._people) > 1:  # people who share a screen cannot race, so each gets the same time
            settings = Settings(False, self.assisted, sandglass=SANDGLASS if self.timed else None)
        else:
            settings = Settings(self.timed, self.assisted)
        return Referee(seats, self.deck, seed, self.first_leader, settings, clock=clock)

    def choices(self, decks: dict[str, Deck]) -> dict[str, Any]:
        """The opening screen's form. It lists people before bots, wherever they sit."""
        levels = {bot.level for bot in self._bots}
        listed = sorted(range(len(self.players)), key=lambda seat: isinstance(self.players[seat], Bot))
        return {
            "people": [person.name for person in self._people],
            "bots": len(self._bots),
            "level": "" if len(levels) > 1 else next(iter(levels), "medium"),
            "deck": next(name for name, deck in decks.items() if deck == self.deck),
            "timed": self.timed,
            "assisted": self.assisted,
            "first": listed.index(self.first_leader) if self.first_leader in listed else 0,
            "seed": "" if self.seed is None else str(self.seed),
        }

    def chosen(self, choices: dict[str, Any], decks: dict[str, Deck]) -> "Setup":
        """This setup with the form's choices. Bots keep their strategies, and players their seats."""
        before = self.choices(decks)
        form = {**before, **choices}
        people = [_person(" ".join(name.split())) for name in form["people"]]
        bots = [*self._bots, *[Bot()] * 5][: form["bots"]]
        if form["level"]:
            bots = [replace(bot, level=form["level"]) for bot in bots]
        players: list[Person | Bot] = [*people, *bots]
        seats = list(range(len(players)))
        if (len(people), len(bots)) == (len(self._people), len(self._bots)):
            seats.sort(key=lambda seat: isinstance(self.players[seat], Bot))
        seed = self.seed if form["seed"] == before["seed"] else form["seed"].strip().lower() or None
        return Setup(
            tuple(players[seats.index(seat)] for seat in range(len(players))),
            decks[form["deck"]],
            int(seed) if isinstance(seed, str) and seed.isascii() and seed.isdigit() else seed,
            seats[form["first"]],
            bool(form["timed"]),
            bool(form["assisted"]),
        )

    @property
    def _people(self) -> list[Person]:
        return [player for player in self.players if isinstance(player, Person)]

    @property
    def _bots(self) -> list[Bot]:
        return [player for player in self.players if isinstance(player, Bot)]


def seated(players: int | Sequence[str | Bot] | None, deck: Deck, level: str) -> tuple[Person | Bot, ...]:
    """A number means you and bots in the other seats. In a list, a name is a person at this screen."""
    if not isinstance(deck, Deck):
        raise BadSetup("deck")
    bot = Bot(level)
    seats = max(2, min(_USUAL_SEATS, deck.max_players)) if players is None else whole(players)
    if seats is not None:
        if not 1 <= seats <= 6:
            raise BadInput("table.error.seats", seats=seats)
        return (Person(), *[bot] * (seats - 1))
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise BadInput("table.error.players")
    given = list(islice(players, 100))
    if not 1 <= len(given) <= 6:
        raise BadInput("table.error.seats", seats=len(given))
    if not all(isinstance(player, str | Bot) for player in given):
        raise BadInput("table.error.players")
    if all(isinstance(player, Bot) for player in given):
        raise BadInput("table.error.no_person")
    return tuple(_person(player) if isinstance(player, str) else player for player in given)


def _person(name: str) -> Person:
    if len(name) > MAX_NAME:
        raise BadInput("table.error.name", most=MAX_NAME)
    return Person(name)
