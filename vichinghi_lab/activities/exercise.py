"""One exercise that checks itself."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..course import bank
from ..course.attempt import Attempt
from ..course.own import own_question
from ..course.question import Verdict
from ..course.work import key_of, named_key
from ..locales import BadInput, lookup, text
from ..workings.slate import Working
from . import parts
from .asking import Asking
from .explorer import Learner
from .parts import Maybe
from .posing import Message, as_typed, in_words, posed


class Exercise(Asking):
    """One of the course's exercises, as in `Exercise("3.2")`, or a prompt and an answer of your own.

    `answer` is a number, a text such as "2/71", or one of `choices`. `mistakes` gives the feedback for each
    known wrong answer. `working` is a text, a list of steps or the result of `working(...)`. `cards` are
    drawn under the prompt. `kind` is "chance" or "number", if the answer does not make it plain. `seed`
    varies the numbers of the course's exercises. One that is `saved_as` a name outlasts a change of words.
    """

    def __init__(
        self,
        learner: Learner,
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
        saved_as: str | None = None,
    ) -> None:
        super().__init__(learner)
        self._verdict: Verdict | None = None
        self.working_html = ""
        if isinstance(working, Working):
            self.working_html, working = working.html, ""
        if answer is None:
            self.question = bank.exercise(prompt, seed=seed, lang=self.lang)
            if any((choices, mistakes, hints, working, self.working_html, cards, kind, saved_as)):
                raise BadInput("exercises.setup.extras", self.lang)
        elif seed is not None:
            raise BadInput("exercises.setup.seed", self.lang)
        else:
            self.question = own_question(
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
        self._key = key_of(self.question, seed)
        if saved_as is not None:
            self._key = named_key(self.store, "exercise", str(saved_as), self.lang)

    @property
    def attempt(self) -> Attempt:
        return Attempt(self.question, self.store, self._key)

    @property
    def done(self) -> bool:
        return self.attempt.solved

    def describe(self) -> str:
        return in_words(self.question)

    def reload(self) -> None:
        super().reload()
        self._verdict = None

    def answer(self, message: Mapping[str, Any]) -> None:
        self._verdict = act_on(self.attempt, message)

    def whole_page(self) -> Sequence[Maybe]:
        state = progress(self.attempt, self._verdict, bool(self.told), self.working_html)
        return [parts.question(posed(self.question, self._key), state | self.about_the_store())]


def act_on(attempt: Attempt, message: Mapping[str, Any]) -> Verdict | None:
    """Do what the page asked. An answer gives its verdict, even one that does not count as a try."""
    plain = {"hint": attempt.hint, "show": attempt.show_working, "again": attempt.start_again}
    if message["do"] in plain:
        plain[message["do"]]()
    return attempt.answer(as_typed(message)) if message["do"] == "submit" and not attempt.solved else None


def progress(attempt: Attempt, verdict: Verdict | None, told: bool, working_html: str = "") -> Message:
    """The state of a question for an attempt. Once a teacher has `told` the answer, a miss gets it too."""
    question, words = attempt.question, lookup(attempt.question.lang, "exercises.card")
    verdict = attempt.verdict if verdict is None else verdict
    is_shown = attempt.shown or (told and bool(attempt.tries))
    if told and verdict is not None and verdict.message == text(question.lang, "exercises.verdict.wrong"):
        verdict = replace(verdict, message=text(question.lang, "room.verdict.wrong"))
    is_open = attempt.solved or is_shown
    steps = question.working.splitlines() if is_open else []
    if is_shown and not attempt.solved:
        steps.append(words["is"].format(answer=question.answer_text))
    actions = []
    if attempt.solved:
        actions.append({"do": "again", "label": words["again"]})
    elif attempt.hints < len(question.hints) and not is_shown:
        actions.append({"do": "hint", "label": words["another_hint" if attempt.hints else "hint"]})
    elif attempt.may_see_working and not is_shown:
        actions.append({"do": "show", "label": words["show"]})
    hints = () if attempt.solved else question.hints[: attempt.hints]
    return {
        "typed": attempt.tries[-1] if attempt.tries else "",
        "tried": attempt.tries[: -1 if attempt.solved else None],
        "closed": attempt.solved,
        "outcome": "" if verdict is None else verdict.outcome,
        "remarks": [] if verdict is None else [verdict.message, *[words["first_time"]] * attempt.first_time],
        "hints": [[words["hint_number"].format(n=n), hint] for n, hint in enumerate(hints, start=1)],
        "working": {"title": words["working"], "steps": steps, "html": working_html if is_open else ""},
        "actions": actions,
    }
