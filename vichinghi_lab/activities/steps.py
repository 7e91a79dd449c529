"""The model of what a step shows, for a page that runs no code."""

import inspect
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..course.cells import Cell, Code, deck_named
from ..course.step import Step
from . import explorer_named, parts
from .asking import Asking
from .exercise import Exercise
from .exercises import Exercises
from .explain import Explain
from .explorer import Learner
from .guess import Guess
from .paged import Paged
from .parts import Maybe
from .telling import Telling

_ASKING = {kind.__name__: kind for kind in (Guess, Exercise, Exercises, Explain)}


def activity_of(step: Step, learner: Learner) -> Any:
    """None for a story, and for a game, which is the host's. The learner's deck and hands are the table's."""
    if step.kind in ("story", "game"):
        return None
    if step.kind == "code":
        return Tryout(step, learner)
    if step.deck:
        learner = replace(learner, deck=deck_named(step.deck).value, hands=list, players=None)
    return _made(step.cell(learner.lang), learner)


def _made(given: Any, learner: Learner) -> Any:
    """The same, with a model for each cell in it. What a function gives is made when it is called."""
    if isinstance(given, Code):
        return given.value
    if isinstance(given, list):
        return [_made(each, learner) for each in given]
    if inspect.isfunction(given) and not given.__code__.co_argcount:
        return lambda: _made(given(), learner)
    if not isinstance(given, Cell):
        return given
    args, options = _made([*given.args], learner), {k: _made(v, learner) for k, v in given.options.items()}
    if given.shows in _ASKING:
        return _ASKING[given.shows](learner, *args, **options)
    learner = replace(learner, store=learner.store if options.pop("guess", True) else None)
    if args:
        learner = replace(learner, deck=args[0], hands=list, players=None)
    return explorer_named(given.shows)(learner, **options)


class Tryout(Asking):
    """A step of code to change, as the same choice made with controls. A choice is kept as its place."""

    def __init__(self, step: Step, learner: Learner) -> None:
        super().__init__(learner)
        assert step.make
        self._step, self._learner, self._key = step, learner, f"choice {step.name}"
        usual, saved = inspect.signature(step.make).parameters, self.store.recall(self._key)
        self._places = {name: values.index(usual[name].default) for name, values in step.controls.items()}
        for name, place in saved.items() if isinstance(saved, dict) else ():
            if type(place) is int and place in range(len(step.controls.get(name, ()))):
                self._places[name] = place
        self._shown: Any = None

    @property
    def shown(self) -> Any:
        """A question, or else the telling of whatever the code gives."""
        if self._shown is None:
            chosen = {name: self._step.controls[name][place] for name, place in self._places.items()}
            made = _made(self._step.cell(self.lang, **chosen), self._learner)
            self._shown = made if isinstance(made, Paged) else Telling(made, self.lang)
        return self._shown

    @property
    def done(self) -> bool:
        return bool(getattr(self.shown, "done", self.store.recall(self._key)))

    def describe(self) -> str:
        return (
            str(self.shown.describe())
            if isinstance(self.shown, Asking)
            else self._step.words("text", self.lang)
        )

    def do_choose(self, name: str, place: int) -> None:
        self._places[name], self._shown = place, None
        self.store.remember(self._key, self._places)

    def whole_page(self) -> Sequence[Maybe]:
        shown = self.inside("shown", self.shown) if isinstance(self.shown, Paged) else self.shown.on(self)
        return [parts.group(*map(self._control, self._places)), shown]

    def _control(self, name: str) -> Maybe:
        values, key = self._step.controls[name], self._step.key
        label = self.say(f"{key}.label.{name}")
        how: dict[str, Any] = {"of": name, "value": self._places[name]}
        if callable(values[0]):
            rules = (self.say(f"{key}.option.{rule.__name__}") for rule in values)
            return parts.choice("choose", label, dict(enumerate(rules)), **how)
        return parts.slider("choose", label, dict(enumerate(map(str, values))), **how)
