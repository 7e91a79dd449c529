from collections import Counter

from playwright.sync_api import expect

from harness.activities import model, settle, show
from harness.lessons import page_of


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
    page.get_by_role("button", name="Ask another question").click()
    page.get_by_role("button", name="+ (B and …)").press("Enter")
    bracket = page.get_by_role("group", name="B: B₁ and B₂")
    expect(bracket.get_by_role("button", name="+ and …")).to_be_focused()
    bracket.get_by_label("Of which kind").last.select_option(label="card of swords")
    page.get_by_label("not (A or B)").click()
    expect(page.locator(".vk-question")).to_contain_text(
        "nor “you get a picture card and you get a card of swords”"
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 360 and not page.problems
    page.context.close()


def test_the_lessons_long_trail_has_one_row_or_two_even_ones(browser):
    page = show(browser, page_of(10))
    for width, rows in ((768, [14]), (390, [7, 7]), (360, [7, 7])):
        page.set_viewport_size({"width": width, "height": 900})
        tops = page.locator(".vk-trail button").evaluate_all("all => all.map(each => each.offsetTop)")
        assert [*Counter(tops).values()] == rows
    page.context.close()
