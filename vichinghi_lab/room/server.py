"""A room on a port, on a thread of its own, so that games go on while a cell runs."""

import asyncio
import errno
import logging
import os
import socket
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TypeVar

from tornado.netutil import bind_sockets
from tornado.web import Application

from ..course.lesson_shelf import FOLDER, LessonShelf
from ..engine.chance import whole
from ..locales import BadInput
from . import addresses, guards, handlers, log, pages
from .door import Door
from .guards import Doorman
from .resume import resume
from .room import Room

EVERYWHERE = "0.0.0.0"
USUAL_PORTS = range(8000, 8020)

_BEAT = 0.025
_SYNC_BEATS = 80
_OPEN_FILES = 4096
_log = logging.getLogger("vichinghi_lab")

T = TypeVar("T")


class Server:
    """`room` and `door` belong to the server's thread: from any other, go through `call`.

    `earlier` is True to take up an interrupted room, False for a new one, or the path of a room's log.
    """

    def __init__(self, host: str, port: int | None, folder: Path, lang: str, earlier: bool | Path) -> None:
        if port is not None and whole(port) not in range(65536):
            raise BadInput("room.bad.port", given=port)
        self.host, self.folder, self.lang = host, folder, lang
        self.notice: tuple[str, dict[str, object]] | None = None
        self.opened = time.monotonic()
        self._found: tuple[float, list[addresses.Address]] = (-float("inf"), [])
        listeners, path = self._listen(port, earlier)
        try:
            self.port: int = listeners[0].getsockname()[1]
            self.door = Door(resume(path) if path else Room.begin(folder, lang, host, self.port))
            self.room.speak(lang)
            if path:
                self.notice = "damaged" if self.room.damaged else "resumed", {"name": path.stem}
            pages.pupil_page(self.room.lang)
        except BaseException:
            for listener in listeners:
                listener.close()
            raise
        _allow_many_sockets()
        self._doormen: list[Doorman] = []
        self._loop = asyncio.SelectorEventLoop()
        self._thread = Thread(target=self._run, name="vichinghi-room", daemon=True)
        self._thread.start()
        self.doorman = self.serve(lambda: handlers.for_pupils(self.door), listeners, guards.MAX_MESSAGE)
        self.call(self._beat)

    @property
    def room(self) -> Room:
        return self.door.floor.room

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    @property
    def addresses(self) -> list[addresses.Address]:
        """Looked up again now and then, because a laptop may join the wifi after the room has opened."""
        if self.host != EVERYWHERE:
            return [addresses.Address(self.host, "")]
        if time.monotonic() - self._found[0] > 5:
            self._found = time.monotonic(), addresses.discover()
        return self._found[1]

    @property
    def address(self) -> str:
        known = [address.ip for address in self.addresses] or [addresses.LOOPBACK]
        return self.room.address if self.room.address in known else known[0]

    @property
    def site(self) -> str:
        address = self.address
        return f"[{address}]:{self.port}" if ":" in address else f"{address}:{self.port}"

    @property
    def join_url(self) -> str:
        return f"http://{self.site}/{self.room.code}#{self.room.key}"

    def shelf(self, lang: str) -> LessonShelf:
        """The teacher's own lessons, whose folder is beside the rooms'."""
        return LessonShelf(self.folder.with_name(FOLDER), lang)

    def call(self, action: Callable[[], T]) -> T:
        """Do it on the server's thread, and wait for its result."""
        done: Future[T] = Future()

        def act() -> None:
            try:
                done.set_result(action())
            except Exception as error:
                done.set_exception(error)

        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(act)
        while self.is_running and not done.done():
            with suppress(TimeoutError):
                done.exception(timeout=0.5)
        if not done.done():
            raise BadInput("room.bad.closed", self.lang)
        return done.result()

    def change(self, action: Callable[[Room], object]) -> None:
        """Change the room, and tell the tablets."""

        def act() -> None:
            action(self.room)
            self.door.floor.show_changes()

        self.call(act)

    def serve(self, site: Callable[[], Application], listeners: list[socket.socket], body: int) -> Doorman:
        def begin() -> Doorman:
            self._doormen.append(Doorman(site(), largest_body=body))
            self._doormen[-1].add_sockets(listeners)
            return self._doormen[-1]

        return self.call(begin)

    def next_class(self) -> None:
        """A new code and a new log at the same address, with the same options. On the server's thread."""
        before = self.room
        self._end_class()
        self.door.lead_to(Room.begin(self.folder, self.lang, self.host, self.port))
        self.room.configure({name: value for name, value in vars(before.usual).items() if name != "seed"})
        self.room.record(event="address", address=before.address)
        if led := before.leading.lesson:
            self.room.record(event="lesson", source=led.source)
        if before.panel_port:
            self.room.record(event="panel", port=before.panel_port, digests=before.panel_digests)
        before.pool.successor = self.room.pool
        self.notice, self.opened = ("next_class", {"name": before.class_file.stem}), time.monotonic()

    def stop(self, *, for_good: bool) -> None:
        """Free the port. Unless it is for good, tablets keep trying and the next server takes the room up."""
        if self.is_running:
            self._loop.call_soon_threadsafe(lambda: self._loop.create_task(self._shut(for_good)))
            self._thread.join()

    def _listen(self, port: int | None, earlier: bool | Path) -> tuple[list[socket.socket], Path | None]:
        path = log.interrupted(self.folder, self.host, port) if earlier is True else earlier or None
        if path:
            before = log.read(path)[0]["port"]
            try:
                listeners = _bind(self.host, [port or before])
            except BadInput:
                if port or earlier is not True:
                    raise
                # Most likely that room is alive in another notebook, and its log must have one writer.
                self.notice = "port_taken", {"port": before}
            else:
                return listeners, path
        return _bind(self.host, [*USUAL_PORTS, 0] if port is None else [port]), None

    def _run(self) -> None:
        asyncio.set_event_loop(self._loop)
        try:
            self._loop.run_forever()
        finally:
            self._loop.close()

    def _beat(self, number: int = 0) -> None:
        self._timer = self._loop.call_later(_BEAT, self._beat, number + 1)
        try:
            self.door.floor.beat()
        except Exception:
            _log.exception("the room could not move a table on")
        if number % _SYNC_BEATS == 0:
            self.room.log.flush()
            with suppress(RuntimeError):  # Python is exiting
                self._loop.run_in_executor(None, self.room.sync)

    def _end_class(self) -> None:
        self.room.leading.save_all()  # "closed" must be the last line
        self.room.record(event="closed")
        self.room.close()
        for each in list(self.door.visits):
            each.dismiss("closed")

    async def _shut(self, for_good: bool) -> None:
        try:
            self._timer.cancel()
            if for_good:
                self.door.is_shut = True  # the port stays open a moment, for pages to collect the news
                self._end_class()
                for _ in range(20):
                    await asyncio.sleep(0.02 if self.door.visits else 0)
            for doorman in self._doormen:
                doorman.stop()
            for each in list(self.door.visits):
                each.abort()
            self.room.close()
            for doorman in self._doormen:
                await doorman.close_all_connections()
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            if tasks:
                await asyncio.wait(tasks, timeout=1)
        finally:
            self._loop.stop()


def settled_host(host: str | None) -> str:
    if host is not None and not isinstance(host, str):
        raise BadInput("room.bad.host", given=host)
    return (os.environ.get("VICHINGHI_LAB_ROOM_HOST", "") if host is None else host).strip() or EVERYWHERE


def _bind(host: str, ports: list[int]) -> list[socket.socket]:
    for port in ports:
        try:
            return bind_sockets(port, host, socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024)
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None)
            if number not in (errno.EADDRINUSE, errno.EACCES):
                raise BadInput("room.bad.host", given=host) from None
    raise BadInput("room.bad.port_busy" if number == errno.EADDRINUSE else "room.bad.port_refused", port=port)


def _allow_many_sockets() -> None:
    """macOS starts a program with room for 256 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (_OPEN_FILES if hard < 0 else min(_OPEN_FILES, hard), hard)
                )
