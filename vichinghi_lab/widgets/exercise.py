"""One exercise that checks itself."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..activities.posing import in_words, posed
from ..course import bank
from ..course.attempt import Attempt
from ..course.own import own_question
from ..course.question import Verdict
from ..locales import BadInput
from ..workings.slate import Working
from .exercise_card import QuestionPanel, act_on, progress

__all__ = ["Exercise"]


class Exercise(QuestionPanel):
    """One of the course's exercises, as in `Exercise("3.2")`, or a prompt and an answer of your own.

    `answer` is a number, a text such as "2/71", or one of `choices`. `mistakes` gives the feedback for each
    known wrong answer. `working` is a text, a list of steps or the result of `working(...)`. `cards` are
    drawn under the prompt. `kind` is "chance" or "number", if the answer does not make it plain. `seed`
    varies the numbers of the course's exercises.
    """

    def __init__(
        self,
        prompt: str,
        answer: object = None,
        *,
        choices: Iterable[object] | None = None,
        mistakes: Mapping[Any, str] | None = None,
        hints: str | Iterable[str] = (),
        working: str | Iterable[str] | Working = "",
        cards: object = None,
        kind: str | None = None,
        seed: int | str | None = None,
        lang: str | None = None,
    ) -> None:
        super().__init__(lang)
        self._seed, self._working_html = seed, ""
        if isinstance(working, Working):
            self._working_html, working = working.html, ""
        if answer is None:
            self._question = bank.exercise(prompt, seed=seed, lang=self.lang)
            if any((choices, mistakes, hints, working, self._working_html, cards, kind)):
                raise BadInput("exercises.setup.extras", self.lang)
        elif seed is not None:
            raise BadInput("exercises.setup.seed", self.lang)
        else:
            self._question = own_question(
                prompt,
                answer,
                lang=self.lang,
                kind=kind,
                choices=choices,
                cards=cards,
                mistakes=mistakes,
                hints=hints,
                working="\n".join(map(str, working)) if isinstance(working, list | tuple) else str(working),
            )
        self._show()

    @property
    def solved(self) -> bool:
        return Attempt(self._question, self._seed).solved

    def check(self, text: str) -> Verdict:
        """What the exercise would say to that answer. Nothing is recorded."""
        return self._question.check(text)

    def describe(self) -> str:
        return in_words(self._question)

    def _act(self, action: str, typed: str) -> None:
        self._show(act_on(Attempt(self._question, self._seed), action, typed))

    def _show(self, verdict: Verdict | None = None) -> None:
        attempt = Attempt(self._question, self._seed)
        state = progress(attempt, verdict, working_html=self._working_html)
        self._draw(posed(self._question, attempt.key), state)
