"""The card that shows a question. The page is sent only what the learner may see by now."""

from collections.abc import Callable
from typing import ClassVar

from anywidget import AnyWidget
from traitlets import Dict

from ..activities.posing import Message, as_typed
from ..course import store
from ..course.attempt import Attempt
from ..course.question import Verdict
from ..locales import lookup, text
from .assets import QUESTION_STYLES
from .base import Panel, script


class Card(AnyWidget):
    """`question` changes seldom and holds the pictures, so it is kept apart from `state`."""

    _esm = script("exercise.js")
    question = Dict().tag(sync=True)
    state = Dict().tag(sync=True)
    crew = Dict().tag(sync=True)

    def draw(self, question: Message, state: Message, lang: str, crew: Message | None = None) -> None:
        # The serial makes the same verdict, given twice, reach the page twice.
        state |= {"notice": store.notice(lang), "serial": self.state.get("serial", 0) + 1}
        with self.hold_sync():
            self.question, self.state, self.crew = question, state, crew or {}


class QuestionPanel(Panel):
    """A panel around one card. A subclass acts on its messages in `_act` and draws it in `_show`."""

    _styles: ClassVar[tuple[str, ...]] = QUESTION_STYLES

    def __init__(self, lang: str | None) -> None:
        super().__init__(lang=lang)
        self._card = Card()
        self._card.on_msg(self.guard(self._on_message))
        self.children = (self._card,)
        store.watch(self._on_new_pupil)

    def _act(self, action: str, typed: str) -> None:
        raise NotImplementedError

    def _show(self) -> None:
        raise NotImplementedError

    def _say(self, key: str, **values: object) -> str:
        return text(self.lang, f"exercises.{key}", **values)

    def _on_message(self, card: object, message: Message, buffers: object) -> None:
        # A second tap may arrive after the first has brought up another question.
        if message.get("key") == self._card.question["key"]:
            self._act(str(message.get("do")), as_typed(message))

    def _on_new_pupil(self) -> None:
        self.guard(self._show)()

    def _draw(self, question: Message, state: Message, crew: Message | None = None) -> None:
        self._card.draw(question, state, self.lang, crew)


def act_on(attempt: Attempt, action: str, typed: str) -> Verdict | None:
    """Do what the card asked. An answer gives its verdict, even one that does not count as a try."""
    plain: dict[str, Callable[[], None]] = {
        "hint": attempt.hint,
        "show": attempt.show_working,
        "again": attempt.start_again,
    }
    if action in plain:
        plain[action]()
    return attempt.answer(typed) if action == "submit" and not attempt.solved else None


def progress(attempt: Attempt, verdict: Verdict | None, *, working_html: str = "") -> Message:
    """The state of a card for an attempt."""
    question, words = attempt.question, lookup(attempt.question.lang, "exercises.card")
    verdict = attempt.verdict if verdict is None else verdict
    is_open = attempt.solved or attempt.shown
    steps = question.working.splitlines() if is_open else []
    if attempt.shown and not attempt.solved:
        steps.append(words["is"].format(answer=question.answer_text))
    actions = []
    if attempt.solved:
        actions.append({"do": "again", "label": words["again"]})
    elif attempt.hints < len(question.hints):
        actions.append({"do": "hint", "label": words["another_hint" if attempt.hints else "hint"]})
    elif attempt.may_see_working and not attempt.shown:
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
