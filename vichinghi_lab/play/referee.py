"""The referee: one game, its bots, its clock and its log. It knows nothing of pages or sockets."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from threading import RLock
from typing import Any

from ..engine import Deck, Hand, IllegalMove, Phase, Reason
from ..engine.board import Board
from ..engine.chance import settle
from .advice import differing_traits, nearest_pair
from .bots import PACES, Move, Search, Searcher
from .history import History
from .logged import Entry, LoggedGame
from .players import Bot, Person, Player, player_data

MAX_TICK = 0.75  # a longer silence was a busy kernel or a sleeping tablet, and does not count
PAUSE_BEFORE_GO = 6.0
STOP_WARNING = 5.0
CHECK_TIME = 4.0
LEADERLESS_TURN = 75.0


class Refused(IllegalMove):
    """A move that the rules might allow but this table does not. The reasons are in table.toml."""

    area = "table.refused"


@dataclass(frozen=True)
class Settings:
    timed: bool = True
    assisted: bool = True
    go_within: float | None = None  # a timed table calls GO for a person who keeps the others waiting
    turn_limit: float | None = None  # and STOP, after this many seconds
    sandglass: float | None = None  # seconds for each person in turn, where several share one screen


class Referee:
    """Judges moves, lets bots act as time passes, and logs everything that changes the game.

    `on_entry` is called with each new entry of the log before the move returns. `revision` grows
    whenever some seat's view may have changed. Hold `lock` to read several things at once.
    """

    def __init__(
        self,
        players: Sequence[Player],
        deck: Deck | None = None,
        seed: int | str | None = None,
        first_leader: int = 0,
        settings: Settings | None = None,
        *,
        clock: Callable[[], float] = time.monotonic,
        deals: Iterable[Sequence[int]] = (),
    ) -> None:
        self.players = list(players)
        self.first_players = tuple(players)
        self.seed = settle(seed)
        self.settings = settings or Settings()
        self.game = LoggedGame([p.name for p in players], deck, self.seed, first_leader, deals=deals)
        self.game.listener = self._moved
        self.first_leader = self.game.leader
        self.history = History(self.game)
        self.log: list[Entry] = []
        self.on_entry: Callable[[Entry], None] | None = None
        self.lock = RLock()
        self.revision = 0
        self.played = 0.0
        self.paused = False
        self.away: set[int] = set()
        self.done: set[int] = set()  # people who have finished searching, or are ready for GO
        self.checking = 0.0
        self._clock = clock
        self._last_tick = clock()
        self._now = 0.0  # seconds since the last GO or STOP
        self._searches: dict[int, Search] = {}
        self._horn: tuple[int, float] | None = None  # a bot that has warned of its STOP, and when it comes
        self._deals_logged = 0
        self._log_deals()

    def move(self, seat: int, move: Move) -> None:
        """Make a person's move, such as {"move": "board", "cards": [4, 17], "turn": 2}, or refuse it.

        The move may be malformed. Its turn, if given, keeps a late move out of the next turn.
        """
        with self.lock:
            name = move.get("move")
            if self.game.view(seat).phase == Phase.OVER:
                raise IllegalMove(Reason.GAME_OVER)
            if self.paused:
                raise Refused("paused")
            if self.checking:
                raise Refused("checking")
            if name != "claim" and move.get("turn", self.game.turn) != self.game.turn:
                raise Refused("too_late")
            if name == "ready":
                self._ready(seat)
            elif name == "done" or (name == "stop" and not self.settings.timed):
                self.finish_search(seat)
            else:
                self._make(seat, move)
            self._go_on_if_all_are_done()

    def tick(self) -> float:
        """Let the time since the last tick pass. Returns the seconds that counted."""
        with self.lock:
            now = self._clock()
            seconds = min(max(now - self._last_tick, 0.0), MAX_TICK)
            self._last_tick = now
            if self.paused or self.game.phase == Phase.OVER or (self.away and not self.present):
                return 0.0
            self.played += seconds
            if self.checking:
                self.checking = max(self.checking - seconds, 0.0)
                self.revision += not self.checking
            elif self.settings.timed or not self.present:
                self._advance(seconds)
            self._go_on_if_all_are_done()
            return seconds

    def pause(self, paused: bool = True) -> None:
        with self.lock:
            self.paused = paused
            self._last_tick = self._clock()
            self.revision += 1

    def set_away(self, seat: int, away: bool = True) -> None:
        """Nobody waits for a person who is away, and the referee makes their calls as leader."""
        with self.lock:
            (self.away.add if away else self.away.discard)(seat)
            self.revision += 1

    def set_player(self, seat: int, player: Player) -> None:
        """Give a seat, with its board and pack, to somebody else."""
        with self.lock:
            self.players[seat] = player
            self.away.discard(seat)
            self.done.discard(seat)
            self._searches.pop(seat, None)
            if self._horn and self._horn[0] == seat:
                self._horn = None
            if self.game.phase == Phase.SEARCHING:
                self._start_search(seat)
            self._log({"move": "seat", "seat": seat, "player": player_data(player, self.game.deck)})

    def finish_search(self, seat: int) -> None:
        with self.lock:
            if self.game.phase != Phase.SEARCHING:
                raise IllegalMove(Reason.NOT_SEARCHING)
            if seat not in self.done:
                self.done.add(seat)
                self._log({"move": "done", "seat": seat})

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if isinstance(player, Person)]

    @property
    def present(self) -> list[int]:
        return [seat for seat in self.people if seat not in self.away]

    def countdown(self) -> dict[str, Any] | None:
        """The call that will come by itself, if one is on its way: whose, and in how many seconds."""
        if not self.settings.timed or self.game.phase == Phase.OVER:
            return None
        leader = self.game.leader
        if self.game.phase == Phase.WAITING:
            at = self.settings.go_within if leader in self.present else PAUSE_BEFORE_GO
            return None if at is None else {"call": "go", "seat": leader, "in": at - self._now, "of": at}
        limits = [self.settings.turn_limit]
        if leader not in self.present and leader not in self._searches:
            limits.append(LEADERLESS_TURN)
        at = min((limit for limit in limits if limit is not None), default=None)
        if self._horn and (at is None or self._horn[1] < at):
            return {
                "call": "stop",
                "seat": self._horn[0],
                "in": self._horn[1] - self._now,
                "of": STOP_WARNING,
            }
        return None if at is None else {"call": "time", "seat": leader, "in": at - self._now, "of": at}

    def apply(self, seat: int, move: Move) -> None:
        """Hand a move to the engine as it stands, with no help and no regard for the clock."""
        game, name = self.game, move.get("move")
        if name == "board":
            game.board(seat, game.cards_named(move.get("cards")), move.get("row"))
        elif name == "take_down":
            game.take_down(seat, move.get("row", -1))
        elif name in ("go", "stop", "claim"):
            getattr(game, name)(seat)
        else:
            raise Refused("unknown_move")

    def _make(self, seat: int, move: Move) -> None:
        if move.get("move") == "board":
            move = {**move, "row": self._judge_boarding(seat, move)}
        self.apply(seat, move)

    def _judge_boarding(self, seat: int, move: Move) -> int:
        cards, row, board = self.game.cards_named(move.get("cards")), move.get("row"), self.game.boards[seat]
        if row is None and len(cards) == 1:
            row = nearest_pair(cards[0], board)
        row = self.game.row_for(seat, cards, row)
        together = Hand(board[row] + cards)
        if self.settings.assisted and (traits := differing_traits(together)):
            raise Refused("not_twins", cards=[card.id for card in together], traits=traits)
        return row

    def _ready(self, seat: int) -> None:
        if self.game.phase != Phase.WAITING:
            return  # the GO that this seat was ready for has just come
        self.done.add(seat)
        self.revision += 1

    def _go_on_if_all_are_done(self) -> None:
        """Nobody has to watch bots think: once every person is done, their time passes at once."""
        game, present = self.game, self.present
        if not present or self.checking or not self.done.issuperset(present):
            return
        if game.phase == Phase.WAITING:
            game.go(game.leader)
            return
        while game.phase == Phase.SEARCHING and not self.checking:
            if all(search.has_had_enough(self._now) for search in self._searches.values()):
                game.stop(game.leader)
            else:
                self._advance(0.5)

    def _advance(self, seconds: float) -> None:
        self._now += seconds
        while self.game.phase == Phase.SEARCHING and self._searches and not self.checking:
            seat, search = min(self._searches.items(), key=lambda item: item[1].due)
            if search.due > self._now:
                break
            search.step(partial(self._bot_move, seat))
        if self.checking or self.game.phase == Phase.OVER:
            return
        if not self.settings.timed:
            if not self.present:
                self._call_for_bots_alone()
            return
        self._sound_horn()
        coming = self.countdown()
        if coming and coming["in"] <= 0:
            (self.game.go if coming["call"] == "go" else self.game.stop)(coming["seat"])

    def _call_for_bots_alone(self) -> None:
        if self.game.phase == Phase.WAITING:
            self.game.go(self.game.leader)
        elif all(search.has_had_enough(self._now) for search in self._searches.values()):
            self.game.stop(self.game.leader)

    def _sound_horn(self) -> None:
        for seat, search in self._searches.items():
            ready = self._now >= search.pace.courtesy and search.has_had_enough(self._now)
            if ready and not self._horn and self.game.view(seat).may_stop:
                self._horn = (seat, self._now + STOP_WARNING)
                self.revision += 1

    def _bot_move(self, seat: int, move: Move) -> None:
        with suppress(IllegalMove):  # an assisted table refuses a bot's mistakes too
            self._make(seat, move)

    def _start_search(self, seat: int) -> None:
        bot = self.players[seat]
        if isinstance(bot, Bot):
            pace, rng = PACES[bot.level], Random(f"bot {seat} {self.game.turn} {self.seed}")
            searcher = Searcher(partial(self.game.view, seat), self.game.deck, pace, bot.boards_a_pair, rng)
            self._searches[seat] = Search(searcher, pace, self._now)

    def _moved(self, entry: Entry, packs: list[Hand], boards: list[Board]) -> None:
        with self.lock:
            name = entry["move"]
            self.history.note(entry, packs, boards)
            if name in ("go", "stop"):
                self._now, self._horn, self._searches = 0.0, None, {}
                self.done.clear()
            if name == "go":
                for seat in range(len(self.players)):
                    self._start_search(seat)
            if name == "claim" and self.game.winner is None and self.settings.timed:
                self.checking = CHECK_TIME
            # A deal is logged before the STOP that brings it, so that a log cut short anywhere is whole.
            self._log_deals()
            self._log(entry)

    def _log_deals(self) -> None:
        for deal in self.game.deals[self._deals_logged :]:
            self._deals_logged += 1
            self._log({"move": "deal", "number": self._deals_logged, "cards": list(deal)})

    def _log(self, entry: Entry) -> None:
        entry["t"] = round(self.played, 1)
        self.log.append(entry)
        self.revision += 1
        if self.on_entry:
            self.on_entry(entry)
