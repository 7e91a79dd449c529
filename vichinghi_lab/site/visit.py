"""One tab's Python: it carries messages between the page and a lesson or a table.

web/site/worker.js is the other end.
"""

import base64
import json
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .. import strategies
from ..activities.explorer import Learner
from ..activities.feed import Feed
from ..activities.homework import BadLink, HomePage, HomeworkPage
from ..activities.lesson import LessonPage, progress_in
from ..course.cells import deck_named
from ..course.homework import Homework
from ..course.lesson import Lesson
from ..course.step import Step, game
from ..engine import Deck
from ..locales import Refusal, speaking
from ..play.players import Bot
from ..play.screen import Screen
from ..play.seat import Message
from ..play.setup import Setup, seated
from ..play.shelf import Shelf
from .lockers import Changes, Lockers

_FREE_PLAY = game("play", 0)


def lesson_at(address: Mapping[str, Any]) -> Lesson | None:
    """What a page shows: the course's `lesson` of that number, or a teacher's `file`, or else no lesson.

    The `homework` page shows what the `fragment` of its link names.
    """
    if address.get("homework"):
        return Homework.in_link(address["fragment"])
    if "file" not in address:
        return Lesson.load(address["lesson"]) if "lesson" in address else None
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, address["file"]["name"])
        path.write_bytes(base64.b64decode(address["file"]["content"]))
        return Lesson.load(path)


class Visit:
    """A request is one of: `open` an address, a message for the `page` or the `table`, the `entries` that the
    browser's storage has, and a change of `pupil`. Its answer has the page's `news`, the messages for the
    `table` (None where there is none), and the entries to `write`.
    """

    def __init__(self) -> None:
        self.lockers = Lockers()
        self._open({"lang": "en"})

    def carry(self, request: str) -> str:
        """Without NumPy, the answer is to fetch it and ask again."""
        try:
            return json.dumps(self.hear(json.loads(request)))
        except ModuleNotFoundError as missing:
            if missing.name != "numpy":
                raise
            return json.dumps({"needs": "numpy"})

    def hear(self, request: Mapping[str, Any]) -> Message:
        with speaking(request.get("open", self._address)["lang"]):
            news, reply = {}, None
            if "open" in request:
                self._open(request["open"])
            elif "entries" in request:
                self._catch_up(request["entries"])
            elif "pupil" in request:
                (self.lockers.start_afresh if request["pupil"] == "afresh" else self.lockers.bring_back)()
            elif "page" in request and self._feed:
                news = self._feed.hear(request["page"])
            elif "table" in request and (screen := self._screen_on_show()):
                reply = screen.handle(request["table"])
            if changed_hands := self._store != self.lockers.present:
                self._begin()
            if self._feed and (changed_hands or request.keys() & {"open", "entries"}):
                news = self._feed.hear({"do": "look"})
            table = self._table_news(reply)
        write, self.lockers.unsent = self.lockers.unsent, {}
        return {"news": news, "table": table, "write": write}

    def _open(self, address: Mapping[str, Any]) -> None:
        self._address = address
        self._feed: Feed | None = None
        try:
            self.lesson = lesson_at(address)
        except Refusal as refusal:
            self.lesson, self._feed = None, Feed(BadLink(refusal, self._lang))
        self._begin()

    def _begin(self) -> None:
        """With nothing but what is in the present pupil's store."""
        self._store = self.lockers.present
        self._tables: dict[str, tuple[Screen, Shelf]] = {}
        self._guest: tuple[Step, Screen] | None = None  # the table that an explorer has opened
        self._shown: tuple[Screen | None, object, str] = (None, None, "")
        self.page: LessonPage | None = None
        if self.lesson:
            how = {"store": self._store, "hands": self._hands, "play": self._play}
            learner = Learner(self._lang, self.lockers.seed, **how)  # type: ignore[arg-type]
            kind = HomeworkPage if isinstance(self.lesson, Homework) else HomePage
            self.page = kind(self.lesson, learner, time.time)
            self._feed = self._feed or Feed(self.page)
            self._feed.activity = self.page

    def _catch_up(self, changes: Changes) -> None:
        """Each tab stays at its own step. A game that goes on in another is offered here, as it is there."""
        self.lockers.hear(changes)
        keys = {name.partition(" ")[2] for name in changes}
        for screen, shelf in self._tables.values():
            if shelf.key in keys:
                screen.start_over()
        if page := self.page:
            place = page.place
            if not all(key.startswith(("table", "lesson ")) for key in keys):
                page.reload()
            page.place, page.finished = place, page.finished | progress_in(page.lesson, self._store)[1]

    @property
    def _lang(self) -> str:
        return str(self._address["lang"])

    def _screen_on_show(self) -> Screen | None:
        if not self.page:
            return self._screen_of(_FREE_PLAY) if self._address.get("play") else None
        if self._guest and self._guest[0] is self.page.at:
            return self._guest[1]
        return self._screen_of(self.page.at) if self.page.at.kind == "game" else None

    def _screen_of(self, step: Step) -> Screen:
        if step.name not in self._tables:
            self._tables[step.name] = self._table(_setup_of(step), step)
        return self._tables[step.name][0]

    def _table(self, setup: Setup, step: Step) -> tuple[Screen, Shelf]:
        shelf = Shelf(self._store, setup, f"{self.lesson.name if self.lesson else ''} {step.name}", step.name)
        return Screen(setup, self._lang, shelf=shelf), shelf

    def _hands(self) -> list[dict[str, Any]]:
        step = self.page.lesson.game_before(self.page.at) if self.page else None
        return self._screen_of(step).hands if step else []

    def _play(self, deck: Deck, players: int, seed: int) -> None:
        assert self.page
        setup = Setup(seated(players, deck, "medium"), deck, seed, 0, True, True)
        self._guest = self.page.at, self._table(setup, self.page.at)[0]

    def _table_news(self, reply: Message | None) -> Message | None:
        """A `new` table gets a new view. Its kit, which is large, travels only when it has changed.

        A `guest` has no place in its step, and goes under the page.
        """
        (before, revision, key), screen = self._shown, self._screen_on_show()
        if screen is None:
            self._shown = (None, None, "")
            return None
        messages, new = [], screen is not before
        if new or revision != screen.revision:
            kit = screen.kit()
            messages = [kit, screen.state()] if new or kit["key"] != key else [screen.state()]
            self._shown = screen, screen.revision, kit["key"]
        guest = bool(self._guest and screen is self._guest[1])
        return {"new": new, "guest": guest, "messages": [*messages, reply] if reply else messages}


def _setup_of(step: Step) -> Setup:
    deck, options = deck_named(step.deck or "standard").value, step.options
    level = options.get("level", "medium")
    bots = [Bot(level, strategy=getattr(strategies, plan)) for plan in options.get("plans", ())]
    players = seated(["", *bots] if bots else options.get("players"), deck, level)
    return Setup(players, deck, None, 0, options.get("timed", True), True)
