from collections import Counter
from fractions import Fraction

import pytest
from pytest import approx

from harness.activities import Memory, do, lock, model, shown
from vichinghi_lab import Deck, Hand, simulate
from vichinghi_lab.activities import parts
from vichinghi_lab.play.search import Search


def chances(third):
    return [part["text"] for part in shown(third, "words") if "%" in part["text"]]


def remarks(third):
    return " ".join(shown(third, "question")[0]["state"]["remarks"])


def hiding(third):
    return next(place for place, pile in third._search.piles.items() if any(map(third._search.is_twin, pile)))


def mark(third, name):
    return next(each for each in third.chart().marks if each.name == name)


def test_each_card_turned_moves_the_probabilities():
    lock(third := model("ThirdTwin", seed=2))
    assert chances(third) == ["22.9% · 8/35", *["25.7% · 9/35"] * 3]
    do(third, "turn", "pack1")
    assert chances(third) == ["23.2% · 16/69", "24.6% · 17/69", *["26.1% · 6/23"] * 2]


def test_only_the_search_in_the_question_or_a_finished_one_gives_the_answer():
    lock(third := model("ThirdTwin"), "1/3")
    assert "answer" not in remarks(third)
    do(third, "replay")
    assert chances(third) == ["0%", "20% · 1/5", "40% · 2/5", "40% · 2/5"]
    assert "The answer: 20%." in remarks(third)


def test_a_search_ends_where_the_twin_really_is_and_counts_once():
    third = model("ThirdTwin", guess=False)
    for _ in range(2):
        third.handle({"do": "turn_all", "of": hiding(third)})
    third.finish()
    assert third.data["found"] == hiding(third) and third.data["chances"][hiding(third)] == 1
    assert third.data["mine"] == [sum(third.data["seen"].values())]
    assert len(shown(third, "cards")[0]["cards"]) == 3


@pytest.mark.parametrize("hurried", [False, True])
def test_a_bar_is_cut_into_equal_slices_for_its_cards_face_down(hurried):
    third = model("ThirdTwin", guess=False, hurried=hurried)
    third._search.stage({"mine": 16, "pack1": 9})
    one = 1 / (45 + 25 / 4 * hurried)
    seams = [y for left, y, right, _ in mark(third, "cards").items if left < 1 < right]
    assert seams == approx([one * n for n in range(1, 9)])
    if hurried:
        assert [top for *_, top in mark(third, "glanced").items] == approx([*third.data["chances"].values()])


@pytest.mark.parametrize(("sizes", "notice"), [([3, 3, 3], 1), ([3, 3, 3], Fraction(3, 4)), ([4, 3, 2], 1)])
def test_the_chances_on_show_are_how_often_real_searches_end_that_way(sizes, notice):
    deck, seen = Deck.build(sizes, seed=1), {"mine": 2, "pack1": 1}
    searches = [Search(deck, Hand(deck.families[0][:2]), 2, Fraction(notice), seed) for seed in range(4000)]
    exact = {place: float(p) for place, p in searches[0].chances(seen).items()}
    fruitless = [places for search in searches if (places := search.hiding_after(seen))]
    hides = Counter(place for places in fruitless for place in places)
    assert {place: hides[place] / len(fruitless) for place in exact} == approx(exact, abs=0.035)


def test_the_search_in_the_question_never_shows_the_twin_and_loses_no_card():
    deck = Deck.build([3, 3, 3], seed=1)
    for seed in range(30):
        search = Search(deck, Hand(deck.families[0][:2]), 2, Fraction(1), seed)
        search.stage({"mine": 2, "pack1": 2})
        assert not any(map(search.is_twin, search.piles["mine"] + search.piles["pack1"][:2]))
        assert {*search.pair, *(card for pile in search.piles.values() for card in pile)} == set(deck.cards)


def test_the_pair_is_one_of_the_learners_own():
    deck = Deck.standard()
    cards = [card.id for card in deck.deal(24, 1)]
    data = model("ThirdTwin", played=[{"sizes": deck.sizes, "hand": 24, "cards": cards}]).data
    assert set(data["pair"]) <= set(cards)
    assert data["places"] == {"mine": 22, "pack1": 24, "pack2": 24}


def test_a_deck_of_three_cards_has_one_hiding_place():
    do(third := model("ThirdTwin", Deck.build([3], seed=1), guess=False), "turn", "mine")
    assert "at the very first card" in shown(third, "words")[0]["text"]


def test_waits_in_slices_are_those_of_one_simulation_and_meet_their_exact_mean():
    third = model("ThirdTwin", view="wait", guess=False)
    do(third, "search", 10_000)
    assert third.data["waits"] == simulate.third_twin_waits(70, 10_000, third.seed_for("wait", 2))
    sample, truth = (tile["big"] for tile in shown(third, "tile"))
    assert truth == "35.50" and float(sample) == approx(35.5, abs=0.8)
    do(third, "goal", value="twins")
    assert [tile["big"] for tile in shown(third, "tile")] == ["–", "7.88"]
    do(third, "search", 100)
    assert third.data["waits"] == simulate.waiting_times(third.deck, 100, third.seed_for("wait", 3))


def test_a_guess_stored_by_the_first_release_opens():
    assert model("ThirdTwin", store=Memory({"explorer.ThirdTwin.a5f446c158d6": "9/100"})).guess == Fraction(
        9, 100
    )


def test_the_classs_deals_try_the_question_even_if_nobody_finishes_a_search():
    results = []
    for pupil in range(30):
        third = model("ThirdTwin", seed=pupil, guess=False)
        for _ in range(30):
            third.do_turn("pack2")
            third.do_turn("pack3")
            third.do_shuffle()
        results.append(third.result())
    charts = [
        part["chart"]
        for part in parts.walk(parts.stack(*model("ThirdTwin").together([], results, False)))
        if "chart" in part
    ]
    assert "searched 900 deals." in charts[1]["sentence"]
    (bars,) = (each["items"] for each in charts[1]["marks"] if each["kind"] != "labels")
    assert [top for *_, top in bars] == approx([0, 0.2, 0.4, 0.4], abs=0.05)
