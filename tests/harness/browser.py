"""Find a Chromium, and watch its pages for script errors and for requests that leave the machine."""

import re
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import Error, expect, sync_playwright

TIMEOUT_MS = 90_000
LOOPBACK = ("127.0.0.1", "localhost", "::1")
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Other names never resolve, so a stray request is recorded but reaches nobody.
_FLAGS = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"]
# JupyterLab's own noise when a kernel or a page goes away under a request, and anywidget's when a script
# takes two seconds to load, which web/internals.js makes harmless.
_NOISE = re.compile(
    r"(Canceled future|Kernel connection disconnected|ResizeObserver loop"
    r"|\[anywidget\] Failed to initialize model)"
)


class NoBrowser(RuntimeError):
    pass


@contextmanager
def chromium():
    """An installed Chrome or Chromium, else Playwright's own."""
    expect.set_options(timeout=30_000)
    choices = [{"executable_path": path} for path in map(shutil.which, _PROGRAMS) if path]
    # On Windows and macOS, Chrome and Edge are not on PATH, but Playwright knows where they live.
    choices += [{"channel": "chrome"}, {"channel": "msedge"}, {}]
    with sync_playwright() as playwright:
        for choice in choices:
            try:
                browser = playwright.chromium.launch(args=_FLAGS, **choice)
            except Error:
                continue
            try:
                yield browser
            finally:
                browser.close()
            return
    raise NoBrowser("No browser: install Chrome or Chromium, or run `uv run playwright install chromium`.")


class Watch:
    """What went wrong in the pages of one browser context, in `problems`.

    Any address on loopback may be asked for, or with `only` just those that begin with it.
    """

    def __init__(self, context, only=""):
        self._only = only
        self.problems = []
        context.set_default_timeout(TIMEOUT_MS)
        context.on("weberror", lambda event: self._script_error(event.error))
        context.on("request", lambda request: self._check(request.url))
        context.on("page", lambda page: page.on("websocket", lambda socket: self._check(socket.url)))

    def _script_error(self, error):
        if not _NOISE.match(error.message):
            self.problems.append(f"page error: {error.message}\n{error.stack}")

    def _check(self, url):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https", "ws", "wss") and parts.hostname not in LOOPBACK:
            self.problems.append(f"request off loopback: {url}")
        elif parts.scheme in ("http", "https") and not url.startswith(self._only):
            self.problems.append(f"request outside {self._only}: {url}")
