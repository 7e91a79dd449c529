"""What Hand lab, Convergence, Twin curve and Third twin say, against plain counting."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from pytest import approx
from traitlets import HasTraits, Instance, List

from vichinghi_lab import Convergence, Deck, Hand, HandLab, ThirdTwin, TwinCurve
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


@pytest.mark.parametrize(
    ("event", "count"),
    [
        ("pairs", lambda h: h.pairs),
        ("triplet", lambda h: h.triplets),
        ("twins", lambda h: h.pairs + h.triplets),
    ],
)
def test_hand_labs_law_is_that_of_every_hand_and_its_sample_agrees(event, count):
    every = [count(Hand(cards)) for cards in combinations(MIXED.cards, 4)]
    lab = HandLab(MIXED, hand=4, event=event, guess=False, seed=1)
    lab.deal(40_000)
    data = lab.data
    assert data["exact"] == approx({value: n / len(every) for value, n in Counter(every).items()})
    assert data["exact_value"] == approx(sum(every if event == "pairs" else map(bool, every)) / len(every))
    assert data["sample_value"] == approx(data["exact_value"], abs=0.012)


@pytest.mark.parametrize("hands", [1, 2, 7, 10, 11, 999])
def test_hand_lab_deals_just_as_many_hands_as_asked_and_a_seed_repeats_them(hands):
    labs = [HandLab(guess=False, seed=5) for _ in range(2)]
    for lab in labs:
        lab.deal(hands)
    assert sum(labs[0].data["counts"].values()) == hands and labs[0].data == labs[1].data


def test_a_long_deal_shows_its_progress_and_then_its_last_hand(monkeypatch):
    monkeypatch.setattr("vichinghi_lab.widgets.hand_lab._PATIENCE", -1)
    lab, shown = HandLab(guess=False, seed=3), []
    lab._stage.observe(lambda change: shown.append(change.new), "value")
    lab.deal(1000)
    assert "Dealing… 99%" in shown[-2] and "This hand" in shown[-1]


def test_the_hand_on_show_is_the_one_that_is_counted():
    lab = HandLab(event="pairs", guess=False, seed=3)
    lab.deal()
    assert lab.data["counts"] == {lab._last.pairs: 1}


def test_only_own_hands_of_the_size_on_show_are_marked_also_when_played_later():
    table = FakeTable(deck=Deck.standard())
    first = table.play(18, 1)
    lab = HandLab(table, event="pairs", guess=False)
    second, larger = table.play(18, 2), table.play(24, 3)
    assert f"({first.pairs}, {second.pairs})" in lab.describe()
    lab._hand.value = 5
    lab._to_mine.click()
    assert (lab.data["hand"], lab.data["mine"]) == (24, [larger.pairs])


def test_an_explorer_says_so_when_the_table_changes_deck():
    table = FakeTable(deck=Deck.standard())
    lab = HandLab(table)
    table.deck = Deck.junior()
    table.play(18, 1)
    assert "another deck" in lab.children[-1].value and lab.data["mine"] == []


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
