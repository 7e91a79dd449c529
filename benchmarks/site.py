"""A first visit to the plain site, beside one to the JupyterLite site, in one Chromium.

    uv run python benchmarks/site.py [repeats]

Both are built from build/site's Pyodide. Each visit has an empty cache, and lasts from the address to the
first pack of cards. The server is on loopback and compresses nothing, so the times hold no download.
"""

import gzip
import statistics
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import harness
from harness.player import Player
from harness.pupil import run_the_start_page
from harness.site import build

SOONER, SHARE = 3, 0.4


def plain(page, url):
    page.goto(f"{url}/site/en/4/")
    page.locator("[data-move=next]").click()
    return page.locator("body")


def lite(page, url):
    page.goto(f"{url}/lite/en/")
    return run_the_start_page(page)


def visit(browser, space, way):
    """The seconds, and each file that was asked for by then."""
    asked = []
    with harness.file_server(space, asked) as url, browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(300_000)
        page, start = context.new_page(), time.perf_counter()
        Player(way(page, url)).start()
        seconds, paths = time.perf_counter() - start, {urlsplit(path).path for path in asked}
    files = {space / (path + "index.html" * path.endswith("/")).lstrip("/") for path in paths}
    return seconds, [file for file in files if file.is_file()]


def main(repeats):
    with tempfile.TemporaryDirectory() as folder, harness.chromium() as browser:
        space = Path(folder)
        for command in ("site", "lite"):
            build(command, space / command)
        rounds = [[visit(browser, space, way) for way in (plain, lite)] for _ in range(repeats)]
        figures = []
        for name, visits in zip(("Plain site", "JupyterLite"), zip(*rounds, strict=True), strict=True):
            seconds = statistics.median(seconds for seconds, _ in visits)
            contents = [file.read_bytes() for file in visits[-1][1]]
            size, packed = sum(map(len, contents)), sum(len(gzip.compress(each, 6)) for each in contents)
            figures.append((seconds, size, packed))
            print(f"{name:12} {seconds:5.1f} s {size / 1e6:5.1f} MB, or {packed / 1e6:.1f} MB with gzip")
    times, share, packed_share = (ours / theirs for ours, theirs in zip(*figures, strict=True))
    print(f"{1 / times:.1f} times as soon (goal: {SOONER}), for {share:.0%} of the bytes (goal: {SHARE:.0%})")
    print(f"From a server that compresses everything: {packed_share:.0%} of the bytes")
    return int(1 / times < SOONER or share > SHARE)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 3))
