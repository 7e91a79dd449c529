import math
import re
import subprocess
import sys
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

from course import enumerations, exam_enumerations
from vichinghi_lab.course import bank
from vichinghi_lab.course.question import Verdict
from vichinghi_lab.locales import BadInput, lookup

SOLVERS = enumerations.SOLVERS | exam_enumerations.SOLVERS
SEEDS = [None, *range(1, 41), "Ada", "3ª B"]
every_exercise = pytest.mark.parametrize("name", SOLVERS)


@cache
def versions(name, lang="en"):
    return [bank.exercise(name, seed=seed, lang=lang) for seed in SEEDS]


showing = cache(bank.showing)


def distinct(name):
    return {(q.prompt, q.choices, q.cards): q for q in versions(name)}.values()


def test_each_lesson_has_six_exercises_or_more_from_easy_to_hard():
    lessons = [bank.exercises(lesson) for lesson in bank.LESSONS]
    assert [question.name for lesson in lessons for question in lesson] == list(enumerations.SOLVERS)
    assert {tuple(question.level for question in lesson[:6]) for lesson in lessons} == {(1, 1, 2, 2, 3, 3)}


@every_exercise
def test_the_answer_is_what_enumeration_finds(name):
    for question in distinct(name):
        found = enumerations.solve(question, SOLVERS)
        assert question.answer == (pytest.approx(found) if isinstance(found, float) else found), question


@every_exercise
def test_each_known_mistake_gets_its_own_feedback(name):
    for question in distinct(name):
        assert question.mistakes
        for mistake in question.mistakes:
            typed = "ABCD"[int(mistake.value)] if question.choices else str(mistake.value)
            if len(typed) < 100:
                verdict = question.check(typed)
                assert verdict == Verdict("mistake", mistake.feedback, mistake.name), question.prompt
            assert mistake.name in bank.mistakes.names()
            assert name in showing(mistake.name)
            assert mistake.value != question.answer


@every_exercise
def test_the_answer_is_accepted_as_shown_and_as_a_calculator_rounds_it(name):
    for question in versions(name) + versions(name, "it"):
        typed = [question.answer_text, *re.split(" [=≈] ", question.answer_text)]
        if question.answer.denominator != 1:
            typed += [f"{float(question.answer):#.{digits}g}" for digits in (3, 7)]
        if question.kind == "chance" and question.answer > 0.1:
            typed += [f"{float(100 * question.answer):.0f}%"]
        assert [text for text in typed if not question.check(text)] == [], question.prompt


def writings(value, lang, *, chance):
    """Each text that rounds or cuts a value to two digits or more, and whether it is the true rounding."""
    found = {}
    forms = [("{}", value)] + ([("{}%", 100 * value), ("1 in {}", 1 / value)] if chance and value else [])
    for form, number in forms:
        for decimals in range(8):
            scaled = number * 10**decimals
            for digits in (math.floor(scaled), math.floor(scaled + Fraction(1, 2))):
                # 7,883 may be read in two ways, and is asked for again.
                if 10 <= digits < 10**5 and (decimals != 3 or number < 0.9 or "%" in form):
                    figures = f"{digits / 10**decimals:.{decimals}f}".replace(
                        ".", "," if lang == "it" else "."
                    )
                    found[form.format(figures)] = digits == math.floor(scaled + Fraction(1, 2))
    return found


def with_numbers(name):
    """Where there are many sets of numbers, each language takes its own dozen."""
    for lang, part in (("en", slice(12)), ("it", slice(-12, None))):
        yield from [*{(q.answer, q.mistakes): q for q in versions(name, lang)}.values()][part]


@pytest.mark.parametrize("name", [name for name in SOLVERS if not bank.exercise(name).choices])
def test_no_writing_of_a_mistake_passes_and_every_true_rounding_does(name):
    for question in with_numbers(name):
        chance = question.kind == "chance"
        rounded = writings(question.answer, question.lang, chance=chance)
        wrong = {
            typed: m for m in question.mistakes for typed in writings(m.value, question.lang, chance=chance)
        }
        for typed in wrong:
            if (verdict := question.check(typed)) and question.read(typed).value != question.answer:
                # Only the answer's own true rounding passes, and then the pupil hears of the mistake.
                assert rounded.get(typed), (question.prompt, typed)
                assert re.search("mistake|errore", verdict.message), (question.prompt, typed)
        for typed, is_true in rounded.items():
            if is_true and not question.check(typed):
                # Too rough, or a mistake to the digit: it costs no try, unless it is a whole number off.
                assert typed in wrong or not re.search(r"[.,]\d", typed), (question.prompt, typed)
                assert question.check(typed).outcome == "close", (question.prompt, typed)


def test_children_are_asked_how_many_times_and_never_for_a_fraction():
    chances = [q for lesson in (1, 2) for q in bank.exercises(lesson, lang="it") if q.kind == "chance"]
    assert [(q.out_of, q.answer_text) for q in chances] == [(81, "24 su 81")]
    assert all(chances[0].check(typed) for typed in ("24", "24 volte", "24 su 81", "8/27"))
    assert {chances[0].check(typed).message for typed in ("boh", "82")} == {
        "Scrivi un numero intero da 0 a 81."
    }


def test_an_answer_from_rounded_figures_says_about():
    assert bank.exercise("5.1", lang="it").answer_text == "circa 78%"


def test_a_count_is_taken_with_the_total_that_the_exercise_gives():
    for name, typed in {"1.4": "7 mani su 10", "2.2": "3 su 4", "4.2": "20/710", "4.6": "26%"}.items():
        assert bank.exercise(name, lang="it").check(typed)
    assert bank.exercise("5.2", lang="it").check("almeno 25 carte su 72")
    assert not bank.exercise("4.2").check("2/71").is_try
    assert bank.exercise("3.2", seed=1).check("11%").outcome == "close"


@every_exercise
def test_neighbours_on_the_register_get_different_questions(name):
    seen = [(question.prompt, question.cards) for question in versions(name)[1:41]]
    assert all(seen[n] != seen[n + 1] for n in range(39))
    assert bank.exercise(name, seed="Ada", lang="en") == versions(name)[-2]


@every_exercise
def test_both_languages_ask_the_same_and_leave_no_gap(name):
    for english, italian in zip(versions(name), versions(name, "it"), strict=True):
        assert (english.answer, english.cards) == (italian.answer, italian.cards)
        assert english.prompt != italian.prompt
        for question in (english, italian):
            assert len(question.hints) >= 2
            assert len(question.labels) in (0, len(question.cards))
            assert not re.search(r"[{}]|Fraction|Word\(|\d{8}", question.prompt + question.working)


@every_exercise
def test_every_feedback_in_the_catalogue_can_be_heard(name):
    maker, key, _ = bank._entries(name.partition(".")[0])[name]
    drafts = [maker(bank.Dice(name, seed)) for seed in range(12)]
    heard = {name for d in drafts for name in [*d.mistakes, *d.choices] if name != d.answer}
    assert heard == set(lookup("en", f"{key}.mistakes"))


@pytest.mark.parametrize("lesson", bank.LESSONS)
def test_each_lesson_has_new_test_exercises_with_thirty_sets_of_numbers(lesson):
    names = bank.for_tests(lesson)
    assert names == [name for name in exam_enumerations.SOLVERS if name.startswith(f"{lesson}.")]
    levels = [bank.exercise(name).level for name in names]
    assert (levels, set(levels)) == (sorted(levels), {1, 2, 3})
    for name in names:
        # The cards count by the sizes of their families, so that a mere shuffle is no new set.
        sets = {
            (q.prompt, *sorted(q.choices), *sorted(len(f) for hand in q.cards for f in hand.families()))
            for q in versions(name)[1:31]
        }
        assert len(sets) == 30, name


@pytest.mark.parametrize("mistake", bank.mistakes.names())
def test_each_mistake_has_its_words_and_a_fresh_exercise(mistake):
    fresh = bank.showing(mistake)[0]
    assert "T" in fresh
    assert all(mistake in {each.name for each in question.mistakes} for question in versions(fresh))
    for lang in ("en", "it"):
        one, nine = (bank.mistakes.sentence(mistake, n, lang) for n in (1, 9))
        assert (one[:2], nine[:2]) == ("1 ", "9 ")
        assert one[2:] != nine[2:]
        assert bank.mistakes.label(mistake, lang)
        assert bank.mistakes.remedy(mistake, lang).endswith(".")


def test_a_fresh_exercise_comes_from_what_has_been_taught():
    assert bank.exercise("3.2").check("3/72").mistake == "put_back"
    assert "without putting the first back" in bank.exercise(bank.showing("put_back", 3)[0], lang="en").prompt
    lessons = [int(name.partition(".")[0]) for name in bank.showing("put_back", near=5)]
    assert list(dict.fromkeys(lessons))[:4] == [5, 3, 2, 6]
    assert bank.exercise(" 3.t1 ", seed=4) == bank.exercise("3.T1", seed=4)


@pytest.mark.parametrize(
    ("lang", "replacement", "order"), [("en", "replacement", "order"), ("it", "reinserimento", "ordine")]
)
def test_the_standard_numbers_meet_the_classic_mistakes(lang, replacement, order):
    twins, hands = bank.exercise("3.2", lang=lang), bank.exercise("3.3", lang=lang)
    assert (twins.answer, hands.answer) == (Fraction(2, 71), 66)
    assert all(replacement in twins.check(typed).message for typed in ["3/72", "1/24", "4,2%"])
    assert order in hands.check("132").message


@pytest.mark.parametrize(
    ("name", "outcomes"),
    {
        "3.2": {
            "2,8%": "right",
            "3%": "close",
            "2.82%": "right",
            "1 su 36": "close",
            "2/72": "mistake",
            "2.82": "close",
        }
        | {"0": "wrong", "100%": "wrong", "7": "unreadable", "1.000": "unreadable", "0.3": "wrong"},
        "5.3": {"26%": "right", "26,3%": "close", "27%": "wrong", "74%": "mistake"},
        "3.3": {"66,0": "right", "132/2": "right", "70": "wrong", "65.9": "wrong", "12*11/2": "unreadable"},
        "1.3": {"a": "right", "Impossible.": "right", "c)": "mistake", "D": "unreadable", "0": "unreadable"},
    }.items(),
)
def test_an_answer_is_judged_by_what_it_says(name, outcomes):
    assert {typed: bank.exercise(name).check(typed).outcome for typed in outcomes} == outcomes


def test_an_unknown_lesson_or_name_is_refused():
    for lesson in (0, 99, "tre", True, 2.5):
        with pytest.raises(BadInput, match=f"da 1 a {bank.LESSONS[-1]}"):
            bank.exercises(lesson, lang="it")
    for name in ("3.9", "99.1", "3.T9", "3.T", "3.0", ""):
        with pytest.raises(BadInput, match="no exercise"):
            bank.exercise(name)


def test_the_bank_needs_neither_jupyter_nor_matplotlib():
    code = (
        "import sys; from vichinghi_lab.course import bank; [bank.exercises(n) for n in bank.LESSONS];"
        "print({'ipywidgets', 'IPython', 'matplotlib', 'tornado'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_counting_the_cards_does_not_pass_for_counting_the_hands_of_twins():
    for question in distinct("3.4"):
        assert question.check(str(sum(map(len, question.cards)))).outcome == "mistake"


def test_every_seed_finds_eight_families_with_no_look_alikes():
    for seed in range(300):
        faces = [family[0].face for family in bank.Dice("", seed).families([1] * 8)]
        assert min(len(a.differences(b)) for a, b in combinations(faces, 2)) > 1
