"""From a number typed at the door to a cell of the grid, and a workbook."""

from openpyxl import load_workbook
from playwright.sync_api import expect


def test_a_pupils_mistake_reaches_the_grid_under_their_number(command, open_page):
    _, join_url, panel_url = command("--name", "2B", "--lesson", "3", "--lang", "en")
    panel, page = open_page(panel_url), open_page(join_url, size=(390, 780))
    with panel.expect_popup() as opened:
        panel.click("[data-do=private]")
    private = opened.value
    page.fill("[data-field=register]", " 07")
    page.click("[data-move=join]")
    expect(page.locator(".vr-register")).to_have_text("No. 7")
    private.locator("[data-part=trail] button[aria-label*=crew i]").first.click()
    page.locator("[data-part=crew] button").nth(1).click()
    expect(page.locator("[data-part=question]")).to_contain_text("3.2")
    page.fill("[data-guess=field]", "3/72")
    page.click("[data-guess=lock]")
    private.click("[data-name=tab] [data-value=grid]")
    private.get_by_label("Number 7, 3.2: wrong").click()
    expect(private.locator("[data-of=opened]")).to_contain_text("3/72")
    with private.expect_download() as saved:
        private.click("[data-name=export][data-of=xlsx]")
    with saved.value.path().open("rb") as file:
        assert load_workbook(file).active["A2"].value == 7
