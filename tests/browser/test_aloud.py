"""Stories and questions are read aloud by the device's own voices, with their formulas in words."""

from playwright.sync_api import expect

from harness.activities import show
from harness.lessons import page_of
from harness.voices import VOICES, heard, install
from vichinghi_lab.activities.parts import aloud
from vichinghi_lab.widgets.assets import script

FORMULAS = {
    "it": {
        "Esce 2/71, cioè il 2,8%.": "Esce 2 fratto 71, cioè il 2,8 per cento.",
        "favorevoli : possibili": "favorevoli diviso possibili",
        "C′(5,2) ≈ 12\xa0345": "C primo di 5, 2, circa uguale a 12345",
    },
    "en": {
        "P(A | B) = P(A ∩ B) / P(B).": "P of A given B, equals P of A intersection B, over P of B.",
        "n! / (k! · (n − k)!)": "n factorial over open bracket k factorial times open bracket n minus k "
        "close bracket factorial close bracket",
        "x₁ · pⁿ⁻ᵏ + …": "x 1 times p to the power n minus k plus and so on",
        "There are 5! ways, and 0! = 1.": "There are 5 factorial ways, and 0 factorial equals 1.",
    },
}
PROSE = ["It makes 5! So do I!", "Note: twins (or not) and/or…", "By 12/3/2027", "4 · How many (easy)!"]


def test_a_formula_is_said_in_words_and_prose_is_left_alone(browser):
    with browser.new_page() as page:
        say = f"([line, words]) => {{ {script('kit/formulas_aloud.js')}; return inWords(line, words) }}"
        for lang, wanted in FORMULAS.items():
            wanted = wanted | dict(zip(PROSE, PROSE, strict=True))
            assert {line: page.evaluate(say, [line, aloud(lang)["formulas"]]) for line in wanted} == wanted


def test_a_story_and_a_question_are_read_by_a_local_voice_of_their_language_only(browser):
    lesson = page_of(4, lang="it")
    page = show(browser, lesson, before=VOICES)
    with page.context:
        buttons, said = page.get_by_role("button", name="Leggi ad alta voce"), "speechSynthesis.queue"
        install(page, "it-IT", "server", is_local=False)
        install(page, "en-GB", "english")
        expect(buttons).to_have_count(0)
        install(page, "it_IT")
        assert page.inner_text(".vk-story p") in heard(buttons)
        assert set(page.evaluate(f"{said}.map((each) => each.voice.name)")) == {"own"}
        assert not heard(buttons)

        buttons.click()
        for kind in ("guess", "explain"):
            place = [step.kind for step in lesson.lesson.steps].index(kind)
            page.locator(".vk-trail button").nth(place).click()
            page.wait_for_function(f"!{said}.length")
            first, *_ = heard(buttons.last)
            step = lesson.activity(lesson.at)
            assert first == (page.inner_text(".vk-q-prompt") if kind == "guess" else step.question)
        expect(buttons.last).to_have_attribute("aria-pressed", "true")
        page.evaluate(f"{said}.at(-1).onend()")
        expect(buttons.last).to_have_attribute("aria-pressed", "false")
    assert not page.problems


def test_the_projector_reads_a_story_a_steps_question_and_one_of_the_teachers(command, open_page):
    panel = open_page(command("--lesson", "4", "--lang", "en")[2])
    panel.evaluate(VOICES)
    install(panel, "en")
    steps, buttons = panel.locator(".vk-trail button"), panel.locator(".vk-aloud:visible")
    steps.first.click()
    assert "Astrid" in heard(buttons)[1]
    steps.nth(2).click()
    assert heard(panel.locator("[data-of=prompt] .vk-aloud")) == [panel.inner_text("[data-of=prompt] p")]
    panel.get_by_role("button", name="Questions").click()
    panel.click("[data-do='group:own']")
    panel.click("[data-do='kind:choice']")
    panel.fill("[data-field=prompt]", "Which is more?")
    panel.fill("[data-field=choices]", "1/3\n30%")
    panel.click("[data-do=own]")
    assert heard(buttons) == ["Which is more?", "A. 1 over 3", "B. 30 per cent"]
