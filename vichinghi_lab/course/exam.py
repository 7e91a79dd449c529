"""A test: which exercises, for how many points, and versions of it that neighbours cannot copy from."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from hashlib import sha256
from random import Random
from string import ascii_uppercase

from ..locales import BadInput
from . import bank
from .bank.exam import alike
from .question import Question

MOST_QUESTIONS, MOST_VERSIONS, MOST_POINTS = 60, 20, 100
SHORT = "Z"  # a letter like the others, so that the sheet does not single its pupil out
_SHORT_SHARE = 0.7
_POOL = 30


@dataclass(frozen=True)
class Version:
    letter: str
    asked: Mapping[int, tuple[Question, Fraction]]  # with its points, by its place in the whole test

    @property
    def total(self) -> Fraction:
        return sum((points for _, points in self.asked.values()), Fraction(0))

    @property
    def code(self) -> str:
        """On a sheet and on its key, to show that they belong together."""
        asked = [(q.prompt, q.choices, str(q.answer), str(points)) for q, points in self.asked.values()]
        return sha256(repr(asked).encode()).hexdigest()[:4]


def named(questions: Iterable[Question]) -> dict[str, Question]:
    """By name. A teacher's own have none, and become M1, M2…"""
    found, own = {}, 0
    for question in questions:
        if not question.name:
            own += 1
            question = replace(question, name=f"M{own}", level=2)
        found[question.name] = question
    return found


def usual_points(question: Question) -> int:
    return question.level + 1


def marked(questions: Iterable[Question], also: object, lang: str) -> list[tuple[Question, Fraction]]:
    """`also` names more exercises, or maps names to points. With 0 points an exercise is left out."""
    found = named(questions)
    points = {name: Fraction(usual_points(question)) for name, question in found.items()}
    if not isinstance(also, Mapping):
        also = dict.fromkeys(map(str, also) if isinstance(also, list | tuple) else [str(also)])
    for given, worth in also.items():
        if (name := str(given).strip().upper()) not in found:
            if re.fullmatch(r"M[0-9]+", name):
                raise BadInput("test.refusal.own", lang, given=name[:40])
            found[name] = bank.exercise(given, lang=lang)
        points[name] = Fraction(usual_points(found[name])) if worth is None else _points(worth, name, lang)
    kept = [(found[name], worth) for name, worth in points.items() if worth]
    if not 1 <= len(kept) <= MOST_QUESTIONS:
        raise BadInput(f"test.refusal.{'many' if kept else 'empty'}", lang, most=MOST_QUESTIONS)
    return kept


def _points(given: object, name: str, lang: str) -> Fraction:
    typed = str(given).strip().replace(",", ".")
    if re.fullmatch(r"[0-9]{1,3}(\.[05]0?|/2)?", typed) and Fraction(typed) <= MOST_POINTS:
        return Fraction(typed)
    raise BadInput("test.refusal.points", lang, name=name, given=f"{given!s:.40}", most=MOST_POINTS)


def versions(asked: Sequence[tuple[Question, Fraction]], count: int, seed: int | str | None) -> list[Version]:
    """A, B… and last the short one, without the hardest. One more version changes no earlier letter."""
    columns = [_varied(question, count + 1, Random(f"test {seed} {question.name}")) for question, _ in asked]
    every = range(len(asked))
    easiest = sorted(every, key=lambda place: asked[place][0].level)[: round(_SHORT_SHARE * len(asked))]
    places = {letter: [*every] for letter in ascii_uppercase[:count]} | {SHORT: sorted(easiest)}
    return [
        Version(letter, {place: (columns[place][n], asked[place][1]) for place in kept})
        for n, (letter, kept) in enumerate(places.items())
    ]


def share_an_answer(one: Question, other: Question) -> bool:
    if one.choices:
        return one.choices[int(one.answer)] == other.choices[int(other.answer)]
    return alike(one.answer, other.answer)


def _varied(question: Question, count: int, rng: Random) -> list[Question]:
    """Each differs from the one before. If it can, also from the first, which is next when the letters start
    again, and then from all the rest."""

    def least(clashes: list[bool]) -> tuple[object, ...]:
        return clashes[-1:], clashes[:1], sum(clashes)

    start, is_own = int(rng.random() * 10**6), question.name.startswith("M")
    seeds = () if is_own else range(start, start + _POOL)
    pool = [bank.exercise(question.name, seed=seed, lang=question.lang) for seed in seeds] or [question]
    found: list[Question] = []
    for _ in range(count):
        best = min(pool, key=lambda each: least([share_an_answer(each, other) for other in found]))
        pool = [*(each for each in pool if each is not best), best]
        if best.choices:
            places = sorted(range(len(best.choices)), key=lambda _: rng.random())
            best = _turned(best, min(places, key=lambda at: least([at == other.answer for other in found])))
        found.append(best)
    return found


def _turned(question: Question, place: int) -> Question:
    """The same choices, moved round until the right one is at that place."""
    count, by = len(question.choices), place - int(question.answer)
    choices = tuple(question.choices[(at - by) % count] for at in range(count))
    return replace(
        question,
        choices=choices,
        answer=Fraction(place),
        answer_text=f"{ascii_uppercase[place]}) {choices[place]}",
        mistakes=tuple(replace(each, value=(each.value + by) % count) for each in question.mistakes),
    )
