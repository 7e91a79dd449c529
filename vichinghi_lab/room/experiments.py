"""An explorer that the teacher has sent to the class. Each pupil has one of their own, kept in the log."""

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ..activities import EXPLORERS, explorer_named
from ..activities.explorer import Explorer, Learner
from ..activities.feed import Feed
from ..activities.posing import Message
from ..locales import BadInput
from .options import Options


@dataclass
class _Guesses:
    """One pupil's store. What goes into it goes through the log."""

    kept: dict[str, Any]
    record: Callable[[str, Any], None]

    def recall(self, key: str, default: Any = None) -> Any:
        return self.kept.get(key, default)

    def remember(self, key: str, value: Any) -> None:
        self.record(key, value)

    def forget(self, key: str) -> None:
        self.record(key, None)


class Experiment:
    """`source` names the explorer, its options, and the room's options when it was sent."""

    def __init__(self, source: Mapping[str, Any], record: Callable[..., None]) -> None:
        if source["explorer"] not in EXPLORERS:
            raise BadInput("room.bad.no_explorer")
        self.source, self._record = source, record
        self.on_tablets, self.revealed = True, False
        self.guesses: dict[str, dict[str, Any]] = {}
        self.work: dict[str, Message] = {}  # each pupil's `saved` and `result`
        self._room = Options.from_data(source["room"])
        self._feeds: dict[str, Feed] = {}
        self._projected: dict[str, Explorer] = {}

    def apply(self, event: Mapping[str, Any]) -> None:
        match event["event"]:
            case "guessed":
                self.guesses.setdefault(event["name"], {})[event["key"]] = event["guess"]
            case "explored":
                self.work[event["name"]] = {"saved": event["saved"], "result": event["result"]}
            case "experiment_shown":
                self.on_tablets = bool(event.get("on_tablets", self.on_tablets))
                self.revealed = bool(event.get("revealed", self.revealed))

    def hear(
        self, name: str, lang: str, hands: Callable[[], list[Any]], message: Mapping[str, Any]
    ) -> Message:
        feed = self._feeds.get(name)
        if feed is None or feed.activity.lang != lang:
            feed = self._feeds[name] = Feed(self._for_pupil(name, lang, hands))
        news = feed.hear(message)
        explorer: Any = feed.activity
        work = {"saved": explorer.saved(), "result": explorer.result()}
        if not explorer.busy and work != self.work.get(name):
            self._record(event="explored", name=name, **copy.deepcopy(work))
        return news

    def together(self, lang: str) -> Any:
        """The class's experiments as one, with no name in it."""
        explorer = self.projected(lang)
        lock = next(iter(explorer.locks.values()), None)
        stored = [each.get(lock.key) for each in self.guesses.values()] if lock else []
        guesses = [lock.prediction.restored(each["value"], "") for each in stored if lock and each]
        results = [each["result"] for each in self.work.values() if each["result"] is not None]
        return explorer.together(guesses, results, self.revealed)

    def projected(self, lang: str) -> Explorer:
        if lang not in self._projected:
            self._projected[lang] = self._made(Learner(lang, 0, _Guesses({}, lambda key, guess: None)))
        return self._projected[lang]

    def _for_pupil(self, name: str, lang: str, hands: Callable[[], list[Any]]) -> Explorer:
        def record(key: str, guess: Any) -> None:
            self._record(event="guessed", name=name, key=key, guess=guess)

        store = _Guesses(self.guesses.setdefault(name, {}), record)
        explorer = self._made(
            Learner(lang, f"{self._room.seed} {self.source['number']} {name}", store), hands
        )
        if name in self.work:
            explorer.restore(copy.deepcopy(self.work[name]["saved"]))
        return explorer

    def _made(self, learner: Learner, hands: Callable[[], list[Any]] = list) -> Explorer:
        learner.deck, learner.players = self._room.deck, self._room.seats
        explorer: Explorer = explorer_named(self.source["explorer"])(learner, **self.source["options"])
        # Only now, so that every pupil is asked the same question whatever they were dealt.
        learner.hands = hands
        return explorer
