"""Build the course as a static JupyterLite site: `vichinghi-lab lite`."""

import argparse
import json
import subprocess
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from ..course import notebooks
from ..locales import LANGUAGES, BadInput, resolve, text
from . import course
from .publishing import BUILT, publishing
from .pyodide import ADDRESS, assemble, from_registries, unfinished_numpy

_NEEDS = ("jupyterlite_core", "jupyterlite_pyodide_kernel")
_EXTENSIONS = ("anywidget", "jupyterlab_widgets", "jupyterlite-pyodide-kernel", "vichinghi-lab")
_MARK = ".vichinghi-site"
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default="vichinghi-site", help=text(None, "launcher.help.site"))
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--pyodide", metavar="FOLDER|URL", help=text(None, "launcher.help.pyodide"))
    source.add_argument("--no-plots", action="store_true", help=text(None, "launcher.help.no_plots"))


def run(args: argparse.Namespace) -> int:
    if not all(map(find_spec, _NEEDS)):
        raise BadInput("launcher.lite.not_installed")
    with publishing(args.folder, _MARK) as (site, work):
        source = from_registries(work / "core") if args.no_plots else args.pyodide or ADDRESS
        has_plots = assemble(source, work / "static" / "pyodide")
        _write_sources(work)
        _build(work)
        _open_on_start_page(work / BUILT, resolve() if args.lang else None)
    if not has_plots:
        print(text(None, "launcher.lite.no_plots"), file=sys.stderr)
    if version := unfinished_numpy(site / "static" / "pyodide"):
        print(text(None, "launcher.lite.unfinished_numpy", version=version), file=sys.stderr)
    return 0


def _write_sources(work: Path) -> None:
    for name, source in notebooks.course_files(plans=False).items():
        content = notebooks.read(source, plans=False)
        if name.endswith(".ipynb"):
            notebook = json.loads(content)
            notebook["metadata"]["kernelspec"] = _KERNEL
            # JupyterLite keeps no signatures: it takes each cell's word.
            for cell in notebook["cells"]:
                if cell["cell_type"] == "code":
                    cell["metadata"]["trusted"] = True
                    # It would join a stored output's lines with commas.
                    for output in cell["outputs"]:
                        output["data"] = {kind: "".join(lines) for kind, lines in output["data"].items()}
            content = json.dumps(notebook, indent=1).encode()
        (work / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        (work / "files" / name).write_bytes(content)
    # Named one by one, so that nothing else that is installed here ends up in the site.
    extensions = [
        str(Path(str(file.locate())).resolve().parent)
        for name in _EXTENSIONS
        for file in distribution(name).files or ()
        if file.name == "package.json" and "labextensions" in file.parts and "schemas" not in file.parts
    ]
    build = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,
        "federated_extensions": extensions,
    }
    page = {
        "appName": "Vichinghi Lab",
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}},
        "settingsOverrides": {
            f"@jupyterlab/{plugin}": values
            for plugin, values in course.SETTINGS.items()
            if not plugin.endswith(":notification")  # JupyterLite has no news to fetch.
        },
    }
    (work / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}), encoding="utf-8")
    (work / "jupyter-lite.json").write_text(
        json.dumps({"jupyter-lite-schema-version": 0, "jupyter-config-data": page}), encoding="utf-8"
    )


def _build(work: Path) -> None:
    command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build", "--output-dir", BUILT]
    done = subprocess.run(command, cwd=work, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise BadInput("launcher.lite.failed", log=(done.stdout + done.stderr)[-2000:])


def _open_on_start_page(site: Path, lang: str | None) -> None:
    """Make the site's address open the start page, and /it/ and /en/ that of one language."""
    for name, page in course.START_PAGES.items():
        (site / name).mkdir()
        (site / name / "index.html").write_text(
            f'<!doctype html><html lang="{name}"><title>Vichinghi Lab</title>'
            f'<meta http-equiv="refresh" content="0; url=../lab/index.html?path={page}"></html>',
            encoding="utf-8",
        )
    # JupyterLite reads its settings from the root page, so the page stays and only its script changes.
    spoken = f'({json.dumps(LANGUAGES)}.find((lang) => navigator.language.startsWith(lang)) ?? "en")'
    choice = json.dumps(lang) if lang else spoken
    root = (site / "index.html").read_text(encoding="utf-8")
    root = root.replace("await import('./config-utils.js');", f'location.replace({choice} + "/index.html");')
    (site / "index.html").write_text(root, encoding="utf-8")
