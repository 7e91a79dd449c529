"""A question as web/question/ draws it, and the answer that comes back. Every host asks in this one form."""

from collections.abc import Mapping
from string import ascii_uppercase
from typing import Any

from .. import art
from ..course.question import Question
from ..engine import Hand
from ..locales import lookup
from .parts import aloud

Message = dict[str, Any]


def pictures(groups: tuple[Hand, ...], lang: str, labels: tuple[str, ...] = ()) -> list[Message]:
    return [
        {"label": labels[n] if labels else "", "cards": [art.card_svg(card, lang=lang) for card in group]}
        for n, group in enumerate(groups)
    ]


def posed(question: Question, key: str = "") -> Message:
    """A choice that is the caption of a picture takes that picture."""
    words = lookup(question.lang, "exercises.card")
    groups = pictures(question.cards, question.lang, question.labels)
    cards = {group["label"]: group["cards"] for group in groups}
    times = {}
    if question.kind == "chance" and question.out_of:
        slider = {
            "least": 0,
            "most": question.out_of,
            "unit": "",
            "marks": lookup(question.lang, "guess.scale"),
        }
        times = {"slider": slider, "example": words["example_number"], "kind": "number", "whole": True}
    return {
        "key": key,
        "heading": words["named"].format(name=question.name) if question.name else words["exercise"],
        "level": words["levels"][question.level - 1] if question.level else "",
        "prompt": question.prompt,
        "aloud": aloud(question.lang),
        "pictures": [group for group in groups if group["label"] not in question.choices],
        "form": {
            **lookup(question.lang, "guess.form"),
            "kind": question.kind,
            "choices": [
                {"letter": letter, "text": choice, "cards": cards.get(choice, [])}
                for letter, choice in zip(ascii_uppercase, question.choices, strict=False)
            ],
            "field": words["answer"],
            "example": words.get(f"example_{question.kind}", ""),
            "submit": words["check"],
            **times,
        },
    }


def as_typed(message: Mapping[str, Any]) -> str:
    """What a page sent, as a text to judge and keep. A tap sends a place: a choice may read like a letter.

    >>> as_typed({"place": 2}), as_typed({"text": "1/2"})
    ('C)', '1/2')
    """
    place, text = message.get("place"), message.get("text")
    if type(place) is int and 0 <= place < len(ascii_uppercase):
        return f"{ascii_uppercase[place]})"
    return text if isinstance(text, str) else ""


def in_words(question: Question) -> str:
    """A question for where nothing can be drawn."""
    lines = [f"{question.name} {question.prompt}".strip()]
    for n, group in enumerate(question.cards):
        faces = "; ".join(art.describe(card.face, question.lang) for card in group)
        lines.append(f"  {question.labels[n]}: {faces}" if question.labels else f"  [{faces}]")
    lines += [f"  {a}) {choice}" for a, choice in zip(ascii_uppercase, question.choices, strict=False)]
    return "\n".join(lines)
