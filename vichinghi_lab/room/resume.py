"""A room again, from its log."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from pathlib import Path

from ..course.results import MOST_PUPILS
from ..locales import LANGUAGES, BadInput, Refusal
from ..play import record
from ..play.players import MAX_NAME, Bot
from ..play.referee import Referee
from ..storage import Event
from . import answers, log, seating
from .polls import Poll
from .room import MAX_PUPILS, Room

_DAMAGE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, Refusal)
_NAME, _TABLE = rf"\w[\w ]{{0,{MAX_NAME - 1}}}", range(1, MAX_PUPILS + 1)
_VALUE = "-?[0-9]+(/[0-9]+)?"
# What would be taken as it is, and then stop the room later or take for ever.
_SHAPES: dict[str, log.Shape] = {
    "joined": {"name": _NAME, "digest": "[0-9a-f]+"},
    "game": {"table": _TABLE},
    "panel": {"port": range(65536)},
    "language": {"lang": "|".join(LANGUAGES)},
    "work": {"name": _NAME},
    "answered": {"name": _NAME, "value": _VALUE},
}


def resume(path: Path, clock: Callable[[], float] = time.monotonic, *, to_read: bool = False) -> Room:
    """What a damaged line said is lost, and so are the later moves of its game. All else comes back.

    `to_read` only gives its class the hands and the answers, and adds nothing to the log.
    """
    header, events = log.read(path)
    room = Room(log.reopen(path, header), header, clock)
    if events and not events[-1]:
        events.pop()  # a torn last line was never acknowledged, so nothing is lost with it
    _gather_moves(events)
    cut_short = []
    for event in events:
        try:
            _check(event, room)
            if event["event"] != "game":
                room.apply(event)
                continue
            referee, whole = _replayed(event["record"], clock)
            table = room.lay(event["table"], referee)
            table.games -= bool(event.get("mended")) and table.games > 0
            if not whole:
                cut_short.append(table)
                room.damaged = True
            seating.pool_first_hands(room, table)  # in case the pool never got them
        except _DAMAGE:
            room.damaged = True
    _settle_seats(room)
    if len(sound := list(filter(_can_be_shown, room.polls))) < len(room.polls):
        room.polls, room.damaged = sound, True
    for name in room.pupils:
        room.keep_results(name, path.stat().st_mtime)  # in case the class never got them
    if to_read:
        return room
    for table in cut_short:
        if room.tables.get(table.number) is table:
            # Later moves must follow the part that could be read, and not the damage.
            saved = record.to_record(table.referee)
            room.log.write({"event": "game", "table": table.number, "record": saved, "mended": True})
    room.log.write({"event": "resumed"})
    return room


def _check(event: Event, room: Room) -> None:
    if not log.fits(event, _SHAPES.get(event["event"], {})):
        raise ValueError("not of its shape")
    if "register" in event and not log.fits(event, {"register": range(1, MOST_PUPILS + 1)}):
        raise ValueError("not on a register")
    if event["event"] in ("answered", "poll") and not room.poll:
        raise ValueError("its question is lost, and it must not pass for the one before's")
    if (overruled := event.get("changes", {}).get("overrule")) and not re.fullmatch(_VALUE, overruled[0]):
        raise ValueError("not an answer")


def _gather_moves(events: list[Event]) -> None:
    """Add each move to the record of the game that was then on its table."""
    games: dict[int, Event] = {}
    for event in events:
        with suppress(*_DAMAGE):
            if event["event"] == "round":
                games.clear()
            elif event["event"] == "game":
                games[event["table"]] = event["record"]
            elif event["event"] == "move":
                games[event["table"]]["log"].append(event["entry"])


def _replayed(saved: Event, clock: Callable[[], float]) -> tuple[Referee, bool]:
    try:
        return record.from_record(saved, clock=clock), True
    except BadInput as error:
        if "number" not in error.details:
            raise
        good = saved["log"][: int(str(error.details["number"])) - 1]
        return record.from_record({**saved, "log": good}, clock=clock), False


def _can_be_shown(poll: Poll) -> bool:
    try:
        for lang, name in product(LANGUAGES, ("", *poll.answers)):
            poll.for_pupil(name, lang)
        answers.to_csv([poll], "en")
        answers.bars(poll, "en")
    except _DAMAGE:
        return False
    return True


def _settle_seats(room: Room) -> None:
    """Each game was replayed to its end at once, so who sits where is known only now."""
    for pupil in room.pupils.values():
        pupil.table = None
    for table in room.tables.values():
        table.pupils = []
        room.take_seats(table)
        for seat in set(table.referee.people) - {pupil.seat for pupil in table.pupils}:
            table.referee.set_player(seat, Bot(room.in_play.level))
