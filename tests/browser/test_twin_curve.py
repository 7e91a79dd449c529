import re

import pytest
from playwright.sync_api import expect

from harness.explorers import OnPage

STRAIGHT = pytest.approx([k / 30 for k in range(31)], abs=0.04)


@pytest.fixture(scope="module")
def nb(lab):
    cell = "from vichinghi_lab import TwinCurve\ncurve = TwinCurve()\ncurve"
    return lab.open([cell], touch=True, size=(1366, 1000))


def blank_paper(nb):
    curve = OnPage(nb, 0)
    if nb.evaluate("curve.data['guess']"):
        curve.button("Guess again").click()
    curve.button("Rub out").click()
    box = curve.root.locator(".vk-sheet").bounding_box()
    return curve, lambda x, y: (box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"])


def drawn(nb):
    return list(nb.wait_for("curve.data['guess']").values())


def test_half_a_curve_is_not_locked_and_a_mouse_finishes_it(nb):
    curve, at = blank_paper(nb)
    for start, end in ((0, 0.5), (0.5, 1)):
        expect(curve.plot).to_have_count(0)
        nb.page.mouse.move(*at(start, start))
        nb.page.mouse.down()
        nb.page.mouse.move(*at(end, end), steps=3)
        nb.page.mouse.up()
        curve.button("Lock my guess").click()
        if end < 1:
            expect(curve.root.locator(".vk-bad")).to_contain_text("right-hand edge")
    assert drawn(nb) == STRAIGHT
    expect(curve.remarks).to_contain_text("the true curve is mostly above yours")


def test_the_arrow_keys_draw(nb):
    curve, _ = blank_paper(nb)
    curve.root.locator(".vk-sketch").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp", "End", "Enter"):
        nb.page.keyboard.press(key)
    assert drawn(nb) == [0, 0] + [0.1] * 29


def test_a_finger_draws(nb):
    curve, at = blank_paper(nb)
    curve.drag_by_touch([at(k / 6, k / 6) for k in range(7)])
    curve.button("Lock my guess").click()
    assert drawn(nb) == STRAIGHT


def test_a_drag_swaps_one_picture_for_another_and_ends_on_the_last_value(nb):
    curve = OnPage(nb, 0)
    curve.says(re.compile("with 8 cards: any twins 59.7%.*from 25 cards"))
    curve.root.evaluate(
        """root => {
            window.seen = [];
            const pane = root.querySelector(".vk-pane");
            const ready = (image) => image.complete && !image.hidden;
            const look = () => seen.push([...pane.querySelectorAll("img")].map(ready));
            new MutationObserver(look).observe(pane, { childList: true });
        }"""
    )
    curve.slide_by_touch("Cards in the hand", 18 / 30, steps=20)
    curve.says(re.compile("with 18 cards"))
    assert {tuple(pictures) for pictures in nb.page.evaluate("seen")} == {(True,)}
    curve.root.get_by_label("A triplet", exact=True).check()
    curve.root.get_by_label("A twin of my first card").check()
    expect(curve.numbers).to_have_text(["99.87%", "29.7%", "42.4%"])


def test_steps_taken_while_the_kernel_is_busy_leave_no_backlog(nb):
    curve = OnPage(nb, 0)
    nb.execute("drawn = []; curve._hand.observe(lambda change: drawn.append(change.new), 'value')")
    curve.slider("Cards in the hand").evaluate(
        """handle => {
            for (let step = 0; step < 30; step++)
                handle.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        }"""
    )
    curve.says(re.compile("with 30 cards"))
    assert len(nb.evaluate("drawn")) <= 3


def test_birthdays_follow_the_same_curve(nb):
    curve = OnPage(nb, 0)
    curve.button("Birthdays").tap()
    expect(curve.numbers.first).to_have_text("50.7%")
    curve.root.get_by_label("Up to 400 people").check()
    curve.says(re.compile("with 23 people.*from 366 people"))
