"""The harness must notice what it promises to notice, or every other browser test proves less."""

import pytest
from playwright.sync_api import expect

BUTTON = "import ipywidgets\nb = ipywidgets.Button(description='Boom')\nb.on_click(lambda _: 1 / 0)\nb"


@pytest.fixture(scope="module")
def nb(lab):
    return lab.open(["x = 6 * 7\nx", BUTTON], theme="dark")


def test_cells_run_in_the_theme_that_was_asked_for(nb):
    expect(nb.output(0)).to_contain_text("42")
    assert nb.evaluate("{'x': [x]}") == {"x": [42]}
    expect(nb.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")


def test_a_swallowed_callback_error_is_noticed(nb):
    nb.output(1).get_by_role("button").click()
    nb.execute("")
    assert "ZeroDivisionError" in "".join(nb.take_errors())


def test_a_failing_cell_is_noticed(nb):
    with pytest.raises(AssertionError, match="NameError"):
        nb.run(0, source="no_such_name")


def test_a_script_error_is_noticed(nb):
    with nb.page.context.expect_event("weberror"):
        nb.page.evaluate("setTimeout(() => { throw new Error('boom') })")
    assert "boom" in "".join(nb.take_errors())


def test_a_restart_empties_the_kernel_and_a_reload_does_not(nb):
    nb.reload()
    assert nb.evaluate("x") == 42
    nb.restart_kernel()
    assert nb.evaluate("'x' in dir()") is False
