"""Start and stop the servers that tests talk to."""

import os
import socket
import sys
import time
import warnings
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import psutil
import pytest


def cannot_run(reason):
    """A tool is missing: a failure in CI, and elsewhere a skip that nobody can overlook."""
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(reason, pytrace=False)
    warnings.warn(f"SOME TESTS DID NOT RUN. {reason}", stacklevel=2)
    pytest.skip(reason)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, timeout=90, what="the condition"):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout} s for {what}")
        time.sleep(0.1)
    return value


def private_environment(home):
    """The environment for a Jupyter that neither reads nor changes the developer's own settings."""
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    folders += ("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR")
    private = {name: str(Path(home) / name.lower()) for name in folders}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    inherited = {name: value for name, value in os.environ.items() if name != "VICHINGHI_LAB_ANSWERS"}
    private["VICHINGHI_LAB_ROOM_HOST"] = "127.0.0.1"
    return {**inherited, **private, "PATH": path, "LANGUAGE": "en", "NO_PROXY": "127.0.0.1,localhost"}


def stop(process):
    """End a `Popen` and everything that it started."""
    family = []
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(process.pid)
        family = [parent, *parent.children(recursive=True)]
        parent.terminate()
        psutil.wait_procs([parent], timeout=15)
    for member in family:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    process.wait()


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.server.asked.append(self.path)
        with suppress(ConnectionError):  # a page may go away in the middle of a download
            super().do_GET()


@contextmanager
def file_server(folder, asked=None):
    """The address of a plain web server for that folder. The list `asked` gets each request's path."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=folder)) as server:
        server.asked = [] if asked is None else asked
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
