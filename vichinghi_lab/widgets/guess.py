"""A prediction that is locked before its answer can be seen."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from html import escape
from typing import Any

from ipywidgets import HTML, DOMWidget

from ..activities.lock import Lock, digest
from ..activities.posing import in_words
from ..activities.prediction import Prediction
from ..art import hand_html
from ..course import store
from ..course.attempt import key_of
from ..course.own import card_groups, own_question
from ..engine import Deck, Hand, Viking
from ..locales import BadInput, text
from ..workings.slate import Working
from .base import discard
from .exercise_card import QuestionPanel

__all__ = ["Guess"]


class Guess(QuestionPanel):
    """A question to guess. Once the guess is locked, a button reveals `answer` and `explanation`.

    `answer` is a number, one of `choices`, or None where there is no right answer. `explanation` is a text,
    cards, the result of `working(...)`, a widget, or a list of these. A function in place of any of them is
    called at the reveal. A guess that is not `between` two numbers, such as (1, 72), is asked for again.
    `guess=False` shows everything at once.
    """

    def __init__(
        self,
        question: str,
        answer: object = None,
        *,
        choices: Iterable[object] | None = None,
        kind: str | None = None,
        between: tuple[int, int] | None = None,
        cards: object = None,
        explanation: object = None,
        guess: bool = True,
        lang: str | None = None,
    ) -> None:
        super().__init__(lang)
        blank = 0 if choices is None else "A"
        if between is not None and choices is None:
            kind = kind or "number"
        asked = own_question(
            question,
            blank if answer is None else answer,
            lang=self.lang,
            kind=kind,
            choices=choices,
            cards=cards,
        )
        truth = None if answer is None else asked.answer
        if between is not None and not _holds(between, truth):
            raise BadInput("guess.between", self.lang)
        self._prediction, self._asks = Prediction(asked, truth, between), guess
        # Changed code gives the same words another answer, and that calls for another guess.
        key = self._key = key_of(asked, part="guess")
        keys = (key,) if truth is None else (f"{key} {digest([*map(hex, truth.as_integer_ratio())])}", key)
        self._lock = Lock(self._prediction, store, *keys) if guess else None
        self._parts = list(self._flattened(explanation))
        self._made: list[DOMWidget] = []
        self._show()

    @property
    def value(self) -> Fraction | str | None:
        """The locked guess: a number, or the text of a choice. None before it is locked."""
        value, choices = self._lock.value if self._lock else None, self._prediction.question.choices
        return choices[int(value)] if choices and value is not None else value

    def describe(self) -> str:
        lines = [in_words(self._prediction.question)]
        if not self._asks:
            lines += self._prediction.remarks(None, revealed=True)
            lines += [str(part) for part in self._parts if isinstance(part, str | Working)]
        return "\n".join(lines)

    def _act(self, action: str, typed: str) -> None:
        if self._lock:
            self._lock.reload()  # another notebook may show the same question
            self._lock.handle({"do": action, "text": typed})
        self._show()

    def _show(self) -> None:
        prediction, lock = self._prediction, self._lock
        question, has_answer = prediction.posed(self._key), prediction.truth is not None
        if lock:
            lock.reload()
            state, revealed = lock.state(), lock.revealed
            if lock.locked and not revealed and (has_answer or self._parts):
                label = text(self.lang, "guess.reveal" if has_answer else "guess.explain")
                state["actions"] = [{"do": "reveal", "label": label, "main": True}]
        else:
            question["heading"], revealed = "", True
            remarks = prediction.remarks(None, revealed=True)
            state = {"typed": "", "closed": True, "outcome": "revealed", "remarks": remarks, "actions": []}
        if revealed and has_answer and prediction.question.choices:
            state["right"] = int(prediction.question.answer)
        self._draw(question, state)
        if not revealed:
            self.children = (self._card,)
            discard(*self._made)
            self._made = []
        elif len(self.children) == 1:
            self.children = (self._card, *self._widgets(self._parts))

    def _flattened(self, part: object) -> Iterator[Any]:
        if isinstance(part, list | tuple) and not (part and all(isinstance(card, Viking) for card in part)):
            for each in part:
                yield from self._flattened(each)
        elif isinstance(part, Viking | Hand | Deck | list | tuple):
            yield card_groups(part, self.lang)
        elif isinstance(part, str | Working | DOMWidget) or callable(part) or hasattr(part, "_repr_html_"):
            yield part
        elif part is not None:
            raise BadInput("exercises.setup.explanation", self.lang, given=type(part).__name__)

    def _widgets(self, parts: Iterable[Any], *, own: bool = False) -> Iterator[DOMWidget]:
        for part in parts:
            if isinstance(part, DOMWidget):
                self._made += [part] if own else []
                yield part
            elif callable(part):
                yield from self._widgets(self._flattened(part()), own=True)
            else:
                self._made.append(HTML(self._html(part), _dom_classes=("vk-told",)))
                yield self._made[-1]

    def _html(self, part: Any) -> str:
        if isinstance(part, str):
            paragraphs = re.split(r"\n\s*\n", part.strip())
            return "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
        if isinstance(part, tuple):
            groups = "".join(
                f"<figure>{hand_html(group, lang=self.lang, width=84)}</figure>" for group in part
            )
            return f'<div class="vk-q-groups">{groups}</div>'
        return str(part.html if isinstance(part, Working) else part._repr_html_())


def _holds(between: object, truth: Fraction | None) -> bool:
    if not (isinstance(between, tuple | list) and [type(end) for end in between] == [int, int]):
        return False
    return bool(between[0] < between[1] and (truth is None or between[0] <= truth <= between[1]))
