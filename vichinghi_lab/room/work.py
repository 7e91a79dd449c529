"""One pupil's work: their store, and the page that is open on it. Whatever goes wrong goes no further."""

import logging
from collections.abc import Callable, Collection, Generator, Mapping
from contextlib import suppress
from typing import Any

from ..activities.exercises import Exercises
from ..activities.feed import MOST_PICTURES, STEPS_UNSEEN, Feed
from ..activities.lesson import LessonPage
from ..activities.posing import Message
from ..course.work import EARLIER, Memory
from .led import Led

FIRST = "first "  # before a key: that answer as it was given in the dark, which is the one to project

_JUDGED = ("guess ", "explorer.", "exercise ")
_ANSWERS = (*_JUDGED, "words ", FIRST, EARLIER)
_log = logging.getLogger("vichinghi_lab")


def is_answer(key: str) -> bool:
    return key.startswith(_ANSWERS)


class Work(Memory):
    """It has the keys of every other host, so `Attempt` reads it. `unsaved` are those that the log lacks."""

    def __init__(self, name: str, hands: Callable[[], list[dict[str, Any]]]) -> None:
        self.name, self._hands = name, hands
        self.in_class: Collection[Work] = ()
        self.unsaved: set[str] = set()
        self.logged = 0  # bytes
        self._is_told = False
        self._open: tuple[object, LessonPage, Feed] | None = None
        self._failed_from: Any = None

    def remember(self, key: str, value: Any) -> None:
        for each in self._with_first(key):
            super().remember(each, value)
            self.unsaved.add(each)

    def forget(self, key: str) -> None:
        for each in self._with_first(key):
            super().forget(each)
            self.unsaved.add(each)

    def take(self, kept: Mapping[str, Any]) -> None:
        """What the log has. None is for what was forgotten."""
        for key, value in kept.items():
            Memory.forget(self, key) if value is None else Memory.remember(self, key, value)

    def close(self) -> None:
        """The next page is made from the store."""
        self._open = None

    def hear(self, led: Led, lang: str, message: Mapping[str, Any]) -> Generator[None, None, Message]:
        """In slices. If the step fails, the page is given one that works, and is told."""
        try:
            return (yield from self._hear(led, lang, message))
        except Exception:
            _log.exception("a step failed")
        # First back to the experiment as it was last kept. If that is what fails, to its start.
        key = f"work {led.lesson.steps[led.place_of(self)].name}"
        for afresh in (False, True)[self.recall(key) == self._failed_from :]:
            self._open, self._failed_from = None, self.recall(key)
            if afresh:
                self.forget(key)
            with suppress(Exception):
                return self._opened(led, lang)[1].news() | {"failed": True}
        self.close()
        return {"lost": True, "failed": True}

    def _with_first(self, key: str) -> list[str]:
        first = self.get(FIRST + key)
        is_settled = isinstance(first, dict) and (first.get("revealed") or first.get("tries"))
        return [key, FIRST + key] if key.startswith(_JUDGED) and not (self._is_told or is_settled) else [key]

    def _hear(self, led: Led, lang: str, message: Mapping[str, Any]) -> Generator[None, None, Message]:
        page, feed = self._opened(led, lang)
        if message.get("do") == "art":
            names = message.get("names")
            art: Message = {}
            for name in names[:MOST_PICTURES] if isinstance(names, list) else ():
                art |= feed.hear({"do": "art", "names": [name]})["art"]
                yield
            return {"art": art}
        if message.get("do") == "look":
            return feed.hear(message)
        # The last letters of a draft arrive after Next has taken its step away.
        if is_answering(message) or (message.get("do") == "draft" and isinstance(message.get("to"), list)):
            is_late = not self._answer(led, page, message)
            yield
            return feed.news() | ({"late": True} if is_late else {})
        reply = page.handle(message)
        for _ in range(STEPS_UNSEEN):
            yield
            if message.get("do") != "step" or page.wait != 0:
                break
            page.handle(message)
        return feed.news() | ({"reply": reply} if reply else {})

    def _answer(self, led: Led, page: LessonPage, message: Mapping[str, Any]) -> bool:
        """It may have waited out an outage, while the class went on. False if it is too late to count."""
        steps, was_at = led.lesson.steps, page.place
        place = next((n for n in led.visited if [steps[n].name] == message["to"][:1]), was_at)
        activity = page.activity(steps[place])
        if isinstance(activity, Exercises):
            activity.turn_to(message.get("key"))
        if place != was_at:
            self._lead(led, page, range(place, place + 1))
        page.state()
        page.handle(message)
        if place != was_at:
            page.do_go(was_at)
            self._lead(led, page, led.open)
        return bool(steps[place].kind != "guess" or not activity.told or activity.done)

    def _lead(self, led: Led, page: LessonPage, places: range) -> None:
        page.lead(places, None if len(places) > 1 else led.told)
        self._is_told = page.at.name in led.told

    def _opened(self, led: Led, lang: str) -> tuple[LessonPage, Feed]:
        if not self._open or self._open[0] != (led, led.table, lang):
            page = led.page(lang, self.name, self, self._hands)
            page.classmates = lambda: [each for each in self.in_class if each is not self]
            self._open = (led, led.table, lang), page, Feed(page)
        self._lead(led, self._open[1], led.open)
        return self._open[1:]


def is_answering(message: Mapping[str, Any]) -> bool:
    """These are the messages that a tablet keeps until the room has them."""
    return message.get("do") in ("submit", "write") and isinstance(message.get("to"), list)
