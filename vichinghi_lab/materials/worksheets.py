"""A lesson on paper, and its answer key."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable, Spacer

from ..course import bank
from ..course.lesson import Lesson
from ..course.question import Question, shown
from ..locales import lookup, text
from .experiments import COUNTING, SOLUTIONS, TABLES, facts
from .page import PrintedPage, fitted
from .press import FONT, Press
from .sheets import name_line
from .steps import Seed, add_words, exercises_of

_TELLTALE = ("2.3", "4.5", "5.1", "6.2")  # the first exercise of its lesson to give the guess away
_YOUNG = range(11)  # the ages that need larger type, and more room to write


def worksheet(press: Press, lesson: int, seeds: Sequence[Seed], *, key: bool = False) -> bytes:
    values = facts(lesson, press.lang)
    words = {
        part: press.say(f"lesson.{lesson}.{part}", **values)
        for part in lookup(press.lang, f"materials.lesson.{lesson}")
    }

    def fill(seed: Seed, above: str, page: PrintedPage) -> None:
        questions = bank.exercises(lesson, seed=seed, lang=press.lang)
        (_key if key else _sheet)(lesson, words, questions, above, page)

    young = Lesson.load(lesson).age in _YOUNG and not key
    return versions(press, press.say("lesson_number", n=lesson), seeds, fill, key=key, young=young)


def versions(
    press: Press,
    name: str,
    seeds: Sequence[Seed],
    fill: Callable[[Seed, str, PrintedPage], None],
    *,
    key: bool,
    own: bool = False,
    young: bool = False,
) -> bytes:
    """Each begins on a fresh sheet, also when printed on both sides.

    A worksheet takes another side sooner than small type. A teacher's `own` has any length.
    """
    kind = press.say("what.key" if key else "what.worksheet")
    canvas = press.canvas(f"{name}: {kind}")
    for place, seed in enumerate(seeds, 1):
        notes = [name, kind] + ([] if seed is None else [press.say("version", seed=seed)])
        filling = partial(fill, seed, " · ".join(notes[1:] if own else notes))
        size, least = (10, 0) if key else (13, 12) if young else (11, 11)
        fit = partial(fitted, press, canvas, filling, size=size, least=least)
        page = fit(most=sys.maxsize if own else 2 if key else 3)
        if own and (sides := len(page.pages(canvas))) in (3, 5):  # a squeeze may save a sheet
            page = fit(most=sides - 1)
        if page.print(canvas, *notes) % 2 and place < len(seeds) and not key:
            canvas.showPage()
    return canvas.getpdfdata()


def _sheet(
    lesson: int, words: dict[str, str], questions: Sequence[Question], above: str, page: PrintedPage
) -> None:
    page.title(bank.title(lesson, page.press.lang), above)
    name_line(page)
    page.text(words["needs"], lead=page.say("step.needs"))
    with page.together():
        page.heading(page.say("step.play"))
        page.text(words["play"])
    with page.together():
        page.heading(page.say("step.predict"))
        guess = page.blanks(page.say("my_guess"), page.say("because"), shares=(0.38, 0.58))
        page.box(page.words(words["guess"] + " " + page.say("in_pen")), guess)
    with page.together():
        page.heading(page.say("step.experiment"))
        page.text(words["how"])
        TABLES[lesson](page)
    with page.together():
        for line in words["result"].splitlines():
            page.add(page.blanks(line))
    for number, question in enumerate(questions, 1):
        if question.name in _TELLTALE:
            page.turn_over()
        if number == 1 and lesson in COUNTING:
            with page.together():
                page.heading(page.say("step.count"))
                COUNTING[lesson](page)
        with page.together():
            if number == 1 and lesson not in COUNTING:
                page.heading(page.say("step.count"))
            _question(page, question, 20 * mm, room_to_answer)
    with page.together():
        page.heading(page.say("step.explain"))
        page.text(words["explain"])
        page.ruled(3)
    for problem in _beyond(lesson, page.press.lang):
        with page.together():
            _question(page, problem, 20 * mm, room_to_answer)
    page.turn_over()  # the box would answer the guess, so it is on the back, and after every question
    for step in Lesson.load(lesson).steps:
        if step.part == "remember":
            add_words(page, step)


def _beyond(lesson: int, lang: str) -> list[Question]:
    """The problems without vikings, which follow the lesson's box on screen."""
    steps = Lesson.load(lesson).steps
    after = steps[[step.part for step in steps].index("beyond") :]
    name = text(lang, "lesson.part.beyond") + "."
    return [replace(each, name=name) for step in after for each in exercises_of(step, lang)]


def _question(
    page: PrintedPage,
    question: Question,
    card: float,
    rest: Callable[[PrintedPage, Question, float], list[Flowable]],
) -> None:
    """The rest goes beside the cards if they leave it enough of the line, and else under them."""
    page.add(Spacer(0, 16 if page.press.large else 9 * page.squeeze**2))
    page.text(question.prompt, lead=f"{question.name} {'★' * question.level}".strip())
    cards, used = page.cards(question.cards, question.labels, card)
    free = page.width - used - 3 * mm
    if cards and free > 6.2 * mm * page.size:
        page.add(page.columns([cards, rest(page, question, free)], [page.width - free, free], "MIDDLE"))
    else:
        page.add(*cards, *rest(page, question, page.width))


def room_to_answer(page: PrintedPage, question: Question, width: float) -> list[Flowable]:
    """Boxes to tick, or lines for the working: more for a harder question."""
    if question.kind == "choice":
        lettered = zip(ascii_uppercase, question.choices, strict=False)
        choices = [page.words(f"☐\xa0{letter})\xa0{choice}") for letter, choice in lettered]
        needs = [stringWidth(choice.text, FONT, page.size) + 4 * mm for choice in choices]
        if sum(needs) < width:
            return [page.columns(choices, [need * width / sum(needs) for need in needs]), Spacer(0, 3)]
        return [block for choice in choices for block in (choice, Spacer(0, 3))]
    share = width / page.width
    lines = [page.blanks("", shares=[share]) for _ in range(max(2, question.level or 0) - (share == 1))]
    if share < 1:
        return [*lines, page.blanks(page.say("answer"), shares=[share])]
    return [*lines, page.blanks("", page.say("answer"), shares=(0.6, 0.4))]


def _solution(page: PrintedPage, question: Question, width: float) -> list[Flowable]:
    return [
        page.words(question.answer_text, lead=page.say("answer"), bold=True),
        page.words(question.working),
    ]


def mistakes(page: PrintedPage, question: Question) -> None:
    for mistake in question.mistakes:
        if question.kind == "choice":
            given = question.choices[int(mistake.value)]
        else:
            chance = question.kind == "chance" and mistake.value < 1
            given = shown(mistake.value, page.press.lang, chance=chance)
        page.add(page.words(mistake.feedback, lead=f"✘ {given} →", scale=0.9))


def _solved(page: PrintedPage, question: Question) -> None:
    _question(page, question, 14 * mm, _solution)
    page.add(Spacer(0, 3))
    mistakes(page, question)
    page.add(Spacer(0, 4))


def _key(
    lesson: int, words: dict[str, str], questions: Sequence[Question], above: str, page: PrintedPage
) -> None:
    page.title(bank.title(lesson, page.press.lang), above)
    page.text(page.say("teacher_only"))
    with page.together():
        page.heading(page.say("step.predict"))
        page.text(words["guess"])
        page.box(page.words(words["guess_key"]))
    with page.together():
        page.heading(page.say("step.experiment"))
        page.text(words["result_key"])
        if lesson in SOLUTIONS:
            SOLUTIONS[lesson](page)
    for number, question in enumerate(questions, 1):
        with page.together():
            if number == 1:
                page.heading(page.say("step.count"))
            _solved(page, question)
    with page.together():
        page.heading(page.say("step.explain"))
        page.text(words["explain"])
        page.box(page.words(words["explain_key"]))
    for problem in _beyond(lesson, page.press.lang):
        with page.together():
            _solved(page, problem)
