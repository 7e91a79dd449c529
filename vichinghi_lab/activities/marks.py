"""A class's results in one lesson, judged again from what was typed."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from ..course import bank
from ..course.lesson import Lesson
from ..course.own_steps import exercise_names
from ..course.question import Question, Verdict
from ..course.results import Results
from ..course.tries import Tries
from ..locales import LANGUAGES, Refusal, text
from .explorer import Learner
from .steps import activity_of

Mark = Literal["first", "helped", "wrong", "none"]
MARKS: tuple[Mark, ...] = ("first", "helped", "wrong", "none")
Who = int | str  # a number on the register, or else the source of work that has none


@dataclass(frozen=True)
class Go:
    """One pupil at one exercise, in one room or one homework."""

    source: str
    tries: Tries
    question: Question
    verdicts: tuple[Verdict, ...]


def mark_of(goes: list[Go]) -> Mark:
    """Help is a hint, the working, or having been told that an earlier try was wrong."""
    tried = [go for go in goes if go.verdicts]
    if not tried:
        return "none"
    if tried[0].verdicts[0] and not (tried[0].tries.hints or tried[0].tries.shown):
        return "first"
    return "helped" if any(any(go.verdicts) for go in tried) else "wrong"


def mistakes_in(goes: list[Go]) -> list[str]:
    return [*dict.fromkeys(each.mistake for go in goes for each in go.verdicts if each.mistake)]


def nickname_in(source: str) -> str:
    return source.rpartition("/")[2]


class Marks:
    """`columns` has each exercise's heading by its name. `rows` has every pupil, whatever they did.

    `present` are the pupils who are in the room: the source of each, and their number.
    """

    def __init__(self, results: Results, lesson: Lesson, lang: str) -> None:
        self.lesson, self.lang, self._results = lesson, lang, results
        self.columns: dict[str, str] = {}
        self._steps = {step.name: step for step in lesson.steps if step.kind == "exercise"}
        for place, step in enumerate(lesson.steps):
            if step.kind == "exercise":
                self.columns[step.name] = text(lang, "classes.grid.step", n=place + 1)
            elif step.kind == "exercises":
                self.columns |= {name: name for name in exercise_names(step)}
        self._spare = bank.for_tests(lesson.number) if lesson.number else []
        self.rows: dict[Who, dict[str, list[Go]]] = {}
        self._asked: dict[tuple[str, str], Question] = {}
        self._judged: dict[tuple[str, str, Tries], Go | None] = {}

    def refresh(self, present: Mapping[str, int | None] = {}) -> "Marks":
        """Only what has come since the last call is judged."""
        batches = sorted(self._results.batches.items(), key=lambda each: each[1].when)
        numbers = {*range(1, self._results.size + 1), *present.values(), *(b.number for _, b in batches)}
        self.rows = {number: {} for number in sorted(filter(None, numbers))}
        self.rows |= {source: {} for source, number in present.items() if not number}
        wanted = {*self.columns, *self._spare}
        for source, batch in batches:
            for tries in batch.tries.values():
                if tries.name in wanted and (go := self._go(source, batch.lang, tries)):
                    self.rows.setdefault(batch.number or source, {}).setdefault(tries.name, []).append(go)
        self.columns |= {name: name for name in self._spare if any(name in row for row in self.rows.values())}
        return self

    def name(self, who: Who) -> str:
        return str(who) if isinstance(who, int) else nickname_in(who)

    def to_teach(self) -> dict[str, list[Who]]:
        """Who made each mistake, the commonest first."""
        made: dict[str, list[Who]] = {}
        for who, row in self.rows.items():
            for mistake in mistakes_in([go for goes in row.values() for go in goes]):
                made.setdefault(mistake, []).append(who)
        return dict(sorted(made.items(), key=lambda each: (-len(each[1]), each[0])))

    def question(self, name: str, seed: int | str | None = None, lang: str = "") -> Question:
        lang = lang or self.lang
        if name not in self._steps:
            return _of_the_bank(name, seed, lang)
        if (name, lang) not in self._asked:
            self._asked[name, lang] = activity_of(self._steps[name], Learner(lang, 1)).question
        return self._asked[name, lang]

    def _go(self, source: str, lang: str, tries: Tries) -> Go | None:
        if (key := (source, lang, tries)) not in self._judged:
            self._judged[key] = None
            with suppress(Refusal, ValueError):  # a seed that the bank does not take
                verdicts = tuple(self._verdict(tries, typed, lang) for typed in tries.typed)
                self._judged[key] = Go(source, tries, self.question(tries.name, tries.banks_seed), verdicts)
        return self._judged[key]

    def _verdict(self, tries: Tries, typed: str, lang: str) -> Verdict:
        """In the pupil's language, unless it was typed before they changed it."""
        for each in dict.fromkeys((lang, *LANGUAGES)):
            if (verdict := self.question(tries.name, tries.banks_seed, each).check(typed)).is_try:
                break
        return verdict


@lru_cache(maxsize=2048)
def _of_the_bank(name: str, seed: int | str | None, lang: str) -> Question:
    return bank.exercise(name, seed=seed, lang=lang)
