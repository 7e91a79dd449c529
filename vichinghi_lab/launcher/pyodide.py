"""A Pyodide that holds this package and all that it needs, so that a site asks nothing of any other.

The interpreter and the compiled packages come from a Pyodide distribution. Pure Python packages are
packed from this very installation, so each widget's Python half matches the JavaScript that the site gets.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator, Sequence
from http.client import HTTPException
from importlib.metadata import Distribution, distribution
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from typing import Any, NoReturn
from urllib.error import HTTPError
from urllib.request import urlopen
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from ..locales import BadInput

try:  # JupyterLite's kernel is made for one version, and the plain site can then share its download.
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
except ImportError:
    PYODIDE_PYTHON_VERSION, PYODIDE_VERSION = "3.14", "314.0.8"

ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full"
_LOCK = "pyodide-lock.json"
_CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_COMPILED = ("numpy", "pillow", "matplotlib")
# PyPI's first NumPy for the browser. pip takes a finished 2.6 as soon as there is one.
_NUMPY_ON_PYPI = "numpy~=2.6.0rc1"
_ROOTS = ("vichinghi-lab", "ipython", "jedi", "comm")
# Servers, the room's helpers and the JavaScript halves of packages.
_NOT_IN_A_BROWSER = {"jupyterlab", "tornado", "ifaddr", "segno", "jupyterlab-widgets", "widgetsnbextension"}
_BROWSER = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "os_name": "posix",
    "python_version": PYODIDE_PYTHON_VERSION,
    "python_full_version": f"{PYODIDE_PYTHON_VERSION}.0",
    "extra": "",
}
_PACKAGE = Path(__file__).resolve().parents[1]

Packages = dict[str, dict[str, Any]]


def assemble(source: str, target: Path) -> bool:
    """Fill `target` from the distribution at `source`, a folder or a URL. True if it had matplotlib."""
    lock = take(source, target, ["micropip"], _COMPILED)
    packages = lock["packages"]
    for name in _ROOTS:
        _pack(name, target, packages)
    for entry in packages.values():
        entry["depends"] = [name for name in map(canonicalize_name, entry["depends"]) if name in packages]
    (target / _LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return "matplotlib" in packages


def take(source: str, target: Path, needed: Sequence[str], welcome: Sequence[str] = ()) -> dict[str, Any]:
    """Copy the interpreter and those packages of a distribution. Gives the lock that lists what came."""
    target.mkdir(parents=True)
    lock = _read_lock(source)
    for name in _CORE:
        (target / name).write_bytes(_fetch(source, name) or _not_pyodide(source, name))
    packages: Packages = {}
    offered = {str(canonicalize_name(name)): entry for name, entry in lock["packages"].items()}
    for name in (*needed, *welcome):
        if not _take(name, offered, source, target, packages) and name in needed:
            _not_pyodide(source, name)
    lock["packages"] = packages
    (target / _LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return lock


def unfinished_numpy(folder: Path) -> str | None:
    """The version of that Pyodide's NumPy, if it is not a finished release."""
    version = _read_lock(str(folder))["packages"].get("numpy", {}).get("version")
    return version if version and Version(version).is_prerelease else None


def from_registries(folder: Path) -> str:
    """Make a distribution of what npm and PyPI have: the interpreter and NumPy, but no matplotlib."""
    folder.mkdir()
    run_tool(folder, shutil.which("npm") or "npm", "pack", f"pyodide@{PYODIDE_VERSION}")
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        for name in (*_CORE, _LOCK):
            file = archive.extractfile(f"package/{name}") or _not_pyodide("npm", name)
            (folder / name).write_bytes(file.read())
    lock = _read_lock(str(folder))
    options = ["--no-deps", "--only-binary=:all:", f"--python-version={PYODIDE_PYTHON_VERSION}"]
    platform = f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32"
    wanted = [f"micropip=={lock['packages']['micropip']['version']}", _NUMPY_ON_PYPI]
    # An environment that uv made has no pip.
    uv = None if find_spec("pip") else os.environ.get("UV") or shutil.which("uv")
    pip = [uv, "tool", "run", "pip"] if uv else [sys.executable, "-m", "pip"]
    run_tool(folder, *pip, "download", *options, platform, *wanted)
    for wheel in folder.glob("*.whl"):
        name, version, *_ = wheel.name.split("-")
        lock["packages"][name] |= {"version": version, "file_name": wheel.name, "sha256": _sha(wheel)}
    (folder / _LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return str(folder)


def run_tool(folder: Path, *command: str) -> None:
    try:
        subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True, errors="replace")
    except FileNotFoundError as error:
        raise BadInput("launcher.lite.no_npm") from error
    except subprocess.CalledProcessError as error:
        raise BadInput("launcher.lite.failed", log=error.stderr[-2000:]) from error


def _sha(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _read_lock(source: str) -> dict[str, Any]:
    try:
        lock = json.loads(_fetch(source, _LOCK) or b"")
        python, _ = lock["info"]["python"], lock["packages"]
    except BadInput:
        raise
    except (ValueError, LookupError, TypeError):
        _not_pyodide(source, _LOCK)
    if not python.startswith(f"{PYODIDE_PYTHON_VERSION}."):
        raise BadInput("launcher.lite.wrong_pyodide", source=source, version=PYODIDE_VERSION)
    return lock


def _not_pyodide(source: str, name: str) -> NoReturn:
    raise BadInput("launcher.lite.not_pyodide", source=source, file=name)


def _fetch(source: str, name: str) -> bytes | None:
    """A file of the distribution, or None if it has no such file."""
    try:
        if not source.startswith(("http://", "https://")):
            return (Path(source).expanduser() / name).read_bytes()
        with urlopen(f"{source.rstrip('/')}/{name}", timeout=60) as response:
            return response.read()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, HTTPException) as error:
        if isinstance(error, HTTPError) and error.code == 404:
            return None
        raise BadInput("launcher.lite.no_download", source=source, cause=error) from error


def _take(name: str, offered: Packages, source: str, target: Path, packages: Packages) -> bool:
    """Copy a package of the distribution, with what it depends on. False if it is not there."""
    if name in packages:
        return True
    if name not in offered or (content := _fetch(source, offered[name]["file_name"])) is None:
        return False
    entry = offered[name]
    if hashlib.sha256(content).hexdigest() != entry["sha256"]:
        raise BadInput("launcher.lite.damaged", source=source, file=entry["file_name"])
    packages[name] = {**entry, "file_name": PurePosixPath(entry["file_name"]).name}
    (target / packages[name]["file_name"]).write_bytes(content)
    for other in map(canonicalize_name, entry["depends"]):
        if not _take(other, offered, source, target, packages):
            _not_pyodide(source, other)
    return True


def _pack(name: str, target: Path, packages: Packages) -> None:
    """Make a wheel of an installed package, and of what it depends on."""
    if name in packages or name in _COMPILED or name in _NOT_IN_A_BROWSER:
        return
    installed = distribution(name)
    needs = map(Requirement, installed.requires or ())
    depends = [canonicalize_name(n.name) for n in needs if not n.marker or n.marker.evaluate(_BROWSER)]
    wheel = target / f"{name.replace('-', '_')}-{installed.version}-py3-none-any.whl"
    files = dict(_files(name, installed))
    with ZipFile(wheel, "w") as archive:
        for inside, path in sorted(files.items()):
            archive.writestr(ZipInfo(inside), path.read_bytes(), ZIP_DEFLATED)
    packages[name] = {
        "name": name,
        "version": installed.version,
        "file_name": wheel.name,
        "sha256": _sha(wheel),
        "package_type": "package",
        "install_dir": "site",
        "imports": sorted({path.split("/")[0].removesuffix(".py") for path in files if path.endswith(".py")}),
        "depends": depends,
        "unvendored_tests": False,
    }
    for other in depends:
        _pack(other, target, packages)


def _files(name: str, installed: Distribution) -> Iterator[tuple[str, Path]]:
    found = {PurePosixPath(file): Path(str(file.locate())) for file in installed.files or ()}
    if name == "vichinghi-lab":
        # An editable install lists no source file.
        found |= {PurePosixPath(p.relative_to(_PACKAGE.parent).as_posix()): p for p in _PACKAGE.rglob("*")}
    for inside, path in found.items():
        # Where a package has compiled modules, they only speed up Python ones of the same names.
        compiled = inside.suffix in (".so", ".pyd", ".dll", ".pyc")
        # These two hold paths of this computer; _course holds the teacher's answers.
        private = inside.suffix == ".pth" or inside.name == "direct_url.json" or "_course" in inside.parts
        if not (compiled or private or inside.parts[0] == "..") and path.is_file():
            yield str(inside), path
