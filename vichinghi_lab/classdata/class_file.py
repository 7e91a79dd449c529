"""A class's file: a journal that several notebooks may keep open, each hearing what the others add."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from ..storage import Event, Journal, parse, patiently

FORMAT = "vichinghi-lab class"
VERSION = 1
SUFFIX = ".jsonl"

_HEADER = {"format": FORMAT, "version": VERSION}


class ClassFile:
    """Not locked: its pool is."""

    def __init__(self, path: Path) -> None:
        self.asked = path
        self.damaged: list[int] = []
        self._known = bytearray()
        self._open()

    @property
    def unsaved(self) -> str:
        """Why the last write failed, or nothing."""
        return self._journal.unsaved

    def _open(self) -> None:
        """Take the file asked for or, if that is not ours to add to, the first free name beside it."""
        self.refused = _objection(self.asked)
        others = (self.asked.with_stem(f"{self.asked.stem} ({n})") for n in count(2))
        self.path = next(path for path in others if not _objection(path)) if self.refused else self.asked
        self._offset = self._number = 0
        self._journal = Journal(self.path, _HEADER, shared=True)
        self._journal.queue(bytes(self._known))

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
            event = parse(line)
            if event is not None and "format" not in event:
                events.append((self._number, event))
            elif event is None and line.strip() and not _is_torn_header(line):
                self.damaged.append(self._number)
        # An unfinished line may be another notebook's, still being written: it is read again next time.
        if (event := parse(tail)) is not None and "format" not in event:
            events.append((self._number + 1, event))
        return events

    def remember(self, event: Event) -> bytes:
        line = Journal.line(event)
        self._known += line
        return line

    def write(self, *events: Event, sync_later: bool = False) -> None:
        """Add events. If that fails, `unsaved` says why and the next call tries again."""
        with suppress(OSError):
            self._size()
        self._journal.queue(b"".join(map(self.remember, events)))
        self._journal.flush(sync_later=sync_later)
        # With something read, a file that is then deleted is seen to have shrunk.
        if not self._offset and not self.unsaved:
            with suppress(OSError), self.path.open("rb") as file:
                self._offset, self._number = len(file.readline()), 1

    def sync(self) -> None:
        self._journal.sync()


def _is_torn_header(line: bytes) -> bool:
    """A power cut or a full disk can stop the first line anywhere."""
    written, whole = (re.sub(rb"[\s\0]", b"", each) for each in (line, Journal.line(_HEADER)))
    return len(written) > 0 and written != whole and whole.startswith(written)


def _objection(path: Path) -> str:
    """Why we must keep out of a file: "foreign", "newer", or nothing."""
    try:
        with patiently(lambda: path.open("rb")) as file:
            first, second = file.readline(1000), file.readline(1000)
    except FileNotFoundError:
        return ""
    except OSError:
        return "foreign" if os.path.exists(path) else ""
    # Indented JSON starts with a lone brace too, so a torn header is ours only before an event of ours.
    if not first or (_is_torn_header(first) and (not second or second.startswith(b'{"id":"v'))):
        return ""
    head = parse(first) or {}
    if head.get("format") != FORMAT:
        return "foreign"
    return "newer" if head.get("version") != VERSION else ""


def is_class_file(path: Path) -> bool:
    return _objection(path) != "foreign"
