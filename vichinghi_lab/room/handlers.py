"""What a tablet can reach: one page, its few files, and one socket."""

import asyncio
import gzip
import json
import logging
from hmac import compare_digest
from typing import TYPE_CHECKING, Any

from tornado.iostream import IOStream
from tornado.web import Application
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..locales import BadInput
from . import guards, pages
from .floor import Floor, Malformed
from .guards import Allowance, Guarded
from .tables import Pupil

if TYPE_CHECKING:
    from .server import Server

DISMISSED = 4000  # the code with which a socket is closed on purpose; its reason is a key of room.refused

_log = logging.getLogger("vichinghi_lab")
_encode = json.JSONEncoder(separators=(",", ":")).encode


class Page(Guarded):
    """The same page for any code, so that asking for pages tells nobody which code is right."""

    def get(self) -> None:
        self.write(pages.pupil_page(self.settings["server"].room.lang))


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


class Socket(Guarded, WebSocketHandler):
    """Its first message is a code or a token. All later ones are the pupil's."""

    pupil: Pupil | None = None
    _dismissed = False
    _backlog = 0

    def prepare(self) -> None:
        if not self.is_from_our_page():
            self.set_status(403)
            self.finish()

    def open(self, *args: str, **kwargs: str) -> None:
        self._server: Server = self.settings["server"]
        self._floor: Floor = self._server.floor
        self._stream: IOStream = self.ws_connection.stream  # type: ignore[union-attr,assignment]
        self._allowance = Allowance(guards.MESSAGE_BURST, guards.MESSAGES_A_SECOND)
        self._patience = asyncio.get_running_loop().call_later(guards.PATIENCE, self.dismiss, "silent")
        self._server.sockets.add(self)
        self.set_nodelay(True)

    def on_message(self, message: str | bytes) -> None:
        if self._dismissed:
            return self.abort() if not self._allowance.spend() else None
        if not self._allowance.spend():
            self._allowance = Allowance(10 * guards.MESSAGE_BURST, 0)  # time to read why, but not for ever
            return self.dismiss("flood")
        try:
            content = _parsed(message)
            if self.pupil:
                self._floor.hear(self.pupil, content)
            else:
                self._enter(content)
        except Malformed:
            self.dismiss("malformed")
        except BadInput as refusal:
            self.dismiss(refusal.key.rpartition(".")[2])
        except Exception:
            _log.exception("the room could not act on a message")
            self.dismiss("malformed")

    def on_ping(self, data: bytes) -> None:
        if not self._allowance.spend():
            self.abort()

    on_pong = on_ping

    def on_close(self) -> None:
        if hasattr(self, "_server"):
            self._leave()
            self._server.sockets.discard(self)

    def send(self, message: dict[str, Any]) -> None:
        self._backlog = self._backlog + 1 if self._stream.writing() else 0
        if self._backlog > guards.MAX_BACKLOG:
            return self.abort()
        try:
            self.write_message(_encode(message)).add_done_callback(_forget)
        except WebSocketClosedError:
            self._leave()

    def dismiss(self, reason: str) -> None:
        self._leave()
        self.close(DISMISSED, reason)

    def abort(self) -> None:
        self._leave()
        self._stream.close()

    def _leave(self) -> None:
        self._dismissed = True
        self._patience.cancel()
        if self.pupil:
            self._floor.depart(self.pupil, self)

    def _enter(self, hello: dict[str, Any]) -> None:
        room = self._floor.room
        code, key, token = (hello.get(part, "") for part in ("code", "key", "token"))
        if hello.get("move") != "hello" or not all(isinstance(part, str) for part in (code, key, token)):
            raise Malformed
        if token:
            if not (pupil := room.holder_of(token)):
                return self.dismiss("unknown")
            if pupil.link and hello.get("unless_open"):
                return self.dismiss("in_use")
        else:
            self._check(code, key)
            pupil, token = room.admit()
        self.pupil = pupil
        self._patience.cancel()
        self._server.doorman.strangers.pop(self._stream, None)
        viking = pages.portrait(pupil.number % pages.VIKINGS)
        self.send(
            {"type": "welcome", "token": token, "code": room.code, "name": pupil.name, "viking": viking}
        )
        self._floor.arrive(pupil, self, hello.get("lang"))

    def _check(self, code: str, key: str) -> None:
        """The QR code's key is too long to guess, so it gets in however many wrong codes were typed."""
        room = self._floor.room
        if _same(key, room.key):
            return
        allowance = self._server.wrong_codes(str(self.request.remote_ip))
        if not allowance.has_some():
            raise BadInput("room.refused.slow_down")
        if not _same(code, room.code):
            allowance.spend()
            raise BadInput("room.refused.wrong_code")


def _parsed(message: str | bytes) -> dict[str, Any]:
    try:
        content = json.loads(message) if isinstance(message, str) else None
    except (ValueError, RecursionError):
        raise Malformed from None
    if not isinstance(content, dict):
        raise Malformed
    return content


def _same(given: str, secret: str) -> bool:
    return compare_digest(given.encode(errors="replace"), secret.encode())


def _forget(sent: "asyncio.Future[None]") -> None:
    """A tablet that has gone is no error, and asyncio would print one."""
    if not sent.cancelled():
        sent.exception()


def for_pupils(server: "Server") -> Application:
    return guards.application(
        [(r"/[0-9]{0,12}/?", Page), (r"/files/\w+\.\w+", Files), (r"/socket", Socket)],
        server=server,
        websocket_max_message_size=guards.MAX_MESSAGE,
        websocket_ping_interval=10,
    )
