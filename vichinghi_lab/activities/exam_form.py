"""The part of the Printer's form in which a teacher picks a test's exercises and their points."""

from collections.abc import Mapping
from fractions import Fraction

from ..course import bank, exam
from ..course.lesson import Lesson
from ..course.question import Question
from ..locales import numbers, text
from ..materials.order import exercises_for_a_test
from . import parts
from .parts import Maybe, Part

_HALVES = (*range(11), *range(12, 21, 2), 24, 30, 40)


class ExamForm:
    """`offered` has the lessons by the values of their switches. A menu's value is in half points."""

    def __init__(self, lang: str, offered: Mapping[int | str, tuple[str, int | Lesson]]) -> None:
        self._lang, self._offered = lang, offered
        self._ticked: set[int | str] = set()
        self._asked: dict[str, Question] = {}
        self._practised: dict[int, list[Question]] = {}
        self.points: dict[str, Fraction] = {}  # where they are not the usual ones

    @property
    def lessons(self) -> list[int | Lesson]:
        return [lesson for key, (_, lesson) in self._offered.items() if key in self._ticked]

    def tick(self, key: int | str, on: bool) -> None:
        self._ticked = self._ticked | {key} if on else self._ticked - {key}
        before, self._asked = self._asked, exam.named(exercises_for_a_test(self.lessons, self._lang))
        self._practised = {
            n: [each for each in bank.exercises(n, lang=self._lang) if each.name not in self._asked]
            for n in self.lessons
            if isinstance(n, int)
        }
        # A name such as M1 may have passed to another lesson's exercise.
        kept = {name for name, question in self._asked.items() if before.get(name) == question}
        kept |= {each.name for questions in self._practised.values() for each in questions}
        self.points = {name: points for name, points in self.points.items() if name in kept}

    def give(self, name: str, halves: int) -> None:
        self.points[name] = Fraction(halves, 2)
        if self.points[name] == self._usual(name):
            del self.points[name]

    def part(self) -> Part:
        worth = [*filter(None, map(self._points, {**self._asked, **self.points}))]
        switches = (
            parts.switch("lesson", label, of=key, value=key in self._ticked)
            for key, (label, _) in self._offered.items()
        )
        return parts.stack(
            parts.words(self._say("lessons"), "muted"),
            parts.group(*switches),
            parts.stack(*map(self._row, self._asked.values())),
            parts.stack(
                *(
                    parts.fold(self._say("practised", n=n), *map(self._row, questions))
                    for n, questions in self._practised.items()
                )
            ),
            bool(worth)
            and parts.words(self._say("sum", n=len(worth), points=self._worth(sum(worth))), "note"),
        )

    def _usual(self, name: str) -> int:
        return exam.usual_points(self._asked[name]) if name in self._asked else 0

    def _points(self, name: str) -> Fraction | int:
        return self.points.get(name, self._usual(name))

    def _worth(self, points: Fraction | int) -> str:
        return text(self._lang, "test.points", n=points, points=numbers.trimmed(points, self._lang))

    def _row(self, question: Question) -> Maybe:
        name = question.name
        options = {n: self._worth(Fraction(n, 2)) if n else self._say("left_out") for n in _HALVES}
        halves = int(2 * self._points(name))
        return parts.group(
            parts.words(f"{name} {'★' * question.level} {question.prompt}", "plain" if halves else "muted"),
            parts.menu("points", self._say("points_of", name=name), options, of=name, value=halves),
            look="ends",
        )

    def _say(self, key: str, **values: object) -> str:
        return text(self._lang, f"test.printer.{key}", **values)
