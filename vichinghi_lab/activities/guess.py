"""A prediction that is locked before its answer can be seen."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from ..course.own import own_question
from ..course.work import key_of, named_key
from ..locales import BadInput
from ..workings.slate import Working
from . import parts
from .asking import Asking
from .explorer import Learner
from .lock import Lock, digest
from .parts import Maybe
from .posing import Message, in_words
from .prediction import Prediction
from .telling import Telling


class Guess(Asking):
    """A question to guess. Once the guess is locked, a button reveals `answer` and `explanation`.

    `answer` is a number, one of `choices`, or None where there is no right answer. `explanation` is a text,
    cards, the result of `working(...)`, a widget, or a list of these. A function in place of any of them is
    called at the reveal. A guess that is not `between` two numbers, such as (1, 72), is asked for again.
    `guess=False` shows everything at once. A guess that is `saved_as` a name outlasts a change of words.
    """

    def __init__(
        self,
        learner: Learner,
        question: str,
        answer: object = None,
        *,
        choices: Iterable[object] | None = None,
        kind: str | None = None,
        between: tuple[int, int] | None = None,
        cards: object = None,
        explanation: object = None,
        guess: bool = True,
        saved_as: str | None = None,
    ) -> None:
        super().__init__(learner)
        if between is not None and choices is None:
            kind = kind or "number"
        given = answer if answer is not None else 0 if choices is None else "A"
        asked = own_question(question, given, lang=self.lang, kind=kind, choices=choices, cards=cards)
        truth = None if answer is None else asked.answer
        if between is not None and not _holds(between, truth):
            raise BadInput("guess.between", self.lang)
        self.prediction, self.telling = Prediction(asked, truth, between), Telling(explanation, self.lang)
        # Changed code gives the same words another answer, and that calls for another guess.
        ending = "" if truth is None else f" {digest([*map(hex, truth.as_integer_ratio())])}"
        key = key_of(asked, part="guess")
        if saved_as is not None:
            key = named_key(self.store, "guess", str(saved_as), self.lang, ("", ending))
        self.lock = Lock(self.prediction, self.store, key + ending, key if ending else "") if guess else None

    @property
    def value(self) -> Fraction | str | None:
        """The locked guess: a number, or the text of a choice. None before it is locked."""
        value, choices = self.lock.value if self.lock else None, self.prediction.question.choices
        return choices[int(value)] if choices and value is not None else value

    @property
    def done(self) -> bool:
        return not self.lock or self.lock.locked

    def describe(self) -> str:
        lines = [in_words(self.prediction.question)]
        if not self.lock:
            lines += self.prediction.remarks(None, revealed=True)
            lines += [str(piece) for piece in self.telling.pieces if isinstance(piece, str | Working)]
        return "\n".join(lines)

    def reload(self) -> None:
        super().reload()
        if self.lock:
            self.lock.reload()

    def answer(self, message: Mapping[str, Any]) -> None:
        if self.lock and not self.told:
            self.lock.reload()  # another notebook may show the same question
            self.lock.handle(message)

    def whole_page(self) -> Sequence[Maybe]:
        posed, state = self.prediction.posed(self.lock.key if self.lock else ""), self._progress()
        if not self.lock:
            posed["heading"] = ""
        if not (revealed := state["outcome"] == "revealed"):
            self.telling.hide()
        elif self.prediction.truth is not None and self.prediction.question.choices:
            state["right"] = int(self.prediction.question.answer)
        return [parts.question(posed, state | self.about_the_store()), revealed and self.telling.on(self)]

    def _progress(self) -> Message:
        lock, has_answer = self.lock, self.prediction.truth is not None
        if not lock or self.told:
            value, typed = (lock.value, lock.typed) if lock else (None, "")
            remarks = self.prediction.remarks(value, typed, revealed=True)
            return {"typed": typed, "closed": True, "outcome": "revealed", "remarks": remarks, "actions": []}
        state = lock.state()
        if self.told is not None:
            state["actions"] = []
            if lock.locked and not lock.revealed:
                state["remarks"].append(self.say("guess.wait"))
        elif lock.locked and not lock.revealed and (has_answer or self.telling.pieces):
            label = self.say("guess.reveal" if has_answer else "guess.explain")
            state["actions"] = [{"do": "reveal", "label": label, "main": True}]
        return state


def _holds(between: object, truth: Fraction | None) -> bool:
    if not (isinstance(between, tuple | list) and [type(end) for end in between] == [int, int]):
        return False
    return bool(between[0] < between[1] and (truth is None or between[0] <= truth <= between[1]))
