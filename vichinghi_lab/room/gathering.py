"""The class's work in one step, gathered from the pupils' stores, for the projector and the private view."""

import json
import logging
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import ceil, floor
from typing import Any

from ..activities import parts
from ..activities.class_plot import ClassPlot
from ..activities.exercise import Exercise
from ..activities.exercises import Exercises
from ..activities.explain import Explain
from ..activities.explorer import Explorer
from ..activities.guess import Guess
from ..activities.lesson import progress_in, results_in
from ..activities.lock import Lock, digest
from ..activities.parts import Maybe
from ..activities.prediction import Prediction
from ..charts.dot_plots import dot_plot
from ..classdata.entries import Setting
from ..course.attempt import Attempt
from ..course.question import Question
from ..course.work import Memory
from ..locales import LANGUAGES, BadInput, text
from . import answers
from .led import Led
from .plot import class_counts
from .polls import Given
from .room import Room
from .work import FIRST, Work

_COUNTED = {"twins": "any_twins", "triplet": "any_triplet", "pairs": "pairs"}
_log = logging.getLogger("vichinghi_lab")


class Gathering:
    """`activity` is the step's as a pupil first finds it, so it has the questions and their keys."""

    def __init__(self, room: Room, led: Led, place: int, lang: str) -> None:
        self._room, self._led, self._lang = room, led, lang
        self.step = led.lesson.steps[place]
        self.activity = led.page(lang).activity(self.step)
        self.lock: Lock | None = self.activity.lock if isinstance(self.activity, Guess | Explorer) else None
        self._drawn: tuple[object, Maybe] = None, None

    @property
    def works(self) -> list[Work]:
        """In the order of joining, which a restart keeps, so that each dot stays the same pupil's."""
        return list(self._room.leading.work.values())

    @cached_property
    def exercises(self) -> list[Attempt]:
        if isinstance(self.activity, Exercise):
            return [self.activity.attempt]
        return self.activity.attempts if isinstance(self.activity, Exercises) else []

    def has_answered(self, work: Work, exercise: Attempt | None = None) -> bool:
        if self.lock:
            return self._guess(work, "").locked
        if exercise or self.step.kind == "exercise":
            return bool(_attempt(exercise or self.exercises[0], work).tries)
        return self.step.name in progress_in(self._led.lesson, work)[1]

    def roll(self, exercise: Attempt | None = None) -> dict[str, bool]:
        """Who has answered, among those who have or who could."""
        room = self._room
        given = {work.name: self.has_answered(work, exercise) for work in self.works}
        only = room.leading.for_some if self._led.is_lone else None
        return {
            name: has
            for name, has in given.items()
            if has or (room.pupils[name].link and (not only or name in only))
        }

    def solved(self, work: Work) -> list[bool]:
        return [_attempt(each, work).solved for each in self.exercises]

    def sentences(self) -> dict[str, tuple[str, str]]:
        """By nickname, a digest and the sentence. Another sentence has another digest."""
        key = self.activity.key if isinstance(self.activity, Explain) else ""
        written = {work.name: work[key] for work in self.works if isinstance(work.get(key), str)}
        return {name: (digest([name, sentence]), sentence) for name, sentence in written.items()}

    def first_tries(self, exercise: Attempt, marked: bool) -> Maybe:
        question = exercise.question
        tries = [typed for work in self.works for typed in _attempt(exercise, work, FIRST).tries[:1]]
        given = [
            Given(typed, asked.read(typed).value) for typed in tries if (asked := _reading(question, typed))
        ]

        def is_right(each: Given) -> bool:
            return bool((_reading(question, each.typed) or question).check(each.typed))

        return _bars(answers.bars_of(question, given, is_right if marked else None))

    def guesses(self, revealed: bool) -> Maybe:
        assert self.lock
        asked: Prediction = self.lock.prediction
        made = [each for each in (self._guess(work, FIRST) for work in self.works) if each.locked]
        truth = asked.answer if revealed else None
        if asked.question.choices:
            given = [Given(each.typed, each.value) for each in made]
            is_right = None if truth is None else lambda each: each.value == truth
            return _bars(answers.bars_of(asked.question, given, is_right))
        values, between = [float(each.value) for each in made], asked.between
        if asked.question.kind == "number" and not between:
            ends = [0, 1, *values, truth or 0]
            between = floor(min(ends)), ceil(max(ends))
        return parts.chart(dot_plot({}, guesses=values, truth=truth, between=between, lang=self._lang))

    def together(self, revealed: bool) -> Maybe:
        """An explorer's. It is drawn again only when a pupil's share has changed."""
        results = results_in(self.step, self.works)
        guesses = [self.lock and self._guess(work, FIRST).value for work in self.works]
        shares = list(zip(guesses, results, strict=True))
        if self._drawn[0] != (about := (shares, revealed, self.activity.width)):
            drawn = (
                self._together(shares, revealed)
                or self._together([each for each in shares if self._together([each], revealed)], revealed)
                or parts.words(text(self._lang, "room.notice.not_drawn"), "bad")
            )
            self._drawn = about, drawn
        return self._drawn[1]

    def packs(self) -> ClassPlot | None:
        """The class's first packs, if the step's explorer counts something in hands like them."""
        room, explorer = self._room, self.activity
        subject = _COUNTED.get(getattr(explorer, "event", ""))
        if self.step.shows != "HandLab" or not subject or not room.dealt:
            return None
        setting = Setting.of(explorer.deck, explorer.hand)
        counts = class_counts(room, setting, subject, tops=self.are_tops)
        return (
            ClassPlot(room.pool, setting, subject, room.code, self._lang, counts=counts) if counts else None
        )

    @property
    def are_tops(self) -> bool:
        """Whether the explorer's hands are smaller than the packs, of which only the top cards count."""
        return bool(self._room.dealt and self.activity.hand < self._room.dealt.hand)

    def _guess(self, work: Work, prefix: str) -> Lock:
        assert self.lock
        return Lock(self.lock.prediction, work, prefix + self.lock.key)

    def _together(self, shares: list[tuple[Any, Any]], revealed: bool) -> Maybe:
        guesses, results = ([each[n] for each in shares if each[n] is not None] for n in (0, 1))
        try:
            drawn = parts.stack(*self.activity.together(guesses, results, revealed))
            return dict(json.loads(json.dumps(drawn, allow_nan=False)))
        except Exception:
            _log.debug("the class's experiments could not be drawn", exc_info=True)
            return None


def _bars(bars: list[dict[str, Any]]) -> Maybe:
    return bool(bars) and {"part": "bars", "bars": bars}


def _attempt(exercise: Attempt, work: Memory, prefix: str = "") -> Attempt:
    return Attempt(exercise.question, work, prefix + exercise.key)


def _reading(question: Question, typed: str) -> Question | None:
    """The question in a language in which that answer can be read: a pupil may have chosen the other one."""
    for lang in (question.lang, *LANGUAGES):
        with suppress(BadInput):
            (asked := replace(question, lang=lang)).read(typed)
            return asked
    return None
