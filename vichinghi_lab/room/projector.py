"""A lesson on the projector: the step's story, and the class's work as one.

Nothing here ties an answer to a pupil, or holds a right answer before the teacher has revealed it.
"""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from ..activities import parts
from ..activities.class_plot import named
from ..activities.explain import Explain
from ..activities.explorer import Explorer
from ..activities.guess import Guess
from ..activities.lesson import step_page
from ..activities.parts import Maybe, Part
from ..activities.posing import Message
from ..art.names import name_of
from ..course.question import Question
from . import polling
from .helm import Helm, solution
from .led import Led

# A lower chart is one row of dots, which a whole screen would only spread thin.
_FILLS_A_SCREEN = 200
_LONG_PROMPT = 160
_FEW_CARDS = 8
_LINE, _LINES = 66, 14  # the letters in a line of a table, and the lines on a screen


class Projector(Helm):
    """The panel fills the part "room" with the QR code and the tables."""

    # Where the pupils' own questions are open, and at which screenful. 0 is the step's own work.
    _leaf: tuple[object, int] = None, 0

    def do_leaf(self, number: int) -> None:
        self._leaf = self.gathering(), number

    def handle(self, message: Mapping[str, Any]) -> Message | None:
        reply = super().handle(message)
        if message.get("do") == "fit" and isinstance(explorer := self.gathering().activity, Explorer):
            explorer.width = self.width
        return reply

    def whole_page(self) -> Sequence[Maybe]:
        led = self.led
        if not led.open:
            title = parts.words(led.lesson.title(self.lang), "title")
            opening = parts.group(title, parts.words(self.word("or_start"), "muted"), self.lessons())
            return [self.helm(), named("opening", opening), parts.hosted("room")]
        if led.is_own_pace:
            said = self.word("own_pace", first=led.place + 1, last=led.open.stop)
            return [self.helm(), named("pace", parts.stack(parts.words(said, "title"), self.places()))]
        is_last = led.place == len(led.lesson.steps) - 1
        return [self.helm(), self.step_shown(), is_last and self.lessons()]

    def step_shown(self) -> Maybe:
        led = self.led
        asked, work = self._asked(), self._work()
        if own := self._own_questions():
            leaves = _leaves(own["rows"])
            at = min(self._leaf[1], len(leaves)) if self._leaf[0] is self.gathering() else 0
            onward = (at + 1) % (len(leaves) + 1)
            words = "back" if not onward else "more" if at else "open"
            label = self.say(f"{own['words']}.{words}", at=onward, of=len(leaves))
            turn = named("leaf", parts.group(parts.button("leaf", label, onward)))
            asked = [turn] if at else [turn, *asked]
            work = leaves[at - 1] if at else work
        below = named("asked", parts.stack(*asked)) if any(asked) else None
        page = step_page(led.worded(self.lang), led.place, self.lang, self.count(), below, work)
        is_full = work and (self.exercise or led.step.kind != "exercises")
        return named("full" if is_full else "story", parts.stack(page))

    def _asked(self) -> list[Maybe]:
        gathering = self.gathering()
        if isinstance(gathering.activity, Explain):
            return [_prompt(gathering.activity.question, self.lang)]
        if self.exercise or isinstance(gathering.activity, Guess):
            question = self.exercise.question if self.exercise else gathering.activity.prediction.question
            return [self.exercise_choice(), *_posed(question, listed=not self.led.shown.stage)]
        if gathering.lock:
            question = getattr(gathering.lock.prediction, "question", None)
            if question and not self.led.shown.stage:
                return _posed(question, listed=True)
            return [_prompt(gathering.lock.prediction.prompt, self.lang)]
        return [self.exercise_choice()]

    def _work(self) -> Maybe:
        led, gathering = self.led, self.gathering()
        activity, stage = gathering.activity, led.shown.stage
        revealed = stage == "answer"
        if led.step.kind == "game":
            return parts.hosted("room")
        if isinstance(activity, Explain):
            return self._sentences(activity.example if revealed else "")
        if led.step.kind == "exercises" and not self.exercise:
            return self.solved()
        if not stage:
            return None
        if exercise := self.exercise:
            worked = revealed and self.worked(exercise)
            return named("answers", parts.stack(gathering.first_tries(exercise, revealed), worked))
        if isinstance(activity, Guess):
            told = revealed and self._told(activity)
            return named("answers", parts.stack(gathering.guesses(revealed), told))
        if stage == "packs" and (plot := gathering.packs()):
            heading = plot.heading(self.word("tops") if gathering.are_tops else "")
            return named("packs", parts.stack(heading, parts.chart(plot.chart(), caption=False)))
        return _fitted(gathering.together(revealed)) if isinstance(activity, Explorer) else None

    def _own_questions(self) -> Part | None:
        """A table under its head, if the class's work on an explorer is shown and has one."""
        gathering, stage = self.gathering(), self.led.shown.stage
        if stage not in ("work", "answer") or not isinstance(gathering.activity, Explorer):
            return None
        shown = (gathering.together(stage == "answer") or {}).get("parts", ())
        return next((part for part in shown if part and part.get("of") == "own"), None)

    def _told(self, guess: Guess) -> Maybe:
        answer = " ".join(guess.prediction.remarks(None, revealed=True))
        return solution(answer, "", guess.telling.on(self))

    def _sentences(self, example: str) -> Maybe:
        """One that was changed since it was picked has another digest, and so leaves the screen."""
        written = dict(self.gathering().sentences().values())
        picked = [parts.words(written[each]) for each in self.led.shown.picked if each in written]
        model = example and solution(self.word("example"), example)
        return bool(picked or model) and named("sentences", parts.stack(*picked, model or None))


class ExplorerProjector(Projector):
    """For an explorer that was sent by itself."""

    @property
    def led(self) -> Led:
        assert self.room.leading.explorer
        return self.room.leading.explorer

    def do_off(self) -> None:
        polling.carry_on(self.room)

    def whole_page(self) -> Sequence[Maybe]:
        if not self.room.leading.explorer:
            return []
        leading = self.room.leading
        if self.led in (leading.for_all, *leading.for_some.values()):
            tablets = parts.button("off", self.say(f"room.panel.{'back' if self.room.dealt else 'take_off'}"))
        else:
            tablets = parts.button("return", self.word("return"))
        helm = parts.group(parts.hosted("another"), tablets, self.hide(), self.uncover())
        return [named("helm", helm), self.step_shown()]

    def handle(self, message: Mapping[str, Any]) -> Message | None:
        return super().handle(message) if self.room.leading.explorer else None


def _prompt(words: str, lang: str, choices: Sequence[str] = ()) -> Maybe:
    spoken = parts.spoken(parts.words(words), "\n".join([words, *choices]), lang)
    return named("long" if len(words) > _LONG_PROMPT else "prompt", spoken)


def _posed(question: Question, listed: bool) -> list[Maybe]:
    """Once there are bars, they name the choices."""
    labels = question.labels or [""] * len(question.cards)
    groups = [
        parts.cards(map(name_of, group), label) for group, label in zip(question.cards, labels, strict=True)
    ]
    size = "many" if sum(map(len, question.cards)) > _FEW_CARDS else "pictures"
    choices = [f"{chr(ord('A') + n)}) {choice}" for n, choice in enumerate(question.choices)]
    return [
        _prompt(question.prompt, question.lang, choices),
        bool(groups) and named(size, parts.group(*groups)),
        bool(listed and question.choices) and named("choices", parts.stack(*map(parts.words, choices))),
    ]


def _leaves(table: Sequence[list[str]]) -> list[Part]:
    """A screenful at a time, each under the head."""
    leaves: list[list[list[str]]] = []
    left = 0.0
    for row in table[1:]:
        lines = ceil(len(row[0]) / _LINE) + 0.4
        if lines > left:
            leaves.append([table[0]])
            left = _LINES
        leaves[-1].append(row)
        left -= lines
    return [parts.stack(parts.table(rows)) | {"of": "own"} for rows in leaves]


def _fitted(together: Maybe) -> Maybe:
    """Named after the way in which its charts share the screen."""
    if not together or together["part"] != "group":
        return together
    shown = [part for part in together["parts"] if part and part.get("of") != "own"]
    charts = [part.get("chart", {}) for part in shown]
    tall = [chart.get("height", 0) >= _FILLS_A_SCREEN for chart in charts]
    has_column = any(part["part"] == "group" for part in shown)
    beside = bool(charts) and charts[0].get("bare") is False and (has_column or any(tall[1:]))
    name = "alone" if tall == [True] else "beside" if beside else "together"
    return named(name, together | {"parts": shown})
