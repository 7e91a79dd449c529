"""From an installation to a game, through the `vichinghi-lab` command."""

import json
import os
import re
import shutil
import signal
import site
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

import harness
from harness.pupil import assert_no_pop_up, play_a_turn, run_the_start_page
from vichinghi_lab.launcher.course import course_files

ROOT = Path(__file__).parents[2]
STRAYS = ("notebooks/it/.ipynb_checkpoints/a-checkpoint.ipynb", "notebooks/it/vichinghi-answers.json")
PLAN = "lessons/it/prova.md"
# A test run in the background ignores Ctrl+C, and its children would inherit that.
CTRL_C_WORKS = (
    {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)} if os.name == "posix" else {}
)


def uv(*words):
    if not shutil.which("uv"):
        harness.cannot_run("The installation tests need uv.")
    # Offline: the build backend is in uv's cache since it installed this checkout.
    subprocess.run(["uv", "--offline", "--quiet", *map(str, words)], check=True)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A repository of the working tree, with the litter that running notebooks leaves."""
    copy = tmp_path_factory.mktemp("checkout")
    for name in ("vichinghi_lab", "notebooks", "lessons", "pyproject.toml", "README.md", "LICENSE"):
        if (ROOT / name).exists():
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, copy / name)
    for name in (*STRAYS, PLAN):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_text("# Un piano", encoding="utf-8")
    git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        subprocess.run([*git, *words], check=True, capture_output=True)
    return copy


def install(home, requirement):
    """The command of a new environment with `requirement`. Only its dependencies are borrowed from ours."""
    uv("venv", "--python", sys.executable, home)
    uv("pip", "install", "--python", home, "--no-deps", requirement)
    packages = next(home.rglob("site-packages"))
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()), encoding="utf-8")
    return shutil.which("vichinghi-lab", path=home / ("Scripts" if sys.platform == "win32" else "bin"))


@contextmanager
def launched(command, folder, env):
    """The process, and the address that it prints."""
    log = folder.parent / "output.txt"
    with log.open("wb") as file:
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=file, stderr=file, **CTRL_C_WORKS)
    try:
        address = re.compile(r"http://\S+token=\w+\s")
        harness.wait_until(lambda: process.poll() is not None or address.search(log.read_text("utf-8")))
        assert process.poll() is None, log.read_text("utf-8")
        yield process, address.search(log.read_text("utf-8"))[0].strip()
    finally:
        harness.stop(process)
    assert not re.search("Traceback|WARNING|Error", log.read_text("utf-8")), log.read_text("utf-8")


@pytest.fixture
def desk(tmp_path):
    (tmp_path / "Attività di prova").mkdir()
    return tmp_path / "Attività di prova"


@pytest.fixture
def env(tmp_path):
    """A computer with another Jupyter on it, whose settings and kernel must not take over."""
    env = harness.private_environment(tmp_path)
    kernel = {"argv": ["no-such-python"], "display_name": "Another Python", "language": "python"}
    config = {"ServerApp": {"ip": "127.0.0.2", "root_dir": "/"}, "IdentityProvider": {"token": ""}}
    for path, content in (
        (Path(env["JUPYTER_DATA_DIR"], "kernels", "python3", "kernel.json"), kernel),
        (Path(env["JUPYTER_CONFIG_DIR"], "jupyter_server_config.json"), config),
    ):
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(content), encoding="utf-8")
    shared = Path(sys.prefix, "share", "jupyter")
    borrowed = {"JUPYTERLAB_DIR": str(shared / "lab")}
    borrowed["JUPYTER_PATH"] = os.pathsep.join([env["JUPYTER_DATA_DIR"], str(shared)])
    return env | borrowed | {"JUPYTER_CONFIG_PATH": str(Path(sys.prefix, "etc", "jupyter"))}


def test_from_a_wheel_one_command_leads_to_a_game(browser, checkout, desk, env, tmp_path):
    uv("build", checkout, "--out-dir", tmp_path / "dist")
    (wheel,) = (tmp_path / "dist").glob("*-py3-none-any.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert not [name for name in names if name.endswith((*STRAYS, ".pyc"))]
    assert [name for name in names if name.endswith("labextensions/vichinghi_lab/package.json")]
    assert [name for name in names if name.endswith("jupyter_server_config.d/vichinghi_lab.json")]
    port = harness.free_port()
    command = [install(tmp_path / "venv", wheel), "--no-browser", "--port", str(port), "--lang", "it"]
    with launched(command, desk, env) as (process, address), browser.new_context() as context:
        family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
        listening = [tuple(c.laddr) for p in family for c in p.net_connections() if c.status == "LISTEN"]
        assert listening == [("127.0.0.1", port)]
        assert urlsplit(address).netloc == f"127.0.0.1:{port}"
        assert context.request.get(f"http://127.0.0.1:{port}/api/contents").status == 403
        context.add_init_script("delete AbortSignal.any")  # As in Safari before 17.4.
        watch = harness.Watch(context)
        page = context.new_page()
        asked = []
        page.on("request", lambda request: asked.append(urlsplit(request.url).path))
        page.goto(address)
        play_a_turn(run_the_start_page(page))
        expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text("00-inizio")
        assert_no_pop_up(page)
        expect(page.locator(".jp-FileBrowser")).to_be_hidden()
        # The server would answer these by asking the internet.
        assert not {"/lab/api/news", "/lab/api/update", "/lab/api/build"} & set(asked)
        assert '"can_install": false' in page.content()

        plan = context.new_page()
        plan.goto(f"http://127.0.0.1:{port}/lab/workspaces/plans/tree/{PLAN}")
        expect(plan.locator(".jp-MarkdownViewer h1")).to_contain_text("Un piano", timeout=90_000)
        assert not watch.problems
        if sys.platform != "win32":
            process.send_signal(signal.SIGINT)
            assert process.wait(90) == 0


def test_from_a_git_url_the_whole_course_is_copied(checkout, desk, env, tmp_path):
    command = install(tmp_path / "venv", f"git+{checkout.as_uri()}")
    subprocess.run([command, "copy", "--plans"], cwd=desk, env=env, check=True)
    copy = desk / "vichinghi-course"
    files = [path.relative_to(copy) for path in copy.rglob("*") if path.is_file()]
    copied = {path.as_posix() for path in files if path.parts[0] != ".jupyterlab"}
    assert copied == {*course_files(plans=True), PLAN}


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for a browser is a shell script")
def test_from_the_checkout_a_browser_is_opened_on_the_start_page(desk, env, tmp_path):
    opener, opened = tmp_path / "browser", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n', encoding="utf-8")
    opener.chmod(0o755)
    command = [sys.executable, "-m", "vichinghi_lab"]
    with launched(command, desk, env | {"BROWSER": str(opener)}) as (_, address):
        assert harness.wait_until(lambda: opened.exists() and opened.read_text("utf-8")).strip() == address
    assert urlsplit(address).path == "/lab/tree/notebooks/en/00-start.ipynb"
    assert (desk / "vichinghi-course" / "notebooks" / "en" / "00-start.ipynb").is_file()
