"""A prediction that is locked before its answer can be seen."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from html import escape
from typing import Any

from ipywidgets import HTML, DOMWidget

from ..course import store
from ..course.answers import parse
from ..course.attempt import key_of
from ..course.own import card_groups, own_question
from ..engine import Deck, Hand, Viking
from ..locales import BadInput, lookup, numbers, text
from ..workings.slate import Working
from .base import discard
from .exercise_card import QuestionPanel, in_words, pictures, posed
from .explorer_guess import closeness

__all__ = ["Guess"]


class Guess(QuestionPanel):
    """A question to guess. Once the guess is locked, a button reveals `answer` and `explanation`.

    `answer` is a number, one of `choices`, or None where there is no right answer. `explanation` is a text,
    cards, the result of `working(...)`, a widget, or a list of these. A function in place of any of them is
    called at the reveal. `guess=False` shows everything at once.
    """

    def __init__(
        self,
        question: str,
        answer: object = None,
        *,
        choices: Iterable[object] | None = None,
        kind: str | None = None,
        cards: object = None,
        explanation: object = None,
        guess: bool = True,
        lang: str | None = None,
    ) -> None:
        super().__init__(lang)
        self._has_answer, self._asks = answer is not None, guess
        if answer is None:
            answer = 0 if choices is None else "A"
        self._question = own_question(
            question, answer, lang=self.lang, kind=kind, choices=choices, cards=cards
        )
        self._key = key_of(self._question, part="guess")
        self._parts = list(self._flattened(explanation))
        self._made: list[DOMWidget] = []
        self._show()

    @property
    def value(self) -> Fraction | str | None:
        """The locked guess: a number, or the text of a choice. None before it is locked."""
        value, choices = self._saved()[0], self._question.choices
        return choices[int(value)] if choices and value is not None else value

    def describe(self) -> str:
        lines = [in_words(self._question)]
        if not self._asks:
            lines += self._remarks(None, revealed=True)
            lines += [str(part) for part in self._parts if isinstance(part, str | Working)]
        return "\n".join(lines)

    def _read(self, typed: str) -> Fraction:
        if self._question.choices:
            return Fraction(self._question.chosen(typed))
        if not typed.strip():
            raise BadInput("explorer.guess.empty", self.lang)
        given = parse(typed, self.lang)
        if self._question.kind != "chance":
            return given.value
        # Nobody who types 30 for a probability means anything but 30%.
        value = given.value / 100 if given.form == "number" and given.value > 1 else given.value
        if not 0 <= value <= 1:
            raise BadInput("explorer.guess.range_chance", self.lang)
        return value

    def _saved(self) -> tuple[Fraction | None, str, bool]:
        """The guess, as a value and as typed, and whether the answer is on show."""
        saved = store.recall(self._key) if self._asks else None
        with suppress(TypeError, KeyError, BadInput):
            return self._read(str(saved["guess"])), str(saved["guess"]), bool(saved["revealed"])  # type: ignore[index]
        return None, "", not self._asks

    def _act(self, action: str, typed: str) -> None:
        value, locked, _ = self._saved()
        refusal = ""
        if action == "submit" and value is None:
            try:
                self._read(typed)
                store.remember(self._key, {"guess": typed, "revealed": False})
            except BadInput as error:
                refusal = str(error)
        elif action == "reveal" and value is not None:
            store.remember(self._key, {"guess": locked, "revealed": True})
        elif action == "again":
            store.forget(self._key)
        self._show(refusal)

    def _show(self, refusal: str = "") -> None:
        words = lookup(self.lang, "explorer.guess")
        value, typed, revealed = self._saved()
        question: dict[str, Any] = posed(self._question, self._key) | {
            "heading": words["title"] if self._asks else "",
            "field": words["field"],
            "submit": words["lock"],
            "slider": words["slider"],
            "joint": "\n",
            "scale": words["scale"] if self._question.kind == "chance" else [],
        }
        actions: list[dict[str, Any]] = []
        if value is not None and not revealed and (self._has_answer or self._parts):
            label = self._say("guess.reveal" if self._has_answer else "guess.explain")
            actions = [{"do": "reveal", "label": label, "main": True}]
        elif value is not None:
            actions = [{"do": "again", "label": words["again"]}]
        state = {
            "typed": typed,
            "closed": value is not None or revealed,
            "hidden": value is not None or revealed,
            "outcome": "unreadable" if refusal else "revealed" if revealed else "locked",
            "remarks": [refusal] if refusal else self._remarks(value, typed, revealed=revealed),
            "actions": actions,
        }
        if revealed and self._has_answer and self._question.choices:
            state["right"] = question["choices"][int(self._question.answer)]["value"]
        self._draw(question, state)
        if not revealed:
            self.children = (self._card,)
            discard(*self._made)
            self._made = []
        elif len(self.children) == 1:
            self.children = (self._card, *self._widgets(self._parts))

    def _remarks(self, value: Fraction | None, typed: str = "", *, revealed: bool) -> list[str]:
        question, remarks = self._question, []
        if value is not None:
            remarks.append(text(self.lang, "explorer.guess.locked", guess=self._written(value, typed)))
        if not revealed or not self._has_answer:
            return remarks
        answer = question.answer_text.rstrip(".")
        remarks.append(text(self.lang, "explorer.guess.answer", answer=answer))
        if value is not None and question.choices:
            remarks.append(self._say("guess.right" if value == question.answer else "guess.other"))
        elif value is not None:
            near = closeness(value, question.answer, question.kind)
            # A count is hit or missed: 80 is not spot on for 81.
            if near == "spot_on" and question.answer.denominator == 1 and value != question.answer:
                near = "close"
            remarks.append(text(self.lang, f"explorer.guess.{near}"))
        return remarks

    def _written(self, value: Fraction, typed: str) -> str:
        if self._question.choices:
            return self._question.choices[int(value)].rstrip(".")
        if self._question.kind == "chance":
            percent = numbers.percent(value, self.lang)
            # 3/72 is to be compared with 2/71, which neither 1/24 nor 4.17% would show.
            return f"{typed.strip()} ({percent})" if re.fullmatch(r"\s*\d+ ?/ ?\d+\s*", typed) else percent
        return numbers.decimal(value, self.lang, 0 if value.denominator == 1 else 2)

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
            groups = "".join(f"<figure>{group['html']}</figure>" for group in pictures(part, (), self.lang))
            return f'<div class="vk-q-groups">{groups}</div>'
        return str(part.html if isinstance(part, Working) else part._repr_html_())
