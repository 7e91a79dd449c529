"""A class's answers, week after week, by number on the register. It holds no name.

Work comes in batches, each from one `source`: a viking in one room, or a pupil's hand-in of one homework.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..locales import BadInput, Refusal, resolve
from ..storage import Event, Journal
from ..storage.journal import parse
from . import bank, lesson_file
from .hand_in import MOST_NUMBER, HandIn
from .lesson import Lesson
from .tries import Tries

SUFFIX = ".results"
FORMAT = "vichinghi-lab results"
VERSION = 1
MOST_PUPILS = 99

_LESSON = "lesson "


@dataclass(frozen=True)
class Batch:
    number: int | None  # None until the pupil or the teacher has given one
    lang: str
    when: int  # seconds since 1970
    tries: Mapping[tuple[str, str | None], Tries]
    sentences: Mapping[str, str] = field(default_factory=dict)


class Results:
    """The file beside a class's hands. It is made by the first thing that is kept."""

    def __init__(self, class_file: Path) -> None:
        self.path = class_file.with_suffix(SUFFIX)
        self.journal = Journal(self.path, {"format": FORMAT, "version": VERSION}, shared=True, private=True)
        self.batches: dict[str, Batch] = {}
        self.notes: dict[str, Any] = {}
        self.revision = 0
        self.handed: HandIn | None = None  # the last that was offered since the file was opened
        self.damaged = 0  # lines that could not be read
        with suppress(FileNotFoundError):
            self._load(self.path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines())

    def add(self, source: str, lang: str, when: int, tries: Iterable[Tries]) -> None:
        """These take the place of that source's earlier tries at the same exercises."""
        known = self.batches[source].tries if source in self.batches else {}
        if new := [each for each in tries if known.get(each[:2]) != each]:
            self._record(event="tries", source=source, lang=lang, when=when, tries=new)

    def hand_in(self, given: HandIn) -> bool:
        """False if that pupil's hand-in of that homework is in already, or a later one."""
        self.handed = given
        source = f"home {given.homework} {given.number}"
        batch = _batch(given.number, given.lang, given.when, given.tries, given.sentences)
        if (known := self.batches.get(source)) and (known.when > given.when or known == batch):
            return False
        self._record(event="hand_in", source=source, **vars(batch) | {"tries": given.tries})
        return True

    def number(self, source: str, number: int | None) -> None:
        """Say whose work a source's is."""
        if source not in self.batches or self.batches[source].number != number:
            self._record(event="number", source=source, number=number)

    def note(self, name: str, value: Any) -> None:
        """Keep a fact about the class, such as its size or its place in the course."""
        if self.notes.get(name) != value:
            self._record(event="note", name=name, value=value)

    def note_lesson(self, lesson: Lesson) -> None:
        """A teacher's own is kept whole, since its answers cannot be judged without it."""
        if lesson.number is None:
            self.note(_LESSON + lesson.name, lesson_file.data_of(lesson))

    def lesson(self, which: object) -> Lesson | None:
        """One of the course by its number, or one that was noted by its name."""
        with suppress(Refusal):
            return lesson_file.lesson_of(which if type(which) is int else self.notes.get(f"{_LESSON}{which}"))
        return None

    def lesson_in(self, given: HandIn) -> int | str | None:
        """Which lesson most of a hand-in's answers are to."""
        if given.homework in self.own_lessons:
            return given.homework
        names = [*(each.name for each in given.tries), *given.sentences]
        lessons = [n for name in names for n in bank.LESSONS if name.startswith(f"{n}.")]
        return max(lessons, key=lessons.count, default=None)

    @property
    def own_lessons(self) -> list[str]:
        return [name.removeprefix(_LESSON) for name in self.notes if name.startswith(_LESSON)]

    @property
    def size(self) -> int:
        """How many are on the register, or 0 if the teacher has not said."""
        size = self.notes.get("size")
        return size if type(size) is int and 0 < size <= MOST_PUPILS else 0

    def _record(self, **event: Any) -> None:
        self._apply(event)
        self.revision += 1
        self.journal.queue(Journal.line(event))
        self.journal.flush(sync_later=True)

    def _apply(self, event: Event) -> None:
        if event["event"] == "note":
            self.notes[str(event["name"])] = event["value"]
            return
        source = str(event["source"])
        known = self.batches.get(source, Batch(None, "en", 0, {}))
        if event["event"] == "number":
            self.batches[source] = replace(known, number=_number(event["number"]))
        elif event["event"] == "tries":
            new = _batch(known.number, event["lang"], event["when"], event["tries"], {})
            self.batches[source] = replace(new, tries={**known.tries, **new.tries})
        elif event["event"] == "hand_in":
            self.batches[source] = _batch(*(event[name] for name in vars(known)))
        else:
            raise ValueError(event["event"])

    def _load(self, lines: list[bytes]) -> None:
        for event in map(parse, filter(bytes.strip, lines)):
            if event and event.get("format") == FORMAT:
                if event.get("version") != VERSION:
                    raise BadInput("homework.bad.results_newer", file=self.path.name)
                continue
            try:
                self._apply(event or {})
            except (ValueError, TypeError, KeyError, AttributeError, OverflowError):
                self.damaged += 1


def _batch(number: Any, lang: str, when: int, tries: Iterable[Any], sentences: Mapping[str, str]) -> Batch:
    checked = {each[:2]: each for each in map(Tries.checked, tries)}
    return Batch(
        _number(number), resolve(lang), int(when), checked, {k: str(v) for k, v in sentences.items()}
    )


def _number(given: Any) -> int | None:
    if given is not None and (type(given) is not int or not 1 <= given <= MOST_NUMBER):
        raise ValueError(given)
    return given
