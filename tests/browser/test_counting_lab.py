import pytest
from playwright.sync_api import expect

from harness.activities import model, settle, show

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
