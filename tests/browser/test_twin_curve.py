"""The Twin curve's paper and its marker, with no Jupyter round them."""

import re

import pytest
from playwright.sync_api import expect

from harness.activities import model, settle, show

STRAIGHT = pytest.approx([k / 30 for k in range(31)], abs=0.04)


@pytest.fixture
def curve():
    return model("TwinCurve")


@pytest.fixture
def page(browser, curve):
    page = show(browser, curve, touch=True)
    yield page
    page.context.close()
    assert not page.problems


def at(page, x, y):
    box = page.locator(".vk-sheet").bounding_box()
    return box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]


def drawn(page, curve):
    page.locator("svg[data-chart]").wait_for()
    return list(curve.data["guess"].values())


def test_half_a_curve_is_not_locked_and_a_mouse_finishes_it(page, curve):
    for start, end in ((0, 0.5), (0.5, 1)):
        page.mouse.move(*at(page, start, start))
        page.mouse.down()
        page.mouse.move(*at(page, end, end), steps=3)
        page.mouse.up()
        page.get_by_role("button", name="Lock my guess").click()
        if end < 1:
            expect(page.locator(".vk-bad")).to_contain_text("right-hand edge")
    assert drawn(page, curve) == STRAIGHT
    expect(page.get_by_text("the true curve is mostly above yours")).to_be_visible()


def test_the_arrow_keys_draw(page, curve):
    page.locator(".vk-sketch").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowUp", "ArrowUp", "End", "Enter"):
        page.keyboard.press(key)
    assert drawn(page, curve) == [0, 0] + [0.1] * 29


def test_a_finger_draws(page, curve):
    session = page.context.new_cdp_session(page)
    for k in range(7):
        x, y = at(page, k / 6, k / 6)
        touch = {"type": "touchMove" if k else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.get_by_role("button", name="Lock my guess").click()
    assert drawn(page, curve) == STRAIGHT


@pytest.mark.parametrize("curve", [model("TwinCurve", guess=False)])
def test_a_touch_moves_the_marker_and_quick_steps_leave_no_backlog(page, curve):
    chart = page.locator("svg[data-chart]")
    box = chart.locator("[data-mark$=twins]").bounding_box()
    page.touchscreen.tap(box["x"] + 0.6 * box["width"], box["y"] + 40)
    expect(chart).to_have_attribute("aria-label", re.compile("with 18 cards: any twins 99.87%.$"))
    sent = page.get_by_role("slider").evaluate(
        """async (slider) => {
            const sent = [], carry = view.feed.carry;
            view.feed.carry = (message) => (sent.push(message.value), carry(message));
            for (let step = 0; step < 12; step++) slider.stepUp(), slider.dispatchEvent(new Event("input"));
            while (sent.at(-1) !== 30) await new Promise(requestAnimationFrame);
            return sent;
        }"""
    )
    settle(page)
    assert sent == [19, 30]
    expect(chart).to_contain_text("certain from 25")
