from contextlib import closing

import pytest
from playwright.sync_api import expect

from harness.activities import model, settle, show
from harness.tablet import Tablet, do_the_step

SPOTS = """new Set(
    [...document.querySelectorAll("[data-mark=cards] use")].map((card) => card.getAttribute("transform"))
).size"""


@pytest.fixture
def page(browser):
    page = show(browser, model("CountingLab", guess=False), motion=True)
    yield page
    page.context.close()
    assert not page.problems


def test_vikings_are_seated_by_tapping_and_their_ways_fold_without_being_drawn_anew(page):
    for name in ("Bjorn", "Astrid", "Dagny"):
        page.get_by_role("button", name=name).click()
    expect(page.get_by_text("BAD is a new way")).to_be_visible()
    page.get_by_role("button", name="Fold them").click()
    settle(page)
    page.wait_for_function(f"{SPOTS} === 24 * 3")
    card = page.locator("[data-mark=cards] use").last.element_handle()
    page.get_by_label("Order counts").uncheck()
    page.wait_for_function(f"{SPOTS} === 4 * 3")
    assert card.evaluate("(card) => card.isConnected")


def test_the_classs_guesses_and_its_ways_and_the_formulas_fit_on_a_projector(command, open_page):
    _, join_url, panel_url = command("--lesson", "9", "--lang", "it")
    panel = open_page(panel_url, size=(1366, 768))
    panel.locator(".vk-trail button").nth(3).click()
    expect(panel.locator('[data-step="3"]')).to_be_visible()
    with closing(Tablet.joining(join_url)) as tablet:
        do_the_step(tablet)
        for stage in ("work", "answer"):
            panel.click(f"[data-name=stage][data-of={stage}]")
        expect(charts := panel.locator("svg[data-chart]:visible")).to_have_count(2)
        guesses, ways = (chart.bounding_box() for chart in charts.all())
        assert max(box["y"] + box["height"] for box in (guesses, ways)) < 768 and ways["height"] > 300
        panel.click("[data-move=next]")
        for stage in ("work", "answer"):
            panel.click(f"[data-name=stage][data-of={stage}]")
        expect(formulas := panel.locator("[data-of=formulas] math")).to_have_count(4)
        expect(formulas.last).to_be_in_viewport(ratio=1)
