"""A lesson of one's own, from the private view to a pupil's tablet."""

from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import expect

import harness
from vichinghi_lab import Classroom, Lesson
from vichinghi_lab.room.desk import Desk
from vichinghi_lab.room.teacher import open_panel

SAMPLE = Path(__file__).parents[1] / "samples" / "lesson-v1.json"
PROMPT = "<b>Twins</b> & $x$ {a.b} **?** 😀"


def test_a_teacher_copies_changes_previews_saves_and_leads_a_lesson(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:
        room = stack.enter_context(Classroom(host="127.0.0.1", port=0, lang="en"))
        context = stack.enter_context(browser.new_context(reduced_motion="reduce"))
        watch, panel = harness.Watch(context), context.new_page()
        panel.goto(open_panel(room._server, Desk(room._server, "en"), "en"))
        with panel.expect_popup() as opened:
            panel.locator('[data-do="private"]').click()
        page = opened.value

        def press(label):
            page.get_by_role("button", name=label, exact=True).click()

        press("Your lessons")
        padded = {"name": "big.json", "mimeType": "application/json", "buffer": SAMPLE.read_bytes() * 400}
        page.locator("input[type=file]").set_input_files(padded)
        expect(page.get_by_text("the limit is 500 kB")).to_be_visible()
        page.locator("input[type=file]").set_input_files(SAMPLE)
        press("← Your lessons")

        page.locator('[data-name="copy"][data-of="4"]').click()
        press("Take out 2")
        press("+ Add a step")
        page.locator('[data-name="add"][data-of="exercise"]').click()
        page.get_by_label("The question").fill(PROMPT)
        press("Add cards as pictures")
        for card in (3, 17):
            page.locator(f'[data-name="card"][data-of="{card}"]').click()
        expect(page.locator('[data-name="card"][aria-pressed="true"]')).to_have_count(2)
        page.reload()
        expect(page.get_by_label("The question")).to_have_value(PROMPT)
        page.get_by_label("The right answer").fill("1/2")
        press("Preview")
        expect(page.locator(".vk-step").get_by_text(PROMPT)).to_be_visible()
        press("← Back to editing")
        page.get_by_label("Title").fill("Mine")
        press("Save")
        expect(page.get_by_text("Saved as mine.json")).to_be_visible()
        lesson = Lesson.load(tmp_path / "vichinghi-lessons" / "mine.json")
        assert "4.game" not in [step.name for step in lesson.steps]
        press("Download")
        with page.expect_download() as download:
            press("Lesson file")
        assert Lesson.load(download.value.path()) == lesson

        press("Lead it now")
        page.locator(".vk-trail button").last.click()
        pupil = context.new_page()
        pupil.goto(room.join_url)
        pupil.get_by_role("button", name="Join the class").click()
        expect(pupil.get_by_text(PROMPT)).to_be_visible()
        expect(pupil.locator(".vk-question img")).to_have_count(2)
        pupil.locator('[data-guess="field"]').fill("50%")
        pupil.get_by_role("button", name="Check").click()
        expect(page.locator("progress")).to_have_attribute("value", "1")
    assert not watch.problems
