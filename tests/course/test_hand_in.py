"""Homework codes, and the class's results that they go into."""

import base64
import textwrap
import zlib
from dataclasses import replace
from random import Random

import pytest

from vichinghi_lab.course.hand_in import HandIn, _checksum, hand_ins
from vichinghi_lab.course.results import Results
from vichinghi_lab.course.tries import Tries, tries_in
from vichinghi_lab.locales import BadInput

SEVEN = HandIn(7, "h", "it", 1000, (Tries("3.2", "7", ("3/72", "2 su 71"), 1),), {"3.why": "perché sì"})
EIGHT = replace(SEVEN, number=8)


def read(text):
    return [each.key.split(".")[-1] if isinstance(each, BadInput) else each for each in hand_ins(text)]


@pytest.mark.parametrize(
    "sent",
    [str, str.lower, lambda code: "\r\n> ".join(textwrap.wrap(code, 40)), lambda code: f'"ecco:{code}!";'],
)
def test_codes_are_found_in_any_text_as_mail_and_forms_leave_them(sent):
    assert read(f"Ciao prof {sent(SEVEN.code)} e {sent(EIGHT.code)}") == [SEVEN, EIGHT]


def test_a_code_that_is_cut_anywhere_is_named_and_the_next_goes_in():
    for end in range(len("VK1-7-"), len(SEVEN.code)):
        assert read(f"{SEVEN.code[:end]} {EIGHT.code}") == ["cut", EIGHT]


def test_no_changed_letter_changes_an_answer_or_its_pupil():
    for at in range(len("VK1-"), len(SEVEN.code) - 3):
        for letter in "A3":
            assert read(SEVEN.code[:at] + letter + SEVEN.code[at + 1 :]) in ([SEVEN], ["altered"], [])


def test_any_content_with_a_true_checksum_ends_in_a_hand_in_or_a_refusal():
    rng = Random(1)
    plain = '["h","it",1000,[["3.2","7",["3/72"],1,false]],{"3.why":"si"}]'
    bits = ["null", "[]", "{}", "-1", "1e999", '"\\ud800"', '"x"', "[" * 5000, '"' + "x" * 10**6 + '"', ","]
    for _ in range(1500):
        at = rng.randrange(len(plain))
        text = plain[:at] + rng.choice(bits[:-2] * 30 + bits) + plain[at + rng.randrange(8) :]
        packed = zlib.compress(text.encode(), wbits=-15)
        (found,) = read(
            f"VK1-7-{base64.b32encode(packed + _checksum('VK1-7-', packed)).decode().strip('=')}-VK"
        )
        assert found == "altered" or read(found.code) == [found]


def test_a_stores_named_exercises_are_its_tries():
    kept = {"tries": ["1"], "hints": 2, "shown": True}
    values = {
        "exercise 3.2 seed 7": kept,
        "exercise af4d13a46821": kept,
        "exercise 000": kept,
        "exercise 1.1": 3,
    }
    assert tries_in(values) == [Tries("3.2", "7", ("1",), 2, True), Tries("4.ticks", None, ("1",), 2, True)]


def test_a_later_hand_in_replaces_an_earlier_in_whichever_order_they_come(tmp_path):
    results, later = Results(tmp_path / "2B.jsonl"), replace(SEVEN, when=2000, tries=())
    assert [results.hand_in(each) for each in (SEVEN, SEVEN, later, SEVEN)] == [True, False, True, False]
    assert [batch.tries for batch in Results(tmp_path / "2B.jsonl").batches.values()] == [{}]


def test_results_outlast_a_damaged_line_and_follow_a_mended_number(tmp_path):
    results = Results(tmp_path / "2B.jsonl")
    results.add("room a", "en", 5, SEVEN.tries)
    results.number("room a", 3)
    with results.path.open("ab") as file:
        file.write(b'{"event":"tries","sou')
    results.number("room a", 4)
    results.note("size", 25)
    again = Results(tmp_path / "2B.jsonl")
    assert (again.batches, again.notes, again.damaged) == (results.batches, {"size": 25}, 1)
    assert again.batches["room a"].number == 4
