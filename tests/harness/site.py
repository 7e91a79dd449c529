"""The plain site: where its Pyodide comes from, and a pupil who goes through its pages."""

import os
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from vichinghi_lab.course.work import Memory

from .lessons import any_answer, page_of
from .player import _SETTLE, Player
from .processes import cannot_run

PYODIDE = Path(os.environ.get("PYODIDE", Path(__file__).parents[2] / "build/site/static/pyodide"))


def build(command, folder, *options):
    """Run `vichinghi-lab site` or `lite`, with no download."""
    if not PYODIDE.is_dir():
        cannot_run("The site's tests need Pyodide: run `uv run vichinghi-lab lite build/site` once.")
    program = [sys.executable, "-m", "vichinghi_lab"]
    subprocess.run([*program, command, folder, "--pyodide", PYODIDE, *options], check=True)


class Visitor:
    """The model in this process only tells them the right answers."""

    def __init__(self, page):
        self.page = page

    def tap(self, selector):
        target = self.page.locator(f"{selector} >> visible=true").first
        target.wait_for()
        self.page.locator("body").evaluate(_SETTLE)
        target.click()

    def go(self, place):
        self.tap(f".vk-trail button:nth-child({place + 1})")
        self.page.locator(f"[data-step='{place}']").wait_for()

    def to_the_map(self):
        self.tap(".vs-home")
        self.page.locator(".vs-map").wait_for()

    def do_lesson(self, lesson, lang):
        model = page_of(lesson, Memory(), lang)
        for place, step in enumerate(lesson.steps):
            self.page.locator(f"[data-step='{place}']").wait_for()
            self.do_step(step, model.activity(step))
            assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), step.name
            if step is not lesson.steps[-1]:
                self.tap("[data-move=next]")
            done = self.page.locator(".vk-trail button").nth(place)
            expect(done, step.name).to_have_attribute("data-done", "")

    def do_step(self, step, activity):
        if step.kind == "game":
            Player(self.page.locator("body")).start()
        elif step.kind == "exercise":
            self.answer(activity.attempt.question)
        elif step.kind == "exercises":
            for attempt in (attempts := activity.attempts):
                expect(self.page.locator(".vk-question")).to_have_attribute("data-outcome", "")
                self.answer(attempt.question)
                if attempt is not attempts[-1]:
                    self.tap(".vk-question [data-do=next]")
        elif step.kind == "explain":
            self.page.locator(".vk-step textarea").fill("Because it is so.")
            self.tap(".vk-step form button")
        elif step.kind != "story":
            self._experiment(step, activity)

    def answer(self, question):
        if question.choices:
            self.tap(f".vk-q-choice[data-place='{question.answer}']")
        else:
            self.page.locator("[data-guess=field]").fill(question.answer_text)
        self.tap("[data-guess=lock]")
        expect(self.page.locator(".vk-question")).to_have_attribute("data-outcome", "right")

    def guess(self, typed):
        form = self.page.locator("form.vk-answer:not([data-closed])").first
        form.wait_for()
        self.page.locator("body").evaluate(_SETTLE)
        if form.locator(".vk-q-choice").count():
            form.locator(".vk-q-choice").first.click()
        elif (paper := form.locator(".vk-sketch")).count():
            paper.scroll_into_view_if_needed()
            box, mouse = paper.bounding_box(), self.page.mouse
            mouse.move(box["x"] + 2, box["y"] + box["height"] * 0.8)
            mouse.down()
            mouse.move(box["x"] + box["width"], box["y"] + box["height"] * 0.2, steps=5)
            mouse.up()
        else:
            form.locator("[data-guess=field]").fill(typed)
        form.locator("[data-guess=lock]").click()

    def _experiment(self, step, activity):
        inside = self.page.locator(".vk-step [data-activity]").first
        inside.wait_for()
        if hasattr(shown := getattr(activity, "shown", None), "attempt"):
            self.answer(shown.attempt.question)
        elif message := any_answer(activity.state()):
            self.guess(message.get("text"))
        elif step.kind == "code":
            control = inside.locator("[data-name=choose]").first
            if (slider := control.locator("[type=range]")).count():
                slider.press("ArrowRight" if slider.input_value() == "0" else "ArrowLeft")
            else:
                self.tap("[data-name=choose] [aria-pressed=false]")
        if step.kind == "explorer":
            inside.locator("svg[data-chart], .vk-hand img, .vk-tile").first.wait_for()
