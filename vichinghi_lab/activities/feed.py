"""Between an activity and its pages, whatever carries the messages: only what has changed travels."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, Protocol

from ..art.names import svg_of
from .changes import change
from .posing import Message

MOST_PICTURES = 100
STEPS_UNSEEN = 12  # of long work, before the page is shown how far it has got


class Activity(Protocol):
    """A plain model. It has no thread, clock or host, and trusts no message."""

    @property
    def lang(self) -> str: ...
    def handle(self, message: Mapping[str, Any]) -> Message | None: ...
    def state(self) -> Message: ...


class Feed:
    """web/activity/feed.js is the other end. A page that has missed a `revision` asks to "look" again."""

    def __init__(self, activity: Activity) -> None:
        self.activity = activity
        self._shown: Message | None = None
        self.revision = 0

    def hear(self, message: Mapping[str, Any]) -> Message:
        if message.get("do") == "art":
            return {"art": dict(self._pictures(message.get("names")))}
        if message.get("do") == "look":
            self.news()
            return {"revision": self.revision, "state": self._shown}
        reply = self.activity.handle(message)
        for _ in range(STEPS_UNSEEN):
            if message.get("do") == "step" and getattr(self.activity, "wait", None) == 0:
                self.activity.handle(message)
        return self.news() | ({"reply": reply} if reply else {})

    def news(self) -> Message:
        """What has changed since the last call, if anything."""
        before, self._shown = self._shown, self.activity.state()
        if before == self._shown:
            return {}
        self.revision += 1
        if before is None:
            return {"revision": self.revision, "state": self._shown}
        return {"revision": self.revision, "changes": change(before, self._shown)}

    def _pictures(self, names: object) -> Iterator[tuple[str, str]]:
        for name in names[:MOST_PICTURES] if isinstance(names, list) else ():
            with suppress(KeyError):
                yield str(name), svg_of(str(name), self.activity.lang)
