import re

import pytest
from playwright.sync_api import expect

from harness.explorers import OnPage


@pytest.fixture(scope="module")
def nb(lab):
    cells = [
        "from vichinghi_lab import HandLab, Table\ntable = Table(seed=7, timed=False, lang='en')\ntable",
        "hands = HandLab(table, seed=1, guess=False)\nhands",
    ]
    return lab.open(cells, touch=True, size=(768, 1024))


def test_one_hand_is_turned_card_by_card_and_counted_only_at_the_end(nb):
    lab = OnPage(nb, 1)
    expect(lab.numbers).to_have_text(["–", "?"])
    lab.root.evaluate(
        """root => {
            const note = (event) => event.animationName === "vk-turn-up" && turned.push([
                getComputedStyle(event.target).animationDelay,
                root.querySelector(".vk-tile b").textContent]);
            window.turned = [];
            root.addEventListener("animationstart", note);
        }"""
    )
    lab.button("Deal 1 hand").tap()
    lab.says(re.compile("^After 1 hand"))
    turned = nb.page.evaluate("turned")
    assert len({delay for delay, _ in turned}) == len(turned) > 1 and turned[0][1] == "–"
    expect(lab.root.locator(".vk-dealt > svg")).to_have_count(18)
    expect(lab.root.locator(".vk-twin")).to_have_count(
        nb.evaluate("2 * hands._last.pairs + 3 * hands._last.triplets")
    )


def test_the_histogram_grows_to_a_million_and_then_meets_the_exact_law(nb):
    lab = OnPage(nb, 1)
    lab.button("Start again").tap()
    for button, total in (("10 hands", "10"), ("1,000 hands", "1,010"), ("A million", "1,001,010")):
        expect(lab.numbers.nth(1)).to_have_text("?")
        lab.button(button).tap()
        lab.says(re.compile(f"^Of {total} hands"))
    lab.says(re.compile("exact probability of a triplet is 29.7%"))
    hits = 1_001_010 - nb.evaluate("hands.data['counts'][0]")
    expect(lab.root.locator(".vk-tile small").first).to_have_text(f"{hits:,} out of 1,001,010")
    assert hits / 1_001_010 == pytest.approx(0.29672, abs=0.002)
    lab.button("Twins").tap()
    expect(lab.numbers.nth(1)).to_have_text("99.87%")


def test_a_hand_played_afterwards_gets_its_star(nb):
    lab = OnPage(nb, 1)
    lab.button("Pairs").tap()
    for move in ("join", "go"):
        nb.output(0).locator(f"[data-move={move}]").click()
    pairs = nb.wait_for("table.hands")[0]["pairs"]
    lab.says(re.compile(rf"your hand at the table \({pairs}\)"))


def test_a_finger_slides_the_hand_up_to_the_whole_deck_and_no_further(nb):
    lab = OnPage(nb, 1)
    lab.button("Triplets").tap()
    lab.root.get_by_label("Show the exact answer").check()
    lab.slide_by_touch("Cards in the hand", 1.1)
    expect(lab.root.locator(".vk-dealt")).to_have_count(72)
    expect(lab.numbers).to_have_text(["–", "100%"])
    assert lab.root.evaluate("root => root.scrollWidth <= root.clientWidth")
