"""The same widgets outside JupyterLab: in Notebook 7, under Voilà, and in an exported page."""

import re
import secrets
import socket
import subprocess
import sys
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

import harness
from harness.player import Player
from vichinghi_lab.widgets.start import start_button

CELLS = ["start_button()", "Table(seed=7, players=1, timed=False)", "HandLab(exact=True)"]
QUESTION, ANSWER = "How likely is it that there is a triplet", "29.7%"
# Voilà's page asks for an icon font, which the test's browser cannot reach. Notebook trips over
# its own settings as it starts.
THE_HOSTS_OWN = re.compile(r"@fortawesome/|\(reading 'schema'\)\s+at [^\n]*/static/notebook/")


@pytest.fixture
def lesson(tmp_path):
    """A notebook as the course has them: trusted, and saved with its green button."""
    cells = [
        nbformat.v4.new_code_cell(f"from vichinghi_lab import {cell.split('(')[0]}\n{cell}") for cell in CELLS
    ]
    cells[0].outputs = [nbformat.v4.new_output("display_data", {"text/html": start_button()._repr_html_()})]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path = tmp_path / "course" / "lesson.ipynb"
    path.parent.mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)
    return path


def jupyter(lesson, *arguments):
    home = lesson.parents[1]
    with (home / "log").open("ab") as log:
        how = {"cwd": lesson.parent, "env": harness.private_environment(home), "stdout": log, "stderr": log}
        return subprocess.Popen([sys.executable, "-m", *arguments], stdin=subprocess.DEVNULL, **how)


@contextmanager
def serving(lesson, *arguments):
    port = harness.free_port()
    server, address = (
        jupyter(lesson, *arguments, "--no-browser", f"--port={port}"),
        f"http://127.0.0.1:{port}",
    )

    def answers():
        assert server.poll() is None, (lesson.parents[1] / "log").read_text(encoding="utf-8")
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        harness.wait_until(answers, what=arguments[0])
        yield address
    finally:
        harness.stop(server)


@contextmanager
def visiting(browser, address):
    with browser.new_context(viewport={"width": 1200, "height": 1600}) as context:
        watch, page = harness.Watch(context), context.new_page()
        page.goto(address)
        yield page
        assert not [problem for problem in watch.problems if not THE_HOSTS_OWN.search(problem)]


def guess(page, typed):
    lab = page.locator("[data-activity=HandLab]")
    expect(lab).to_contain_text(QUESTION, timeout=120_000)
    expect(lab).not_to_contain_text(ANSWER)
    lab.locator("[data-guess=field]").press_sequentially(typed)
    page.keyboard.press("Enter")
    expect(lab).to_contain_text(f"Your guess: {typed}. The answer: {ANSWER}")
    lab.get_by_role("button", name="A million").click()
    expect(lab).to_contain_text("out of 1,000,000")
    expect(page.locator(".vk-gone:visible, .vk-still:visible")).to_have_count(0)


def deal(page):
    Player(page.locator(".jp-OutputArea-output:has(.vt)").first).start()
    expect(page.locator("button[data-card]").first).to_be_visible()


def test_in_notebook_7_the_green_button_starts_the_table_and_an_explorer(browser, lesson):
    assert jupyter(lesson, "nbformat.sign", lesson.name).wait() == 0
    token = secrets.token_hex(16)
    options = ["--allow-root", "--ip=127.0.0.1", f"--IdentityProvider.token={token}"]
    with (
        serving(lesson, "notebook", *options) as address,
        visiting(browser, f"{address}/notebooks/{lesson.name}?token={token}") as page,
    ):
        page.locator(".vk-start").click()
        guess(page, "10%")
        deal(page)


def test_under_voila_two_visitors_share_no_answer(browser, lesson):
    with (
        serving(lesson, "voila", lesson.name, "--Voila.ip=127.0.0.1") as address,
        visiting(browser, address) as first,
    ):
        guess(first, "10%")
        deal(first)
        with visiting(browser, address) as second:
            guess(second, "80%")
        expect(first.locator("[data-activity=HandLab]")).to_contain_text("Your guess: 10%")
    assert [path.name for path in lesson.parent.iterdir()] == [lesson.name]


def test_an_exported_page_shows_each_question_once_and_no_answer(browser, lesson):
    assert jupyter(lesson, "nbconvert", "--execute", "--to=html", lesson.name).wait() == 0
    exported = lesson.with_suffix(".html")
    assert ANSWER not in exported.read_text(encoding="utf-8")
    with browser.new_context(offline=True) as context:
        (page := context.new_page()).goto(exported.as_uri())
        stills = page.locator(".vk-still:visible")
        expect(stills).to_have_count(2)
        assert QUESTION in stills.last.evaluate("still => getComputedStyle(still, '::after').content")
        expect(page.locator("button:visible")).to_have_count(0)
