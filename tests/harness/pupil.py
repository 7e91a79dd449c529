"""What a pupil does on a start page, with nothing but the mouse and the keyboard."""

from .browser import TIMEOUT_MS
from .player import Player


def wait_for_the_kernel(page):
    """JupyterLab runs no cell while the kernel is starting."""
    page.locator(".jp-Cell").first.wait_for(timeout=2 * TIMEOUT_MS)
    page.locator("#jp-main-statusbar").get_by_text("| Idle").wait_for(timeout=3 * TIMEOUT_MS)
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def run_the_start_page(page):
    """Press the start page's button. Returns the output that holds the table."""
    wait_for_the_kernel(page)
    page.locator(".jp-Cell button[data-commandlinker-command]").first.click()
    output = page.locator(".jp-CodeCell .jp-Cell-outputArea").nth(1)  # The first holds the button.
    output.locator("[data-move=join]").or_(page.locator(".jp-Dialog")).wait_for(timeout=3 * TIMEOUT_MS)
    assert_no_pop_up(page)
    return output


def run_a_new_cell(page, source):
    """Add a cell below the current one and run it. Returns its output."""
    page.locator(".jp-NotebookPanel-toolbar [data-command='notebook:insert-cell-below']").click()
    new = page.locator(".jp-CodeCell.jp-mod-active.jp-mod-noOutputs")
    index = new.evaluate("cell => [...document.querySelectorAll('.jp-CodeCell')].indexOf(cell)")
    cell = page.locator(".jp-CodeCell").nth(index)
    cell.locator(".cm-content").fill(source)
    page.keyboard.press("Control+Enter")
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
    shown = page.locator(".jp-Dialog, .Toastify__toast").all_inner_texts()
    assert not shown, shown
