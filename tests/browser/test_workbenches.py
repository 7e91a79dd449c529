"""The strategy lab, used as a learner would."""

import re

import pytest
from playwright.sync_api import expect

PATIENCE = 60_000


@pytest.fixture(scope="module")
def nb(lab):
    start = "from vichinghi_lab import StrategyLab"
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


def plot_says(out, words):
    expect(out.locator(".vk-pane img").last).to_have_attribute("alt", re.compile(words), timeout=PATIENCE)


def step(out, slider, key):
    out.locator(".widget-slider", has_text=slider).locator(".noUi-handle").press(key)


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
