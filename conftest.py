"""What holds for tests, doctests and notebooks alike."""

import os
import shutil
import tempfile
from pathlib import Path

import nbval.plugin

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
