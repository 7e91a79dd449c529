from fractions import Fraction
from itertools import product
from math import comb

import pytest

from vichinghi_lab.maths.frequencies import after_droughts, funnel


@pytest.mark.parametrize("p", ["1/2", "3/10", "2/71", "799/800"])
@pytest.mark.parametrize("hands", [1, 2, 10, 57, 400])
def test_the_funnel_cuts_as_much_as_it_can_of_each_tail_without_reaching_one_in_forty(p, hands):
    p = Fraction(p)
    law = [comb(hands, k) * p**k * (1 - p) ** (hands - k) for k in range(hands + 1)]
    low, high = funnel(float(p), hands)
    inside = [k for k in range(hands + 1) if low <= k / hands <= high]
    for cut, edge in ((law[: inside[0]], law[inside[0]]), (law[inside[-1] + 1 :], law[inside[-1]])):
        assert sum(cut) < Fraction(1, 40) <= sum(cut) + edge


def test_a_certain_or_impossible_event_has_a_funnel_of_no_width():
    assert (funnel(0, 10), funnel(1, 10)) == ((0, 0), (1, 1))


def test_hands_after_a_dry_spell_are_those_found_by_looking_back():
    for run in product((False, True), repeat=7):
        for k, found in enumerate(after_droughts([run], 4)):
            after = [run[at] for at in range(k, 7) if not any(run[at - k : at])]
            assert found == (sum(after), len(after))


def test_over_every_run_of_a_fair_coin_nothing_is_due():
    found = after_droughts(list(product((False, True), repeat=6)), 5)
    assert {Fraction(hits, hands) for hits, hands in found} == {Fraction(1, 2)}


def test_a_dry_spell_does_not_carry_over_into_the_next_run():
    assert after_droughts([[False], [True]], 1) == [(1, 2), (0, 0)]
