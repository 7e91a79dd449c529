from fractions import Fraction

import pytest

from harness.activities import shown
from vichinghi_lab import FaceBuilder, Guess
from vichinghi_lab.activities.lock import Lock
from vichinghi_lab.activities.prediction import Prediction, closeness
from vichinghi_lab.activities.sketch import Sketch
from vichinghi_lab.course import store
from vichinghi_lab.course.work import key_of
from vichinghi_lab.locales import BadInput


def do(guess, action, **given):
    guess._handle_custom_msg({"do": action, **given}, [])
    return shown(guess._model, "question")[0]["state"]


def test_a_count_is_hit_or_missed_wherever_it_is_guessed():
    guess, builder = Guess("How many faces?", 81), FaceBuilder()
    do(guess, "submit", text="80")
    builder._handle_custom_msg({"do": "submit", "text": "80"}, [])
    said = ["Your guess: 80.", "The answer: 81.", "Very close!"]
    assert do(guess, "reveal")["remarks"] == builder._model.lock.state()["remarks"] == said
    assert closeness(Fraction(81), Fraction(81), "number") == "spot_on"


@pytest.mark.parametrize(
    ("prompt", "options", "typed", "value"),
    [
        ("You do it 10 times. How many times will you get twins?", {"kind": "number"}, "2 volte su 10", 2),
        ("Out of 100 hands, how many have a triplet?", {"kind": "number"}, "30%", 30),
        ("How likely?", {"kind": "chance"}, "30", Fraction(3, 10)),
        ("How likely?", {"kind": "chance"}, "certain", 1),
        ("How many cards?", {"between": (2, 72)}, "72", 72),
    ],
)
def test_a_guess_is_read_as_its_question_means_it(prompt, options, typed, value):
    do(guess := Guess(prompt, **options), "submit", text=typed)
    assert guess.value == Guess(prompt, **options).value == value


@pytest.mark.parametrize(
    ("prompt", "options", "typed", "says"),
    [
        ("Out of 100 hands, how many have a triplet?", {"kind": "number"}, "130", "100"),
        ("How many cards?", {"between": (2, 72)}, "500", "from 2 to 72"),
        ("How likely?", {"kind": "chance"}, "1", "1% or 100%"),
        ("How likely?", {"kind": "chance"}, "3/2", "between"),
        ("How likely?", {"kind": "chance"}, " ", "fine to be wrong"),
    ],
)
def test_a_guess_that_cannot_be_is_asked_for_again(prompt, options, typed, says):
    assert says in do(guess := Guess(prompt, **options), "submit", text=typed)["refusal"]
    assert guess.value is None


@pytest.mark.parametrize("between", [(5, 1), (1,), "ab", (0.5, 2), (4, 9)])
def test_bounds_that_make_no_sense_are_refused(between):
    with pytest.raises(BadInput, match="two whole numbers"):
        Guess("How many?", 3, between=between)


def test_a_tap_is_a_place_whatever_the_choices_read():
    do(guess := Guess("Which?", choices=["T", "C", "neither"]), "submit", place=2)
    assert guess.value == "neither"


def test_code_that_changes_the_answer_asks_for_a_new_guess_and_keeps_the_old_one():
    do(Guess("How many turns will your plan take?", 6.8), "submit", text="7")
    assert Guess("How many turns will your plan take?", 8.7).value is None
    assert Guess("How many turns will your plan take?", 6.8).value == 7


def test_a_guess_of_the_first_release_belongs_to_the_answer_that_it_is_first_seen_with():
    store.remember(
        key_of(Guess("Twins?", 0.5)._model.prediction.question, part="guess"),
        {"guess": "1", "revealed": True},
    )
    assert [Guess("Twins?", answer).value for answer in (0.5, 0.25, 0.5)] == [1, None, 1]


def test_the_truth_is_not_asked_for_before_the_reveal():
    asked = []
    lock = Lock(Prediction.of("?", "en", lambda: asked.append(1) or 0.5), store, "key")
    lock.handle({"do": "reveal"})
    lock.handle({"do": "submit", "text": "10%"})
    assert (lock.state()["remarks"], asked) == (["Your guess: 10%."], [])


def test_a_sketch_bridges_its_gaps_and_must_reach_the_far_side():
    sketch = Sketch("?", "en", "twin_curve.cards", [0, 1, 4, 9, 10], [Fraction(0)] * 5)
    assert sketch.take({"heights": [0, None, 0.4, 0.9, None]})[0] == [0, 0.1, 0.4, 0.9, 0.9]
    with pytest.raises(BadInput):
        sketch.take({"heights": [0, 0.1, 0.4, None, None]})
