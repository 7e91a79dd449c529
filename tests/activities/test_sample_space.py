"""The Sample space's model and its chart."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations, product
from random import Random

import pytest

from harness.activities import do, lock, model, shown
from vichinghi_lab import Deck
from vichinghi_lab.activities.explorer import Learner
from vichinghi_lab.activities.sample_space import SampleSpace
from vichinghi_lab.art.names import name_of
from vichinghi_lab.maths.sample_space import whole_deck_probability

every_way = pytest.mark.parametrize(("ordered", "replacement"), list(product((True, False), repeat=2)))


def happens(event, faces):
    most = max(Counter(faces).values())
    return {"twins": most > 1, "no_twins": most == 1, "triplet": most > 2}[event]


@pytest.mark.parametrize(("hand", "event"), [(2, "twins"), (2, "no_twins"), (3, "twins"), (3, "triplet")])
@every_way
def test_hands_and_probability_agree_with_itertools(hand, event, ordered, replacement):
    deck = Deck.build([3, 2, 1], seed=4)
    data = model("SampleSpace", deck, hand=hand, event=event, ordered=ordered, replacement=replacement).data
    face = {card.id: card.face for card in deck}
    draws = list(product(face, repeat=hand) if replacement else permutations(face, hand))
    unordered = combinations_with_replacement if replacement else combinations
    hands = draws if ordered else list(unordered(face, hand))
    listed = [tuple(each["cards"] if ordered else sorted(each["cards"])) for each in data["hands"]]
    assert sorted(listed) == sorted(hands)
    assert data["favourable"] == sum(happens(event, map(face.get, each)) for each in hands)
    chance = Fraction(sum(happens(event, map(face.get, each)) for each in draws), len(draws))
    assert data["probability"] == chance
    assert whole_deck_probability(deck.sizes, hand, replacement=replacement, event=event) == chance
    assert data["equally_likely"] == (ordered or not replacement)


@pytest.mark.parametrize(("hand", "size"), [(2, 3), (3, 1), (3, 3)])
@every_way
def test_each_hand_has_one_place_with_its_own_cards_and_a_frame_if_it_is_favourable(
    hand, size, ordered, replacement
):
    space = model("SampleSpace", hand=hand, size=size, families=3, ordered=ordered, replacement=replacement)
    chart, art = space.chart(), {card.id: name_of(card) for card in space.cards}
    marks = {mark.name.split()[0]: mark for mark in chart.marks}
    drawn = (
        sorted(set(zip(marks["cards"].items, marks["cards"].words, strict=True))) if "cards" in marks else []
    )
    frames = set(marks["lit"].items) if "lit" in marks else ()
    assert len(set(marks["hands"].items)) == space.data["possible"]
    for each, cell, enlarged in zip(space.data["hands"], marks["hands"].items, chart.pictures, strict=True):
        inside = [name for (x, y), name in drawn if cell[0] < x < cell[1] and cell[3] < y < cell[2]]
        assert enlarged == [art[card] for card in each["cards"]]
        assert inside == enlarged or (not drawn and space.data["possible"] > 500)
        assert (cell in frames) == each["favourable"]


def test_it_counts_132_and_66_and_says_when_counting_fails():
    def tiles():
        return [tile["big"] for tile in shown(space, "tile")]

    lock(space := model("SampleSpace", lang="it"))
    assert tiles() == ["132", "24", "18,2%", "2,82%"]
    do(space, "ordered", value=False)
    assert tiles() == ["66", "12", "18,2%", "2,82%"]
    do(space, "replacement", value=True)
    assert tiles() == ["78", "24", "25%", "4,17%"]
    [warning] = [part["text"] for part in shown(space, "words") if part["look"] == "bad"]
    assert "24/78" in warning and "36/144" in warning
    space.handle({"do": "again"})
    assert (space.ordered, space.replacement) == (True, False)


def test_the_projector_compares_the_four_ways_of_counting_only_with_the_answer():
    space = model("SampleSpace")
    hidden = space.together([], [], False)[0]
    assert [len(family["cards"]) for family in hidden["parts"]] == [3, 3, 3, 3] and "132" not in str(hidden)
    assert [row[2:] for row in space.together([], [], True)[0]["rows"][1:]] == [
        ["132", "24", "2/11 (18.2%)"],
        ["66", "12", "2/11 (18.2%)"],
        ["144", "36", "1/4 (25%)"],
        ["78", "24", "1/4 (25%)\nnot 24/78"],
    ]


def test_the_question_names_its_deck_since_the_sliders_will_change_the_one_on_show():
    lock(space := model("SampleSpace"))
    do(space, "families", value=2)
    assert "12 cards in 4 families" in str(space.question())


def test_the_tiny_deck_is_a_part_of_the_deck_given():
    space = model("SampleSpace", deck := Deck.build([4] * 12, seed=2))
    assert set(space.cards) < set(deck) and space.data["sizes"] == [3, 3, 3, 3]


@pytest.mark.parametrize("sizes", [[2], [1, 1], [20], [1] * 30, [7, 1, 1, 5, 2]])
def test_no_control_reaches_a_deck_too_small_or_too_large(sizes):
    space, rng = model("SampleSpace", Deck.build(sizes, seed=1)), Random(1)
    for option in rng.choices(["hand", "size", "families"], k=80):
        space.set(option, space.allowed(option)[rng.choice([0, -1])])
        assert space.hand <= len(space.cards) <= {2: 12, 3: 9}[space.hand]


@pytest.mark.parametrize(
    ("ordered", "replacement", "name"),
    [
        (True, False, "Disposizioni semplici"),
        (True, True, "Disposizioni con ripetizione"),
        (False, False, "Combinazioni semplici"),
        (False, True, "Combinazioni con ripetizione"),
    ],
)
def test_the_switches_name_their_case(ordered, replacement, name):
    assert name in str(SampleSpace(Learner("it", 1), ordered=ordered, replacement=replacement).state())
