"""A lesson's page, handled as a learner would."""

import json

from vichinghi_lab import Lesson
from vichinghi_lab.activities import parts
from vichinghi_lab.activities.explorer import Learner
from vichinghi_lab.activities.lesson import LessonPage
from vichinghi_lab.course import bank
from vichinghi_lab.course.work import Memory

LESSONS = bank.LESSONS


def page_of(lesson, store=None, lang="en"):
    return LessonPage(Lesson.load(lesson), Learner(lang, 1, Memory() if store is None else store))


def words(page):
    return json.dumps(page.state(), ensure_ascii=False)


def found(state, to=()):
    """Each part of a state and of the activities inside it, with the `to` of its messages."""
    for part in parts.walk(state["page"]):
        yield list(to), part
        if part["part"] == "inside":
            yield from found(part, (*to, part["of"]))


def move(page, name):
    (button,) = (part for _, part in found(page.state()) if part.get("move") == name)
    page.handle({"do": name, "of": button["of"]})


def any_answer(state):
    """A message that answers what is asked in a state, rightly or not. None if nothing is."""
    for to, part in found(state):
        if part["part"] == "field" and part["name"] == "write" and not part["value"]:
            return {"to": to, "do": "write", "value": "Because it is so."}
        if part["part"] == "question" and not part["state"]["closed"]:
            form = part["posed"]["form"]
            ends = form.get("slider") or {"least": form.get("values", [0])[0], "unit": ""}
            given = {"text": f"{ends['least'] + 1}{ends['unit']}"}
            given["heights"] = [0.5] * len(form.get("paper", {}).get("knots", ()))
            return {"to": to, "do": "submit", **({"place": 0} if form.get("choices") else given)}
    return None


def do_step(page):
    """Answer all that the step asks, exercises rightly, and reveal what may be revealed."""
    step, activity = page.at, page.activity(page.at)
    if step.kind in ("exercise", "exercises"):
        for attempt in [activity.attempt] if step.kind == "exercise" else activity.attempts:
            question = attempt.question
            place = int(question.answer) if question.choices else None
            page.handle({"to": [step.name], "do": "submit", "text": question.answer_text, "place": place})
            page.handle({"to": [step.name], "do": "next"})
    elif message := any_answer(page.state()):
        page.handle(message)
        page.handle({"to": message["to"], "do": "reveal"})
    elif step.kind == "code":
        to, control = next((to, part) for to, part in found(page.state()) if part.get("name") == "choose")
        page.handle({"to": to, "do": "choose", "of": control["of"], "value": 0})
