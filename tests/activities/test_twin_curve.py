import json
from itertools import combinations

import pytest
from pytest import approx

from harness.activities import Memory, do, lock, model, shown
from vichinghi_lab import Deck, Hand


def marks(chart):
    return {mark.name: mark for mark in chart.marks}


def tells(curve, certain):
    """Whether the page says from where it is certain, which it does in three ways or in none."""
    said = [
        f"from {certain} " in curve.describe(),
        "certain" in marks(curve.chart()),
        "pigeonhole" in json.dumps(curve.state()),
    ]
    assert len(set(said)) == 1
    return said[0]


@pytest.mark.parametrize("sizes", [[4, 3, 2, 2], [3, 3], [3, 1], [1, 1]])
def test_the_curves_and_their_pigeonholes_are_those_of_every_hand(sizes):
    deck = Deck.build(sizes, seed=1)
    data = model("TwinCurve", deck, guess=False).data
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
    data = model("TwinCurve", birthdays=True, guess=False).data
    assert (data["hand"], data["certain_at"]["twins"]) == (23, 366)
    assert data["at_hand"]["twins"] == approx(0.507297, abs=1e-6)


def test_the_true_curve_is_drawn_before_the_sketch_is_judged():
    curve = model("TwinCurve")
    lock(curve)
    assert "Surprise" not in json.dumps(curve.state())
    curve.handle({"do": "step"})
    assert "Surprise: the true curve is mostly above yours" in json.dumps(curve.state())


def test_certainty_and_its_proof_wait_until_the_learner_takes_the_marker_there():
    lock(curve := model("TwinCurve", store=(store := Memory())))
    do(curve, "hand", value=24)
    assert not tells(curve, 25) and shown(curve, "tile")[0]["big"] == "99.999996%"
    do(curve, "hand", value=25)
    do(curve, "hand", value=3)
    (again := model("TwinCurve", store=store)).restore(json.loads(json.dumps(curve.saved())))
    assert tells(curve, 25) and tells(again, 25)
    do(curve, "curve", "triplet", True)
    do(curve, "far", value=True)
    assert "49" not in curve.describe() + shown(curve, "words")[0]["text"]
    do(curve, "birthdays", value=True)
    assert not tells(curve, 366)
    do(curve, "hand", value=400)
    assert tells(curve, 366) and "certain from 731" in shown(curve, "words")[0]["text"]
    curve.handle({"do": "again"})
    lock(curve)
    assert not tells(curve, 25)


def test_a_large_pack_at_the_table_gives_nothing_away_but_a_teachers_marker_does():
    played = [{"sizes": [3] * 24, "hand": 36, "pairs": 9, "triplets": 3}]
    curve = model("TwinCurve", guess=False, played=played)
    assert curve.hand == 36 and not tells(curve, 25)
    assert tells(model("TwinCurve", guess=False, hand=36), 25)


def test_a_touch_moves_the_marker_and_each_curve_has_a_tile():
    curve = model("TwinCurve", guess=False)
    curve.handle({"do": curve.chart().pick, "value": 18})
    do(curve, "curve", "mine", True)
    do(curve, "curve", "triplet", True)
    assert [tile["big"] for tile in shown(curve, "tile")] == ["99.87%", "29.7%", "42.4%"]
    assert curve.chart().table[19] == ["18", "99.87%", "29.7%", "42.4%"]


def test_the_axis_grows_for_a_marker_beyond_it_and_takes_the_marker_back_with_it():
    curve = model("TwinCurve", guess=False)
    curve.set("hand", 60)
    assert curve.chart().x.high == shown(curve, "slider")[0]["most"] == 72
    do(curve, "far", value=False)
    do(curve, "curve", "twins", False)
    assert curve.chart().x.high == curve.hand == 30


def test_the_projector_lays_the_sketches_over_each_other_and_hides_the_truth_until_it_is_revealed():
    deck, drawn = Deck.build([2, 2]), [[0, 0.1, 0.2, 0.3, 0.4], [0, 0, 0.3, 0.5, 1], [0, 0.5, 0.9, 1, 1]]
    hidden, revealed = (model("TwinCurve", deck).together(drawn, [], on)[0]["chart"] for on in (False, True))
    lines = [[y for _, y in mark["items"]] for mark in revealed["marks"]]
    assert lines == [*drawn, [0, 0.1, 0.3, 0.5, 1], approx([0, 0, 1 / 3, 1, 1], abs=1e-3)]
    assert hidden["marks"] == revealed["marks"][:-1] and "33.3" not in json.dumps(hidden)
    assert "at 3: the class drew 50%, and it is 100%" in revealed["sentence"]
