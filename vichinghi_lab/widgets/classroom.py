"""`Classroom`: a room that the class joins from its tablets."""

import os
import sys
from pathlib import Path
from typing import Any

from ..classdata import Pool
from ..course.lesson import Lesson
from ..engine import Deck
from ..locales import BadInput, resolve, speaking, text
from ..room import lead, roster, seating
from ..room.log import FOLDER
from ..room.options import Options
from ..room.server import Server, settled_host

# Servers outlive the cell that opened them, so that running it again disturbs no game.
_servers: dict[Server, int | None] = {}


class Classroom:
    """Open a room. As the last line of a cell it shows the teacher's panel, with the QR code.

    name: the class, such as "2B". It keeps its hands, answers and place in the course from week to week.
    host, port: where to listen. By default on every network of this computer, at the first free port from
        8000. Port 0 is any free port.
    lesson: the one that the panel opens on: a number of the course, a `Lesson`, or the path of a lesson's
        file. At first it is lesson 1.
    deck, seats, timed, assisted, level, same_deal, seed: how games are dealt. At first: the standard deck,
        tables of 4 that race, "medium" bots and different cards at each table. The panel changes them too.
    resume: True takes up a room that was interrupted in the last two hours, False opens a new one, and a
        path opens the room with that log.
    """

    def __init__(
        self,
        *,
        name: str | None = None,
        host: str | None = None,
        port: int | None = None,
        lesson: int | str | os.PathLike[str] | Lesson | None = None,
        deck: Deck | None = None,
        seats: int | None = None,
        timed: bool | None = None,
        assisted: bool | None = None,
        level: str | None = None,
        same_deal: bool | None = None,
        seed: int | str | None = None,
        resume: bool | str | os.PathLike[str] = True,
        lang: str | None = None,
    ) -> None:
        self._lang = resolve(lang)
        given: dict[str, Any] = {"deck": deck, "seats": seats, "timed": timed, "assisted": assisted}
        given |= {"level": level, "same_deal": same_deal, "seed": seed}
        changes = {name: value for name, value in given.items() if value is not None}
        with speaking(self._lang):
            chosen = None if lesson is None else Lesson.load(lesson)
            name = None if name is None else roster.checked(name)
            Options().changed(changes)  # a refusal must leave no server behind
            if not isinstance(resume, bool | str | os.PathLike):
                raise BadInput("room.bad.resume", given=resume)
            earlier = resume if isinstance(resume, bool) else Path(resume).absolute()
            self._server = _server_for(settled_host(host), port, self._lang, earlier)
            if name:
                self._server.change(lambda _: roster.open_class(self._server, name))
            self._server.change(lambda room: room.configure(changes))
            if chosen:
                self._server.change(lambda room: lead.offer(room, chosen))

    @property
    def join_url(self) -> str:
        """What the QR code holds."""
        return self._server.join_url

    @property
    def pupils(self) -> list[str]:
        """The nicknames of those who have joined, in order of arrival."""
        return list(self._server.room.pupils)

    @property
    def pool(self) -> Pool:
        """The class's first-deal hands. `ClassView(room.pool)` shows them as they come."""
        return self._server.room.pool

    def start(self) -> None:
        """Seat those who have joined, and deal. Called again, it deals new games to everybody."""
        self._server.change(seating.start)

    def go(self, step: int) -> None:
        """Take every tablet and the projector to that step, counted from 0. A game is dealt if need be."""
        try:
            self._server.change(lambda room: lead.go(room, lead.lesson_of(room), step))
        except BadInput as refusal:
            raise BadInput(refusal.key, self._lang, **refusal.details) from None

    def close(self) -> None:
        """End the lesson and free the port. The log and the class's hands stay on the disk."""
        self._server.stop(for_good=True)
        _servers.pop(self._server, None)

    def __enter__(self) -> "Classroom":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Classroom(lang={self._lang!r})"

    def _display_(self) -> Any:
        """The panel. marimo asks for it by this name."""
        from .classroom_panel import RoomPanel

        if self._server.is_running:
            return RoomPanel(self._server, self._lang)
        return text(self._lang, "room.bad.closed")

    def _ipython_display_(self) -> None:
        if isinstance(shown := self._display_(), str):
            print(shown)
        else:
            shown._ipython_display_()


def _server_for(host: str, port: int | None, lang: str, earlier: bool | Path) -> Server:
    """In a script, each port=0 is another room. In a notebook it is the same cell again."""
    in_notebook = "IPython" in sys.modules and sys.modules["IPython"].get_ipython() is not None
    for server, asked in list(_servers.items()):
        same = port == server.port or (port == asked and (port != 0 or in_notebook))
        if not (server.is_running and server.host == host and same):
            continue
        if isinstance(earlier, Path) and earlier != server.room.log.path:
            server.stop(for_good=False)
            del _servers[server]
            break
        server.lang = lang
        server.change(lambda room: room.speak(lang))
        if earlier is False:
            server.call(server.next_class)
        return server
    server = Server(host, port, Path(FOLDER).absolute(), lang, earlier)
    _servers[server] = port
    return server
