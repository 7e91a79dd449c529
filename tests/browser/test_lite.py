"""The static site, served as a school's web space would serve it: plain files, in a subfolder."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import harness
from harness.pupil import assert_no_pop_up, play_a_turn, run_the_start_page

PYODIDE = Path(os.environ.get("PYODIDE", Path(__file__).parents[2] / "build/site/static/pyodide"))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not PYODIDE.is_dir():
        harness.cannot_run("The site's tests need Pyodide: run `uv run vichinghi-lab lite build/site` once.")
    space = tmp_path_factory.mktemp("web-space")
    folder = space / "maths"
    subprocess.run([sys.executable, "-m", "vichinghi_lab", "lite", folder, "--pyodide", PYODIDE], check=True)
    settings = json.loads((folder / "jupyter-lite.json").read_bytes())
    settings["jupyter-config-data"]["exposeAppInBrowser"] = True  # The harness runs cells through it.
    (folder / "jupyter-lite.json").write_text(json.dumps(settings), encoding="utf-8")
    with harness.file_server(space) as url:
        yield f"{url}/maths/"


@pytest.fixture(scope="module")
def nb(browser, site):
    context = browser.new_context(locale="it-IT", viewport={"width": 1366, "height": 768})
    watch = harness.Watch(context, only=site)
    with harness.Notebook(context.new_page(), watch) as notebook:
        notebook.page.goto(site)
        notebook.table = run_the_start_page(notebook.page)
        notebook.index = notebook.page.evaluate(
            "jupyterapp.shell.currentWidget.content.widgets.findIndex(c => c.node.querySelector('.vt'))"
        )
        yield notebook


def test_the_table_plays_in_the_browsers_language_and_no_request_leaves_the_site(nb):
    assert "notebooks/it/00-inizio.ipynb" in nb.page.url.replace("%2F", "/")
    play_a_turn(nb.table)
    assert_no_pop_up(nb.page)
    nb.check()


def test_running_the_cell_again_leaks_no_widget(nb):
    count = "len(__import__('ipywidgets').widgets.widget._instances)"
    nb.run(nb.index, source=f"t = Table(); print('models', {count}); t")
    expect(nb.table).to_contain_text("models 2")
    nb.run(nb.index, source=f"print('closed', t.closed, {count})")
    expect(nb.table).to_contain_text("closed True 0")


def test_exercises_and_simulations_need_no_matplotlib(nb):
    source = """import sys
from vichinghi_lab import Exercises, simulate
print(simulate.hands([3] * 24, 18, 1000, seed=1).total(), "matplotlib" in sys.modules)
Exercises(3, lang="it")"""
    nb.run(nb.index, source=source)
    expect(nb.table).to_contain_text("1000 False")
    nb.table.locator(".vk-q input:visible").first.fill("0,5")
    nb.page.keyboard.press("Enter")
    expect(nb.table.locator(".vk-q-live").first).not_to_be_empty()
    expect(nb.table.locator(".vk-problem:visible")).to_have_count(0)


def test_after_a_reload_a_note_stands_in_for_the_widget(nb):
    nb.run(nb.index, source="from vichinghi_lab import Table\nTable(lang='it')")
    expect(nb.table.locator("[data-move=join]")).to_be_visible()
    nb.save()
    nb.reload()
    expect(nb.table.locator(".vk-gone")).to_be_visible(timeout=120_000)
    expect(nb.table.get_by_text("model not found")).to_be_hidden()
