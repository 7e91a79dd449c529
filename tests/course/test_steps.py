"""What every lesson of the course must have, and the answers of its problems without vikings."""

import subprocess
import sys
from fractions import Fraction
from itertools import combinations, product

import pytest

from harness.lessons import LESSONS
from vichinghi_lab import Lesson
from vichinghi_lab.activities.explorer import Learner
from vichinghi_lab.activities.steps import activity_of
from vichinghi_lab.course.as_notebook import paths
from vichinghi_lab.course.work import Memory
from vichinghi_lab.locales import LANGUAGES

STEPS = {step.name: step for number in LESSONS for step in Lesson.load(number).steps}


def shown(step, lang="en"):
    return activity_of(step, Learner(lang, 1, Memory()))


def named(*kinds):
    return [name for name, step in STEPS.items() if step.kind in kinds]


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_fills_fifty_minutes_asks_for_a_sentence_and_ends_with_the_bridge(number):
    steps = Lesson.load(number).steps
    timed = [step for step in steps if step.minutes]
    assert sum(step.minutes for step in steps) == 50
    assert [step.part for step in steps[steps.index(timed[-1]) + 1 :] if step.part] in ([], ["open"])
    assert [step.kind for step in steps].count("explain") == 1
    box = next(place for place, step in enumerate(timed) if step.part == "remember")
    assert {step.kind for step in timed[box + 1 :]} == {"exercise"}
    for lang in LANGUAGES:
        assert timed[box].words("text", lang).startswith("> ")
        assert [s.name for s in steps if not (s.words("notes", lang) and s.words("ask", lang))] == []
        for step in timed[box + 1 :]:
            question = shown(step, lang).question
            assert question.hints and question.mistakes and not question.cards
            assert question.working or step.cell(lang).options["working"]


def test_every_lesson_is_on_the_path_of_its_age_and_of_no_younger_one():
    for number in LESSONS:
        assert min(age for age, path in paths().items() if number in path) == Lesson.load(number).age


@pytest.mark.parametrize("name", named("guess"))
def test_a_number_is_guessed_between_two_others(name):
    prediction = shown(STEPS[name]).prediction
    assert prediction.question.kind != "number" or prediction.between


@pytest.mark.parametrize("name", named("code"))
def test_a_code_step_takes_the_ends_of_its_controls_in_every_combination(name):
    step = STEPS[name]
    ends = [range(len(each)) if callable(each[0]) else (0, len(each) - 1) for each in step.controls.values()]
    tryout, seen = shown(step), set()
    for places in product(*ends):
        for control, place in zip(step.controls, places, strict=True):
            tryout.handle({"do": "choose", "of": control, "value": place})
        seen.add(repr((tryout.state(), getattr(getattr(tryout.shown, "prediction", None), "answer", None))))
    assert len(seen) == len([*product(*ends)])


def test_large_counts_are_written_in_groups_of_digits():
    assert f"{24**10:,}" in STEPS["9.four_cases"].cell("en", n=24, k=10)
    assert "3 628 800" in " ".join(STEPS["9.in_a_row"].cell("it").options["explanation"].split())


def test_a_class_shares_one_computation_of_a_step():
    assert STEPS["6.own_event"].cell("it") is STEPS["6.own_event"].cell("it")


def test_a_story_and_its_game_need_no_numpy():
    code = """
import sys
from vichinghi_lab.activities.explorer import Learner
from vichinghi_lab.activities.lesson import Lesson, LessonPage
from vichinghi_lab.course import bank
for number in bank.LESSONS:
    page = LessonPage(Lesson.load(number), Learner("it", 1))
    page.state()
    page.handle({"do": "next", "of": 1})
    assert page.state() and page.at.kind == "game"
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values))


def tosses_for_two_heads(most=200):
    waiting, total = {"": Fraction(1)}, 0
    for _ in range(most):
        total += sum(waiting.values())
        waiting = {"": sum(waiting.values()) / 2, "H": waiting[""] / 2}
    return round(total, 9)


DIE = range(1, 7)
BY_ENUMERATION = {
    "2.coin_and_die": len([*product("HT", DIE)]),
    "3.urn": mean(two == ("r", "r") for two in combinations("r" * 4 + "b" * 6, 2)),
    "4.late_number": 180 * mean(place < 5 for place in range(90)),
    "5.a_six": mean(6 in rolls for rolls in product(DIE, repeat=4)),
    "6.lottery": mean(([100] + [20] * 5 + [5] * 10 + [0] * 200)[:200]),
    "7.urns": mean(urn == "A" for urn, balls in (("A", "rrrrb"), ("B", "rrbbb")) for b in balls if b == "r"),
    "8.two_heads": tosses_for_two_heads(),
    "9.delegates": sum(group.count("t") == 1 for group in combinations("p" * 20 + "t" * 6, 3)),
    "10.cups_or_figure": mean(suit == 0 or rank > 7 for suit in range(4) for rank in range(1, 11)),
    "10.late_bus": mean(luck < (9 if day == 0 else 1) for day in range(4) for luck in range(15)),
}


@pytest.mark.parametrize("name", BY_ENUMERATION)
def test_a_problem_without_vikings_has_the_answer_that_listing_gives(name):
    assert shown(STEPS[name]).question.answer == BY_ENUMERATION[name]
