import csv
import io
import json
from collections import Counter

import pytest

from vichinghi_lab import Deck, Hand, exact
from vichinghi_lab.course import bank
from vichinghi_lab.locales import LANGUAGES, numbers
from vichinghi_lab.room import pictures, polls
from vichinghi_lab.room.options import Options


def reveal(school, *layers, **details):
    for layer in layers:
        reply = school.press("reveal", layer=layer, on=True, tab="questions", **details)
    return reply


def test_an_exercise_keeps_its_answer_until_the_reveal_and_then_tells_each_pupil_their_own(school):
    right, wrong, silent = school.playing(3)
    school.press("exercise", name="3.2")
    assert right.state["paused"]
    assert right.answer("who knows")["type"] == "unread"
    right.answer("2,8%")
    wrong.answer("3/72")
    wrong.answer("2/71")
    panel = school.press(tab="questions")
    assert (panel["state"]["questions"]["poll"]["answers"], panel["picture"]) == (2, None)
    votes = reveal(school, "answers")["picture"]
    assert votes["alt"].endswith("2.8%: 1; 3/72 → 4.17%: 1.")
    assert "2/71" not in json.dumps([panel, votes["alt"], right.synced().heard, wrong.synced().heard])
    assert "2/71" in reveal(school, "solution")["state"]["questions"]["poll"]["solution"]["answer"]
    assert right.news["question"]["verdict"]["right"]
    feedback = bank.exercise("3.2", lang="en").check("3/72").message
    assert wrong.news["question"]["verdict"] == {"right": False, "text": feedback}
    school.press("reveal", layer="solution", on=False)
    assert "no more answers" in silent.answer("2/71")["text"]
    school.press("tablets", on=False)
    assert (right.news["question"], right.state["paused"]) == (None, False)


def test_the_race_does_not_start_again_between_two_questions(school):
    (tablet,) = school.playing(1)
    school.press("exercise", name="4.3")
    school.press("put_away")
    assert (tablet.synced().news["question"], tablet.state["paused"]) == (None, True)
    school.press("exercise", name="4.5")
    school.press("tablets", on=False)
    assert not tablet.synced().state["paused"]
    school.press("put_away")
    assert not tablet.synced().state["paused"]


@pytest.mark.parametrize("button", ["paused", "tablets"])
def test_either_way_back_to_the_game_ends_both_a_pause_and_a_question(school, button):
    (tablet,) = school.playing(1)
    school.press("paused", on=True)
    school.press("predict", name="first_two")
    school.press(button, on=False)
    assert (tablet.synced().news["question"], tablet.state["paused"]) == (None, False)


def test_a_bare_one_is_not_taken_for_certainty(school):
    (tablet,) = school.playing(1)
    school.press("predict", name="first_two")
    assert "1% or 100%" in tablet.answer("1")["text"]
    tablet.answer("1%")
    assert tablet.synced().news["question"]["given"] == "1%"


@pytest.mark.parametrize(("key", "written"), [("56.9", "56.9%"), ("56.9%", "56.9%"), ("1/4", "1/4 = 25%")])
def test_a_rounded_key_is_not_shown_as_an_exact_fraction(school, key, written):
    school.open()
    school.press("own", prompt="Two birthdays?", kind="chance", choices="")
    assert reveal(school, "solution", key=key)["state"]["questions"]["poll"]["solution"]["answer"] == written


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_exercise_of_the_bank_takes_its_own_answer_as_right(lang):
    for lesson in bank.LESSONS:
        for question in bank.exercises(lesson, lang=lang):
            poll = polls.Poll({"source": "exercise", "name": question.name})
            poll.answers["Tove"] = question.answer_text, poll.read(question.answer_text, lang)
            assert json.loads(json.dumps(poll.for_pupil("Tove", lang)))["verdict"] is None
            poll.change({"layers": ["answers", "solution"]})
            assert poll.for_pupil("Tove", lang)["verdict"]["right"], question.name
            assert [count for _, count, right in pictures._votes(poll, lang) if right] == [1]


def test_guesses_come_first_and_then_the_classs_hands_a_simulation_and_the_exact_law(school):
    school.open(seed=1)
    tablets = [school.join() for _ in range(4)]
    school.press("predict", name="any_triplet")
    assert "between 0% and 100%" in tablets[0].answer("120%")["text"]
    for tablet, typed in zip(tablets, ["5%", "1/2", "0,25", "30"], strict=True):
        tablet.answer(typed)
    school.press("start")
    tablets[0].synced().send(move="go")
    assert school.pool.guesses("any_triplet", hand=18) == [0.05, 0.5, 0.25, 0.3]
    cards = Deck.standard().cards
    lucky = sum(Hand(cards[card] for card in tablet.state["pack"]).triplets > 0 for tablet in tablets)
    assert reveal(school, "answers")["picture"]["alt"] == "4 guesses"
    assert f"Our hands: {lucky} of 4" in reveal(school, "class")["picture"]["alt"]
    assert "Exact" not in reveal(school, "simulation")["picture"]["alt"]
    assert reveal(school, "exact")["picture"]["alt"].endswith("Exact law: 29.7%")
    chance = numbers.chance(exact.p_twins([3] * 24, 18, at_least=3), "en")
    assert tablets[0].news["question"]["solution"]["answer"] == f"The exact chance is {chance}"


def test_a_prediction_about_the_first_cards_counts_the_top_of_each_first_pack(school):
    tablets = school.playing(8)
    for leader in tablets[::4]:
        leader.send(move="go")
    cards = Deck.standard().cards
    twins = Counter(int(len({cards[card].face for card in t.state["pack"][:8]}) < 8) for t in tablets)
    school.press("predict", name="first_eight")
    assert pictures.class_counts(school.server.room, school.server.room.poll) == twins


def test_the_ready_predictions_follow_the_deck():
    options = Options().changed({"deck": Deck.build([3] * 6, seed=1)})
    assert options.seats == 2
    assert {question["hand"] for question in polls.predictions(options)} == {2, 8, 9}


def test_a_count_is_guessed_among_the_possible_ones_and_stays_on_the_plot(school):
    (pupil,) = school.playing(1)
    school.press("predict", name="pairs")
    assert pupil.news["question"]["values"] == list(range(10))
    assert "from 0 to 9" in pupil.answer("10")["text"]
    pupil.answer("7")
    assert "7: 1" in reveal(school, "answers")["picture"]["alt"]
    mean = numbers.decimal(exact.expected_pairs([3] * 24, 18), "en")
    assert mean in reveal(school, "exact")["picture"]["alt"]
    assert mean in pupil.news["question"]["solution"]["working"]


@pytest.mark.parametrize(
    ("kind", "key", "good", "bad"),
    [("number", "2,5", "5/2", "3"), ("chance", "1/3", "33", "1/2"), ("choice", "B", "B", "A")],
)
def test_the_teachers_own_question_gets_its_answer_only_at_the_reveal(school, kind, key, good, bad):
    one, two = school.playing(2)
    assert "Write a question" in school.press("own", prompt=" ", kind=kind, choices="")["problem"]
    school.press("own", prompt="=How $x$ <b>many</b>?", kind=kind, choices="red\n\nblue\n")
    one.answer(good)
    two.answer(bad)
    assert "right answer" in reveal(school, "answers", "solution")["problem"]
    assert "problem" in reveal(school, "solution", key="???")
    assert reveal(school, "solution", key=key)["picture"]
    assert [tablet.news["question"]["verdict"]["right"] for tablet in (one, two)] == [True, False]
    exported = school.press("download", what="answers")["file"]["content"]
    rows = list(csv.DictReader(io.StringIO(exported.removeprefix("\ufeff"))))
    assert [(row["nickname"], row["right"]) for row in rows] == [(one.name, "1"), (two.name, "0")]
    assert rows[0]["question"] == "'=How $x$ <b>many</b>?"


def test_an_answer_to_the_question_before_is_not_taken(school):
    (pupil,) = school.playing(1)
    school.press("predict", name="pairs")
    school.press("predict", name="triplets")
    assert pupil.send(move="answer", question=1, typed="1")["type"] == "unread"


def test_the_exported_hands_are_the_pools(school):
    (pupil,) = school.playing(1)
    pupil.send(move="go")
    content = school.press("download", what="hands")["file"]["content"]
    assert pupil.name in content and content.encode() == school.pool.to_csv(lang="en")
