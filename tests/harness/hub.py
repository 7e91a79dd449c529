"""A real JupyterHub on loopback, with the configuration that the manual gives."""

import os
import secrets
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from .processes import cannot_run, free_port, private_environment, stop, wait_until

ROOT = Path(__file__).parents[2]
PASSWORD = secrets.token_hex(16)
# Only what a test cannot share with a school: its accounts, its homes and its addresses.
CONFIG = """
load_subconfig({documented!r})
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = {password!r}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args = [*c.Spawner.args, "--allow-root"]
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
"""


@contextmanager
def running_hub(folder):
    """The hub's process and its address. Each user's home is in `folder`."""
    env = private_environment(folder)
    env["PATH"] += os.pathsep + str(ROOT / "node_modules" / ".bin")
    if not shutil.which("configurable-http-proxy", path=env["PATH"]):
        cannot_run("JupyterHub needs its proxy: run `npm install`.")
    ports = [free_port() for _ in range(3)]
    documented, homes = str(ROOT / "docs" / "jupyterhub_config.py"), str(folder / "{username}")
    config = CONFIG.format(documented=documented, password=PASSWORD, homes=homes, ports=ports)
    (folder / "jupyterhub_config.py").write_text(config, encoding="utf-8")
    log = folder / "hub.log"
    with log.open("wb") as file:
        command = [sys.executable, "-m", "jupyterhub"]
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=file, stderr=file)
    try:
        wait_until(lambda: process.poll() is not None or b"is now running" in log.read_bytes(), timeout=180)
        assert process.poll() is None, log.read_text(encoding="utf-8")
        yield process, f"http://127.0.0.1:{ports[0]}"
    finally:
        stop(process)


def log_in(context, hub, name):
    """A page of that browser context, on the user's start page."""
    page = context.new_page()
    page.goto(hub)
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    page.click("#login_submit")
    page.wait_for_url(f"**/user/{name}/lab/**", timeout=300_000, wait_until="commit")
    return page
