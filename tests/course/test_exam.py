from fractions import Fraction
from itertools import pairwise

import pytest

from vichinghi_lab.course import bank, exam
from vichinghi_lab.course.own import own_question
from vichinghi_lab.locales import BadInput


def marked(names, questions=()):
    return exam.marked(questions, names, "en")


def questions(version):
    return [question for question, _ in version.asked.values()]


def copied(question):
    """All that a neighbour could copy: the letter, the words, the number and its rounding."""
    if question.choices:
        return [f"{'ABCDEFGH'[int(question.answer)]})", question.choices[int(question.answer)]]
    return [str(question.answer), *question.answer_text.replace("≈", "=").split(" = ")]


@pytest.mark.parametrize("lesson", bank.LESSONS)
def test_nothing_copied_from_a_neighbouring_version_is_right(lesson):
    asked = marked(bank.for_tests(lesson))
    for seed in [None, "2B", *range(10)]:
        count = exam.MOST_VERSIONS if seed is None else 4
        *full, short = exam.versions(asked, count, seed)
        for one, other in [*pairwise(full), (full[-1], short)]:
            for place in other.asked:
                a, b = one.asked[place][0], other.asked[place][0]
                assert not any(map(a.check, copied(b))), (seed, a.prompt, b.prompt)
                assert not any(map(b.check, copied(a))), (seed, a.prompt, b.prompt)


@pytest.mark.parametrize("lesson", bank.LESSONS)
def test_a_practised_exercise_in_a_test_changes_its_answer_or_its_letter(lesson):
    made = exam.versions(marked([each.name for each in bank.exercises(lesson)]), 3, 1)
    for one, other in pairwise(made[:-1]):
        for a, b in zip(questions(one), questions(other), strict=True):
            assert a.answer != b.answer, a.name


def test_moved_choices_keep_their_own_feedback():
    own = own_question("Which?", "b", lang="en", choices=["a", "b", "c", "d"], mistakes={"d": "Not d."})
    made = [questions(version)[0] for version in exam.versions(marked((), [own]), 3, 5)]
    assert len({question.answer for question in made}) == 4
    for question in made:
        assert question.check("b") and question.check(question.answer_text)
        assert question.check("d").message == "Not d."


def test_a_seed_gives_its_own_test_and_more_versions_leave_the_first_alone():
    asked = marked(bank.for_tests(3))
    assert exam.versions(asked, 2, "2B")[:2] == exam.versions(asked, 5, "2B")[:2]
    assert len({exam.versions(asked, 1, seed)[0].code for seed in range(10)}) == 10


def test_the_short_version_leaves_out_the_hardest():
    full, short = exam.versions(marked([*bank.for_tests(3), *bank.for_tests(4)]), 1, None)
    left_out = [question.level for place, (question, _) in full.asked.items() if place not in short.asked]
    assert (len(full.asked), len(short.asked)) == (9, 6)
    assert max(question.level for question in questions(short)) <= min(left_out)


def test_points_are_given_taken_away_or_left_as_usual():
    lesson = [bank.exercise(name) for name in ("3.T1", "3.T3", "3.T4")]
    asked = marked({"3.t3": "2,5", "3.T4": 0, "5.2": None, "4.T1": Fraction(7, 2)}, lesson)
    assert [(q.name, points) for q, points in asked] == [
        ("3.T1", 2),
        ("3.T3", 2.5),
        ("5.2", 2),
        ("4.T1", 3.5),
    ]


@pytest.mark.parametrize("points", [-1, 101, 0.3, "many", "", "1e9", True, float("nan"), "1/0"])
def test_points_that_cannot_be_marked_are_refused(points):
    with pytest.raises(BadInput, match=r"Exercise 3\.T1 cannot have"):
        marked({"3.T1": points})
