"""The Deck designer's model."""

from fractions import Fraction

import pytest

from harness.activities import Memory, do, lock, model, shown
from vichinghi_lab import Deck, exact
from vichinghi_lab.activities.deck_challenges import CHALLENGES, chances
from vichinghi_lab.art.names import name_of

SOLUTIONS = {
    "coin": [3] * 17,
    "rare": [1] * 16 + [2],
    "die": [5] * 5,
    "sure": [6] * 9,
    "game": [1, 1] + [5] * 12,
}


@pytest.mark.parametrize("challenge", CHALLENGES)
def test_each_challenge_can_be_met_but_not_by_the_standard_deck(challenge):
    assert model("DeckDesigner", Deck.build(SOLUTIONS[challenge]), challenge=challenge).data["hit"]
    assert not model("DeckDesigner", challenge=challenge).data["hit"]


@pytest.mark.parametrize("at_least", [2, 3])
@pytest.mark.parametrize("most", [4, 40])
def test_the_curve_on_show_is_the_start_of_the_whole_one(at_least, most):
    assert (
        list(chances((1, 2, 3, 5), at_least, most)) == exact.twins_curve([1, 2, 3, 5], at_least)[: most + 1]
    )


def test_the_right_probability_with_too_few_cards_is_no_hit():
    data = model("DeckDesigner", Deck.build([3] * 5), challenge="sure").data
    assert (data["probability"], data["hit"]) == (1, False)


def test_the_controls_keep_to_decks_that_can_be_dealt():
    designer = model("DeckDesigner", guess=False)
    do(designer, "families", 2, 81)
    assert sorted(designer.deck.sizes) == [2] * 57 + [3] * 24
    assert any("81 faces" in part["text"] for part in shown(designer, "words"))
    do(designer, "families", 2, 0)
    do(designer, "families", 3, 0)
    assert designer.deck.sizes == (3, 3)
    do(designer, "challenge", value="sure")
    assert len(designer.deck) >= designer.data["hand"] == 10


def test_the_piles_on_show_are_the_deck_that_is_handed_out():
    designer = model("DeckDesigner", guess=False)
    do(designer, "families", 5, 2)
    assert shown(designer, "chart")[0]["chart"]["pictures"] == [
        [name_of(each[0].face)] for each in designer.deck.families
    ]
    assert designer.data["max_players"] == designer.deck.max_players


def test_guessing_again_keeps_the_design():
    lock(designer := model("DeckDesigner"))
    do(designer, "families", 5, 2)
    designer.handle({"do": "again"})
    assert designer.deck.sizes.count(5) == 2


@pytest.mark.parametrize(
    ("stored", "sizes"),
    [
        ({"sizes": [2, 2, 3, 3, 3], "challenge": "die", "solved": ["coin"]}, (2, 2, 3, 3, 3)),
        *(
            ({"sizes": bad, "challenge": "die", "solved": []}, (3,) * 6)
            for bad in ([], [0], [9], [1] * 82, "x", [[3]])
        ),
        ({"sizes": [2], "challenge": "next", "solved": []}, (3,) * 6),
        ("soon", (3,) * 6),
    ],
)
def test_a_stored_design_opens_and_a_damaged_one_gives_the_first_deck(stored, sizes):
    designer = model("DeckDesigner", Deck.build([3] * 6), store=Memory({"deck coin 3 3 3 3 3 3": stored}))
    assert designer.deck.sizes == sizes and designer.data["solved"] == ["coin"] * (sizes[0] == 2)


def test_the_projector_shows_each_deck_that_hit_the_target_once_with_its_pupils():
    def pupil(*moves):
        lock(designer := model("DeckDesigner"))
        for size, count in moves:
            do(designer, "families", size, count)
        return designer.result()

    results = [pupil((3, 17)), pupil((3, 17), (3, 12), (3, 17)), pupil((3, 20)), pupil((4, 19), (3, 0))]
    chart = model("DeckDesigner").together([], results, False)[1]["parts"][0]["parts"][1]["chart"]
    assert chart["table"][1:] == [["17 families of 3", "51", "2"], ["19 families of 4", "76", "1"]]


def test_an_option_of_ones_own_target_makes_the_challenge_ones_own():
    designer = model("DeckDesigner", guess=False)
    designer.set("target", 1 / 6)
    assert (designer.data["challenge"], designer.data["target"]) == ("own", Fraction(1, 6))


@pytest.mark.parametrize("target", [0.125, "12,5%", "1/8", Fraction(1, 8)])
def test_a_target_is_taken_as_it_is_written(target):
    assert model("DeckDesigner", target=target, hand=5, lang="it").data["target"] == Fraction(1, 8)


@pytest.mark.parametrize("target", [25, -0.1, "often", float("nan")])
def test_a_target_that_is_no_probability_is_refused(target):
    with pytest.raises(ValueError, match="The target is a probability"):
        model("DeckDesigner", target=target)
