"""Homework from a link, and the hand-in of any lesson, in a tab's Python."""

import json
from pathlib import Path
from random import Random

import pytest

from harness.lessons import LESSONS, do_step, found, move, words
from vichinghi_lab import Exercises, Lesson
from vichinghi_lab.activities.explorer import Learner
from vichinghi_lab.activities.homework import HomeworkPage
from vichinghi_lab.course import bank, store
from vichinghi_lab.course.hand_in import hand_ins
from vichinghi_lab.course.homework import MOST_STEPS, Homework, _checksum, steps_on_offer, tag_in, tag_of
from vichinghi_lab.course.tries import Tries
from vichinghi_lab.course.work import Memory
from vichinghi_lab.locales import BadInput
from vichinghi_lab.site.visit import Visit

SAMPLE = Path(__file__).parents[1] / "samples" / "homework-v1.json"
HOMEWORK = Homework.of(["4.2", "4.trust", "3.2", "4.late_number"])
STEPS = [step.name for n in LESSONS for step in steps_on_offer(n)]
EXERCISES = [name for n in LESSONS for name in bank.for_practice(n)]


def opened(**address):
    visit = Visit()
    return visit, json.dumps(visit.hear({"open": {"lang": "en", **address}}), ensure_ascii=False)


def work(page, name, value=None):
    ((to, part),) = ((to, part) for to, part in found(page.state()) if part.get("name") == name)
    return page.handle({"to": to, "do": name, "of": part.get("of"), "value": value})


def tap(visit, name):
    (to,) = (to for to, part in found(visit.page.state()) if part.get("name") == name)
    visit.hear({"page": {"to": to, "do": name}})


def handed(page):
    (code,) = (part["text"] for _, part in found(page.state()) if part["part"] == "copy")
    (given,) = hand_ins(code)
    return given


def homework_page(number, now=lambda: 1000):
    page = HomeworkPage(HOMEWORK, Learner("en", 1, Memory()), now)
    work(page, "number", str(number))
    return page


def test_the_first_formats_link_and_code_open_whole():
    sample = json.loads(SAMPLE.read_bytes())
    homework = Homework.in_link(sample["link"].partition("#")[2])
    assert homework.names == ("4.trust", "4.late_number", "3.2", "4.2")
    (given,) = hand_ins(sample["code"])
    assert (given.number, given.homework, given.when) == (7, homework.name, 1_800_000_000)
    assert given.tries == (Tries("3.2", "7", ("3/72", "2 su 71"), 1),)
    assert given.sentences == {"4.trust": "Perché sì"}


def test_any_choice_comes_back_from_its_link_and_no_damage_gives_another():
    rng = Random(1)
    for _ in range(200):
        names = rng.sample(STEPS, rng.randrange(MOST_STEPS + 1)) + rng.sample(EXERCISES, rng.randint(1, 24))
        tag = rng.choice(["", tag_of(str(rng.random()))])
        link = Homework.of(names, tag).fragment
        assert tag_in(Homework.in_link(link).name) == tag
        assert sorted(Homework.in_link(link + rng.choice(["", ".", ")", "%20ciao"])).names) == sorted(names)
        at = rng.randrange(len(link))
        with pytest.raises(BadInput, match="not whole"):
            Homework.in_link(link[:at])
        with pytest.raises(BadInput, match="not whole"):
            Homework.in_link(link[:at] + rng.choice([c for c in "1a-.<é٣" if c != link[at]]) + link[at + 1 :])


def test_the_longest_link_is_read():
    names = sorted(STEPS, key=len)[-MOST_STEPS:] + sorted(EXERCISES, key=len)[-bank.MOST_CHOSEN :]
    assert len(Homework.in_link(Homework.of(names, tag_of("2B")).fragment).names) == len(names)


@pytest.mark.parametrize("body", ["hw2-4.1", "hw1-4.99", "hw1-4.1-4.1", "hw1-4.t1", "hw1-4.crew", "hw1--"])
def test_a_whole_link_to_what_the_site_lacks_is_refused_kindly(body):
    assert "does not have" in opened(homework=True, fragment=f"{body}-{_checksum(body)}")[1]


def test_every_step_opens_as_homework_with_the_game_of_its_own_lesson():
    for lesson in map(Lesson.load, LESSONS):
        for step in (step for step in lesson.steps if step.kind != "exercises"):
            page = opened(homework=True, fragment=Homework.of([step.name]).fragment)[0].page
            work(page, "number", "3")
            assert any(part.get("of") == step.name for _, part in found(page.state()))
            assert page.lesson.game_before(page.at) == lesson.game_before(step)


def test_homework_asks_for_the_number_first_and_each_number_has_its_own_exercises():
    visit, first = opened(homework=True, fragment=HOMEWORK.fragment)
    assert "register" in first and '"trail"' not in first
    for wrong in ("", "0", "100", "x", "²"):
        work(visit.page, "number", wrong)
        assert "99" in words(visit.page) and '"trail"' not in words(visit.page)
    for number in (7, 8):
        work(page := homework_page(number), "go", 2)
        assert bank.exercise("3.2", seed=number, lang="en").prompt in words(page)


def test_the_code_the_file_and_the_page_hold_the_pupils_work():
    page = homework_page(7)
    while page.at is not HOMEWORK.steps[-1]:
        do_step(page)
        move(page, "next")
    given, question = handed(page), bank.exercise("3.2", seed=7, lang="en")
    assert [each[:2] for each in given.tries] == [("4.late_number", None), ("3.2", "7"), ("4.2", "7")]
    assert (given.number, given.when, given.sentences) == (7, 1000, {"4.trust": "Because it is so."})
    file = work(page, "save")["file"]["content"]
    assert [*hand_ins(file)] == [given]
    assert all(each in file for each in (question.prompt, f"✓ {question.answer_text}", "Because it is so."))


def test_more_work_makes_a_later_code_even_if_the_clock_goes_back():
    page = homework_page(7, iter([1000, 500]).__next__)
    work(page, "go", 3)
    first = handed(page)
    assert "4 questions have no answer" in words(page) and handed(page) == first
    page.store.remember("words named 4.trust", "Later")
    assert handed(page).when > first.when


def test_a_second_pupil_on_one_tablet_hands_in_nothing_of_the_firsts():
    visit = opened(homework=True, fragment=HOMEWORK.fragment)[0]
    work(visit.page, "number", "7")
    do_step(visit.page)
    work(visit.page, "go", 3)
    work(visit.page, "change")
    tap(visit, "afresh")
    work(visit.page, "number", "8")
    work(visit.page, "go", 3)
    assert (handed(visit.page).number, handed(visit.page).sentences) == (8, {})


@pytest.mark.parametrize("is_the_same_pupil", [True, False])
def test_another_number_takes_the_answers_only_if_the_pupil_says_they_are_theirs(is_the_same_pupil):
    visit = opened(homework=True, fragment=HOMEWORK.fragment)[0]
    work(visit.page, "number", "7")
    do_step(visit.page)
    work(visit.page, "change")
    work(visit.page, "number", "8")
    assert "given by number 7" in words(visit.page) and '"trail"' not in words(visit.page)
    if is_the_same_pupil:
        work(visit.page, "mend")
    else:
        tap(visit, "afresh")
        work(visit.page, "number", "8")
    work(visit.page, "go", 3)
    assert (handed(visit.page).number, bool(handed(visit.page).sentences)) == (8, is_the_same_pupil)


def test_a_lesson_on_the_site_is_handed_in_from_its_last_step():
    page = opened(lesson=4)[0].page
    work(page, "go", len(page.lesson.steps) - 1)
    do_step(page)
    work(page, "open")
    work(page, "number", "12")
    given = handed(page)
    assert (given.number, given.homework, [each.name for each in given.tries]) == (12, "4", ["4.late_number"])
    work(page, "change")
    work(page, "number", "13")
    assert "given by number 12" in words(page) and "VK1-" not in words(page)


@pytest.mark.parametrize(("which", "sentences"), [(4, {"4.trust": "So."}), (["4.1"], {})])
def test_a_notebook_hands_in_under_its_exercises(which, sentences, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    store.remember("numbers", 5)
    store.remember("words named 4.trust", "So.")
    store.remember("exercise 4.1 seed 5", {"tries": ["1"], "hints": 0, "shown": False})
    widget = Exercises(which)
    work(widget._model, "open")
    given = handed(widget._model)
    assert (given.number, given.tries, given.sentences) == (5, (Tries("4.1", "5", ("1",)),), sentences)
