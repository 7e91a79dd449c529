"""The face builder, the sample space, the strategy lab and the deck designer, used as a learner would."""

import re

import pytest
from playwright.sync_api import expect

from harness.player import Player

PATIENCE = 60_000


@pytest.fixture(scope="module")
def nb(lab):
    start = "from vichinghi_lab import Deck, DeckDesigner, FaceBuilder, SampleSpace, StrategyLab"
    return lab.open([start, ""], touch=True, size=(1366, 1500))


def show(nb, source):
    nb.run(1, source=f"{source}\nx")
    return nb.output(1)


def guess(out, words):
    expect(out.locator(".vk-pane img:visible")).to_have_count(0, timeout=PATIENCE)
    out.locator("[data-guess=field]:visible").fill(words)
    out.locator("[data-guess=lock]:visible").tap()


def press(out, name):
    out.get_by_role("button", name=re.compile(rf"^\W*{re.escape(name)}\W*$")).tap()


def reads(locator, words):
    expect(locator).to_contain_text(words, timeout=PATIENCE)


def tiles_read(out, *numbers):
    expect(out.locator(".vk-tile b")).to_have_text(list(numbers), timeout=PATIENCE)


def plot_says(out, words):
    expect(out.locator(".vk-pane img").last).to_have_attribute("alt", re.compile(words), timeout=PATIENCE)


def step(out, slider, key):
    out.locator(".widget-slider", has_text=slider).locator(".noUi-handle").press(key)


def test_face_builder_builds_by_pictures_and_counts_after_each_guess(nb):
    out = show(nb, "x = FaceBuilder(face=(0, 0, 0, 0))")
    press(out, "tongue out")
    press(out, "triangle face")
    nb.wait_for("x.face == (1, 0, 0, 2)")
    pictures = out.locator(".vk-trait button").evaluate_all(
        "buttons => buttons.map(button => getComputedStyle(button, '::before').backgroundImage)"
    )
    assert len({picture for picture in pictures if "svg" in picture}) == 12
    assert "81" not in out.inner_text()
    guess(out, "12")
    tiles_read(out, "81", "24")
    plot_says(out, "yours: triangle face, .*tongue out")
    press(out, "Who looks like mine?")
    guess(out, "16")
    plot_says(out, "16 share no trait with yours, 32 share one, 24 share two, 8 share three and 1")
    press(out, "3")
    tiles_read(out, "8", "9.88%")


def test_sample_space_counts_132_and_66_and_says_when_counting_fails(nb):
    out = show(nb, 'x = SampleSpace(lang="it")')
    guess(out, "0,25")
    tiles_read(out, "132", "24", "18,2%", "2,82%")
    out.get_by_label("L’ordine conta").tap()
    tiles_read(out, "66", "12", "18,2%", "2,82%")
    out.get_by_label("Rimetti la carta").tap()
    tiles_read(out, "78", "24", "25%", "4,17%")
    reads(out.locator(".vk-bench .vk-bad"), re.compile("non sono ugualmente probabili.*24/78.*36/144"))
    out.get_by_label("Rimetti la carta").tap()
    press(out, "3")
    press(out, "Una tripletta")
    tiles_read(out, "84", "3", "3,57%", "0,0402%")
    step(out, "Famiglie", "ArrowLeft")
    plot_says(out, "3 carte su 6: 20 in tutto, 2 con una tripletta")


def test_strategy_lab_races_ticks_and_functions_and_can_be_stopped(nb):
    out = show(nb, "def mute(pairs, triplets, hand): pass\nx = StrategyLab(mine=mute, games=50000, seed=1)")
    guess(out, "12")
    plot_says(out, "Every pair 6.79 in the model; Last row free 6.47 .* Triplets only 8.75")
    reads(out.locator(".vk-bench .vk-bad"), "mute(0, 0, 18) gave None")
    for name in ("Empty board only", "Triplets only", "Last row free"):
        out.get_by_label(name, exact=True).tap()
    out.get_by_label("1 pair", exact=True).tap()
    out.get_by_label("2 triplets", exact=True).tap()
    reads(out.locator(".vk-boards"), "These ticks are the strategy “Last row free”")
    press(out, "Race 50,000 games")
    reads(
        out.locator(".vk-bench"), "The model's favourite is “My ticks”, but real games end sooner with “Every"
    )
    expect(out.locator("progress")).to_be_visible()
    press(out, "Stop")
    expect(out.locator("progress")).to_have_count(0, timeout=PATIENCE)
    data = nb.evaluate("x.data")
    assert 0 < data["strategies"][0]["games"] < 50_000
    assert [row["name"] for row in data["strategies"]] == ["Every pair", "My ticks"]
    for line, row in zip(out.locator(".vk-results tbody tr").all(), data["strategies"], strict=True):
        turns, _, _ = row["turns"]
        assert float(line.locator("b").nth(2).inner_text()) == pytest.approx(turns, abs=0.051)
    press(out, "Who wins?")
    plot_says(out, "against 3 rivals")
    assert nb.evaluate("x.data") == data
    step(out, "Players", "ArrowLeft")
    reads(out.locator(".vk-side"), "3 players, so packs of 24 cards")


def test_deck_designer_hits_a_target_and_plays_that_deck(nb):
    out = show(nb, 'x = DeckDesigner(Deck.build([5] * 4), challenge="die", seed=1)')
    guess(out, "1/5")
    tiles_read(out, "20", "21.1%", "16.7%")
    press(out, "Families of 5: one more")
    tiles_read(out, "25", "16.7%", "16.7%")
    reads(out.locator(".vk-bench .vk-good"), "Exactly 1/6")
    reads(out, "too small to play")
    expect(out.get_by_role("button", name="Play this deck")).to_be_disabled()
    step(out, "Families of 3", "ArrowRight")
    tiles_read(out, "28", "14%", "16.7%")
    press(out, "Play this deck")
    Player(out, by="touch").start()
    assert nb.evaluate("x.game_table.deck == x.deck and x.deck.sizes") == [3, 5, 5, 5, 5, 5]
    press(out, "Lone cards: one more")
    reads(out, "still has the deck that it started with")
    press(out, "New game with this deck")
    nb.wait_for("len(x.game_table.deck) == 29")
    expect(out.locator("[data-move=join]")).to_have_count(1, timeout=PATIENCE)
