"""One JupyterLab server on loopback, with settings of its own."""

import json
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import ClassVar
from urllib.request import ProxyHandler, Request, build_opener

import nbformat

from .browser import Watch, chromium
from .notebook import Notebook
from .processes import free_port, private_environment, stop, wait_until

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
    "docmanager-extension/plugin": {"autosave": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


class Lab:
    running: ClassVar[list["Lab"]] = []

    def __init__(self, browser=None):
        self.browser = browser
        self.notebooks = []
        self._opened = 0

    def __enter__(self):
        with ExitStack() as stack:
            self.home = Path(tempfile.mkdtemp(prefix="vichinghi-lab-"))
            stack.callback(shutil.rmtree, self.home, ignore_errors=True)
            self._server = self._start()
            stack.callback(stop, self._server)
            self.browser = self.browser or stack.enter_context(chromium())
            wait_until(self._answers, what="JupyterLab to start")
            self.running.append(self)
            stack.callback(self.running.remove, self)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, kind, *_):
        with self._stack:
            self.close(self.notebooks, check=kind is None)

    def open(self, cells, *, theme="light", size=(1366, 768), touch=False, locale="en-GB", run=True, **more):
        """A notebook of these code cells, or a copy of that file, in a folder of its own, with its cells run.

        `files={"name": text or bytes}` puts files beside it. Other keywords go to Playwright's `new_context`.
        """
        self._opened += 1
        folder = self.home / "root" / f"n{self._opened}"
        folder.mkdir()
        for name, content in more.pop("files", {}).items():
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        if isinstance(cells, str | Path):
            path = Path(shutil.copy(cells, folder))
        else:
            path = folder / "test.ipynb"
            code = [nbformat.v4.new_code_cell(cell) for cell in cells]
            nbformat.write(nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": _KERNEL}), path)
        viewport = {"width": size[0], "height": size[1]}
        context = self.browser.new_context(
            viewport=viewport, has_touch=touch, locale=locale, color_scheme=theme, **more
        )
        watch = Watch(context)
        notebook = Notebook(
            context.new_page(),
            watch,
            path=path,
            error_file=self.home / "errors" / folder.name,
            on_close=self._forget,
        )
        self.notebooks.append(notebook)
        where = f"{self.url}/lab/workspaces/{folder.name}/tree/{folder.name}/{path.name}"
        notebook.page.goto(f"{where}?token={self.token}")
        notebook.wait_ready()
        if run:
            notebook.run_all()
        return notebook

    def close(self, notebooks, *, check=True):
        with ExitStack() as stack:
            for notebook in list(notebooks):
                stack.callback(notebook.close, check=check)

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = Request(f"{self.url}/api/{path}", method=method, headers=headers)
        with build_opener(ProxyHandler({})).open(request, timeout=90) as response:
            return json.loads(response.read() or "null")

    def _forget(self, notebook):
        self.notebooks.remove(notebook)
        for session in self.api("sessions"):
            if session["path"].startswith(f"{notebook.folder.name}/"):
                self.api(f"sessions/{session['id']}", "DELETE")

    def _start(self):
        port, self.token = free_port(), secrets.token_hex(16)
        self.url = f"http://127.0.0.1:{port}"
        env = private_environment(self.home)
        env |= {"JUPYTER_TOKEN": self.token, "HARNESS_ERRORS": str(self.home / "errors")}
        startup = Path(env["IPYTHONDIR"]) / "profile_default" / "startup"
        for folder in (self.home / "root", self.home / "errors", startup):
            folder.mkdir(parents=True)
        shutil.copy(Path(__file__).with_name("kernel_startup.py"), startup)
        for name, values in _SETTINGS.items():
            path = Path(env["JUPYTERLAB_SETTINGS_DIR"]) / "@jupyterlab" / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values), encoding="utf-8")
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={port}",
            "--ServerApp.port_retries=0",
            f"--ServerApp.root_dir={self.home / 'root'}",
            "--ServerApp.jpserver_extensions=jupyter_lsp=False",
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        with (self.home / "server.log").open("wb") as log:
            command = [sys.executable, "-m", "jupyterlab", *options]
            return subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def _answers(self):
        if self._server.poll() is not None:
            raise RuntimeError((self.home / "server.log").read_text(encoding="utf-8"))
        try:
            return self.api("status")
        except OSError:
            return None
