"""The hands of one class. Free of Jupyter, and safe to feed from any thread."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from math import isfinite
from pathlib import Path
from threading import RLock
from typing import Any

from ..engine import Deck
from ..locales import BadInput, text
from ..locales.arguments import WrongKind, explaining
from ..storage import Event
from . import codes, export
from .class_file import ClassFile
from .corrections import Plan, keys_of, plan, plan_import
from .entries import (
    MAX_ROWS,
    Entry,
    Report,
    Setting,
    answer,
    check,
    deck_name,
    from_code,
    known,
    report_of,
    tidy,
)
from .files import Book
from .reading import Reading, read
from .stored import from_json, to_json

Sizes = Deck | Iterable[int] | str


@dataclass(frozen=True, eq=False)
class Outcome:
    """What came of one addition. Hands that seem to be in the pool already are `held`: see `Pool.keep`.

    A corrected file has `replaced` its earlier import: `added` and `removed` are the rows that differ.
    """

    added: tuple[Entry, ...]
    held: tuple[Entry, ...] = ()
    source: str = ""
    skipped_rows: tuple[int, ...] = ()
    ignored_columns: tuple[str, ...] = ()
    removed: tuple[Entry, ...] = ()
    replaced: bool = False


class Pool:
    """Hands, kept apart by deck and hand size, and saved in the file at `path` as they come.

    >>> pool = Pool()
    >>> _ = pool.add_tally(pairs=4, hand=18), pool.add_code("444 210 991"), pool.add_code("444-210-991")
    >>> pool.counts("pairs", hand=18)
    {4: 2}
    """

    @explaining
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self._lock = RLock()
        self._file = None if path is None else ClassFile(Path(path).absolute())
        self._listeners: list[Callable[[], object]] = []
        self._applied: set[str] = set()
        self._batches: dict[str, tuple[str, list[Entry]]] = {}
        self._undone: dict[str, None] = {}
        self._redoable: list[str] = []
        self._replaces: dict[str, list[str]] = {}
        self._reports: Counter[tuple[Setting, Report]] = Counter()
        self._keys: Counter[tuple[str, ...]] = Counter()
        self._rows = 0
        self._guesses: dict[tuple[Setting, str], list[float]] = {}
        self._unwritten: list[Event] | None = None  # while several events wait to share one write
        self.successor: Pool | None = None  # the next class's, once a room has gone on to it
        self.revision = 0
        self.last: Outcome | None = None
        self.refresh()

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    def __len__(self) -> int:
        return sum(self.settings().values())

    def __repr__(self) -> str:
        return f"<Pool of {len(self)} hands>"

    @explaining
    def add_hand(self, hand: Mapping[str, Any], source: str = "table", *, name: str = "") -> Outcome:
        """Add one entry of `table.hands`."""
        setting = Setting.of(hand["sizes"], hand["hand"])
        report = report_of({"pairs": hand["pairs"], "triplets": hand["triplets"]})
        check(setting, report)
        deal = f"{hand['deal']}/{hand['seat']}"
        return self._add([Entry(setting, report, 1, tidy(name), codes.encode(hand), deal)], source)

    def add_from_room(self, hands: Mapping[str, Mapping[str, Any]]) -> None:
        """Add one table's hands, by nickname, but none that was ever here: what was undone stays undone.

        They share one write, which does not wait for the disk. `sync` does.
        """
        with self._changing():
            self._unwritten = []
            try:
                for name, hand in hands.items():
                    if ("deal", codes.encode(hand), f"{hand['deal']}/{hand['seat']}") not in self._keys:
                        self.add_hand(hand, "room", name=name)
            finally:
                events, self._unwritten = self._unwritten, None
                if events and self._file:
                    self._file.write(*events, sync_later=True)

    def sync(self) -> None:
        """Put a room's hands on the disk itself. It is slow, and holds up no other thread."""
        if self._file:
            self._file.sync()

    def add_tally(self, *, hand: int, deck: Sizes = "standard", **answers: int | None) -> Outcome:
        """Add a hand as it was called out: any of `pairs`, `triplets`, `any_twins` and `any_triplet`."""
        for question in answers:
            known(question)
        return self._add([Entry(Setting.of(deck, hand), report_of(answers))], "tally")

    @explaining
    def add_code(self, code: str, *, deck: Sizes = "standard") -> Outcome:
        """Add the hand in a result code. A deck of your own must be named, or be in the pool already."""
        decks = [deck_name(deck), *(setting.deck for setting in self.settings())]
        return self._add([from_code(code, decks)], "code")

    @explaining
    def add_file(
        self,
        data: bytes | str | os.PathLike[str],
        *,
        hand: int,
        deck: Sizes = "standard",
        choices: Mapping[str, str] | None = None,
    ) -> Outcome:
        """Add all the rows of a CSV, XLSX or ODS file (a `Path` or its bytes) or of pasted text, or none.

        `deck` and `hand` are for rows that do not name their own. An ambiguous file raises a `BadInput`
        with `options`: pass the one that is meant as `choices`. A corrected file replaces its earlier import.
        """
        return self.add_reading(read(Book(data), Setting.of(deck, hand), choices or {}))

    def plan_for(self, reading: Reading) -> Plan:
        """What adding a reading would change. Whether it corrects an earlier file joins its questions."""
        with self._lock:
            imports = {key: batch for key, batch in self._active() if self._batches[key][0] == "file"}
            return plan_import(reading.entries, imports, self._keys, reading.questions)

    def add_reading(self, reading: Reading) -> Outcome:
        with self._changing():
            planned = self.plan_for(reading)
            reading.insist()
            return self._store(planned, "file", reading.skipped_rows, reading.ignored_columns)

    @explaining
    def keep(self, outcome: Outcome) -> Outcome:
        """Add after all the hands that were held back as duplicates."""
        with self._changing():
            kept = [entry._replace(id="") for entry in outcome.held]
            return self._store(Plan(kept, kept), outcome.source)

    @explaining
    def undo(self, batch: str | None = None) -> list[Entry]:
        """Take back the latest addition, or one of `recent`. Returns what it held."""
        with self._changing():
            batch = batch or next((key for key, _ in self._active(reverse=True)), None)
            if batch not in self._batches or batch in self._undone:
                return []
            self._record({"undo": batch})
            return list(self._batches[batch][1])

    def redo(self) -> list[Entry]:
        """Put back what was last undone, unless something was added since."""
        with self._changing():
            if not self._redoable:
                return []
            batch = self._redoable[-1]
            self._record({"redo": batch})
            return list(self._batches[batch][1])

    def is_correction(self, batch: str) -> bool:
        """Whether undoing one of `recent` brings an earlier file back."""
        return bool(self._replaces.get(batch))

    @property
    def can_redo(self) -> bool:
        return bool(self._redoable)

    @explaining
    def set_guesses(
        self, question: str, guesses: Iterable[float], *, hand: int, deck: Sizes = "standard"
    ) -> None:
        """The class's guesses: numbers of pairs or triplets, or chances from 0 to 1 of a yes."""
        setting, numbers = Setting.of(deck, hand), _numbers(guesses)
        with self._changing():
            if numbers != self._guesses.get((setting, known(question)), []):
                self._record({"guesses": numbers, "question": question, **setting._asdict()})

    def guesses(self, question: str, *, hand: int, deck: Sizes = "standard") -> list[float]:
        return list(self._guesses.get((Setting.of(deck, hand), known(question)), []))

    def counts(self, question: str, *, hand: int, deck: Sizes = "standard") -> dict[int, int]:
        """How many hands gave each answer. For "any_twins" and "any_triplet", 1 is yes and 0 is no."""
        wanted, counts = Setting.of(deck, hand), Counter[int]()
        known(question)
        with self._lock:
            for (setting, report), times in self._reports.items():
                if setting == wanted and times and (value := answer(setting, report, question)) is not None:
                    counts[value] += times
        return dict(sorted(counts.items()))

    def settings(self) -> dict[Setting, int]:
        """How many hands there are of each deck and hand size."""
        totals = Counter[Setting]()
        with self._lock:
            for (setting, _), times in self._reports.items():
                totals[setting] += times
        return dict(+totals)

    def recent(self, most: int) -> list[tuple[str, list[Entry]]]:
        """The latest additions, newest first, each with the key that `undo` takes."""
        with self._lock:
            return [batch for batch, _ in zip(self._active(reverse=True), range(most), strict=False)]

    def has_seen(self, hand: Mapping[str, Any]) -> bool:
        """Whether this entry of `table.hands` was ever added, even if it was undone."""
        return ("code", codes.encode(hand)) in self._keys

    def to_csv(self, *, lang: str | None = None) -> bytes:
        """Every hand, for a spreadsheet in that language. `add_file` reads it back."""
        with self._lock:
            entries = [entry for _, batch in self._active() for entry in batch]
        return export.to_csv(entries, lang)

    def warnings(self, *, lang: str | None = None) -> list[str]:
        """What is wrong with the file, if anything."""
        if not (file := self._file):
            return []
        facts = {"asked": file.asked.name, "file": file.path.name, "why": file.unsaved}
        lines = ", ".join(map(str, sorted(set(file.damaged))[:10]))
        causes = [file.refused, lines and "damaged", file.unsaved and "unsaved"]
        return [text(lang, f"classdata.saved.{cause}", lines=lines, **facts) for cause in causes if cause]

    def subscribe(self, listener: Callable[[], object]) -> Callable[[], None]:
        """Call `listener` after each change, on the thread that made it. Returns the way to stop."""
        if not callable(listener):
            raise WrongKind("arguments.other", name="listener", given=repr(listener), kind="Callable")
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener) if listener in self._listeners else None

    def refresh(self) -> None:
        """Take in what another notebook has added to the file."""
        with self._changing():
            pass

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            if self._unwritten is not None:  # a part of a larger change
                yield
                return
            before = self.revision
            if file := self._file:
                for number, event in file.read():
                    try:
                        if self._apply(event):
                            file.remember(event)
                    except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
                        file.damaged.append(number)
            yield
            changed = self.revision != before
        # Outside the lock, so that a listener may wait for another thread that wants the pool.
        for listener in list(self._listeners) if changed else ():
            listener()

    def _active(self, reverse: bool = False) -> Iterator[tuple[str, list[Entry]]]:
        for key in reversed(self._batches) if reverse else self._batches:
            if key not in self._undone:
                yield key, self._batches[key][1]

    def _add(self, entries: list[Entry], source: str) -> Outcome:
        for entry in entries:
            check(entry.setting, entry.report)
        with self._changing():
            return self._store(plan(entries, self._keys), source)

    def _store(
        self, planned: Plan, source: str, rows: tuple[int, ...] = (), columns: tuple[str, ...] = ()
    ) -> Outcome:
        stored, added, held, removed, replaces = planned
        if self._rows + len(added) - len(removed) > MAX_ROWS:
            raise BadInput("classdata.bad.full", most=MAX_ROWS)
        if stored:
            event = {"add": [to_json(entry) for entry in stored], "source": source}
            self._record({**event, "replaces": list(replaces)} if replaces else event, list(stored))
        self.revision += 1
        self.last = Outcome(tuple(added), tuple(held), source, rows, columns, tuple(removed), bool(replaces))
        return self.last

    def _record(self, event: Event, entries: list[Entry] | None = None) -> None:
        # The letter keeps a spreadsheet from reading an exported id as a number.
        event = {"id": f"v{os.urandom(6).hex()}", **event}
        self._apply(event, entries)
        if self._unwritten is not None:
            self._unwritten.append(event)
        elif self._file:
            self._file.write(event)

    def _apply(self, event: Event, entries: list[Entry] | None = None) -> bool:
        if (key := event["id"]) in self._applied:
            return False
        if "add" in event:
            given = entries or [from_json(row) for row in event["add"]]
            batch = [
                Entry(*entry[:6], entry.id or f"{tidy(str(key))}-{n}") for n, entry in enumerate(given, 1)
            ]
            if not batch:
                raise ValueError("an addition of nothing")
            self._replaces[key] = [old for old in event.get("replaces", ()) if old in self._batches]
            self._batches[key] = event["source"], batch
            self._redoable.clear()
            self._undone[key] = None
            self._switch(key, on=True)
        elif "undo" in event:
            if event["undo"] not in self._undone:
                self._switch(event["undo"], on=False)
                self._redoable.append(event["undo"])
        elif "redo" in event:
            if event["redo"] in self._undone:
                self._switch(event["redo"], on=True)
                self._redoable = [batch for batch in self._redoable if batch != event["redo"]]
        else:
            setting = Setting.of(event["deck"], event["hand"])
            self._guesses[setting, event["question"]] = _numbers(event["guesses"])
        self._applied.add(key)
        self.revision += 1
        return True

    def _switch(self, batch: str, *, on: bool) -> None:
        """A correction and the imports that it replaces never count together."""
        if on:
            self._replaces[batch] = [old for old in self._replaces[batch] if old not in self._undone]
        for old in self._replaces[batch]:
            self._count(old, not on)
        self._count(batch, on)

    def _count(self, batch: str, on: bool) -> None:
        if on != (batch in self._undone):
            return
        if on:
            del self._undone[batch]
        else:
            self._undone[batch] = None
        sign = 1 if on else -1
        for entry in self._batches[batch][1]:
            self._rows += sign
            self._reports[entry.setting, entry.report] += sign * entry.times
            for key in keys_of(entry):
                self._keys[key] += sign


def _numbers(guesses: Iterable[float]) -> list[float]:
    numbers = [float(guess) for guess in guesses]
    for number in numbers:
        if not isfinite(number) or number < 0:
            raise BadInput("classdata.bad.guess", given=number)
    return numbers
