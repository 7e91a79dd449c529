"""The card that shows a question. The page is sent only what the learner may see by now."""

from collections.abc import Callable
from string import ascii_uppercase
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from ..art import describe, hand_html
from ..course import store
from ..course.attempt import Attempt
from ..course.question import Question, Verdict
from ..engine import Hand
from ..locales import lookup, text
from .base import Panel, script

Message = dict[str, Any]


class _Card(AnyWidget):
    """`question` changes seldom and holds the pictures, so it is kept apart from `state`."""

    _esm = script("exercise.js")
    question = Dict().tag(sync=True)
    state = Dict().tag(sync=True)
    crew = Dict().tag(sync=True)


class QuestionPanel(Panel):
    """A panel around one card. A subclass acts on its messages in `_act` and draws it in `_show`."""

    _styles = ("exercise.css",)

    def __init__(self, lang: str | None) -> None:
        super().__init__(lang=lang)
        self._card = _Card()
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
            self._act(str(message.get("do")), str(message.get("text", "")))

    def _on_new_pupil(self) -> None:
        self.guard(self._show)()

    def _draw(self, question: Message, state: Message, crew: Message | None = None) -> None:
        # The serial makes the same verdict, given twice, be seen and heard twice.
        state |= {"notice": store.notice(self.lang), "serial": self._card.state.get("serial", 0) + 1}
        with self._card.hold_sync():
            self._card.question, self._card.state, self._card.crew = question, state, crew or {}


def pictures(groups: tuple[Hand, ...], labels: tuple[str, ...], lang: str) -> list[Message]:
    count = sum(map(len, groups))
    width = 124 if count <= 4 else 100 if count <= 8 else 84 if count <= 15 else 64
    return [
        {"html": hand_html(group, lang=lang, width=width), "label": labels[n] if labels else ""}
        for n, group in enumerate(groups)
    ]


def posed(question: Question, key: str) -> Message:
    """A question as the card draws it. A choice that is the caption of a picture takes that picture."""
    words = lookup(question.lang, "exercises.card")
    groups = pictures(question.cards, question.labels, question.lang)
    html = {group["label"]: group["html"] for group in groups}
    return {
        "key": key,
        "heading": words["named"].format(name=question.name) if question.name else words["exercise"],
        "level": words["levels"][question.level - 1] if question.level else "",
        "prompt": question.prompt,
        "groups": [group for group in groups if group["label"] not in question.choices],
        "choices": [
            {"letter": letter, "text": choice, "value": f"{letter})", "html": html.get(choice, "")}
            for letter, choice in zip(ascii_uppercase, question.choices, strict=False)
        ],
        "field": words["answer"],
        "example": words.get(f"example_{question.kind}", ""),
        "submit": words["check"],
        "pick": words["pick"],
        "scale": [],
        "joint": " ",
    }


def in_words(question: Question) -> str:
    """A question for where nothing can be drawn."""
    lines = [f"{question.name} {question.prompt}".strip()]
    for n, group in enumerate(question.cards):
        faces = "; ".join(describe(card.face, question.lang) for card in group)
        lines.append(f"  {question.labels[n]}: {faces}" if question.labels else f"  [{faces}]")
    lines += [f"  {a}) {choice}" for a, choice in zip(ascii_uppercase, question.choices, strict=False)]
    return "\n".join(lines)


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
