import csv
import io
import json
from collections import Counter

import pytest

from vichinghi_lab import Deck, Hand, exact
from vichinghi_lab.course import bank
from vichinghi_lab.locales import LANGUAGES, numbers
from vichinghi_lab.room import answers, plot, polls
from vichinghi_lab.room.options import Options


def reveal(school, *layers, **details):
    for layer in layers:
        reply = school.press("reveal", layer=layer, on=True, tab="questions", **details)
    return reply


def bars(reply):
    shown = reply["state"]["questions"]["poll"]["bars"]
    return [(bar["label"], bar["count"], bar["right"]) for bar in shown]


def plotted(school, layer):
    return reveal(school, layer)["state"]["questions"]["poll"]["chart"]["chart"]["sentence"]


def told(tablet):
    state = tablet.synced().news["question"]["state"]
    return state["outcome"], " ".join(state["remarks"])


def exported(school):
    content = school.press("download", what="answers")["file"]["content"]
    return list(csv.DictReader(io.StringIO(content.removeprefix("\ufeff"))))


def test_an_exercise_keeps_its_answer_until_the_reveal_and_then_tells_each_pupil_their_own(school):
    right, wrong, silent = school.playing(3)
    school.press("exercise", name="3.2")
    assert right.state["paused"]
    assert right.answer("who knows")["type"] == "unread"
    right.answer("2,8%")
    wrong.answer("3/72")
    wrong.answer("2/71")
    panel = school.press(tab="questions")
    assert [panel["state"]["questions"]["poll"][each] for each in ("answers", "chart")] == [2, None]
    votes = bars(reveal(school, "answers"))
    assert votes == [("2.8%", 1, None), ("3/72 ≈ 4.2%", 1, None)]
    assert "2/71" not in json.dumps([panel, votes, right.synced().heard, wrong.synced().heard])
    assert "2/71" in reveal(school, "solution")["state"]["questions"]["poll"]["solution"]["answer"]
    assert told(right)[0] == "right"
    feedback = bank.exercise("3.2", lang="en").check("3/72").message
    assert told(wrong) == ("wrong", f"Your answer: 3/72. {feedback}")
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
    assert told(tablet)[1].startswith("Your guess: 1%.")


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
            poll.take("Tove", question.answer_text, poll.read(question.answer_text, lang))
            assert json.loads(json.dumps(poll.for_pupil("Tove", lang)))["state"]["outcome"] == "locked"
            poll.change({"layers": ["answers", "solution"]})
            assert poll.for_pupil("Tove", lang)["state"]["outcome"] == "right", question.name
            assert [bar["count"] for bar in answers.bars(poll, lang) if bar["right"]] == [1]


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
    assert plotted(school, "answers") == "4 guesses, with a median of 27.5%."
    assert f"Our hands: {lucky} of 4" in plotted(school, "class")
    assert "Exact" not in plotted(school, "simulation")
    chance = numbers.chance(exact.p_twins([3] * 24, 18, at_least=3), "en")
    assert plotted(school, "exact").endswith(f"Exact law: {chance}.")
    assert tablets[0].news["question"]["solution"]["answer"] == f"The exact chance is {chance}"


def test_a_prediction_about_the_first_cards_counts_the_top_of_each_first_pack(school):
    tablets = school.playing(8)
    for leader in tablets[::4]:
        leader.send(move="go")
    cards = Deck.standard().cards
    twins = Counter(int(len({cards[card].face for card in t.state["pack"][:8]}) < 8) for t in tablets)
    school.press("predict", name="first_eight")
    assert plot.poll_counts(school.server.room, school.server.room.poll) == twins


def test_the_ready_predictions_follow_the_deck():
    options = Options().changed({"deck": Deck.build([3] * 6, seed=1)})
    assert options.seats == 2
    assert {question["hand"] for question in polls.predictions(options)} == {2, 8, 9}


def test_a_count_is_guessed_among_the_possible_ones_and_stays_on_the_plot(school):
    (pupil,) = school.playing(1)
    school.press("predict", name="pairs")
    assert pupil.news["question"]["posed"]["form"]["values"] == list(range(10))
    assert "from 0 to 9" in pupil.answer("10")["text"]
    pupil.answer("7")
    assert plotted(school, "answers") == "1 guess: 7."
    mean = numbers.decimal(exact.expected_pairs([3] * 24, 18), "en")
    assert mean in plotted(school, "exact")
    assert mean in pupil.news["question"]["solution"]["working"]


@pytest.mark.parametrize(
    ("kind", "key", "good", "bad"),
    [("number", "2,5", "5/2", "3"), ("chance", "1/3", "33", "1/2"), ("choice", "B)", 1, 0)],
)
def test_the_teachers_own_question_gets_its_answer_only_at_the_reveal(school, kind, key, good, bad):
    one, two = school.playing(2)
    assert "Write a question" in school.press("own", prompt=" ", kind=kind, choices="")["problem"]
    school.press("own", prompt="=How $x$ <b>many</b>?", kind=kind, choices="red\n\nblue\n")
    one.answer(good)
    two.answer(bad)
    assert "right answer" in reveal(school, "answers", "solution")["problem"]
    assert "problem" in reveal(school, "solution", key="???")
    assert sum(count for _, count, right in bars(reveal(school, "solution", key=key)) if right) == 1
    assert [told(tablet)[0] for tablet in (one, two)] == ["right", "wrong"]
    rows = exported(school)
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


def test_each_different_answer_has_its_own_bar_and_a_rounded_key_takes_the_exact_one(school):
    tablets = school.playing(5)
    school.press("own", prompt="A six?", kind="chance", choices="")
    for tablet, typed in zip(tablets, ["1/6", "2/12", "1/6", "3/21", "16,7"], strict=True):
        tablet.answer(typed)
    shown = bars(reveal(school, "answers", "solution", key="16,7%"))
    assert shown == [("3/21 ≈ 14.3%", 1, False), ("1/6 ≈ 16.7%", 3, True), ("16.7%", 1, True)]
    assert [row["right"] for row in exported(school)] == ["1", "1", "1", "0", "1"]


def test_the_teacher_overrules_a_mark_and_it_holds_on_the_tablet_in_the_export_and_after_a_restart(school):
    near, far = school.playing(2)
    school.press("own", prompt="The mean?", kind="number", choices="")
    near.answer("12")
    far.answer("40")
    assert "problem" in school.press("overrule", value="12", right=True)
    assert bars(reveal(school, "answers", "solution", key="12,5")) == [("12", 1, False), ("40", 1, False)]
    assert "problem" in school.press("overrule", value="13", right=True)
    assert bars(school.press("overrule", value="12", right=True, tab="questions"))[0] == ("12", 1, True)
    assert (told(near), told(far)[0]) == (("right", "Your answer: 12. Right!"), "wrong")
    school.interrupt()
    school.open()
    assert [row["right"] for row in exported(school)] == ["1", "0"]


@pytest.mark.parametrize("third", [2, "C"])
def test_a_tap_is_a_place_whatever_the_choices_read(school, third):
    (tablet,) = school.playing(1)
    school.press("own", prompt="Testa o croce?", kind="choice", choices="T\nC\nneither")
    tablet.answer(third)
    shown = bars(reveal(school, "answers", "solution", key="C)"))
    assert shown == [("A) T", 0, False), ("B) C", 0, False), ("C) neither", 1, True)]


def test_a_prediction_sent_again_keeps_its_guesses_and_takes_the_missing_ones(school):
    early, late = school.playing(2)
    school.press("predict", name="pairs")
    early.answer("2")
    school.press("exercise", name="3.2")
    school.press("predict", name="pairs")
    assert told(early)[1].startswith("Your guess: 2.")
    late.synced().answer("5")
    school.interrupt()
    school.open()
    assert plotted(school, "answers") == "2 guesses, with a median of 3.5."
    assert school.pool.guesses("pairs", hand=18) == [2, 5]


def test_a_removed_pupil_leaves_the_plot_and_the_count_but_not_the_export(school):
    stays, goes = school.playing(2)
    school.press("predict", name="pairs")
    stays.answer("2")
    goes.answer("9")
    reveal(school, "answers")
    reply = school.press("remove", pupil=goes.name, tab="questions")
    assert (plotted(school, "answers"), reply["state"]["questions"]["poll"]["answers"]) == ("1 guess: 2.", 1)
    assert (school.pool.guesses("pairs", hand=18), len(exported(school))) == ([2], 2)


def test_the_reveal_tells_each_pupil_how_close_their_guess_was(school):
    (tablet,) = school.playing(1)
    school.press("predict", name="any_triplet")
    tablet.answer("30")
    assert "Spot on" not in told(tablet)[1]
    reveal(school, "exact")
    assert told(tablet) == ("revealed", "Your guess: 30%. Spot on!")
