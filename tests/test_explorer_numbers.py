"""What Convergence and Twin curve say, against plain counting."""

from itertools import combinations

import pytest
from pytest import approx

from vichinghi_lab import Convergence, Deck, Hand, TwinCurve

MIXED = Deck.build([4, 3, 2, 2], seed=1)


def test_convergence_extends_the_same_runs_and_they_close_in():
    lab = Convergence(hands=100, runs=10, guess=False, seed=1)
    short = lab.data
    lab._hands.value = 10_000
    long = lab.data
    assert [run[:100] for run in long["runs"]] == short["runs"]
    assert long["frequencies"] == approx([long["exact"]] * 10, abs=0.02)
    assert len(set(map(tuple, short["runs"]))) == 10
    after = long["after_misses"][3]
    assert after["hits"] / after["hands"] == approx(long["exact"], abs=0.02)


@pytest.mark.parametrize("sizes", [[4, 3, 2, 2], [3, 3], [3, 1], [1, 1]])
def test_the_curves_and_their_pigeonholes_are_those_of_every_hand(sizes):
    deck = Deck.build(sizes, seed=1)
    data = TwinCurve(deck, guess=False).data
    assert data["hands"] == list(range(len(deck) + 1))
    counted = {"twins": [0], "triplet": [0], "mine": [0]}
    for size in data["hands"][1:]:
        hands = [Hand(cards).families() for cards in combinations(deck.cards, size)]
        for name, least in (("twins", 2), ("triplet", 3)):
            counted[name].append(sum(max(map(len, hand)) >= least for hand in hands) / len(hands))
        twinned = sum(len(family) for hand in hands for family in hand if len(family) > 1)
        counted["mine"].append(twinned / size / len(hands))
    for name, curve in counted.items():
        assert data["curves"][name] == approx(curve)
        assert data["certain_at"][name] == (curve.index(1) if 1 in curve else None)


def test_the_birthday_curve_passes_one_half_at_23():
    data = TwinCurve(birthdays=True, guess=False).data
    assert (data["hand"], data["certain_at"]["twins"]) == (23, 366)
    assert data["at_hand"]["twins"] == approx(0.507297, abs=1e-6)
