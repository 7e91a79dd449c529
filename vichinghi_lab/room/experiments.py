"""The explorers that the teacher has sent: which one is on each tablet, and every pupil's work in each.

Unlike a move, work is logged after the fact, as a whole and now and then: a slider makes many changes.
"""

import json
from collections.abc import Callable, Generator, Mapping
from functools import partial
from hashlib import sha256
from typing import Any

from ..activities import EXPLORERS, explorer_named
from ..activities.explorer import Explorer, Learner
from ..activities.lock import Store
from ..activities.posing import Message
from ..locales import BadInput
from ..storage import Event, Journal
from .options import Options
from .work import Work

SAVE_EVERY = 2.0  # seconds. It doubles with each tenth of `MOST_LOGGED` that is used.
MOST_LOGGED = 20_000_000  # bytes

Hands = Callable[[str], list[dict[str, Any]]]


def source_of(explorer: str, options: Mapping[str, Any], room: Options) -> Message:
    return {"explorer": explorer, "options": dict(options), "room": room.to_data()}


def key_of(source: Mapping[str, Any]) -> str:
    """The same for the same explorer about the same packs. Tablets know it, so the seed is not in it."""
    about = source["explorer"], source["options"], source["room"]["deck"], source["room"]["seats"]
    return sha256(json.dumps(about, sort_keys=True).encode()).hexdigest()[:12]


class Experiment:
    """`source` names the explorer, its options, and the room's options when it was first sent."""

    def __init__(self, source: Mapping[str, Any], hands: Hands) -> None:
        if source["explorer"] not in EXPLORERS:
            raise BadInput("room.bad.no_explorer")
        self.source, self.key = source, key_of(source)
        self.revealed = False
        self.work: dict[str, Work] = {}
        self._room, self._hands = Options.from_data(source["room"]), hands

    def blank(self, lang: str) -> Explorer:
        """As a pupil first finds it."""
        return self.made("", lang, Work(partial(self.made, "")))

    def made(self, name: str, lang: str, store: Store) -> Explorer:
        room = self._room
        learner = Learner(lang, f"{room.seed} {self.key} {name}", store, room.deck, players=room.seats)
        explorer: Explorer = explorer_named(self.source["explorer"])(learner, **self.source["options"])
        # Only now, so that every pupil is asked the same question whatever they were dealt.
        learner.hands = partial(self._hands, name)
        return explorer


class Experiments:
    def __init__(self, log: Journal, clock: Callable[[], float], hands: Hands) -> None:
        self._log, self._clock, self._hands = log, clock, hands
        self.sent: dict[str, Experiment] = {}
        self.latest: Experiment | None = None  # the one on the panel
        self.for_all: Experiment | None = None
        self.for_some: dict[str, Experiment] = {}
        self._open: dict[str, Work] = {}
        self._unsaved: dict[tuple[str, str], float] = {}  # since when, by key and nickname
        self._written: dict[tuple[str, str], int] = {}  # a hash of the last line
        self._logged = 0

    def on_tablet(self, name: str) -> Experiment | None:
        return self.for_some.get(name, self.for_all)

    def check(self, source: Mapping[str, Any], lang: str) -> None:
        """One that cannot be made must not reach the log."""
        Experiment(source, self._hands).blank(lang)

    def apply(self, event: Event) -> None:
        match event["event"]:
            case "experiment":
                if (key := key_of(event["source"])) not in self.sent:
                    self.check(event["source"], "en")
                    self.sent[key] = Experiment(event["source"], self._hands)
                self.latest = self.sent[key]
                if event["to"] is None:
                    self.for_all, self.for_some = self.latest, {}
                else:
                    self.for_some |= dict.fromkeys(event["to"], self.latest)
            case "experiments_off":
                self.take_off()
            case "experiment_revealed":
                self.sent[event["key"]].revealed = bool(event["on"])
            case "explored":
                self._logged += len(Journal.line(event))
                self._work(event["key"], event["name"]).take(event)

    def take_off(self) -> None:
        self.for_all, self.for_some = None, {}

    def remove(self, name: str) -> None:
        self.for_some.pop(name, None)
        self._open.pop(name, None)
        for key, experiment in self.sent.items():
            experiment.work.pop(name, None)
            self._unsaved.pop((key, name), None)
            self._written.pop((key, name), None)

    def hear(self, key: str, name: str, lang: str, message: Message) -> Generator[None, None, Message]:
        """In slices. A guess is in the log before its page hears of it."""
        work = self._work(key, name)
        if (before := self._open.get(name, work)) is not work:
            before.close()
        self._open[name] = work
        self._unsaved.setdefault((key, name), self._clock())
        news = yield from work.hear(lang, message)
        self._unsaved.setdefault((key, name), self._clock())
        if work.has_guessed:
            self._save(key, name)
        return news

    def save_due(self, most: int = 4) -> None:
        """A few at a time, so that no move waits behind the whole class's."""
        due = self._clock() - SAVE_EVERY * 2 ** min(10, 10 * self._logged // MOST_LOGGED)
        for (key, name), since in list(self._unsaved.items())[:most]:
            if since <= due:
                self._save(key, name)

    def save_all(self) -> None:
        for key, name in list(self._unsaved):
            self._save(key, name)

    def _work(self, key: str, name: str) -> Work:
        def elsewhere() -> list[Work]:
            return [each.work[name] for each in self.sent.values() if name in each.work]

        if name not in (sent := self.sent[key]).work:
            sent.work[name] = Work(partial(sent.made, name), lambda: sent.revealed, elsewhere)
        return sent.work[name]

    def _save(self, key: str, name: str) -> None:
        del self._unsaved[key, name]
        work = self.sent[key].work[name]
        work.has_guessed = False
        event = {"event": "explored", "key": key, "name": name, **work.to_data()}
        line = Journal.line(event)
        if self._written.get((key, name)) != hash(line) and not self.is_full:
            self._written[key, name] = hash(line)
            self._logged += len(line)
            self._log.write(event)

    @property
    def is_full(self) -> bool:
        return self._logged >= MOST_LOGGED
