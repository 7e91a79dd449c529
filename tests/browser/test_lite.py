"""The static site, served as a school's web space would serve it: plain files, in a subfolder."""

import json
import re

import pytest
from playwright.sync_api import expect

import harness
from harness.explorers import OnPage
from harness.player import Player
from harness.pupil import assert_no_pop_up, play_a_turn, run_the_start_page
from harness.site import build
from vichinghi_lab.activities import EXPLORERS


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    space = tmp_path_factory.mktemp("web-space")
    folder = space / "maths"
    build("lite", folder)
    settings = json.loads((folder / "jupyter-lite.json").read_bytes())
    settings["jupyter-config-data"]["exposeAppInBrowser"] = True  # The harness runs cells through it.
    (folder / "jupyter-lite.json").write_text(json.dumps(settings), encoding="utf-8")
    with harness.file_server(space) as url:
        yield f"{url}/maths/"


@pytest.fixture(scope="module")
def nb(browser, site):
    context = browser.new_context(locale="it-IT", viewport={"width": 1366, "height": 768})
    context.add_init_script("delete AbortSignal.any")  # As on an iPad before Safari 17.4.
    watch = harness.Watch(context, only=site.removesuffix("maths/"))
    with harness.Notebook(context.new_page(), watch) as notebook:
        notebook.page.goto(site)
        notebook.table = run_the_start_page(notebook.page)
        notebook.index = notebook.page.evaluate(
            "jupyterapp.shell.currentWidget.content.widgets.findIndex(c => c.node.querySelector('.vt'))"
        )
        yield notebook


def test_the_table_plays_in_the_browsers_language_and_no_request_leaves_the_site(nb):
    expect(nb.page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text("00-inizio")
    play_a_turn(nb.table)
    assert_no_pop_up(nb.page)
    nb.check()


def test_running_the_cell_again_leaks_no_widget(nb):
    count = "len(__import__('ipywidgets').widgets.widget._instances)"
    nb.run(nb.index, source=f"before = {count}; t = Table(); print('models', {count} - before); t")
    expect(nb.table).to_contain_text("models 2")
    nb.run(nb.index, source=f"print('closed', t.closed, {count} - before)")
    expect(nb.table).to_contain_text("closed True 0")


def test_none_and_null_stand_for_each_other(nb):
    source = """import anywidget, traitlets
from vichinghi_lab.widgets.cell_bound import CellBound
class Echo(CellBound, anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
        model.on("msg:custom", (reply) => (el.textContent = JSON.stringify([model.get("state"), reply])));
        model.send({ row: null });
    } }'''
    state = traitlets.Dict({"winner": None}).tag(sync=True)
echo = Echo()
echo.on_msg(lambda _, message, buffers: echo.send({"got": repr(message["row"]), "sent": None}))
echo"""
    nb.run(nb.index, source=source)
    expect(nb.table).to_contain_text('[{"winner":null},{"got":"None","sent":null}]')


def test_a_game_can_be_played_to_the_end(nb):
    nb.run(nb.index, source="table = Table(seed=7, players=1, timed=False); table")
    player = Player(nb.table)
    player.start()
    player.play_to_the_end()
    nb.run(nb.index, source="print('winner', table.game.winner)")
    expect(nb.table).to_contain_text("winner 0")


def test_the_class_plot_needs_no_matplotlib(nb):
    nb.run(nb.index, source='from vichinghi_lab import ClassView\nClassView(seed=1, lang="it")')
    nb.table.locator('[data-tally="3"]').click()
    sheet = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"coppie\n4\n5\n"}
    nb.table.locator("[data-field=file]").set_input_files(sheet)
    nb.table.locator("[data-preview=add]").click()
    for layer in ("Simulazione", "Probabilità teorica"):
        nb.table.get_by_label(layer, exact=True).check()
    expect(nb.table.locator("figcaption")).to_contain_text(re.compile("4,00.*Simulazione.*in media 3,32"))


def test_exercises_and_simulations_need_no_matplotlib(nb):
    source = """import sys
from vichinghi_lab import Exercises, simulate
print(simulate.hands([3] * 24, 18, 1000, seed=1).total(), "matplotlib" in sys.modules)
Exercises(3, seed=1, lang="it")"""
    nb.run(nb.index, source=source)
    expect(nb.table).to_contain_text("1000 False")
    nb.table.locator(".vk-q input:visible").first.fill("0,5")
    nb.page.keyboard.press("Enter")
    expect(nb.table).to_contain_text("Non ancora")
    expect(nb.table.locator(".vk-activity > .vk-bad")).to_have_count(0)


def test_an_explorer_asks_deals_and_paints_with_no_matplotlib(nb):
    nb.run(nb.index, source="from vichinghi_lab import HandLab\nlab = HandLab(seed=1, lang='en'); lab")
    hands = OnPage(nb, nb.index)
    hands.guess("10%")
    hands.button("A million").click()
    expect(hands.remarks).to_contain_text("Your guess: 10%. The answer: 29.7%", timeout=120_000)
    chart = hands.root.locator("svg[data-chart]")
    expect(chart.locator("rect").last).to_be_visible()
    hands.slider("Cards in the hand").press("End")
    expect(chart).to_have_attribute("aria-label", re.compile("100%"))
    nb.run(nb.index, source="import sys; print('hand', lab.hand, 'matplotlib' in sys.modules)")
    expect(nb.table).to_contain_text("hand 72 False")


def test_every_explorer_draws(nb):
    source = f"import vichinghi_lab as v\nfor name in {[*EXPLORERS]}: display(getattr(v, name)(guess=False))"
    nb.run(nb.index, source=source)
    for name in EXPLORERS:
        expect(nb.table.locator(f"[data-activity={name}] svg[data-chart] text").first).to_be_attached()


def test_after_a_reload_a_note_stands_in_for_the_widget(nb):
    nb.run(nb.index, source="from vichinghi_lab import Table\nTable(lang='it')")
    expect(nb.table.locator("[data-move=join]")).to_be_visible()
    nb.save()
    nb.reload()
    expect(nb.table.locator(".vk-gone")).to_be_visible(timeout=120_000)
    expect(nb.table.get_by_text(re.compile("model not found|Loading widget"))).to_be_hidden()
