"""One class: its pupils, tables and questions. It knows no sockets, and runs on the server's thread only.

Whatever changes the room is an event. It is written to the log, then applied, then told to the pages,
and `resume` applies the same events again. `seating`, `polling` and `lead` decide which events there are.
"""

import hashlib
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from ..classdata import Pool, classes
from ..course.attempt import Attempt
from ..course.results import MOST_PUPILS, Results
from ..course.tries import tries_in
from ..course.work import key_of
from ..engine import Deck
from ..locales import BadInput, resolve
from ..play.referee import Referee
from ..storage import Event, Journal
from . import aids
from .leading import EVENTS, Leading
from .log import begin, class_of
from .options import Options
from .polls import Poll
from .tables import Pupil, RoomTable, nickname, numbered_nickname

MAX_PUPILS = 500


class Room:
    def __init__(self, log: Journal, header: Event, clock: Callable[[], float] = time.monotonic) -> None:
        self.log = log
        self.code: str = header["code"]
        self.key: str = header["key"]
        self.lang: str = header["lang"]
        self.clock = clock
        self.classes = log.path.parent.parent / classes.FOLDER
        self.is_named = "class" in header
        self._open_class(class_of(log.path, header))
        self.options = self.usual = Options()  # `usual` lacks what a lesson's step has asked for
        self.dealt: Options | None = None  # those of the games in play
        self.dealt_for: list[str] | None = None  # their lesson's key and step's name
        self.plans: Sequence[str] = ()  # if that step names its bots' strategies, each pupil faces them all
        self.round = 0
        self.paused = False
        self.locked = False
        self.damaged = False  # whether some of its log could not be read
        self.address = ""
        self.panel_port = 0
        self.panel_digests: list[str] = []  # of the secrets that the command has printed for this room
        self.pupils: dict[str, Pupil] = {}
        self.tokens: dict[str, str] = {}  # by digest, so that the log holds no token
        self.tables: dict[int, RoomTable] = {}
        self.games = 0  # laid on any table so far
        self.polls: list[Poll] = []
        self.asked = 0  # a pupil's answer names its question by this count
        self.polls_as_asked: dict[int, Poll] = {}
        self.first_packs: dict[tuple[str, int], tuple[Deck, list[int]]] = {}  # by shuffle and seat
        self.own_packs: dict[str, dict[tuple[str, int], Any]] = {}  # the same, as each pupil was dealt them
        self.leading = Leading(log, clock, lambda name: [*self.own_packs.get(name, {}).values()])
        self.leading.on_answer = self.keep_results
        self._joined = 0

    @classmethod
    def begin(cls, folder: Path, lang: str, host: str, port: int) -> "Room":
        code, key = str(100_000 + secrets.randbelow(900_000)), secrets.token_hex(8)
        header = {"code": code, "key": key, "lang": lang, "host": host, "port": port}
        room = cls(begin(folder, header), header)
        room.record(event="options", options=room.options.to_data())
        return room

    @property
    def in_play(self) -> Options:
        """Before the first deal, the options that it would have."""
        return self.dealt or self.options

    @property
    def poll(self) -> Poll | None:
        """The question on the teacher's panel."""
        return self.polls[-1] if self.polls and not self.polls[-1].put_away else None

    @property
    def is_halted(self) -> bool:
        """Nobody races while a question, or a step that is no game, is on every tablet."""
        return self.paused or self.is_asking or self.leading.halts_games

    @property
    def is_asking(self) -> bool:
        return bool(self.poll and self.poll.on_tablets)

    def record(self, **event: Any) -> None:
        self.log.write(event)
        self.apply(event)
        if event["event"] in ("lesson", "led"):
            self.keep_place()

    def apply(self, event: Event) -> None:
        match event["event"]:
            case "joined":
                self.pupils[event["name"]] = Pupil(event["name"], self._joined, self.lang)
                self.pupils[event["name"]].register = event.get("register")
                self.tokens[event["digest"]] = event["name"]
                self.leading.add(event["name"])
                self._joined += 1
            case "removed":
                del self.pupils[event["name"]]
                for poll in self.polls:
                    poll.remove(event["name"])
                self.leading.remove(event["name"])
                self.own_packs.pop(event["name"], None)
                self.tokens = {digest: name for digest, name in self.tokens.items() if name != event["name"]}
            case "aids":
                self.pupils[event["name"]].aids = frozenset(aids.AIDS).intersection(event["aids"])
            case "options":
                before, self.options = vars(self.options), Options.from_data(event["options"])
                if not event.get("step"):
                    changed = {name: new for name, new in vars(self.options).items() if new != before[name]}
                    self.usual = replace(self.usual, **changed)
            case "round":
                self.round, self.dealt, self.paused = self.round + 1, self.options, False
                self._follow_the_deal()
                for number in list(self.tables):
                    self._clear(number)
            case "adopted":
                self._follow_the_deal()
            case "cleared":
                self._clear(event["table"])
            case "paused" | "locked":
                setattr(self, event["event"], bool(event["on"]))
            case "address":
                self.address = str(event["address"])
            case "panel":
                self.panel_port = event["port"]
                self.panel_digests = [str(each) for each in event["digests"]]
            case "language":
                self.lang = resolve(event["lang"])
            case "asked":
                self.asked += 1
                self.polls.append(
                    self._taken_up(event["question"]) if "again" in event else Poll(event["question"])
                )
                self.polls_as_asked[self.asked] = self.polls[-1]
            case "answered":
                self.polls[-1].take(event["name"], str(event["typed"]), Fraction(event["value"]))
                self._keep_attempt(self.polls[-1], event["name"])
            case "poll":
                self.polls[-1].change(event["changes"])
            case name if name in EVENTS:
                self.leading.apply(event, self.in_play)
            case "resumed":
                self.damaged = False  # the teacher was told then
            case "move" | "closed" | "class":
                pass
            case other:
                raise ValueError(other)
        if event["event"] in ("asked", "poll") and self.is_asking:
            self.leading.take_off(but_a_lesson=True)
        if event["event"] in ("round", "paused", "asked", "poll", "led", "led_off"):
            for table in self.tables.values():
                table.referee.pause(self.is_halted)

    def _follow_the_deal(self) -> None:
        """A deal takes everything off the tablets, except a lesson that is at its game."""
        led = self.leading.for_all
        self.plans = led.game.options.get("plans", ()) if led and led.game else ()
        if led and led.game and self.dealt:
            led.follow(self.dealt)
            self.dealt_for, self.leading.for_some = [led.key, led.game.name], {}
        else:
            self.dealt_for = None
            self.leading.take_off()

    def speak(self, lang: str) -> None:
        """The language of new nicknames, and of a pupil's page until the pupil chooses another."""
        if lang != self.lang:
            self.record(event="language", lang=lang)

    def sync(self) -> None:
        """Put its files on the disk itself. It is slow, and the one thing to do on another thread."""
        self.log.sync()
        self.pool.sync()
        self.results.journal.sync()

    def close(self) -> None:
        self.leading.save_all()
        self.log.close()
        self.pool.sync()
        self.results.journal.close()

    # The class

    def belong_to(self, name: str) -> None:
        """From now on its hands and answers are that class's."""
        pool, numbers = self.pool, {pupil: self.number_of(pupil) for pupil in self.pupils.values()}
        self._open_class(name)
        self.is_named, pool.successor = True, self.pool
        self.record(event="class", name=self.class_file.stem)
        classes.mark_used(self.class_file)
        for pupil, number in numbers.items():
            if number:
                self.results.number(self.source_of(pupil), number)

    def source_of(self, pupil: Pupil) -> str:
        return f"room {self.log.path.stem}/{pupil.number}/{pupil.name}"

    def number_of(self, pupil: Pupil) -> int | None:
        batch = self.results.batches.get(self.source_of(pupil))
        return batch.number if batch else pupil.register

    def keep_results(self, name: str, when: float | None = None) -> None:
        pupil = self.pupils[name]
        if not (tries := tries_in(self.leading.work[name])):
            return
        classes.ensure(self.class_file)
        for led in self.leading.known.values():
            if led.is_teachers and led.visited:
                self.results.note_lesson(led.lesson)
        self.results.number(self.source_of(pupil), self.number_of(pupil))
        self.results.add(self.source_of(pupil), pupil.lang, int(when or time.time()), tries)

    def keep_place(self) -> None:
        """A lesson that is only looked at is not yet the class's place."""
        if self.is_named and (led := self.leading.lesson) and led.open:
            self.results.note_lesson(led.lesson)
            self.results.note(
                "place", {"lesson": led.lesson.number or led.lesson.name, "step": led.step.name}
            )

    def _open_class(self, name: str) -> None:
        self.class_file = classes.named(self.classes, name)
        self.results = Results(self.class_file)
        self.pool = Pool(self.class_file)

    # Pupils

    def admit(self, register: object = None) -> tuple[Pupil, str]:
        """A new pupil, and the token that brings them back."""
        if self.locked or len(self.pupils) >= MAX_PUPILS:
            raise BadInput("room.refused.locked" if self.locked else "room.refused.full")
        token = secrets.token_urlsafe(24)
        if register is None:
            name = nickname(self.pupils, self.lang)
            self.record(event="joined", name=name, digest=digest_of(token))
        elif type(register) is int and 1 <= register <= MOST_PUPILS:
            name = numbered_nickname(register, self.pupils, self.lang)
            self.record(event="joined", name=name, digest=digest_of(token), register=register)
            self.results.number(self.source_of(self.pupils[name]), register)
        else:
            raise BadInput("room.refused.register")
        return self.pupils[name], token

    def holder_of(self, token: str) -> Pupil | None:
        return self.pupils.get(self.tokens.get(digest_of(token), ""))

    # Tables

    def configure(self, changes: Mapping[str, Any]) -> None:
        if (options := self.options.changed(changes)) != self.options:
            self.record(event="options", options=options.to_data())

    def lay(self, number: int, referee: Referee) -> RoomTable:
        """Put a game on a table. Its players' names say who sits where."""
        before = self._clear(number)
        self.games += 1
        table = self.tables[number] = RoomTable(
            number, referee, self.games, before.games + 1 if before else 0
        )
        table.has_own_deck = referee.game.deck == Deck.junior() != self.in_play.deck
        referee.on_entry = partial(self._moved, table)
        referee.pause(self.is_halted)
        self.take_seats(table)
        return table

    def take_seats(self, table: RoomTable) -> None:
        for seat in table.referee.people:
            pupil = self.pupils.get(table.referee.players[seat].name)
            if pupil and pupil.table is None:
                pupil.table, pupil.seat, pupil.missing = table, seat, 0.0
                table.pupils.append(pupil)

    def _moved(self, table: RoomTable, entry: Event) -> None:
        self.log.write({"event": "move", "table": table.number, "entry": entry})
        table.note(entry)

    def _clear(self, number: int) -> RoomTable | None:
        table = self.tables.pop(number, None)
        for pupil in table.pupils if table else ():
            pupil.table = None
        return table

    # Questions

    def _taken_up(self, question: dict[str, Any]) -> Poll:
        """Found by its question, because a damaged line of the log would shift its place."""
        poll = next((each for each in reversed(self.polls) if each.source == question), None)
        if poll is None:
            return Poll(question)
        self.polls.remove(poll)
        poll.change({"put_away": False, "on_tablets": True, "layers": []})
        return poll

    def _keep_attempt(self, poll: Poll, name: str) -> None:
        """An exercise of the bank has one place in a pupil's store, however it was asked."""
        if poll.source["source"] == "exercise" and name in self.leading.work:
            question, work = poll.question(self.lang), self.leading.work[name]
            Attempt(question, work, key_of(question)).answer(poll.as_judged(poll.answers[name], self.lang))


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]
