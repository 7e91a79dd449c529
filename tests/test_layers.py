"""Imports go one way."""

import ast
import re
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import vichinghi_lab

PACKAGE = Path(vichinghi_lab.__file__).parent
JUPYTER = {"IPython", "ipykernel", "ipywidgets", "anywidget", "traitlets", "jupyterlab", "jupyter_server"}
OUTER = {".widgets", ".room", ".launcher"}
# For each folder, what it must never import. A name with a dot is a part of this package.
FORBIDDEN = {
    "maths": JUPYTER | {"matplotlib"},
    "locales": JUPYTER | OUTER | {".play", ".art", ".plots", "matplotlib", "numpy"},
    "play": JUPYTER | OUTER | {".plots", "matplotlib", "tornado"},
    "art": JUPYTER | OUTER | {".play", ".plots", "matplotlib", "numpy"},
    "charts": JUPYTER | OUTER | {".plots", ".activities", "matplotlib", "numpy"},
    "activities": JUPYTER | OUTER | {".plots", "matplotlib", "tornado", "threading", "time"},
    "plots": JUPYTER | OUTER,
    "course": JUPYTER | OUTER | {".plots", "matplotlib"},
    "classdata": JUPYTER | OUTER,
    "materials": JUPYTER | OUTER,
    "room": {".plots", "matplotlib"},
    "site": JUPYTER | {".room", ".plots", "matplotlib"},
}
SERVERS = {"room", "launcher", "site/cli", "site/runtime", "__main__.py", "widgets/classroom"}
NOT_IN_A_BROWSER = ("tornado", "asyncio", "multiprocessing", "concurrent", "subprocess", "socket", "_thread")
NOT_IN_A_BROWSER += ("threading.Thread", "threading.Timer")


def uses(path):
    """The full name of all that a file imports, anywhere in it, and of each `module.name` that it reads."""
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "threading":
            yield ast.unparse(node)


def imported_by(folder):
    files = list((PACKAGE / folder).rglob("*.py"))
    assert files
    names = [name.split(".") for path in files for name in uses(path)]
    return {f".{name[1]}" if name[0] == "vichinghi_lab" else name[0] for name in names} - {f".{folder}"}


def loaded_after(code):
    report = f"{code}\nimport sys\nprint(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", report], capture_output=True, text=True, check=True)
    return {name.split(".")[0] for name in done.stdout.split()}


def test_the_engine_stands_on_the_standard_library_alone():
    assert imported_by("engine") - {".locales"} <= sys.stdlib_module_names
    assert imported_by("locales") | imported_by("storage") <= sys.stdlib_module_names


def test_maths_takes_only_its_words_from_the_package():
    assert {name for name in imported_by("maths") if name.startswith(".")} == {".locales"}


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_no_folder_imports_one_that_is_built_on_it(folder):
    assert not imported_by(folder) & FORBIDDEN[folder]


def test_only_the_servers_use_threads_sockets_or_processes():
    files = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    in_a_browser = {name: path for name, path in files.items() if not name.startswith(tuple(SERVERS))}
    banned = (*NOT_IN_A_BROWSER, "vichinghi_lab.room", "vichinghi_lab.launcher")
    assert "widgets/table.py" in in_a_browser
    assert not [
        (n, used) for n, path in in_a_browser.items() for used in uses(path) if used.startswith(banned)
    ]


def test_the_game_loads_neither_jupyter_numpy_nor_matplotlib():
    assert not loaded_after("from vichinghi_lab import Game") & (JUPYTER | {"numpy", "matplotlib"})


def test_the_table_and_the_exercises_need_neither_matplotlib_nor_tornado():
    code = "from vichinghi_lab import Table, Exercises\nTable(); Exercises(3)"
    assert not loaded_after(code) & {"matplotlib", "tornado", "PIL"}


def test_the_room_and_the_class_plot_need_no_matplotlib(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = """if True:
        from vichinghi_lab import Classroom, ClassView
        from vichinghi_lab.room.desk import Desk
        room = Classroom(host="127.0.0.1", port=0)
        desk, view = Desk(room._server, "en"), ClassView(room.pool)
        view.reveal("exact")
        desk.handle({"do": "predict", "name": "pairs"})
        for layer in ("answers", "class", "simulation", "exact"):
            state = desk.handle({"do": "reveal", "layer": layer, "on": True, "tab": "questions"})["state"]
        assert state["questions"]["poll"]["chart"] and desk.handle({"tab": "plot"})["state"]["plot"]
        room.close()
    """
    assert "matplotlib" not in loaded_after(code)


@pytest.mark.parametrize("name", vichinghi_lab.__all__)
def test_every_public_name_is_there(name):
    assert getattr(vichinghi_lab, name) is not None


def test_one_script_alone_reaches_inside_the_widget_libraries():
    inside = re.compile(r"widget_manager[.?:]|luminoWidget|getPrototypeOf|\.comm\b|\._[a-z]")
    scripts = (PACKAGE / "web").rglob("*.js")
    assert [path.name for path in scripts if inside.search(path.read_text("utf-8"))] == ["internals.js"]
