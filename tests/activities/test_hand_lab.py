import re
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from harness.activities import do, lock, model, shown
from vichinghi_lab import Deck, Hand, exact, simulate
from vichinghi_lab.activities.examples import example_hand
from vichinghi_lab.activities.explorer import Learner
from vichinghi_lab.activities.hand_lab import HandLab
from vichinghi_lab.course.work import Memory
from vichinghi_lab.maths.simulate import hand_batches


def test_a_seed_deals_the_hands_that_the_first_release_dealt():
    lab = model("HandLab", guess=False, seed=1, event="pairs")
    for hands in (1, 10, 1000, 200_000):
        lab.deal(hands)
    assert lab.data["counts"] == {
        0: 1579,
        1: 11990,
        2: 37287,
        3: 60770,
        4: 55155,
        5: 26955,
        6: 6584,
        7: 670,
        8: 21,
    }


def test_batches_add_up_to_the_simulation():
    batches = list(hand_batches((3, 3, 4, 2), 5, 150_000, 7))
    assert len(batches) > 1 and sum(batches, Counter()) == simulate.hands([3, 3, 4, 2], 5, 150_000, 7)


def test_one_hand_is_turned_before_it_drops_onto_its_column():
    lab = model("HandLab", guess=False)
    lab.handle({"do": "deal", "of": 1})
    assert (lab.data["hands"], lab.state()["wait"] > 1000, "slowly" in shown(lab, "cards")[0]) == (
        0,
        True,
        True,
    )
    lab.handle({"do": "step"})
    assert (lab.data["hands"], lab.state()["wait"]) == (1, None)
    assert [mark.enter for mark in lab.chart().marks].count("drop") == 1


def test_a_million_come_in_small_slices_and_then_the_exact_law_judges_the_guess():
    lock(lab := model("HandLab"), "30%")
    lab.handle({"do": "deal", "of": 1_000_000})
    while lab.busy:
        before = lab.data["hands"]
        assert "29.7%" not in shown(lab, "question")[0]["state"]["remarks"][-1]
        lab.handle({"do": "step"})
        assert lab.data["hands"] - before < 100_000
    assert (lab.data["hands"], lab.exact) == (1_000_000, True)
    assert shown(lab, "question")[0]["state"]["remarks"][-1] == "Spot on!"


def test_a_column_shows_a_hand_of_its_kind_and_counts_nothing():
    lab = model("HandLab", guess=False, event="pairs", exact=True)
    lab.handle({"do": "example", "value": 5})
    assert re.search("of that kind: 5 pairs", shown(lab, "cards")[0]["caption"]) and lab.data["hands"] == 0


@pytest.mark.parametrize("sizes", [[3, 3, 3], [1, 2, 3, 4, 5], [6, 2, 2, 1]])
def test_every_kind_of_hand_that_can_be_dealt_has_an_example(sizes):
    deck = Deck.build(sizes, seed=1)
    for size in range(1, len(deck) + 1):
        for kind in exact.hand_distribution(sizes, size):
            hand = example_hand(deck, size, *kind, seed=size)
            assert (len(set(hand)), (hand.pairs, hand.triplets)) == (size, kind)


def test_a_pupils_dots_are_their_first_ten_hundred_and_thousand_hands():
    lab = model("HandLab", guess=False, hand=6)
    do(lab, "deal", 10)
    after_ten = lab.data["sample_value"]
    do(lab, "deal", 1000)
    assert lab.result()["10"] == after_ten and list(lab.result()) == ["10", "100", "1000"]
    assert all(
        int(n) % Fraction(share).limit_denominator(1000).denominator == 0 for n, share in lab.result().items()
    )


@pytest.mark.parametrize(
    ("event", "count"),
    [
        ("pairs", lambda h: h.pairs),
        ("triplet", lambda h: h.triplets),
        ("twins", lambda h: h.pairs + h.triplets),
    ],
)
def test_hand_labs_law_is_that_of_every_hand_and_its_sample_agrees(event, count):
    mixed = Deck.build([4, 3, 2, 2], seed=1)
    every = [count(Hand(cards)) for cards in combinations(mixed.cards, 4)]
    lab = model("HandLab", mixed, hand=4, event=event, guess=False)
    lab.deal(40_000)
    data = lab.data
    assert data["exact"] == pytest.approx({value: n / len(every) for value, n in Counter(every).items()})
    assert data["exact_value"] == pytest.approx(
        sum(every if event == "pairs" else map(bool, every)) / len(every)
    )
    assert data["sample_value"] == pytest.approx(data["exact_value"], abs=0.012)


@pytest.mark.parametrize("hands", [1, 2, 7, 10, 11, 999])
def test_hand_lab_deals_just_as_many_hands_as_asked_and_a_seed_repeats_them(hands):
    labs = [model("HandLab", guess=False, seed=5) for _ in range(2)]
    for lab in labs:
        lab.deal(hands)
    assert sum(labs[0].data["counts"].values()) == hands and labs[0].data == labs[1].data


@pytest.mark.parametrize(
    ("stored", "said"),
    [
        (None, "4 volte su 10. La risposta: circa 4 volte su 10. Centro!"),
        ("1/10", "1 volta su 10."),
        ("63/100", "circa 6 volte su 10."),
    ],
)
def test_children_guess_so_many_times_out_of_ten_and_a_stored_probability_opens(stored, said):
    store = Memory()
    if stored:
        store.remember(HandLab(Learner("it", 1, store), hand=6).lock.key, stored)
    lab = HandLab(Learner("it", 1, store), hand=6, out_of=10, exact=True)
    posed = lab.question()["posed"]
    slider = posed["form"]["slider"]
    assert "Quante volte su 10" in posed["prompt"] and "%" not in str(posed["form"])
    assert (slider["most"], slider["marks"][0], slider["marks"][-1]) == (10, "impossibile", "certo")
    lab.handle({"do": "submit", "text": "4"})
    lab.state()
    assert lab.data["guess"] == float(Fraction(stored or "4/10"))
    assert f"previsione: {said}" in " ".join(lab.lock.state()["remarks"])


def test_the_last_hand_is_back_on_the_table_with_the_experiment_and_not_after_starting_again():
    lab, again = model("HandLab", guess=False), model("HandLab", guess=False)
    for move in (("deal", 10), ("clear",)):
        do(lab, *move)
        again.restore(lab.saved())
        assert again.state() == lab.state()
