from playwright.sync_api import expect

from harness.activities import model, settle, show


def test_a_question_is_built_guessed_and_answered_on_a_phone(browser):
    page = show(browser, model("OpenLab"), width=360)
    page.get_by_role("button", name="Cards", exact=True).click()
    page.get_by_role("button", name="Cards: one fewer").click()
    page.get_by_label("Of which kind").select_option(label="card of cups")
    page.get_by_role("button", name="+ or …").click()
    page.get_by_label("Of which kind").nth(1).select_option(label="picture card")
    expect(page.locator(".vk-question")).to_contain_text("a card of cups or you get a picture card?")
    page.locator("[data-guess=field]").fill("22/40")
    page.locator("[data-guess=lock]").click()
    page.get_by_role("button", name="× 1,000").click()
    settle(page)
    expect(page.locator(".vk-tile b").last).to_have_text("47.5%")
    expect(page.locator("[data-mark=good] rect")).to_have_count(19)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360 and not page.problems
    page.context.close()
