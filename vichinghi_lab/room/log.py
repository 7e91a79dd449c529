"""A room's file: a journal of all that happened in it."""

import os
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from ..locales import LANGUAGES, BadInput, text
from ..storage import Event, Journal, parse

FORMAT = "vichinghi-lab room"
VERSION = 1
FOLDER = "vichinghi-rooms"
MAX_BYTES = 50_000_000
RESUME_WITHIN = 2 * 3600

# For each part of an event, a pattern that its text must match, or the whole numbers that it may be.
Shape = Mapping[str, str | range]

_HEADER: Shape = {
    "code": "[0-9]{6}",
    "key": "[0-9a-f]{16}",
    "lang": "|".join(LANGUAGES),
    "host": ".*",
    "port": range(65536),
}


def fits(event: Event, shape: Shape) -> bool:
    return all(
        type(value := event.get(name)) is (str if isinstance(wanted, str) else int)
        and (re.fullmatch(wanted, str(value)) if isinstance(wanted, str) else value in wanted)
        for name, wanted in shape.items()
    )


def begin(folder: Path, header: Event) -> Journal:
    """A new log, named after this minute."""
    stem = time.strftime("%Y-%m-%d %H.%M")
    names = (stem if n == 1 else f"{stem} ({n})" for n in count(1))
    log = reopen(next(path for name in names if not os.path.exists(path := folder / f"{name}.jsonl")), header)
    log.flush()
    return log


def reopen(path: Path, header: Event) -> Journal:
    # The file holds the seed and the join code, so other users of this computer may not read it.
    return Journal(path, {"format": FORMAT, "version": VERSION, **header}, private=True)


def read(path: Path, only: bytes = b"") -> tuple[Event, list[Event]]:
    """The header and the events. A line that cannot be read is an empty event. `only` picks lines."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput("room.bad.unreadable", path=path, why=error.strerror) from None
    if len(content) > MAX_BYTES:
        raise BadInput("room.bad.too_big", path=path, most=MAX_BYTES // 1_000_000)
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise BadInput("room.bad.utf16", path=path)  # lines added to it could not be read back
    lines = [line for line in content.splitlines() if line.strip(b"\0\x1a \t")]
    events = [parse(line) or {} for n, line in enumerate(lines) if not n or only in line]
    header = events[0] if events else {}
    if header.get("format") != FORMAT:
        raise BadInput("room.bad.not_a_room", path=path)
    if header.get("version") != VERSION:
        raise BadInput("room.bad.version", path=path, version=str(header.get("version"))[:10])
    if not fits(header, _HEADER):
        raise BadInput("room.bad.not_a_room", path=path)
    header.pop("class", None)
    for event in events:
        if event.get("event") == "class" and fits(event, {"name": r".*\w.*"}):
            header["class"] = event[
                "name"
            ]  # the room may have been given it late, and it holds from the start
    return header, events[1:]


def class_of(path: Path, header: Event) -> str:
    """A room that was given no class is a class of its own."""
    return str(header.get("class") or text(header["lang"], "room.class_name", when=path.stem))


def of_class(folder: Path, name: str) -> list[Path]:
    """The logs of that class's rooms."""
    found = []
    for path in sorted(folder.glob("*.jsonl")):
        with suppress(BadInput):
            if class_of(path, read(path, only=b'"class"')[0]).casefold() == name.casefold():
                found.append(path)
    return found


def interrupted(folder: Path, host: str, port: int | None) -> Path | None:
    """The latest room at that address, if it was in use a short while ago and was never closed."""
    try:
        ages = sorted((time.time() - path.stat().st_mtime, path) for path in folder.glob("*.jsonl"))
    except OSError:
        return None
    for age, path in ages:
        if age > RESUME_WITHIN:
            break
        with suppress(BadInput):
            header, events = read(path)
            if header["host"] == host and port in (None, 0, header["port"]):
                closed = bool(events) and events[-1].get("event") == "closed"
                return None if closed else path
    return None
