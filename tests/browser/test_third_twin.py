"""The piles under a finger and a key."""

from playwright.sync_api import expect

from harness.activities import model, show


def test_a_pile_turns_at_each_tap_or_key_and_keeps_the_focus(browser):
    page = show(browser, model("ThirdTwin", guess=False, seed=1, hurried=True), width=390, touch=True)
    pack = page.get_by_role("group", name="On your left")
    pile = pack.get_by_role("button", name="Turn a card: On your left")
    for _ in range(2):
        pile.tap()
    pile.press("Enter")
    expect(pack).to_contain_text("15 face down")
    expect(pile).to_be_focused()
    expect(pile.locator("img").last).to_have_css("filter", "blur(5px)")
    page.get_by_role("group", name="Your pack").get_by_role("button", name="Turn all").tap()
    expect(page.get_by_role("button", name="Turn a card: Your pack")).to_be_disabled()
    page.context.close()
    assert not page.problems
