"""A whole class, led through three lessons from the command's panel and its private view."""

from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from harness.tablet import Tablet, do_the_step
from vichinghi_lab import Lesson
from vichinghi_lab.course import bank
from vichinghi_lab.room.gathering import Gathering
from vichinghi_lab.room.resume import resume

PUPILS = 30
SENTENCE = "<b>Deal</b> many hands"


def answer(page):
    """Any answer to the question on show."""
    form = page.locator("form.vk-answer:visible").first
    form.wait_for()
    if (taps := form.locator("[data-place], [data-option]")).count():
        taps.nth(1).click()
    else:
        form.locator("[data-guess=field]").fill("30%" if form.get_attribute("data-kind") == "chance" else "5")
    form.locator("[data-guess=lock]").click()


def do_by_hand(page, lesson, step):
    if step.kind == "explain":
        page.fill(".vk-field textarea", SENTENCE)
        page.click(".vk-field button")
    elif step.kind == "exercises":
        for question in bank.exercises(lesson, lang="en"):
            expect(page.locator("[data-part=question]")).to_contain_text(question.name)
            if question.choices:
                page.click(f'[data-place="{question.answer}"]')
            else:
                page.fill("[data-guess=field]", question.answer_text)
            page.click("[data-guess=lock]")
            expect(page.locator(".vk-verdict[data-outcome=right]")).to_be_visible()
            if question != bank.exercises(lesson, lang="en")[-1]:
                page.click("[data-do=next]")
    elif step.kind in ("guess", "explorer", "exercise"):
        answer(page)


def test_thirty_pupils_go_through_three_lessons_and_nothing_is_lost(command, open_page, tmp_path):
    process, join_url, panel_url = command("--lesson", "1", "--lang", "en")
    panel, page = open_page(panel_url, size=(1366, 768)), open_page(join_url, size=(390, 780))
    with panel.expect_popup() as opened:
        panel.click("[data-do=private]")
    private = opened.value
    page.click("[data-move=join]")
    tablets = [Tablet.joining(join_url) for _ in range(PUPILS - 1)]
    expect(panel.locator("[data-count]")).to_have_text(f"{PUPILS} pupils are in")

    for number in (1, 4, 7):
        if number != 1:
            panel.get_by_text("Another lesson").click()
            panel.click(f'[data-name=lesson] [data-value="{number}"]')
            expect(panel.locator("[data-move=next]")).to_have_text("Begin the lesson")
        for place, step in enumerate(Lesson.load(number).steps):
            panel.dblclick("[data-move=next]")
            for screen in (panel, page):
                expect(screen.locator(f'[data-step="{place}"][data-of="{step.name}"]')).to_be_visible()
            if step.name == "4.bad_luck":
                for tablet in tablets[:15]:
                    do_the_step(tablet)
                process.kill()
                process.wait()
                answer(page)
                page.locator(".vr-banner", has_text="Your answer is waiting").wait_for()
                process, again, _ = command("--lesson", "1", "--lang", "en")
                assert again == join_url
                for tablet in tablets:
                    tablet.close()
                tablets = [Tablet.joining(join_url, token=tablet.token) for tablet in tablets]
                expect(private.locator(".vk-progress")).to_have_text(f"16 of {PUPILS} have guessed")
                expect(page.locator("form.vk-answer")).to_have_attribute("data-closed", "")
                for tablet in tablets[15:]:
                    do_the_step(tablet)
                for label in ("Show the answers", "Reveal"):
                    assert "spoon of salt" not in page.inner_text("body") + panel.inner_text("body")
                    private.get_by_role("button", name=label).click()
                for screen in (panel, page):
                    expect(screen.locator("body")).to_contain_text("spoon of salt")
            elif step.kind == "game":
                for tablet in tablets:
                    tablet.synced().send(move="go")
                page.locator("[data-card], [data-move=go]").first.wait_for()
                if not page.locator("[data-card]").count():
                    page.click("[data-move=go]")
                expect(page.locator("[data-card]")).to_have_count(18)
            elif step.kind != "story":
                with ThreadPoolExecutor(2) as others:
                    doing = others.map(do_the_step, tablets)
                    do_by_hand(page, number, step)
                    list(doing)
                if step.kind != "code":
                    expect(panel.locator(".vk-progress")).to_contain_text(f"{PUPILS} of {PUPILS}")
            if step.name == "4.trust":
                page.reload()
                expect(page.locator(".vk-field textarea")).to_have_value(SENTENCE)
                private.get_by_label(SENTENCE).click()
                expect(panel.locator("[data-of=sentences]")).to_have_text(SENTENCE)

    process.kill()
    process.wait()
    for tablet in tablets:
        tablet.close()
    (log,) = tmp_path.glob("vichinghi-rooms/*.jsonl")
    room = resume(log)
    room.close()
    assert not room.damaged and len(room.leading.known) == 3
    assert [len(room.own_packs[name]) for name in room.pupils] == [3] * PUPILS
    for led in room.leading.known.values():
        for place, step in enumerate(led.lesson.steps):
            if step.kind not in ("story", "game", "code"):
                assert [*Gathering(room, led, place, "en").roll().values()] == [True] * PUPILS, step.name


def test_a_sentence_that_is_being_typed_outlasts_next_and_can_then_be_sent(command, open_page):
    _, join_url, panel_url = command("--lesson", "3", "--lang", "en")
    panel, page = open_page(panel_url), open_page(join_url)
    page.click("[data-move=join]")
    steps = panel.locator(".vk-trail button")
    place = [step.kind for step in Lesson.load(3).steps].index("explain")
    steps.nth(place).click()
    page.fill(".vk-field textarea", "Half a")
    steps.nth(place + 1).click()
    expect(page.locator(f'[data-step="{place + 1}"]')).to_be_visible()
    page.wait_for_timeout(1000)  # a draft leaves after a pause in the typing
    steps.nth(place).click()
    expect(page.locator(".vk-field textarea")).to_have_value("Half a")
    expect(panel.locator(".vk-progress")).to_contain_text("0 of 1")
    page.fill(".vk-field textarea", "Half a thought")
    page.click(".vk-field button")
    expect(panel.locator(".vk-progress")).to_contain_text("1 of 1")
    expect(page.locator(".vk-field textarea")).to_have_value("Half a thought")
