"""Strategies measured in the lone player's model and in the real game, a few games at a time."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Any

from ..engine import Deck
from ..maths.estimates import frequency, mean
from ..maths.lone_player import expected_turns
from ..maths.simulate import lone_turns
from ..maths.strategy import Strategy, always, choices, from_choices
from .tournament import games_between

BATCH = 5  # real games of each kind that share a seed
LONE_FOR_EACH_REAL = 10

_exact_turns = lru_cache(maxsize=256)(expected_turns)
_EVERY_PAIR = cache(partial(choices, always))


@dataclass
class Record:
    """All that is known of one strategy at one table.

    It plays three kinds of game: alone in the model; at a table where everybody plays as it does, which
    tells how long a game lasts; and against rivals who board every pair, which tells whether it wins.
    """

    deck: Deck
    players: int
    strategy: Strategy
    games: int = 0
    wins: int = 0
    lone: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self.hand = len(self.deck) // self.players
        self._answers = cache(partial(choices, self.strategy))
        self.exact: Fraction = _exact_turns(
            self.deck.sizes, self.hand, from_choices(self._answers(self.hand))
        )

    def playing(self, seed: int) -> Iterator[None]:
        """One more batch, pausing after each game. It counts whole or not at all."""
        trials = BATCH * LONE_FOR_EACH_REAL
        lone = lone_turns(self.deck.sizes, self.hand, self.strategy, trials, f"lone {seed}", progress=False)
        yield
        lengths: Counter[int] = Counter()
        wins, games, rivals = 0, BATCH * self.real, [_EVERY_PAIR] * (self.players - 1)
        alike = games_between([self._answers] * self.players, self.deck, f"alike {seed}")
        for winner, turns, _ in islice(alike, games):
            lengths[turns] += winner is not None
            yield
        for winner, _, _ in islice(
            games_between([self._answers, *rivals], self.deck, f"rivals {seed}"), games
        ):
            wins += winner == 0
            yield
        self.add([BATCH, wins, lone.items(), lengths.items()])

    def tallies(self) -> list[Any]:
        """As JSON can hold them, for `add`."""
        return [self.games, self.wins, *([*map(list, each.items())] for each in (self.lone, self.lengths))]

    def add(self, tallies: Sequence[Any]) -> None:
        games, wins, lone, lengths = tallies
        sums = self.lone + Counter(dict(lone)), self.lengths + Counter(dict(lengths))
        self.games, self.wins, self.lone, self.lengths = self.games + games, self.wins + wins, *sums

    @property
    def real(self) -> bool:
        """Whether the deck is large enough for the real game."""
        return self.players <= self.deck.max_players

    def numbers(self) -> dict[str, Any]:
        """Estimates are [value, low, high], or None before there is one. `turns` leaves out `no_winner`."""
        games = self.games if self.real else 0
        return {
            "exact": self.exact,
            "lone_games": self.lone.total(),
            "simulated": _mean(self.lone),
            "games": games,
            "turns": _mean(self.lengths),
            "no_winner": games - self.lengths.total(),
            "wins": self.wins,
            "win_rate": list(frequency(self.wins, games)) if games else None,
        }


def _mean(tally: Counter[int]) -> list[float] | None:
    if tally.total() < 2:
        return None
    value, low, high = mean(tally)
    return [value, max(1.0, low), high]


def disagreement(rows: Sequence[Mapping[str, Any]]) -> tuple[str, str, str] | None:
    """A verdict on the model's favourite, with its name and that of the strategy it is compared with.

    "differ": another strategy surely ends real games sooner. "agree": the favourite surely ends them
    sooner than all the others. "unsure": the intervals overlap. Strategies that are equal in the model
    count as one.
    """
    played = [row for row in rows if row["turns"]]
    if not played:
        return None
    favourite = min(played, key=lambda row: row["exact"])
    others = [row for row in played if row["exact"] != favourite["exact"]]
    if not others:
        return None
    rival = min(others, key=lambda row: row["turns"][0])
    (_, low, high), (_, _, rival_high) = favourite["turns"], rival["turns"]
    ahead = all(high < row["turns"][1] for row in others)
    return "differ" if rival_high < low else "agree" if ahead else "unsure", favourite["name"], rival["name"]
