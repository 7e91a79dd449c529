"""Start and stop the servers that tests talk to."""

import os
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil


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
    return {**os.environ, **private, "PATH": path, "LANGUAGE": "en", "NO_PROXY": "127.0.0.1,localhost"}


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
