"""A class's file: a first line that names the format, then one JSON event to a line.

Lines are only ever added. So nothing in the file can be overwritten, a power cut costs one entry at
most, and two notebooks can keep the same class open.
"""

import json
from itertools import count
from pathlib import Path
from typing import Any

FORMAT = "vichinghi-lab class"
VERSION = 1
SUFFIX = ".jsonl"

Event = dict[str, Any]


class Journal:
    """Not locked: its pool is."""

    def __init__(self, path: Path) -> None:
        self.asked = path
        self.unsaved = ""
        self.damaged: list[int] = []
        self._lines: list[bytes] = []
        self._open()

    def _open(self) -> None:
        """Take the file asked for or, if that is not ours to add to, the first free name beside it."""
        self.refused = _objection(self.asked)
        others = (self.asked.with_stem(f"{self.asked.stem} ({n})") for n in count(2))
        self.path = next(path for path in others if not _objection(path)) if self.refused else self.asked
        self._offset = self._number = 0
        self._waiting = list(self._lines)

    def _size(self) -> int:
        """The file's length. If it was deleted or cut short meanwhile, all that we know is saved again."""
        size = self.path.stat().st_size if self.path.is_file() else 0
        if size < self._offset:
            self._open()
            return self._size()
        return size

    def read(self) -> list[tuple[int, Event]]:
        """The events added since the last call, by anybody, with their line numbers."""
        try:
            if self._size() == self._offset:
                return []
            with self.path.open("rb") as file:
                file.seek(self._offset)
                *lines, tail = file.read().split(b"\n")
        except OSError:
            return []
        events = []
        for line in lines:
            self._offset += len(line) + 1
            self._number += 1
            event = _parse(line)
            if event is not None and "format" not in event:
                events.append((self._number, event))
            elif event is None and line.strip():
                self.damaged.append(self._number)
        # An unfinished line may be another notebook's, still being written: it is read again next time.
        if (event := _parse(tail)) is not None and "format" not in event:
            events.append((self._number + 1, event))
        return events

    def remember(self, event: Event) -> bytes:
        self._lines.append(json.dumps(event, separators=(",", ":")).encode() + b"\n")
        return self._lines[-1]

    def write(self, event: Event | None = None) -> None:
        """Add an event. If that fails, `unsaved` says why and the next call tries again."""
        if event is not None:
            self._waiting.append(self.remember(event))
        try:
            self._size()
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a+b") as file:
                if fresh := file.tell() == 0:
                    start = json.dumps({"format": FORMAT, "version": VERSION}).encode() + b"\n"
                else:
                    file.seek(-1, 2)
                    start = b"" if file.read(1) == b"\n" else b"\n"
                file.write(start + b"".join(self._waiting))
            if fresh:
                self._offset, self._number = len(start), 1
        except OSError as error:
            self.unsaved = error.strerror or type(error).__name__
        else:
            self.unsaved, self._waiting = "", []


def _parse(line: bytes) -> Event | None:
    try:
        event = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return event if isinstance(event, dict) else None


def _objection(path: Path) -> str:
    """Why we must keep out of a file: "foreign", "newer", or nothing."""
    try:
        with path.open("rb") as file:
            first = file.readline(1000)
    except OSError:
        try:
            return "foreign" if path.exists() else ""
        except OSError:
            return ""
    head = _parse(first) or {}
    if first and head.get("format") != FORMAT:
        return "foreign"
    return "newer" if first and head.get("version") != VERSION else ""


def is_class_file(path: Path) -> bool:
    return _objection(path) != "foreign"
