"""Debian's WebKit and Firefox. Playwright drives only its own builds of these, so Selenium does."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from .player import _LOOK, _SETTLE, Player
from .processes import cannot_run, stop, wait_until

_OFFLINE = {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true", "no_proxy": "127.0.0.1,localhost"}
_WATCH = """window.problems = [];
    addEventListener("error", (event) => problems.push(event.message));
    addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => problems.push(event.violatedDirective));"""
# A handle to an element would go stale when the page redraws it, so only plain values come back.
_FIND = f"""
    const el = [...document.querySelectorAll(arguments[0])].find(
        (el) => el.getClientRects().length && !el.closest("[disabled], [inert]"));
    if (!el) return null;
    ({_SETTLE})(document.documentElement);
    el.scrollIntoView({{ block: "nearest", behavior: "instant" }});
    const box = el.getBoundingClientRect();
    const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    return {{ x, y, text: el.innerText, onTop: el.contains(document.elementFromPoint(x, y)) }};"""


@contextmanager
def webkit(home):
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    program = shutil.which("WebKitWebDriver")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (program and browser and shutil.which("Xvfb")):
        cannot_run("The test in WebKit needs Debian's webkit2gtk-driver and xvfb.")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with _screen() as display, patch.dict(os.environ, _OFFLINE):
        env = {**os.environ, "HOME": str(home), "DISPLAY": display, "GDK_BACKEND": "x11"}
        # Without a graphics card, compositing takes most of the processor.
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program, env=env)) as driver:
            yield Window(driver)


@contextmanager
def firefox(home):
    program, browser = shutil.which("geckodriver"), shutil.which("firefox-esr") or shutil.which("firefox")
    if not (program and browser):
        cannot_run("The test in Firefox needs Firefox and geckodriver on PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(browser)
    options.add_argument("-headless")
    # No name resolves, so nothing reaches beyond loopback.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("intl.accept_languages", "en")
    service = webdriver.FirefoxService(program, env={**os.environ, "HOME": str(home)})
    with patch.dict(os.environ, _OFFLINE), webdriver.Firefox(options, service) as driver:
        yield Window(driver)


@contextmanager
def _screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            stop(server)


class Window:
    """A page, addressed by CSS selectors. Each method waits until its element can be used."""

    def __init__(self, driver):
        self.driver = driver
        driver.command_executor.client_config.timeout = 120  # For WebKit there is none otherwise.
        driver.set_window_size(1024, 900)

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(_WATCH)

    @property
    def problems(self):
        """Script errors, and what the page's policy blocked, since it loaded."""
        return self.read("problems")

    def read(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def text(self, selector):
        return wait_until(lambda: self._find(selector), what=selector)["text"]

    def click(self, selector):
        def uncovered():
            return (found := self._find(selector)) and found["onTop"] and found

        place = wait_until(uncovered, what=f"{selector} to take a click")
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(place["x"], place["y"]).click()
        actions.perform()

    def type(self, selector, text):
        self.click(selector)
        webdriver.ActionChains(self.driver).send_keys(text).perform()

    def _find(self, selector):
        return self.driver.execute_script(_FIND, selector)


class WindowPlayer(Player):
    """The same player, with the mouse, in a `Window`."""

    def __init__(self, window):
        self.window = window

    def look(self):
        return self.window.read(f"({_LOOK})(document.body)")

    def moment(self):
        """The turn and its phase, or None until the table is drawn."""
        phase = self.window.read("document.querySelector('.vt [data-phase]')?.dataset.phase")
        return phase and (self.look()["turn"], phase)

    def press(self, move):
        self.window.click(f"[data-move={move}]")

    def board(self, *card_ids):
        for card_id in card_ids:
            self.window.click(f'button[data-card="{card_id}"]')
        self.press("board")
        wait_until(lambda: card_ids[0] not in dict(self.look()["pack"]), what="them to board")

    def _wait_for_change(self, seen):
        wait_until(lambda: self.look() != seen, what="the table to answer")
