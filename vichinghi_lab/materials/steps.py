"""What paper takes from a step of a lesson: its words, with their boxes, and its exercises."""

import re
from dataclasses import replace

from reportlab.platypus import Spacer

from ..activities.explorer import Learner
from ..activities.steps import activity_of
from ..course import bank
from ..course.question import Question
from ..course.step import Step
from ..locales import text
from ..workings.slate import Working
from .page import PrintedPage

Seed = int | str | None


def exercises_of(step: Step, lang: str, seed: Seed = None) -> list[Question]:
    """None, its own, or those of its list. Only the last vary with the seed."""
    if step.kind == "exercises":
        return bank.chosen(step.options["which"], seed=seed, lang=lang)
    if step.kind != "exercise":
        return []
    question, working = activity_of(step, Learner(lang, 1)).question, step.cell(lang).options.get("working")
    return [replace(question, working=working.text) if isinstance(working, Working) else question]


def add_words(page: PrintedPage, step: Step) -> None:
    """The course's words may have **bold**, and a box that starts with "> ". A teacher's are plain."""
    lang, ours = page.press.lang, "text" not in step.written
    words = step.words("text", lang).strip()
    for block in filter(None, re.split(r"\n\s*\n", words) if ours else [words]):
        if step.part == "remember" or (ours and block.startswith(">")):
            lines = [line.lstrip("> ") if ours else line for line in block.splitlines() if line.strip()]
            title = [page.words(text(lang, "lesson.part.remember"), bold=True)] * (step.part == "remember")
            page.long_box([*title, *(page.words(line, marked=ours) for line in lines)])
        else:
            page.add(page.words(block, marked=ours), Spacer(0, page.size * 0.45))
