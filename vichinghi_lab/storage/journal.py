"""A file that is only ever added to: a first line that names its format, then one JSON event to a line.

Nothing in it can be overwritten, and a power cut costs one line at most.
"""

import json
import os
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Any

from .files import locked, sync_folder

Event = dict[str, Any]

_encode = json.JSONEncoder(separators=(",", ":")).encode


def parse(line: bytes) -> Event | None:
    """The event on a line, or None. A power cut may leave zeros round it, and an old editor a Ctrl-Z."""
    try:
        event = json.loads(line.strip(b"\0\x1a"))
    except (ValueError, RecursionError):
        return None
    return event if isinstance(event, dict) else None


class Journal:
    """If the disk refuses a line, `unsaved` says why, and the line waits for the next `flush`.

    A `shared` journal may be open in several programs, and each flush reaches the disk itself unless
    told to `sync_later`. Any other is written too often for that: it stays open, and its owner calls `sync`
    now and then. Other users of the computer cannot read a `private` one. One thread at a time may write.
    """

    def __init__(self, path: Path, header: Event, *, shared: bool = False, private: bool = False) -> None:
        self.path = path
        self.unsaved = ""
        self._header = self.line(header)
        self._shared, self._mode = shared, 0o600 if private else 0o666
        self._file: FileIO | None = None
        self._waiting = bytearray()
        self._unsynced = False

    @staticmethod
    def line(event: Event) -> bytes:
        return _encode(event).encode() + b"\n"

    def write(self, event: Event) -> None:
        """When this returns the system has the line, so killing the process cannot lose it."""
        self.queue(self.line(event))
        # The owner of a busy journal tries a refusing disk again at its own pace.
        if self._shared or not self.unsaved:
            self.flush()

    def queue(self, lines: bytes) -> None:
        """Have these lines written by the next `flush`."""
        self._waiting += lines

    def flush(self, *, sync_later: bool = False) -> None:
        """Make the file if it is not there, and add the lines that wait."""
        try:
            if self._file is None:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            if self._shared:
                with locked(self.path), self._open() as file:
                    self._append(file)
                    if sync_later:
                        self._unsynced = True
                    else:
                        os.fsync(file.fileno())
            elif self._waiting or self._file is None or self.unsaved:
                self._file = self._file or self._open()
                self._append(self._file)
                self._unsynced = True
        except OSError as error:
            self.unsaved = error.strerror or type(error).__name__
        else:
            self.unsaved = ""

    def sync(self) -> None:
        """Put it on the disk itself, against a power cut. It is slow, and safe on another thread."""
        if not self._unsynced:
            return
        self._unsynced = False
        with suppress(OSError, ValueError):
            if self._shared:
                with FileIO(self.path, "r+") as shared:
                    os.fsync(shared.fileno())
            elif file := self._file:
                os.fsync(file.fileno())

    def close(self) -> None:
        if self._waiting:
            self.flush()
        self.sync()
        if self._file:
            self._file.close()
            self._file = None

    def _open(self) -> FileIO:
        return FileIO(self.path, "a+", opener=lambda path, flags: os.open(path, flags, self._mode))

    def _append(self, file: FileIO) -> None:
        size = file.seek(0, os.SEEK_END)
        if size:
            file.seek(-1, os.SEEK_END)
        # A line that a power cut tore must not swallow the next one.
        start = self._header if not size else b"" if file.read(1) == b"\n" else b"\n"
        rest = memoryview(start + self._waiting)
        try:
            while rest:
                rest = rest[file.write(rest) :]
        except OSError:
            # All or nothing, so that a disk that fills leaves neither half a header nor half an event.
            with suppress(OSError):
                file.truncate(size)
            raise
        self._waiting.clear()
        if not size:
            sync_folder(self.path.parent)
