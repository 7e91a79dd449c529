"""The `vichinghi-lab` command, as far as it goes without a browser."""

import hashlib
import json
import os
import socket
import subprocess
import sys
import zipfile
from argparse import Namespace
from importlib.metadata import version

import nbformat
import pytest
from nbformat.sign import NotebookNotary

import harness
from vichinghi_lab.__main__ import main
from vichinghi_lab.course import notebooks
from vichinghi_lab.launcher import course
from vichinghi_lab.locales import BadInput

START = "vichinghi-course/notebooks/it/00-inizio.ipynb"


@pytest.fixture(autouse=True)
def here(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
    return tmp_path


@pytest.fixture
def refusal(capsys):
    def refusal(*words):
        assert main(words) == 1
        return capsys.readouterr().err

    return refusal


def test_the_version_is_that_of_the_distribution(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out.split() == ["vichinghi-lab", version("vichinghi-lab")]


@pytest.mark.parametrize("command", ["print", "room", "copy", "site", "lite"])
def test_every_subcommand_has_help_in_the_language_asked_for(command, capsys):
    pages = []
    for words in (["--lang", "it", command], [command, "--lang=it"], [command]):
        with pytest.raises(SystemExit) as stop:
            main([*words, "--help"])
        assert stop.value.code == 0
        pages.append(capsys.readouterr().out)
    assert pages[0] == pages[1] != pages[2]


def test_a_copy_never_overwrites_and_brings_back_what_is_missing(here, capsys):
    main(["copy"])
    english = here / "vichinghi-course" / course.START_PAGES["en"]
    (here / START).write_text("my work", encoding="utf-8")
    english.unlink()
    main(["copy"])
    assert (here / START).read_text(encoding="utf-8") == "my work"
    assert "Added 1 missing file" in capsys.readouterr().out
    assert NotebookNotary().check_signature(nbformat.read(english, as_version=4))


def test_pupils_get_neither_the_plans_nor_what_was_left_in_a_checkout(here, monkeypatch):
    names = ["notebooks/it/dati.csv", "lessons/it/01.md", "notebooks/it/.ipynb_checkpoints/a.csv"]
    for name in [*names, "notebooks/it/vichinghi-answers.json"]:
        (here / name).parent.mkdir(parents=True, exist_ok=True)
        (here / name).write_text(name, encoding="utf-8")
    monkeypatch.setattr(notebooks, "_PACKAGE", here / "vichinghi_lab")

    def copied(folder, *options):
        main(["copy", folder, *options])
        files = [p for p in (here / folder).rglob("*") if p.is_file() and ".jupyterlab" not in p.parts]
        return {path.relative_to(here / folder).as_posix() for path in files}

    assert copied("classe 3ª B") == set(names[:1])
    assert copied("teacher", "--plans") == set(names[:2])


def test_cells_for_teachers_go_wherever_the_plans_go(here):
    cells = [nbformat.v4.new_markdown_cell("Plans", metadata={"tags": ["teachers"]})]
    nbformat.write(nbformat.v4.new_notebook(cells=[*cells, nbformat.v4.new_code_cell("è")]), here / "a.ipynb")
    for plans, sources in ((True, ["Plans", "è"]), (False, ["è"])):
        notebook = nbformat.reads(notebooks.read(here / "a.ipynb", plans=plans).decode(), as_version=4)
        assert [cell.source for cell in notebook.cells] == sources


def test_a_port_in_use_is_named_before_anything_is_written(here, refusal):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        assert f"Port {port} is already in use" in refusal("--no-browser", "--port", port)
        assert f"La porta {port} è già in uso" in refusal("--lang", "it", "--port", port)
    assert not list(here.iterdir())


@pytest.mark.parametrize("port", ["-1", "65536", "80.5", "otto", ""])
def test_a_port_that_is_no_port_is_refused(refusal, port):
    assert "whole number from 0 to 65535" in refusal(f"--port={port}")


def test_an_unknown_language_is_named(refusal):
    assert "fr" in refusal("--lang", "fr")


def test_a_file_in_the_way_of_the_course_is_named_and_kept(here, refusal):
    (here / "vichinghi-course").write_text("mine", encoding="utf-8")
    assert "vichinghi-course should be a folder" in refusal("--no-browser")
    assert (here / "vichinghi-course").read_text(encoding="utf-8") == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="chmod does not lock a folder on Windows")
@pytest.mark.parametrize("locked", [".", "vichinghi-course"])
def test_a_read_only_folder_gets_a_sentence_and_no_traceback(here, locked):
    if locked != ".":
        main(["copy", "--plans"])
    command = [sys.executable, "-m", "vichinghi_lab", "--no-browser"]
    if os.geteuid() == 0:  # Root writes anywhere, unless it gives that up.
        command = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override", *command]
    (here / locked).chmod(0o555)
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=90)
    finally:
        (here / locked).chmod(0o755)
    assert done.returncode == 1
    assert done.stderr.startswith("Cannot write in")
    assert "read-only" in done.stderr


@pytest.fixture
def distribution(here):
    """Laid out like Pyodide's standard distribution. Each file holds only its own name."""
    from vichinghi_lab.launcher import pyodide

    folder = here / "full"
    folder.mkdir()
    needs = {"matplotlib": ["numpy", "python_dateutil"], "python-dateutil": ["six"]}
    packages = {}
    for name in ("micropip", "matplotlib", "numpy", "pillow", "python-dateutil", "six", "scipy"):
        (folder / f"{name}.whl").write_bytes(name.encode())
        digest = hashlib.sha256(name.encode()).hexdigest()
        packages[name] = {"file_name": f"{name}.whl", "sha256": digest, "depends": needs.get(name, [])}
    for name in pyodide._CORE:
        (folder / name).write_bytes(name.encode())
    lock = {"info": {"python": f"{pyodide.PYODIDE_PYTHON_VERSION}.2"}, "packages": packages}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    return folder


def test_the_site_downloads_matplotlib_with_what_it_needs_and_nothing_more(here, distribution, monkeypatch):
    from vichinghi_lab.launcher.pyodide import assemble

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with harness.file_server(distribution) as url:
        assert assemble(url, here / "out") is True
        (distribution / "matplotlib.whl").unlink()
        assert assemble(url, here / "without") is False
    with pytest.raises(BadInput, match="Could not get Pyodide"):
        assemble(url, here / "offline")
    packages = json.loads((here / "out" / "pyodide-lock.json").read_bytes())["packages"]
    assert (here / "out" / "six.whl").read_bytes() == b"six"
    assert packages["matplotlib"]["depends"] == ["numpy", "python-dateutil"]
    assert {"matplotlib", "ipywidgets", "anywidget"} <= set(packages["vichinghi-lab"]["depends"])
    assert not {"scipy", "tornado", "jupyterlab"} & set(packages)
    ours = zipfile.ZipFile(here / "out" / packages["vichinghi-lab"]["file_name"]).namelist()
    assert "vichinghi_lab/web/base.css" in ours
    assert not [name for name in ours if "/_course/" in name or name.endswith((".pth", "direct_url.json"))]


@pytest.mark.parametrize(
    ("file", "content", "complaint"),
    [
        ("numpy.whl", "half", "numpy.whl from .* is damaged"),
        ("pyodide-lock.json", "<html>Log in to the school's network", "not a whole Pyodide"),
        ("pyodide-lock.json", '{"info": {"python": "3.11.3"}, "packages": {}}', "another version"),
        ("pyodide.asm.wasm", "", "pyodide.asm.wasm is missing"),
    ],
)
def test_a_bad_pyodide_is_named_and_an_earlier_site_is_kept(here, distribution, file, content, complaint):
    from vichinghi_lab.launcher import lite

    (here / "site").mkdir()
    for name in (".vichinghi-site", "index.html"):
        (here / "site" / name).touch()
    (distribution / file).write_text(content, encoding="utf-8")
    with pytest.raises(BadInput, match=complaint):
        lite.run(Namespace(folder="site", pyodide=str(distribution), no_plots=False, lang=None))
    assert (here / "site" / "index.html").exists()


def test_the_site_is_not_built_over_other_files(here, distribution, refusal):
    assert "already holds other files" in refusal("lite", str(here), "--pyodide", str(distribution))
