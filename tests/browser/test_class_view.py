"""The class view as a teacher uses it. The tests share one page."""

import re

import pytest
from playwright.sync_api import expect

from vichinghi_lab.classdata import Pool
from vichinghi_lab.classdata.codes import encode

CELLS = [
    "from vichinghi_lab import ClassView\nview = ClassView(seed=1)\nview",
    "from vichinghi_lab.classdata import Pool\npool = Pool()\nClassView(pool, lang='it')",
]
COUNT = "[data-of=heading] .vk-heading"
HAND = {"sizes": [3] * 24, "hand": 18, "pairs": 4, "triplets": 1, "deal": "00c0ffee", "seat": 0}


class Desk:
    def __init__(self, nb):
        self.nb, self.keys, self.find = nb, nb.page.keyboard, nb.output(0).locator
        self.status, self.plot = self.find(".vk-class-status"), self.find("svg[data-chart]")

    def press(self, kind, name):
        self.find(f'[data-{kind}="{name}"]').click()

    def upload(self, content):
        self.find("[data-field=file]").set_input_files(
            {"name": "a.csv", "mimeType": "text/csv", "buffer": content}
        )

    def holds(self, counts):
        expect(self.find(COUNT)).to_have_text(re.compile(f"^{sum(counts.values()):,} hand"))
        self.nb.wait_for(f"view.data['counts'] == {counts}", timeout=3)


@pytest.fixture(scope="module")
def page(lab):
    return Desk(lab.open(CELLS))


@pytest.fixture
def desk(page, request):
    """A class of its own for each test."""
    page.find("[data-name=settings] input").check()
    page.find("[data-name=new_class] input").fill(request.node.name[5:40])
    page.keys.press("Enter")
    expect(page.status).to_contain_text(request.node.name[5:40])
    page.nb.execute("view.show('pairs', deck='standard', hand=18)")
    page.press("way", "tally")
    page.holds({})
    return page


def test_tallies_by_button_and_key_can_be_undone(desk):
    desk.press("tally", 4)
    desk.keys.type("3323dd")
    desk.keys.press("Backspace")
    desk.holds({2: 1, 3: 2, 4: 1})
    desk.find("[data-name=undo]").last.click()
    desk.holds({2: 1, 3: 2})
    desk.press("do", "redo")
    desk.press("do", "both")
    desk.keys.type("81")
    expect(desk.status).to_contain_text("takes 19 cards")
    desk.keys.type("51")
    expect(desk.status).to_contain_text("5 pairs, 1 triplet")
    desk.press("do", "both")
    desk.find('[data-tally="0"]').press("Enter")
    desk.holds({0: 1, 2: 1, 3: 2, 4: 1, 5: 1})
    expect(desk.nb.page.locator(".jp-Cell")).to_have_count(len(CELLS))


def test_deck_size_and_question_are_chosen_without_code(desk):
    desk.find("[data-name=hand] input").fill("36")
    expect(desk.find('[data-tally="18"]')).to_be_visible()
    desk.press("tally", 9)
    desk.keys.type("12\n7\n")
    desk.holds({7: 1, 9: 1, 12: 1})
    desk.find("form[data-name=deck] input").fill("5 × 2")
    desk.keys.press("Enter")
    desk.press("value", "any_twins")
    expect(desk.find(".vk-title")).to_have_text("Any twins in 2 cards?")
    desk.keys.type("ynn")
    desk.holds({0: 2, 1: 1})
    expect(desk.find("[data-name=setting]")).to_have_text("3 hands (36 cards, standard deck)")


def test_codes_catch_slips_duplicates_and_other_sizes(desk):
    desk.press("way", "code")
    desk.keys.type("444210919\n")
    expect(desk.status).to_contain_text("changed places")
    expect(desk.find("[data-field=code]")).to_have_value("444 210 919")
    desk.keys.type(f"{encode(HAND)}\n{encode(HAND)}\n")
    expect(desk.status).to_contain_text("here already")
    desk.holds({4: 1})
    desk.find("[data-offer]").click()
    desk.holds({4: 2})
    desk.find("[data-field=code]").press_sequentially(encode({**HAND, "hand": 24, "pairs": 6}) + "\n")
    expect(desk.status).to_contain_text("kept apart")
    desk.find("[data-name=setting]").click()
    desk.holds({6: 1})


def test_layers_are_revealed_one_at_a_time(desk):
    desk.press("tally", 4)
    expect(desk.plot).to_have_attribute("aria-label", "Our hands: 4.00 on average.")
    for layer, said in [("simulation", "10,000 hands"), ("exact", "3.32"), ("spread", "not independent")]:
        assert said not in desk.plot.get_attribute("aria-label")
        desk.press("of", layer)
        expect(desk.plot).to_have_attribute("aria-label", re.compile(said))
    desk.press("name", "settings")
    desk.press("part", "screen")
    desk.nb.page.wait_for_function("document.fullscreenElement")
    desk.press("name", "plot_only")
    desk.nb.page.wait_for_function(
        """() => {
            const plot = document.fullscreenElement.querySelector("svg[data-chart]");
            const { width, height } = plot.viewBox.baseVal, zoom = plot.clientWidth / width;
            const fills = Math.abs(height * zoom - plot.clientHeight) < 4;
            return fills && plot.clientHeight > 0.6 * innerHeight && zoom > 1.1;
        }"""
    )
    desk.press("name", "plot_only")
    desk.press("part", "screen")
    desk.nb.page.wait_for_function("!document.fullscreenElement")


def test_files_and_pasted_cells_are_shown_before_they_go_in_and_the_csv_comes_out(desk):
    preview, add = desk.find(".vk-preview"), desk.find("[data-preview=add]")
    desk.press("way", "file")
    desk.upload(b"coppie\n3\n12\n")
    expect(preview.locator(".vk-wrong").last).to_contain_text("takes 24 cards")
    expect(add).to_have_attribute("aria-disabled", "true")
    desk.press("preview", "cancel")

    sheet = "Nome;Coppie;<img src=x>\n=1+1;1;3\nNiccolò;1;2\nPia;1;{}\nOmar;1;7\n"
    for pia, label, counts in [("", "Add 2 hands", {2: 1, 3: 1}), ("2", "Replace", {2: 2, 3: 1})]:
        desk.upload(sheet.format(pia).encode("utf-16"))
        expect(preview).to_contain_text("<img src=x>")
        preview.get_by_label("Meaning of column Coppie").select_option("ignore")
        expect(preview).to_contain_text("none was chosen")
        preview.get_by_label("Meaning of column <img").select_option("pairs")
        preview.get_by_label("Use row 5").click()
        expect(add).to_contain_text(label)
        desk.keys.type("4")
        add.dblclick()
        desk.holds(counts)
    expect(desk.status).to_contain_text("replaced its earlier import.Added: Pia (2 pairs)")
    desk.press("do", "undo")
    desk.holds({2: 1, 3: 1})

    desk.nb.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    desk.nb.page.evaluate("navigator.clipboard.writeText('4\\t5\\n5\\t2\\n')")
    desk.press("way", "tally")
    desk.keys.press("ControlOrMeta+v")
    desk.press("reply", "pairs_times")
    expect(desk.find(COUNT)).to_have_text("2 → 9 hands")
    expect(desk.plot).to_have_attribute("aria-label", "Our hands: 3.89 on average.")
    assert desk.nb.evaluate("len(view.pool)") == 2
    add.click()
    desk.holds({2: 1, 3: 1, 4: 5, 5: 2})
    with desk.nb.page.expect_download() as download:
        desk.press("name", "download")
    saved = download.value.path()
    assert download.value.suggested_filename.endswith(".csv") and b'"\'=1+1"' in saved.read_bytes()
    again = Pool()
    again.add_file(saved, hand=6)
    assert again.counts("pairs", hand=18) == {2: 1, 3: 1, 4: 5, 5: 2}


def test_a_file_larger_than_one_websocket_message_arrives(desk):
    desk.upload(b"pairs,remark\n" + (b"3," + b"x" * 110 + b"\n") * 100_000)
    desk.press("preview", "add")
    desk.holds({3: 100_000})


def test_a_pool_fed_by_another_thread_redraws_by_itself(page):
    page.nb.execute(
        f"import threading; threading.Thread(target=pool.add_hand, args=({HAND}, 'room')).start()"
    )
    expect(page.nb.output(1).locator(COUNT)).to_have_text("1 mano")
    expect(page.nb.output(1).locator("svg[data-chart]")).to_have_attribute(
        "aria-label", re.compile("in media 4,00")
    )


def test_the_class_is_still_there_after_a_restart(desk):
    desk.keys.type("12")
    desk.holds({1: 1, 2: 1})
    desk.nb.restart_kernel()
    desk.nb.run(0)
    desk.holds({1: 1, 2: 1})
