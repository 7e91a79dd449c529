"""Open the course in a JupyterLab that only this computer can reach."""

import argparse
import errno
import json
import os
import secrets
import socket
import sys
import warnings
from pathlib import Path
from typing import Any

from ..locales import BadInput, resolve, text
from . import course

_HOST = "127.0.0.1"
_USUAL_PORTS = range(8888, 8938)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-browser", action="store_true", help=text(None, "launcher.help.no_browser"))
    parser.add_argument("--port", metavar="N", help=text(None, "launcher.help.port"))


def run(args: argparse.Namespace) -> int:
    port = _choose_port(args.port)
    folder = course.install(Path(course.FOLDER), plans=True)
    if args.lang:
        # Kernels inherit it, so a notebook that names no language speaks this one.
        os.environ["LANGUAGE"] = resolve()
    page = f"/lab/tree/{course.START_PAGES[resolve()]}"
    token = secrets.token_hex(24)
    server = _server(folder, port, token, page, browser=not args.no_browser)
    address = f"http://{_HOST}:{server.port}{page}?token={token}"
    server.io_loop.add_callback(print, text(None, "launcher.lab.ready", address=address))
    server.start()
    return 0


def _choose_port(given: str | None) -> int:
    if given is None:
        return next((port for port in _USUAL_PORTS if _refusal(port) is None), 0)
    if not (given.isdecimal() and len(given) <= 5 and int(given) <= 65535):
        raise BadInput("launcher.lab.bad_port", given=given)
    if refusal := _refusal(int(given)):
        cause = "port_in_use" if refusal.errno == errno.EADDRINUSE else "port_refused"
        raise BadInput(f"launcher.lab.{cause}", port=int(given))
    return int(given)


def _refusal(port: int) -> OSError | None:
    with socket.socket() as probe:
        # As the server does: a port that was closed a moment ago is free. On Windows it would mean "share".
        if sys.platform != "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((_HOST, port))
        except OSError as error:
            return error
    return None


def _server(folder: Path, port: int, token: str, page: str, *, browser: bool) -> Any:
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyterlab.labapp import LabApp

    class ThisPythonOnly(KernelSpecManager):
        """Another installation's "python3" kernel would come first, and would not have this package."""

        def _kernel_dirs_default(self) -> list[str]:
            return []

        def get_kernel_spec(self, kernel_name: str) -> Any:
            spec = super().get_kernel_spec(kernel_name)
            # Each kernel would warn the terminal that its loopback connection is not encrypted.
            spec.argv = [*spec.argv, "--IPKernelApp.log_level=ERROR"]
            return spec

    # As a command line, because that outranks whatever the user's own Jupyter configuration says.
    options = {
        "ServerApp.ip": _HOST,
        "ServerApp.port": port,
        "ServerApp.port_retries": 0,
        "ServerApp.base_url": "/",
        "ServerApp.certfile": "",
        "ServerApp.keyfile": "",
        "ServerApp.allow_remote_access": False,
        "ServerApp.root_dir": folder,
        "ServerApp.allow_root": True,
        "ServerApp.answer_yes": True,
        "ServerApp.log_level": "ERROR",
        # Browsers that are installed as snaps may not read Jupyter's redirect file.
        "ServerApp.use_redirect_file": False,
        "ServerApp.open_browser": browser,
        "ServerApp.jpserver_extensions": "jupyter_lsp=False",
        "IdentityProvider.token": token,
        "LabApp.open_browser": browser,
        "LabApp.log_level": "ERROR",
        "LabApp.default_url": page,
        "LabApp.user_settings_dir": folder / course.SETTINGS_FOLDER,
        "LabApp.workspaces_dir": _workspaces(folder),
        "LabApp.extension_manager": "readonly",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    argv = [f"--{name}={value}" for name, value in options.items()]
    with warnings.catch_warnings(action="ignore"):
        server = LabApp.initialize_server(argv, kernel_spec_manager_class=ThisPythonOnly)
    # No extension of ours needs building, and the check prints a traceback where Node.js is old.
    server.web_app.settings["page_config_data"].update(buildAvailable=False, buildCheck=False)
    return server


def _workspaces(folder: Path) -> Path:
    """Where JupyterLab remembers its layout. The first time, the page has the whole window."""
    from jupyterlab_server.workspaces_handler import WorkspacesManager

    path = (folder / course.SETTINGS_FOLDER).with_name("workspaces")
    if not path.exists():
        layout = {"layout-restorer:data": {"left": {"collapsed": True}, "right": {"collapsed": True}}}
        workspace = {"data": layout, "metadata": {"id": "default"}}
        with course.writing(folder):
            WorkspacesManager(str(path)).save("default", json.dumps(workspace))
    return path
