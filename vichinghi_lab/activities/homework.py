"""Lessons and exercises for a pupil who is away from the teacher. Each ends with a hand-in."""

from collections.abc import Callable, Sequence
from typing import Any

from ..course.homework import CREW, HAND_IN
from ..course.lesson import Lesson
from ..course.step import Step
from ..course.work import SharedStore
from ..locales import Refusal, explain
from . import parts
from .exercises import Exercises
from .explorer import Learner
from .handing import Clock, Handing
from .lesson import LessonPage
from .paged import Paged
from .parts import Maybe


def handing_of(lesson: Lesson, learner: Learner, activity: Callable[[Step], object], now: Clock) -> Handing:
    assert learner.store is not None
    steps = [step for step in lesson.steps if step.kind in ("exercise", "exercises", "explain")]
    about = lesson.name, lesson.title(learner.lang)
    return Handing(learner.store, learner.lang, *about, lambda: [(s.name, activity(s)) for s in steps], now)


def handing_under(exercises: Exercises, now: Clock) -> Handing:
    """For a notebook. With a lesson's exercises go the other answers that its notebook has kept."""
    learner, which = Learner(exercises.lang, 0, exercises.store), exercises.which
    if isinstance(which, Sequence):
        name, title = " ".join(map(str, which)), exercises.say("exercises.crew.seats")
        return Handing(exercises.store, exercises.lang, name, title, lambda: [("", exercises)], now)
    page = LessonPage(Lesson.load(which), learner)
    return handing_of(
        page.lesson, learner, lambda s: exercises if s.kind == "exercises" else page.activity(s), now
    )


def _handing_on_the_site(page: LessonPage, now: Clock) -> Handing:
    handing = handing_of(page.lesson, Learner(page.lang, 0, page.store), page.activity, now)
    handing.register.shared = page.store if isinstance(page.store, SharedStore) else None
    return handing


class HomePage(LessonPage):
    """A lesson that can be handed in from its last step."""

    def __init__(self, lesson: Lesson, learner: Learner, now: Clock) -> None:
        super().__init__(lesson, learner)
        self.handing = _handing_on_the_site(self, now)

    def whole_page(self) -> Sequence[Maybe]:
        return [
            *super().whole_page(),
            self.at is self.lesson.steps[-1] and self.inside("hand in", self.handing),
        ]


class HomeworkPage(LessonPage):
    """Nothing is shown before the number on the register, which gives the exercises their numbers."""

    last_words = "homework.end"

    def __init__(self, homework: Lesson, learner: Learner, now: Clock) -> None:
        super().__init__(homework, learner)
        self.handing = _handing_on_the_site(self, now)
        self.handing.is_a_step = True
        self._register = self.handing.register
        self._register.is_asking = not self.place and not self.finished
        self._crews: dict[int | None, Exercises] = {}

    def activity(self, step: Step) -> Any:
        if step.name != CREW:
            return self.handing if step.name == HAND_IN else super().activity(step)
        if (number := self._register.number) not in self._crews:
            self._crews[number] = Exercises(self._learner, step.options["which"], seed=number or 0)
        return self._crews[number]

    def whole_page(self) -> Sequence[Maybe]:
        if not self._register.number:
            return [parts.words(self.say("homework.welcome")), self.inside("register", self._register)]
        # On a tablet that has changed hands, the number is what shows that this is another's work.
        return [self.at.name != HAND_IN and self.inside("register", self._register), *super().whole_page()]


class BadLink(Paged):
    def __init__(self, refusal: Refusal, lang: str) -> None:
        super().__init__(lang)
        self.notice = explain(refusal, lang)

    def whole_page(self) -> Sequence[Maybe]:
        return []
