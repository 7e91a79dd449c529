"""Workings, progress bars and interrupts as a notebook shows them."""

import pytest
from playwright.sync_api import expect

CELLS = [
    "from vichinghi_lab import Deck, exact, set_language, simulate, working\nset_language('it')",
    "steps = working(exact.p_twins, Deck.standard(), 18, 3)\nsteps",
    "import ipywidgets\nipywidgets.HTML(steps.html)",
    "working(exact.third_twin, {'$a$ <i>b</i> \\\\(c\\\\)': 4, 'mine': 4})",
    "simulate.hands([3] * 333, 300, 10)",
]


@pytest.fixture(scope="module")
def notebook(lab):
    return lab.open(CELLS, size=(768, 1024))


def test_a_working_is_typeset_and_fits_a_tablet(notebook):
    for cell, tag in [(1, "mjx-container"), (2, "math")]:
        output = notebook.output(cell)
        output.scroll_into_view_if_needed()
        expect(output.locator(tag).first).to_be_visible()
        expect(output).to_contain_text("Risposta: 29,7%")
        expect(output.locator("mjx-merror")).to_have_count(0)
        assert "$" not in output.inner_text()
        edge = output.evaluate("element => element.getBoundingClientRect().right")
        assert (
            max(output.locator(tag).evaluate_all("all => all.map(e => e.getBoundingClientRect().right)"))
            <= edge
        )


def test_a_users_words_in_a_working_stay_text(notebook):
    output = notebook.output(3)
    output.scroll_into_view_if_needed()
    expect(output.locator("mjx-container").first).to_be_visible()
    expect(output).to_contain_text("Risposta: $a$ <i>b</i> \\(c\\): 50%")


def test_a_long_run_shows_progress_and_the_stop_button_keeps_what_was_dealt(notebook):
    output = notebook.output(4)
    notebook.run(4, source="simulate.hands([3] * 333, 300, 500_000_000)", wait=False)
    expect(output.locator("progress")).to_be_visible()
    notebook.command("notebook:interrupt-kernel")
    expect(output).to_contain_text("Simulazione interrotta dopo")
    expect(output.locator("progress")).to_have_count(0)
    assert 0 < notebook.evaluate("simulate.interrupted().total()") < 500_000_000
    (error,) = notebook.take_errors()
    assert "Interrupted" in error
    slow = "import time\nexact.expected_turns([3] * 24, 18, lambda *board: time.sleep(1) is None)"
    notebook.run(4, source=slow, wait=False)
    expect(output).to_contain_text("Calcolo in corso da")
    notebook.command("notebook:interrupt-kernel")
    expect(output).to_contain_text("Calcolo interrotto")
    expect(output.locator("progress")).to_have_count(0)
    (error,) = notebook.take_errors()
    assert "Interrupted" in error
