"""One pupil's work in one explorer. Whatever goes wrong with it goes no further."""

import json
import logging
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import suppress
from typing import Any

from ..activities.explorer import Explorer
from ..activities.feed import MOST_PICTURES, STEPS_UNSEEN, Feed
from ..activities.lock import Store
from ..activities.posing import Message

_log = logging.getLogger("vichinghi_lab")


def plain(value: Any) -> Any:
    """A copy, as the log would give it back."""
    return json.loads(json.dumps(value, allow_nan=False))


class Work:
    """It is its explorer's store. `counted` has the guesses for the projector: those made in the dark.

    A question that the pupil has met in work `elsewhere` is not asked again.
    """

    def __init__(
        self,
        make: Callable[[str, Store], Explorer],
        is_revealed: Callable[[], bool] = bool,
        elsewhere: Callable[[], Iterable["Work"]] = tuple,
    ) -> None:
        self._make, self._is_revealed, self._elsewhere = make, is_revealed, elsewhere
        self.guesses: dict[str, Any] = {}
        self.counted: dict[str, Any] = {}
        self.saved: Any = None
        self.result: Any = None
        self.has_guessed = False  # since it was last logged
        self._open: tuple[Explorer, Feed] | None = None
        self._is_ahead = False  # whether the open explorer has gone on from `saved`
        self._failed_from: Any = None

    def recall(self, key: str, default: Any = None) -> Any:
        for other in self._elsewhere():
            if key not in self.guesses and other.guesses.get(key):
                self.guesses[key], self.counted[key] = other.guesses[key], other.counted.get(key, {})
        return self.guesses.get(key) or default

    def remember(self, key: str, value: Any) -> None:
        self.guesses[key] = value
        if not key.startswith("explorer."):
            return  # a designed deck, which changes as a slider moves, waits to be logged with the rest
        self.has_guessed = True
        if not (self._is_revealed() or self.counted.get(key, {}).get("revealed")):
            self.counted[key] = value

    def forget(self, key: str) -> None:
        self.remember(key, {})

    def to_data(self) -> Message:
        if self._open and self._is_ahead:
            self._is_ahead, explorer = False, self._open[0]
            try:
                self.saved, self.result = plain([explorer.saved(), explorer.result()])
            except Exception:
                _log.exception("an explorer could not be saved")
        return {
            "guesses": dict(self.guesses),
            "counted": dict(self.counted),
            "saved": self.saved,
            "result": self.result,
        }

    def take(self, data: Mapping[str, Any]) -> None:
        guesses, counted = (
            {key: {**each} for key, each in plain(data[part]).items()} for part in ("guesses", "counted")
        )
        self.saved, self.result = plain([data["saved"], data["result"]])
        self.guesses, self.counted = guesses, counted

    def close(self) -> None:
        self.to_data()
        self._open = None

    def hear(self, lang: str, message: Mapping[str, Any]) -> Generator[None, None, Message]:
        """In slices. If the explorer fails, the page is given one that works, and is told."""
        try:
            return (yield from self._hear(lang, message))
        except Exception:
            _log.exception("an explorer failed")
        # First back to the last saving. If that is what fails, to the start; and then without the guesses.
        for keep in (2, 1, 0)[self.saved == self._failed_from :]:
            self._open, self._failed_from = None, self.saved
            if keep < 2:
                self.saved = self.result = None
            if keep < 1:
                self.guesses = {}
            with suppress(Exception):
                return self._opened(lang)[1].news() | {"failed": True}
        self._open = None
        return {"lost": True, "failed": True}

    def _hear(self, lang: str, message: Mapping[str, Any]) -> Generator[None, None, Message]:
        explorer, feed = self._opened(lang)
        if message.get("do") == "art":
            names = message.get("names")
            art: Message = {}
            for name in names[:MOST_PICTURES] if isinstance(names, list) else ():
                art |= feed.hear({"do": "art", "names": [name]})["art"]
                yield
            return {"art": art}
        reply = None if message.get("do") == "look" else explorer.handle(message)
        for _ in range(STEPS_UNSEEN):
            self._is_ahead = True
            yield
            if message.get("do") != "step" or explorer.wait != 0:
                break
            explorer.handle(message)
        self._is_ahead = True
        if message.get("do") == "look":
            return feed.hear(message)
        return feed.news() | ({"reply": reply} if reply else {})

    def _opened(self, lang: str) -> tuple[Explorer, Feed]:
        if not self._open or self._open[0].lang != lang:
            self.close()
            explorer = self._make(lang, self)
            if self.saved is not None:
                explorer.restore(plain(self.saved))
            self._open = explorer, Feed(explorer)
        return self._open
