"""A lesson as a page of steps."""

from dataclasses import replace
from math import comb

import pytest

from harness.lessons import LESSONS, do_step, found, move, page_of, words
from vichinghi_lab import Lesson
from vichinghi_lab.activities.explorer import Learner
from vichinghi_lab.activities.lesson import LessonPage, progress_in, story_html
from vichinghi_lab.course.cells import Guess
from vichinghi_lab.course.source import source_of
from vichinghi_lab.course.step import Step, code
from vichinghi_lab.course.work import Memory


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("number", LESSONS)
def test_every_step_can_be_done_and_another_page_on_the_store_carries_on(number, lang):
    store = Memory()
    page = page_of(number, store, lang)
    for place, step in enumerate(page.lesson.steps):
        assert page.place == place
        do_step(page)
        again = page_of(number, store, lang)
        assert again.place == place
        if step.kind not in ("explorer", "exercises", "exercise"):
            assert again.state() == page.state()
        if place < len(page.lesson.steps) - 1:
            move(page, "next")
    assert progress_in(page.lesson, store)[1] >= {step.name for step in page.lesson.steps[:-1]}


def test_next_never_waits_for_an_answer_and_a_second_tap_goes_no_further():
    page = page_of(4)
    for place in (1, 2, 3):
        for _ in range(2):
            page.handle({"do": "next", "of": place})
        assert page.place == place
    assert page.finished == {"4.story", "4.game"}


def test_an_experiment_comes_back_as_it_was():
    store = Memory()
    (page := page_of(4, store)).do_go(3)
    do_step(page)
    page.handle({"to": ["4.hands"], "do": "deal", "of": 100})
    while page.state()["wait"] is not None:
        page.handle({"do": "step"})
    assert page_of(4, store).activity(page.at).data == page.activity(page.at).data
    assert page.activity(page.at).data["hands"] == 100


def test_a_led_pupil_stays_on_the_step_and_sees_its_answer_only_when_told():
    page, told = page_of(4), set()
    page.lead([6], told)
    to = {"to": ["4.bad_luck"]}
    for message in ({"do": "submit", "place": 0}, {"do": "reveal"}, {"do": "again"}):
        page.handle(to | message)
    page.handle({"do": "next", "of": 7})
    page.handle({"do": "go", "value": 7})
    assert page.place == 6 and "pays him back" in page.activity(page.at).value
    assert "salt" not in words(page) and all(
        "right" not in part.get("state", ()) for _, part in found(page.state())
    )
    told.add("4.bad_luck")
    assert "salt" in words(page)


def test_nobody_guesses_after_the_answer_was_told():
    page = page_of(4)
    page.lead([6], {"4.bad_luck"})
    page.handle({"to": ["4.bad_luck"], "do": "submit", "place": 1})
    assert page.activity(page.at).value is None


def test_a_message_for_a_step_that_has_gone_does_nothing():
    (page := page_of(4)).do_go(2)
    move(page, "next")
    page.handle({"to": ["4.hundred"], "do": "submit", "text": "30"})
    assert page.activity(page.lesson.steps[2]).value is None


@pytest.mark.parametrize("junk", [3, [], {"at": 5}, {"at": "4.gone", "done": 1}, {"saved": {"options": 1}}])
def test_damaged_progress_starts_afresh(junk):
    page = page_of(4, Memory({"lesson 4": junk, "work 4.hands": junk}))
    assert page.place == 0
    page.do_go(3)
    assert page.activity(page.at).data["hands"] == 0 and "HandLab" in words(page)


def test_a_teachers_story_stays_text():
    step = Step("story", "own", written={"text": "> <b>2**3**4</b>"})
    assert story_html(step, "en") == "<p>&gt; &lt;b&gt;2**3**4&lt;/b&gt;</p>"


def even(n):
    return n % 2 == 0


def odd(n):
    return n % 2 == 1


def ticks(say, people=4, rule=even):
    return Guess(say("hint"), comb(people, 2) + rule(people), kind="number")


def test_code_is_lines_to_change_in_a_notebook_and_controls_on_a_page(monkeypatch):
    step = replace(code(ticks, 5, people=range(2, 9), rule=(even, odd)), name="4.ticks")
    lesson = Lesson("own", (step,))
    assert source_of(lesson, step, "en").startswith("people = 4\ndef rule(n):\n    return n % 2 == 0\n\n")
    monkeypatch.setattr("vichinghi_lab.activities.steps.Tryout.say", lambda self, key: key)
    page = LessonPage(lesson, Learner("en", 1, store := Memory()))
    assert page.activity(step).shown.prediction.answer == 7
    page.handle({"to": ["4.ticks"], "do": "choose", "of": "people", "value": 3})
    page.handle({"to": ["4.ticks"], "do": "choose", "of": "rule", "value": 1})
    assert LessonPage(lesson, Learner("en", 1, store)).activity(step).shown.prediction.answer == 11
