"""Homework as the fragment of a link, `hw1-5f3a9c-4.1-4.2-…`: a version, a class, names and a checksum.

It holds only names from the course, so a link can put no words of its own on the site.
"""

import re
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache

from ..locales import BadInput, text
from . import bank
from .lesson import Lesson
from .step import Step

VERSION = 1
MOST_STEPS = 16
MOST_LETTERS = 800
CREW, HAND_IN = "crew", "hand_in"  # the names of the two steps that every homework may end with

_LINK = re.compile(r"(hw([0-9]{1,3})-(?:([0-9a-f]{6})-)?([a-z0-9.-]+))-([0-9a-f]{8})")


@dataclass(frozen=True, repr=False)
class Homework(Lesson):
    """The chosen steps, then the chosen exercises, then the hand-in. One choice always has the same name."""

    names: tuple[str, ...] = ()
    tag: str = ""  # of the class that it was set for, if any: it ends the name, and so comes back in a code

    @classmethod
    def of(cls, names: Collection[str], tag: str = "") -> "Homework":
        lessons = [n for n in bank.LESSONS if any(name.startswith(f"{n}.") for name in names)]
        steps = [step for n in lessons for step in steps_on_offer(n) if step.name in names]
        exercises = [name for n in lessons for name in bank.for_practice(n) if name in names]
        if not names or len(steps) + len(exercises) != len(names):
            raise BadInput("homework.bad.link_unknown")
        if len(steps) > MOST_STEPS or len(exercises) > bank.MOST_CHOSEN:
            raise BadInput("homework.bad.too_many", steps=MOST_STEPS, exercises=bank.MOST_CHOSEN)
        chosen = (*(step.name for step in steps), *exercises)
        if exercises:
            steps.append(Step("exercises", CREW, 1, "crew", "Exercises", options={"which": exercises}))
        steps.append(Step("story", HAND_IN, 1, HAND_IN))
        name = f"hw-{_checksum(_body(chosen))}" + f"-{tag}" * bool(tag)
        return cls(name, tuple(steps), names=chosen, tag=tag)

    @classmethod
    def in_link(cls, fragment: str) -> "Homework":
        """What a chat leaves after the checksum, such as a full stop, does no harm."""
        found = _LINK.match(fragment[:MOST_LETTERS].lower())
        if not found or _checksum(found[1]) != found[5]:
            raise BadInput("homework.bad.link_cut")
        if int(found[2]) != VERSION:
            raise BadInput("homework.bad.link_unknown")
        names = (name.partition(".") for name in found[4].split("-"))
        return cls.of([f"{lesson}.{own.replace('.', '_')}" for lesson, _, own in names], found[3] or "")

    @property
    def fragment(self) -> str:
        body = _body([*filter(None, [self.tag]), *self.names])
        return f"{body}-{_checksum(body)}"

    def title(self, lang: str | None = None) -> str:
        return text(lang, "homework.title")

    def game_before(self, step: Step) -> Step | None:
        """That of the step's own lesson, so that an explorer has the deck that its story speaks of."""
        if step.name not in self.names:
            return None
        lesson = Lesson.load(int(step.name.partition(".")[0]))
        return lesson.game_before(next(each for each in lesson.steps if each.name == step.name))


@cache
def steps_on_offer(lesson: int) -> tuple[Step, ...]:
    """Each under the heading that it has in its lesson. Exercises are chosen one by one."""
    part, steps = "story", []
    for step in Lesson.load(lesson).steps:
        part = step.part or part
        if step.kind != "exercises":
            steps.append(replace(step, part=part))
    return tuple(steps)


def tag_of(class_name: str) -> str:
    """It follows from the name alone, so that a link made at home fits the class on the school's computer."""
    return _checksum("".join(class_name.casefold().split()))[:6]


def tag_in(homework: str) -> str:
    """That of the class for which the homework of this name was set. A lesson has none."""
    found = re.fullmatch(r"hw-[0-9a-f]{8}-([0-9a-f]{6})", homework)
    return found[1] if found else ""


def _body(names: Sequence[str]) -> str:
    """A chat would take two underscores for italics."""
    return "-".join([f"hw{VERSION}", *names]).replace("_", ".")


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"
