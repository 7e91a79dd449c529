"""What a pupil does on a start page, with the mouse and the keyboard and nothing else."""

from playwright.sync_api import expect

from .browser import TIMEOUT_MS
from .player import Player


def wait_for_the_kernel(page):
    """JupyterLab ignores Shift+Enter while the kernel is starting."""
    page.locator(".jp-CodeCell").first.wait_for(timeout=2 * TIMEOUT_MS)
    page.locator("#jp-main-statusbar").get_by_text("| Idle").wait_for(timeout=3 * TIMEOUT_MS)
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def run_the_start_page(page):
    """Run the cell that makes the table. Returns that cell's output."""
    wait_for_the_kernel(page)
    cell = page.locator(".jp-CodeCell", has_text="Table(").first
    cell.locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    output = cell.locator(".jp-Cell-outputArea")
    expect(output.locator("[data-move=join]")).to_be_visible(timeout=2 * TIMEOUT_MS)
    return output


def run_a_new_cell(page, source):
    """Add a cell at the end and run it. Returns its output."""
    count = page.locator(".jp-CodeCell").count()
    page.locator(".jp-Notebook-footer").click()
    cell = page.locator(".jp-CodeCell").nth(count)
    cell.locator(".cm-content").fill(source)
    page.keyboard.press("Shift+Enter")
    return cell.locator(".jp-Cell-outputArea")


def play_a_turn(output):
    """Play from the opening screen until some twins have boarded and that turn is over."""
    player = Player(output)
    player.start()
    boarded_in = None
    for _ in range(1000):
        seen = player.look()
        if boarded_in is None and any(seen["rows"]):
            boarded_in = seen["turn"]
        if boarded_in is not None and (seen["turn"] != boarded_in or seen["over"]):
            return
        if player.step() is None:
            output.page.wait_for_timeout(100)
    raise AssertionError("the turn did not end")


def assert_no_pop_up(page):
    expect(page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)
