"""What holds for tests, doctests and notebooks alike."""

import os
import shutil
import tempfile
from pathlib import Path

import nbval.plugin
import pytest

# Nothing, child processes included, may depend on the machine's language.
os.environ["LANGUAGE"] = "en"
# A room that names no host would listen on the whole network.
os.environ["VICHINGHI_LAB_ROOM_HOST"] = "127.0.0.1"

_RAISE_LOGGED_ERRORS = """
import logging

class Raise(logging.Handler):
    def emit(self, record):
        raise AssertionError(self.format(record))

logging.getLogger("vichinghi_lab").addHandler(Raise(logging.ERROR))
del logging, Raise
"""


class _KernelInACopy(nbval.plugin.RunningKernel):
    """nbval runs a notebook where it lies, so what it saved would land in the course."""

    def __init__(self, kernel_name, cwd, **options):
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        copy = shutil.copytree(cwd, Path(self._scratch.name) / Path(cwd).name)
        super().__init__(kernel_name, cwd=str(copy), **options)
        self.await_reply(self.kc.execute(_RAISE_LOGGED_ERRORS, silent=True), timeout=60)

    def stop(self):
        super().stop()
        self._scratch.cleanup()


nbval.plugin.RunningKernel = _KernelInACopy


def pytest_configure(config):
    # Under `-n`, a notebook's cells and a file's tests share a kernel or a page, so each file goes whole to
    # one process. They go in their own order, in which the long browser files come early.
    if config.getoption("dist", "no") == "load":
        config.option.dist, config.option.loadscopereorder = "loadfile", False


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Each process has a JupyterLab and a browser of its own."""
    return min(os.cpu_count() or 1, 4)


def pytest_itemcollected(item):
    in_the_folder = item.path.is_relative_to(Path(__file__).parent / "tests" / "browser")
    if in_the_folder or "browser" in getattr(item, "fixturenames", ()):
        item.add_marker("browser")
