"""The hands of one class. Free of Jupyter, and safe to feed from any thread."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from math import isfinite
from pathlib import Path
from threading import RLock
from typing import Any

from ..engine import Deck
from ..locales import BadInput, text
from ..locales.arguments import explaining
from ..storage import Event
from . import codes, export, files, rows
from .class_file import ClassFile
from .entries import (
    MAX_COUNT,
    MAX_ROWS,
    QUESTIONS,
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

Sizes = Deck | Iterable[int] | str

# A shorter file may begin like an earlier one by chance.
_TELLING_ROWS = 8


@dataclass(frozen=True, eq=False)
class Outcome:
    """What came of one addition. Hands that seem to be in the pool already are `held`: see `Pool.keep`."""

    added: tuple[Entry, ...]
    held: tuple[Entry, ...] = ()
    source: str = ""
    skipped_rows: tuple[int, ...] = ()
    ignored_columns: tuple[str, ...] = ()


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
        """Add all the rows of a CSV or XLSX file (a `Path` or its bytes) or of pasted text, or none.

        `deck` and `hand` are for rows that do not name their own. An ambiguous file raises a `BadInput`
        with `options`: pass the one that is meant as `choices`.
        """
        found = rows.read(files.sheets(data), Setting.of(deck, hand), dict(choices or {}))
        return self._add(found.entries, "file", tuple(found.skipped), tuple(found.ignored))

    def keep(self, outcome: Outcome) -> Outcome:
        """Add after all the hands that were held back as duplicates."""
        with self._changing():
            return self._store([entry._replace(id="") for entry in outcome.held], [], outcome.source)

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

    @property
    def can_redo(self) -> bool:
        return bool(self._redoable)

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
                    except (AttributeError, KeyError, TypeError, ValueError):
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

    def _add(self, entries: list[Entry], source: str, *notes: Any) -> Outcome:
        for entry in entries:
            check(entry.setting, entry.report)
        with self._changing():
            repeated = self._read_before(entries) if source == "file" else 0
            fresh, held, here = [], entries[:repeated], set()
            for entry in entries[repeated:]:
                # An export lists a kept duplicate twice, under two ids, and both belong.
                own = ("id", entry.id) if entry.id else ("code", entry.code) if entry.code else None
                if own and (own in here or any(self._keys.get(key) for key in _clashes(entry))):
                    held.append(entry)
                else:
                    fresh.append(entry)
                    here.add(own)
            return self._store(fresh, held, source, *notes)

    def _read_before(self, entries: Sequence[Entry]) -> int:
        """How many leading rows came in earlier files: the same file again, or one that has grown since."""
        done = 0
        for key, batch in self._active():
            part = entries[done : done + len(batch)]
            telling = done or len(batch) >= _TELLING_ROWS or len(batch) == len(entries) or batch[0].name
            same = self._batches[key][0] == "file" and telling and len(part) == len(batch)
            if same and all(new[:5] == old[:5] for new, old in zip(part, batch, strict=True)):
                done += len(batch)
        if done:
            return done
        for key, batch in self._active():
            same = self._batches[key][0] == "file" and len(batch) == len(entries)
            if same and Counter(new[:5] for new in entries) == Counter(old[:5] for old in batch):
                return len(entries)
        return 0

    def _store(self, fresh: list[Entry], held: list[Entry], source: str, *notes: Any) -> Outcome:
        if self._rows + len(fresh) > MAX_ROWS:
            raise BadInput("classdata.bad.full", most=MAX_ROWS)
        if fresh:
            self._record({"add": [_to_json(entry) for entry in fresh], "source": source}, fresh)
        self.revision += 1
        self.last = Outcome(tuple(fresh), tuple(held), source, *notes)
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
            given = entries or [_from_json(row) for row in event["add"]]
            batch = [Entry(*entry[:6], entry.id or f"{key}-{n}") for n, entry in enumerate(given, 1)]
            if not batch:
                raise ValueError("an addition of nothing")
            self._batches[key] = event["source"], batch
            self._redoable.clear()
            self._count(key, +1)
        elif "undo" in event:
            if event["undo"] not in self._undone:
                self._count(event["undo"], -1)
                self._undone[event["undo"]] = None
                self._redoable.append(event["undo"])
        elif "redo" in event:
            if event["redo"] in self._undone:
                self._count(event["redo"], +1)
                del self._undone[event["redo"]]
                self._redoable = [batch for batch in self._redoable if batch != event["redo"]]
        else:
            setting = Setting.of(event["deck"], event["hand"])
            self._guesses[setting, event["question"]] = _numbers(event["guesses"])
        self._applied.add(key)
        self.revision += 1
        return True

    def _count(self, batch: str, sign: int) -> None:
        for entry in self._batches[batch][1]:
            self._rows += sign
            self._reports[entry.setting, entry.report] += sign * entry.times
            self._keys["id", entry.id] += sign
            if entry.code:
                self._keys["code", entry.code] += sign
                self._keys["deal", entry.code, entry.deal] += sign


def _clashes(entry: Entry) -> list[tuple[str, ...]]:
    """The keys that make an entry a duplicate. Two hands that both name their deal need not trust a code."""
    if entry.deal:
        return [("deal", entry.code, entry.deal), ("deal", entry.code, "")]
    return [("id", entry.id), ("code", entry.code)]


def _numbers(guesses: Iterable[float]) -> list[float]:
    numbers = [float(guess) for guess in guesses]
    for number in numbers:
        if not isfinite(number) or number < 0:
            raise BadInput("classdata.bad.guess", given=number)
    return numbers


def _to_json(entry: Entry) -> dict[str, Any]:
    row = _described(entry.setting, entry.report)
    if entry.times == 1 and not any(entry[3:]):
        return row
    extras = {name: value for name, value in zip(Entry._fields[3:], entry[3:], strict=True) if value}
    return {**row, **extras} if entry.times == 1 else {**row, **extras, "times": entry.times}


@lru_cache(maxsize=4096)
def _described(setting: Setting, report: Report) -> dict[str, Any]:
    return {**setting._asdict(), **{name: n for name, n in report._asdict().items() if n is not None}}


def _from_json(row: dict[str, Any]) -> Entry:
    setting, report = _checked(row["deck"], row["hand"], *map(row.get, QUESTIONS))
    times = row.get("times", 1)
    if not isinstance(times, int) or not 1 <= times <= MAX_COUNT:
        raise ValueError("not a number of hands")
    return Entry(setting, report, times, *(str(row.get(name, "")) for name in Entry._fields[3:]))


@lru_cache(maxsize=4096)
def _checked(deck: str, hand: int, *answers: int | None) -> tuple[Setting, Report]:
    setting, report = Setting.of(deck, hand), report_of(dict(zip(QUESTIONS, answers, strict=True)))
    check(setting, report)
    return setting, report
