"""A lesson's exercises, one at a time. Each one solved brings a viking aboard."""

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from ..art import ship_svg
from ..art.names import name_of
from ..course import bank
from ..course.answers import parse
from ..course.attempt import Attempt
from ..course.question import Verdict
from ..course.work import NUMBERS, SharedStore, key_of
from ..engine import Deck
from ..engine.chance import shuffled
from ..locales import BadInput
from . import parts
from .asking import Asking
from .exercise import act_on, progress
from .explorer import Learner
from .paged import Paged
from .parts import Maybe
from .posing import in_words, posed

_MOST = 9999


class Exercises(Asking):
    """The exercises of a lesson, by its number, or a list of any exercises, such as ["3.2", "4.1"].

    With no `seed` they start with the standard numbers, and a learner may ask for numbers of their own.
    With a seed, the numbers are fixed.
    """

    def __init__(
        self, learner: Learner, lesson: int | Sequence[str], *, seed: int | str | None = None
    ) -> None:
        super().__init__(learner)
        self.which, self._fixed, self._seed = lesson, seed is not None, seed
        self._chance = Random(learner.seed)
        self._questions = bank.chosen(lesson, seed=seed, lang=self.lang)
        self._place: int | None = None
        self._verdict: Verdict | None = None
        self._asking = ""
        self.handing: Paged | None = None  # for a host that has no other place for it
        self.told_of: Container[int] = ()  # the places of those whose answers a teacher has revealed

    @property
    def attempts(self) -> list[Attempt]:
        """With the numbers that the store asks for by now."""
        saved = self.store.recall(NUMBERS)
        seed = self._seed if self._fixed else saved if type(saved) is int and 1 <= saved <= _MOST else None
        if seed != self._seed:
            self._seed, self._place, self._verdict = seed, None, None
            self._questions = bank.chosen(self.which, seed=seed, lang=self.lang)
        return [Attempt(question, self.store, key_of(question, seed)) for question in self._questions]

    @property
    def done(self) -> bool:
        return all(attempt.solved for attempt in self.attempts)

    def describe(self) -> str:
        return "\n\n".join([self._title(), *(in_words(attempt.question) for attempt in self.attempts)])

    def reload(self) -> None:
        super().reload()
        self._place, self._verdict, self._asking, self.notice = None, None, "", ""
        if self.handing:
            self.handing.reload()

    def answer(self, message: Mapping[str, Any]) -> None:
        attempts, place = self.attempts, self._place or 0
        self._verdict, self._asking, self.notice = act_on(attempts[place], message), "", ""
        if message["do"] == "next":
            self._place = _first_open(attempts, place + 1)
        elif message["do"] == "new":
            self.do_new_numbers()

    def do_go(self, place: int) -> None:
        self._place, self._verdict = place, None

    def turn_to(self, key: object) -> None:
        """To the exercise that an answer was meant for, which a page may have kept over a restart."""
        keys = [attempt.key for attempt in self.attempts]
        if key in keys and keys.index(str(key)) != self._place:
            self.do_go(keys.index(str(key)))

    def do_numbers(self, typed: str) -> None:
        with suppress(BadInput):
            number = parse(typed, self.lang).value
            if number.denominator == 1 and 1 <= number <= _MOST:
                return self.store.remember(NUMBERS, int(number))
        raise BadInput("exercises.crew.bad_number", most=_MOST)

    def do_new_numbers(self) -> None:
        # Above any register, and one more each time, so that every exercise changes.
        own = self._seed if isinstance(self._seed, int) else 0
        self.store.remember(NUMBERS, own + 1 if 100 <= own < _MOST else self._chance.randrange(100, 900))

    def do_standard(self) -> None:
        self.store.forget(NUMBERS)

    def do_ask(self, about: str) -> None:
        self._asking, self.notice = about, ""

    def do_stay(self) -> None:
        self._asking = ""

    def do_sure(self) -> None:
        store: Any = self.store
        asked, self._asking = self._asking, ""
        (store.start_afresh if asked == "afresh" else store.bring_back)()
        self.notice = self._word(f"done_{asked}")

    def whole_page(self) -> Sequence[Maybe]:
        attempts = self.attempts
        if self._place is None:
            self._place = _first_open(attempts, 0)
        attempt = attempts[self._place]
        state = progress(attempt, self._verdict, self._place in self.told_of) | self.about_the_store()
        shared = isinstance(self.store, SharedStore)
        if attempt.solved:
            state["remarks"].append(self.say("exercises.card.recruited"))
            if not all(each.solved for each in attempts):
                onward = {"do": "next", "label": self.say("exercises.card.next"), "main": True}
                state["actions"].insert(0, onward)
            elif shared and not self._fixed:
                state["actions"].insert(0, {"do": "new", "label": self._word("new")})
        question = parts.question(posed(attempt.question, attempt.key), state)
        handing = self.inside("hand in", self.handing) if self.handing else None
        return [self._crew(attempts), question, handing, shared and self._settings(self.store)]

    def _word(self, key: str, **values: object) -> str:
        return self.say(f"exercises.crew.{key}", **values)

    def _title(self) -> str:
        if isinstance(self.which, Sequence):
            return self._word("seats")
        return self._word("title", lesson=self.which, title=bank.title(self.which, self.lang))

    def _crew(self, attempts: list[Attempt]) -> Maybe:
        vikings = shuffled(Deck.standard().cards, Random(f"crew {self.which} {self._seed}"))
        statuses = ["star" if each.first_time else "solved" if each.solved else "open" for each in attempts]
        solved, stars = len(attempts) - statuses.count("open"), statuses.count("star")
        cheer = [self._word("done"), self._word("stars", n=stars) if stars else ""]
        version = "" if self._seed is None else " · " + self._word("version", seed=self._seed)
        faces = ["back" if status == "open" else name_of(vikings[n]) for n, status in enumerate(statuses)]
        named = zip(statuses, (attempt.question.name for attempt in attempts), strict=True)
        return {
            "part": "crew",
            "name": "go",
            "value": self._place,
            "options": [[n, self._word(status, name=name)] for n, (status, name) in enumerate(named)],
            "seats": [*map(list, zip(statuses, faces, strict=True))],
            "label": self._word("seats"),
            "title": self._title(),
            "ship": ship_svg(lang=self.lang),
            "progress": self._word("progress", n=solved, total=len(attempts)) + version,
            "cheer": " ".join(cheer) if solved == len(attempts) else "",
        }

    def _settings(self, store: Any) -> Maybe:
        word, asking = self._word, self._asking
        typed = "" if self._seed is None else str(self._seed)
        numbers = parts.group(
            parts.field("numbers", word("number"), 6, submit=word("use"), value=typed, keys="numeric"),
            parts.button("new_numbers", word("new")),
            self._seed is not None and parts.button("standard", word("standard")),
        )
        if asking:
            pupil = parts.confirmation(word(f"ask_{asking}"), word("stay"), word(f"sure_{asking}"))
        else:
            undo = store.can_bring_back() and parts.button("ask", word("undo"), "undo")
            pupil = parts.group(parts.button("ask", word("afresh"), "afresh"), undo)
        return parts.fold(word("options"), not self._fixed and numbers, pupil)


def _first_open(attempts: list[Attempt], start: int) -> int:
    """The next exercise still to do, going round; the last one when all are solved."""
    places = [(start + step) % len(attempts) for step in range(len(attempts))]
    return next((place for place in places if not attempts[place].solved), len(attempts) - 1)
