"""A teacher's own question: its key, its total and its choices."""

from fractions import Fraction as F

import pytest

from vichinghi_lab.course.own import asked_out_of, own_question
from vichinghi_lab.locales import BadInput

SIXTH = ["1/6", "un sesto", "16,67%", "0,1667", "16,7%", "17%", "1 su 6", "0,1(6)"]


@pytest.mark.parametrize(
    ("keys", "right", "not_right"),
    [
        (["16,7%", "0.167", 0.167, 16.7 / 100, "0,17", 0.17], SIXTH, ["3/21", "1/5", "0,2", "16,7", "18%"]),
        (["33%", 0.33], ["1/3", "2/6", "33,3%", "0,33"], ["30%", "34%", "32%", "3/10", "0,3"]),
        (["66%", "67%", "66,6%", 0.66], ["2/3", "66,7%"], ["65%", "68%", "7/10"]),
        (["2,8%", "3%"], ["2/71", "2,82%"], ["3/72", "2%"]),
        (["3,3", 3.3], ["10/3", "3,33"], ["3", "3,4", "7/2"]),
        (["circa 30%", "≈0,30"], ["29,7%", "8/27", "3/10"], ["1/3", "29%"]),
        (["12,5", 12.5, F(25, 2)], ["12,5", "25/2", "12,50"], ["12", "13", "12,46", "12,54"]),
        (["13,75", F(55, 4)], ["13,75", "13,8", "55/4"], ["13", "14", "13,749"]),
        (["12,5%", 0.125], ["1/8", "0,125"], ["12%", "13%", "12,54%"]),
        (["50%", "0,5", 0.5], ["1/2", "50,0%"], ["50,4%", "0,46", "6/11", "36/71"]),
        (["25%", 0.25], ["1/4"], ["24,8%", "18/71", "0,3"]),
        (["0,3", "30%"], ["3/10"], ["1/3", "8/27"]),
        (["5%", "2%"], [], ["1/19", "1/49"]),
        (["9/25"], ["36%"], ["4/11"]),
        (["66", 66, 66.0], ["66", "132/2"], ["66,4", "65,5"]),
        ([2 / 71], ["2/71", "2,8%"], ["1/36"]),
        ([float(F(1234567, 7654321))], ["1234567/7654321", "16%"], ["5/31"]),
    ],
)
@pytest.mark.parametrize("lang", ["en", "it"])
def test_a_rounded_key_takes_what_rounds_to_it_and_an_exact_key_does_not(keys, right, not_right, lang):
    for key in keys:
        question = own_question("?", key, lang=lang)
        assert [typed for typed in right + not_right if question.check(typed)] == right, key
        assert question.check(question.answer_text), key


def test_a_rounded_key_is_shown_as_written_and_never_covers_a_known_mistake():
    question = own_question("?", "2,8%", lang="it", mistakes={"2/72": "Ne restano 71."})
    assert question.answer_text == "2,8%"
    assert [question.check(typed).outcome for typed in ("2/71", "1/36", "2,78%")] == [
        "right",
        *["mistake"] * 2,
    ]
    assert own_question("?", "16,7", lang="it", kind="chance").check("1/6")


@pytest.mark.parametrize(
    ("prompt", "total"),
    {
        "You do it 10 times. How many times will you get twins?": 10,
        "Lo fai per 10 volte. Quante volte troverai due gemelli?": 10,
        "Out of 100 hands of 18 cards, how many have at least one triplet?": 100,
        "Su 100 mani di 18 carte, quante contengono almeno una tripletta?": 100,
        "How many out of 10?": 10,
        "Quante volte su 1.000 esce testa?": 1000,
        "How many of the 25 pupils have a pair?": 25,
        "Out of 12 cards, how many pairs can you make?": None,
        "How many pairs out of 12 cards?": None,
        "Su 12 carte, quante coppie puoi formare?": None,
        "Su 12 carte, quante sono le coppie possibili?": None,
        "In a pack of 12 cards, how many couples of cards are there to compare?": None,
        "You deal 10 times. How many pairs will you find?": None,
        "How many out of 10? And how many out of 100?": None,
    }.items(),
)
def test_a_total_is_taken_from_the_prompt_only_where_it_is_sure(prompt, total):
    assert asked_out_of(prompt) == own_question(prompt, 0, lang="en", kind="number").out_of == total


def test_a_count_out_of_a_total_is_read_as_the_count():
    ten, hundred = (own_question("?", 2, lang="it", out_of=total) for total in (10, 100))
    assert {ten.read(typed).value for typed in ["2", "2 volte su 10", "2/10", "1 su 5", "20%"]} == {2}
    assert {hundred.read(typed).value for typed in ["30", "30%", "30 su 100", "3 su 10"]} == {30}
    assert [ten.read(typed).value for typed in ["nessuna", "1 su 10", "10 su 10", "metà"]] == [0, 1, 10, 5]
    for typed in ["11", "-1", "12 su 10", "150%", "1/3"]:
        with pytest.raises(BadInput, match="da 0 a 10"):
            ten.read(typed)
    assert own_question("Quante volte su 10?", "2 su 10", lang="it", kind="number").answer == 2


def test_a_total_that_cannot_hold_the_answer_is_refused_if_given_and_dropped_if_inferred():
    assert own_question("How many out of 10?", 45, lang="en").out_of is None
    for bad in ({"out_of": 10}, {"out_of": 0}, {"out_of": "100"}, {"out_of": 100, "kind": "chance"}):
        with pytest.raises(BadInput, match="out_of"):
            own_question("?", 45, lang="en", **bad)


def test_a_letter_with_its_bracket_is_a_place_whatever_the_choices_say():
    question = own_question("?", "B)", lang="en", choices=["B", "C", "B)"])
    assert question.answer == 1
    assert [question.read(typed).value for typed in ["B)", " b) ", "C)", "C", "B"]] == [1, 1, 2, 1, 0]
