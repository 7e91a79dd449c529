"""The work of the pupils who share a browser, as named texts. web/site/keeper.js puts those in its storage.

Each value is an entry of its own, so that two tabs change only what each has worked on:

    "pupils"           their ids, the present one first
    "seed"             this browser's, so that a reload deals the explorers the same cards
    "<id> <key>"       a value of that pupil's store
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

MOST_PUPILS = 10
_FIRST = "0"

Changes = Mapping[str, str | None]  # None for an entry that is gone


class Lockers:
    def __init__(self) -> None:
        self.entries: dict[str, str] = {}
        self.unsent: dict[str, str | None] = {}

    def hear(self, changes: Changes) -> None:
        """What the browser's storage holds."""
        self.entries = {name: text for name, text in {**self.entries, **changes}.items() if text is not None}

    def read(self, name: str, default: Any = None) -> Any:
        with suppress(KeyError, ValueError, RecursionError):
            return json.loads(self.entries[name])
        return default

    def write(self, name: str, value: Any) -> None:
        self._change(name, json.dumps(value, separators=(",", ":")))

    def erase(self, name: str) -> None:
        self._change(name, None)

    @property
    def pupils(self) -> list[str]:
        ids = self.read("pupils")
        return ids if ids and isinstance(ids, list) and all(type(i) is str for i in ids) else [_FIRST]

    @property
    def present(self) -> "Locker":
        return Locker(self, self.pupils[0])

    @property
    def seed(self) -> str:
        if self.read("seed") is None:
            self.write("seed", _new_id())
        return f"{self.read('seed')} {self.pupils[0]}"

    def start_afresh(self) -> None:
        """The work changes hands by one entry, so it is never half moved."""
        if self._names_of(self.pupils[0]):
            pupils = [_new_id(), *self.pupils]
            for name in self._names_of(*pupils[MOST_PUPILS:]):
                self.erase(name)
            self.write("pupils", pupils[:MOST_PUPILS])

    def bring_back(self) -> None:
        """Work done since then goes last, so that doing this again and again reaches everybody's."""
        present, *earlier = self.pupils
        if earlier:
            self.write("pupils", [*earlier, present] if self._names_of(present) else earlier)

    def _names_of(self, *pupils: str) -> list[str]:
        return [name for name in self.entries if name.partition(" ")[0] in pupils]

    def _change(self, name: str, text: str | None) -> None:
        if self.entries.get(name) != text:
            self.unsent[name] = text
            self.hear({name: text})


@dataclass(frozen=True)
class Locker:
    """One pupil's `SharedStore`. It stays theirs, so a page that is behind cannot write in the next one's."""

    lockers: Lockers
    pupil: str

    def recall(self, key: str, default: Any = None) -> Any:
        return self.lockers.read(f"{self.pupil} {key}", default)

    def remember(self, key: str, value: Any) -> None:
        self.lockers.write(f"{self.pupil} {key}", value)

    def forget(self, key: str) -> None:
        self.lockers.erase(f"{self.pupil} {key}")

    def start_afresh(self) -> None:
        self.lockers.start_afresh()

    def can_bring_back(self) -> bool:
        return len(self.lockers.pupils) > 1

    def bring_back(self) -> None:
        self.lockers.bring_back()

    def notice(self, lang: str | None = None) -> str:
        """The page itself tells of a storage that is full or forbidden."""
        return ""


def _new_id() -> str:
    return os.urandom(6).hex()
