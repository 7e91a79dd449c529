"""A lesson's exercises, one at a time. Each one solved brings a viking aboard."""

from contextlib import suppress
from random import Random
from typing import Any

from ..activities.posing import in_words, posed
from ..art import back_svg, card_svg, ship_svg
from ..course import bank, store
from ..course.answers import parse
from ..course.attempt import Attempt
from ..course.question import Verdict
from ..engine import Deck
from ..engine.chance import shuffled
from ..locales import BadInput, Refusal, explain, lookup
from .exercise_card import QuestionPanel, act_on, progress

__all__ = ["Exercises"]

_NUMBERS = "numbers"
_MOST = 9999
_HAND_OVER = {"afresh": store.start_afresh, "undo": store.bring_back}


class Exercises(QuestionPanel):
    """The exercises of a lesson, from 1 to 8.

    With no `seed` they start with the standard numbers, and a learner may ask for numbers of their own.
    With a seed, the numbers are fixed.
    """

    _styles = ("exercise_crew.css",)

    def __init__(self, lesson: int, *, seed: int | str | None = None, lang: str | None = None) -> None:
        super().__init__(lang)
        self._lesson, self._fixed, self._seed = lesson, seed is not None, seed
        self._questions = bank.exercises(lesson, seed=seed, lang=self.lang)
        self._place: int | None = None
        self._note, self._cleared, self._asking = "", False, ""
        self._show()

    @property
    def solved(self) -> list[str]:
        """The names of the exercises solved so far, with the numbers on show."""
        return [attempt.question.name for attempt in self._attempts() if attempt.solved]

    def describe(self) -> str:
        return "\n\n".join([self._title(), *map(in_words, self._questions)])

    def _title(self) -> str:
        return self._say("crew.title", lesson=self._lesson, title=bank.title(self._lesson, self.lang))

    def _attempts(self) -> list[Attempt]:
        return [Attempt(question, self._seed) for question in self._questions]

    def _act(self, action: str, typed: str) -> None:
        attempts, place = self._attempts(), self._place or 0
        asked, self._asking = self._asking, action if action in _HAND_OVER else ""
        self._note = ""
        if action == "go" and typed in map(str, range(len(attempts))):
            self._place = int(typed)
        elif action == "next":
            self._place = _first_open(attempts, place + 1)
        elif action == "numbers":
            self._use_numbers(typed)
        elif action == "new":
            # Above any register, and one more each time, so that every exercise changes.
            own = self._seed if isinstance(self._seed, int) else 0
            store.remember(_NUMBERS, own + 1 if 100 <= own < _MOST else Random().randrange(100, 900))
        elif action == "standard":
            store.forget(_NUMBERS)
        elif action == "sure" and asked:
            self._hand_over(asked)
            return
        self._show(act_on(attempts[place], action, typed))

    def _hand_over(self, action: str) -> None:
        try:
            _HAND_OVER[action]()
            self._note = self._say(f"crew.done_{action}")
        except Refusal as refusal:
            self._note = explain(refusal, self.lang)
        self._show()

    def _use_numbers(self, typed: str) -> None:
        with suppress(BadInput):
            number = parse(typed, self.lang).value
            if number.denominator == 1 and 1 <= number <= _MOST:
                store.remember(_NUMBERS, int(number))
                return
        self._note = self._say("crew.bad_number", most=_MOST)

    def _on_new_pupil(self) -> None:
        self._place, self._note, self._asking, self._cleared = None, "", "", True
        super()._on_new_pupil()
        self._cleared = False

    def _show(self, verdict: Verdict | None = None) -> None:
        saved = store.recall(_NUMBERS)
        seed = self._seed if self._fixed else saved if type(saved) is int and 1 <= saved <= _MOST else None
        if seed != self._seed:
            self._seed, self._place, verdict = seed, None, None
            self._questions = bank.exercises(self._lesson, seed=seed, lang=self.lang)
        attempts = self._attempts()
        if self._place is None:
            self._place = _first_open(attempts, 0)
        attempt = attempts[self._place]
        state = progress(attempt, verdict)
        if attempt.solved:
            state["remarks"].append(self._say("card.recruited"))
            if not all(each.solved for each in attempts):
                state["actions"].insert(0, {"do": "next", "label": self._say("card.next"), "main": True})
            elif not self._fixed:
                state["actions"].insert(0, {"do": "new", "label": self._say("crew.new")})
        self._draw(posed(attempt.question, attempt.key), state, self._crew(attempts))

    def _crew(self, attempts: list[Attempt]) -> dict[str, Any]:
        vikings = shuffled(Deck.standard().cards, Random(f"crew {self._lesson} {self._seed}"))
        seats = []
        for attempt, viking in zip(attempts, vikings, strict=False):
            status = "star" if attempt.first_time else "solved" if attempt.solved else "open"
            seats.append(
                {
                    "status": status,
                    "label": self._say(f"crew.{status}", name=attempt.question.name),
                    "svg": card_svg(viking, lang=self.lang) if attempt.solved else "",
                }
            )
        solved, stars = sum(a.solved for a in attempts), sum(a.first_time for a in attempts)
        cheer = [self._say("crew.done"), self._say("crew.stars", n=stars) if stars else ""]
        return {
            "words": lookup(self.lang, "exercises.crew"),
            "title": self._title(),
            "ship": ship_svg(lang=self.lang),
            "back": back_svg(lang=self.lang),
            "seats": seats,
            "place": self._place,
            "progress": self._say("crew.progress", n=solved, total=len(seats)),
            "cheer": " ".join(cheer) if solved == len(seats) else "",
            "version": "" if self._seed is None else self._say("crew.version", seed=self._seed),
            "fixed": self._fixed,
            "note": self._note,
            "asking": self._asking,
            "can_undo": store.can_bring_back(),
            "cleared": self._cleared,
        }


def _first_open(attempts: list[Attempt], start: int) -> int:
    """The next exercise still to do, going round; the last one when all are solved."""
    places = [(start + step) % len(attempts) for step in range(len(attempts))]
    return next((place for place in places if not attempts[place].solved), len(attempts) - 1)
