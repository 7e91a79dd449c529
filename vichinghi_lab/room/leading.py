"""The lessons and explorers of a room: which one is on each tablet, and every pupil's work.

Unlike a move, work is logged after the fact: an answer at once, and the rest now and then, since a slider
makes many changes.
"""

from collections.abc import Callable, Generator, Mapping
from functools import partial
from typing import Any

from ..activities.posing import Message
from ..storage import Event, Journal
from .led import Led
from .options import Options
from .work import Work, is_answer

EVENTS = ("lesson", "led", "shown", "led_off", "work")
SAVE_EVERY = 2.0  # seconds. It doubles with each tenth of the space that is used.
MOST_LOGGED, MOST_LOGGED_BY_ONE = 30_000_000, 1_000_000  # bytes
ANSWERS_ONLY = 0.8  # of either space

Hands = Callable[[str], list[dict[str, Any]]]


class Leading:
    def __init__(self, log: Journal, clock: Callable[[], float], hands: Hands) -> None:
        self._log, self._clock, self._hands = log, clock, hands
        self.known: dict[str, Led] = {}
        self.lesson: Led | None = None  # the two that are on the panel
        self.explorer: Led | None = None
        self.given: Any = None  # the source of the lesson that the cell or the command last named
        self.for_all: Led | None = None
        self.for_some: dict[str, Led] = {}
        self.work: dict[str, Work] = {}
        self._unsaved: dict[str, float] = {}  # since when, by nickname
        self._logged = 0
        self.on_answer: Callable[[str], None] = lambda name: None

    def on_tablet(self, name: str) -> Led | None:
        return self.for_some.get(name, self.for_all)

    @property
    def halts_games(self) -> bool:
        return bool(self.for_all and not self.for_all.game)

    def is_at_table(self, name: str) -> bool:
        led = self.on_tablet(name)
        return not led or led.lesson.steps[led.place_of(self.work[name])].kind == "game"

    def apply(self, event: Event, in_play: Options) -> None:
        match event["event"]:
            case "lesson":
                led = Led(event["source"], in_play)
                if led.is_aside:
                    self.known.setdefault(led.key, led)
                elif led.is_lone:
                    self.explorer = self.known.setdefault(led.key, led)
                else:
                    self.lesson = self.known.setdefault(led.key, led)
                self.given = event["source"] if event.get("given") else self.given
            case "led":
                led = self.known[event["key"]]
                led.go(*event["steps"])
                if event["to"] is None:
                    self.for_all, self.for_some = led, {}
                else:
                    self.for_some |= dict.fromkeys(event["to"], led)
            case "shown":
                self.known[event["key"]].show(event["step"], event["changes"])
            case "led_off":
                self.take_off()
            case "work":
                self._count(work := self.work[event["name"]], event)
                work.take(event["kept"])

    def take_off(self, *, but_a_lesson: bool = False) -> None:
        stays = but_a_lesson and self.for_all and not self.for_all.is_lone
        self.for_all, self.for_some = self.for_all if stays else None, {}

    def add(self, name: str) -> None:
        self.work[name] = Work(name, partial(self._hands, name))
        self.work[name].in_class = self.work.values()

    def remove(self, name: str) -> None:
        for each in (self.for_some, self.work, self._unsaved):
            each.pop(name, None)

    def hear(self, led: Led, name: str, lang: str, message: Message) -> Generator[None, None, Message]:
        """In slices. An answer is in the log before its page hears of it."""
        work = self.work[name]
        self._unsaved.setdefault(name, self._clock())
        news = yield from work.hear(led, lang, message)
        self._unsaved.setdefault(name, self._clock())
        if any(map(is_answer, work.unsaved)):
            self._save(name)
        return news

    def save_due(self, most: int = 4) -> None:
        """A few at a time, so that no move waits behind the whole class's."""
        due = [name for name, since in self._unsaved.items() if self._clock() - since >= self._delay(name)]
        for name in due[:most]:
            self._save(name)

    def save_all(self) -> None:
        for name in list(self._unsaved):
            self._save(name)

    @property
    def is_full(self) -> bool:
        return any(self._used(name) >= ANSWERS_ONLY for name in self.work)

    def _used(self, name: str) -> float:
        return min(1, max(self._logged / MOST_LOGGED, self.work[name].logged / MOST_LOGGED_BY_ONE))

    def _delay(self, name: str) -> float:
        return float(SAVE_EVERY * 2 ** int(10 * self._used(name)))

    def _save(self, name: str) -> None:
        del self._unsaved[name]
        work, used = self.work[name], self._used(name)
        keys = sorted(key for key in work.unsaved if used < (1 if is_answer(key) else ANSWERS_ONLY))
        work.unsaved.clear()
        if keys:
            event = {"event": "work", "name": name, "kept": {key: work.get(key) for key in keys}}
            self._count(work, event)
            self._log.write(event)
        if any(key.startswith("exercise ") for key in keys):
            self.on_answer(name)

    def _count(self, work: Work, event: Mapping[str, Any]) -> None:
        size = len(Journal.line(dict(event)))
        self._logged, work.logged = self._logged + size, work.logged + size
