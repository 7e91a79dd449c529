"""Who gets into the room, and how much a page may say and leave unread, however its messages travel."""

import asyncio
import json
import logging
from hmac import compare_digest
from typing import Any, Protocol

from ..locales import BadInput
from . import guards, pages
from .floor import Floor, Malformed
from .guards import Allowance
from .room import Room
from .tables import Pupil

_log = logging.getLogger("vichinghi_lab")
_encode = json.JSONEncoder(separators=(",", ":")).encode


class Wire(Protocol):
    """What carries one page's messages."""

    def carry(self, text: str) -> int:
        """Returns how many messages the page has yet to take."""

    def hang_up(self, reason: str) -> None:
        """End it once the page has read why: a key of room.refused."""

    def cut(self) -> None:
        """End it at once."""


class Door:
    """It stays when the room behind it changes for the next class's."""

    def __init__(self, room: Room) -> None:
        self.visits: set[Visit] = set()
        self.is_shut = False
        self.lead_to(room)

    def lead_to(self, room: Room) -> None:
        self.floor = Floor(room)
        self._wrong_codes: dict[str, Allowance] = {}

    def check(self, code: str, key: str, ip: str) -> None:
        """The QR code's key is too long to guess, so it gets in however many wrong codes were typed."""
        room = self.floor.room
        if _same(key, room.key):
            return
        if len(self._wrong_codes) > 10_000:
            self._wrong_codes.clear()
        fresh = Allowance(guards.WRONG_CODES, guards.WRONG_CODES_A_SECOND)
        allowance = self._wrong_codes.setdefault(ip, fresh)
        if not allowance.has_some():
            raise BadInput("room.refused.slow_down")
        if not _same(code, room.code):
            allowance.spend()
            raise BadInput("room.refused.wrong_code")


class Visit:
    """One page on one wire. Its first message is a code or a token. All later ones are the pupil's."""

    def __init__(self, door: Door, wire: Wire, ip: str) -> None:
        self.pupil: Pupil | None = None
        self._door, self._floor, self._wire, self._ip = door, door.floor, wire, ip
        self._has_left = False
        self._allowance = Allowance(guards.MESSAGE_BURST, guards.MESSAGES_A_SECOND)
        self._patience = asyncio.get_running_loop().call_later(guards.PATIENCE, self.dismiss, "silent")
        door.visits.add(self)

    def hear(self, message: str) -> None:
        if self._has_left:
            return self.count_noise()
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

    def count_noise(self) -> None:
        """What means nothing to the room is limited too."""
        if not self._allowance.spend():
            self.abort()

    def send(self, message: dict[str, Any]) -> None:
        if self._wire.carry(_encode(message)) > guards.MAX_BACKLOG:
            self.abort()

    def dismiss(self, reason: str) -> None:
        self._leave()
        self._wire.hang_up(reason)

    def abort(self) -> None:
        self.end()
        self._wire.cut()

    def end(self) -> None:
        """Its wire has gone."""
        self._leave()
        self._door.visits.discard(self)

    def _leave(self) -> None:
        self._has_left = True
        self._patience.cancel()
        if self.pupil:
            self._floor.depart(self.pupil, self)

    def _enter(self, hello: dict[str, Any]) -> None:
        room = self._floor.room
        code, key, token = (hello.get(part, "") for part in ("code", "key", "token"))
        if hello.get("move") != "hello" or not all(isinstance(part, str) for part in (code, key, token)):
            raise Malformed
        if self._door.is_shut:
            return self.dismiss("closed")
        if token:
            if not (pupil := room.holder_of(token)):
                return self.dismiss("unknown")
            if pupil.link and hello.get("unless_open"):
                return self.dismiss("in_use")
        else:
            self._door.check(code, key, self._ip)
            pupil, token = room.admit(hello.get("register"))
        self.pupil = pupil
        self._patience.cancel()
        viking = pages.portrait(pupil.viking % pages.VIKINGS)
        self.send(
            {"type": "welcome", "token": token, "code": room.code, "name": pupil.name, "viking": viking}
        )
        self._floor.arrive(pupil, self, hello.get("lang"))


def _parsed(message: str) -> dict[str, Any]:
    try:
        content = json.loads(message)
    except (ValueError, RecursionError):
        raise Malformed from None
    if not isinstance(content, dict):
        raise Malformed
    return content


def _same(given: str, secret: str) -> bool:
    return compare_digest(given.encode(errors="replace"), secret.encode())
