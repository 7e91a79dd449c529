"""What Convergence, Twin curve and Third twin say, against plain counting."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from pytest import approx
from traitlets import HasTraits, Instance, List

from vichinghi_lab import Convergence, Deck, Hand, ThirdTwin, TwinCurve
from vichinghi_lab.widgets.third_twin_search import Search

MIXED = Deck.build([4, 3, 2, 2], seed=1)


class FakeTable(HasTraits):
    deck = Instance(Deck)
    hands = List()

    def play(self, size, seed):
        hand = self.deck.deal(size, seed)
        played = {"sizes": self.deck.sizes, "hand": size, "cards": [card.id for card in hand]}
        self.hands = [*self.hands, played | {"pairs": hand.pairs, "triplets": hand.triplets}]
        return hand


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


@pytest.mark.parametrize(("sizes", "notice"), [([3, 3, 3], 1), ([3, 3, 3], Fraction(3, 4)), ([4, 3, 2], 1)])
def test_the_chances_on_show_are_how_often_real_searches_end_that_way(sizes, notice):
    deck = Deck.build(sizes, seed=1)
    hides, fruitless = Counter(), []
    for seed in range(4000):
        search = Search(deck, Hand(deck.families[0][:2]), 2, Fraction(notice), seed)
        for place in ("mine", "mine", "pack1"):
            search.turn(place)
        if not search.found:
            fruitless.append(search)
            hides.update(place for place, pile in search.piles.items() if any(map(search.is_twin, pile)))
    shown = {place: float(p) for place, p in fruitless[0].chances().items()}
    assert {place: hides[place] / len(fruitless) for place in shown} == approx(shown, abs=0.035)


def test_the_search_in_the_question_never_shows_the_twin_and_loses_no_card():
    deck = Deck.build([3, 3, 3], seed=1)
    for seed in range(30):
        search = Search(deck, Hand(deck.families[0][:2]), 2, Fraction(1), seed)
        search.stage({"mine": 2, "pack1": 2})
        assert not any(map(search.is_twin, search.piles["mine"] + search.piles["pack1"][:2]))
        assert {*search.pair, *(card for pile in search.piles.values() for card in pile)} == set(deck.cards)


def test_the_pair_is_one_of_the_learners_own():
    table = FakeTable(deck=Deck.standard())
    hand = table.play(24, 1)
    data = ThirdTwin(table).data
    assert set(data["pair"]) <= {card.id for card in hand}
    assert data["places"] == {"mine": 22, "pack1": 24, "pack2": 24}
