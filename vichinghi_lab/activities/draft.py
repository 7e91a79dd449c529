"""A lesson while it is being written: its steps as in the file, but free to be unfinished."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from ..course import lesson_file
from ..course.fields import Fields, Slip
from ..course.lesson import Lesson
from ..course.own_steps import DECKS, OPTIONS, course_step, deck_data, step_data, step_of
from ..course.step import Step
from ..locales import Refusal, text
from .explorer import Learner
from .lesson import LessonPage

# A step's fields. Besides the file's, it may be "dropped", and have the place of the "right" choice.
Entry = dict[str, Any]

_DEALING = ("HandLab", "Convergence", "TwinCurve")  # where `hand` is any hand of the deck


class Made(NamedTuple):
    """What has come of a step's fields. It is shared, so nobody changes it."""

    step: Step | None = None
    explorer: Any = None
    slip: Slip | None = None


class Draft:
    def __init__(self, kept: dict[str, Any], lang: str) -> None:
        self.lang = lang
        self.name: str = kept["name"]
        self.title: str = kept["title"]
        self.entries: list[Entry] = kept["steps"]

    @classmethod
    def of(cls, lesson: Lesson, lang: str) -> "Draft":
        entries = deepcopy([*map(step_data, lesson.steps)])
        for entry in entries:
            if "choices" in entry and "answer" in entry:
                entry["right"] = entry["choices"].index(entry.pop("answer"))
        return cls({"name": lesson.name, "title": lesson.title(lang), "steps": entries}, lang)

    def rename(self, fresh: Callable[[], str]) -> None:
        """So that the answers to a copy are not taken for answers to its original."""
        self.name = fresh()
        for entry in self.entries:
            if "name" in entry:
                entry["name"] = fresh()

    def kept(self) -> dict[str, Any]:
        return {"name": self.name, "title": self.title, "steps": self.entries}

    @property
    def steps(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.get("dropped")]

    def size(self) -> str:
        minutes = sum(setting(entry, "minutes") for entry in self.steps)
        return text(self.lang, "editor.size", n=len(self.steps), minutes=minutes)

    def find(self, name: str) -> Entry:
        return next(entry for entry in self.entries if name_of(entry) == name)

    def lesson(self) -> Lesson:
        """Read from its own file, so that what is saved is sure to open. Otherwise a `Slip`."""
        data = {"format": lesson_file.FORMAT, "version": lesson_file.VERSION, "name": self.name}
        data |= {"title": self.title, "steps": [*map(_for_the_file, self.steps)]}
        return lesson_file.read(lesson_file.written(lesson_file.lesson_of(data, self.lang)), self.lang)

    def title_slip(self) -> Slip | None:
        try:
            Fields({"title": self.title}, self.lang).line("title", lesson_file.MOST_TITLE, needed=True)
        except Slip as slip:
            return slip
        return None

    def slip(self, entry: Entry) -> Slip | None:
        return self.made(entry).slip

    def made(self, entry: Entry) -> Made:
        """An explorer is made with the game before it, whose deck it may follow."""
        before = self.steps[: [*map(name_of, self.steps)].index(name_of(entry))]
        games = [each for each in before if setting(each, "kind") == "game"]
        game = [each for each in games[-1:] if setting(entry, "kind") == "explorer" and not self.slip(each)]
        return _made(json.dumps([*game, _for_the_file(entry)]), self.lang)

    def move(self, name: str, by: int) -> None:
        steps, entry = self.steps, self.find(name)
        here, there = (self.entries.index(each) for each in (entry, steps[steps.index(entry) + by]))
        self.entries.insert(there, self.entries.pop(here))

    def set_option(self, entry: Entry, option: str, value: Any) -> None:
        """As few of its other options as possible give way, where they do not go with this one."""
        given = entry.get("options", {}) | {option: value}
        others = [name for name in setting(entry, "options") if name != option]
        for count in range(len(others) + 1 if setting(entry, "kind") == "explorer" else 0):
            for dropped in combinations(others, count):
                if not self.slip(entry | {"options": given | dict.fromkeys(dropped)}):
                    entry["options"] = given | dict.fromkeys(dropped)
                    return
        entry["options"] = given

    @property
    def deck(self) -> Any:
        """The first that any step uses. None if none does."""
        return next((setting(entry, "deck") or "standard" for entry in self._with_decks()), None)

    def set_deck(self, deck: Any) -> None:
        """A step that was given a special deck keeps it, and one that follows the game still does."""
        before, has_game = self.deck, False
        for entry in self._with_decks():
            has_game |= setting(entry, "kind") == "game"
            if setting(entry, "deck") in (*DECKS, before) or not (has_game or setting(entry, "deck")):
                entry["deck"] = deepcopy(deck)

    def dealing(self) -> list[Entry]:
        return [entry for entry in self._with_decks() if setting(entry, "explorer") in _DEALING]

    def set_hand(self, hand: int) -> None:
        for entry in self.dealing():
            entry["options"] = entry.get("options", {}) | {"hand": hand}

    def _with_decks(self) -> Iterator[Entry]:
        return (entry for entry in self.steps if has_deck(entry))


def name_of(entry: Entry) -> str:
    return str(entry.get("from") or entry["name"])


def has_deck(entry: Entry) -> bool:
    first = course_step(entry.get("from"))
    return setting(entry, "kind") in ("game", "explorer") and not (first and first.make)


def setting(entry: Entry, field: str) -> Any:
    """Its "kind", "explorer", "minutes", "deck" or "options": the teacher's, or else the course's."""
    usual: Entry = {"options": {}}
    if first := course_step(entry.get("from")):
        usual = {"kind": first.kind, "explorer": first.shows, "minutes": first.minutes}
        usual |= {"deck": deck_data(first.deck), "options": first.options}
    if field == "options":
        options = {**usual["options"], **entry.get("options", {})}
        return {name: value for name, value in options.items() if value is not None}
    return entry.get(field, usual.get(field))


def clear_options(entry: Entry) -> None:
    entry["options"] = dict.fromkeys(OPTIONS[setting(entry, "explorer")])


def _for_the_file(entry: Entry) -> Entry:
    """Blank lines are left out, and so is what was written for another type of answer."""
    data = {field: value for field, value in entry.items() if field not in ("dropped", "right", "choices")}
    if "hints" in entry:
        data["hints"] = [hint for hint in entry["hints"] if hint.strip()]
    if entry.get("type") == "choice":
        data["choices"] = [choice for choice in entry.get("choices", ()) if choice.strip()]
        data["answer"] = ""
        with suppress(LookupError):
            data["answer"] = entry["choices"][entry["right"]]
    return data


@lru_cache(maxsize=2 * lesson_file.MOST_STEPS)
def _made(entries: str, lang: str) -> Made:
    try:
        lesson = lesson_file.lesson_with("", "", [step_of(entry, lang) for entry in json.loads(entries)])
        step = lesson.steps[-1]
        return Made(
            step, LessonPage(lesson, Learner(lang, 1)).activity(step) if step.kind == "explorer" else None
        )
    except Refusal as refusal:
        return Made(slip=refusal if isinstance(refusal, Slip) else Slip.of(refusal, lang, 0, "options"))
