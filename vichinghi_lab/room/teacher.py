"""The panel without Jupyter: a second port, on loopback only, that answers to whoever has its secret."""

import asyncio
import json
import secrets

from tornado.netutil import bind_sockets

from . import guards, pages
from .addresses import LOOPBACK
from .desk import Desk
from .guards import Guarded
from .handlers import Files
from .room import digest_of
from .server import Server

_LARGEST_MESSAGE = 2_700_000  # a file of homework, in base64
_SECRETS_KEPT = 20


class _Page(Guarded):
    def get(self) -> None:
        self.write(pages.teacher_page(self.settings["lang"], is_private=self.request.path != "/"))


class _Desk(Guarded):
    async def post(self) -> None:
        given = digest_of(self.request.headers.get("Authorization", ""))
        at_home = self.request.host == self.settings["site"] and self.is_from_our_page()
        if not (at_home and given in self.settings["digests"]):
            return self.set_status(403)
        try:
            message = dict(json.loads(self.request.body))
        except (TypeError, ValueError, RecursionError):
            return self.set_status(400)
        desk: Desk = self.settings["desk"]
        self.write(await asyncio.to_thread(desk.handle, message))


def open_panel(server: Server, desk: Desk, lang: str) -> str:
    """Returns the panel's address. The page takes the secret out of it at once, as it is on a projector.

    A room that is taken up again keeps its panel's port and secrets, so that an open panel comes back.
    """
    try:
        listeners = bind_sockets(server.room.panel_port, LOOPBACK)
    except OSError:
        listeners = bind_sockets(0, LOOPBACK)
    port, secret = listeners[0].getsockname()[1], secrets.token_urlsafe(24)
    digests = [*server.room.panel_digests, digest_of(secret)][-_SECRETS_KEPT:]
    server.call(lambda: server.room.record(event="panel", port=port, digests=digests))
    routes = [("/(?:private)?", _Page), (r"/files/\w+\.\w+", Files), ("/desk", _Desk)]
    settings = {"desk": desk, "site": f"{LOOPBACK}:{port}", "digests": digests, "lang": lang}
    server.serve(lambda: guards.application(routes, **settings), listeners, _LARGEST_MESSAGE)
    return f"http://{LOOPBACK}:{port}/#{secret}"
