import json
from collections import Counter
from fractions import Fraction
from math import comb
from pathlib import Path
from random import Random

import pytest

from vichinghi_lab import exact
from vichinghi_lab.classdata.codes import deck_mark, decode, encode
from vichinghi_lab.classdata.entries import Setting, possible
from vichinghi_lab.locales import BadInput

SETTINGS = [
    ("24x3", 18, 9),
    ("24x3", 36, 9),
    ("18x3", 9, 9),
    ("24x3", 6, 12),
    ("9x4+3x2", 21, 12),
    ("60x5", 150, 15),
]


def held(deck="24x3", hand=18, pairs=4, triplets=1, deal="00c0ffee", seat=0):
    sizes = Setting.of(deck, hand).sizes
    return {
        "sizes": list(sizes),
        "hand": hand,
        "pairs": pairs,
        "triplets": triplets,
        "deal": deal,
        "seat": seat,
    }


@pytest.mark.parametrize(("deck", "hand", "digits"), SETTINGS)
def test_a_code_says_what_the_hand_held(deck, hand, digits):
    setting = Setting.of(deck, hand)
    for n, report in enumerate(possible(setting)):
        code = encode(held(deck, hand, report.pairs, report.triplets, f"{n:08x}", n % 6))
        said = decode(code)
        assert (said.hand, said.pairs, said.triplets) == (hand, report.pairs, report.triplets)
        assert said.mark == deck_mark(setting.sizes)
        assert [len(group) for group in code.split()] == [3] * (digits // 3)


@pytest.mark.parametrize(("deck", "hand", "digits"), SETTINGS)
def test_every_wrong_digit_and_every_swap_of_neighbours_is_caught(deck, hand, digits):
    for deal in range(15):
        code = encode(held(deck, hand, 1, 1, str(deal))).replace(" ", "")
        slips = {code[:at] + digit + code[at + 1 :] for at in range(digits) for digit in "0123456789"}
        slips |= {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(digits - 1)}
        slips |= {code[:at] + code[at + 1 :] for at in range(digits)}
        for slip in slips - {code}:
            with pytest.raises(BadInput, match=r"again"):
                decode(slip)


@pytest.mark.parametrize(
    "typed", ["444210991", " 444-210-991\n", "444.210.991", "444\u00a0210 991", "４４４ 210 991"]
)
def test_spacing_does_not_matter(typed):
    assert decode(typed).code == "444 210 991"


def test_a_code_of_a_later_version_is_named_as_such():
    keys = []
    for check in range(10):
        with pytest.raises(BadInput) as refusal:
            decode(f"91234567{check}")
        keys.append(refusal.value.key)
    assert Counter(keys) == {"classdata.code.slip": 9, "classdata.code.newer": 1}


def test_the_seats_of_one_deal_never_share_a_code():
    assert all(
        len({encode(held(deal=str(deal), seat=seat)) for seat in range(6)}) == 6 for deal in range(200)
    )


def test_fewer_than_one_class_in_a_hundred_meets_a_false_duplicate_among_150_hands():
    rng, deals = Random(1), 10_000
    codes = Counter(encode(held(deal=f"{rng.getrandbits(32):08x}")) for _ in range(deals))
    same_tag = Fraction(sum(comb(n, 2) for n in codes.values()), comb(deals, 2))
    same_hand = sum(p * p for p in exact.hand_distribution([3] * 24, 18).values())
    assert 0 < comb(150, 2) * same_hand * same_tag < Fraction(1, 100)


def test_adding_or_resizing_a_family_changes_the_mark():
    assert len({deck_mark([3] * families) for families in range(1, 82)}) == 81
    assert len({deck_mark([3] * 11 + [size]) for size in range(1, 200)}) == 199


def test_codes_of_version_1_stay_as_they_are():
    sample = json.loads((Path(__file__).parents[1] / "samples" / "codes-v1.json").read_text(encoding="utf-8"))
    assert {len(code) for code in sample} == {11, 15, 19}
    for code, hand in sample.items():
        assert encode(hand) == code
        assert decode(code)[3:] == (hand["hand"], hand["pairs"], hand["triplets"])
