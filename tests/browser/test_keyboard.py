"""A pupil in a room does a whole lesson, and wins its game, with no pointer."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from harness import wait_until
from harness.player import Player
from harness.tablet import Tablet
from vichinghi_lab import Classroom, Lesson
from vichinghi_lab.activities.lesson import progress_in
from vichinghi_lab.course import bank
from vichinghi_lab.room import lead
from vichinghi_lab.room.desk import Desk

LESSON = Lesson.load(4)
GAME = [step.kind for step in LESSON.steps].index("game")

# A control shows a ring, on itself or on its label. A heading or a screen only holds the place for Tab.
_FOCUS_IS_SEEN = """() => {
    const el = document.activeElement, { top, bottom, width } = el.getBoundingClientRect();
    if (el === document.body || !width || bottom <= 0 || top >= innerHeight) return false;
    const isRinged = (each) => each && getComputedStyle(each).outlineStyle !== "none";
    return el.tabIndex < 0 || isRinged(el) || isRinged(el.closest("label"));
}"""


class Typist(Player):
    """After every key, the focus must be somewhere that can be seen."""

    def __init__(self, page):
        super().__init__(page.locator("body"), by="keyboard")
        self.root = page.locator("main.vt:not(.vr-door)")

    def sees_the_focus(self):
        wait_until(lambda: self.page.evaluate(_FOCUS_IS_SEEN), timeout=10)

    def settle(self):
        self.page.evaluate("document.getAnimations().forEach((each) => each.id && each.finish())")

    def _key(self, key):
        super()._key(key)
        self.sees_the_focus()

    def use(self, selector):
        self._use(self.page.locator(selector).filter(visible=True).first)

    def write(self, selector, words):
        self._tab_to(self.page.locator(selector).filter(visible=True).first)
        self.page.keyboard.type(words)

    def answer(self, question=None):
        form = self.page.locator("form.vk-answer:visible").first
        form.wait_for()
        if form.locator("[data-place]").count():
            self.use("form.vk-answer [type=radio]")
            for _ in range(int(question.answer) if question else 0):
                self._key("ArrowDown")
        else:
            any_guess = "30%" if form.get_attribute("data-kind") == "chance" else "5"
            self.write("[data-guess=field]", question.answer_text if question else any_guess)
        self.use("[data-guess=lock]")
        expect(self.page.locator("form.vk-answer[data-closed]")).to_be_attached()
        self.sees_the_focus()


def let_the_others_pass(tablets):
    """They board nothing, and stop their own turns only when the pupil is done."""
    for tablet in tablets:
        state = tablet.state
        if state["phase"] == "waiting" and state["leader"] == state["seat"]:
            tablet.send(move="go")
        elif state["phase"] == "searching" and not state["players"][state["seat"]]["done"]:
            tablet.send(move="done")


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Classroom(host="127.0.0.1", port=0, lang="en", lesson=4, seed=1, seats=3) as room:
        yield room


def test_a_lesson_and_its_game_are_done_by_keyboard_alone(room, open_page):
    pupil, server = Typist(page := open_page(room.join_url)), room._server
    page.locator("[data-move=join]").wait_for()
    pupil.use("[data-move=join]")
    page.locator(".vr-welcome").wait_for()
    pupil.sees_the_focus()

    with closing(Tablet.joining(room.join_url)) as one, closing(Tablet.joining(room.join_url)) as other:
        room.go(0)
        page.locator("[data-step='0']").wait_for()
        pupil.sees_the_focus()
        room.go(GAME)
        page.locator(f"[data-step='{GAME}']").wait_for()
        expect(pupil.control("go")).to_be_focused()
        made = []

        def play():
            let_the_others_pass([one, other])
            made.append(pupil.step())
            return made[-1] == "over"

        wait_until(play, what="the end of the game")
        assert {"go", "board", "stop", "claim"} <= set(made) and one.state["winner"] == 0

    desk = Desk(server, "en")
    desk.handle({"do": "own", "prompt": "Did you win?", "kind": "choice", "choices": "Yes\nNo"})
    page.locator(".vr-asking form").wait_for()
    pupil.sees_the_focus()
    pupil.answer()

    # From here on at the pupil's own pace, which begins under the finished game.
    server.change(lambda room: lead.go(room, lead.lesson_of(room), 0, len(LESSON.steps) - 1))
    pupil.use(".vk-trail button")
    for place, step in enumerate(LESSON.steps):
        page.locator(f"[data-step='{place}']").wait_for()
        pupil.sees_the_focus()
        if step.kind == "exercises":
            for n, question in enumerate(bank.exercises(4, lang="en")):
                if n:
                    pupil.use("[data-do=next]")
                expect(page.locator("[data-part=question]")).to_contain_text(question.name)
                pupil.answer(question)
        elif step.kind == "exercise":
            pupil.answer(lead.lesson_of(server.room).page("en").activity(step).attempt.question)
        elif step.kind == "explain":
            pupil.write(".vk-field textarea", "Because it is so.")
            pupil.use(".vk-field button")
        elif step.kind in ("guess", "explorer"):
            pupil.answer()
        if step is not LESSON.steps[-1]:
            pupil.use("[data-move=next]")
    work = server.room.leading.work[room.pupils[0]]
    assert server.call(lambda: progress_in(LESSON, work)[1]) == {step.name for step in LESSON.steps}
