"""One screen with a table on it: the opening screen, a game, a replay, and people who share it."""

import base64
import time
from collections.abc import Callable
from dataclasses import replace
from threading import RLock
from typing import Any

from ..engine import BadSetup, Deck, Phase
from ..locales import BadInput, explain, lookup, resolve, text
from . import record, seat
from .players import LEVELS, MAX_NAME, Bot, Person
from .referee import Referee
from .seat import Message
from .setup import Setup
from .shelf import Left, Shelf, Unfinished


class Screen:
    """Takes a page's messages in `handle`, and says in `kit` and `state` what the page should show.

    With a `shelf`, the game is put there after each move, and one that is found there is offered.
    """

    def __init__(
        self, setup: Setup, lang: str, clock: Callable[[], float] = time.monotonic, shelf: Shelf | None = None
    ) -> None:
        self.lang = lang
        self.lock = RLock()
        self._clock, self._shelf, self._first_setup = clock, shelf, setup
        self._serial = 0
        self._changes = 0
        self.start_over()

    def start_over(self) -> None:
        """Go back to the opening screen and a fresh game, knowing only what is on the shelf."""
        with self.lock:
            referee = self._first_setup.referee(clock=self._clock)
            left = self._shelf.look(self._clock) if self._shelf else Left("")
            self._offer = left if left.game else None
            self._earlier_hands = left.hands if self._shelf and left.key == self._shelf.key else []
            self._decks = {"standard": Deck.standard(), "junior": Deck.junior()}
            self._results: list[tuple[bool, float]] = []  # for each finished game: won by a person, seconds
            self._games = 0  # dealt from the present seed
            self._opening = True
            self._replay: tuple[Referee, int] | None = None
            self._uncovered: tuple[int, int] | None = None  # the turn and who holds a shared screen
            self._sand = 0.0
            self._use(self._first_setup, referee)

    @property
    def hands(self) -> list[dict[str, Any]]:
        """The first-deal hands that people have seen here. A deal that is played twice counts once."""
        seen = [self.referee.history.first_hand(s) for s in self.referee.people if self._has_seen_a_pack(s)]
        hands = {(hand["deal"], hand["seat"]): hand for hand in (*self._earlier_hands, *seen) if hand}
        return list(hands.values())

    @property
    def revision(self) -> tuple[int, int]:
        return self._changes, self.referee.revision

    def open(self, content: bytes, *, replay: bool = False) -> None:
        """Take up a saved game, paused. A file that cannot be read leaves everything as it was."""
        referee = record.from_record(record.loads(content), clock=self._clock)
        if not referee.people:
            raise BadInput("table.error.no_person")
        if len(referee.people) > 1 and referee.settings.timed:
            referee.settings = replace(referee.settings, timed=False)  # a room's game, now on one screen
        with self.lock:
            self._switch_to(Setup.of(referee), referee)
            if replay:
                self._seek(0)
            elif referee.game.phase != Phase.OVER:
                referee.pause()

    def saved(self) -> str:
        return record.dumps(record.to_record(self.referee))

    def handle(self, message: Message) -> Message | None:
        """Act on a message from the page. What comes back is for that page alone."""
        with self.lock:
            name = message.get("move")
            try:
                return self._tick() if name == "tick" else self._answer(str(name), message)
            finally:
                if self._shelved != self._progress():
                    self._shelve()

    def kit(self) -> Message:
        return seat.kit(self.referee.game.deck, self.lang)

    def state(self) -> Message:
        with self.lock:
            if self._opening:
                return self._opening_state()
            if self._replay:
                shown, step = self._replay
                view = seat.state(shown, self.referee.people[0], self.lang)
                steps = len(self._steps()) - 1
                return {**view, "game": -self._serial, "countdown": None, "replay": [step, steps]}
            me, covered = self._holder(), self._is_covered()
            return {
                **seat.state(self.referee, me, self.lang, covered=covered),
                "game": self._serial,
                "countdown": self._countdown(),
                "own": {
                    "shared": self._is_shared,
                    "covered": covered,
                    "offer": self._offer is not None,
                    "hands": self._first_hands(),
                    **self._score(),
                },
            }

    def _answer(self, name: str, message: Message) -> Message | None:
        self._changes += 1
        try:
            return self._command(name, message)
        except (BadInput, BadSetup) as error:
            return {"type": "notice", "kind": "refusal", "text": explain(error, self.lang)}

    def _command(self, name: str, message: Message) -> Message | None:
        if name == "language":
            self.lang = resolve(message["lang"])
        elif name == "join":
            self._join(message.get("choices", {}))
        elif name == "again":
            self._again(message.get("level"))
        elif name in ("settings", "back"):
            self._opening, self._replay = name == "settings", None
        elif name == "pause":
            self.referee.pause()
        elif name == "unfinished" or (name == "resume" and self._opening and not self._is_underway):
            self._take_up_the_offer()
        elif name == "resume":
            self._opening = False
            self.referee.pause(False)
        elif name == "save":
            filename = text(self.lang, "table.file.name", date=time.strftime("%Y-%m-%d-%H%M"))
            return {"type": "file", "name": filename, "content": self.saved()}
        elif name == "open":
            self.open(base64.b64decode(message["content"]))
        elif name == "replay":
            self._seek(int(message.get("step", 0)))
        elif self._opening or self._replay:
            return None  # a move from a second view that is a moment behind
        elif self._is_covered():
            if name == "go":
                self._uncover()
        else:
            return seat.answer(self.referee, self._holder(), message, self.lang)
        return None

    def _tick(self) -> Message | None:
        if self._opening or self._replay or self._is_covered():
            return None
        self._sand -= self.referee.tick()
        countdown = self._countdown()
        if self._is_shared and countdown and self._sand <= 0:
            self.referee.move(self._holder(), {"move": "done"})
        return {"type": "clock", "countdown": self._countdown()}

    def _join(self, choices: dict[str, Any]) -> None:
        if not self._opening:
            return
        setup = self._setup.chosen(choices, self._decks)
        if setup == self._setup and not self.referee.history.count:
            self._opening = False
            self.referee.pause(False)
            return
        games = self._games + bool(self.referee.history.count) if setup.seed == self._setup.seed else 0
        self._switch_to(setup, setup.referee(games, self._clock))
        self._games = games

    def _again(self, level: str | None) -> None:
        if self.referee.game.phase != Phase.OVER and not self._is_stuck():
            return  # a double tap must not throw the new game away
        setup = self._setup.chosen({"level": level}, self._decks) if level else self._setup
        self._games += 1
        self._switch_to(setup, setup.referee(self._games, self._clock))

    def _switch_to(self, setup: Setup, referee: Referee) -> None:
        self._earlier_hands, self._results = self.hands, self._all_results()
        self._opening, self._replay, self._uncovered = False, None, None
        self._use(setup, referee)

    def _use(self, setup: Setup, referee: Referee) -> None:
        self._setup, self.referee = setup, referee
        self._serial += 1
        self._changes += 1
        if setup.deck not in self._decks.values():
            self._decks["own"] = setup.deck
        self._shelved = self._progress()

    # The game on the shelf stays there, and on offer, until a move is made in another.

    @property
    def _is_underway(self) -> bool:
        return bool(self.referee.history.count) and self.referee.game.phase != Phase.OVER

    def _progress(self) -> object:
        return len(self.referee.log), self._uncovered

    def _shelve(self) -> None:
        self._shelved, self._offer = self._progress(), None
        if self._shelf:
            game = Unfinished(self.referee, self._setup.seed, self._games) if self._is_underway else None
            self._shelf.put(self.hands, game)

    def _take_up_the_offer(self) -> None:
        left = self._offer
        if not (left and left.game and self._shelf):
            return
        referee = left.game.referee
        self._earlier_hands = [*self._earlier_hands, *left.hands]
        self._switch_to(replace(Setup.of(referee), seed=left.game.seed), referee)
        self._games = left.game.number
        referee.pause(False)
        self._shelve()
        self._shelf.take(left)

    def _unfinished(self) -> Message | None:
        """How far the game has got that the opening screen leads back to."""
        offered = self._offer.game.referee if self._offer and self._offer.game else None
        referee = self.referee if self._is_underway else offered
        if referee is None:
            return None
        people, game = referee.people, referee.game
        aboard = sum(map(len, game.boards[people[0]])) if len(people) == 1 else None
        return {"turn": game.turn, "aboard": aboard}

    # People who share the screen search one after another, starting from the leader.

    @property
    def _is_shared(self) -> bool:
        return len(self.referee.people) > 1

    def _holder(self) -> int:
        referee, game = self.referee, self.referee.game
        order = sorted(referee.people, key=lambda s: (s - game.leader) % len(game.players))
        if game.winner in order:
            return game.winner
        return next((s for s in order if s not in referee.done), order[0])

    def _is_covered(self) -> bool:
        game = self.referee.game
        return self._is_shared and game.phase != Phase.OVER and self._uncovered != (game.turn, self._holder())

    def _uncover(self) -> None:
        game = self.referee.game
        if game.phase == Phase.WAITING:
            game.go(game.leader)
        self._uncovered = (game.turn, self._holder())
        self._sand = self.referee.settings.sandglass or 0.0
        self.referee.pause(False)

    def _has_seen_a_pack(self, person: int) -> bool:
        if not self._is_shared or self.referee.game.turn > 1:
            return True
        return person in self.referee.done or self._uncovered == (1, person)

    def _first_hands(self) -> list[Message]:
        hands = {s: seat.first_hand(self.referee, s) for s in self.referee.people if self._is_shared}
        return [{"name": seat.name_of(self.referee, s, self.lang), **h} for s, h in hands.items() if h]

    def _countdown(self) -> Message | None:
        sandglass = self.referee.settings.sandglass
        if not sandglass or self._is_covered() or self.referee.game.phase != Phase.SEARCHING:
            return self.referee.countdown()
        return {"call": "time", "seat": self._holder(), "in": self._sand, "of": sandglass}

    def _is_stuck(self) -> bool:
        return bool(seat.state(self.referee, self._holder(), self.lang)["stuck"])

    def _steps(self) -> list[int]:
        """For each step of a replay, how many entries of the log have been played."""
        shown = ("go", "board", "take_down", "stop", "claim")
        return [1, *(n for n, entry in enumerate(self.referee.log, start=1) if entry["move"] in shown)]

    def _seek(self, step: int) -> None:
        steps = self._steps()
        step = min(max(step, 0), len(steps) - 1)
        self._opening = False
        self._replay = record.from_record(record.to_record(self.referee), entries=steps[step]), step

    def _all_results(self) -> list[tuple[bool, float]]:
        game = self.referee.game
        if game.phase != Phase.OVER:
            return self._results
        return [*self._results, (game.winner in self.referee.people, self.referee.played)]

    def _score(self) -> Message:
        results = self._all_results()
        times = [seconds for won, seconds in results if won]
        level = self._setup.choices(self._decks)["level"]
        has_bots = any(isinstance(player, Bot) for player in self._setup.players)
        step = LEVELS.index(level) + (1 if results and results[-1][0] else -1) if level else -1
        return {
            "games": len(results),
            "wins": len(times),
            "best": round(min(times)) if times else None,
            "suggest": LEVELS[step] if has_bots and step in range(len(LEVELS)) else None,
        }

    def _opening_state(self) -> Message:
        players = self._setup.players
        return {
            "type": "state",
            "screen": "opening",
            "game": self._serial,
            "choices": self._setup.choices(self._decks),
            "decks": {
                name: {"cards": len(deck), "seats": deck.max_players} for name, deck in self._decks.items()
            },
            "botNames": [
                seat.name_of(self.referee, s, self.lang)
                for s, p in enumerate(players)
                if not isinstance(p, Person)
            ],
            "seatNames": lookup(self.lang, "table.names.bots"),
            "longestName": MAX_NAME,
            "largestFile": record.MAX_BYTES,
            "unfinished": self._unfinished(),
        }
