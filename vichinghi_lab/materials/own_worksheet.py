"""A teacher's own lesson on paper, step by step, and its answer key."""

from collections.abc import Sequence
from typing import Any

from reportlab.lib.units import mm
from reportlab.platypus import Spacer

from ..activities.explorer import Learner
from ..activities.lesson import LessonPage, heading_of
from ..activities.prediction import Prediction
from ..course.lesson import Lesson
from ..course.own_steps import plain_words
from ..course.question import Question
from ..course.step import Step
from ..locales import text
from ..workings.slate import Working
from .page import PrintedPage
from .press import Press
from .sheets import name_line
from .steps import Seed, add_words, exercises_of
from .worksheets import mistakes, room_to_answer, versions


def own_worksheet(press: Press, lesson: Lesson, seeds: Sequence[Seed], *, key: bool = False) -> bytes:
    """Code to change is left out, as paper cannot run it. What is to be remembered may answer any question,
    so it comes last."""

    def fill(seed: Seed, above: str, page: PrintedPage) -> None:
        page.title(lesson.title(), above)
        if key:
            page.text(page.say("teacher_only"))
        else:
            name_line(page)
        sheet = _Sheet(page, lesson, seed, key)
        for place, step in sorted(enumerate(lesson.steps), key=lambda each: each[1].part == "remember"):
            if step.kind != "code":
                sheet.add(place, step)

    return versions(press, lesson.title(), seeds, fill, key=key, own=True)


class _Sheet:
    def __init__(self, page: PrintedPage, lesson: Lesson, seed: Seed, key: bool) -> None:
        self.page, self._lesson, self._seed, self._key = page, lesson, seed, key
        self._lang = page.press.lang
        self._screen = LessonPage(lesson, Learner(self._lang, 1))
        self._heading, self._asked = lesson.title(), 0

    def add(self, place: int, step: Step) -> None:
        page, questions = self.page, exercises_of(step, self._lang, self._seed)
        with page.together():
            heading = heading_of(self._lesson, place, self._lang)
            if heading != self._heading and step.part != "remember":
                page.heading(heading)
            self._heading = heading
            # The course's words for a list of exercises are about the screen.
            if step.kind != "exercises" or "text" in step.written:
                add_words(page, step)
            if questions:
                self._exercise(questions[0])
            elif step.kind == "explain":
                self._explain(self._screen.activity(step))
            elif step.kind == "guess":
                guess = self._screen.activity(step)
                self._guess(guess.prediction, guess.telling.pieces)
            elif step.kind == "explorer":
                self._explorer(step, self._screen.activity(step))
        for question in questions[1:]:
            with page.together():
                self._exercise(question)
        for which in ("notes", "ask") if self._key else ():
            if words := plain_words(step, which, self._lang):
                page.add(page.words(words, lead=page.say(f"own.{which}"), scale=0.9), Spacer(0, 4))

    def _ask(self, prompt: str, question: Question | None = None) -> None:
        self._asked += 1
        self.page.add(Spacer(0, 8))
        self.page.text(prompt, lead=f"{self._asked}.")
        if question and question.cards:
            self.page.add(
                *self.page.cards(question.cards, question.labels, (14 if self._key else 20) * mm)[0]
            )

    def _solution(self, answer: str, *working: str) -> None:
        if answer:
            self.page.add(self.page.words(answer, lead=self.page.say("answer"), bold=True))
        for words in filter(None, working):
            self.page.text(words)

    def _exercise(self, question: Question) -> None:
        self._ask(question.prompt, question)
        if self._key:
            self._solution(question.answer_text, question.working)
            mistakes(self.page, question)
        else:
            self.page.add(*room_to_answer(self.page, question, self.page.width))

    def _guess(self, prediction: Prediction, told: Sequence[Any] = ()) -> None:
        page, question, truth = self.page, prediction.question, prediction.answer if self._key else None
        self._ask(question.prompt, question)
        if self._key:
            working = (each.text if isinstance(each, Working) else each for each in told)
            answer = "" if truth is None else question.answer_text or prediction.written(truth)
            self._solution(answer, *(each for each in working if isinstance(each, str)))
        elif question.choices:
            page.add(*room_to_answer(page, question, page.width), page.blanks(page.say("because")))
        else:
            page.add(page.blanks(page.say("my_guess"), page.say("because"), shares=(0.38, 0.62)))

    def _explorer(self, step: Step, explorer: Any) -> None:
        page = self.page
        page.text(text(self._lang, f"explorers.{step.shows}.name"), lead=page.say("own.on_screen"))
        if explorer.lock and isinstance(explorer.lock.prediction, Prediction):
            self._guess(explorer.lock.prediction)
        if not self._key:
            page.add(page.blanks(page.say("own.found")), page.blanks(""))

    def _explain(self, explain: Any) -> None:
        self._ask(explain.question)
        if not self._key:
            self.page.ruled(3)
        elif explain.example:
            self.page.text(explain.example, lead=self.page.say("own.example"))
