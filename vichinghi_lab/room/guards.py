"""The limits that keep a room for its class. Each is far above what a class needs."""

import re
import sys
import time
from collections.abc import Callable
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.web import Application, RequestHandler

MAX_MESSAGE = 2048  # bytes
MESSAGE_BURST, MESSAGES_A_SECOND = 200, 100
CHANGE_BURST, CHANGES_A_SECOND = 60, 40  # in one pupil's explorer, beyond which its replies are held back
MAX_CHANGES_WAITING = 30
WRONG_CODES, WRONG_CODES_A_SECOND = 100, 0.5
MAX_BACKLOG = 200  # messages that a page has not taken yet
MAX_STRANGERS, MAX_STRANGERS_AT_AN_ADDRESS = 400, 200  # connections that have not joined
MAX_CONNECTIONS = 480 if sys.platform == "win32" else 1000  # there, select() fails beyond 512
PATIENCE = 15.0  # seconds for a connection to say what it wants
PING_EVERY = 10.0  # seconds after which a quiet page must show that it is still there

_HOST = re.compile(r"[\w.:\[\]-]{1,255}", re.ASCII)


class Allowance:
    """`burst` at once, and then `rate` a second."""

    __slots__ = ("_at", "_burst", "_clock", "_left", "_rate")

    def __init__(self, burst: int, rate: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._burst, self._rate, self._clock = burst, rate, clock
        self._left, self._at = float(burst), clock()

    def has_some(self) -> bool:
        now = self._clock()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._rate), now
        return self._left >= 1

    def spend(self) -> bool:
        allowed = self.has_some()
        self._left -= allowed
        return allowed


class Doorman(HTTPServer):
    """Counts the connections that are not a pupil's, and turns away those beyond the limits."""

    def initialize(self, application: Application, *, largest_body: int = 0) -> None:  # type: ignore[override]
        super().initialize(
            application,
            max_header_size=16_384,
            max_body_size=largest_body,
            max_buffer_size=1_000_000,
            idle_connection_timeout=PATIENCE,
            body_timeout=PATIENCE,
        )
        application.settings["doorman"] = self
        self.strangers: dict[IOStream, str] = {}
        self._streams: list[IOStream] = []

    def handle_stream(self, stream: IOStream, address: Any) -> None:
        self.strangers = {each: ip for each, ip in self.strangers.items() if not each.closed()}
        neighbours = sum(ip == address[0] for ip in self.strangers.values())
        self._streams = [each for each in self._streams if not each.closed()]
        crowded = len(self._streams) >= MAX_CONNECTIONS or len(self.strangers) >= MAX_STRANGERS
        if crowded or neighbours >= MAX_STRANGERS_AT_AN_ADDRESS:
            stream.close()
        else:
            self._streams.append(stream)
            self.strangers[stream] = address[0]
            super().handle_stream(stream, address)


class Guarded(RequestHandler):
    """Strict headers on every answer, and nothing in the teacher's notebook about a stranger's requests."""

    def set_default_headers(self) -> None:
        # Safari before 15.4 does not take 'self' to cover a WebSocket.
        socket = f" ws://{self.request.host}" if _HOST.fullmatch(self.request.host) else ""
        self.set_header(
            "Content-Security-Policy",
            f"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
            f"connect-src 'self'{socket}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        )
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-store")
        self.set_header("Connection", "close")  # thirty browsers would each hold six idle connections
        self.clear_header("Server")

    def is_from_our_page(self) -> bool:
        return self.request.headers.get("Origin", "").lower() == f"http://{self.request.host}".lower()

    def vouch_for(self, stream: IOStream) -> None:
        """That connection is a pupil's, so it no longer counts among the strangers'."""
        self.settings["doorman"].strangers.pop(stream, None)

    def log_exception(self, typ: Any, value: Any, tb: Any) -> None:
        if not hasattr(value, "status_code"):
            super().log_exception(typ, value, tb)


class Nothing(Guarded):
    def prepare(self) -> None:
        self.set_status(404)
        self.finish()


def application(routes: list[Any], **settings: Any) -> Application:
    return Application(routes, default_handler_class=Nothing, log_function=lambda handler: None, **settings)
