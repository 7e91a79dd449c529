"""The private view's tabs for a lesson: the teacher's notes on the step, and where each pupil is."""

from collections.abc import Sequence

from ..activities import parts
from ..activities.class_plot import named
from ..activities.explain import Explain
from ..activities.guess import Guess
from ..activities.lesson import heading_of, label_of, story_html
from ..activities.parts import Maybe
from ..activities.prediction import Prediction
from ..locales import BadInput
from . import lead, polling
from .aids_view import AidsView
from .helm import Helm, solution
from .server import Server
from .work import Work

MOST_PICKED = 4


class Notes(Helm):
    def __init__(self, server: Server, lang: str) -> None:
        super().__init__(server, lang)
        self._arrived: list[str] = []  # a new sentence goes last, so that no other moves from under a finger

    def do_pause(self, on: bool) -> None:
        polling.pause(self.room, on)

    def do_pace(self, last: int) -> None:
        lead.go(self.room, self.led, self.led.place, last)

    def do_pick(self, which: str, on: bool) -> None:
        written = dict(self.gathering().sentences().values())
        picked = [each for each in self.led.shown.picked if each in written and each != which]
        if on and len(picked) >= MOST_PICKED:
            raise BadInput("room.bad.picked", most=MOST_PICKED)
        lead.show(self.room, self.led, picked=picked + [which] * on)

    def whole_page(self) -> Sequence[Maybe]:
        led = self.led
        if not led.open:
            return [
                self.helm(),
                parts.words(led.lesson.title(self.lang), "title"),
                self._plan(),
                self.lessons(),
            ]
        if led.is_own_pace:
            main = [self.places(), *(part for place in led.open for part in self._notes(place))]
        else:
            main = [*self._notes(led.place), self.exercise_choice(), *self._answers(), self._story()]
        pause = parts.switch("pause", self.word("pause"), value=self.room.paused)
        side = parts.stack(not led.is_own_pace and self._missing(), pause, self._pace(), self._coming())
        plan = parts.fold(self.word("plan"), self._plan())
        return [self.helm(), parts.group(parts.stack(*main), side, look="beside"), plan, self.lessons()]

    def _notes(self, place: int) -> list[Maybe]:
        steps = self.led.lesson.steps
        step, begins = steps[place], sum(each.minutes for each in steps[:place])
        timing = self.word("minutes", n=step.minutes, first=begins, last=begins + step.minutes)
        title = parts.words(label_of(self.led.lesson, place, self.lang), "title")
        ask = step.words("ask", self.lang)
        return [
            parts.group(title, parts.words(timing if step.minutes else self.word("spare"), "muted")),
            named("notes", parts.stack(parts.words(step.words("notes", self.lang)))),
            bool(ask)
            and named("ask", parts.stack(parts.words(self.word("ask"), "heading"), parts.words(ask))),
        ]

    def _story(self) -> Maybe:
        story = story_html(self.led.step, self.lang)
        return bool(story) and parts.fold(self.word("story"), parts.markup(story))

    def _answers(self) -> list[Maybe]:
        gathering = self.gathering()
        activity, lock = gathering.activity, gathering.lock
        if exercise := self.exercise:
            prompt = parts.words(exercise.question.prompt, "heading")
            return [prompt, gathering.first_tries(exercise, True), self.worked(exercise)]
        if gathering.exercises:
            rows = [
                [each.question.name, each.question.prompt, each.question.answer_text]
                for each in gathering.exercises
            ]
            return [self.solved(), parts.table([["", self.word("question"), self.word("key")], *rows])]
        if isinstance(activity, Explain):
            example = bool(activity.example) and solution(self.word("example"), activity.example)
            return [parts.words(activity.question, "heading"), example, self._sentences()]
        if not lock:
            return []
        said = lock.prediction.remarks(None, revealed=True) if isinstance(lock.prediction, Prediction) else []
        pieces = activity.telling.pieces if isinstance(activity, Guess) else ()
        told = "\n".join(piece for piece in pieces if isinstance(piece, str))
        return [
            parts.words(lock.prediction.prompt, "heading"),
            bool(said or told) and solution(" ".join(said), told),
            isinstance(lock.prediction, Prediction) and gathering.guesses(True),
        ]

    def _sentences(self) -> Maybe:
        written, picked = self.gathering().sentences(), self.led.shown.picked
        self._arrived = [name for name in dict.fromkeys([*self._arrived, *written]) if name in written]
        rows = (
            parts.group(
                parts.switch("pick", words, of=which, value=which in picked), parts.words(name, "muted")
            )
            for name in self._arrived
            for which, words in [written[name]]
        )
        return named("written", parts.stack(parts.words(self.word("pick", most=MOST_PICKED), "muted"), *rows))

    def _missing(self) -> Maybe:
        gathering = self.gathering()
        roll = gathering.roll(self.exercise) if gathering.activity else {}
        waiting = sorted(name for name, has in roll.items() if not has)
        away = sorted(name for name, pupil in self.room.pupils.items() if not pupil.is_here)
        lists = (
            parts.stack(parts.words(self.word(key), "heading"), parts.words(", ".join(names)))
            for key, names in (("missing", waiting), ("away", away))
            if names
        )
        return named("missing", parts.stack(self.count(), *lists))

    def _pace(self) -> Maybe:
        led = self.led
        later = {place: str(place + 1) for place in range(led.place + 1, len(led.lesson.steps))}
        options = {led.place: self.word("together"), **later}
        return bool(later) and parts.choice("pace", self.word("pace"), options, value=led.open[-1])

    def _coming(self) -> Maybe:
        led = self.led
        if led.open.stop == len(led.lesson.steps):
            return None
        kind = self.word(f"kind.{led.lesson.steps[led.coming].kind}")
        return parts.words(self.word("coming", step=kind), "muted")

    def _plan(self) -> Maybe:
        lesson = self.led.lesson
        rows = [
            [
                f"{n + 1}. {heading_of(lesson, n, self.lang)}\n{self.word(f'kind.{step.kind}')}",
                str(step.minutes or "–"),
                step.words("notes", self.lang),
            ]
            for n, step in enumerate(lesson.steps)
        ]
        return parts.table([[self.word(each) for each in ("step", "minutes_head", "notes")], *rows])


class Places(Helm):
    """A row for each pupil, and a column for each step that has asked something of them."""

    def __init__(self, server: Server, lang: str) -> None:
        super().__init__(server, lang)
        self._aids = AidsView(server, lang)

    def whole_page(self) -> Sequence[Maybe]:
        led, room = self.led, self.room
        if not room.pupils:
            return [self.helm(), parts.words(self.say("room.panel.nobody"), "muted")]
        asking = [n for n in sorted(led.visited) if led.lesson.steps[n].kind not in ("story", "game")]
        head = [f"{n + 1}\n{self.word(f'kind.{led.lesson.steps[n].kind}')}" for n in asking]
        rows = [
            [name, self._where(work), *(self._mark(work, place) for place in asking)]
            for name, work in sorted(room.leading.work.items())
        ]
        table = parts.table([[self.word("pupil"), self.word("step"), *head], *rows])
        aids, marks = self.inside("aids", self._aids), parts.words(self.word("marks"), "muted")
        return [self.helm(), aids, marks, named("places", parts.stack(table))]

    def _where(self, work: Work) -> str:
        place = str(self.led.place_of(work) + 1) if self.led.open else "–"
        return place if self.room.pupils[work.name].is_here else f"{place} · {self.say('room.panel.away')}"

    def _mark(self, work: Work, place: int) -> str:
        gathering = self.gathering(place)
        solved = gathering.solved(work)
        if gathering.step.kind == "exercises":
            return f"{sum(solved)}/{len(solved)}"
        return "" if not gathering.has_answered(work) else "✓" if all(solved) else "…"
