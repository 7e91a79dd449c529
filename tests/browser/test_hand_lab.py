"""An explorer in JupyterLab. What needs no kernel is in test_charts.py."""

import re

from playwright.sync_api import expect

from harness.course import ROOT
from harness.explorers import OnPage


def test_a_guess_comes_first_and_outlives_the_kernel_and_the_page(lab):
    cells = [
        "from vichinghi_lab import HandLab, exact, plots\nHandLab(exact=True)",
        "plots.plot_twin_curves(exact.twins_curve([2, 2]))",
    ]
    nb = lab.open(cells, touch=True)
    hands = OnPage(nb, 0)
    expect(nb.output(1).get_by_alt_text("any twins from 3 cards")).to_be_visible()
    field = hands.root.locator("[data-guess=field]")
    field.press_sequentially("dd")
    field.press("Enter")
    expect(hands.root.locator(".vk-bad")).to_be_visible()
    expect(field).to_have_value("dd")
    assert "29.7" not in nb.page.content()

    slider = hands.slider("Slide to make your guess")
    box = slider.bounding_box()
    slider.tap(position={"x": box["width"] - 2, "y": box["height"] / 2})
    expect(field).to_have_value("100%")
    hands.button("Lock my guess").tap()
    told = "Your guess: 100%. The answer: 29.7%. Surprise: it is much lower! Can you see why?"
    expect(hands.remarks).to_have_text(told)

    nb.restart_kernel()
    nb.reload()
    nb.run_all()
    expect(hands.remarks).to_have_text(told)
    hands.button("Guess again").tap()
    expect(field).to_be_visible()
    expect(hands.root.locator(".vk-tile")).to_have_count(0)
    assert "29.7" not in nb.page.content()


def test_a_million_hands_meet_the_exact_law_and_a_hand_played_afterwards_gets_its_star(lab):
    cells = [
        "from vichinghi_lab import HandLab, Table\ntable = Table(seed=7, timed=False, lang='en')\ntable",
        "hands = HandLab(table, seed=1, guess=False)\nhands",
    ]
    nb = lab.open(cells, touch=True, size=(768, 1024))
    hands = OnPage(nb, 1)
    chart = hands.root.locator("svg[data-chart]")
    expect(hands.numbers).to_have_text(["–", "?"])
    hands.button("A million").tap()
    expect(chart).to_have_attribute("aria-label", re.compile("exact probability of a triplet is 29.7%"))
    hits = 1_000_000 - nb.evaluate("hands.data['counts'][0]")
    expect(hands.root.locator(".vk-tile small").first).to_have_text(f"{hits:,} out of 1,000,000")

    nb.execute("hands.event = 'pairs'")
    for move in ("join", "go"):
        nb.output(0).locator(f"[data-move={move}]").click()
    pairs = nb.wait_for("table.hands")[0]["pairs"]
    expect(chart).to_have_attribute("aria-label", re.compile(rf"at the table \({pairs}\)"))
    hands.slider("Cards in the hand").press("End")
    assert nb.wait_for("hands.hand == 72")


def test_the_notebook_for_ones_own_explorer_redraws_links_and_keeps_its_shortcuts(lab):
    nb = lab.open(ROOT / "notebooks/en/your-own-explorer.ipynb", size=(1100, 2400))
    plot = nb.output(3).locator("img")
    before = plot.get_attribute("src")
    nb.output(3).get_by_role("slider").first.press("ArrowRight")
    expect(plot).not_to_have_attribute("src", before)

    stock, ours = nb.output(5).locator(".noUi-handle"), OnPage(nb, 5).slider("Cards in the hand")
    stock.press("ArrowRight")
    expect(ours).to_have_value("7")
    ours.press("End")
    expect(stock).to_have_attribute("aria-valuenow", "72.0")

    nb.cell(6).locator("p").click()
    nb.page.keyboard.press("b")
    expect(nb.page.locator(".jp-Cell")).to_have_count(8)
