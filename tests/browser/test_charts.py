"""Every explorer's page, with no Jupyter round it."""

import csv
import re

import numpy as np
import pytest
from matplotlib.collections import PathCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.text import Annotation
from playwright.sync_api import expect

from harness.activities import do, lock, model, moves, settle, show, shown
from vichinghi_lab.activities import EXPLORERS
from vichinghi_lab.activities.class_desk import ClassDesk
from vichinghi_lab.activities.class_plot import LAYERS
from vichinghi_lab.charts.chart import WIDTH
from vichinghi_lab.classdata import Pool
from vichinghi_lab.plots.painter import paint
from vichinghi_lab.plots.stamps import Stamps

CLASS_PAGE = {"scripts": ["class/parts.js"], "styles": ["class/plot.css", "class/desk.css"]}
# Words that leave their chart, their control or the page, and words of one chart that lie over each other.
CUT = """() => {
    const found = [], out = (a, b) => a.left < b.left - 1 || a.right > b.right + 1;
    for (const chart of document.querySelectorAll("svg[data-chart]")) {
        const frame = chart.getBoundingClientRect();
        const texts = [...chart.querySelectorAll("text")].filter((text) => text.textContent);
        const boxes = texts.map((text) => text.getBoundingClientRect());
        const over = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.35 * Math.min(a.height, b.height);
        boxes.forEach((box, n) => {
            const off = out(box, frame) || box.top < frame.top - 2 || box.bottom > frame.bottom + 2;
            if (off) found.push(texts[n].textContent);
            const other = boxes.findIndex((each, k) => k < n && over(box, each));
            if (other >= 0) found.push(`${texts[n].textContent} over ${texts[other].textContent}`);
        });
    }
    const page = document.body.getBoundingClientRect();
    for (const each of document.querySelectorAll(".vk-activity :is(button, label, p, b, span, .vk-tile)")) {
        if (!each.offsetWidth || each.closest(".vk-scrolling, .vk-dealt")) continue;
        const clipped = each.clientWidth && each.scrollWidth > each.clientWidth + 1;
        if (clipped || out(each.getBoundingClientRect(), page)) found.push(each.textContent);
    }
    return found;
}"""
# For each mark, the middle of each of its shapes, as shares of the width and height between the axes.
MIDDLES = """(chart) => {
    const [left, right, bottom, top] = chart.dataset.frame.split(" ").map(Number);
    return Object.fromEntries([...chart.querySelectorAll("[data-mark]")].map((mark) => [
        mark.dataset.mark,
        [...mark.children].map((shape) => {
            const moved = shape.transform.baseVal.consolidate()?.matrix, box = shape.getBBox();
            const [x, y] = moved ? [moved.e, moved.f] : [box.x + box.width / 2, box.y + box.height / 2];
            return [(x - left) / (right - left), (bottom - y) / (bottom - top), shape.textContent];
        }),
    ]));
}"""


@pytest.fixture
def page_of(browser):
    pages = []
    yield lambda activity, **how: pages.append(show(browser, activity, **how)) or pages[-1]
    for page in pages:
        page.context.close()
    assert not [problem for page in pages for problem in page.problems]


def views(explorer):
    """The explorer with its guess locked and its main button pressed, in each of its views."""
    for move in [
        None,
        *(move for move in moves(model(type(explorer).__name__, guess=False)) if move["do"] == "view"),
    ]:
        if move:
            explorer.handle(move)
        if explorer.lock and not explorer.lock.locked:
            lock(explorer)
        if "exact" in explorer.options:
            explorer.set("exact", True)
        for button in [part for part in shown(explorer, "button") if part["main"]][:1]:
            do(explorer, button["name"], button.get("of"))
        yield move


def middles(artist):
    def middle(points):
        return [(np.min(points, axis=0) + np.max(points, axis=0)) / 2]

    if isinstance(artist, PathCollection):
        return [path.get_extents().get_points().mean(axis=0) for path in artist.get_paths()]
    if isinstance(artist, Line2D):
        return list(artist.get_xydata()) if artist.get_linestyle() == "None" else middle(artist.get_xydata())
    if isinstance(artist, Polygon):
        return middle(artist.get_xy())
    return artist.places if isinstance(artist, Stamps) else []


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("name", EXPLORERS)
def test_no_label_is_cut_from_a_phone_to_a_projector_with_a_wide_font(page_of, name, lang):
    page = page_of(explorer := model(name, lang=lang))
    page.add_style_tag(content=".vk { --vk-font: 'DejaVu Sans', Verdana, sans-serif }")

    def cut():
        for width in (360, 768, 1366):
            page.set_viewport_size({"width": width, "height": 900})
            settle(page)
            yield from ((width, words) for words in page.evaluate(CUT))

    assert not list(cut())
    for view in views(explorer):
        assert not list(cut()), view


@pytest.mark.parametrize("name", EXPLORERS)
def test_the_page_and_matplotlib_paint_the_same_marks(page_of, name):
    page = page_of(explorer := model(name), width=1366)
    for _ in views(explorer):
        settle(page)
        chart = explorer.chart()
        ax = paint(chart)
        on_page = page.get_by_role("img", name=chart.sentence, exact=True).evaluate(MIDDLES)
        assert list(on_page) == [mark.name for mark in chart.marks]
        for mark in chart.marks:
            artists = [artist for artist in ax.get_children() if artist.get_gid() == mark.name]
            if mark.kind == "labels":
                words = [artist.get_text() for artist in artists if isinstance(artist, Annotation)]
                live = "".join(text for *_, text in on_page[mark.name])
                assert mark.sparse or re.sub(r"\s", "", "".join(words)) == re.sub(r"\s", "", live)
            else:
                places = ax.transLimits.transform([at for artist in artists for at in middles(artist)])
                assert np.allclose(places, [at[:2] for at in on_page[mark.name]], atol=0.003), mark.name


@pytest.mark.parametrize("lang", ["en", "it"])
def test_no_label_of_the_class_plot_is_cut(page_of, lang):
    desk = ClassDesk(pool := Pool(), lang, 1)
    pool.add_file("pairs;triplets;count\n2;0;5\n3;1;7\n4;0;9\n6;0;1", hand=18)
    pool.set_guesses("pairs", [0, 1, 1, 1, 2, 2, 9], hand=18)
    pool.set_guesses("any_triplet", [0, 0, 0.05, 0.05, 0.5, 1, 1], hand=18)
    page = page_of(desk, **CLASS_PAGE)
    page.add_style_tag(content=".vk { --vk-font: 'DejaVu Sans', Verdana, sans-serif }")
    page.locator("[data-name=settings]").click()
    for question in ("pairs", "any_triplet"):
        desk.show(question)
        for layers in (["guesses"], LAYERS):
            desk.plot.layers.update(layers)
            for width in (360, 768, 1366):
                page.set_viewport_size({"width": width, "height": 768})
                settle(page)
                assert not page.evaluate(CUT), (question, layers, width)


def test_on_the_class_plot_a_new_hand_drops_in_and_the_exact_law_fades_in(page_of):
    page = page_of(ClassDesk(Pool(), "en", 1), motion=True, **CLASS_PAGE)
    page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.moved = {};
            Element.prototype.animate = function (frames, how) {
                moved[this.dataset.mark] = Object.keys(frames)[0];
                return animate.call(this, frames, how);
            };
        }"""
    )
    page.locator('[data-tally="3"]').click()
    page.get_by_label("Exact law", exact=True).check()
    page.locator("[data-mark=exact]").wait_for()
    assert page.evaluate("[moved['fresh 1'], moved.exact]") == ["transform", "opacity"]


def test_a_mark_gives_its_value_with_no_trip_and_the_chart_can_be_saved(page_of):
    lab = model("HandLab", guess=False, exact=True, event="pairs", lang="it")
    lab.deal(100_000)
    page = page_of(lab, touch=True)
    chart, tip = page.locator("svg[data-chart]"), page.locator(".vk-tip")
    chart.locator("[data-mark=dealt] rect").nth(3).tap(force=True)
    expect(page.locator(".vk-stage")).to_contain_text("Una mano di quel tipo: 3 coppie")
    page.evaluate("view.feed.carry = () => { throw new Error('a trip') }; 0")
    page.keyboard.press("ArrowRight")
    assert tip.locator("b").all_inner_texts() == list(lab.chart().table[5])
    page.get_by_text("Valori").tap()
    expect(page.get_by_role("row")).to_have_count(len(lab.chart().table))
    saved = []
    for what in ("save_picture", "save_data"):
        with page.expect_download() as download:
            page.locator(f"[data-do={what}]").tap()
        saved.append(download.value.path().read_bytes())
    assert download.value.suggested_filename == "vichinghi - Coppie nella mano.csv"
    assert saved[0].startswith(b"\x89PNG") and len(saved[0]) > 20_000
    head, *rows = csv.reader(saved[1].decode("utf-8-sig").splitlines(), delimiter=";")
    assert head == lab.chart().table[0] and sum(int(row[1]) for row in rows) == 100_000
    assert [row[2:] for row in rows] == [row[2:] for row in lab.chart().table[1:]]


def test_a_model_that_has_forgotten_the_width_of_the_page_is_told_again(page_of):
    space = model("SampleSpace", guess=False)
    page = page_of(space, width=360)
    told, space.width = space.width, WIDTH
    page.get_by_text("Order counts").click()
    settle(page)
    assert space.width == told < 360 and not space.ordered


@pytest.mark.parametrize("motion", [True, False])
def test_a_hand_drops_onto_its_column_unless_motion_is_reduced(page_of, motion):
    page = page_of(model("HandLab", guess=False, hand=2), motion=motion)
    page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.moved = [];
            Element.prototype.animate = function (...how) {
                moved.push(this.dataset.mark);
                return animate.apply(this, how);
            };
        }"""
    )
    page.get_by_role("button", name="Deal 1 hand").click()
    page.locator("[data-mark='latest 1']").wait_for()
    assert ("latest 1" in page.evaluate("moved")) == motion


def test_timed_work_runs_to_its_end_with_motion_on(page_of):
    lock(curve := model("TwinCurve"))
    assert curve.busy
    page_of(curve, motion=True)
    assert curve.lock.revealed


def test_sliders_that_stand_in_a_column_are_equally_long(page_of):
    sliders = page_of(model("DeckDesigner", guess=False)).get_by_role("slider")
    assert len({*sliders.evaluate_all("all => all.map((each) => each.clientWidth)")}) == 1


def test_a_touch_enlarges_a_hand_of_the_sample_space_on_a_phone(page_of):
    page = page_of(space := model("SampleSpace", guess=False), width=360, touch=True)
    page.locator("[data-mark^=hands] rect").nth(40).tap(force=True)
    cards = page.locator(".vk-tip img")
    assert [card.get_attribute("data-art") for card in cards.all()] == space.chart().pictures[40]
    assert cards.first.bounding_box()["width"] > 80


def test_the_faces_fly_to_their_new_piles_when_a_trait_is_tapped(page_of):
    page = page_of(
        builder := model("FaceBuilder", guess=False, view="shared", face=(0, 0, 0, 0)), motion=True
    )
    page.evaluate(
        """() => {
            const face = document.querySelector("[data-mark=faces] use");
            window.places = new Set();
            const note = () => places.add(face.getAttribute("transform"));
            new MutationObserver(note).observe(face, { attributes: true });
        }"""
    )
    page.get_by_role("button", name="tongue out").click()
    page.wait_for_function("places.size > 1")
    assert builder.face == (1, 0, 0, 0)


@pytest.mark.parametrize("lang", ["en", "it"])
def test_names_under_narrow_columns_shrink_to_fit(page_of, lang):
    assert not page_of(model("ThirdTwin", guess=False, players=5, lang=lang), width=360).evaluate(CUT)
