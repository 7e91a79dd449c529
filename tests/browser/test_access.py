"""Nobody is left out: reading aloud, axe-core's rules, and a lesson by keyboard alone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import harness
from harness.activities import lock, model, settle, show
from harness.lessons import do_step, page_of
from vichinghi_lab.activities import EXPLORERS

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

# A theme changes only colours, so the second is checked for those alone.
_FINDINGS = """async (within) => {
    const found = [], colours = { runOnly: ["color-contrast", "link-in-text-block"] };
    const themed = [document.documentElement, ...document.querySelectorAll("[data-theme]")];
    for (const [theme, only] of [["light", {}], ["dark", colours]]) {
        for (const el of themed) el.dataset.theme = theme;
        for (const each of document.getAnimations()) {
            if (each.effect.getTiming().iterations < Infinity) each.finish();
        }
        const options = { preload: false, resultTypes: ["violations"], ...only };
        for (const { id, impact, nodes } of (await axe.run(within ?? document, options)).violations) {
            if (!["serious", "critical"].includes(impact)) continue;
            found.push(`${theme}: ${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`);
        }
    }
    return found;
}"""

_VOICES = """() => {
    const speech = Object.assign(new EventTarget(), { voices: [], queue: [] });
    speech.getVoices = () => speech.voices;
    speech.speak = (utterance) => speech.queue.push(utterance);
    speech.cancel = () => (speech.queue = []);
    Object.defineProperty(window, "speechSynthesis", { value: speech });
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    window.install = (name, lang, localService) => {
        speech.voices.push({ name, lang, localService });
        speech.dispatchEvent(new Event("voiceschanged"));
    };
}"""


@pytest.fixture
def shown(browser):
    pages = []

    def shown(activity, **how):
        pages.append(show(browser, activity, **how))
        return pages[-1]

    yield shown
    for page in pages:
        page.context.close()
    assert not [problem for page in pages for problem in page.problems]


def findings(page, within=".vk-panel"):
    """What axe-core calls serious or critical, in either theme."""
    if not AXE.exists():
        harness.cannot_run("These checks need axe-core: run `npm install`.")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
    return page.evaluate(_FINDINGS, within)


def test_a_story_and_a_question_are_read_by_a_local_voice_of_their_language_only(shown):
    lesson = page_of(4, lang="it")
    page = shown(lesson, before=_VOICES)
    buttons, said = page.get_by_role("button", name="Leggi ad alta voce"), "speechSynthesis.queue"
    page.evaluate("install('server', 'it-IT', false), install('english', 'en-GB', true)")
    expect(buttons).to_have_count(0)
    page.evaluate("install('own', 'it_IT', true)")
    buttons.click()
    assert set(page.evaluate(f"{said}.map((each) => each.voice.name)")) == {"own"}
    assert page.inner_text(".vk-story p") in page.evaluate(f"{said}.map((each) => each.text)")
    buttons.click()
    assert not page.evaluate(said)

    buttons.click()
    for kind in ("guess", "explain"):
        place = [step.kind for step in lesson.lesson.steps].index(kind)
        page.locator(".vk-trail button").nth(place).click()
        page.wait_for_function(f"!{said}.length")
        buttons.last.click()
        asked = page.inner_text(".vk-q-prompt") if kind == "guess" else lesson.activity(lesson.at).question
        assert page.evaluate(f"{said}[0].text") == asked
    expect(buttons.last).to_have_attribute("aria-pressed", "true")
    page.evaluate(f"{said}.at(-1).onend()")
    expect(buttons.last).to_have_attribute("aria-pressed", "false")


def test_axe_finds_a_fault_that_only_the_dark_theme_has(shown):
    page = shown(page_of(1))
    page.add_style_tag(content=".vk-story { color: #000 }")
    assert [found.split(": ")[:2] for found in findings(page)] == [["dark", "color-contrast"]]


@pytest.mark.parametrize("name", EXPLORERS)
def test_an_explorer_has_no_serious_fault_before_or_after_its_guess(shown, name):
    page = shown(explorer := model(name), width=390)
    found = findings(page)
    lock(explorer)
    explorer.handle({"do": "reveal"})
    explorer.finish()
    settle(page)
    found += findings(page)
    assert not found, "\n".join(found)


def test_no_kind_of_step_has_a_serious_fault_before_or_after_its_answer(shown):
    page, found = shown(lesson := page_of(4)), []
    for place in {
        step.kind: n for n, step in enumerate(lesson.lesson.steps) if step.kind != "explorer"
    }.values():
        for act in (lambda: lesson.do_go(place), lambda: do_step(lesson)):  # noqa: B023
            act()
            settle(page)
            found += findings(page)
    assert not found, "\n".join(found)


def test_the_room_has_no_serious_fault_on_the_panel_the_private_view_or_a_tablet(command, open_page):
    _, join_url, panel_url = command("--lesson", "1", "--lang", "en")
    panel, pupil = open_page(panel_url), open_page(join_url)
    with panel.expect_popup() as opened:
        panel.click("[data-do=private]")
    private = opened.value
    pupil.locator("[data-move=join]").wait_for()
    found = findings(pupil, None)
    pupil.click("[data-move=join]")
    expect(panel.locator("[data-count]")).to_contain_text("1")
    panel.click("[data-do=start]")
    pupil.click("[data-move=go]")
    pupil.locator("[data-card]").first.wait_for()
    found += findings(pupil, None)
    for page, tabs in ((panel, "nav button[aria-pressed]"), (private, "[data-name=tab] button")):
        page.locator(tabs).first.wait_for()
        for tab in page.locator(tabs).filter(visible=True).all():
            tab.click()
            expect(tab).to_have_attribute("aria-pressed", "true")
            found += findings(page, None)
    private.click("[data-name=tab] [data-value=pupils]")
    private.get_by_text("Help for one pupil or table").click()
    private.select_option("[data-name=whom]", index=1)
    private.get_by_label("Large text").check()
    expect(pupil.locator(".vt-line")).to_have_css("zoom", "1.25")
    found += findings(private, None)
    assert not found, "\n".join(found)


def test_the_class_view_and_the_tables_opening_have_no_serious_fault(lab):
    cells = ["from vichinghi_lab import ClassView, Table\nClassView(seed=1)", "Table(seed=1)"]
    with lab.open(cells) as nb:
        nb.output(0).locator(".vk-class-status").wait_for(state="attached")
        nb.output(1).locator("[data-move=join]").wait_for()
        assert not findings(nb.page, ".jp-OutputArea .vk")


def test_a_lesson_is_done_by_keyboard_alone(shown):
    page = shown(lesson := page_of(4))

    def tab_to(wanted):
        for _ in range(80):
            if page.evaluate("(wanted) => document.activeElement.matches(wanted)", wanted):
                return
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {wanted} at {lesson.at.name}")

    def press(wanted, key="Enter"):
        tab_to(wanted)
        page.wait_for_function("!document.getAnimations().some(({ id }) => id === 'ignore-taps')")
        page.keyboard.press(key)
        settle(page)

    def answer(question=None):
        form = page.locator("form.vk-answer:visible").first
        if form.locator("[data-place]").count():
            press("form.vk-answer [type=radio]", "Space")
            for _ in range(int(question.answer) if question else 0):
                page.keyboard.press("ArrowDown")
        else:
            tab_to("[data-guess=field]")
            any_guess = "30%" if form.get_attribute("data-kind") == "chance" else "5"
            page.keyboard.type(question.answer_text if question else any_guess)
        press("[data-guess=lock]")

    for step in lesson.lesson.steps:
        assert lesson.at is step
        if step.kind == "exercises":
            for n, attempt in enumerate(lesson.activity(step).attempts):
                if n:
                    press("[data-do=next]")
                answer(attempt.question)
        elif step.kind == "exercise":
            answer(lesson.activity(step).attempt.question)
        elif step.kind == "explain":
            tab_to(".vk-field textarea")
            page.keyboard.type("Because it is so.")
            press(".vk-field button")
        elif step.kind in ("guess", "explorer"):
            answer()
        if step is not lesson.lesson.steps[-1]:
            press("[data-move=next]")
    assert lesson.finished == {step.name for step in lesson.lesson.steps}
