"""One lesson as the teacher leads it. An explorer that is sent by itself is a lesson of one step."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

from ..activities import EXPLORERS
from ..activities.explorer import Learner
from ..activities.lesson import LessonPage, Told, progress_in
from ..activities.posing import Message
from ..course import lesson_file
from ..course.cells import deck_named
from ..course.lesson import Lesson
from ..course.step import Step, explorer
from ..course.work import Memory, Store
from ..engine import Deck
from ..locales import BadInput, text
from .options import Options

# What the projector may show of a step, in the order in which it is uncovered.
STAGES = ("", "packs", "work", "answer")


def source_of(lesson: Lesson) -> Message:
    """A lesson as the log holds it."""
    return {"lesson": lesson_file.data_of(lesson)}


@dataclass
class Shown:
    """`exercise` is the one of a set that is being discussed. `picked` has the digests of sentences."""

    stage: str = ""
    exercise: int | None = None
    picked: list[str] = field(default_factory=list)


class Led:
    """`source` is a lesson's, or names an explorer and its options. `room` is what is in play by then."""

    def __init__(self, source: Mapping[str, Any], room: Options) -> None:
        self.source, self.is_lone = source, "explorer" in source
        self.is_aside = "aside" in source  # a lesson for a few pupils, which never goes on the panel
        about = [source, self.is_lone and [room.to_data()["deck"], room.seats]]
        self.key = sha256(json.dumps(about, sort_keys=True).encode()).hexdigest()[:12]
        self.open = range(0)  # the places of the steps that pupils may be at: none before it has begun
        self.visited: set[int] = set()
        self.told: set[Told] = set()  # all whose answers have ever been revealed
        self.table: tuple[Deck | None, int | None] = None, None  # its deck and seats, if not the lesson's
        self._seed = room.seed
        self._shown: dict[int, Shown] = {}
        if not self.is_lone:
            self.lesson = lesson_file.lesson_of(source["lesson"])
            return
        if source["explorer"] not in EXPLORERS:
            raise BadInput("room.bad.no_explorer")
        self.lesson = Lesson(self.key, (explorer(self.key, 0, source["explorer"], **source["options"]),))
        self.table, self._shown[0] = (room.deck, room.seats), Shown("work")
        self.page("en").activity(self.step)  # only an explorer knows which options suit it

    @property
    def place(self) -> int:
        return self.open.start

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.place]

    @property
    def shown(self) -> Shown:
        return self._shown.setdefault(self.place, Shown())

    def is_spare(self, place: int) -> bool:
        """Left out of the course's 50 minutes. A teacher's own step may just have been given no time."""
        return bool(self.lesson.number) and not self.lesson.steps[place].minutes

    @property
    def coming(self) -> int:
        """Where "next" leads: past the spare steps, unless the class is at one or only those are left."""
        after = self.open.stop
        if self.open and self.is_spare(self.open[-1]):
            return after
        return next((n for n in range(after, len(self.lesson.steps)) if not self.is_spare(n)), after)

    @property
    def previous(self) -> int:
        return max((n for n in range(self.place) if n in self.visited or not self.is_spare(n)), default=-1)

    @property
    def is_teachers(self) -> bool:
        return not (self.is_lone or self.is_aside or self.lesson.number)

    @property
    def is_own_pace(self) -> bool:
        return len(self.open) > 1

    @property
    def game(self) -> Step | None:
        """The game among the open steps."""
        return next((self.lesson.steps[n] for n in self.open if self.lesson.steps[n].kind == "game"), None)

    def places(self, first: object, last: object) -> range:
        total = len(self.lesson.steps)
        if type(first) is not int or type(last) is not int or not 0 <= first <= last < total:
            raise BadInput("room.bad.step", given=first, most=total - 1)
        return range(first, last + 1)

    def go(self, first: object, last: object) -> None:
        self.open = self.places(first, last)
        self.visited.update(self.open)

    def show(self, place: int, changes: Mapping[str, Any]) -> None:
        step = self.lesson.steps[self.places(place, place).start]
        shown = replace(self._shown.get(place, Shown()), **changes)
        if shown.stage not in STAGES or not isinstance(shown.exercise, int | None):
            raise ValueError("not something to show")
        self._shown[place] = replace(shown, picked=[*map(str, shown.picked)])
        if shown.stage == "answer":
            self.told.add((step.name, shown.exercise) if step.kind == "exercises" else step.name)

    def follow(self, dealt: Options) -> None:
        """Explorers are about the packs that were dealt, until one has been asked about."""
        if (game := self.game) and not any(self.lesson.steps[n].kind == "explorer" for n in self._past):
            deck = deck_named(game.deck or "standard").value
            self.table = None if dealt.deck == deck else dealt.deck, dealt.seats

    @property
    def _past(self) -> set[int]:
        return self.visited - set(self.open)

    def place_of(self, store: Store) -> int:
        place = progress_in(self.lesson, store)[0] if self.is_own_pace else self.place
        return place if place in self.open else self.place

    def worded(self, lang: str) -> Lesson:
        if not self.is_lone:
            return self.lesson
        return replace(self.lesson, written_title=text(lang, f"explorers.{self.source['explorer']}.name"))

    def page(self, lang: str, name: str = "", store: Store | None = None, hands: Any = list) -> LessonPage:
        """By default, as a pupil first finds it."""
        store = Memory() if store is None else store
        learner = Learner(lang, f"{self._seed} {name}", store, self.table[0], hands, self.table[1])
        return LessonPage(self.worded(lang), learner)
