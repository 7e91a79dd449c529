"""The Python that a site's worker downloads: only what it needs, compiled, and packed whatever the server."""

import gzip
import io
import json
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from ..launcher.pyodide import run_tool

_PACKAGE = Path(__file__).resolve().parents[1]
_OTHER_HOSTS = ("widgets", "room", "launcher", "materials", "plots", "web", "_course")
_UNUSED = """_pydatetime _pyio _pyrepl argparse bdb cProfile cmd configparser doctest email ftplib http
    imaplib mailbox modulefinder multiprocessing optparse pdb pickletools poplib profile pstats pydoc
    smtplib socketserver sqlite3 tarfile trace unittest wave wsgiref xml/dom xml/sax xmlrpc"""
_ENCODINGS = ("__init__", "aliases", "ascii", "cp437", "latin_1", "utf_", "unicode_", "raw_unicode_")

# Only the very Python that runs them can compile them. NumPy edits its own docstrings, so it keeps them.
_COMPILE = """
import importlib.util, marshal, zipfile
for name in ("stdlib", "course", "numpy"):
    with zipfile.ZipFile(f"/packs/{name}.zip") as old, zipfile.ZipFile(f"/packs/{name}.new", "w") as new:
        for path in old.namelist():
            content = old.read(path)
            if path.endswith(".py"):
                code = compile(content, path, "exec", optimize=0 if name == "numpy" else 2)
                path, content = path + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            new.writestr(zipfile.ZipInfo(path), content)
"""
_IN_NODE = f"""
import {{ loadPyodide }} from "./pyodide.mjs";
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/packs", process.cwd());
pyodide.runPython({json.dumps(_COMPILE)});
"""


def packed(folder: Path, wheel: str) -> tuple[dict[str, bytes], bool]:
    """The worker's files, from the Pyodide in that folder, and whether Node.js was there to compile them."""
    archives = {
        "stdlib": dict(_kept(folder / "python_stdlib.zip")),
        "course": dict(_course()),
        "numpy": dict(_kept(folder / wheel)),
    }
    for name, files in archives.items():
        (folder / f"{name}.zip").write_bytes(_zipped(files))
    if node := shutil.which("node"):
        (folder / "compile.mjs").write_text(_IN_NODE, encoding="utf-8")
        run_tool(folder, node, "compile.mjs")
    names = {name: f"{name}.{'new' if node else 'zip'}" for name in archives}
    names |= {"loader": "pyodide.mjs", "glue": "pyodide.asm.mjs", "wasm": "pyodide.asm.wasm"}
    made = {name: gzip.compress((folder / file).read_bytes(), 6, mtime=0) for name, file in names.items()}
    return made, bool(node)


def is_needed(path: str) -> bool:
    """Of the standard library or of NumPy.

    >>> [*map(is_needed, ("fractions.py", "pdb.py", "encodings/big5.py", "numpy/lib/tests/test_io.py"))]
    [True, False, False, False]
    """
    first, *rest = path.split("/")
    if first == "encodings":
        return rest[0].startswith(_ENCODINGS)
    if first == "numpy":
        for_builders = path.endswith((".pyi", ".pxd", ".h", ".c", ".a", ".pyx")) or "_tests." in path
        return not for_builders and not {"tests", "f2py", "testing", "_examples"} & {*rest}
    return not any(path.startswith((f"{name}.", f"{name}/")) for name in _UNUSED.split())


def _kept(archive: Path) -> Iterator[tuple[str, bytes]]:
    with ZipFile(archive) as opened:
        yield from ((p, opened.read(p)) for p in opened.namelist() if not p.endswith("/") and is_needed(p))


def _course() -> Iterator[tuple[str, bytes]]:
    for path in sorted(_PACKAGE.rglob("*")):
        inside = path.relative_to(_PACKAGE.parent)
        if path.suffix in (".py", ".toml", ".json") and inside.parts[1] not in _OTHER_HOSTS:
            yield inside.as_posix(), path.read_bytes()


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """Not compressed, since gzip does better on the whole."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for path, file in files.items():
            archive.writestr(ZipInfo(path), file)
    return content.getvalue()
