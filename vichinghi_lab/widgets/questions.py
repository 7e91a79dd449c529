"""Guesses, exercises and written answers in a notebook. Each takes its model's arguments, and `lang`."""

import inspect
import time
from fractions import Fraction
from typing import Any, ClassVar

from ipywidgets import Widget

from ..activities import exercise, exercises, explain, guess
from ..activities.asking import Asking
from ..activities.explorer import Learner
from ..activities.homework import handing_under
from ..course import store
from ..course.question import Verdict
from ..engine.chance import settle
from ..locales import resolve, speaking
from ..locales.arguments import explaining
from .activity import ActivityWidget
from .cell_bound import discard


class _QuestionWidget(ActivityWidget):
    _kind: ClassVar[type[Asking]]

    def __init_subclass__(cls) -> None:
        if "_kind" in vars(cls):
            own = list(inspect.signature(cls._kind).parameters.values())[1:]
            lang = inspect.signature(_QuestionWidget.__init__).parameters["lang"]
            cls.__doc__, cls.__signature__ = cls._kind.__doc__, inspect.Signature([*own, lang])
        super().__init_subclass__()

    def __init__(self, *args: Any, lang: str | None = None, **options: Any) -> None:
        with speaking(lang := resolve(lang)):
            self._model: Any = explaining(self._kind)(Learner(lang, settle(None), store), *args, **options)
        if isinstance(self._model, exercises.Exercises):
            self._model.handing = handing_under(self._model, time.time)
        super().__init__(self._model)
        store.watch(self._on_new_pupil)

    def describe(self) -> str:
        return str(self._model.describe())

    def _on_new_pupil(self) -> None:
        if not self.closed:
            self._model.reload()
            self._publish()


class Guess(_QuestionWidget):
    _kind = guess.Guess
    _made: tuple[Widget, ...] = ()

    @property
    def value(self) -> Fraction | str | None:
        """The locked guess: a number, or the text of a choice. None before it is locked."""
        value: Fraction | str | None = self._model.value
        return value

    def close(self) -> None:
        if not self.closed:
            self._follow()
            discard(*self._made)
        super().close()

    def _follow(self) -> None:
        """Widgets that were made for the reveal end with it."""
        before = self._made
        self._made = tuple(each for each in self._model.telling.made if isinstance(each, Widget))
        discard(*(widget for widget in before if widget not in self._made))


class Exercise(_QuestionWidget):
    _kind = exercise.Exercise

    @property
    def solved(self) -> bool:
        return bool(self._model.done)

    def check(self, text: str) -> Verdict:
        """What the exercise would say to that answer. Nothing is recorded."""
        verdict: Verdict = self._model.question.check(text)
        return verdict


class Exercises(_QuestionWidget):
    _kind = exercises.Exercises

    @property
    def solved(self) -> list[str]:
        """The names of the exercises solved so far, with the numbers on show."""
        return [attempt.question.name for attempt in self._model.attempts if attempt.solved]


class Explain(_QuestionWidget):
    _kind = explain.Explain

    @property
    def value(self) -> str | None:
        """The sentence, or None before it is written."""
        value: str | None = self._model.value
        return value
