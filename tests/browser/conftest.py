"""Devices and the command, for the tests of the room."""

import re
import subprocess
import sys
from contextlib import ExitStack

import pytest

import harness


@pytest.fixture
def open_page(browser):
    """Each page is another device. A script error, or what the room's policy blocks, fails the test."""
    watches = []
    with ExitStack() as stack:

        def open_page(url, *, touch=False, size=(1024, 768)):
            context = browser.new_context(viewport={"width": size[0], "height": size[1]}, has_touch=touch)
            stack.callback(context.close)
            watches.append(watch := harness.Watch(context))
            context.on("console", lambda m: "Security Policy" in m.text and watch.problems.append(m.text))
            page = context.new_page()
            page.emulate_media(reduced_motion="reduce")
            page.goto(url)
            return page

        yield open_page
    assert not [problem for watch in watches for problem in watch.problems]


@pytest.fixture
def command(tmp_path):
    """Runs `vichinghi-lab room`. Gives the process, the pupils' address and the teacher's."""
    with ExitStack() as stack:

        def run(*more):
            words = ["-m", "vichinghi_lab", "room", "--host", "127.0.0.1", "--port", "0", "--no-browser"]
            environment = harness.private_environment(tmp_path)
            process = stack.enter_context(
                subprocess.Popen(
                    [sys.executable, *words, *more], cwd=tmp_path, env=environment, stdout=subprocess.PIPE
                )
            )
            stack.callback(process.kill)
            printed = b"".join(process.stdout.readline() for _ in range(3)).decode()
            return process, *re.findall(r"http://\S+", printed)

        yield run
