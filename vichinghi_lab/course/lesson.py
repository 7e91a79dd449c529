"""A lesson, described once. Its notebook, its pages in the room and on the site, and its keys follow."""

import os
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module

from ..engine.chance import whole
from ..locales import BadInput
from . import bank
from .step import Step


@dataclass(frozen=True)
class Lesson:
    """A list of `steps`. One of the course has its `number`, and the `age` from which it is meant."""

    name: str  # never changes, since a pupil's place in it is kept under this
    steps: tuple[Step, ...]
    number: int | None = None
    age: int | None = None
    written_title: str = ""

    @classmethod
    def load(cls, which: "int | str | os.PathLike[str] | Lesson") -> "Lesson":
        """A number of the course, or the path of a teacher's own file."""
        if isinstance(which, Lesson):
            return which
        if isinstance(which, str | os.PathLike):
            lesson: Lesson = import_module(f"{__package__}.lesson_file").opened(which)
            return lesson
        if whole(which) not in bank.LESSONS:
            raise BadInput("exercises.setup.lesson", lesson=which, last=bank.LESSONS[-1])
        return _of_the_course(whole(which))

    def title(self, lang: str | None = None) -> str:
        return self.written_title if self.number is None else bank.title(self.number, lang)

    def game_before(self, step: Step) -> Step | None:
        """The game whose deck and hands that step explores, if it names no deck."""
        earlier = self.steps[: self.steps.index(step)]
        return next((each for each in reversed(earlier) if each.kind == "game"), None)

    def __repr__(self) -> str:
        return f"<Lesson {self.title()!r} in {len(self.steps)} steps>"


@cache
def _of_the_course(number: int) -> Lesson:
    module = import_module(f"{__package__}.lessons.lesson{number}")
    steps = tuple(replace(step, name=f"{number}.{step.name}") for step in module.STEPS)
    return Lesson(str(number), steps, number, module.AGE)
