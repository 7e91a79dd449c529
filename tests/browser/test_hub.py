"""The documented configuration, on a real JupyterHub."""

import sys

import pytest
from playwright.sync_api import expect

import harness
from harness.hub import log_in, running_hub
from harness.pupil import assert_no_pop_up, play_a_turn, run_a_new_cell, run_the_start_page

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="JupyterHub does not run on Windows")


ROOM = """from vichinghi_lab import Classroom
room = Classroom(host="127.0.0.1", port=0); print("join at", room.join_url); room"""
COUNT = 'print("joined", len(room.pupils))'


@pytest.fixture
def hub(tmp_path):
    with running_hub(tmp_path) as (_, address):
        yield address


def test_two_pupils_log_in_and_each_plays_a_turn_in_a_copy_of_their_own(browser, hub, tmp_path):
    earlier_work = tmp_path / "pupil2" / "vichinghi-course" / "notebooks" / "en" / "00-start.ipynb"
    earlier_work.parent.mkdir(parents=True)
    earlier_work.write_text("my own work", encoding="utf-8")
    with browser.new_context() as first, browser.new_context() as second:
        watches, outputs = [], []
        for name, context in (("pupil1", first), ("pupil2", second)):
            watches.append(harness.Watch(context))
            outputs.append(run_the_start_page(log_in(context, hub, name)))
        for output in outputs:
            play_a_turn(output)
            assert_no_pop_up(output.page)
        assert first.request.get(f"{hub}/user/pupil2/api/contents", max_redirects=0).status == 403

        # A room opened from a hub's kernel: its panel comes through the hub, its pupils do not.
        room = run_a_new_cell(outputs[0].page, ROOM)
        address = room.get_by_text("join at http").inner_text().split()[-1]
        assert not address.startswith(hub)
        with browser.new_context() as tablet:
            watches.append(harness.Watch(tablet))
            page = tablet.new_page()
            page.goto(address)
            page.click("[data-move=join]")
            expect(run_a_new_cell(outputs[0].page, COUNT)).to_contain_text("joined 1")
        expect(room.locator(".vk").first).to_be_visible()
    assert not [problem for watch in watches for problem in watch.problems]
    assert earlier_work.read_text(encoding="utf-8") == "my own work"
    for name in ("pupil1", "pupil2"):
        assert (tmp_path / name / "vichinghi-course" / "notebooks" / "it" / "00-inizio.ipynb").is_file()
        assert not (tmp_path / name / "vichinghi-course" / "lessons").exists()
