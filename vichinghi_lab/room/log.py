"""A room's file: a first line that names the format, then one JSON event to a line, only ever added to."""

import json
import os
import time
from contextlib import suppress
from io import FileIO
from itertools import count
from pathlib import Path
from typing import Any

from ..locales import BadInput

FORMAT = "vichinghi-lab room"
VERSION = 1
FOLDER = "vichinghi-rooms"
MAX_BYTES = 50_000_000
RESUME_WITHIN = 2 * 3600

Event = dict[str, Any]

_encode = json.JSONEncoder(separators=(",", ":")).encode


class Log:
    """If the disk refuses a line, `unsaved` says why, and the line waits for the next try."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.unsaved = ""
        self._file: FileIO | None = None
        self._waiting = bytearray()
        self._unsynced = False

    @classmethod
    def begin(cls, folder: Path, header: Event) -> "Log":
        stem = time.strftime("%Y-%m-%d %H.%M")
        names = (stem if n == 1 else f"{stem} ({n})" for n in count(1))
        log = cls(next(path for name in names if not os.path.exists(path := folder / f"{name}.jsonl")))
        log.write({"format": FORMAT, "version": VERSION, **header})
        return log

    def write(self, event: Event) -> None:
        """When this returns the system has the line, so killing the process cannot lose it."""
        self._waiting += _encode(event).encode() + b"\n"
        if not self.unsaved:
            self.retry()

    def retry(self) -> None:
        try:
            while self._waiting:
                file = self._file or self._open()
                del self._waiting[: file.write(self._waiting)]
                self._unsynced = True
        except OSError as error:
            self.unsaved = error.strerror or type(error).__name__
        else:
            self.unsaved = ""

    def sync(self) -> None:
        """Put it on the disk itself, against a power cut. It is slow, and safe on another thread."""
        if self._unsynced and (file := self._file):
            self._unsynced = False
            with suppress(OSError, ValueError):
                os.fsync(file.fileno())

    def close(self) -> None:
        self.retry()
        self.sync()
        if self._file:
            self._file.close()
            self._file = None

    def _open(self) -> FileIO:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # The file holds the seed and the join code, so other users of this computer may not read it.
        file = self._file = FileIO(self.path, "a+", opener=lambda path, flags: os.open(path, flags, 0o600))
        if file.seek(0, os.SEEK_END):
            file.seek(-1, os.SEEK_END)
            if file.read(1) != b"\n":
                self._waiting[:0] = b"\n"  # a torn line must not swallow the next one
        return file


def read(path: Path) -> tuple[Event, list[Event]]:
    """The header and the events. A line that cannot be read is an empty event."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput("room.bad.unreadable", path=path, why=error.strerror) from None
    if len(content) > MAX_BYTES:
        raise BadInput("room.bad.too_big", path=path, most=MAX_BYTES // 1_000_000)
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise BadInput("room.bad.utf16", path=path)  # lines added to it could not be read back
    events = [_parsed(line) for line in content.splitlines() if line.strip(b"\0\x1a \t")]
    header = events[0] if events else {}
    if header.get("format") != FORMAT:
        raise BadInput("room.bad.not_a_room", path=path)
    if header.get("version") != VERSION:
        raise BadInput("room.bad.version", path=path, version=str(header.get("version"))[:10])
    parts = {"code": str, "key": str, "lang": str, "host": str, "port": int}
    if not all(isinstance(header.get(name), kind) for name, kind in parts.items()):
        raise BadInput("room.bad.not_a_room", path=path)
    return header, events[1:]


def _parsed(line: bytes) -> Event:
    try:
        event = json.loads(line.strip(b"\0\x1a"))
    except (ValueError, RecursionError):
        return {}
    return event if isinstance(event, dict) else {}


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
