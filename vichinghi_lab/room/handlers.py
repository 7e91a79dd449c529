"""What a tablet can reach: one page, its few files, and two ways to carry its messages."""

import asyncio
import gzip
import secrets
from contextlib import suppress
from typing import Any

from tornado.iostream import IOStream
from tornado.web import Application
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from . import guards, pages
from .door import Door, Visit
from .guards import Guarded

DISMISSED = 4000  # the code with which a socket is closed on purpose; its reason is a key of room.refused


class Page(Guarded):
    """The same page for any code, so that asking for pages tells nobody which code is right."""

    def get(self) -> None:
        self.write(pages.pupil_page(self.settings["door"].floor.room.lang))


class Files(Guarded):
    def get(self) -> None:
        if not (file := pages.files.get(self.request.path)):
            return self.set_status(404)
        self.set_header("Content-Type", file.kind)
        self.set_header("Cache-Control", "max-age=31536000, immutable")
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            return self.write(file.packed)
        self.write(gzip.decompress(file.packed))


class _FromOurPage(Guarded):
    def prepare(self) -> None:
        self.stream: IOStream = self.request.connection.stream  # type: ignore[union-attr]
        if not self.is_from_our_page():
            self.set_status(403)
            self.finish()


class Socket(_FromOurPage, WebSocketHandler):
    """The usual wire."""

    _visit: Visit | None = None
    _backlog = 0

    def open(self, *args: str, **kwargs: str) -> None:
        self._visit = Visit(self.settings["door"], self, str(self.request.remote_ip))
        self.set_nodelay(True)

    def on_message(self, message: str | bytes) -> None:
        if visit := self._visit:
            visit.hear(message if isinstance(message, str) else "")
            if visit.pupil:
                self.vouch_for(self.stream)

    def on_ping(self, data: bytes) -> None:
        if self._visit:
            self._visit.count_noise()

    on_pong = on_ping

    def on_close(self) -> None:
        if self._visit:
            self._visit.end()

    def carry(self, text: str) -> int:
        self._backlog = self._backlog + 1 if self.stream.writing() else 0
        with suppress(WebSocketClosedError):  # on_close follows
            self.write_message(text).add_done_callback(_forget)
        return self._backlog

    def hang_up(self, reason: str) -> None:
        self.close(DISMISSED, reason)

    def cut(self) -> None:
        self.stream.close()


class Mailbox:
    """The wire of a tablet that cannot open a socket: its messages wait here until it asks for them."""

    def __init__(self, door: Door, boxes: dict[str, "Mailbox"], ip: str) -> None:
        self.key = secrets.token_urlsafe(24)
        self.reason = ""
        self.is_awaited = False
        self._boxes = boxes
        self._waiting: list[str] = []
        self._news = asyncio.Event()
        self.visit = Visit(door, self, ip)
        # Each pupil has one at most. The others only wait to tell a page why it was dismissed.
        if len(boxes) >= guards.MAX_CONNECTIONS:
            next((box for box in boxes.values() if box.reason), next(iter(boxes.values()))).visit.abort()
        boxes[self.key] = self
        self._expect_a_call()

    def carry(self, text: str) -> int:
        self._waiting.append(text)
        self._news.set()
        return len(self._waiting)

    def hang_up(self, reason: str) -> None:
        self.reason = reason
        self._news.set()

    def cut(self) -> None:
        self._boxes.pop(self.key, None)
        self._patience.cancel()
        self._news.set()

    async def collect(self) -> str:
        """All that waits, as JSON: as soon as there is anything, or empty after a while."""
        self.is_awaited = True
        self._patience.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._news.wait(), guards.PING_EVERY)
        self._news.clear()
        self.is_awaited = False
        messages, self._waiting = ",".join(self._waiting), []
        if self.reason:
            self.visit.abort()
        elif self.key in self._boxes:
            self._expect_a_call()
        return f'{{"box":"{self.key}","messages":[{messages}],"dismissed":"{self.reason}"}}'

    def _expect_a_call(self) -> None:
        self._patience = asyncio.get_running_loop().call_later(guards.PATIENCE, self.visit.abort)


class Mail(_FromOurPage):
    """`open` takes the hello, `send` one later message, and `collect` what waits. One collects at a time."""

    _awaited: Mailbox | None = None

    async def post(self, errand: str) -> None:
        boxes: dict[str, Mailbox] = self.settings["boxes"]
        if errand == "open":
            box = Mailbox(self.settings["door"], boxes, str(self.request.remote_ip))
        elif (key := self.request.headers.get("Authorization", "")) in boxes:
            box = boxes[key]
            self.vouch_for(self.stream)
        else:
            return self.set_status(410)
        if errand != "collect":
            box.visit.hear(self.request.body.decode(errors="replace"))
        if errand == "send":
            self.set_status(204)
        elif box.is_awaited:
            box.visit.abort()
            self.set_status(410)
        else:
            self._awaited = box
            self.set_header("Content-Type", "application/json")
            self.write(await box.collect())
            self._awaited = None

    def on_connection_close(self) -> None:
        if self._awaited:
            self._awaited.visit.abort()
        super().on_connection_close()


def _forget(sent: "asyncio.Future[None]") -> None:
    """A tablet that has gone is no error, and asyncio would print one."""
    if not sent.cancelled():
        sent.exception()


def for_pupils(door: Door) -> Application:
    routes: list[Any] = [(r"/[0-9]{0,12}/?", Page), (r"/files/\w+\.\w+", Files)]
    return guards.application(
        [*routes, (r"/socket", Socket), (r"/mail/(open|send|collect)", Mail)],
        door=door,
        boxes={},
        websocket_max_message_size=guards.MAX_MESSAGE,
        websocket_ping_interval=guards.PING_EVERY,
    )
