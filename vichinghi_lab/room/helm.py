"""What the projector and the private view share: the buttons that lead, and the step that they are at."""

from collections.abc import Mapping
from typing import Any

from ..activities import parts
from ..activities.class_plot import named
from ..activities.explain import Explain
from ..activities.guess import Guess
from ..activities.lesson import label_of
from ..activities.paged import Paged
from ..activities.parts import Maybe
from ..activities.posing import Message
from ..course import bank
from ..course.attempt import Attempt
from ..course.lesson import Lesson
from . import lead
from .gathering import Gathering
from .led import STAGES, Led
from .room import Room
from .server import Server

_WORDED = {("work", "explorer"), ("answer", "explain")}
_DOING = {
    "exercises": "finished",
    "explain": "answered",
    "guess": "answered",
    "explorer": "begun",
    "code": "begun",
}


class Helm(Paged):
    """Call it on the server's thread. Each button names what it leads to, so a second tap changes nothing."""

    def __init__(self, server: Server, lang: str) -> None:
        super().__init__(lang)
        self._server = server
        self._gathered: tuple[object, dict[int, Gathering]] = None, {}

    @property
    def room(self) -> Room:
        return self._server.room

    @property
    def led(self) -> Led:
        return lead.lesson_of(self.room)

    def handle(self, message: Mapping[str, Any]) -> Message | None:
        if message.get("do") != "step":
            self.state()  # the other view may have led on since this one was drawn
        return super().handle(message)

    def gathering(self, place: int | None = None) -> Gathering:
        led = self.led
        if self._gathered[0] != (led, led.table):
            self._gathered = (led, led.table), {}
        if (place := led.place if place is None else place) not in self._gathered[1]:
            self._gathered[1][place] = Gathering(self.room, led, place, self.lang)
        return self._gathered[1][place]

    @property
    def exercise(self) -> Attempt | None:
        """The step's one, or the one of its set that is being discussed."""
        listed, chosen = self.gathering().exercises, self.led.shown.exercise
        if self.led.step.kind == "exercise":
            return listed[0]
        return listed[chosen] if chosen is not None and chosen in range(len(listed)) else None

    def word(self, key: str, **values: object) -> str:
        return self.say(f"room.lead.{key}", **values)

    def do_next(self, place: int) -> None:
        lead.go(self.room, self.led, place)

    do_back = do_go = do_next

    def do_return(self) -> None:
        lead.go(self.room, self.led, self.led.place, self.led.open[-1])

    def do_stage(self, stage: str) -> None:
        lead.show(self.room, self.led, stage=stage)

    do_hide = do_stage

    def do_exercise(self, place: int) -> None:
        lead.show(self.room, self.led, stage="", exercise=None if place < 0 else place)

    def do_lesson(self, which: int | str) -> None:
        own = self.room.leading.known.get(str(which))
        lead.choose(self.room, own.lesson if own else Lesson.load(which))

    def helm(self) -> Maybe:
        """The main button is whatever comes next: more of this step, or the next step."""
        led = self.led
        uncover, later = self.uncover(), led.open.stop < len(led.lesson.steps)
        is_away = bool(led.open) and self.room.leading.for_all is not led
        if is_away:
            uncover = parts.button("return", self.word("return"), main=True)
        onward = self.word("begin") if not led.open else self.say("lesson.next")
        if led.coming > led.open.stop:
            onward += f" → {led.coming + 1}"
        buttons = (
            self._move("back", self.say("lesson.back"), led.previous, off=not led.place),
            self._trail(),
            self.hide(),
            uncover,
            self._move("next", onward if later else self.word("end"), led.coming, not uncover, not later),
        )
        return named("helm", parts.group(*buttons))

    def uncover(self) -> Maybe:
        now = STAGES.index(self.led.shown.stage)
        stage = next((each for each in self._stages() if STAGES.index(each) > now), None)
        if not stage:
            return None
        kind = self.led.step.kind
        label = self.word(f"{stage}_{kind}" if (stage, kind) in _WORDED else stage)
        return parts.button("stage", label, stage, main=True)

    def hide(self) -> Maybe:
        is_shown = bool(self.led.shown.stage and self._stages())
        return is_shown and parts.button("hide", self.word("hide"), "")

    def lessons(self) -> Maybe:
        """Those of the course, and any of the teacher's own that this room has had."""
        known = self.room.leading.known.values()
        titles = {n: f"{n}. {bank.title(n, self.lang)}" for n in bank.LESSONS}
        own = {led.key: led.lesson.title() for led in known if led.is_teachers}
        choice = parts.choice("lesson", "", {**titles, **own}, value=self.led.lesson.number or self.led.key)
        return parts.fold(self.word("another"), choice)

    def exercise_choice(self) -> Maybe:
        if self.led.step.kind != "exercises":
            return None
        names = dict(enumerate(each.question.name for each in self.gathering().exercises))
        chosen = self.led.shown.exercise
        options = {-1: self.word("all_exercises"), **names}
        return parts.choice("exercise", self.word("discuss"), options, value=-1 if chosen is None else chosen)

    def count(self) -> Maybe:
        step, gathering = self.led.step, self.gathering()
        if not gathering.activity:
            return None
        roll = gathering.roll(self.exercise)
        doing = "guessed" if gathering.lock else "answered" if self.exercise else _DOING[step.kind]
        done = sum(roll.values())
        return parts.progress(done, len(roll) or 1, self.word(doing, n=done, pupils=len(roll)))

    def worked(self, exercise: Attempt) -> Maybe:
        question, html = exercise.question, getattr(self.gathering().activity, "working_html", "")
        answer = self.word("right", answer=question.answer_text)
        return solution(answer, question.working, bool(html) and parts.markup(html))

    def places(self) -> Maybe:
        """How many pupils are at each of the open steps."""
        led, room = self.led, self.room
        at = [led.place_of(room.leading.work[name]) for name, pupil in room.pupils.items() if pupil.link]
        return tally({label_of(led.lesson, n, self.lang): at.count(n) for n in led.open}, len(at))

    def solved(self) -> Maybe:
        """How many have solved each exercise of the set."""
        gathering = self.gathering()
        solved = [*map(gathering.solved, gathering.works)]
        names = (self.word("solved", name=each.question.name) for each in gathering.exercises)
        return tally({name: sum(row[n] for row in solved) for n, name in enumerate(names)}, len(solved))

    def _stages(self) -> list[str]:
        led = self.led
        if not led.open or led.is_own_pace or led.step.kind in ("story", "game", "code"):
            return []
        gathering = self.gathering()
        activity = gathering.activity
        if isinstance(activity, Explain):
            return ["answer"] * bool(activity.example)
        if isinstance(activity, Guess):
            return ["work", "answer"][
                : 1 + bool(activity.prediction.truth is not None or activity.telling.pieces)
            ]
        if led.step.kind == "exercises" and not self.exercise:
            return []
        return [*["packs"] * bool(gathering.packs()), "work", "answer"]

    def _move(self, name: str, label: str, place: int, main: bool = False, off: bool = False) -> Maybe:
        return parts.button(name, label, place, main=main and not off, off=off) | {"move": name}

    def _trail(self) -> Maybe:
        led = self.led
        places = range(len(led.lesson.steps))
        options = {place: label_of(led.lesson, place, self.lang) for place in places}
        spare = [*filter(led.is_spare, places)]
        options |= {place: f"{options[place]} · {self.word('spare')}" for place in spare}
        done = [place in led.visited for place in places]
        here = led.place if led.open else None
        trail = parts.choice("go", self.say("lesson.steps"), options, done=done)
        return trail | {"part": "trail", "value": here, "spare": spare}


def tally(counts: Mapping[str, int], most: int) -> Maybe:
    bars = [{"value": None, "label": label, "count": n, "right": None} for label, n in counts.items()]
    return {"part": "bars", "bars": bars, "most": most}


def solution(answer: str, working: str = "", *more: Maybe) -> Maybe:
    lines = (parts.words(line) for line in working.splitlines())
    return named("solution", parts.stack(parts.words(answer, "heading"), *lines, *more))
