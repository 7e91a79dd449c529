"""Boarding strategies against each other in the real game, played by searchers who miss nothing."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from html import escape
from itertools import islice
from random import Random
from typing import Any

from .. import strategies as named
from ..engine import Deck, Game, Hand, Phase
from ..engine.board import ROWS, TRIPLET
from ..engine.chance import shuffled
from ..locales import numbers, resolve, text
from ..locales.arguments import explaining
from ..maths import checks, runs
from ..maths.estimates import Estimate, frequency, mean
from ..maths.lone_player import long_game
from ..maths.progress import Progress, tick
from ..maths.refusals import BadType, BadValue
from ..maths.strategy import Choices, Strategy, choices

MAX_GAMES = 100_000
MAX_TURNS = 10_000
USUAL_TURNS = 500

# A strategy's answers for a pack of that many cards.
Answers = Callable[[int], Choices]
# Of one game: the player who won, the turns, and whether it came to an end.
Result = tuple[int | None, int, bool]


@dataclass(frozen=True)
class Standing:
    """One player's results. `turns` is the mean length of the games that it won, if it won any."""

    name: str
    wins: int
    win_rate: Estimate
    turns: Estimate | None


@dataclass(frozen=True)
class Tournament:
    """`standings` follow the order of the strategies. `lengths` and `turns` cover the games that were won.

    `no_winner` games ended with nobody able to finish. `unfinished` games were cut off at `max_turns`.
    """

    games: int
    standings: tuple[Standing, ...]
    lengths: Counter[int]
    turns: Estimate | None
    no_winner: int
    unfinished: int
    _lang: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        rows = self._rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join([*lines, self._summary()])

    def _repr_html_(self) -> str:
        head, *body = self._rows()
        rows = ["".join(f"<th>{escape(cell)}</th>" for cell in head)]
        rows += ["".join(f"<td>{escape(cell)}</td>" for cell in row) for row in body]
        table = f"<thead><tr>{rows[0]}</tr></thead><tbody><tr>{'</tr><tr>'.join(rows[1:])}</tr></tbody>"
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" lang="{self._lang}">'
            f'<table style="margin-left:0;font-size:1em">{table}</table>'
            f"<p>{escape(self._summary())}</p></div>"
        )

    def _rows(self) -> list[list[str]]:
        lang = self._lang
        rows = [[text(lang, f"maths.tournament.{column}") for column in ("name", "wins", "rate", "turns")]]
        for player in self.standings:
            rate = self._interval(player.win_rate, lambda p: numbers.percent(p, lang, 1))
            rows.append([player.name, numbers.integer(player.wins, lang), rate, self._turns(player.turns)])
        return rows

    def _turns(self, turns: Estimate | None) -> str:
        return self._interval(turns, lambda x: numbers.decimal(max(x, 1), self._lang, 1)) if turns else "–"

    def _interval(self, estimate: Estimate, written: Callable[[float], str]) -> str:
        if estimate.high == float("inf"):
            return written(estimate.value)
        value, low, high = map(written, estimate)
        return text(self._lang, "maths.tournament.interval", value=value, low=low, high=high)

    def _summary(self) -> str:
        counts = {"games": self.games, "no_winner": self.no_winner, "unfinished": self.unfinished}
        return " ".join(
            text(self._lang, f"maths.tournament.{key}", n=n, count=numbers.integer(n, self._lang))
            for key, n in counts.items()
            if n
        )


@explaining
def tournament(
    strategies: Iterable[Strategy] | Mapping[str, Strategy],
    games: int = 200,
    seed: runs.Seed = None,
    *,
    deck: Deck | Iterable[int] | None = None,
    max_turns: int = USUAL_TURNS,
    progress: Progress = None,
    lang: str | None = None,
) -> Tournament:
    """Play real games between 2 to 6 strategies, one to a seat, given as a list or as {name: strategy}.

    Everybody searches the whole pack before the leader calls STOP. Players act in a random order, which
    settles who is first when two finish in one turn. Seats move round after each game and are drawn again
    after each round, so nobody keeps the ship or the same neighbours.

    >>> result = tournament([named.always, named.triplets_only], games=10, seed=1)
    >>> sum(player.wins for player in result.standings)
    10
    """
    lang = resolve(lang)
    names, players = _entrants(strategies, lang)
    if not isinstance(deck, Deck):
        deck = Deck.standard() if deck is None else Deck.build(checks.family_sizes(deck), seed=0)
    games = checks.whole("games", games, 1, MAX_GAMES)
    max_turns = checks.whole("max_turns", max_turns, 1, MAX_TURNS)
    pack = len(Game(names, deck).packs[0])  # the engine refuses a deck that is too small for these players
    runs.affordable(games, min(max_turns, 2 * long_game(deck.sizes, pack)) * len(deck) * 3e-6)
    played = games_between(players, deck, seed, max_turns)
    results: list[Result] = []

    def so_far() -> tuple[int, Tournament | None]:
        return len(results), _summed_up(names, results, lang) if results else None

    with runs.running(games, progress, so_far) as watch:
        for _ in range(games):
            with watch.batch(1):
                results.append(next(played))
    return _summed_up(names, results, lang)


def games_between(
    players: list[Answers], deck: Deck, seed: runs.Seed, max_turns: int = USUAL_TURNS
) -> Iterator[Result]:
    """One game after another, without end."""
    rng = Random(runs.entropy(seed))
    for seating in seatings(len(players), rng):
        game = Game([str(player) for player in seating], deck, rng.getrandbits(52))
        play_out(game, [players[player] for player in seating], max_turns, rng)
        yield None if game.winner is None else seating[game.winner], game.turn, game.phase == Phase.OVER


def _entrants(strategies: Any, lang: str) -> tuple[list[str], list[Answers]]:
    if isinstance(strategies, str) or not isinstance(strategies, Iterable):
        raise BadType("tournament.strategies")
    given = list(islice(strategies, 7))
    if not 2 <= len(given) <= 6:
        raise BadValue("tournament.strategies")
    if isinstance(strategies, Mapping):
        names, given = [str(name) for name in given], [strategies[name] for name in given]
    else:
        plain = [named.name(strategy, lang) for strategy in given]
        names = [
            f"{name} ({plain[:at].count(name) + 1})" if plain.count(name) > 1 else name
            for at, name in enumerate(plain)
        ]
    return names, [cache(partial(choices, strategy)) for strategy in given]


def seatings(players: int, rng: Random) -> Iterator[list[int]]:
    while True:
        order = shuffled(range(players), rng)
        for first in range(players):
            yield order[first:] + order[:first]


def play_out(game: Game, players: list[Answers], max_turns: int, rng: Random) -> None:
    while game.turn <= max_turns:
        tick()
        game.go(game.leader)
        for seat in shuffled(range(len(players)), rng):
            answers = players[seat](len(game.packs[seat]))
            while game.phase != Phase.OVER and (move := _next_move(game, seat, answers)):
                game.board(seat, *move)
                if sum(map(len, game.boards[seat])) == ROWS * TRIPLET:
                    game.claim(seat)
            if game.phase == Phase.OVER:
                return
        game.stop(game.leader)


def _next_move(game: Game, seat: int, answers: Choices) -> tuple[Hand, int | None] | None:
    """A third twin, else a triplet, else a pair that the strategy wants and that can still be finished."""
    board, families = game.boards[seat], game.packs[seat].families()
    waiting = {row[0].face: number for number, row in enumerate(board) if len(row) == 2}
    for family in families if waiting else ():
        if family[0].face in waiting:
            return Hand(family[:1]), waiting[family[0].face]
    twins = [family for family in families if len(family) >= 2]
    if all(board) or not twins:
        return None
    for family in twins:
        if len(family) >= TRIPLET:
            return Hand(family[:TRIPLET]), None
    if not answers[sum(len(row) == 2 for row in board), sum(len(row) == TRIPLET for row in board)]:
        return None
    loose = Counter({family[0].face: len(family) for family in game.deck.families})
    loose.subtract(card.face for rows in game.boards for row in rows for card in row)
    pair = max(twins, key=lambda family: loose[family[0].face])
    return (pair, None) if loose[pair[0].face] >= TRIPLET else None


def _summed_up(names: list[str], results: list[Result], lang: str) -> Tournament:
    won = [Counter(turns for winner, turns, _ in results if winner == player) for player in range(len(names))]
    lengths: Counter[int] = sum(won, Counter())
    unfinished = sum(not ended for _, _, ended in results)
    standings = tuple(
        Standing(name, tally.total(), frequency(tally.total(), len(results)), mean(tally) if tally else None)
        for name, tally in zip(names, won, strict=True)
    )
    no_winner = len(results) - lengths.total() - unfinished
    turns = mean(lengths) if lengths else None
    return Tournament(len(results), standings, lengths, turns, no_winner, unfinished, lang)
