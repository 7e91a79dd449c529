"""The parts of a teacher's plan that follow from its lesson, as Markdown. The rest of a plan is written."""

import re
from collections.abc import Iterator
from itertools import accumulate

from ..locales import lookup, text
from . import bank
from .lesson import Lesson
from .own import own_question
from .step import Step


def minutes(lesson: Lesson, lang: str) -> str:
    rows = [lookup(lang, "lesson.plan.columns"), [":--"] * 4]
    ends = accumulate(step.minutes for step in lesson.steps)
    for step, end, label in zip(lesson.steps, ends, _labels(lesson, lang), strict=True):
        when = f"{end - step.minutes}–{end}" if step.minutes else text(lang, "lesson.plan.extra")
        rows.append([when, label, *(_plain(step.words(which, lang)) for which in ("notes", "ask"))])
    return table(rows)


def answers(lesson: Lesson, lang: str) -> str:
    """Those of the steps' own questions."""
    found = zip(_labels(lesson, lang), (_answer(step, lang) for step in lesson.steps), strict=True)
    return "\n\n".join(_item(label, *answer) for label, answer in found if answer)


def exercises(lesson: Lesson, lang: str) -> str:
    which = (step.options["which"] for step in lesson.steps if step.kind == "exercises")
    questions = (question for each in which for question in bank.chosen(each, lang=lang))
    return "\n\n".join(_item(f"**{q.name}**", q.prompt, q.answer_text, q.working) for q in questions)


def table(rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _labels(lesson: Lesson, lang: str) -> Iterator[str]:
    """Numbered as a pupil's page numbers them."""
    for n, step in enumerate(lesson.steps, start=1):
        name = text(lang, f"lesson.part.{step.part}" if step.part else f"lesson.kind.{step.kind}")
        yield f"**{n}. {name}**"


def _answer(step: Step, lang: str) -> tuple[str, str, str] | None:
    """The question, its answer, and what is said about it in words. None if the step reveals no answer."""
    if step.kind == "explain":
        example = text(lang, "guess.words.example", example=step.words("example", lang))
        return step.words("prompt", lang), "", example
    cell = step.cell(lang)
    if getattr(cell, "shows", "") not in ("Guess", "Exercise") or len(cell.args) < 2:
        return None
    how = {name: cell.options.get(name) for name in ("kind", "choices")}
    question = own_question(*cell.args, lang=lang, **how)
    told = cell.options.get("explanation") or cell.options.get("working")
    pieces = told if isinstance(told, list) else [told]
    return question.prompt, question.answer_text, " ".join(p for p in pieces if isinstance(p, str))


def _item(label: str, prompt: str, answer: str, why: str) -> str:
    said = filter(None, [answer and f"**{_plain(answer)}**", _plain(why)])
    return f"{label} {_plain(prompt)}\n\n> {' — '.join(said)}"


def _plain(sentence: str) -> str:
    return re.sub(r"([*_<$|\[])", r"\\\1", sentence).replace("\n", " ")
