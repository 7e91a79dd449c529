"""What goes wrong with widgets in a real notebook, on one activity and one anywidget made for the purpose."""

import pytest
from playwright.sync_api import expect

SETUP = """
import anywidget, ipywidgets as w, traitlets
from ipywidgets.widgets.widget import _instances as models
from vichinghi_lab.activities import parts
from vichinghi_lab.activities.paged import Paged
from vichinghi_lab.widgets.activity import ActivityWidget
from vichinghi_lab.widgets.assets import script
from vichinghi_lab.widgets.cell_bound import CellBound

class Plain(CellBound, anywidget.AnyWidget):
    _esm = script("host.js") + '''export default { render({ model, el }) {
        el.textContent = "plain and alive";
        return settleInNotebook(model, el);
    } }'''
    lang = "en"

class Demo(Paged):
    options = ("cards", "side", "name")
    cards, side, name = 0, "a", ""
    checked = lambda self, option, value: value
    do_more = lambda self: Plain() and None
    do_boom = lambda self: int("<b>x</b>")

    def whole_page(self):
        return [
            parts.words("Title", "title"), parts.words("Note", "note"), parts.words("Aside", "muted"),
            parts.group(parts.button("more", "More"), parts.button("boom", "Boom", main=True)),
            parts.slider("cards", "Cards", range(101)),
            parts.choice("side", "Side", {"a": "a", "b": "b"}), parts.field("name", "Name", 9),
        ]

class Demonstration(ActivityWidget):
    describe = lambda self: "What is left"
"""
MAKE = "panel = Demonstration(demo := Demo('it'))\npanel"
CELLS = [SETUP, MAKE, "Plain()", "panel"]
PANEL, PLAIN, AGAIN = 1, 2, 3
LATE_ONCE = """
def late(usual=w.Widget.get_manager_state):
    w.Widget.get_manager_state = staticmethod(usual)
    __import__("time").sleep(5)
w.Widget.get_manager_state = staticmethod(late)
"""
CONTRAST = """el => {
    const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((v) => v / 255)
        .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4))
        .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
    let ground = el;
    while (getComputedStyle(ground).backgroundColor === "rgba(0, 0, 0, 0)") ground = ground.parentElement;
    const ratio = light(getComputedStyle(el).color) / light(getComputedStyle(ground).backgroundColor);
    return Math.max(ratio, 1 / ratio);
}"""


@pytest.fixture(scope="module")
def opened(lab):
    return lab.open(CELLS, size=(1200, 1800), touch=True)


@pytest.fixture
def nb(opened):
    """Each test starts from new widgets, whatever the last one left."""
    for index, source in enumerate(CELLS):
        opened.run(index, source=source)
    assert_awake(opened)
    return opened


def button(nb, name):
    return nb.output(PANEL).get_by_role("button", name=name, exact=True)


def assert_asleep(nb):
    expect(nb.output(PANEL).get_by_text("si è addormentata")).to_be_visible()
    expect(nb.output(PLAIN).get_by_text("is asleep")).to_be_visible()
    expect(nb.page.get_by_text("model not found").filter(visible=True)).to_have_count(0)


def assert_awake(nb):
    expect(button(nb, "More")).to_be_visible()
    expect(nb.output(PANEL).locator(".vk-panel")).to_have_attribute("lang", "it")
    expect(nb.output(PLAIN)).to_contain_text("plain and alive")
    for index in (PANEL, PLAIN):
        expect(nb.output(index).locator(".vk-gone")).to_be_hidden()
    expect(nb.output(PANEL).locator(".vk-still")).to_be_hidden()


def test_typing_dd_deletes_no_cell_wherever_the_click_fell(nb):
    for target in (
        nb.output(PANEL).get_by_text("Title"),
        button(nb, "b"),
        nb.output(PANEL).get_by_role("slider"),
    ):
        target.click()
        nb.page.keyboard.type("ddxb")
    assert nb.page.evaluate("jupyterapp.shell.currentWidget.content.widgets.length") == 4
    assert_awake(nb)


def test_an_error_in_a_callback_is_shown_as_text(nb):
    button(nb, "Boom").click()
    expect(nb.output(PANEL).get_by_role("alert")).to_contain_text("<b>x</b>")
    assert "ValueError" in "".join(nb.take_errors())


def test_controls_are_large_enough_for_a_finger(nb):
    boxes = [c.bounding_box() for c in nb.output(PANEL).locator("button:visible, input").all()]
    assert len(boxes) == 6
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


def test_a_slider_follows_a_finger(nb):
    track = nb.output(PANEL).get_by_role("slider").bounding_box()
    x, y = track["x"] + 15, track["y"] + 10  # Well off the middle of the knob.
    screen = nb.page.context.new_cdp_session(nb.page)
    for kind, share in (("touchStart", 0), ("touchMove", 0.2), ("touchMove", 0.5), ("touchEnd", None)):
        points = [] if share is None else [{"x": x + share * (track["width"] - 30), "y": y}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert nb.wait_for("48 <= demo.cards <= 52")


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_an_activity_follows_the_theme_and_its_text_is_readable_in_it(nb, theme):
    nb.set_theme(theme)
    expect(nb.output(PANEL).locator(".vk-panel")).to_have_attribute("data-theme", theme)
    texts = nb.output(PANEL).locator(".vk :is(p, button, input[type=text], b, label):visible")
    assert min(text.evaluate(CONTRAST) for text in texts.all()) >= 4.5


def test_running_a_cell_again_closes_all_that_it_made_and_nothing_else(nb):
    before = nb.evaluate("len(models)")
    button(nb, "More").click()
    nb.wait_for(f"len(models) > {before}")
    nb.execute("old = panel")
    for edit in range(5):
        nb.run(PANEL, source=f"{MAKE}  # {edit}")
    assert nb.evaluate("len(models)") == before
    expect(nb.output(PLAIN)).to_contain_text("plain and alive")
    expect(nb.output(AGAIN).locator(".vk-gone")).to_be_visible()
    nb.run(AGAIN, source="old")
    expect(nb.output(AGAIN)).to_contain_text("è stata chiusa")


def test_a_widget_whose_script_was_slow_to_load_still_hears_the_kernel(nb):
    source = """class Slow(anywidget.AnyWidget):
    _esm = "await new Promise((done) => setTimeout(done, 2500));" + script("internals.js") + '''
        export default forgivingLateness({ render({ model, el }) {
            const show = () => (el.textContent = model.get("problem"));
            model.on("change:problem", show);
            show();
        } })'''
    problem = traitlets.Unicode().tag(sync=True)
slow = Slow(); display(slow); slow.problem = "sent while it loaded"; """
    nb.run(AGAIN, source=source)
    expect(nb.output(AGAIN)).to_contain_text("sent while it loaded")
    nb.execute("slow.problem = 'sent later'")
    expect(nb.output(AGAIN)).to_contain_text("sent later")
    nb.execute("slow.close()")


def test_a_reload_brings_back_a_saved_widget_alive_even_from_a_kernel_that_answers_late(nb):
    nb.save()
    # Past the widget manager's four seconds, after which it asks for each widget by itself.
    nb.execute(LATE_ONCE)
    nb.reload()
    nb.page.locator(".vk").first.wait_for()
    assert_awake(nb)


def test_a_reload_after_an_unsaved_run_shows_the_note_and_not_the_old_widget(nb):
    nb.save()
    nb.run(PANEL)
    nb.run(PLAIN)
    nb.reload()
    assert_asleep(nb)


def test_after_a_restart_the_note_shows_and_after_a_reload_the_still_too(nb):
    still = nb.output(PANEL).locator(".vk-still")
    nb.restart_kernel()
    assert_asleep(nb)
    expect(button(nb, "More")).to_have_css("pointer-events", "none")
    expect(still).to_be_hidden()
    nb.save()
    nb.reload()
    assert_asleep(nb)
    expect(still).to_be_visible()
    assert still.evaluate("still => getComputedStyle(still, '::after').content") == '"What is left"'


def test_the_notes_button_wakes_them_in_a_new_kernel_and_a_shutdown_puts_them_to_sleep(lab):
    nb = lab.open(CELLS, size=(1200, 1800), touch=True)
    assert_awake(nb)
    nb.restart_kernel()
    button(nb, "▶ Svegliala").tap()
    expect(nb.output(PANEL).locator(".vk-panel")).to_be_focused()
    assert_awake(nb)
    nb.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    assert_asleep(nb)
