import re

import pytest
from playwright.sync_api import expect

from harness.explorers import OnPage


@pytest.fixture(scope="module")
def nb(lab):
    cells = [
        "from vichinghi_lab import Deck, ThirdTwin\nthird = ThirdTwin(seed=2)\nthird",
        "ThirdTwin(Deck.build([3], seed=1), guess=False)",
    ]
    return lab.open(cells, touch=True, size=(768, 1024))


@pytest.fixture(scope="module")
def third(nb):
    third = OnPage(nb, 0)
    third.guess("1/3")
    return third


def chances(explorer):
    return expect(explorer.root.locator(".vk-pile-chance b"))


def test_each_card_turned_moves_the_probabilities(third):
    chances(third).to_have_text(["22.9%", "25.7%", "25.7%", "25.7%"])
    third.button("Turn a card: On your left").tap()
    chances(third).to_have_text(["23.2%", "24.6%", "26.1%", "26.1%"])
    pack = third.button("Turn a card: On your left")
    pack.press("Enter")
    third.says(re.compile("Your pack 23.5%; On your left 23.5%; Opposite 26.5%"))
    expect(pack).to_be_focused()


def test_the_search_in_the_question_gives_its_answer(third):
    expect(third.remarks).to_have_text("Your guess: 33.3%.")
    third.button("Show the search in the question").tap()
    chances(third).to_have_text(["0%", "20%", "40%", "40%"])
    expect(third.remarks).to_contain_text("The answer: 20%.")


def test_a_search_ends_where_the_twin_really_is(nb, third):
    third.button("Shuffle and deal again").tap()
    chances(third).to_have_text(["22.9%", "25.7%", "25.7%", "25.7%"])
    place = nb.evaluate(
        "next(p for p, s in third._search.piles.items() if any(map(third._search.is_twin, s)))"
    )
    third.root.locator(f"[data-place={place}] [data-turn=all]").tap()
    expect(third.root.locator(f"[data-place={place}].vk-found b")).to_have_text("100%")
    expect(third.root.locator(".vk-held img")).to_have_count(3)


def test_a_finger_changes_the_players(third):
    third.slide_by_touch("Players", 0.75)
    third.says(re.compile("Your pack 17.1%.*Pack 5 20%; Set aside 2.86%"))


def test_waiting_times_meet_their_exact_mean(third):
    third.button("How long is the wait?").tap()
    third.button("10,000 searches").tap()
    expect(third.numbers.nth(1)).to_have_text("35.50")
    assert float(third.numbers.first.inner_text()) == pytest.approx(35.5, abs=0.8)
    third.button("the first twins").tap()
    expect(third.numbers).to_have_text(["–", "7.88"])


def test_a_deck_of_three_cards_has_one_hiding_place(nb):
    tiny = OnPage(nb, 1)
    tiny.button("Turn a card: Your pack").tap()
    expect(tiny.root.locator(".vk-held")).to_contain_text("at the very first card")
